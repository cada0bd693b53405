"""Games between levels, and against a simulated novice, to measure their strength."""

import random
import time
from dataclasses import dataclass, field

from games.tic_tac_toe_3d.ai.levels import Level
from games.tic_tac_toe_3d.ai.player import choose
from games.tic_tac_toe_3d.rules import Position, Side, cells_of, open_cells, open_rows

NOVICE_BLOCK_CHANCE = 0.5


class Novice:
    """A simulated beginner, who extends their own best row and overlooks half of all threes."""

    def move(self, position: Position, rng: random.Random) -> int:
        mine, theirs = position.mine, position.theirs
        threats = open_cells(theirs, mine, 3)
        if threats and not open_cells(mine, theirs, 3) and rng.random() < NOVICE_BLOCK_CHANCE:
            return rng.choice(list(cells_of(threats)))
        best_rows = next(filter(None, (open_rows(mine, theirs, n) for n in (3, 2, 1, 0))), [])
        cells = rng.choice(best_rows) & position.empty if best_rows else position.empty
        return rng.choice(list(cells_of(cells)))


@dataclass
class MatchResult:
    """The totals for the first of the two levels."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    seconds: list[float] = field(default_factory=list)
    """The CPU time of each of its moves."""

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)


def play_match(level: Level | Novice, opponent: Level, games: int, seed: int = 0) -> MatchResult:
    """Play one level against another. Each moves first in half of the games."""
    rng = random.Random(seed)
    result = MatchResult()
    for game in range(games):
        position = Position(turn=Side.O if game % 2 else Side.X)
        while not position.over:
            our_turn = position.turn is Side.X
            started = time.process_time()
            position = position.play(_move(level if our_turn else opponent, position, rng))
            if our_turn:
                result.seconds.append(time.process_time() - started)
        result.wins += position.winner is Side.X
        result.losses += position.winner is Side.O
        result.draws += position.winner is None
    return result


def _move(player: Level | Novice, position: Position, rng: random.Random) -> int:
    if isinstance(player, Novice):
        return player.move(position, rng)
    return choose(position, player, rng).cell
