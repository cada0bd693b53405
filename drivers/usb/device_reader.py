"""Turns one USB device's evdev events into control events."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import Struct, field

from drivers import controls
from drivers.clock import MILLISECOND, SECOND
from drivers.decoders.intellivision import HandControllerDecoder
from drivers.decoders.intellivision_codes import CODES
from drivers.events import ControlEvent, InputEvent, InputKind, MotionEvent, Sink, WheelEvent
from drivers.usb import codes
from drivers.usb.kernel import EvdevDevice, EvdevEvent
from drivers.usb.keyboard_layout import KeyboardState
from drivers.usb.maps import MappedInput
from drivers.wiring import HandController

_AXIS_DIRECTIONS = {
    codes.ABS_X: ("left", "right"),
    codes.ABS_Y: ("up", "down"),
    codes.ABS_HAT0X: ("left", "right"),
    codes.ABS_HAT0Y: ("up", "down"),
}
# Two thresholds, so that a stick resting near one does not chatter.
_AXIS_PRESS, _AXIS_RELEASE = 0.5, 0.35


class DeviceReport(Struct):
    """The changes that a device reported at one time, up to a SYN_REPORT."""

    keys: list[tuple[int, bool]] = field(default_factory=list)
    axes: dict[int, float] = field(default_factory=dict)
    """Positions from -1 to 1, by axis code."""
    dx: int = 0
    dy: int = 0
    wheel: int = 0
    """Notches away from the user, as the kernel counts them."""


class ReportDecoder:
    """Decodes reports for a keyboard, pointer, joystick or switches.

    The device has already debounced them.
    """

    def __init__(self, mapped: MappedInput, keyboard: KeyboardState | None = None) -> None:
        self.mapped = mapped
        self._held_by: dict[tuple[str, int], str] = {}
        """The control that each key or axis is holding. Several may hold the same one."""
        self._keyboard = keyboard

    def decode(self, time: int, report: DeviceReport) -> Iterator[InputEvent]:
        if self.mapped.part.kind is InputKind.POINTER and (report.dx or report.dy):
            yield MotionEvent(time, self.mapped.name, report.dx, report.dy)
        if self.mapped.part.kind is InputKind.POINTER and report.wheel:
            yield WheelEvent(time, self.mapped.name, -report.wheel)
        for code, down in report.keys:
            text = self._keyboard.handle_key(code, down) if self._keyboard else ""
            key = self._keyboard.us_equivalent(code) if self._keyboard else code
            control = self.mapped.controls.get(key) if down else None
            yield from self._set_control(time, ("key", code), control, text)
        if self.mapped.part.axes:
            for axis, position in report.axes.items():
                direction = _AXIS_DIRECTIONS[axis][position > 0]
                was_held = self._held_by.get(("axis", axis)) == direction
                is_held = abs(position) > (_AXIS_RELEASE if was_held else _AXIS_PRESS)
                yield from self._set_control(time, ("axis", axis), direction if is_held else None)

    def deadline(self) -> int | None:
        return None

    def update_time(self, now: int) -> Iterator[InputEvent]:
        """Yield the events that are due because time has passed."""
        yield from ()

    def held(self) -> list[str]:
        return list(dict.fromkeys(self._held_by.values()))

    def _set_control(
        self, time: int, source: tuple[str, int], control: str | None, text: str = ""
    ) -> Iterator[ControlEvent]:
        before = self._held_by.pop(source, None)
        is_new = control not in (before, *self._held_by.values())
        if control:
            self._held_by[source] = control
        if before and before not in self._held_by.values():
            yield ControlEvent(time, self.mapped.name, before, False)
        if control and is_new:
            yield ControlEvent(time, self.mapped.name, control, True, text)


class HandAdapterDecoder(ReportDecoder):
    """Decodes reports from an Intellivision USB adapter.

    Adapters report a half-closed key as a disc move. So each report is converted back into the
    controller's own code, and passed to the same decoder as a wired controller's.
    """

    def __init__(self, mapped: MappedInput) -> None:
        super().__init__(mapped)
        controller = HandController("usb", (), settle_ns=mapped.part.settle_ms * MILLISECOND)
        self._decoder = HandControllerDecoder(mapped.name, controller)
        self._bits_by_key = {code: CODES[control] for code, control in mapped.controls.items()}
        self._bits_by_key |= {code: 1 << bit for bit, code in enumerate(mapped.part.lines)}
        self._keys: dict[int, bool] = {}
        self._axes = {codes.ABS_X: 0.0, codes.ABS_Y: 0.0}
        self._code = 0

    def decode(self, time: int, report: DeviceReport) -> Iterator[InputEvent]:
        yield from self.update_time(time)
        self._keys.update(report.keys)
        self._axes.update(report.axes)
        self._code = _disc_code(self._axes[codes.ABS_X], self._axes[codes.ABS_Y])
        for code, down in self._keys.items():
            self._code |= self._bits_by_key.get(code, 0) if down else 0
        yield from self.update_time(time)

    def deadline(self) -> int | None:
        return self._decoder.deadline()

    def update_time(self, now: int) -> Iterator[InputEvent]:
        yield from self._decoder.update(now, self._code)

    def held(self) -> list[str]:
        return self._decoder.held()


def _disc_code(x: float, y: float) -> int:
    if max(abs(x), abs(y)) < _AXIS_PRESS:
        return 0
    return CODES[controls.DISC[round(math.atan2(x, -y) / math.tau * 16) % 16]]


def _create_decoder(mapped: MappedInput, layout: str) -> ReportDecoder:
    if mapped.part.kind is InputKind.INTELLIVISION:
        return HandAdapterDecoder(mapped)
    is_keyboard = mapped.part.kind is InputKind.KEYBOARD
    return ReportDecoder(mapped, KeyboardState(layout) if is_keyboard else None)


class DeviceReader:
    """Reads one open device, and sends the events of its inputs to the sink."""

    def __init__(
        self, device: EvdevDevice, inputs: Iterable[MappedInput], layout: str, sink: Sink
    ) -> None:
        self.device = device
        self.has_sent_events = False
        self._is_grabbed = False
        self._decoders = [_create_decoder(mapped, layout) for mapped in inputs]
        self._sink = sink
        axes = device.capabilities(absinfo=False).get(codes.EV_ABS, [])
        self._ranges = {axis: device.absinfo(axis) for axis in _AXIS_DIRECTIONS if axis in axes}
        self._report = DeviceReport()
        self._keys: set[int] = set()
        self._discarding = False
        self._needs_resync = False

    def read(self, now: int) -> None:
        """Process all pending events. Raises OSError once the device is unplugged."""
        with suppress(BlockingIOError):
            while True:
                for event in self.device.read():
                    self._handle_event(event)
        if self._needs_resync:
            self._resync(now)
        for decoder in self._decoders:
            self._emit(decoder.update_time(now))

    def set_grabbed(self, grabbed: bool) -> None:
        if grabbed != self._is_grabbed:
            # It fails if it was unplugged, or while another reader has it and so gets every event.
            with suppress(OSError):
                (self.device.grab if grabbed else self.device.ungrab)()
                self._is_grabbed = grabbed

    def deadline(self) -> int | None:
        deadlines = (decoder.deadline() for decoder in self._decoders)
        return min((due for due in deadlines if due is not None), default=None)

    def close(self, now: int) -> None:
        for decoder in self._decoders:
            name = decoder.mapped.name
            self._emit(ControlEvent(now, name, control, False) for control in decoder.held())
        with suppress(OSError):
            self.device.close()

    def _handle_event(self, event: EvdevEvent) -> None:
        match event.type, event.code:
            case codes.EV_SYN, codes.SYN_DROPPED:
                # The kernel's queue overflowed, so the rest of this report is incomplete.
                self._discarding = self._needs_resync = True
            case codes.EV_SYN, codes.SYN_REPORT:
                report, self._report = self._report, DeviceReport()
                if not self._discarding:
                    self._decode_report(event.sec * SECOND + event.usec * 1000, report)
                self._discarding = False
            case codes.EV_KEY, code if event.value != codes.KEY_REPEAT_VALUE:
                self._report.keys.append((code, bool(event.value)))
            case codes.EV_ABS, axis if axis in self._ranges:
                self._report.axes[axis] = self._normalise_axis(axis, event.value)
            case codes.EV_REL, codes.REL_X:
                self._report.dx += event.value
            case codes.EV_REL, codes.REL_Y:
                self._report.dy += event.value
            case codes.EV_REL, codes.REL_WHEEL:
                self._report.wheel += event.value

    def _resync(self, now: int) -> None:
        self._needs_resync = False
        active = set(self.device.active_keys())
        keys = sorted(((code, code in active) for code in active ^ self._keys), key=lambda k: k[1])
        axes = {a: self._normalise_axis(a, self.device.absinfo(a).value) for a in self._ranges}
        self._decode_report(now, DeviceReport(keys, axes))

    def _normalise_axis(self, axis: int, value: int) -> float:
        low, high = self._ranges[axis].min, self._ranges[axis].max
        return max(-1.0, min(1.0, (2 * value - low - high) / (high - low))) if high > low else 0.0

    def _decode_report(self, time: int, report: DeviceReport) -> None:
        for code, down in report.keys:
            (self._keys.add if down else self._keys.discard)(code)
        for decoder in self._decoders:
            self._emit(decoder.decode(time, report))

    def _emit(self, events: Iterable[InputEvent]) -> None:
        for event in events:
            self.has_sent_events = True
            self._sink(event)
