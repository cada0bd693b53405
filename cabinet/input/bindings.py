"""Routes each event to its device's translator, and tracks the pointer and stuck switches."""

from collections.abc import Iterable, Mapping

from cabinet.input.repeat import RepeatTiming, to_microseconds
from cabinet.input.requests import Gesture
from cabinet.input.translator import DeviceTranslator
from cabinet.settings.schema import ControlsConfig
from drivers.clock import MILLISECOND, SECOND
from drivers.controls import TOGGLES
from drivers.events import (
    ControlEvent,
    InputEvent,
    InputKind,
    InputState,
    MotionEvent,
    PositionEvent,
    WheelEvent,
)
from games.kit.actions import Device, DeviceKind, Point, Step, Touch
from games.kit.canvas import HEIGHT, WIDTH

STUCK_NS = 30 * SECOND
"""A control held this long is treated as stuck, and is ignored until it is released."""
COUNTS_PER_PIXEL = 2
_MAX_WHEEL_STEPS = 10
"""A free-spinning wheel can report far more notches at once than any menu has rows."""

_DEVICE_KINDS = {
    InputKind.JOYSTICK: DeviceKind.STICK,
    InputKind.INTELLIVISION: DeviceKind.HAND,
    InputKind.KEYPAD: DeviceKind.KEYPAD,
    InputKind.ECS: DeviceKind.ECS,
    InputKind.SWITCHES: DeviceKind.CONSOLE,
    InputKind.KEYBOARD: DeviceKind.KEYBOARD,
    InputKind.POINTER: DeviceKind.POINTER,
}


class Bindings:
    """Translates the events of all inputs, and lists the devices available to players."""

    def __init__(self, controls: ControlsConfig) -> None:
        self.devices: tuple[Device, ...] = ()
        """The working devices. One that is not in the configuration is listed once it is used."""
        self.stuck: set[tuple[str, str]] = set()
        self.inputs: Mapping[str, InputState] = {}
        self._unused: set[str] = set()
        self._translators: dict[str, DeviceTranslator] = {}
        self._replaced: list[DeviceTranslator] = []
        """Those of devices that have just changed, whose held controls are still to be released."""
        self._pointer = (WIDTH / 2, HEIGHT / 2)
        self._pending_move: Point | None = None
        self.configure(controls)

    def configure(self, controls: ControlsConfig) -> None:
        self._speed = controls.pointer_speed / COUNTS_PER_PIXEL
        self._timing = RepeatTiming(
            controls.repeat_delay_ms * MILLISECOND, controls.repeat_interval_ms * MILLISECOND
        )
        for translator in self._translators.values():
            translator.timing = self._timing

    @property
    def has_delayed_key(self) -> bool:
        return any(translator.has_delayed_key for translator in self._translators.values())

    def set_inputs(self, inputs: Mapping[str, InputState]) -> None:
        if inputs == self.inputs:
            return
        self._unused = {
            name
            for name, state in inputs.items()
            if not state.configured and (name in self._unused or name not in self.inputs)
        }
        self.inputs = inputs
        # An unplugged input keeps its translator, as its releases may still be queued.
        for name, state in inputs.items():
            kind = _DEVICE_KINDS.get(state.kind, DeviceKind.STICK)
            device = Device(name, kind, state.player or 0, phone=state.phone)
            if (old := self._translators.get(name)) is None or old.device != device:
                self._replaced += [old] if old else []
                self._translators[name] = DeviceTranslator(device, self._timing)
        self._list_devices()

    def translate(
        self, events: Iterable[InputEvent], now: int, delay_pause_keys: bool
    ) -> list[Gesture]:
        """Return one tick's gestures. See `DeviceTranslator.feed` for `delay_pause_keys`."""
        gestures = [gesture for old in self._replaced for gesture in old.release_all(now)]
        self._replaced = []
        for event in events:
            if event.input in self._translators:
                self._mark_used(event)
                gestures += self._feed(event, delay_pause_keys)
        gestures.append(self._take_move())
        for translator in self._translators.values():
            gestures += self._release_stuck(translator, now)
            gestures += translator.poll(now)
        return [gesture for gesture in gestures if gesture]

    def _list_devices(self) -> None:
        self.devices = tuple(
            self._translators[name].device
            for name, state in self.inputs.items()
            if not state.fault and name not in self._unused
        )

    def _mark_used(self, event: InputEvent) -> None:
        # A pad's Start button is on "pad/switches", so pressing it marks "pad" as used too.
        used = {event.input, event.input.removesuffix("/switches")}
        if not self._unused.isdisjoint(used):
            self._unused -= used
            self._list_devices()

    def _feed(self, event: InputEvent, delay_pause_keys: bool) -> list[Gesture]:
        translator = self._translators[event.input]
        device = translator.device
        if isinstance(event, WheelEvent):
            step = Step(device, to_microseconds(event.time), 0, 1 if event.notches > 0 else -1)
            return [self._take_move(), *[(step,)] * min(abs(event.notches), _MAX_WHEEL_STEPS)]
        if not isinstance(event, ControlEvent):
            self._move(device, event)
            return []
        self.stuck.discard((event.input, event.control))
        gestures = translator.feed(event, delay_pause_keys)
        if gestures and event.control == "left_button":
            touch = Touch.DOWN if event.pressed else Touch.UP
            return [self._take_move(), (self._point(device, event.time, touch),)]
        return gestures

    def _move(self, device: Device, event: MotionEvent | PositionEvent) -> None:
        x, y = self._pointer
        if isinstance(event, MotionEvent):
            x, y = x + event.dx * self._speed, y + event.dy * self._speed
        else:
            x, y = event.x, event.y
        self._pointer = (min(WIDTH - 1, max(0, x)), min(HEIGHT - 1, max(0, y)))
        # A trackball reports 1,000 times a second, but a tick only needs the final position.
        self._pending_move = self._point(device, event.time, Touch.MOVE)

    def _point(self, device: Device, time: int, touch: Touch) -> Point:
        x, y = self._pointer
        return Point(device, to_microseconds(time), int(x), int(y), touch)

    def _take_move(self) -> Gesture:
        move, self._pending_move = self._pending_move, None
        return (move,) if move else ()

    def _release_stuck(self, translator: DeviceTranslator, now: int) -> list[Gesture]:
        gestures = []
        for control, since in list(translator.held.items()):
            if now - since >= STUCK_NS and control not in TOGGLES:
                release = ControlEvent(now, translator.device.name, control, pressed=False)
                gestures += self._feed(release, delay_pause_keys=False)
                if not translator.device.phone:  # a guest's thumb is not a fault
                    self.stuck.add((release.input, control))
        return gestures
