"""Screen geometry in pixels, shared by pointer input and drawing."""

from dataclasses import dataclass
from functools import lru_cache

from games.mind_strike.rules.board import Board, Square

Area = tuple[int, int, int, int]
"""Left, top, width and height."""

PLAY_AREA: Area = (8, 42, 464, 286)
LESSON_AREA: Area = (8, 76, 464, 232)
DIALOGUE_AREA: Area = (8, 30, 464, 252)
EDITOR_AREA: Area = (8, 28, 464, 272)

_MAX_CELL_PIXELS = 48
_PICKER_CELL_PIXELS = 26


def inside(area: Area, x: int, y: int) -> bool:
    return 0 <= x - area[0] < area[2] and 0 <= y - area[1] < area[3]


@dataclass(frozen=True)
class Grid:
    """A board's position and size on the canvas. Squares are wider than high, for perspective."""

    board: Board
    left: int
    top: int
    cell_width: int
    cell_height: int

    @property
    def depth(self) -> int:
        """The height of the board's front face."""
        return self.cell_height * 2 // 5

    def area(self, square: Square) -> Area:
        column, row = self.board.coords(square)
        x, y = self.left + column * self.cell_width, self.top + row * self.cell_height
        return x, y, self.cell_width, self.cell_height

    def centre(self, square: Square) -> tuple[int, int]:
        x, y, width, height = self.area(square)
        return x + width // 2, y + height // 2

    def square_under(self, x: int, y: int) -> Square:
        """The cell at a pixel, or `NO_SQUARE` outside the grid."""
        column, row = (x - self.left) // self.cell_width, (y - self.top) // self.cell_height
        return self.board.square_at(column, row)

    def picker_boxes(self, square: Square, count: int) -> list[Area]:
        """The split picker's boxes: a row above a square, or below one near the screen's top."""
        x, y, width, height = self.area(square)
        span = count * _PICKER_CELL_PIXELS
        left = min(max(8, x + (width - span) // 2), 472 - span)
        top = y - _PICKER_CELL_PIXELS - 10 if y > 76 else y + height + 10
        return split_area(count, (left, top, span, _PICKER_CELL_PIXELS))


@lru_cache(maxsize=4)
def fit_grid(board: Board, area: Area) -> Grid:
    """The largest grid for a board that fits in an area, centred in it."""
    left, top, width, height = area
    # The board's front face adds two fifths of a row.
    max_cell_height = height * 5 // (board.height * 5 + 2)
    cell_width = min(_MAX_CELL_PIXELS, width // board.width, max_cell_height * 8 // 7)
    cell_height = min(max_cell_height, (cell_width * 9 + 5) // 10)
    x = left + (width - cell_width * board.width) // 2
    y = top + (height - cell_height * board.height - cell_height * 2 // 5) // 2
    return Grid(board, x, y, cell_width, cell_height)


def split_area(count: int, area: Area) -> list[Area]:
    """Divide an area into equal boxes, side by side."""
    left, top, width, height = area
    each = width // count
    return [(left + index * each, top, each, height) for index in range(count)]


def index_under(areas: list[Area], x: int, y: int) -> int | None:
    """The index of the first area that contains a pixel, or None."""
    return next((index for index, area in enumerate(areas) if inside(area, x, y)), None)
