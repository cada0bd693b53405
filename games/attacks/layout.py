"""Where things are on the screen: shared by the view, and by whatever a pointer works."""

from games.attacks.rules import Cell
from games.attacks.squares import SIZE, place_of, square_at

Spot = tuple[int, int]
Area = tuple[int, int, int, int]

BAR_HEIGHT = 20
CELL = 40
LEFT, TOP = 100, 58
BOARD: Area = (LEFT, TOP, CELL * SIZE, CELL * SIZE)
LEFT_PANEL: Area = (6, 50, 80, 296)
RIGHT_PANEL: Area = (394, 50, 80, 296)
BRUSHES: dict[Cell, Area] = {cell: (12, 76 + 66 * n, 68, 64) for n, cell in enumerate(Cell)}
GRAPH: Area = (402, 86, 64, 232)


def inside(area: Area, x: int, y: int) -> bool:
    return 0 <= x - area[0] < area[2] and 0 <= y - area[1] < area[3]


def centre_of(square: int) -> Spot:
    column, row = place_of(square)
    return LEFT + column * CELL + CELL // 2, TOP + row * CELL + CELL // 2


def square_under(x: int, y: int) -> int | None:
    return square_at((x - LEFT) // CELL, (y - TOP) // CELL) if inside(BOARD, x, y) else None
