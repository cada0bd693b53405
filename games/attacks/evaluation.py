"""What a position is worth to the side to move, as tables that the search kernel adds up.

The board has 36 windows of 2 x 2 squares, and each window has a worth for each of the 256 ways
to fill it. These are for the levels below Master, which has `network` instead.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from games.attacks.squares import SIZE

PIECE = 100
"""The worth of one piece."""

EMPTY, MINE, THEIRS, BLOCK = range(4)
FILLINGS = 256
WINDOWS = tuple(
    (corner, corner + SIZE, corner + 1, corner + SIZE + 1)
    for rank in range(SIZE - 1)
    for corner in range(rank * SIZE, rank * SIZE + SIZE - 1)
)
"""Each window's squares. A filling holds two bits for each, the first square's lowest."""

_SIGNS = {EMPTY: 0, MINE: 1, THEIRS: -1, BLOCK: 0}


@dataclass(frozen=True)
class Evaluation:
    worths: "array[int]"
    """Signed 16-bit, at `FILLINGS * window + filling`."""
    tempo: int
    """Added for having the move."""


@cache
def material() -> Evaluation:
    """Counts pieces and nothing else, as a newcomer does."""
    return _tabulated(exposure=0, tempo=0)


@cache
def positional() -> Evaluation:
    """Also dislikes each empty square beside a piece, since a rival may land there."""
    return _tabulated(exposure=12, tempo=200)


def _tabulated(exposure: int, tempo: int) -> Evaluation:
    worths = array("h")
    for squares in WINDOWS:
        worths.extend(_window(tuple(_share(square) for square in squares), exposure))
    return Evaluation(worths, tempo)


@cache
def _share(square: int) -> int:
    """How many windows a square is in."""
    return sum(square in squares for squares in WINDOWS)


@cache
def _window(shares: tuple[int, ...], exposure: int) -> Sequence[int]:
    return [
        _worth([filling >> 2 * corner & 3 for corner in range(4)], shares, exposure)
        for filling in range(FILLINGS)
    ]


def _worth(cells: Sequence[int], shares: Sequence[int], exposure: int) -> int:
    worth = sum(_SIGNS[cell] * PIECE // share for cell, share in zip(cells, shares, strict=True))
    for one, other in combinations(range(4), 2):
        if EMPTY in (cells[one], cells[other]):
            # Neighbours side by side are in two windows, except along the rim.
            twice = one + other != 3 and max(shares[one], shares[other]) == 4
            worth -= (_SIGNS[cells[one]] + _SIGNS[cells[other]]) * exposure // (1 + twice)
    return worth
