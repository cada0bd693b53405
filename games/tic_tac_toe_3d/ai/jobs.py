"""The background jobs: the computer's move, its defence in a puzzle, and the hint."""

import random
from dataclasses import replace

from msgspec import Struct

from games.kit.thinking import JobContext
from games.tic_tac_toe_3d.ai.levels import LEVELS, Level
from games.tic_tac_toe_3d.ai.player import choose
from games.tic_tac_toe_3d.ai.tactics import escapes
from games.tic_tac_toe_3d.ai.threats import ThreatSearch
from games.tic_tac_toe_3d.rules import STRONG, Position, open_cells

_ADVISER = replace(LEVELS["8"], attack=10)
"""Level 8, looking far enough to solve the longest puzzle."""


class Hint(Struct, frozen=True):
    """A good move, and why it is good."""

    cell: int
    reason: str


class Reply(Struct, frozen=True):
    """The computer's move."""

    cell: int
    refutes: bool = False
    """In a puzzle: it leaves X no forced win in the moves that remain."""


def move_job(context: JobContext, text: str, level: Level, seed: int) -> Reply:
    return Reply(choose(Position.parse(text), level, random.Random(seed), context).cell)


def hint_job(context: JobContext, text: str, seed: int) -> Hint:
    position = Position.parse(text)
    move = choose(position, _ADVISER, random.Random(seed), context)
    if move.wins_in == 1:
        reason = "This makes four in a row"
    elif open_cells(position.theirs, position.mine, 3) >> move.cell & 1:
        reason = "This blocks a three"
    elif move.wins_in == 2:
        reason = "This makes two threes at once"
    elif move.wins_in:
        reason = f"Keep making threes: win in {move.wins_in}"
    elif STRONG >> move.cell & 1:
        reason = "Seven rows meet in this square"
    else:
        reason = "This square is worth having"
    return Hint(move.cell, reason)


def puzzle_reply_job(context: JobContext, text: str, moves_left: int, seed: int) -> Reply:
    """O's reply in a puzzle. If any reply stops X from winning in `moves_left`, it is one."""
    position = Position.parse(text)
    move = choose(position, LEVELS["8"], random.Random(seed), context)
    if move.wins_in == 1:
        return Reply(move.cell)
    refutations = escapes(ThreatSearch(context.stopped), position.x, position.o, moves_left)
    # A search that was stopped reports every reply as an escape.
    if not refutations or context.stopped():
        return Reply(move.cell)
    return Reply(move.cell if move.cell in refutations else refutations[0], refutes=True)
