"""The 49 squares, numbered from a1 (0) along each rank to g7 (48). A set of them is a bitboard."""

from collections.abc import Iterator

SIZE = 7
SQUARES = range(SIZE * SIZE)
ALL = (1 << len(SQUARES)) - 1
FILE_A = sum(1 << square for square in SQUARES[::SIZE])
FILES = "abcdefg"
NAMES = tuple(f"{file}{rank}" for rank in range(1, SIZE + 1) for file in FILES)


def square_at(column: int, row: int) -> int:
    """The square at a place on the screen, where row 0 is the top."""
    return (SIZE - 1 - row) * SIZE + column


def place_of(square: int) -> tuple[int, int]:
    """Its column and row on the screen."""
    return square % SIZE, SIZE - 1 - square // SIZE


def distance(one: int, other: int) -> int:
    """In a king's steps."""
    return max(abs(one % SIZE - other % SIZE), abs(one // SIZE - other // SIZE))


def members(bitboard: int) -> Iterator[int]:
    while bitboard:
        yield (bitboard & -bitboard).bit_length() - 1
        bitboard &= bitboard - 1


def _ring(centre: int, radius: int) -> int:
    return sum(1 << square for square in SQUARES if distance(centre, square) == radius)


NEAR = tuple(_ring(square, 1) for square in SQUARES)
FAR = tuple(_ring(square, 2) for square in SQUARES)
