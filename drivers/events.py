"""The events and status that input drivers report."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Protocol

from msgspec import Struct


class InputKind(StrEnum):
    """The type of controller, regardless of how it is connected."""

    JOYSTICK = "joystick"
    INTELLIVISION = "intellivision"
    KEYPAD = "keypad"
    ECS = "ecs"
    SWITCHES = "switches"
    KEYBOARD = "keyboard"
    POINTER = "pointer"


class ControlEvent(Struct, frozen=True):
    """A control was pressed or released. Drivers never auto-repeat a held control."""

    time: int
    """When the first edge occurred, in nanoseconds on the monotonic clock."""
    input: str
    control: str
    pressed: bool
    text: str = ""
    """The character that a key types, with the modifiers held at the time."""


class MotionEvent(Struct, frozen=True):
    """A mouse or trackball moved. Distances are in the device's own counts."""

    time: int
    input: str
    dx: int
    dy: int


class PositionEvent(Struct, frozen=True):
    """A window's mouse is over this pixel of the game's canvas."""

    time: int
    input: str
    x: int
    y: int


class WheelEvent(Struct, frozen=True):
    """A mouse's wheel turned."""

    time: int
    input: str
    notches: int
    """Positive towards the user, which scrolls down."""


InputEvent = ControlEvent | MotionEvent | PositionEvent | WheelEvent
Sink = Callable[[InputEvent], None]
"""The callback that receives events. It is called on the driver's own thread."""


class InputState(Struct, frozen=True):
    """The current status of one input."""

    kind: InputKind
    player: int | None = None
    fault: str | None = None
    """Why the input cannot be read, and the fix. Its held controls have been released."""
    warning: str | None = None
    """A suspected problem with an input that can still be read, and the fix."""
    configured: bool = True
    """False for a detected device that the configuration does not list."""
    switches: frozenset[str] | None = None
    """The switches that a USB input's map gives it. None for any other input."""
    phone: int = 0
    """The number of a guest's phone, from 1. It is 0 for the cabinet's own inputs."""


class InputSource(Protocol):
    """A driver that sends events to a sink from its own thread, and reconnects by itself."""

    def start(self) -> None: ...

    def stop(self) -> None:
        """Release every pin and device, within half a second."""

    def inputs(self) -> Mapping[str, InputState]:
        """The status of each input, by name. Thread-safe, and cheap enough to call every frame."""
