"""Screens that last a fixed time, during which the view plays an animation.

The rules have already been applied when each begins, except for `Falling`.
"""

from dataclasses import dataclass

from games.kit.contract import Tick
from games.kit.easing import progress, ticks
from games.powerplay.flow.context import ScriptedScreen
from games.powerplay.rules.courtyard import Square
from games.powerplay.rules.match import Piece


@dataclass(eq=False, repr=False)
class Delay(ScriptedScreen):
    """Waits for a number of seconds."""

    seconds: float

    @property
    def progress(self) -> float:
        """From 0 at the start to 1 at the end."""
        return progress(self.age, ticks(self.seconds))

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.done = self.done or self.progress == 1


@dataclass(eq=False, repr=False)
class Announcement(Delay):
    """A ribbon across the courtyard."""

    title: str
    detail: str = ""


@dataclass(eq=False, repr=False)
class PieceAnimation(Delay):
    """An animation of one piece."""

    piece: Piece


class Mutating(PieceAnimation):
    """The piece changes into the next grade."""


class Irritated(PieceAnimation):
    """The piece shakes with anger before it moves by itself."""


class Falling(PieceAnimation):
    """The loser of a challenge meets its fate, before it is demoted or removed."""


@dataclass(eq=False, repr=False)
class Stepping(PieceAnimation):
    """The piece hops from `start` to `end`."""

    start: Square
    end: Square


@dataclass(eq=False, repr=False)
class Teleporting(PieceAnimation):
    """The piece vanishes from `start`, and reappears on its square."""

    start: Square


@dataclass(eq=False, repr=False)
class Attacking(PieceAnimation):
    """The piece lunges at an opponent's square."""

    target: Square


@dataclass(eq=False, repr=False)
class GainingWisdom(PieceAnimation):
    """The wisdom that the piece has earned floats up from it."""

    wisdom: int
