"""The RPi.GPIO module, on simulated wires."""

import errno
from collections.abc import Iterable

from drivers.mocks.wires import Wires


class MockRpiGpio:
    OUT, IN, LOW, BCM, PUD_OFF, PUD_UP = 0, 1, 0, 11, 20, 22

    def __init__(self, wires: Wires) -> None:
        self._wires = wires
        self._numbered = False
        self._claimed: set[int] = set()

    def setwarnings(self, on: bool) -> None:
        """There are none to give."""

    def setmode(self, mode: int) -> None:
        self._numbered = mode == self.BCM

    def setup(
        self, pin: int, direction: int, pull_up_down: int = PUD_OFF, initial: int = 1
    ) -> None:
        """An output with no `initial` starts as its latch was left, which may be high."""
        if not self._numbered:
            raise RuntimeError("The pin numbering mode has not been set.")
        self._claimed.add(pin)
        with self._wires.timeline:
            self._check(pin)
            self._wires.set_pull_up(pin, pull_up_down == self.PUD_UP)
            self._wires.drive([(pin, bool(initial) if direction == self.OUT else None)])

    def input(self, pin: int) -> int:
        with self._wires.timeline:
            self._check(pin)
            return int(not self._wires.is_low(pin))

    def output(self, pin: int, level: bool) -> None:
        with self._wires.timeline:
            self._check(pin)
            if pin not in self._wires.driven:
                raise RuntimeError(f"GPIO{pin} is not an output.")
            self._wires.drive([(pin, level)])

    def cleanup(self, pins: Iterable[int]) -> None:
        for pin in pins:
            self.setup(pin, self.IN)
            self._claimed.remove(pin)

    def _check(self, pin: int) -> None:
        if not self._wires.plugged:
            raise OSError(errno.ENODEV, "No such device")
        if pin not in self._claimed:
            raise RuntimeError(f"GPIO{pin} has not been set up.")
