"""Time, in whole nanoseconds on one monotonic clock."""

import time
from typing import Protocol

MILLISECOND = 1_000_000
SECOND = 1_000_000_000


class Clock(Protocol):
    def now(self) -> int: ...


class MonotonicClock:
    """The clock that the kernel stamps GPIO edges with."""

    def now(self) -> int:
        return time.monotonic_ns()


class VirtualClock:
    """Time that passes only when it is told to."""

    def __init__(self, start: int = SECOND) -> None:
        self._now = start

    def now(self) -> int:
        return self._now

    def advance_to(self, moment: int) -> None:
        self._now = max(self._now, moment)
