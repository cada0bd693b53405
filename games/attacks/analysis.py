"""Going over a finished game: how each move compares with the best, and where the game turned."""

import math
import random
from collections.abc import Sequence

import msgspec

from games.attacks.computer import Budget, Computer
from games.attacks.evaluation import PIECE
from games.attacks.levels import Level
from games.attacks.match import Turn
from games.attacks.notation import read_fen, read_move
from games.attacks.rules import Side
from games.attacks.search import BEYOND
from games.kit.thinking import Thought

_LEVEL = Level.VERY_GOOD
"""Its scores are exact to its depth, so the move played and the best can be compared."""
_COMMANDING = 10 * PIECE
_WELL_AHEAD = 0.35


class Verdict(msgspec.Struct, frozen=True):
    """Prospects run from -1, lost, to 1, won, for the side that moved."""

    best_move: str
    best: float
    played: float

    @property
    def cost(self) -> float:
        return self.best - self.played


def analyse(thought: Thought, moves: Sequence[tuple[str, str]]) -> list[Verdict]:
    """A job. Each move comes with the position before it; each note is how many are done."""
    verdicts: list[Verdict] = []
    for before, move in moves:
        if thought.stopped():
            break
        verdicts.append(_judge(before, move))
        thought.note(len(verdicts))
    return verdicts


def _judge(fen: str, move: str) -> Verdict:
    position = read_fen(fen)
    computer = Computer(_LEVEL, random.Random(0))
    *_, best = computer.findings(position)
    search = computer.search(position, Budget(best.depth), lambda: False)
    after = position.after(read_move(move, position))
    played = -search.score(after, best.depth - 1, -BEYOND, BEYOND)
    best_move = move if played >= best.score else str(best.move)
    return Verdict(best_move, math.tanh(best.score / _COMMANDING), math.tanh(played / _COMMANDING))


def fortunes(turns: Sequence[Turn], verdicts: Sequence[Verdict]) -> list[float]:
    """Red's prospects after each move, averaged with the last to cancel the mover's bias."""
    raw = [
        verdict.played if turn.before.turn is Side.RED else -verdict.played
        for turn, verdict in zip(turns, verdicts, strict=True)
    ]
    return [(last + now) / 2 for last, now in zip([0.0, *raw], raw, strict=False)]


def turning_point(turns: Sequence[Turn], verdicts: Sequence[Verdict]) -> int | None:
    """The loser's costliest move since they were last well ahead; in a draw, anyone's.

    None if there was never a better move.
    """
    winner = turns[-1].after.leader()
    own = [index for index, turn in enumerate(turns) if turn.before.turn is not winner]
    slips = [index for index in own if verdicts[index].cost > 0]
    ahead = [index for index in slips if verdicts[index].best >= _WELL_AHEAD]
    if winner is not None and ahead:
        slips = [index for index in slips if index >= ahead[-1]]
    return max(slips, key=lambda index: _harm(verdicts[index]), default=None)


def _harm(verdict: Verdict) -> tuple[float, float]:
    """Going from bad to worse turns nothing, so it counts only where no move did more."""
    return max(verdict.best, -_WELL_AHEAD) - max(verdict.played, -_WELL_AHEAD), verdict.cost
