"""Translates the control events of one device into actions and requests."""

from cabinet.input.repeat import RepeatTiming, Steering, direction_of, to_microseconds
from cabinet.input.requests import Gesture, Request, RequestKind
from drivers import controls
from drivers.clock import MILLISECOND, SECOND
from drivers.events import ControlEvent
from games.kit.actions import Button, Device, DeviceKind, Digit, Key, KeyUp, Press, Release, Toggle

PAUSE_HOLD_NS = SECOND
SERVICE_HOLD_NS = 3 * SECOND
POWER_OFF_HOLD_NS = 3 * SECOND
PAUSE_CHORD_WINDOW_NS = 120 * MILLISECOND
"""The longest gap between the two key presses of the 1+9 pause chord."""
DISC_ROLL_NS = 10 * MILLISECOND
"""A disc direction pressed this soon after another is released counts as one continuous roll."""

_PAUSE_KEYS = ("key_1", "key_3", "key_7", "key_9")  # 3+7 is the same code as 1+9
_MODIFIERS = ("shift", "ctl", "alt")
_BUTTONS = {
    **{button.value: button for button in Button},
    **dict.fromkeys((*controls.SIDE_BUTTONS, "key_enter"), Button.FIRE),
    **dict.fromkeys(("return", "space", "keypad_enter"), Button.FIRE),
    **dict.fromkeys(("key_clear", "backspace", "right_button"), Button.BACK),
}
_DIGITS = {f"{prefix}{n}": n for prefix in ("", "key_", "keypad_") for n in range(10)}
_REQUESTS = {
    **dict.fromkeys(controls.COINS, RequestKind.COIN),
    **dict.fromkeys(controls.STARTS, RequestKind.START),
    "exit": RequestKind.EXIT,
    "pause": RequestKind.PAUSE,
    "service": RequestKind.SERVICE,
    "power": RequestKind.POWER,
}


def button_of(kind: DeviceKind, control: str) -> Button | None:
    # The ECS has no backspace, and this key is marked "<".
    if kind is DeviceKind.ECS and control == "comma":
        return Button.BACK
    return _BUTTONS.get(control)


def digit_of(control: str) -> int | None:
    return _DIGITS.get(control)


class DeviceTranslator:
    """Tracks which of one device's controls are held, and produces their gestures."""

    def __init__(self, device: Device, timing: RepeatTiming) -> None:
        self.device = device
        self.timing = timing
        self.held: dict[str, int] = {}
        """The time at which each held control was pressed."""
        self._steering = Steering(device)
        self._disc_released_ns: int | None = None
        self._repeating_key: tuple[ControlEvent, int] | None = None
        self._delayed_key: ControlEvent | None = None
        self._repeating_volume: tuple[Request, set[str], int] | None = None
        """The volume request, the controls that must stay held, and when it next repeats."""
        self._holds: dict[RequestKind, tuple[int, set[str]]] = {}
        """Pending hold requests: when each is due, and the controls that must stay held."""

    @property
    def has_delayed_key(self) -> bool:
        """Whether a key press is being delayed in case it is half of the pause chord."""
        return self._delayed_key is not None

    def feed(self, event: ControlEvent, delay_pause_keys: bool) -> list[Gesture]:
        """Translate one event. `delay_pause_keys` delays keys that may start the pause chord."""
        if event.pressed == (event.control in self.held):
            return []
        if not event.pressed:
            del self.held[event.control]
            return [self._released(event)]
        self.held[event.control] = event.time
        earlier, self._delayed_key = self._delayed_key, None
        gestures = [self._pressed(earlier)] if earlier and event.control != "pause" else []
        is_pause_key = self.device.kind is DeviceKind.HAND and event.control in _PAUSE_KEYS
        if delay_pause_keys and is_pause_key:
            self._delayed_key = event
            return gestures
        return [*gestures, self._pressed(event)]

    def poll(self, now: int) -> list[Gesture]:
        """Return the repeats and hold requests that are due. Call it after each tick's events."""
        gestures = [self._release_disc(), self._steering.repeat(now, self.timing)]
        if self._delayed_key and now - self._delayed_key.time >= PAUSE_CHORD_WINDOW_NS:
            gestures.append(self._pressed(self._delayed_key))
            self._delayed_key = None
        if self._repeating_key and now >= self._repeating_key[1]:
            key, due = self._repeating_key
            self._repeating_key = (key, self.timing.next_due(due, now))
            time = to_microseconds(due)
            gestures.append((Key(self.device, time, key.control, key.text, repeat=True),))
        if self._repeating_volume and now >= self._repeating_volume[2]:
            request, held, due = self._repeating_volume
            self._repeating_volume = (request, held, self.timing.next_due(due, now))
            gestures.append((request,))
        for kind, (due, _) in list(self._holds.items()):
            if now >= due:
                del self._holds[kind]
                gestures.append((Request(kind, self.device),))
        return gestures

    def release_all(self, now: int) -> list[Gesture]:
        releases = [ControlEvent(now, self.device.name, control, False) for control in self.held]
        gestures = [gesture for release in releases for gesture in self.feed(release, False)]
        return [*gestures, self._release_disc()]

    def _pressed(self, event: ControlEvent) -> Gesture:
        device, control, time = self.device, event.control, to_microseconds(event.time)
        if volume := self._press_volume(event):
            return volume
        gesture: Gesture = ()
        if device.kind.types:
            gesture = (Key(device, time, control, event.text),)
            if control not in _MODIFIERS:
                self._repeating_key = (event, event.time + self.timing.delay_ns)
        if control in ("pause", "esc"):
            self._holds[RequestKind.SERVICE_CHORD] = (event.time + SERVICE_HOLD_NS, {control})
        elif control == "power":
            self._holds[RequestKind.POWER_OFF] = (event.time + POWER_OFF_HOLD_NS, {control})

        if control in controls.DISC:
            released_ns = self._disc_released_ns
            rolled = released_ns is not None and event.time - released_ns <= DISC_ROLL_NS
            released = () if rolled else self._release_disc()
            self._disc_released_ns = None
            return released + self._turn(controls.DISC.index(control), event.time)
        if control in controls.DIRECTIONS:
            return gesture + self._turn(direction_of(set(self.held)), event.time)
        if control in controls.TOGGLES:
            return (Toggle(device, time, control, closed=True),)
        if control in _REQUESTS:
            return (Request(_REQUESTS[control], device, control),)
        if any(modifier in self.held for modifier in _MODIFIERS) and control not in _BUTTONS:
            return gesture  # SHIFT and 6 is a minus sign, not a six
        if (digit := digit_of(control)) is not None:
            return (*gesture, Digit(device, time, digit))
        if (button := button_of(device.kind, control)) is not None:
            return gesture + self._press(button, event)
        return gesture

    def _press_volume(self, event: ControlEvent) -> Gesture:
        """Handle volume controls.

        The stick chord only works once BACK has paused the game, so it never swallows a move.
        """
        control = event.control
        has_paused = event.time - self.held.get("back", event.time) >= PAUSE_HOLD_NS
        if control in controls.VOLUME:
            request, held = Request(RequestKind.VOLUME, self.device, control), {control}
        elif has_paused and control in ("up", "down"):
            request = Request(RequestKind.VOLUME_CHORD, self.device, f"volume_{control}")
            held = {"back", control}
        else:
            return ()
        self._repeating_volume = (request, held, event.time + self.timing.delay_ns)
        return (request,)

    def _press(self, button: Button, event: ControlEvent) -> Gesture:
        # On a keyboard a held backspace erases, and ESC pauses instead.
        if button is Button.BACK and not self.device.kind.types:
            self._holds[RequestKind.PAUSE] = (event.time + PAUSE_HOLD_NS, {event.control})
        if event.control == "fire" and "back" in self.held:
            self._holds[RequestKind.SERVICE_CHORD] = event.time + SERVICE_HOLD_NS, {"back", "fire"}
            if event.time - self.held["back"] >= PAUSE_HOLD_NS // 4:
                return ()  # BACK was deliberately pressed first, so this is the service chord
        return (Press(self.device, to_microseconds(event.time), button),)

    def _released(self, event: ControlEvent) -> Gesture:
        device, control, time = self.device, event.control, to_microseconds(event.time)
        self._holds = {kind: hold for kind, hold in self._holds.items() if control not in hold[1]}
        if self._repeating_volume and control in self._repeating_volume[1]:
            self._repeating_volume = None
        if self._repeating_key and self._repeating_key[0].control == control:
            self._repeating_key = None
        gesture: Gesture = (KeyUp(device, time, control),) if device.kind.types else ()
        if control in controls.DISC:
            if not any(held in controls.DISC for held in self.held):
                self._disc_released_ns = event.time
        elif control in controls.DIRECTIONS:
            return gesture + self._turn(direction_of(set(self.held)), event.time)
        elif control in controls.TOGGLES:
            return (Toggle(device, time, control, closed=False),)
        elif (button := button_of(device.kind, control)) is not None:
            return (*gesture, Release(device, time, button))
        return gesture

    def _turn(self, direction: int | None, time: int) -> Gesture:
        return self._steering.turn(direction, time, self.timing)

    def _release_disc(self) -> Gesture:
        time, self._disc_released_ns = self._disc_released_ns, None
        return () if time is None else self._turn(None, time)
