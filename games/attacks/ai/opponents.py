"""How each rival plays. Five of the ladder's eight are levels, and three fill the gaps.

The searches are imported where they are used, since the daemon needs this module but not them.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from games.attacks.ai.evaluation import MAX_DEPTH, positional
from games.attacks.ai.levels import Level, LevelProfile
from games.attacks.rules.notation import read_fen
from games.attacks.rules.position import Move, Position
from games.kit.thinking import JobContext


@dataclass(frozen=True)
class Opponent:
    """A rival's playing strength. Its name and portrait are in `data/rivals/KEY.toml`."""

    key: str
    points: int
    """The score for beating it, before the margin. It rises with strength."""
    level: Level
    """The level that it plays at, or whose search it uses if it has a `profile` of its own."""
    profile: LevelProfile | None = None
    max_nodes: int | None = None

    @property
    def label(self) -> str:
        """The name of its level, or its own if it has none."""
        return (self.profile or self.level.profile).label

    def choose(
        self, position: Position, rng: random.Random, stopped: Callable[[], bool] = lambda: False
    ) -> Move:
        from games.attacks.ai.player import Budget, ComputerPlayer

        budget = None if self.max_nodes is None else Budget(nodes=self.max_nodes)
        player = ComputerPlayer(self.level, rng, profile=self.profile)
        return player.choose(position, budget, stopped)


LADDER = (
    Opponent("sprout", 500, Level.EASY, LevelProfile("Sprout", "", 1, noise_pieces=40)),
    Opponent("hopper", 1000, Level.EASY),
    Opponent("nibbles", 2000, Level.KINDA_GOOD),
    Opponent("pinch", 2500, Level.KINDA_GOOD, LevelProfile("Pinch", "", 1, positional, 0.3)),
    Opponent("vixen", 3000, Level.GOOD),
    Opponent("hoot", 4000, Level.VERY_GOOD),
    Opponent("dusk", 4500, Level.MASTER, LevelProfile("Dusk", "", MAX_DEPTH), max_nodes=90),
    Opponent("master", 5000, Level.MASTER),
)
OPPONENTS = {opponent.key: opponent for opponent in (Opponent("dozy", 0, Level.LOSE), *LADDER)}
BY_LEVEL = {opponent.level: opponent for opponent in OPPONENTS.values() if not opponent.profile}
"""The rival who plays exactly as each level does."""


def move_job(context: JobContext, fen: str, key: str, seed: int) -> str:
    """The background job for each of the computer's turns."""
    return str(OPPONENTS[key].choose(read_fen(fen), random.Random(seed), context.stopped))


def hint_job(context: JobContext, fen: str, seed: int) -> str:
    """The background job for a hint: Master, with a small budget."""
    from games.attacks.ai.player import Budget, ComputerPlayer

    computer = ComputerPlayer(Level.MASTER, random.Random(seed))
    return str(computer.choose(read_fen(fen), Budget(nodes=300_000, seconds=1), context.stopped))
