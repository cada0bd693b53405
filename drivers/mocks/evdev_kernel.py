"""A simulation of the kernel's input devices and their event queues."""

import errno
import os
from collections import deque
from collections.abc import Iterable, Mapping
from itertools import count

from msgspec import Struct, field

from drivers.clock import SECOND
from drivers.mocks.timeline import Timeline
from drivers.usb import codes
from drivers.usb.codes import (
    EV_ABS,
    EV_KEY,
    EV_REL,
    EV_SYN,
    REL_WHEEL,
    REL_X,
    REL_Y,
    SYN_DROPPED,
    SYN_REPORT,
)
from drivers.usb.kernel import AxisInfo, DeviceIds, EvdevDevice, EvdevEvent, EventNode

RawEvent = tuple[int, int, int]
"""An event's type, code and value."""

QUEUE_LENGTH = 1024
_EV_SW, _SW_LINEOUT_INSERT = 5, 6


class MockDeviceModel(Struct, frozen=True):
    """The identity and capabilities that a simulated device reports."""

    name: str
    keys: frozenset[int]
    ids: DeviceIds = DeviceIds(0x1209, 0x0001)
    axes: Mapping[int, tuple[int, int]] | None = None
    """The minimum and maximum of each axis."""
    moves: bool = False
    phys: str = "usb-simulated/input0"
    properties: frozenset[int] = frozenset()
    switches: frozenset[int] = frozenset()
    overlay_keys: Mapping[str, int] = field(default_factory=dict)
    """A gpio-keys device's key codes, by their names in the device tree."""


_CEC_KEYS = frozenset(
    (
        *(28, 52, 63, 103, 104, 105, 106, 108, 109, 113, 114, 115, 116, 138, 139, 141, 142, 143),
        *(150, 158, 159, 161, 164, 166, 167, 168, 171, 174, 200, 201, 208, 213, 352, 355, 358),
        *(359, 364, 365, 371, 378, 393, 398, 399, 400, 401, 402, 403, 409, 412, 413, 438),
        *range(512, 522),
        *range(614, 632),
    )
)
"""The keys of a television remote control: arrows, Enter, volume, power, digits and playback."""


def _hdmi_port(name: str) -> tuple[MockDeviceModel, MockDeviceModel]:
    """The two input devices of an HDMI port: its CEC receiver and its audio jack detection."""
    cec = MockDeviceModel(
        name,
        _CEC_KEYS,
        DeviceIds(0, 0, codes.BUS_CEC),
        moves=True,
        phys=f"{name}/input0",
        properties=frozenset({codes.INPUT_PROP_POINTING_STICK}),
    )
    plugged_in = frozenset({_SW_LINEOUT_INSERT})
    return cec, MockDeviceModel(
        f"{name} HDMI Jack", frozenset(), DeviceIds(0, 0, 0), phys="ALSA", switches=plugged_in
    )


PI_4 = (*_hdmi_port("vc4-hdmi-0"), *_hdmi_port("vc4-hdmi-1"))
"""The devices in /proc/bus/input/devices with nothing plugged in."""
POWER_BUTTON = MockDeviceModel(
    "pwr_button",
    frozenset({codes.key_code("KEY_POWER")}),
    DeviceIds(1, 1, codes.BUS_HOST),
    phys="gpio-keys/input0",
)
PI_5 = (POWER_BUTTON, *PI_4)


class MockEvdevDevice:
    """Stands in for evdev.InputDevice."""

    def __init__(self, model: MockDeviceModel, port: str | None, timeline: Timeline) -> None:
        self.name, self.phys, self.info = model.name, model.phys, model.ids
        self.port = port
        self.overlay_keys = model.overlay_keys
        self.is_open = False
        self.is_grabbed = False
        self.shared_events: deque[RawEvent] = deque(maxlen=QUEUE_LENGTH)
        """What any other reader of the device has received."""
        self.plugged = True
        self.error: int | None = None
        """Set it to an errno, and opening fails with that."""
        self._model = model
        self._timeline = timeline
        self._wakeup = timeline.new_wakeup()
        self._queue: list[EvdevEvent] = []
        self._keys: set[int] = set()
        self._axes = {
            axis: AxisInfo((low + high + 1) // 2, low, high)
            for axis, (low, high) in (model.axes or {}).items()
        }

    def send(self, *changes: RawEvent, at: int | None = None) -> None:
        """Send one report, now or at a given time."""
        with self._timeline:
            if at is None or at <= self._timeline.now:
                self._queue_report(self._timeline.now if at is None else at, changes)
            else:
                self._timeline.call_at(at, lambda: self._queue_report(at, changes))

    def unplug(self) -> None:
        with self._timeline:
            if self.plugged:
                self.plugged = False
                self._wakeup.set()
                self._close_wakeup_if_unused()

    def capabilities(self, *, absinfo: bool) -> Mapping[int, list[int]]:
        moves = [REL_X, REL_Y, REL_WHEEL] if self._model.moves else []
        capabilities = {EV_KEY: sorted(self._model.keys), EV_REL: moves, EV_ABS: list(self._axes)}
        capabilities[_EV_SW] = sorted(self._model.switches)
        return {kind: numbers for kind, numbers in capabilities.items() if numbers}

    def absinfo(self, axis: int, /) -> AxisInfo:
        return self._axes[axis]

    def input_props(self) -> list[int]:
        return sorted(self._model.properties)

    def active_keys(self) -> list[int]:
        with self._timeline:
            return sorted(self._keys)

    def read(self) -> Iterable[EvdevEvent]:
        with self._timeline:
            if not self.plugged:
                raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
            if not self._queue:
                self._wakeup.clear()
                raise BlockingIOError
            events, self._queue = self._queue[:64], self._queue[64:]
            return events

    def grab(self) -> None:
        self._set_grabbed(True, errno.EBUSY)

    def ungrab(self) -> None:
        self._set_grabbed(False, errno.EINVAL)

    def fileno(self) -> int:
        return self._wakeup.fileno()

    def close(self) -> None:
        with self._timeline:
            if self.is_open:
                self.is_open = self.is_grabbed = False
                self._close_wakeup_if_unused()

    def _set_grabbed(self, grabbed: bool, error_if_unchanged: int) -> None:
        with self._timeline:
            if not self.plugged or grabbed == self.is_grabbed:
                error = error_if_unchanged if self.plugged else errno.ENODEV
                raise OSError(error, os.strerror(error))
            self.is_grabbed = grabbed

    def _close_wakeup_if_unused(self) -> None:
        if not self.plugged and not self.is_open:
            self._wakeup.close()

    def _queue_report(self, time: int, changes: Iterable[RawEvent]) -> None:
        if not self.plugged:
            return
        stamp = time // SECOND, time % SECOND // 1000
        for kind, code, value in (*changes, (EV_SYN, SYN_REPORT, 0)):
            if kind == EV_KEY:
                (self._keys.add if value else self._keys.discard)(code)
            elif kind == EV_ABS:
                self._axes[code] = self._axes[code]._replace(value=value)
            if len(self._queue) >= QUEUE_LENGTH:
                self._queue = [EvdevEvent(*stamp, EV_SYN, SYN_DROPPED, 0)]
            self._queue.append(EvdevEvent(*stamp, kind, code, value))
            if not self.is_grabbed:
                self.shared_events.append((kind, code, value))
        self._wakeup.set()


class MockInputSubsystem:
    """Stands in for /dev/input. It starts with a Raspberry Pi's own devices."""

    def __init__(self, timeline: Timeline, built_in: Iterable[MockDeviceModel] = PI_5) -> None:
        self._timeline = timeline
        self._devices: dict[EventNode, MockEvdevDevice] = {}
        self._inodes = count(1)
        self.built_in = {model.name: self.plug(model, None) for model in built_in}

    def plug(self, model: MockDeviceModel, port: str | None) -> MockEvdevDevice:
        """Like Linux, it gives a new device the lowest number that is free."""
        with self._timeline:
            used = {node.number for node in self.nodes()}
            node = EventNode(next(n for n in count() if n not in used), next(self._inodes))
            self._devices[node] = MockEvdevDevice(model, port, self._timeline)
            return self._devices[node]

    def nodes(self) -> list[EventNode]:
        with self._timeline:
            return [node for node, device in self._devices.items() if device.plugged]

    def port(self, node: EventNode) -> str | None:
        return self._devices[node].port

    def overlay_keys(self, node: EventNode) -> Mapping[str, int]:
        return self._devices[node].overlay_keys

    def open(self, node: EventNode) -> EvdevDevice:
        with self._timeline:
            device = self._devices[node]
            if error := device.error if device.plugged else errno.ENOENT:
                raise OSError(error, os.strerror(error))
            device.is_open = True
            return device
