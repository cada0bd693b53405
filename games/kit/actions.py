"""Player input, in a form that is the same for every device.

One control may produce several actions: an arrow key is a `Key`, an `Aim` and a `Step`. A game
matches the ones that it wants and ignores the rest. Every action has a `device` and a `time`, which
is when its contact first closed, in microseconds on the clock of `Tick.time`.
"""

from enum import StrEnum

from msgspec import Struct


class DeviceKind(StrEnum):
    """The kinds of input device."""

    STICK = "stick"
    """An arcade joystick or a gamepad, with its buttons."""
    HAND = "hand"
    """An Intellivision hand controller."""
    KEYPAD = "keypad"
    """A bare number pad. It has no stick, so 2, 4, 6 and 8 steer."""
    ECS = "ecs"
    """The keyboard of the Intellivision Entertainment Computer System."""
    KEYBOARD = "keyboard"
    """A PC keyboard."""
    POINTER = "pointer"
    """A mouse or trackball."""
    CONSOLE = "console"
    """The cabinet's own switches, such as select, reset and difficulty."""

    @property
    def types(self) -> bool:
        """Whether this is a keyboard, on which a player can type text."""
        return self in (DeviceKind.ECS, DeviceKind.KEYBOARD)


class Device(Struct, frozen=True):
    """The input device that an action came from."""

    name: str
    """Unique in the cabinet, such as "stick1"."""
    kind: DeviceKind
    player: int = 0
    """Its player's seat, from 1. It is 0 before it has joined, and for a shared keyboard or mouse.
    """
    panel: int = 0
    """Its place on the panel, from 1 at the left, whatever its seat. It is 0 if it has none."""
    phone: int = 0
    """If it is a guest's phone, the number that the phone shows, from 1. Its `kind` can change."""


class Button(StrEnum):
    """The buttons in `Press` and `Release`. Only `FIRE` and `BACK` exist on every device."""

    FIRE = "fire"
    """Also a hand controller's side button, ENTER, RETURN and the space bar."""
    BACK = "back"
    """Also CLEAR, backspace, the ECS keyboard's comma and the mouse's right button."""
    BUTTON3 = "button3"
    BUTTON4 = "button4"
    BUTTON5 = "button5"
    BUTTON6 = "button6"
    BUTTON7 = "button7"
    BUTTON8 = "button8"
    SELECT = "select"
    """The console's select switch."""
    RESET = "reset"
    """The console's reset switch."""


class Touch(StrEnum):
    """What a `Point` reports: movement, or the main button going down or up."""

    MOVE = "move"
    DOWN = "down"
    UP = "up"


class _BaseAction(Struct, frozen=True, tag=True):
    device: Device
    time: int
    """When the contact first closed, in microseconds on the clock of `Tick.time`."""


class Step(_BaseAction, frozen=True):
    """Move a cursor one place: `dx` and `dy` are -1, 0 or 1, and y grows downwards.

    It repeats while held, at the same rate on every device. A diagonal whose two contacts close at
    different times arrives as two steps, one on each axis. A mouse's wheel gives one step, up or
    down, for each notch.
    """

    dx: int
    dy: int
    repeat: bool = False
    """True if this comes from holding the control, and not from a new push."""


class Aim(_BaseAction, frozen=True):
    """The direction of a stick, a disc or the arrow keys has changed."""

    direction: int | None
    """0 to 15, clockwise from up, or None when released."""


class Press(_BaseAction, frozen=True):
    """A button went down."""

    button: Button


class Release(_BaseAction, frozen=True):
    """A button went up.

    A game may miss one while it is paused, or get one whose press went to a menu.
    """

    button: Button


class Digit(_BaseAction, frozen=True):
    """A number key, 0 to 9, was pressed on a hand controller, keypad or keyboard."""

    number: int


class Key(_BaseAction, frozen=True):
    """A keyboard key went down, or repeated."""

    name: str
    """Such as "a", "7", "return", "left", "esc", "backspace", "f1" or "keypad_8"."""
    text: str = ""
    """What it types, in either letter case; empty for keys that type nothing."""
    repeat: bool = False
    """True if this comes from holding the key."""


class KeyUp(_BaseAction, frozen=True):
    """A keyboard key went up. `name` is as in `Key`."""

    name: str


class Point(_BaseAction, frozen=True):
    """The mouse or trackball moved or clicked. `x` and `y` are canvas pixels."""

    x: int
    y: int
    touch: Touch = Touch.MOVE


class Toggle(_BaseAction, frozen=True):
    """A console switch, "difficulty_left" or "difficulty_right", was moved."""

    name: str
    closed: bool


Action = Step | Aim | Press | Release | Digit | Key | KeyUp | Point | Toggle
"""Any one input event. `Tick.actions` is a sequence of these."""

EIGHT_WAYS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""The (dx, dy) of `Aim` direction 0, 2, 4 and so on."""
