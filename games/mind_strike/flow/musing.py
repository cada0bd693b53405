"""Max thinking aloud: a tone for each piece in his first pass, then each candidate lit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from games.kit.easing import ticks
from games.kit.sound import Sound
from games.mind_strike import sounds
from games.mind_strike.board import Square
from games.mind_strike.moves import Move
from games.mind_strike.passes import Decision
from games.mind_strike.rules import Position

_FIRST_PASS = ticks(0.9)
_CANDIDATE = ticks(0.22)


@dataclass(frozen=True)
class Beat:
    length: int
    sound: Sound
    caption: str
    source: Square
    targets: tuple[Square, ...] = ()
    candidate: Move | None = None


class Musing:
    def __init__(
        self, position: Position, decision: Decision, play: Callable[[Sound], None]
    ) -> None:
        self.decision = decision
        self.beat: Beat | None = None
        self.done = False
        self._beats = _beats(position, decision)
        self._left = 0
        self._play = play

    def step(self) -> None:
        self._left -= 1
        if self._left <= 0:
            self.beat = next(self._beats, None)
            self.done = self.beat is None
            if self.beat:
                self._left = self.beat.length
                self._play(self.beat.sound)


def _beats(position: Position, decision: Decision) -> Iterator[Beat]:
    if not decision.candidates:
        return
    sources = position.sources()
    length = min(5, max(2, _FIRST_PASS // (2 * len(sources))))
    for source in sources:
        yield Beat(length, sounds.THINK_SOURCE, "looks at every move", source)
        if targets := tuple(position.reach(source)):
            yield Beat(length, sounds.THINK_TARGET, "looks at every move", source, targets)
    for number, candidate in enumerate(decision.candidates, 1):
        move, caption = candidate.move, f"weighs move {number} of {len(decision.candidates)}"
        yield Beat(_CANDIDATE, sounds.CANDIDATE, caption, move.source, (move.target,), move)
