"""The computer's levels. All but Master are a depth, and so play alike on any machine."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from games.attacks.evaluation import Evaluation, material, positional
from games.attacks.scores import DEEPEST


@dataclass(frozen=True)
class Style:
    label: str
    note: str
    depth: int
    evaluation: Callable[[], Evaluation] = material
    """Master has its network instead."""
    carelessness: float = 0.0
    """Each move's score is out by up to this many pieces, either way."""
    seconds: float | None = None


class Level(StrEnum):
    LOSE = "lose"
    EASY = "easy"
    KINDA_GOOD = "kinda-good"
    GOOD = "good"
    VERY_GOOD = "very-good"
    MASTER = "master"

    @property
    def style(self) -> Style:
        return _STYLES[self]

    @property
    def rank(self) -> int:
        return list(Level).index(self)


_STYLES = {
    Level.LOSE: Style("Tries to Lose", "Takes as little as it can", 1),
    Level.EASY: Style("Easy", "Often misses a capture", 1, carelessness=4),
    Level.KINDA_GOOD: Style("Kinda' Good", "Grabs pieces, and forgets your reply", 1, material, 1),
    Level.GOOD: Style("Good", "Looks at your reply", 2, material, 0.5),
    Level.VERY_GOOD: Style("Very Good", "Looks two moves each ahead", 4, positional),
    Level.MASTER: Style("Master", "The full engine", DEEPEST, seconds=2.5),
}
