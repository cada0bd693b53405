"""The 49 squares, numbered from a1 (0) along each rank to g7 (48). A set of them is a bitboard."""

from collections.abc import Iterator

SIZE = 7
SQUARES = range(SIZE * SIZE)
ALL = (1 << len(SQUARES)) - 1
"""The bitboard of all 49 squares."""
FILE_A = sum(1 << square for square in SQUARES[::SIZE])
FILES = "abcdefg"
NAMES = tuple(f"{file}{rank}" for rank in range(1, SIZE + 1) for file in FILES)


def square_at(column: int, row: int) -> int:
    """The square at a column and row of the screen, where row 0 is the top."""
    return (SIZE - 1 - row) * SIZE + column


def coordinates(square: int) -> tuple[int, int]:
    """A square's column and row on the screen."""
    return square % SIZE, SIZE - 1 - square // SIZE


def distance(one: int, other: int) -> int:
    """The distance between two squares, in king's moves."""
    return max(abs(one % SIZE - other % SIZE), abs(one // SIZE - other // SIZE))


def squares_in(bitboard: int) -> Iterator[int]:
    """The squares in a bitboard, lowest first."""
    while bitboard:
        yield (bitboard & -bitboard).bit_length() - 1
        bitboard &= bitboard - 1


def _within(centre: int, radius: int) -> int:
    rank, file = divmod(centre, SIZE)
    row = (1 << min(SIZE, file + radius + 1)) - (1 << max(0, file - radius))
    ranks = range(max(0, rank - radius), min(SIZE, rank + radius + 1))
    return sum(row << SIZE * each for each in ranks)


def _ring(centre: int, radius: int) -> int:
    return _within(centre, radius) - _within(centre, radius - 1)


NEAR = tuple(_ring(square, 1) for square in SQUARES)
"""For each square, the bitboard of the squares one step away: those that it can grow to."""
FAR = tuple(_ring(square, 2) for square in SQUARES)
"""For each square, the bitboard of the squares two steps away: those that it can jump to."""
