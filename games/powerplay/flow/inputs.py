"""Interprets players' actions: buttons, and the directions that answer a question.

Directions are timed by when their contacts closed, not by the frame. Times are in microseconds.
"""

from dataclasses import dataclass

from games.kit.actions import Action, Aim, Button, DeviceKind, Digit, Key, KeyUp, Point, Press
from games.kit.menu import confirms
from games.powerplay.flow import layout

MIN_HOLD_MICROSECONDS = 40_000
"""A direction answers once held alone this long. A diagonal's two contacts close sooner."""
_HISTORY_MICROSECONDS = 1_000_000

UP, RIGHT, DOWN, LEFT = range(4)
_ARROW_KEYS = {"up": UP, "right": RIGHT, "down": DOWN, "left": LEFT}
_SECOND_KEYS = {
    DeviceKind.KEYBOARD: {"keypad_8": UP, "keypad_6": RIGHT, "keypad_2": DOWN, "keypad_4": LEFT},
    DeviceKind.ECS: {"w": UP, "d": RIGHT, "s": DOWN, "a": LEFT},
}
"""The keys of the second player, when two share a keyboard in a challenge."""
_DIGITS = {2: UP, 6: RIGHT, 8: DOWN, 4: LEFT}


def key_name(action: Action) -> str:
    """The name of the key that was pressed. Empty for a key repeat or any other action."""
    return action.name if isinstance(action, Key) and not action.repeat else ""


def is_fire(action: Action) -> bool:
    """Fire or a click. On a keyboard it is only RETURN, since the manual gives SPACE other uses."""
    if action.device.kind.types:
        return key_name(action) in ("return", "keypad_enter")
    return confirms(action)


def is_back(action: Action) -> bool:
    """The back button. ESC does not count, since the manual gives it other uses."""
    return isinstance(action, Press) and action.button is Button.BACK


@dataclass(frozen=True)
class InputChannel:
    """A set of controls that one player can answer with. A keyboard has two."""

    device: str
    second_keys: bool = False


@dataclass
class DirectionPress:
    """A period in which one direction, and no other, was held on a channel."""

    channel: InputChannel
    direction: int
    """UP, RIGHT, DOWN or LEFT."""
    contact_time: int
    """When its contact closed. This is before `start` if it began as part of a diagonal."""
    start: int
    end: int | None = None

    def held_long_enough(self, now: int) -> bool:
        return (now if self.end is None else self.end) - self.start >= MIN_HOLD_MICROSECONDS


class DirectionTracker:
    """Records recent direction presses on every device.

    It must be given every action, so that it knows what was held before the answers appeared.
    """

    def __init__(self) -> None:
        self.presses: list[DirectionPress] = []
        self._contact_times: dict[InputChannel, dict[int, int]] = {}
        """For each channel, the directions now held, and when each was pressed."""
        self.answer_boxes = layout.ANSWER_BOXES
        """Where a click answers."""

    def release_all(self) -> None:
        """Forget every press, as after a pause, when a release may have been missed."""
        self.presses, self._contact_times = [], {}

    def handle(self, action: Action) -> None:
        """Update `presses` with one action."""
        device = action.device
        match action:
            case Aim() if not device.kind.types:
                self._set_held(InputChannel(device.name), _directions_of(action), action.time)
            case Key(repeat=False) | KeyUp():
                self._handle_key(action)
            case Digit() if not device.kind.types:
                self._add_tap(action, _DIGITS.get(action.number))
            case Point() if confirms(action):
                self._add_tap(action, layout.hit_test(self.answer_boxes, action.x, action.y))

    def _handle_key(self, key: Key | KeyUp) -> None:
        keys = _ARROW_KEYS if key.name in _ARROW_KEYS else _SECOND_KEYS.get(key.device.kind, {})
        if key.name in keys:
            channel = InputChannel(key.device.name, second_keys=keys is not _ARROW_KEYS)
            held, own = set(self._contact_times.get(channel, ())), {keys[key.name]}
            self._set_held(channel, held | own if isinstance(key, Key) else held - own, key.time)

    def _set_held(self, channel: InputChannel, directions: set[int], time: int) -> None:
        before = self._contact_times.get(channel, {})
        if directions == before.keys():
            return
        self._contact_times[channel] = held = {each: before.get(each, time) for each in directions}
        for press in self.presses:
            if press.channel == channel and press.end is None:
                press.end = time
        if len(held) == 1:
            ((direction, contact_time),) = held.items()
            self._add(DirectionPress(channel, direction, contact_time, time))

    def _add_tap(self, action: Action, direction: int | None) -> None:
        """A number key or a click cannot be half of a diagonal, so it need not be held."""
        if direction is not None:
            channel, time = InputChannel(action.device.name), action.time
            self._add(DirectionPress(channel, direction, time, time, time + MIN_HOLD_MICROSECONDS))

    def _add(self, press: DirectionPress) -> None:
        cutoff = press.start - _HISTORY_MICROSECONDS
        self.presses = [old for old in self.presses if old.end is None or old.end > cutoff]
        self.presses.append(press)


def _directions_of(aim: Aim) -> set[int]:
    """Each answer takes three of a disc's sixteen positions. An exact diagonal holds two."""
    if aim.direction is None:
        return set()
    return {(aim.direction + 1) // 4 % 4, (aim.direction + 2) // 4 % 4}
