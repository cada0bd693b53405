"""Stella's flags and keymaps, for versions 6.7 and 7.0. Every setting is also a flag."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from cabinet.emulators.base import PAD_CONTROLS, Emulator, Invocation, RomRun, volume_keys
from cabinet.emulators.run_folder import SAVES
from cabinet.programs.launch import volume_gain
from drivers import controls
from drivers.bridge.keymaps import BUTTON_NUMBERS
from drivers.bridge.layout import OPENED_TOGGLES
from drivers.bridge.managed_layout import KEYPAD

_EVENT_VERSION = 6
"""Stella drops the mappings unless this is its own `Event::VERSION`."""
_VOLUME_STEP_PERCENT = 2

# Stella has a mapping for each type of controller, and uses the one that the cartridge needs.
_JOYSTICK, _PADDLES, _DRIVING = "kJoystickMode", "kPaddlesMode", "kDrivingMode"
_KEYPAD, _CONSOLE, _MENU = "kKeyboardMode", "kCommonMode", "kMenuMode"
_KEY_SETTINGS = {
    _JOYSTICK: "joy",
    _PADDLES: "pad",
    _DRIVING: "drv",
    _KEYPAD: "key",
    _CONSOLE: "emu",
}
_SIDES = ("Left", "Right")
_PADDLE_NAMES = ("LeftPaddleA", "LeftPaddleB", "RightPaddleA", "RightPaddleB")
_AXES = {
    **{"left": ("x", "negative"), "right": ("x", "positive")},
    **{"up": ("y", "negative"), "down": ("y", "positive")},
}
_CONSOLE_EVENTS = {
    **{"select": "ConsoleSelect", "reset": "ConsoleReset", "colour": "ConsoleColorToggle"},
    **{"left_difficulty": "ConsoleLeftDiffToggle", "right_difficulty": "ConsoleRightDiffToggle"},
}
_POSITION_EVENTS = {
    "left_difficulty": ("ConsoleLeftDiffA", "ConsoleLeftDiffB"),
    "right_difficulty": ("ConsoleRightDiffA", "ConsoleRightDiffB"),
    "colour": ("ConsoleBlackWhite", "ConsoleColor"),
}
"""For a latching switch: closed, then open."""
_PORT_EVENTS = {
    **{direction: {_JOYSTICK: f"Joystick{direction.title()}"} for direction in ("up", "down")},
    "left": {_JOYSTICK: "JoystickLeft", _DRIVING: "DrivingCCW"},
    "right": {_JOYSTICK: "JoystickRight", _DRIVING: "DrivingCW"},
    "fire": {_JOYSTICK: "JoystickFire", _DRIVING: "DrivingFire"},
    "booster": {_JOYSTICK: "JoystickFire5"},
    "trigger": {_JOYSTICK: "JoystickFire9"},
    **{
        key: {_KEYPAD: f"Keyboard{name}"}
        for key, name in zip(controls.KEYPAD, [*"123456789", "Star", "0", "Pound"], strict=True)
    },
}
_PADDLE_EVENTS = {"left": "Increase", "right": "Decrease", "fire": "Fire"}
_ACTIONS = ("fire", "booster", "trigger", *_CONSOLE_EVENTS, *controls.KEYPAD)

_Mappings = defaultdict[str, list[dict[str, Any]]]


def _prepare(run: RomRun) -> Invocation:
    context = run.context
    # Stella stores its flags as settings, so only these two folders are kept between runs.
    for name in ("nvram", "state"):
        (saves := run.folder.path / SAVES / name).mkdir(exist_ok=True)
        run.folder.link(f"stella/{name}", saves)
    pads = [_pad_mapping(run, player, name) for player, name in enumerate(context.layout.pads)]
    keys = _key_mappings(run)
    settings = {
        "basedir": run.folder.path / "stella",
        "fullscreen": int(not context.windowed),
        "audio.volume": _volume_level(context.volume) * _VOLUME_STEP_PERCENT,
        "event_ver": _EVENT_VERSION,
        "joymap": json.dumps(pads),
        **{f"keymap_{name}": json.dumps(keys[mode]) for mode, name in _KEY_SETTINGS.items()},
    }
    flags = [word for name, value in settings.items() for word in (f"-{name}", str(value))]
    game = run.folder.copy_rom(run.rom, run.profile.extensions)
    return Invocation(flags, game, change_volume=volume_keys(_volume_level))


def _volume_level(volume: int) -> int:
    return max(round(volume_gain(volume) * 100 / _VOLUME_STEP_PERCENT), min(volume, 1))


def _pad_mapping(run: RomRun, player: int, name: str) -> dict[str, Any]:
    mappings: _Mappings = defaultdict(list)
    for control, mode, event in _bindings(run, player):
        if control in _AXES:
            axis, direction = _AXES[control]
            mappings[mode].append({"event": event, "axis": axis, "axisDirection": direction})
        else:
            mappings[mode].append({"event": event, "button": BUTTON_NUMBERS[control]})
    return {"name": name} | {mode: mappings[mode] for mode in (*_KEY_SETTINGS, _MENU)}


def _key_mappings(run: RomRun) -> _Mappings:
    mappings: _Mappings = defaultdict(list)
    mappings[_CONSOLE] += [
        {"event": "VolumeDecrease", "key": "f9"},
        {"event": "VolumeIncrease", "key": "f10"},
    ]
    for control, mode, event in _bindings(run, 0):
        for key in run.pc_keys(control):
            names = ("lshift", "rshift") if key == "shift" else (key,)
            mappings[mode] += [{"event": event, "key": name} for name in names]
    return mappings


def _bindings(run: RomRun, player: int) -> Iterator[tuple[str, str, str]]:
    """Yield each (control, mode, event) of a player, who counts from 0."""
    keys = controls.KEYPAD if KEYPAD in run.profile.controls else ()
    actions = {control: control for control in (*_AXES, *keys)} | run.profile.actions
    for control, action in actions.items():
        if control in OPENED_TOGGLES and action in _POSITION_EVENTS:
            yield control, _CONSOLE, _POSITION_EVENTS[action][0]
            yield OPENED_TOGGLES[control], _CONSOLE, _POSITION_EVENTS[action][1]
        elif action in _CONSOLE_EVENTS:
            yield control, _CONSOLE, _CONSOLE_EVENTS[action]
        if action in _PADDLE_EVENTS:
            yield control, _PADDLES, _PADDLE_NAMES[player] + _PADDLE_EVENTS[action]
        if player < len(_SIDES):
            for mode, event in _PORT_EVENTS.get(action, {}).items():
                yield control, mode, _SIDES[player] + event


EMULATOR = Emulator(
    "Stella", _prepare, (*PAD_CONTROLS, KEYPAD, *controls.TOGGLES), _ACTIONS, runs_on_wayland=True
)
