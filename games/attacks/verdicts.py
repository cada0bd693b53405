"""What `analysis` says of each move, and the story of the game that those verdicts tell."""

from collections.abc import Sequence

import msgspec

from games.attacks.match import Turn
from games.attacks.rules import Side

_WELL_AHEAD = 0.35


class Verdict(msgspec.Struct, frozen=True):
    """Prospects run from -1, lost, to 1, won, for the side that moved."""

    best_move: str
    best: float
    played: float

    @property
    def cost(self) -> float:
        return self.best - self.played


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
