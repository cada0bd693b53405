"""The wizard itself: a state machine that is given the time and the contacts, and does no I/O."""

from collections.abc import Sequence

from cabinet.wizard.contacts import Search, Senses, Sight
from cabinet.wizard.findings import Findings
from cabinet.wizard.marquees import LooksRight, Marquee
from cabinet.wizard.script import Script
from cabinet.wizard.steps import Step
from drivers.clock import MILLISECOND, SECOND

PATIENCE = 8 * SECOND
HOLD_TO_SKIP = 500 * MILLISECOND
_LONGEST_BLINDNESS = 10 * SECOND
"""A step whose pins never come into sight ends all the same."""
_FINISHING = SECOND
"""For this long, a press may still be the end of the last step, such as a disc being rolled."""


class Wizard:
    def __init__(
        self,
        now: int,
        marquees: Sequence[Marquee] = (),
        patience: int = PATIENCE,
        attended: bool = False,
    ) -> None:
        self.findings = Findings()
        self._senses = Senses()
        self._script = Script(self._senses, self.findings, patience, marquees, attended)
        self._steps = self._script.steps()
        self.step: Step | None = next(self._steps)
        """None once it has finished."""
        self._now = self._asked = now

    @property
    def search(self) -> Search:
        """What the next `Sight` must have looked for."""
        return self.step.search if self.step else Search()

    @property
    def time_left(self) -> float:
        """The share of this step's time that is still to run."""
        if self.step is None or self.step.began is None:
            return 1.0
        return max(0.0, 1 - (self._now - self.step.began) / self.step.patience)

    @property
    def marquee(self) -> Marquee | None:
        """The way of driving a marquee that is on trial now."""
        return self.step.trying(self._now) if isinstance(self.step, LooksRight) else None

    def feed(self, now: int, sight: Sight | None) -> None:
        """`sight` is None while the pins are still being searched."""
        self._now = now
        if (step := self.step) is None:
            return
        if sight is not None:
            self._senses.update(now, sight)
            if step.began is None:
                step.began = now
        if step.began is None:
            if now - self._asked >= _LONGEST_BLINDNESS:
                self._advance()
        elif step.hear(self._senses, step.began, now) or now - step.began >= step.patience:
            self._advance()
        elif self._is_skip_held(step.began):
            self.nudge()

    def nudge(self) -> None:
        """A person says to go on: skip this step, or take the marquee as it looks now."""
        self._script.attended = True
        if self.step is not None and self.step.began is not None and self.step.may_skip:
            self.step.nudge(self._now)
            self._advance()

    def _is_skip_held(self, began: int) -> bool:
        senses = self._senses
        held = senses.closed_after(began + _FINISHING, self.findings.buttons)
        return any(self._now - senses.since[contact] >= HOLD_TO_SKIP for contact in held)

    def _advance(self) -> None:
        self.step = next(self._steps, None)
        self._asked = self._now
