"""Runs 60 ticks a second, whatever the display's refresh rate."""

from drivers.clock import MILLISECOND, SECOND
from games.kit.easing import TICKS_PER_SECOND

MAX_CATCH_UP_TICKS = 6
"""After a longer stall the extra time is dropped, so that the game does not fast-forward."""
_TICK_NS = SECOND // TICKS_PER_SECOND
_MAX_SHIFT_NS = _TICK_NS // 300
"""Enough to follow a 59.94 Hz screen. No screen can change the game's speed by more than this."""


class FixedTimestep:
    """Says when each tick is due. Times are in nanoseconds."""

    def __init__(self, start: int) -> None:
        self._start_ns = start
        self._ticks = 0
        self.missed = 0
        """Ticks that got no frame of their own."""
        self.is_aligned = True
        """False while the ticks are due over a millisecond from the screen's refreshes."""

    @property
    def next(self) -> int:
        """When the next tick is due."""
        return self._start_ns + self._ticks * SECOND // TICKS_PER_SECOND

    def restart(self, now: int) -> None:
        """Continue from now after a deliberate sleep, without counting missed ticks."""
        self._start_ns, self._ticks = now, 0

    def align(self, refresh: int) -> None:
        """Shift the ticks a little, towards being due just as the screen is refreshed.

        Each frame then has a whole refresh to be drawn in. If ticks drifted against the screen,
        every other frame would be late for as long as they fell just before a refresh.
        """
        error = (refresh - self.next + _TICK_NS // 2) % _TICK_NS - _TICK_NS // 2
        self.is_aligned = abs(error) <= MILLISECOND
        self._start_ns += max(-_MAX_SHIFT_NS, min(_MAX_SHIFT_NS, error))

    def due(self, now: int) -> list[int]:
        """Consume the ticks that are due, and return the time at which each was due."""
        behind = (now - self.next) * TICKS_PER_SECOND // SECOND + 1
        self.missed += max(0, behind - 1)
        self._ticks += max(0, behind - MAX_CATCH_UP_TICKS)
        times = []
        while self.next <= now:
            times.append(self.next)
            self._ticks += 1
        return times
