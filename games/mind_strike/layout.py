"""Where things are on the canvas. The pointer and the drawing both go by this."""

from dataclasses import dataclass
from functools import lru_cache

from games.mind_strike.board import Board, Square

Area = tuple[int, int, int, int]
"""Left, top, width and height."""

PLAY_AREA: Area = (8, 42, 464, 286)
CONSOLE_AREA: Area = (8, 30, 464, 252)
EDITOR_AREA: Area = (8, 28, 464, 272)

_WIDEST_CELL = 48
_PICKER_CELL = 26


def inside(area: Area, x: int, y: int) -> bool:
    return 0 <= x - area[0] < area[2] and 0 <= y - area[1] < area[3]


@dataclass(frozen=True)
class Grid:
    """A board's place on the canvas. Squares are wider than high, as if seen from the front."""

    board: Board
    left: int
    top: int
    cell_width: int
    cell_height: int

    @property
    def depth(self) -> int:
        return self.cell_height * 2 // 5

    def area(self, square: Square) -> Area:
        column, row = self.board.place(square)
        x, y = self.left + column * self.cell_width, self.top + row * self.cell_height
        return x, y, self.cell_width, self.cell_height

    def centre(self, square: Square) -> tuple[int, int]:
        x, y, width, height = self.area(square)
        return x + width // 2, y + height // 2

    def under(self, x: int, y: int) -> Square:
        """`NOWHERE` beside the grid."""
        return self.board.at((x - self.left) // self.cell_width, (y - self.top) // self.cell_height)

    def picker(self, square: Square, count: int) -> list[Area]:
        """A box for each value of a split, in a row above a square, or below one at the top."""
        x, y, width, height = self.area(square)
        span = count * _PICKER_CELL
        left = min(max(8, x + (width - span) // 2), 472 - span)
        top = y - _PICKER_CELL - 10 if y > 76 else y + height + 10
        return [(left + i * _PICKER_CELL, top, _PICKER_CELL, _PICKER_CELL) for i in range(count)]


@lru_cache(maxsize=4)
def fit(board: Board, area: Area) -> Grid:
    left, top, width, height = area
    # The depth faces take two fifths of a row more.
    tallest = height * 5 // (board.height * 5 + 2)
    cell_width = min(_WIDEST_CELL, width // board.width, tallest * 8 // 7)
    cell_height = min(tallest, (cell_width * 9 + 5) // 10)
    x = left + (width - cell_width * board.width) // 2
    y = top + (height - cell_height * board.height - cell_height * 2 // 5) // 2
    return Grid(board, x, y, cell_width, cell_height)


def row_of(count: int, area: Area) -> list[Area]:
    """An area cut into equal boxes, side by side."""
    left, top, width, height = area
    each = width // count
    return [(left + index * each, top, each, height) for index in range(count)]


def index_under(areas: list[Area], x: int, y: int) -> int | None:
    return next((index for index, area in enumerate(areas) if inside(area, x, y)), None)
