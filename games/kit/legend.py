"""What each device calls its controls, so that words on screen name the buttons in hand."""

from functools import lru_cache

from msgspec import Struct

from games.kit.actions import DeviceKind


class Names(Struct, frozen=True):
    steer: str
    fire: str
    back: str
    pause: str


_NAMES = {
    DeviceKind.STICK: Names("STICK", "FIRE", "BACK", "Hold BACK"),
    DeviceKind.HAND: Names("DISC", "SIDE BUTTON", "CLEAR", "1 and 9"),
    DeviceKind.KEYPAD: Names("2 4 6 8", "ENTER", "CLEAR", "Hold CLEAR"),
    DeviceKind.ECS: Names("ARROWS", "RETURN", "COMMA", "ESC"),
    DeviceKind.KEYBOARD: Names("ARROWS", "RETURN", "BACKSPACE", "ESC"),
    DeviceKind.POINTER: Names("POINTER", "CLICK", "RIGHT CLICK", "Hold right"),
}


def names(kind: DeviceKind) -> Names:
    """The console has no such controls, and is given the stick's."""
    return _NAMES.get(kind, _NAMES[DeviceKind.STICK])


@lru_cache(maxsize=64)
def worded(text: str, kind: DeviceKind) -> str:
    """The text with {steer}, {fire} and {back} named for a device. Other braces stay."""
    for control in ("steer", "fire", "back"):
        text = text.replace(f"{{{control}}}", getattr(names(kind), control))
    return text
