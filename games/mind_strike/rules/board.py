"""The shape of a board: its squares, its castles and the straight lines between squares."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import takewhile

from games.kit.actions import EIGHT_WAYS

MAX_COLUMNS = 18
MAX_ROWS = 12
MAX_RANGE = 7

Square = int
"""A cell's index: row x width + column, from the top left."""
NO_SQUARE: Square = -1

Pieces = Mapping[Square, int]
"""The piece on each occupied square: its value, positive for green and negative for white."""


class Side(IntEnum):
    """A player's colour. Its value is the sign of that player's pieces."""

    GREEN = 1
    WHITE = -1

    @classmethod
    def of(cls, piece: int) -> "Side":
        return cls.GREEN if piece > 0 else cls.WHITE

    @property
    def rival(self) -> "Side":
        return Side(-self)

    @property
    def player(self) -> int:
        return 1 if self is Side.GREEN else 2

    @property
    def label(self) -> str:
        return self.name.capitalize()


class _Lines(dict[Square, tuple[tuple[Square, ...], ...]]):
    def __init__(self, board: "Board") -> None:
        self._board = board

    def __missing__(self, square: Square) -> tuple[tuple[Square, ...], ...]:
        if square not in self._board.squares:
            raise KeyError(square)
        self[square] = lines = tuple(self._board._lines_from(square))
        return lines


@dataclass(frozen=True)
class Board:
    """A grid of up to 18 x 12 cells, without pieces. Cells that are not in `squares` are holes."""

    width: int
    height: int
    squares: frozenset[Square]
    green_castle: Square
    white_castle: Square
    """A castle is `NO_SQUARE` in an unfinished draft, or in a position parsed after it fell."""

    def castle(self, side: int) -> Square:
        return self.green_castle if side > 0 else self.white_castle

    def coords(self, square: Square) -> tuple[int, int]:
        """A square's column and row."""
        return square % self.width, square // self.width

    def square_at(self, column: int, row: int) -> Square:
        """The index of a cell, whether square or hole, or `NO_SQUARE` outside the grid."""
        inside = 0 <= column < self.width and 0 <= row < self.height
        return row * self.width + column if inside else NO_SQUARE

    def neighbour(self, square: Square, dx: int, dy: int) -> Square:
        """The adjacent cell in a direction, clamped to the grid."""
        column, row = self.coords(square)
        column = min(self.width - 1, max(0, column + dx))
        return self.square_at(column, min(self.height - 1, max(0, row + dy)))

    def opposite(self, square: Square) -> Square:
        """The square that a half turn of the board maps this one to."""
        return NO_SQUARE if square == NO_SQUARE else self.width * self.height - 1 - square

    @cached_property
    def lines(self) -> Mapping[Square, tuple[tuple[Square, ...], ...]]:
        """For each square, the lines that a piece could fly along, nearest square first.

        A square's entry is made when it is first looked up, so do not iterate over this.
        """
        return _Lines(self)

    def distances_from(self, start: Square) -> dict[Square, int]:
        """The steps to every connected square, going round holes but ignoring pieces."""
        steps = {start: 0}
        queue = deque([start])
        while queue:
            square = queue.popleft()
            for line in self.lines[square]:
                if line[0] not in steps:
                    steps[line[0]] = steps[square] + 1
                    queue.append(line[0])
        return steps

    def steps_gained(self, side: int, source: Square, target: Square) -> int:
        """How many steps nearer to the rival castle a move brings a piece."""
        steps = self._castle_distances[-side]
        return steps.get(source, 0) - steps.get(target, 0)

    @cached_property
    def _castle_distances(self) -> dict[int, dict[Square, int]]:
        return {side: self.distances_from(self.castle(side)) for side in Side}

    def _lines_from(self, square: Square) -> Iterator[tuple[Square, ...]]:
        column, row = self.coords(square)
        # The cells before the edge of the grid, by the direction along each axis: 0, 1 or -1.
        across = (MAX_RANGE, min(MAX_RANGE, self.width - 1 - column), min(MAX_RANGE, column))
        down = (MAX_RANGE, self.height - 1 - row, row)
        for dx, dy in EIGHT_WAYS:
            step, length = dy * self.width + dx, min(across[dx], down[dy])
            if length > 0 and square + step in self.squares:
                ray = range(square + step, square + step * (length + 1), step)
                yield tuple(takewhile(self.squares.__contains__, ray))
