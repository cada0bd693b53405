"""Frame delay: on a fast machine, a tick waits a few milliseconds for input before it runs.

Ticks are due just after the screen's refresh, and their picture is shown at the next one. A press
during the wait is therefore shown one refresh sooner than it would have been. The wait ends at the
press, because the frame that answers it is often the slowest.
"""

from contextlib import suppress
from pathlib import Path

from drivers.clock import MILLISECOND
from games.kit.easing import TICKS_PER_SECOND

_PC_NS = 6 * MILLISECOND
_BOARDS_NS = {b"brcm,bcm2711": 4 * MILLISECOND, b"brcm,bcm2712": _PC_NS}
"""A Pi 4 and a Pi 5. Each keeps 1.5 times the estimate for the slowest frame, and 4 ms for the GPU.
Older boards have no time to spare."""
_RECOVERY_NS = MILLISECOND // (600 * TICKS_PER_SECOND)
"""Added at each tick: a millisecond in ten minutes."""


def longest_delay_ns(root: Path = Path("/")) -> int:
    """The delay that this machine has time for. One with no device tree is a PC."""
    with suppress(OSError):
        names = (root / "proc/device-tree/compatible").read_bytes().split(b"\0")
        return max(_BOARDS_NS.get(name, 0) for name in names)
    return _PC_NS


class FrameDelay:
    """Halves the delay whenever a delayed frame misses its refresh, and restores it slowly."""

    def __init__(self, longest_ns: int) -> None:
        self._longest_ns = self._delay_ns = longest_ns
        self._missed = 0
        self._delayed_frames = 0

    def next_ns(self, missed: int, is_wanted: bool) -> int:
        """Return the delay for the next tick. `missed` is `FixedTimestep.missed`."""
        # A late frame is counted at the start of the frame after it.
        if missed > self._missed and self._delayed_frames >= 2:
            self._delay_ns //= 2
        self._missed = missed
        self._delay_ns = min(self._longest_ns, self._delay_ns + _RECOVERY_NS)
        self._delayed_frames = self._delayed_frames + 1 if is_wanted else 0
        return self._delay_ns if is_wanted else 0
