"""What players do, whatever they hold.

One control may give several actions: an arrow key is a `Key`, an `Aim` and a `Step`. A game
matches the ones that it wants and ignores the rest.
"""

from enum import StrEnum

from msgspec import Struct


class DeviceKind(StrEnum):
    STICK = "stick"
    HAND = "hand"
    """An Intellivision hand controller."""
    KEYPAD = "keypad"
    ECS = "ecs"
    KEYBOARD = "keyboard"
    POINTER = "pointer"
    CONSOLE = "console"

    @property
    def types(self) -> bool:
        return self in (DeviceKind.ECS, DeviceKind.KEYBOARD)


class Device(Struct, frozen=True):
    name: str
    kind: DeviceKind
    player: int = 0
    """Its seat, from 1. It is 0 before it has joined, and for a shared keyboard or mouse."""


class Button(StrEnum):
    FIRE = "fire"
    """Also a side button, ENTER, RETURN and the space bar."""
    BACK = "back"
    """Also CLEAR, backspace, the ECS keyboard's comma and the mouse's right button."""
    BUTTON3 = "button3"
    BUTTON4 = "button4"
    BUTTON5 = "button5"
    BUTTON6 = "button6"
    BUTTON7 = "button7"
    BUTTON8 = "button8"
    SELECT = "select"
    RESET = "reset"


class Touch(StrEnum):
    MOVE = "move"
    DOWN = "down"
    UP = "up"


class _Stamped(Struct, frozen=True, tag=True):
    device: Device
    time: int
    """When the contact first closed, in microseconds on the clock of `Tick.time`."""


class Step(_Stamped, frozen=True):
    """Move a cursor one place, with y growing downwards. It repeats while held, evenly on every
    device. A diagonal whose contacts close apart comes as two steps, one on each axis."""

    dx: int
    dy: int
    repeat: bool = False


class Aim(_Stamped, frozen=True):
    """The direction now held: 0-15 clockwise from up, or None once let go."""

    direction: int | None


class Press(_Stamped, frozen=True):
    button: Button


class Release(_Stamped, frozen=True):
    """A game may miss one while it is paused, or get one whose press went to a menu."""

    button: Button


class Digit(_Stamped, frozen=True):
    """A number key on a hand controller, keypad or keyboard."""

    number: int


class Key(_Stamped, frozen=True):
    """A keyboard key went down, or repeated."""

    name: str
    """Such as "a", "7", "return", "left", "esc", "backspace", "f1" or "keypad_8"."""
    text: str = ""
    """What it types, in either letter case; empty for keys that type nothing."""
    repeat: bool = False


class KeyUp(_Stamped, frozen=True):
    name: str


class Point(_Stamped, frozen=True):
    """The mouse or trackball, in canvas pixels."""

    x: int
    y: int
    touch: Touch = Touch.MOVE


class Toggle(_Stamped, frozen=True):
    """A console switch, "difficulty_left" or "difficulty_right", was moved."""

    name: str
    closed: bool


Action = Step | Aim | Press | Release | Digit | Key | KeyUp | Point | Toggle

EIGHT_WAYS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The (dx, dy) of `Aim` direction 0, 2, 4 and so on."""
