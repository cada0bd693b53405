"""Forwards control events to the virtual input devices."""

import logging
import threading
from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import chain

from drivers.bridge import uinput
from drivers.bridge.layout import AXIS_MAX, MOUSE_NAME, OPENED_TOGGLES, BridgeLayout, DeviceEffect
from drivers.events import ControlEvent, InputEvent, MotionEvent, WheelEvent
from drivers.usb.codes import ABS_X, ABS_Y, EV_ABS, EV_KEY, EV_REL, REL_WHEEL, REL_X, REL_Y

_AXES = (ABS_X, ABS_Y)
_AXIS_RANGES = [(axis, (0, -AXIS_MAX, AXIS_MAX, 0, 0)) for axis in _AXES]

_DeviceState = dict[tuple[int, int], int]
"""Values by (event type, code). A missing entry is 0."""

log = logging.getLogger(__name__)


class Bridge:
    """Owns the virtual devices from construction until `close`.

    Raises `EvdevUnavailableError` if they cannot be created.
    """

    def __init__(self, layout: BridgeLayout, create_device: uinput.DeviceFactory) -> None:
        self.layout = layout
        self.fault: str | None = None
        self._devices: dict[str, uinput.VirtualDevice] = {}
        self._sent: dict[str, _DeviceState] = {}
        self._held: set[tuple[str, str]] = set()
        self._extra: dict[Hashable, tuple[DeviceEffect, ...]] = {}
        self._lock = threading.Lock()
        try:
            for name, keys in layout.devices.items():
                capabilities: uinput.Capabilities = {EV_KEY: keys}
                if name in layout.pads:
                    capabilities = {**capabilities, EV_ABS: _AXIS_RANGES}
                elif name == MOUSE_NAME:
                    capabilities = {**capabilities, EV_REL: (REL_X, REL_Y, REL_WHEEL)}
                self._devices[name], self._sent[name] = create_device(name, capabilities), {}
        except BaseException:
            self.close()
            raise

    @property
    def paths(self) -> dict[str, str]:
        """Each device's node in /dev/input, where that is known."""
        return {name: each.device.path for name, each in self._devices.items() if each.device}

    def send(self, event: InputEvent) -> None:
        """The `Sink` for events. A control that is not in the layout has no effect."""
        with self._lock:
            if isinstance(event, ControlEvent):
                control = (event.input, event.control)
                (self._held.add if event.pressed else self._held.discard)(control)
                if opened := OPENED_TOGGLES.get(event.control):
                    (self._held.discard if event.pressed else self._held.add)((event.input, opened))
                self._send_changes({each.device for each in self.layout.effects.get(control, ())})
            elif isinstance(event, MotionEvent):
                self._write(MOUSE_NAME, {(EV_REL, REL_X): event.dx, (EV_REL, REL_Y): event.dy})
            elif isinstance(event, WheelEvent):
                self._write(MOUSE_NAME, {(EV_REL, REL_WHEEL): -event.notches})

    def hold(self, holder: Hashable, effects: tuple[DeviceEffect, ...]) -> None:
        """Hold effects that are not in the layout, in place of this holder's previous ones."""
        with self._lock:
            before, self._extra[holder] = self._extra.get(holder, ()), effects
            self._send_changes({each.device for each in (*before, *effects)})

    def set_layout(self, layout: BridgeLayout) -> None:
        """Change what the controls do, as when one is plugged in. The devices stay the same."""
        with self._lock:
            self.layout = layout
            self._send_changes(self._devices)

    def release_controls(self) -> None:
        with self._lock:
            self._held.clear()
            self._extra.clear()
            self._send_changes(self._devices)

    def close(self) -> None:
        self.release_controls()
        with self._lock:
            devices, self._devices = self._devices, {}
        for device in devices.values():
            with suppress(OSError):
                device.close()

    def _send_changes(self, names: Iterable[str]) -> None:
        held = [effect for control in self._held for effect in self.layout.effects.get(control, ())]
        held += chain.from_iterable(self._extra.values())
        for name in self._devices.keys() & names:
            before = self._sent[name]
            after = _combine_effects(e for e in held if e.device == name)
            values = dict.fromkeys(before, 0) | after
            changes = {
                code: value for code, value in values.items() if value != before.get(code, 0)
            }
            if changes and self._write(name, changes):
                self._sent[name] = after

    def _write(self, name: str, values: _DeviceState) -> bool:
        """Send one report. Returns whether it was sent."""
        if (device := self._devices.get(name)) is None:
            return False
        try:
            for code, value in sorted(values.items()):
                device.write(*code, value)
            device.syn()
        except OSError as error:  # this runs on a board's thread, which must keep reading
            fault = f"{name} cannot be written to: {error.strerror}. Start the program again."
            if self.fault is None:
                log.warning("%s", fault)
            self.fault = fault
            return False
        return True


def _combine_effects(effects: Iterable[DeviceEffect]) -> _DeviceState:
    """A key is down while any control holds it, and opposite directions cancel."""
    values: _DeviceState = {}
    for effect in effects:
        values |= {(EV_KEY, key): 1 for key in effect.keys}
        for axis, offset in zip(_AXES, effect.axes, strict=True):
            values[EV_ABS, axis] = values.get((EV_ABS, axis), 0) + offset
    return {code: max(-AXIS_MAX, min(AXIS_MAX, value)) for code, value in values.items()}
