"""The 8 x 8 board, which the manual calls the courtyard. Square (0, 0), a8, is back left."""

from functools import cache

from games.kit.actions import EIGHT_WAYS
from games.powerplay.questions import Subject

SIZE = 8
Square = tuple[int, int]
SQUARES = tuple((x, y) for y in range(SIZE) for x in range(SIZE))

# Each letter is a subject, and * is a teleport. The plan is unchanged by a quarter turn, so it is
# fair to every corner.
_FLOOR_PLAN = (
    "cgsh*csc",
    "shcghghg",
    "cgshcscs",
    "*hcgghgh",
    "hghggch*",
    "scschsgc",
    "ghghgchs",
    "csc*hsgc",
)
_LETTERS = {"g": Subject.GENERAL, "s": Subject.SPORT, "c": Subject.SCIENCE, "h": Subject.HISTORY}

TELEPORTS = tuple((x, y) for x, y in SQUARES if _FLOOR_PLAN[y][x] == "*")

# By seat. The first two seats face each other across the diagonal.
START_SQUARES: tuple[tuple[Square, ...], ...] = (
    ((1, 6), (0, 6), (0, 7), (1, 7)),
    ((6, 1), (7, 1), (7, 0), (6, 0)),
    ((1, 1), (1, 0), (0, 0), (0, 1)),
    ((6, 6), (6, 7), (7, 7), (7, 6)),
)
PARTY_START_SQUARES: tuple[tuple[Square, ...], ...] = (
    ((2, 5), (1, 5), (2, 6)),
    ((5, 2), (6, 2), (5, 1)),
    ((2, 2), (2, 1), (1, 2)),
    ((5, 5), (5, 6), (6, 5)),
)
"""Nearer the middle, so that the first duel comes in the second round."""


def subject_at(square: Square) -> Subject | None:
    """The subject of a square, or None for a teleport."""
    return _LETTERS.get(_FLOOR_PLAN[square[1]][square[0]])


def on_board(square: Square) -> bool:
    return 0 <= square[0] < SIZE and 0 <= square[1] < SIZE


@cache
def neighbours(square: Square) -> tuple[Square, ...]:
    """The adjacent squares, including diagonals."""
    around = ((square[0] + dx, square[1] + dy) for dx, dy in EIGHT_WAYS)
    return tuple(filter(on_board, around))


def distance(one: Square, other: Square) -> int:
    """The number of moves between two squares on an empty board."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def square_name(square: Square) -> str:
    """A square in chess notation, such as "d4"."""
    return f"{'abcdefgh'[square[0]]}{SIZE - square[1]}"


def parse_square(name: str) -> Square:
    """The square with a name such as "d4". Raises ValueError if there is none."""
    for square in SQUARES:
        if square_name(square) == name:
            return square
    raise ValueError(f"there is no square called {name!r}")
