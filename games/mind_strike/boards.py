"""The fifty built-in boards, and the checks that any board must pass."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from games.mind_strike import notation
from games.mind_strike.board import NOWHERE
from games.mind_strike.rules import Position

BUILT_IN = 50
LEAST_POINTS = 7


@dataclass(frozen=True)
class NamedBoard:
    number: int
    name: str
    start: Position


@lru_cache(maxsize=4)
def built_in(number: int) -> NamedBoard:
    heading, *rows = _blocks()[number - 1].splitlines()
    return NamedBoard(number, heading.partition(" ")[2], notation.read_rows(rows))


def fault(start: Position) -> str:
    """The first of the editor's checks that a board fails, or nothing."""
    board = start.board
    if NOWHERE in (board.green_castle, board.white_castle):
        return "The board needs castles"
    if len(board.walk_from(board.green_castle)) < len(board.squares):
        return "All the squares must connect"
    points = sum(map(abs, start.pieces.values()))
    if points < LEAST_POINTS:
        return f"It needs {LEAST_POINTS} points in all, and has {points}"
    return ""


@cache
def _blocks() -> list[str]:
    return (files(__package__) / "data" / "boards.txt").read_text("utf-8").strip().split("\n\n")
