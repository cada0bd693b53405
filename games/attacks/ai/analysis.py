"""Analysis of a finished game: how each move compares with the best, and where it turned."""

import math
import random
from collections.abc import Sequence

import msgspec

from games.attacks.ai.evaluation import INFINITY, PIECE
from games.attacks.ai.levels import Level
from games.attacks.rules.history import Turn
from games.attacks.rules.notation import read_fen, read_move
from games.attacks.rules.position import Side
from games.kit.thinking import JobContext

_WELL_AHEAD = 0.35

_LEVEL = Level.VERY_GOOD
"""This level's scores are exact to its depth, so the played and best moves can be compared."""
_DECISIVE_SCORE = 10 * PIECE


class MoveRating(msgspec.Struct, frozen=True):
    """The best move and the played move, scored from -1 (lost) to 1 (won) for the mover."""

    best_move: str
    best: float
    played: float

    @property
    def cost(self) -> float:
        return self.best - self.played


def analyse(context: JobContext, moves: Sequence[tuple[str, str]]) -> list[MoveRating]:
    """A background job that rates each (FEN, move). Each note is how many are done."""
    ratings: list[MoveRating] = []
    for before, move in moves:
        if context.stopped():
            break
        ratings.append(_rate_move(before, move))
        context.note(len(ratings))
    return ratings


def _rate_move(fen: str, move: str) -> MoveRating:
    from games.attacks.ai.player import Budget, ComputerPlayer  # only the worker needs the searches

    position = read_fen(fen)
    computer = ComputerPlayer(_LEVEL, random.Random(0))
    *_, best = computer.search_results(position)
    search = computer.search(position, Budget(best.depth), lambda: False)
    after = position.after(read_move(move, position))
    played = -search.score(after, best.depth - 1, -INFINITY, INFINITY)
    best_move = move if played >= best.score else str(best.move)
    return MoveRating(best_move, *(math.tanh(s / _DECISIVE_SCORE) for s in (best.score, played)))


def advantages(turns: Sequence[Turn], ratings: Sequence[MoveRating]) -> list[float]:
    """Red's advantage after each move, averaged with the previous to cancel the mover's bias."""
    raw = [
        rating.played if turn.before.turn is Side.RED else -rating.played
        for turn, rating in zip(turns, ratings, strict=True)
    ]
    return [(last + now) / 2 for last, now in zip([0.0, *raw], raw, strict=False)]


def turning_point(turns: Sequence[Turn], ratings: Sequence[MoveRating]) -> int | None:
    """The index of the loser's costliest move since last being well ahead; in a draw, anyone's.

    None if there was never a better move.
    """
    winner = turns[-1].after.leader()
    own = [index for index, turn in enumerate(turns) if turn.before.turn is not winner]
    mistakes = [index for index in own if ratings[index].cost > 0]
    ahead = [index for index in mistakes if ratings[index].best >= _WELL_AHEAD]
    if winner is not None and ahead:
        mistakes = [index for index in mistakes if index >= ahead[-1]]
    return max(mistakes, key=lambda index: _mistake_size(ratings[index]), default=None)


def _mistake_size(rating: MoveRating) -> tuple[float, float]:
    """A sort key. Going from bad to worse decides nothing, so it only breaks ties."""
    return max(rating.best, -_WELL_AHEAD) - max(rating.played, -_WELL_AHEAD), rating.cost
