"""The cube, its 76 winning rows, positions and their notation.

A cell is 16 x plane + 4 x row + column. A set of cells is a bitboard: a number with those bits set.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import product
from math import perm

CUBE = (1 << 64) - 1
"""The bitboard of all 64 cells."""
ANY_LENGTH = 63
"""More moves than any win can take."""
_X_BITS = str.maketrans("xo.", "100")
_O_BITS = str.maketrans("xo.", "010")


def cell_at(plane: int, row: int, column: int) -> int:
    return 16 * plane + 4 * row + column


def coordinates(cell: int) -> tuple[int, int, int]:
    """Plane, row and column."""
    return cell // 16, cell // 4 % 4, cell % 4


def bits(cells: Iterable[int]) -> int:
    """The bitboard of some cells."""
    return sum(1 << cell for cell in set(cells))


def cells_of(marks: int) -> Iterator[int]:
    """The cells in a bitboard, lowest first."""
    while marks:
        lowest = marks & -marks
        yield lowest.bit_length() - 1
        marks ^= lowest


def _rows() -> tuple[int, ...]:
    """Along a row, each coordinate is constant, rises or falls."""
    runs = [(0, 1), (3, -1), *((fixed, 0) for fixed in range(4))]  # a start and a step
    rows = []
    for (plane, down), (row, across), (column, along) in product(runs, repeat=3):
        if (step := cell_at(down, across, along)) > 0:
            rows.append(
                (1 | 1 << step | 1 << 2 * step | 1 << 3 * step) << cell_at(plane, row, column)
            )
    return tuple(sorted(rows))


def _rows_through() -> tuple[tuple[int, ...], ...]:
    through: list[list[int]] = [[] for _ in range(64)]
    for row in ROWS:
        for cell in cells_of(row):
            through[cell].append(row)
    return tuple(map(tuple, through))


ROWS = _rows()
ROWS_THROUGH = _rows_through()
STRONG = bits(cell for cell in range(64) if len(ROWS_THROUGH[cell]) == 7)
"""The eight corners and the eight centre cells, which lie on seven rows and not four."""


def is_flat(row: int) -> bool:
    """Whether a row lies on one plane."""
    return len({cell // 16 for cell in cells_of(row)}) == 1


def open_rows(mine: int, theirs: int, count: int) -> list[int]:
    """The rows with exactly `count` of `mine` and none of `theirs`."""
    return [row for row in ROWS if not row & theirs and (row & mine).bit_count() == count]


def open_cells(mine: int, theirs: int, count: int) -> int:
    """The empty cells of `open_rows`. For a count of 3, they are the cells that win."""
    found = 0
    for row in open_rows(mine, theirs, count):
        found |= row
    return found & ~mine


class Side(StrEnum):
    """A player's mark."""

    X = "x"
    O = "o"  # noqa: E741

    @property
    def opponent(self) -> "Side":
        return Side.O if self is Side.X else Side.X


@dataclass(frozen=True)
class Position:
    """Both sides' marks as bitboards. Any marks are valid, since set-up mode can make them."""

    x: int = 0
    o: int = 0
    turn: Side = Side.X

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Parse the notation of `text`. Raises ValueError with the reason."""
        fields = text.lower().split()
        if len(fields) != 2 or fields[1] not in ("x", "o"):
            raise ValueError("expected four planes joined by /, then the side to move, x or o")
        planes = fields[0].split("/")
        if len(planes) != 4:
            raise ValueError(f"expected 4 planes joined by /, not {len(planes)}")
        for number, plane in enumerate(planes, 1):
            if len(plane) != 16:
                raise ValueError(f"plane {number} has {len(plane)} cells, not 16")
            if invalid := plane.strip("xo."):
                raise ValueError(f"plane {number} has {invalid[0]!r}; a cell is x, o or a dot")
        marks = "".join(planes)[::-1]
        x, o = int(marks.translate(_X_BITS), 2), int(marks.translate(_O_BITS), 2)
        return cls(x, o, Side(fields[1]))

    @cached_property
    def text(self) -> str:
        """Four planes of 16 cells joined by /, then the side to move."""
        marks = "".join(self.at(cell) or "." for cell in range(64))
        return "/".join(marks[start : start + 16] for start in range(0, 64, 16)) + f" {self.turn}"

    @property
    def mine(self) -> int:
        """The marks of the side to move."""
        return self.marks(self.turn)

    @property
    def theirs(self) -> int:
        return self.marks(self.turn.opponent)

    @property
    def empty(self) -> int:
        return CUBE ^ (self.x | self.o)

    @cached_property
    def full_rows(self) -> tuple[int, ...]:
        return tuple(row for row in ROWS if row in (row & self.x, row & self.o))

    @cached_property
    def over(self) -> bool:
        return bool(self.full_rows) or not self.empty

    @cached_property
    def winner(self) -> Side | None:
        """None for a draw, which includes a position set up with a full row for each side."""
        sides = {Side.X if row & self.x else Side.O for row in self.full_rows}
        return sides.pop() if len(sides) == 1 else None

    def marks(self, side: Side) -> int:
        return self.x if side is Side.X else self.o

    def at(self, cell: int) -> Side | None:
        return Side.X if self.x >> cell & 1 else Side.O if self.o >> cell & 1 else None

    def put(self, cell: int, mark: Side | None) -> "Position":
        """With one cell changed, and the same side to move."""
        bit = 1 << cell
        x = self.x | bit if mark is Side.X else self.x & ~bit
        o = self.o | bit if mark is Side.O else self.o & ~bit
        return Position(x, o, self.turn)

    def play(self, cell: int) -> "Position":
        """Raises ValueError if the move is not allowed."""
        if self.over:
            raise ValueError(f"the game is over before move {cell}")
        if not 0 <= cell < 64:
            raise ValueError(f"there is no cell {cell}; cells are 0 to 63")
        if self.at(cell):
            raise ValueError(f"cell {cell} is taken")
        return replace(self.put(cell, self.turn), turn=self.turn.opponent)


def perft(position: Position, depth: int) -> int:
    """Count the move sequences that are `depth` plies long."""
    if depth == 0:
        return 1
    if position.over:
        return 0
    return _perft(position.mine, position.theirs, depth)


def _perft(mine: int, theirs: int, depth: int) -> int:
    empty = CUBE ^ (mine | theirs)
    # A row that is completed before the last move ends the game early; nothing else does.
    could_end = any(
        (row & marks).bit_count() + moves >= 4 and not row & opponent
        for marks, opponent, moves in ((mine, theirs, depth // 2), (theirs, mine, (depth - 1) // 2))
        for row in ROWS
    )
    if not could_end or depth > empty.bit_count():
        return perm(empty.bit_count(), depth)
    quiet = empty & ~open_cells(mine, theirs, 3)
    return sum(_perft(theirs, mine | 1 << cell, depth - 1) for cell in cells_of(quiet))
