"""Puzzles in which X is to win in a given number of moves."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from games.kit.host import Store

LENGTHS = range(2, 11)
PER_LENGTH = 10
"""How many puzzles there are of each length. They are in order, shortest first."""
COUNT = PER_LENGTH * len(LENGTHS)

_SOLVED_KEY = "solved"


class Puzzle(NamedTuple):
    """A position as text, and the number of moves in which X must win."""

    position: str
    moves: int


@cache
def puzzles() -> tuple[Puzzle, ...]:
    lines = (files("games.tic_tac_toe_3d") / "data" / "puzzles.txt").read_text("ascii").splitlines()
    parts = (line.rpartition(" ") for line in lines if not line.startswith("#"))
    return tuple(Puzzle(position, int(moves)) for position, _, moves in parts)


def solved(progress: Store) -> frozenset[int]:
    """The numbers, from 0, of the puzzles that this player has solved."""
    return frozenset(progress.get(_SOLVED_KEY, list[int], [])) & frozenset(range(COUNT))


def mark_solved(progress: Store, number: int) -> None:
    progress.put(_SOLVED_KEY, sorted(solved(progress) | {number}))


def next_unsolved(progress: Store, start: int = 0) -> int:
    """The first unsolved puzzle from `start`, wrapping round. With all solved, it is `start`."""
    done, numbers = solved(progress), [(start + n) % COUNT for n in range(COUNT)]
    return next((number for number in numbers if number not in done), numbers[0])
