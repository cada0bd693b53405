"""Converts the time of a press on a phone to the cabinet's clock."""

from collections import deque

from drivers.clock import MILLISECOND

MAX_CORRECTION_NS = 80 * MILLISECOND
"""The most by which a press is dated before its arrival, and so the most that a false clock gains.
Powerplay waits 100 ms after an answer before it decides a race, so such a press is in time."""
_SAMPLES = 25


class PhoneClock:
    """Estimates a phone's clock offset as NTP does, from the quickest of the latest round trips."""

    def __init__(self) -> None:
        self._samples: deque[tuple[int, int]] = deque(maxlen=_SAMPLES)
        """Each round trip's duration, and the offset that it measured."""

    def measure(self, sent_ns: int, phone_ns: int, received_ns: int) -> None:
        """Record that the phone read its clock between these two times on the cabinet's."""
        self._samples.append((received_ns - sent_ns, phone_ns - (sent_ns + received_ns) // 2))

    def corrected(self, phone_ns: int, arrival_ns: int) -> int:
        """When a press happened. That is its arrival until the offset has been measured."""
        if not self._samples:
            return arrival_ns
        _, offset_ns = min(self._samples)
        return min(arrival_ns, max(arrival_ns - MAX_CORRECTION_NS, phone_ns - offset_ns))
