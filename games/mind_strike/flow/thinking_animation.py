"""Shows Max thinking: a tone for each piece in his first pass, then each candidate move."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.kit.easing import ticks
from games.kit.host import Host
from games.kit.sound import Sound
from games.mind_strike.ai.max import Decision
from games.mind_strike.flow import sounds
from games.mind_strike.rules.board import Square
from games.mind_strike.rules.moves import Move
from games.mind_strike.rules.position import Position

_FIRST_PASS_TICKS = ticks(0.9)
_CANDIDATE_TICKS = ticks(0.22)


@dataclass(frozen=True)
class Phase:
    """One step of the animation: a sound, a caption and the squares to highlight."""

    duration_ticks: int
    sound: Sound
    caption: str
    source: Square
    targets: tuple[Square, ...] = ()
    candidate: Move | None = None


class ThinkingAnimation:
    """Plays through a decision that is already made. Ace's has no candidates, so ends at once."""

    def __init__(self, position: Position, decision: Decision, host: Host) -> None:
        self.decision = decision
        self.phase: Phase | None = None
        """The current phase. It is None before the first `step`, and after the last phase."""
        self._phases = _phases(position, decision)
        self._ticks_left = 0
        self._play = host.play

    def step(self) -> None:
        self._ticks_left -= 1
        if self._ticks_left <= 0:
            self.phase = next(self._phases, None)
            if self.phase:
                self._ticks_left = self.phase.duration_ticks
                self._play(self.phase.sound)


def _phases(position: Position, decision: Decision) -> Iterator[Phase]:
    if not decision.candidates:
        return
    sources = position.own_squares()
    duration_ticks = min(5, max(2, _FIRST_PASS_TICKS // (2 * len(sources))))
    for source in sources:
        yield Phase(duration_ticks, sounds.THINK_SOURCE, "looks at every move", source)
        if targets := tuple(position.destinations(source)):
            yield Phase(duration_ticks, sounds.THINK_TARGET, "looks at every move", source, targets)
    count = len(decision.candidates)
    for number, candidate in enumerate(decision.candidates, 1):
        move = candidate.move
        caption = f"weighs move {number} of {count}" if count > 1 else "picks a move"
        yield Phase(_CANDIDATE_TICKS, sounds.CANDIDATE, caption, move.source, (move.target,), move)
