"""RetroArch's configuration, for versions 1.14 and 1.20. The owner's retroarch.cfg is not read."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from cabinet.emulators.base import PAD_CONTROLS, Emulator, Invocation, RomRun, volume_keys
from cabinet.emulators.profile import SystemProfile
from cabinet.emulators.run_folder import BIOS, SAVES
from cabinet.programs.launch import volume_gain
from drivers.bridge.keymaps import (
    BUTTON_NUMBERS,
    RETROARCH_LETTER_HOT_KEYS,
    RETROPAD_AXES,
    SDL_GUID,
)

_RETROPAD = ("a", "b", "x", "y", "l", "r", "l2", "r2", "l3", "r3", "select", "start")
_RIGHT_STICK = ("r_x_plus", "r_x_minus", "r_y_plus", "r_y_minus")
_CONFIGURED_ASPECT_RATIO = 20
"""ASPECT_RATIO_CONFIG."""
_ERRORS = 3
"""RETRO_LOG_ERROR."""
_VOLUME_STEP_DB = 0.5
_LOWEST_VOLUME = 10
_MUTE_KEY = "KEY_F8"
_KEY_NAMES = {"return": "enter"}

# RetroArch's udev driver numbers the pads in the order that it finds them, with any USB pad first.
# Its SDL driver keeps the bridge's order, but reads a pad as an SDL game controller.
_SDL_BUTTONS = (
    *("a", "b", "x", "y", "back", "guide", "start"),
    *("leftstick", "rightstick", "leftshoulder", "rightshoulder"),
)
"""In the order of SDL_GameControllerButton."""
_SDL_HALF_AXES = {
    **{"+rightx": "+2", "+righty": "+3", "lefttrigger": "+4", "righttrigger": "+5"},
    "-rightx": "-2",
}

_NEVER_PRESSED = {"btn": "15", "axis": "-5"}

_Settings = Iterator[tuple[str, object]]


class _Input(NamedTuple):
    """A button or half an axis of a game controller: SDL's name for it, then RetroArch's."""

    name: str
    kind: str
    number: str


def _prepare(run: RomRun) -> Invocation:
    profile, inputs = run.profile, _assign_inputs(run.profile)
    settings = dict(_fixed_settings(run)) | dict(_bindings(run, inputs)) | profile.settings
    lines = (f'{name} = "{_format(value)}"' for name, value in settings.items())
    flags = ["--config", run.folder.write("retroarch.cfg", lines), "--libretro", str(run.core)]
    if run.context.mirror:
        flags += ["--set-shader", str(Path(__file__).parent / "data" / "mirror.glslp")]
    buttons = (f"{inputs[to].name}:b{BUTTON_NUMBERS[each]}" for each, to in profile.actions.items())
    environment = {
        "SDL_GAMECONTROLLERCONFIG": ",".join([SDL_GUID, "*", *buttons, "leftx:a0", "lefty:a1"]),
        "XDG_CONFIG_HOME": str(run.folder.path),
    }
    game = run.folder.copy_rom(run.rom, profile.extensions)
    return Invocation(flags, game, environment, _change_volume)


def _volume_level(volume: int) -> int:
    return round(20 * math.log10(volume_gain(volume or _LOWEST_VOLUME)) / _VOLUME_STEP_DB)


def _change_volume(old: int, new: int) -> list[str]:
    """Silence is 80 steps below the lowest volume, so the mute key is used for it."""
    return [_MUTE_KEY] * (bool(old) != bool(new)) + volume_keys(_volume_level)(old, new)


def _format(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _fixed_settings(run: RomRun) -> _Settings:
    context, ratio = run.context, run.profile.aspect_ratio
    yield from {
        "video_driver": "gl",
        "video_fullscreen": not context.windowed,
        "video_rotation": -context.rotate // 90 % 4,  # in quarter turns anticlockwise
        "aspect_ratio_index": _CONFIGURED_ASPECT_RATIO,
        "video_aspect_ratio": 1 / ratio if context.rotate % 180 else ratio,
        "video_shader_enable": context.mirror,
        # Its default is PulseAudio, which the service lacks. SDL uses the cabinet's own output.
        "audio_driver": "sdl2",
        "audio_volume": _volume_level(context.volume) * _VOLUME_STEP_DB,
        "audio_mute_enable": not context.volume,
        **{"input_audio_mute": "f8", "input_volume_down": "f9", "input_volume_up": "f10"},
        "input_screenshot": "nul",  # which has F8 by default
        "input_joypad_driver": "sdl2",
        "input_autodetect_enable": False,
        "input_max_users": len(context.layout.pads),
        # An in-between direction of a disc is 41% of the way along one axis.
        "input_axis_threshold": 0.5,
        "savefile_directory": SAVES,
        "savestate_directory": SAVES,
        "sort_savefiles_enable": False,
        "sort_savestates_enable": False,
        "system_directory": BIOS,
        "autosave_interval": 10,  # seconds, so that a power cut loses little
        # By default it prints nothing, even when it cannot load a game.
        **{"log_verbosity": True, "frontend_log_level": _ERRORS, "libretro_log_level": _ERRORS},
        "config_save_on_exit": False,
        "history_list_enable": False,
        "content_runtime_log": False,
        "pause_nonactive": False,
        "quit_press_twice": False,
        "menu_driver": "rgui",
        "menu_enable_widgets": False,
        "video_font_enable": False,
        "suspend_screensaver_enable": False,
        "gamemode_enable": False,
    }.items()


def _assign_inputs(profile: SystemProfile) -> dict[str, _Input]:
    """Give each action an input of the game controller.

    RetroArch binds only one button to an action, but SDL lets several buttons share an axis.
    """
    buttons, axes = iter(enumerate(_SDL_BUTTONS)), iter(_SDL_HALF_AXES.items())
    inputs = {}
    for action, uses in Counter(profile.actions.values()).items():
        if uses == 1:
            number, name = next(buttons)
            inputs[action] = _Input(name, "btn", str(number))
        else:
            name, half_axis = next(axes)
            inputs[action] = _Input(name, "axis", half_axis)
    return inputs


def _bindings(run: RomRun, inputs: Mapping[str, _Input]) -> _Settings:
    yield from dict.fromkeys(RETROARCH_LETTER_HOT_KEYS, "nul").items()
    for player in range(1, len(run.context.layout.pads) + 1):
        # In 1.14, an action that is bound to "nul" keeps its default button.
        for action in (*_RETROPAD, *_RIGHT_STICK):
            for kind, number in _NEVER_PRESSED.items():
                yield f"input_player{player}_{action}_{kind}", number
        for direction, half_axis in RETROPAD_AXES.items():
            yield f"input_player{player}_{direction}_axis", half_axis
        for action, each in inputs.items():
            yield f"{_bind_name(action, player)}_{each.kind}", each.number
    yield from ((_bind_name(action, 1), "nul") for action in _RETROPAD)
    for control, action in reversed(run.profile.actions.items()):
        for key in run.pc_keys(control)[:1]:
            yield _bind_name(action, 1), _KEY_NAMES.get(key, key)


def _bind_name(action: str, player: int) -> str:
    return f"input_player{player}_{action}" if action in _RETROPAD else f"input_{action}"


EMULATOR = Emulator("RetroArch", _prepare, PAD_CONTROLS, (*_RETROPAD, "reset"), can_rotate=True)
