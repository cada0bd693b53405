"""Makes a `[[programs]]` table a `Launchable`."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from cabinet.programs.launch import Launch, LaunchContext
from cabinet.settings.schema import Program
from drivers.bridge.layout import key_name
from drivers.bridge.managed_layout import KEYBOARD, KEYPAD, STICK

_QUIT_KEYS = {"mame": "esc"}
"""By the name of the command. MAME ignores SIGTERM."""
_NORMAL_STATUSES = {"jzintv": (0, 1)}
_ARCADE_CONTROLS = {
    STICK: "Move",
    **{"fire": "Button 1", "back": "Button 2"},
    **{f"button{number}": f"Button {number}" for number in range(3, 9)},
    "start": "Start",
}
_ALL_CONTROLS = {**_ARCADE_CONTROLS, "select": "Select", KEYPAD: "Keypad", KEYBOARD: "Keyboard"}
_SILENT_DB = -96


@dataclass(frozen=True)
class ProgramEntry:
    """A program that the owner has listed, with the owner's own command."""

    program: Program

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def title(self) -> str:
        return self.program.name

    @property
    def menu_entry(self) -> str:
        return self.program.name

    @property
    def idle_seconds(self) -> int:
        return self.program.idle_seconds

    @property
    def managed(self) -> bool:
        return self.program.managed

    @property
    def takes_coins(self) -> bool:
        return self.program.takes_coins

    @property
    def console_keys(self) -> bool:
        """Anything but an arcade game would take MAME's keys for typed digits."""
        return self.takes_coins or not self.managed

    @property
    def controls(self) -> Mapping[str, str]:
        if not self.managed:
            return {}
        return self.program.controls or (_ARCADE_CONTROLS if self.takes_coins else _ALL_CONTROLS)

    def problems(self) -> Sequence[str]:
        """Only starting it can tell what the owner's command lacks."""
        return ()

    def prepare(self, context: LaunchContext) -> Launch:
        program = self.program
        executable = PurePath(program.command[0]).name
        quit_key = _QUIT_KEYS.get(executable) if program.quit_key is None else program.quit_key
        values = _setting_values(context) if self.managed else {}
        return Launch(
            tuple(
                re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), word)
                for word in program.command
            ),
            program.directory,
            {f"CABINET_{name.upper()}": value for name, value in values.items()},
            key_name(quit_key) if quit_key else None,
            frozenset(program.normal_statuses or _NORMAL_STATUSES.get(executable, (0,))),
            self._change_volume if program.volume_keys else None,
            program.boot_seconds,
        )

    def _change_volume(self, old: int, new: int) -> Sequence[str]:
        return [key_name(self.program.volume_keys[new > old])]


def _setting_values(context: LaunchContext) -> dict[str, str]:
    decibels = round(20 * math.log10(context.gain)) if context.gain else _SILENT_DB
    return {
        "volume": str(context.volume),
        "volume_db": str(decibels),
        "rotate": str(context.rotate),
        "mirror": str(int(context.mirror)),
    }
