"""The messages between a phone and the daemon, and the only controls that a phone has.

Times on a phone's clock are in milliseconds, from any origin.
"""

from collections.abc import Mapping
from enum import StrEnum
from string import ascii_lowercase, digits
from typing import Annotated

from msgspec import Meta, Struct, field

from drivers import controls
from drivers.events import InputKind

MAX_PHONES = 8

_Milliseconds = Annotated[float, Meta(ge=-1e15, le=1e15)]


class Layout(StrEnum):
    """The controller that a phone shows."""

    STICK = "stick"
    HAND = "hand"
    KEYBOARD = "keyboard"


KINDS = {
    Layout.STICK: InputKind.JOYSTICK,
    Layout.HAND: InputKind.INTELLIVISION,
    Layout.KEYBOARD: InputKind.KEYBOARD,
}
KEY_TEXTS = {
    **{key: key for key in ascii_lowercase + digits},
    **{"space": " ", "return": "\n", "comma": ",", "period": ".", "minus": "-"},
}
"""What each key of the phone's keyboard types."""
PROGRAM_CONTROLS = ("start", "select", "quit", "next_player")
"""These do nothing unless an external program is running."""
_ANSWER_KEYS = ("key_2", "key_6", "key_8", "key_4")
CONTROLS = {
    Layout.STICK: frozenset((*controls.JOYSTICK, *_ANSWER_KEYS, "pause", *PROGRAM_CONTROLS)),
    Layout.HAND: frozenset((*controls.INTELLIVISION, *PROGRAM_CONTROLS)),
    Layout.KEYBOARD: frozenset(
        (*KEY_TEXTS, *controls.DIRECTIONS, "backspace", "shift", "esc", "pause")
    ),
}


class _Message(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Hello(_Message, frozen=True):
    """A phone's first message."""

    key: Annotated[str, Meta(min_length=8, max_length=64)]
    """A secret of the phone's own choice, by which it gets its place back."""
    layout: Layout = Layout.STICK
    number: Annotated[int, Meta(ge=0, le=MAX_PHONES)] = 0
    """The number that it last had, which it keeps after the daemon restarts if that is free."""


class Move(_Message, frozen=True):
    """A control was pressed or released."""

    control: Annotated[str, Meta(max_length=32)]
    pressed: bool
    time: _Milliseconds


class Switch(_Message, frozen=True):
    """The phone now shows another controller."""

    layout: Layout


class Pong(_Message, frozen=True):
    """The reply to a `Ping`. It is the heartbeat, and measures the phone's clock."""

    sent: _Milliseconds
    time: _Milliseconds


FromPhone = Move | Switch | Pong


class Ping(_Message, frozen=True):
    """Asks for a `Pong` with the same `sent`."""

    sent: float


class View(_Message, frozen=True):
    """What a phone shows. It is sent whenever it changes."""

    number: int
    title: str = ""
    """The game or screen."""
    seat: str = ""
    colour: str = ""
    """The seat's, as #rrggbb."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What each control does now. "steer" stands for the stick, the disc and the arrow keys."""
    shortcuts: Mapping[str, str] = field(default_factory=dict)
    """The keyboard's shortcuts, by what is printed on the key."""
    answers: tuple[str, ...] = ()
    """Four answer buttons to show in place of the controller: up, right, down and left."""
    program_layout: Layout | None = None
    """The controller that suits the external program, while one is running."""
    notice: str = ""


class Closed(_Message, frozen=True):
    """The daemon's last message on a connection."""

    reason: str
    retry: bool = True
    """Whether the phone should connect again without being asked to."""
