"""The real USB driver, running on simulated devices whose controls can be pressed."""

import threading
from collections.abc import Mapping
from itertools import count

from msgspec import Struct, field

from drivers import controls
from drivers.clock import MILLISECOND, Clock
from drivers.decoders.intellivision_codes import disc_position
from drivers.events import InputKind, Sink
from drivers.mocks.controller import unknown_name_error
from drivers.mocks.evdev_kernel import MockDeviceModel, MockEvdevDevice, MockInputSubsystem
from drivers.mocks.timeline import Timeline
from drivers.usb.codes import (
    ABS_X,
    ABS_Y,
    EV_ABS,
    EV_KEY,
    EV_REL,
    REL_WHEEL,
    REL_X,
    REL_Y,
    key_code,
)
from drivers.usb.kernel import DeviceIds
from drivers.usb.maps import MappedInput, builtin_maps, mapped_inputs
from drivers.usb.source import UsbInputs
from drivers.usb.spec import UsbInput, UsbSpec

_MIN_PRESS_NS = 20 * MILLISECOND
_AXIS_LEVELS = (0, 64, 128, 192, 255)


def _model_for(settings: UsbInput) -> MockDeviceModel:
    """A device that the map would recognise."""
    device_map = builtin_maps()[settings.map]
    keys = {code for mapped in mapped_inputs("", settings) for code in mapped.controls}
    vendor, _, product = (device_map.ids or ("1209:0001",))[0].partition(":")
    return MockDeviceModel(
        name=f"Simulated {settings.map}",
        keys=frozenset(keys | set(map(key_code, device_map.needs))),
        ids=DeviceIds(int(vendor, 16), int(product or "0", 16)),
        axes=dict.fromkeys((ABS_X, ABS_Y), (0, 255)) if device_map.family == "pad" else None,
        moves=device_map.family == "pointer",
        phys=f"{device_map.phys or 'usb-simulated'}/input0",
    )


class _SimulatedInput(Struct):
    """One input of a simulated device, and the controls that are held on it."""

    device: MockEvdevDevice
    mapped: MappedInput
    held: list[str] = field(default_factory=list)
    busy_until: int = 0

    def events_for(self, control: str, down: bool) -> list[tuple[int, int, int]]:
        if self.mapped.part.axes and control in (*controls.DIRECTIONS, *controls.DISC):
            x, y = self._axis_positions()
            return [(EV_ABS, ABS_X, _AXIS_LEVELS[2 + x]), (EV_ABS, ABS_Y, _AXIS_LEVELS[2 + y])]
        codes = {name: code for code, name in reversed(list(self.mapped.controls.items()))}
        keys = ("key_1", "key_9") if control == "pause" and control not in codes else (control,)
        return [(EV_KEY, codes[key], int(down)) for key in keys if key in codes]

    def _axis_positions(self) -> tuple[int, int]:
        """X and Y, each from -2 to 2, as the adapters report the disc's 16 directions."""
        for control in reversed(self.held):
            if control in controls.DISC:
                return disc_position(control, 2)
        up, down, left, right = (direction in self.held for direction in controls.DIRECTIONS)
        return 2 * (right - left), 2 * (down - up)


class SimulatedUsb(UsbInputs):
    """`UsbInputs` with a simulated device plugged in for each configured input.

    On a real clock, call `start` and `stop`. On a virtual clock, call `poll` as time advances.
    """

    def __init__(self, spec: UsbSpec, sink: Sink, clock: Clock) -> None:
        self._timeline = Timeline(clock)
        self.kernel = MockInputSubsystem(self._timeline)
        super().__init__(spec, sink, clock, self.kernel)
        self._spec = spec
        self._simulated: dict[str, _SimulatedInput] = {}
        self._ports = (f"9-{number}" for number in count(1))
        self._thread = threading.Thread(target=self._timeline.run, name="usb-mock", daemon=True)
        for name in spec.inputs:
            self._plug_configured(name)
        self.poll()

    def start(self) -> None:
        self._thread.start()
        super().start()

    def stop(self) -> None:
        super().stop()
        self._timeline.stop()
        for target in self._simulated.values():
            target.device.unplug()

    def plug(self, input: str) -> None:
        """Plug in a configured device that is not plugged in."""
        if input not in self._spec.inputs:
            raise unknown_name_error("USB input", input, self._spec.inputs)
        if input not in self._simulated or not self._simulated[input].device.plugged:
            self._plug_configured(input)
            self._detect_now()

    def plug_unconfigured(self, map: str) -> str:
        """Plug in a device that the configuration does not list, and return its input's name."""
        port = next(self._ports)
        name = f"{map}@{port}"
        self._plug(UsbInput(map), port, mapped_inputs(name, UsbInput(map)))
        self._detect_now()
        return name

    def plug_keyboard(self) -> str:
        return self.plug_unconfigured("keyboard")

    def plug_mouse(self) -> str:
        return self.plug_unconfigured("mouse")

    def unplug(self, input: str) -> None:
        self._find(input).device.unplug()

    def device_of(self, input: str) -> MockEvdevDevice:
        return self._find(input).device

    def hold(self, input: str, control: str, at: int | None = None) -> None:
        """Press a control at a given time or, with none, as soon as a person could."""
        self._press(input, control, True, at)

    def release(self, input: str, control: str, at: int | None = None) -> None:
        self._press(input, control, False, at)

    def held(self, input: str) -> frozenset[str]:
        """The controls that have been passed to `hold` and not yet to `release`."""
        return frozenset(self._find(input).held)

    def controls(self) -> Mapping[str, tuple[str, ...]]:
        """The controls that each simulated input really has."""
        return {name: _controls_of(target.mapped) for name, target in self._simulated.items()}

    def move(self, input: str, dx: int, dy: int) -> None:
        self._find(input).device.send((EV_REL, REL_X, dx), (EV_REL, REL_Y, dy))

    def scroll(self, input: str, notches: int) -> None:
        """Turn a mouse's wheel. Positive is towards the user; the kernel's sign is opposite."""
        self._find(input).device.send((EV_REL, REL_WHEEL, -notches))

    def _plug_configured(self, name: str) -> None:
        settings = self._spec.inputs[name]
        self._plug(settings, settings.port or next(self._ports), self._assignment.inputs_of(name))

    def _plug(self, settings: UsbInput, port: str, inputs: list[MappedInput]) -> None:
        device = self.kernel.plug(_model_for(settings), port)
        self._simulated |= {mapped.name: _SimulatedInput(device, mapped) for mapped in inputs}

    def _detect_now(self) -> None:
        self.rescan()
        if self._running is None:
            self.poll()

    def _find(self, name: str) -> _SimulatedInput:
        if name not in self._simulated:
            raise unknown_name_error("USB input", name, self._simulated)
        return self._simulated[name]

    def _press(self, input: str, control: str, down: bool, at: int | None) -> None:
        target = self._find(input)
        if control not in (known := _controls_of(target.mapped)):
            raise unknown_name_error(f"control on {input}", control, known)
        with self._timeline:
            if down == (control in target.held):
                return
            (target.held.append if down else target.held.remove)(control)
            time = max(self._timeline.now, target.busy_until) if at is None else at
            # Only a hand controller needs a pause, for its settle time.
            pause = _MIN_PRESS_NS if target.mapped.part.kind is InputKind.INTELLIVISION else 0
            target.busy_until = max(target.busy_until, time + pause)
            target.device.send(*target.events_for(control, down), at=time)


def _controls_of(mapped: MappedInput) -> tuple[str, ...]:
    names = set(mapped.controls.values())
    if mapped.part.axes:
        names |= {*controls.DIRECTIONS, *controls.DISC, "pause"}
    return tuple(name for name in controls.CONTROLS[mapped.part.kind] if name in names)
