"""A simulation of the kernel's uinput interface."""

import errno
import os
from collections import deque

from drivers.bridge.uinput import Capabilities
from drivers.mocks.evdev_kernel import QUEUE_LENGTH, RawEvent
from drivers.usb.codes import EV_ABS, EV_KEY, EV_REL


class MockVirtualDevice:
    """Stands in for evdev.UInput, and shows what a program reading the device would see."""

    device = None

    def __init__(self, name: str, capabilities: Capabilities) -> None:
        self.name = name
        self.has_keys = frozenset(capabilities.get(EV_KEY, ()))
        self.ranges = {axis: (info[1], info[2]) for axis, info in capabilities.get(EV_ABS, ())}
        self.keys: frozenset[int] = frozenset()
        self.axes = dict.fromkeys(self.ranges, 0)
        self.motion = dict.fromkeys(capabilities.get(EV_REL, ()), 0)
        """The total distance on each relative axis."""
        self.reports: deque[list[RawEvent]] = deque(maxlen=QUEUE_LENGTH)
        self.is_open = True
        self.error: int | None = None
        """Set it to an errno, and writing fails with that."""
        self._pending: list[RawEvent] = []

    def write(self, kind: int, code: int, value: int, /) -> None:
        if error := self.error if self.is_open else errno.EBADF:
            raise OSError(error, os.strerror(error))
        # Like Linux, silently drop codes that the device did not declare.
        if code in {EV_KEY: self.has_keys, EV_ABS: self.ranges, EV_REL: self.motion}.get(kind, ()):
            self._pending.append((kind, code, value))

    def syn(self) -> None:
        report, self._pending = self._pending, []
        for kind, code, value in report:
            if kind == EV_ABS:
                self.axes[code] = value
            elif kind == EV_REL:
                self.motion[code] += value
            else:
                self.keys = self.keys | {code} if value else self.keys - {code}
        if report:
            self.reports.append(report)

    def close(self) -> None:
        self.is_open = False


class MockUinput:
    """Creates simulated virtual devices, and keeps them for inspection."""

    def __init__(self) -> None:
        self.devices: dict[str, MockVirtualDevice] = {}
        """The most recently created device of each name."""

    def create_device(self, name: str, capabilities: Capabilities) -> MockVirtualDevice:
        self.devices[name] = MockVirtualDevice(name, capabilities)
        return self.devices[name]
