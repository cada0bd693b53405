"""Mapping a serial board's milliseconds on to the host's clock."""

from collections.abc import Sequence
from itertools import accumulate

from drivers.clock import MILLISECOND

_WRAP = 65536
_SLOWEST_MILLISECOND = MILLISECOND * 1006 // 1000
"""An Arduino's ceramic resonator may be half a percent out."""
_TRANSIT = MILLISECOND // 2
_BURST = 20
_ADRIFT = 250 * MILLISECOND


class BoardClock:
    """Keeps the board's spacing between lines, however USB bunches them.

    Its estimate runs a little fast, and is held back by each line that arrives promptly.
    """

    def __init__(self) -> None:
        self._milliseconds: int | None = None
        self._time = 0

    def map(self, stamps: Sequence[int], arrival: int, is_news: bool = False) -> list[int]:
        """The host's time for each of the stamps that arrived together."""
        if self._milliseconds is None:
            self._milliseconds, self._time = stamps[0], arrival - _TRANSIT
        earlier = (self._milliseconds, *stamps)
        gaps = [(stamp - before) % _WRAP for before, stamp in zip(earlier, stamps, strict=False)]
        gaps = [gap if gap < _WRAP // 2 else 0 for gap in gaps]
        times = [self._time + elapsed * _SLOWEST_MILLISECOND for elapsed in accumulate(gaps)]
        # Allowing for transit at a change leaves room to keep the spacing of its repeats. Squeezed
        # by a hair, four of them would fall short of 4 ms, and a code would wait for a fifth.
        latest = arrival - (_TRANSIT if is_news or sum(gaps) > _BURST else 0)
        early = max(0, times[-1] - latest)
        times = [max(self._time, time - early) for time in times]
        self._milliseconds = stamps[-1]
        self._time = times[-1] if arrival - times[-1] < _ADRIFT else arrival
        return times
