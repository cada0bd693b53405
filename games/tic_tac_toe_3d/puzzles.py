"""Puzzles in which X is to win in a given number of moves."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

LENGTHS = range(2, 11)
EACH = 10
"""How many there are of each length. They come in order, shortest first."""
COUNT = EACH * len(LENGTHS)


class Puzzle(NamedTuple):
    position: str
    moves: int


@cache
def puzzles() -> tuple[Puzzle, ...]:
    lines = (files(__package__) / "data" / "puzzles.txt").read_text("ascii").splitlines()
    parts = (line.rpartition(" ") for line in lines if not line.startswith("#"))
    return tuple(Puzzle(position, int(moves)) for position, _, moves in parts)
