"""MAME's flags and controller file, for versions 0.251 and 0.276."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

from cabinet.emulators.base import PAD_CONTROLS, Emulator, Invocation, RomRun, volume_keys
from cabinet.emulators.run_folder import BIOS, GAME, SAVES
from cabinet.errors import CabinetError
from cabinet.programs.launch import volume_gain
from cabinet.text import escape_controls
from drivers import controls
from drivers.bridge.keymaps import BUTTON_NUMBERS

_MUTE_DB = -32
_MAX_BUTTONS = 16
_QUIT_FILE = "quit"
"""Cabinet's plug-in looks for it."""
_ROTATIONS = {0: (), 90: ("-ror",), 180: ("-flipx", "-flipy"), 270: ("-rol",)}
_SAVE_FOLDERS = ("cfg", "nvram", "state", "diff", "snapshot")
_PLUGIN_FOLDERS = "plugins;own_plugins;/usr/share/games/mame/plugins"
_STICK_CODES = {
    **{direction: f"YAXIS_{direction.upper()}_SWITCH" for direction in ("up", "down")},
    **{direction: f"XAXIS_{direction.upper()}_SWITCH" for direction in ("left", "right")},
}
_PLAYER_PORTS = {
    **{direction: f"P{{}}_JOYSTICK_{direction.upper()}" for direction in controls.DIRECTIONS},
    **{f"button{n}": f"P{{}}_BUTTON{n}" for n in range(1, _MAX_BUTTONS + 1)},
    **{"start": "START{}", "coin": "COIN{}"},
}
# UI_CONFIGURE in 0.251 is UI_MENU in 0.276. MAME ignores a port that it does not know.
_SHARED_PORTS = {
    **{"service": ("SERVICE",), "service_coin": ("SERVICE1",), "reset": ("UI_SOFT_RESET",)},
    **{"menu": ("UI_MENU", "UI_CONFIGURE"), "pause": ("UI_PAUSE",)},
}
_KEY_NAMES = {"return": ("ENTER",), "shift": ("LSHIFT", "RSHIFT")}
_ACTIONS = [action for action in (*_PLAYER_PORTS, *_SHARED_PORTS) if action not in _STICK_CODES]


def set_name(rom: Path) -> str | None:
    """The name by which MAME knows a ROM set, or None if it cannot be one."""
    name = rom.stem.lower()
    return name if re.fullmatch("[a-z0-9_]{1,32}", name) else None


def _prepare(run: RomRun) -> Invocation:
    context, folder = run.context, run.folder
    if (name := set_name(run.rom)) is None:
        raise CabinetError(
            f"{escape_controls(run.rom.name)} is not the name of one of MAME's games. "
            "Give it its short name, such as pacman.zip."
        )
    folder.link(f"{GAME}/{name}{run.rom.suffix.lower()}", run.rom)
    # A clone needs its parent's set, and some games a BIOS set or a folder of disk images.
    folder.link("beside", run.rom.parent)
    folder.link("library", run.library_folder)
    folder.write("cabinet.cfg", _controller_file(run))
    folder.link("plugins", Path(__file__).parent / "data" / "mame_plugins")
    folder.link("own_plugins", Path.home() / ".mame" / "plugins")
    flags = [
        *("-rompath", f"{GAME};beside;library;{BIOS}", "-homepath", SAVES),
        *(word for each in _SAVE_FOLDERS for word in (f"-{each}_directory", f"{SAVES}/{each}")),
        *("-ctrlrpath", ".", "-ctrlr", "cabinet", "-joystick", "-skip_gameinfo", "-noconfirm_quit"),
        # The default of 0.276 renumbers the buttons. To 0.251, this name means its default.
        *("-joystickprovider", "sdljoy"),
        *("-sound", "sdl", "-volume", str(_volume_db(context.volume))),
        *("-pluginspath", _PLUGIN_FOLDERS),
        *_orientation_flags(context.rotate, context.mirror),
        "-window" if context.windowed else "-nowindow",
    ]
    return Invocation(flags, name, {}, volume_keys(_volume_db), folder.path / _QUIT_FILE)


def _volume_db(volume: int) -> int:
    return max(_MUTE_DB + 1, round(20 * math.log10(volume_gain(volume)))) if volume else _MUTE_DB


def _orientation_flags(rotate: int, mirror: bool) -> list[str]:
    """The cabinet mirrors the picture and then turns it. MAME flips it after turning it."""
    flags = set(_ROTATIONS[rotate])
    if mirror:
        flags ^= {"-flipy" if rotate % 180 else "-flipx"}
    return sorted(flags)


def _controller_file(run: RomRun) -> Iterator[str]:
    """Every port that a profile can bind is listed, so that no default gives a free credit."""
    players = range(1, len(run.context.layout.pads) + 1)
    ports = {"UI_CANCEL": ["KEYCODE_ESC"]}
    for action, port in _PLAYER_PORTS.items():
        ports |= {port.format(player): list(_codes(run, action, player)) for player in players}
    for action, names in _SHARED_PORTS.items():
        ports |= {name: list(_codes(run, action, 1)) for name in names}
    yield '<mameconfig version="10"><system name="default"><input>'
    for port, codes in ports.items():
        sequence = " OR ".join(codes) or "NONE"
        yield f'<port type="{port}"><newseq type="standard">{sequence}</newseq></port>'
    yield "</input></system></mameconfig>"


def _codes(run: RomRun, action: str, player: int) -> Iterator[str]:
    actions = {direction: direction for direction in _STICK_CODES} | run.profile.actions
    for control in (control for control, each in actions.items() if each == action):
        code = _STICK_CODES.get(control) or f"BUTTON{BUTTON_NUMBERS[control] + 1}"
        yield f"JOYCODE_{player}_{code}"
        for key in run.pc_keys(control) if player == 1 else ():
            yield from (f"KEYCODE_{name}" for name in _KEY_NAMES.get(key, [key.upper()]))


EMULATOR = Emulator("MAME", _prepare, PAD_CONTROLS, _ACTIONS, can_rotate=True)
