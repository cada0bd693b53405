"""jzIntv's flags and keymap, for version 20200712."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase, digits

from cabinet.emulators.base import PAD_CONTROLS, Emulator, Invocation, RomRun
from cabinet.emulators.run_folder import BIOS, SAVES, read_companion
from drivers import controls
from drivers.bridge.keymaps import JZINTV_ACTIONS, JZINTV_FLAGS, jzintv_pad_bindings
from drivers.bridge.managed_layout import KEYBOARD, KEYPAD

_ECS_KEYS = {
    **{key: key for key in (*ascii_lowercase, *digits, *controls.DIRECTIONS, "space")},
    **{"return": "enter", "escape": "esc", "backspace": "left", "semicolon": "semi"},
    **{"lshift": "shift", "rshift": "shift", "lctrl": "ctrl", "rctrl": "ctrl"},
    **{",": "comma", ".": "period"},
}
"""The ECS's key for each of jzIntv's names of a PC key."""
_PC_KEYPAD = {
    **{digit: f"key_{digit}" for digit in digits},
    **{"backspace": "key_clear", "return": "key_enter"},
}
_COMMAND_KEYS = (
    *(f"F{number}" for number in range(1, 13)),
    *("PAUSE", "PAGEUP", "PAGEDOWN", "LALT", "RALT", "LGUI", "RGUI", "-", "="),
    *(f"KP_{key}" for key in (*digits, "PERIOD", "ENTER")),
)
"""By default these enter the debugger, record films, change the keymap or work a controller."""
_MEMORY_MAP_LINE = re.compile(
    r"\[\w+\]"
    r"|\$[\w$ \t=:,-]+"  # a range of addresses
    r"|\w+[ \t]*=[ \t]*\$?[0-9a-f]+"  # a variable, such as ecs = 1
    r"|p(oke)?([ \t]+\$?[0-9a-f]+){2}",
    re.ASCII | re.IGNORECASE,
)
_ALSA_CONFIG = "/usr/share/alsa/alsa.conf"


def _prepare(run: RomRun) -> Invocation:
    context, folder = run.context, run.folder
    game = folder.copy_rom(run.rom, run.profile.extensions)
    if memory_map := read_companion(run.rom, ".cfg"):
        folder.write(str(Path(game).with_suffix(".cfg")), _filter_memory_map(memory_map))
    flags = [
        *("--quiet", f"--fullscreen={int(not context.windowed)}", f"--rom-path={BIOS}"),
        *(f"--kbdhackfile={folder.write('cabinet.kbd', _keymap(run))}", *JZINTV_FLAGS),
        # Naming this file turns JLP on for any cartridge, and -J-1 lets the cartridge decide.
        *(f"--jlp-savegame={SAVES}/flash.jlp", "-J-1"),
        *(f"--ecs-tape={SAVES}/tape#.ecs", f"--ecs-printer={SAVES}/printer.txt"),
    ]
    return Invocation(flags, game, _volume_variables(run))


def _filter_memory_map(data: bytes) -> Iterator[str]:
    """A .cfg file is the cartridge's memory map, but it can also load any file into that memory."""
    for line in data.splitlines():
        text = line.decode("ascii", "ignore").replace("\0", "").partition(";")[0].strip()
        if _MEMORY_MAP_LINE.fullmatch(text):
            yield text


def _keymap(run: RomRun) -> Iterator[str]:
    profile = run.profile
    keypad = {key: key for key in controls.KEYPAD if KEYPAD in profile.controls}
    yield "MAP 0"
    yield from jzintv_pad_bindings(keypad | profile.actions)
    keys = dict.fromkeys(_COMMAND_KEYS, "NA")
    keys |= {key: f"KEYB_{name.upper()}" for key, name in _ECS_KEYS.items()}
    if run.context.windowed:
        keys |= _window_keys(run)
    yield from (f"{key.upper()} {action}" for key, action in keys.items())


def _window_keys(run: RomRun) -> dict[str, str]:
    """In a window, the keys work the left controller until F7 gives them to the ECS."""
    actions = {key: to for each, to in run.profile.actions.items() for key in run.pc_keys(each)}
    keys = {key: JZINTV_ACTIONS[to].format("PD0L") for key, to in (actions | _PC_KEYPAD).items()}
    points = zip(controls.DIRECTIONS, "NSWE", strict=True)
    keys |= {direction: f"PD0L_D_{point}" for direction, point in points}
    keys.pop("shift", None)  # jzIntv has no key of that name
    return keys | {"escape": "QUIT", "F7": "KBD2"}


def _volume_variables(run: RomRun) -> dict[str, str]:
    """jzIntv has no flag for the volume, so ALSA scales its sound on the way to the output."""
    variables = {**os.environ, **run.context.sound_environment}
    gain = f"{run.context.gain:.4f}"
    definition = [
        "pcm.cabinet_volume {",
        "    type plug",
        "    slave.pcm { @func getenv vars [ CABINET_AUDIODEV ] default default }",
        "    slave.channels 2",
        f"    ttable.0 {{ 0 {gain} 1 {gain} }}",
        "}",
    ]
    name = run.folder.write("volume.conf", definition)
    return {
        "ALSA_CONFIG_PATH": f"{variables.get('ALSA_CONFIG_PATH', _ALSA_CONFIG)}:{name}",
        "CABINET_AUDIODEV": variables.get("AUDIODEV", "default"),
        "AUDIODEV": "cabinet_volume",
        "SDL_AUDIODRIVER": "alsa",
    }


EMULATOR = Emulator(
    "jzIntv", _prepare, (*PAD_CONTROLS, KEYPAD, KEYBOARD), JZINTV_ACTIONS, runs_on_wayland=True
)
