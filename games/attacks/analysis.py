"""Going over a finished game: how each move compares with the best."""

import math
import random
from collections.abc import Sequence

from games.attacks.computer import Budget, Computer
from games.attacks.evaluation import PIECE
from games.attacks.levels import Level
from games.attacks.notation import read_fen, read_move
from games.attacks.scores import BEYOND
from games.attacks.verdicts import Verdict
from games.kit.thinking import Thought

_LEVEL = Level.VERY_GOOD
"""Its scores are exact to its depth, so the move played and the best can be compared."""
_COMMANDING = 10 * PIECE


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
