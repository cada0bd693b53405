"""The start of a Speed Strike match: each person says that they are ready, then 3-2-1."""

import math
from collections.abc import Iterable

from games.kit.actions import DeviceKind
from games.kit.easing import TICKS_PER_SECOND, ticks
from games.kit.host import Host
from games.mind_strike.flow import sounds
from games.mind_strike.rules.board import Side

_COUNTDOWN_TICKS = ticks(3)
_GO_TICKS = ticks(0.5)
_OFFER_TICKS = ticks(1.5)
"""How long one player waits to be offered the computer, so that a double press does not take it."""


class SpeedStart:
    """Holds the clock until play begins. It is idle until `ask` or `count_down` is called."""

    def __init__(self, host: Host) -> None:
        self.waiting: set[Side] = set()
        """The sides that are not ready yet."""
        self.ticks_left = -_GO_TICKS
        """Until play begins. It goes on below zero while GO is shown."""
        self._host = host
        self._alone_ticks = 0

    def ask(self, sides: Iterable[Side]) -> None:
        self.waiting = set(sides)
        self.count_down()

    def count_down(self) -> None:
        self.ticks_left = _COUNTDOWN_TICKS + 1

    def set_ready(self, side: Side) -> None:
        self.waiting.discard(side)
        self._host.play(sounds.READY)

    @property
    def holds_clock(self) -> bool:
        return self.ticks_left > 0

    @property
    def word(self) -> str:
        """What to show now: a number, GO, or nothing."""
        if self.waiting or self.ticks_left <= -_GO_TICKS:
            return ""
        seconds = math.ceil(min(self.ticks_left, _COUNTDOWN_TICKS) / TICKS_PER_SECOND)
        return str(seconds) if self.holds_clock else "GO!"

    @property
    def has_one_control(self) -> bool:
        """Whether the cabinet has nothing for a second person to play with."""
        devices = self._host.surroundings.devices
        return len({d.panel or d.name for d in devices if d.kind is not DeviceKind.CONSOLE}) < 2

    @property
    def offers_computer(self) -> bool:
        return bool(self.waiting) and (self.has_one_control or self._alone_ticks >= _OFFER_TICKS)

    def step(self) -> None:
        if self.waiting:
            self._alone_ticks += len(self.waiting) == 1
        elif self.ticks_left > -_GO_TICKS:
            self.ticks_left -= 1
            if self.ticks_left % TICKS_PER_SECOND == 0:
                self._host.play(sounds.COUNT if self.ticks_left else sounds.GO)
