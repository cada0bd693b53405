"""Maps each wired control to a virtual device's keys or axes.

Emulators use their first joystick for player 1 and their second for player 2. So each player has
one pad, shared by that player's stick, hand controller and keypad.
"""

from collections.abc import Iterator, Mapping
from itertools import count

from msgspec import Struct

from drivers import controls
from drivers.decoders.intellivision_codes import disc_position
from drivers.events import InputKind, InputState
from drivers.usb.assignment import VIRTUAL_DEVICE_PREFIX
from drivers.usb.codes import key_code
from drivers.usb.maps import builtin_maps
from drivers.wiring import Switches, WiredInput

KEYBOARD_NAME = f"{VIRTUAL_DEVICE_PREFIX}Keyboard"
MOUSE_NAME = f"{VIRTUAL_DEVICE_PREFIX}Mouse"
MOUSE_BUTTONS = {
    "left_button": key_code("BTN_LEFT"),
    "right_button": key_code("BTN_RIGHT"),
    "middle_button": key_code("BTN_MIDDLE"),
}
AXIS_MAX = 32767
"""Axes range from -AXIS_MAX to AXIS_MAX."""

_BTN_TRIGGER_HAPPY1 = 704
_GAMEPAD = {
    **{"fire": "SOUTH", "back": "EAST", "button3": "NORTH", "button4": "WEST"},
    **{"button5": "TL", "button6": "TR", "button7": "TL2", "button8": "TR2"},
    **{"select": "SELECT", "start": "START"},
}
OPENED_TOGGLES = {toggle: f"{toggle}_open" for toggle in controls.TOGGLES}
"""A managed program has these held once a toggle has opened, since Stella sees only presses."""
_EXTRA_BUTTONS = (*controls.KEYPAD, *controls.TOGGLES, "reset", *OPENED_TOGGLES.values())
PAD_BUTTONS = {
    **{name: key_code(f"BTN_{code}") for name, code in _GAMEPAD.items()},
    **dict(zip(_EXTRA_BUTTONS, count(_BTN_TRIGGER_HAPPY1))),
}
"""Programs number a pad's buttons in the order of their codes, so every pad has them all."""

# udev calls a device a keyboard only if it has all of the first 31 keys.
KEYBOARD_KEYS = range(key_code("KEY_ESC"), key_code("KEY_DELETE") + 1)
PAD_KINDS = (InputKind.JOYSTICK, InputKind.INTELLIVISION, InputKind.KEYPAD)
_STICK_AS_DISC = {"up": "disc_n", "down": "disc_s", "left": "disc_w", "right": "disc_e"}
_ALIASES = {
    **{"top": ("fire",), "lower_left": ("back",), "lower_right": ("button3",)},
    "pause": ("key_1", "key_9"),
}
_SWITCH_BUTTONS = {
    **{start: (player, "start") for player, start in enumerate(controls.STARTS, 1)},
    **{coin: (player, "select") for player, coin in enumerate(controls.COINS, 1)},
    "select": (1, "select"),
    **{toggle: (1, toggle) for toggle in controls.TOGGLES},
}
CONSOLE_KEYS = {
    **{start: f"KEY_{key}" for key, start in enumerate(controls.STARTS, 1)},
    **{coin: f"KEY_{key}" for key, coin in enumerate(controls.COINS, 5)},
    **{"select": "KEY_5", "reset": "KEY_F3"},
}
"""MAME's default keys."""


class DeviceEffect(Struct, frozen=True):
    """What a held control does to one device."""

    device: str
    keys: tuple[int, ...] = ()
    axes: tuple[int, int] = (0, 0)


class BridgeLayout(Struct, frozen=True):
    """The virtual devices to create, and the effect of each control on them."""

    pads: tuple[str, ...]
    """The pads' names, in player order."""
    effects: Mapping[tuple[str, str], tuple[DeviceEffect, ...]]
    """By (input name, control name)."""
    extra_devices: tuple[str, ...] = ()
    """The keyboard and the mouse, where they must exist even if no control affects them yet."""

    @property
    def devices(self) -> dict[str, list[int]]:
        """The key codes of each device, by device name."""
        devices = {pad: list(PAD_BUTTONS.values()) for pad in self.pads}
        if KEYBOARD_NAME in self.extra_devices or self.inputs_of(KEYBOARD_NAME):
            devices[KEYBOARD_NAME] = list(KEYBOARD_KEYS)
        if MOUSE_NAME in self.extra_devices:
            devices[MOUSE_NAME] = list(MOUSE_BUTTONS.values())
        return devices

    def inputs_of(self, device: str) -> list[str]:
        """The names of the inputs that affect a device."""
        names = (
            name
            for (name, _), effects in self.effects.items()
            if any(effect.device == device for effect in effects)
        )
        return list(dict.fromkeys(names))


def build_layout(inputs: Mapping[str, WiredInput]) -> BridgeLayout:
    """Assign the wired inputs to one pad per player, and a keyboard."""
    players = assign_players(inputs)
    pad_count = max(players.values(), default=0)
    pads = pad_names(pad_count)
    effects: dict[tuple[str, str], tuple[DeviceEffect, ...]] = {}
    for name, wired in inputs.items():
        for control in wired.pins if isinstance(wired, Switches) else controls.CONTROLS[wired.kind]:
            if name in players:
                effects[name, control] = (pad_effect(pads[players[name] - 1], control),)
            elif wired.kind is InputKind.ECS:
                effects[name, control] = (key_effect(key_name(control)),)
            else:
                effects[name, control] = tuple(_switch_effects(control, pads))
    return BridgeLayout(pads, effects)


def pad_names(players: int) -> tuple[str, ...]:
    return tuple(f"{VIRTUAL_DEVICE_PREFIX}Player {n + 1}" for n in range(players))


def assign_players(inputs: Mapping[str, WiredInput | InputState]) -> dict[str, int]:
    """An input with no `player` goes to the first player who has none of its kind."""
    pad_inputs = {name: wired for name, wired in inputs.items() if wired.kind in PAD_KINDS}
    players = {name: wired.player for name, wired in pad_inputs.items() if wired.player}
    for name, wired in pad_inputs.items():
        if name not in players:
            taken = {n for other, n in players.items() if pad_inputs[other].kind is wired.kind}
            players[name] = next(player for player in count(1) if player not in taken)
    return players


def pad_effect(pad: str, control: str) -> DeviceEffect:
    if (direction := _STICK_AS_DISC.get(control, control)) in controls.DISC:
        return DeviceEffect(pad, axes=disc_position(direction, AXIS_MAX))
    return DeviceEffect(pad, tuple(PAD_BUTTONS[name] for name in _ALIASES.get(control, (control,))))


def key_name(control: str) -> str:
    """Linux's name for a keyboard's control, such as "KEY_ESC" for "esc"."""
    return str(builtin_maps()["keyboard"].parts[0].keys[control][0])


def key_effect(name: str) -> DeviceEffect:
    return DeviceEffect(KEYBOARD_NAME, (key_code(name),))


def _switch_effects(control: str, pads: tuple[str, ...]) -> Iterator[DeviceEffect]:
    if control in _SWITCH_BUTTONS:
        player, button = _SWITCH_BUTTONS[control]
        if player <= len(pads):
            yield DeviceEffect(pads[player - 1], (PAD_BUTTONS[button],))
    if control in CONSOLE_KEYS:
        yield key_effect(CONSOLE_KEYS[control])
