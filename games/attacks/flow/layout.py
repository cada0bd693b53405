"""Where things are on the screen, for both drawing and pointer input."""

from games.attacks.rules.position import Cell
from games.attacks.rules.squares import SIZE, coordinates, square_at

Pixel = tuple[int, int]
Area = tuple[int, int, int, int]
"""Left, top, width and height."""

BAR_HEIGHT = 20
CELL = 40
LEFT, TOP = 100, 58
BOARD: Area = (LEFT, TOP, CELL * SIZE, CELL * SIZE)
LEFT_PANEL: Area = (6, 50, 80, 292)
RIGHT_PANEL: Area = (394, 50, 80, 292)
BRUSHES: dict[Cell, Area] = {cell: (12, 74 + 66 * n, 68, 64) for n, cell in enumerate(Cell)}
GRAPH: Area = (402, 86, 64, 232)


def inside(area: Area, x: int, y: int) -> bool:
    return 0 <= x - area[0] < area[2] and 0 <= y - area[1] < area[3]


def centre_of(square: int) -> Pixel:
    column, row = coordinates(square)
    return LEFT + column * CELL + CELL // 2, TOP + row * CELL + CELL // 2


def square_under(x: int, y: int) -> int | None:
    return square_at((x - LEFT) // CELL, (y - TOP) // CELL) if inside(BOARD, x, y) else None
