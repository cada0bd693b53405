"""What Cabinet knows about one emulator, and what its functions are given and return."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cabinet.emulators.profile import SystemProfile
from cabinet.emulators.run_folder import RunFolder
from cabinet.programs.launch import LaunchContext
from drivers import controls
from drivers.bridge.managed_layout import KEYBOARD_AS_PAD, STICK

BUTTONS = (*controls.JOYSTICK[len(controls.DIRECTIONS) :], "start", "select", "reset")
PAD_CONTROLS = (STICK, *BUTTONS)
VOLUME_DOWN_KEY, VOLUME_UP_KEY = "KEY_F9", "KEY_F10"
"""No ECS keyboard has these."""


@dataclass(frozen=True)
class RomRun:
    """One run of one ROM."""

    profile: SystemProfile
    """With the ROM's tags applied."""
    rom: Path
    library_folder: Path
    core: Path | None
    folder: RunFolder
    context: LaunchContext

    def pc_keys(self, control: str) -> list[str]:
        """The PC's keys that work one of player 1's controls, which they do only in a window."""
        keys = KEYBOARD_AS_PAD if self.context.windowed else {}
        return [key for key, each in keys.items() if each == control]


@dataclass(frozen=True)
class Invocation:
    """The generated part of a command. The profile's own arguments go between its two parts."""

    flags: Sequence[str]
    game: str
    environment: Mapping[str, str] = field(default_factory=dict)
    change_volume: Callable[[int, int], Sequence[str]] | None = None
    quit_file: Path | None = None


@dataclass(frozen=True)
class Emulator:
    """One value of a profile's `emulator` key."""

    title: str
    prepare: Callable[[RomRun], Invocation]
    """Writes the emulator's files in the run's folder."""
    controls: Collection[str]
    """The keys that a profile's [controls] may have."""
    actions: Collection[str] = ()
    can_rotate: bool = False
    """Whether it follows `display.rotate` and `display.mirror`."""
    runs_on_wayland: bool = False
    """Whether a compositor can rotate and mirror its picture instead."""


def volume_keys(level: Callable[[int], int]) -> Callable[[int, int], list[str]]:
    """Make a `Launch.change_volume` for an emulator whose volume keys change `level` by one."""

    def change(old: int, new: int) -> list[str]:
        steps = level(new) - level(old)
        return [VOLUME_UP_KEY if steps > 0 else VOLUME_DOWN_KEY] * abs(steps)

    return change
