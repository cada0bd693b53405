"""Games between levels, to measure that each is stronger than those below it."""

import random
import time
from dataclasses import dataclass, field

from games.tic_tac_toe_3d.levels import Level
from games.tic_tac_toe_3d.player import choose
from games.tic_tac_toe_3d.rules import Position, Side


@dataclass
class Tally:
    """From the first-named level's side."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    seconds: list[float] = field(default_factory=list)
    """The CPU time of each of its moves."""

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)


def match(level: Level, rival: Level, games: int, seed: int = 0) -> Tally:
    """Each begins half of the games."""
    chance = random.Random(seed)
    tally = Tally()
    for game in range(games):
        position = Position(turn=Side.O if game % 2 else Side.X)
        while not position.over:
            ours = position.turn is Side.X
            began = time.process_time()
            position = position.play(choose(position, level if ours else rival, chance).cell)
            if ours:
                tally.seconds.append(time.process_time() - began)
        tally.wins += position.winner is Side.X
        tally.losses += position.winner is Side.O
        tally.draws += position.winner is None
    return tally
