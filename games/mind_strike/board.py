"""The shape of a board: its squares, its castles and the lines between them."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from games.kit.actions import EIGHT_WAYS

MOST_COLUMNS = 18
MOST_ROWS = 12
LONGEST_MOVE = 7

Square = int
"""Row x width + column, counted from the top left."""
NOWHERE: Square = -1

Pieces = Mapping[Square, int]
"""Each piece's value times its `Side`."""


class Side(IntEnum):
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


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    squares: frozenset[Square]
    green_castle: Square
    white_castle: Square
    """A castle is `NOWHERE` in a position that was written down after it fell."""

    def castle(self, side: int) -> Square:
        return self.green_castle if side > 0 else self.white_castle

    def place(self, square: Square) -> tuple[int, int]:
        """Its column and row."""
        return square % self.width, square // self.width

    def at(self, column: int, row: int) -> Square:
        """The place in the grid, be it a square or a hole; `NOWHERE` outside it."""
        inside = 0 <= column < self.width and 0 <= row < self.height
        return row * self.width + column if inside else NOWHERE

    def towards(self, square: Square, dx: int, dy: int) -> Square:
        """One step on, sliding along the edge of the grid."""
        column, row = self.place(square)
        column = min(self.width - 1, max(0, column + dx))
        return self.at(column, min(self.height - 1, max(0, row + dy)))

    def opposite(self, square: Square) -> Square:
        """Where a half turn of the board takes a square."""
        return NOWHERE if square == NOWHERE else self.width * self.height - 1 - square

    def turned(self) -> "Board":
        """After a half turn, with the colours swapped."""
        squares = frozenset(map(self.opposite, self.squares))
        castles = self.opposite(self.white_castle), self.opposite(self.green_castle)
        return Board(self.width, self.height, squares, *castles)

    @cached_property
    def lines(self) -> dict[Square, tuple[tuple[Square, ...], ...]]:
        """From each square, the straight runs that a piece could fly, nearest square first."""
        return {
            square: tuple(line for way in EIGHT_WAYS if (line := self._line(square, *way)))
            for square in self.squares
        }

    def walk_from(self, start: Square) -> dict[Square, int]:
        """The steps to every square that connects, going round holes but through pieces."""
        steps = {start: 0}
        queue = deque([start])
        while queue:
            square = queue.popleft()
            for line in self.lines[square]:
                if line[0] not in steps:
                    steps[line[0]] = steps[square] + 1
                    queue.append(line[0])
        return steps

    def closer(self, side: int, source: Square, target: Square) -> int:
        """How many steps nearer the rival castle a move brings a piece."""
        steps = self._walks[-side]
        return steps.get(source, 0) - steps.get(target, 0)

    @cached_property
    def _walks(self) -> dict[int, dict[Square, int]]:
        return {side: self.walk_from(self.castle(side)) for side in Side}

    def _line(self, square: Square, dx: int, dy: int) -> tuple[Square, ...]:
        column, row = self.place(square)
        line = []
        for distance in range(1, LONGEST_MOVE + 1):
            reached = self.at(column + dx * distance, row + dy * distance)
            if reached not in self.squares:
                break
            line.append(reached)
        return tuple(line)
