"""The bridge's layout for a managed program, which gets every input, however it is connected.

Its controls are named by their functions, after the button mapping. All of its devices exist from
the start, since most emulators do not notice a pad that appears later.
"""

from collections.abc import Collection, Mapping, Sequence

from drivers import controls
from drivers.bridge.layout import (
    CONSOLE_KEYS,
    KEYBOARD_NAME,
    MOUSE_BUTTONS,
    MOUSE_NAME,
    OPENED_TOGGLES,
    PAD_BUTTONS,
    PAD_KINDS,
    BridgeLayout,
    DeviceEffect,
    assign_players,
    key_effect,
    key_name,
    pad_effect,
    pad_names,
)
from drivers.events import InputKind, InputState
from drivers.usb.maps import MAX_PLAYERS

STICK, KEYPAD, KEYBOARD = "stick", "keypad", "keyboard"
CONTROL_NAMES = (STICK, KEYPAD, KEYBOARD, *PAD_BUTTONS)
"""What a program can use: a whole group of controls, or one button of a pad."""

KEYBOARD_AS_PAD = {
    **{direction: direction for direction in controls.DIRECTIONS},
    **{"space": "fire", "z": "fire", "x": "back", "a": "button3", "s": "button4"},
    **{"q": "button5", "w": "button6", "e": "button7", "r": "button8"},
    **{"return": "start", "shift": "select"},
}
"""What each key does on pad 1, for a program that has no use for a keyboard."""
_KEYPAD_AS_BUTTONS = {
    **{f"key_{number}": f"button{number}" for number in range(4, 9)},
    **{"key_enter": "start", "key_clear": "select"},
}
"""What a keypad's keys do, for a program that has no use for a keypad."""
_EXTRA_BUTTONS = tuple(f"button{number}" for number in range(3, 9))
_SIDE_BUTTONS = {"top": "fire", "lower_left": "back", "lower_right": "button3"}
_SWITCH_FUNCTIONS = (*controls.STARTS, *controls.COINS, *controls.TOGGLES, "select", "reset")
_PADS = pad_names(MAX_PLAYERS)

PadControl = tuple[int, str]
"""A player, and a direction or a button of that player's pad. A coin slot is "coin"."""


def route_to_pads(
    inputs: Mapping[str, InputState], used: Collection[str], lacking: Sequence[str] = ()
) -> dict[tuple[str, str], PadControl]:
    """Return where each control goes, by (input name, function), if it goes to a pad.

    `lacking` names pad buttons that the cabinet has no switch for, which a stick's spare ones work.
    """
    spare = [button for button in _EXTRA_BUTTONS if button not in used]
    stand_ins = dict(zip(spare, lacking, strict=False))
    players = assign_players(inputs)
    routes = {}
    for name, state in inputs.items():
        # The START and coin of a USB pad or a phone are on "NAME/switches", and belong to NAME.
        player = players.get(name) or state.player or players.get(name.rpartition("/")[0], 1)
        for function, control in pad_controls(state.kind, used).items():
            is_stick = state.kind is InputKind.JOYSTICK
            routes[name, function] = (
                player,
                stand_ins.get(control, control) if is_stick else control,
            )
        if state.kind in (InputKind.SWITCHES, InputKind.JOYSTICK):
            is_shared = len(set(controls.STARTS).intersection(state.switches or ())) > 1
            for function in _SWITCH_FUNCTIONS:
                routes[name, function] = _route_switch(function, 1 if is_shared else player)
    return {source: route for source, route in routes.items() if route[0] <= MAX_PLAYERS}


def build_managed_layout(
    inputs: Mapping[str, InputState],
    used: Collection[str],
    takes_coins: bool = False,
    console_keys: bool = False,
    lacking: Sequence[str] = (),
) -> BridgeLayout:
    """Lay out four pads, a keyboard and a mouse for a program that uses the controls in `used`."""
    effects = {
        source: pad_effects(player, control, console_keys)
        for source, (player, control) in route_to_pads(inputs, used, lacking).items()
        if takes_coins or control != "coin"
    }
    for name, state in inputs.items():
        for toggle, opened in OPENED_TOGGLES.items():
            if (name, toggle) in effects:
                effects[name, opened] = (pad_effect(_PADS[0], opened),)
        if state.kind is InputKind.POINTER:
            for button, code in MOUSE_BUTTONS.items():
                effects[name, button] = (DeviceEffect(MOUSE_NAME, (code,)),)
        elif state.kind in (InputKind.ECS, InputKind.KEYBOARD) and KEYBOARD in used:
            for key in set(controls.CONTROLS[state.kind]).difference(controls.VOLUME):
                effects[name, key] = (key_effect(key_name(key)),)
    return BridgeLayout(_PADS, effects, (KEYBOARD_NAME, MOUSE_NAME))


def pad_effects(player: int, control: str, console_keys: bool) -> tuple[DeviceEffect, ...]:
    """The effects of a pad's control, with MAME's key for it if `console_keys` is set."""
    effect = pad_effect(_PADS[player - 1], "select" if control == "coin" else control)
    switches = {"start": controls.STARTS, "select": controls.COINS, "coin": controls.COINS}
    key = CONSOLE_KEYS.get(switches[control][player - 1] if control in switches else control)
    return (effect, key_effect(key)) if key and console_keys else (effect,)


def pad_controls(kind: InputKind, used: Collection[str]) -> Mapping[str, str]:
    """The direction or button of a pad that each control of this kind of input works."""
    if kind not in PAD_KINDS:
        is_keyboard = kind in (InputKind.ECS, InputKind.KEYBOARD)
        return KEYBOARD_AS_PAD if is_keyboard and KEYBOARD not in used else {}
    renamed = _SIDE_BUTTONS | ({} if KEYPAD in used else _KEYPAD_AS_BUTTONS)
    return {control: renamed.get(control, control) for control in controls.CONTROLS[kind]}


def _route_switch(function: str, player: int) -> PadControl:
    """The first START and the first coin slot of a player's own device are that player's."""
    for control, switches in (("start", controls.STARTS), ("coin", controls.COINS)):
        if function in switches:
            index = switches.index(function)
            return index + 1 if index else player, control
    return player if function == "select" else 1, function
