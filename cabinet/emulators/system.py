"""A system with its folders: what it lacks, and the `Launchable` for each of its ROMs."""

import os
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cabinet import paths
from cabinet.emulators import compositor
from cabinet.emulators.base import Emulator, Invocation, RomRun
from cabinet.emulators.kinds import EMULATORS
from cabinet.emulators.overlay import read_overlay
from cabinet.emulators.profile import SystemProfile
from cabinet.emulators.run_folder import RunFolder, bios_files
from cabinet.errors import CabinetError
from cabinet.programs.launch import Launch, LaunchContext
from cabinet.settings.schema import LibraryConfig
from cabinet.text import escape_controls

# SDL would otherwise ignore the pads until its window has the focus, and list a USB pad that it
# can open through hidraw before the bridge's.
_SDL_VARIABLES = {"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1", "SDL_JOYSTICK_HIDAPI": "0"}
_RUN_FOLDER = ".cache/emulator"
"""A full backup leaves out .cache, and so the copy of the ROM."""


class Problem(NamedTuple):
    """Something that stops a game from starting."""

    cause: str
    fix: str

    def __str__(self) -> str:
        return escape_controls(f"{self.cause} {self.fix}")


@dataclass(frozen=True)
class EmulatedSystem:
    """A `[[library]]` table with its profile. Making one does not read the disk."""

    table: LibraryConfig
    profile: SystemProfile
    root: Path = Path("/")
    """Where the machine's files are. The paths that are returned do not include it."""
    search_path: Sequence[str] | None = None
    """The daemon's PATH, if it is not this process's."""

    @property
    def emulator(self) -> Emulator:
        return EMULATORS[self.profile.emulator]

    @property
    def bios_folder(self) -> Path:
        return Path(self.table.bios or paths.BIOS_FOLDER)

    def game(self, rom: Path, title: str) -> "RomProgram":
        """The `Launchable` for a ROM, whose path is absolute or relative to the system's folder."""
        return RomProgram(self, Path(self.table.folder, rom), title)

    def find_program(self) -> Path | None:
        return self._find_on_path(self.profile.command[0])

    def find_compositor(self) -> Path | None:
        """The program that rotates and mirrors this emulator's picture, if it takes one."""
        return self._find_on_path(compositor.PROGRAM) if self.emulator.runs_on_wayland else None

    def _find_on_path(self, name: str) -> Path | None:
        folders = os.get_exec_path() if self.search_path is None else self.search_path
        return self._first_file([Path(folder, name) for folder in folders or ["/"]])

    def find_core(self) -> Path | None:
        if not (core := self.profile.core):
            return None
        if core.startswith("/"):
            return self._first_file([Path(core)])
        name = f"{core.removesuffix('.so').removesuffix('_libretro')}_libretro.so"
        debian = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}"
        folders = ("/usr/local/lib", debian, "/usr/lib")
        return self._first_file([Path(folder, "libretro", name) for folder in folders])

    def find_bios(self, name: str) -> Path | None:
        """A BIOS file, whose name on the disk may have capitals."""
        try:
            file = bios_files(self._on_disk(self.bios_folder)).get(name)
        except OSError:
            return None
        return self._first_file([self.bios_folder / file.name]) if file else None

    def problems(self) -> list[Problem]:
        """What stops every game of the system from starting. It looks at a few files."""
        return [*self._missing_files(), *self._misplaced_files()]

    def _missing_files(self) -> Iterator[Problem]:
        profile = self.profile
        fix = profile.install or "Install it, or give its full path in the system's profile."
        if not self.find_program():
            yield Problem(f"The emulator {profile.command[0]} is not installed.", fix)
        if profile.core and not self.find_core():
            yield Problem(f"The libretro core {profile.core} is not installed.", fix)
        for name in dict.fromkeys(profile.bios):
            if not self.find_bios(name):
                fix = f"Copy your own to {self.bios_folder}."
                yield Problem(f"The BIOS file {name} is missing.", fix)

    def _misplaced_files(self) -> Iterator[Problem]:
        """Uploads go to the ROM folders, so nothing in one may decide what is run."""
        own_profile = Path(self.table.profile) if self.table.profile else None
        folders = [self._resolve(Path(each)) for each in (self.table.folder, paths.ROM_FOLDERS)]
        for path in (self.find_program(), self.find_core(), self.bios_folder, own_profile):
            if path and any(map(self._resolve(path).is_relative_to, folders)):
                yield Problem(f"{path} is in a folder of ROMs.", "Move it out of that folder.")

    def _first_file(self, candidates: Sequence[Path]) -> Path | None:
        # Unlike Path.is_file, this does not raise for a folder that may not be entered.
        found = (p for p in candidates if p.is_absolute() and os.path.isfile(self._on_disk(p)))  # noqa: PTH113
        return next(found, None)

    def _resolve(self, path: Path) -> Path:
        return Path(os.path.realpath(self._on_disk(path)))

    def _on_disk(self, path: Path) -> Path:
        return self.root / path.relative_to("/")


@dataclass(frozen=True)
class RomProgram:
    """The `Launchable` for one ROM."""

    system: EmulatedSystem
    rom: Path
    title: str
    managed = True
    console_keys = False

    @property
    def name(self) -> str:
        return f"{self.system.table.system}/{self.title}"

    @property
    def menu_entry(self) -> str:
        return self.system.table.system

    @property
    def idle_seconds(self) -> int:
        return self.system.table.idle_seconds

    @property
    def controls(self) -> Mapping[str, str]:
        return {name: control.label for name, control in self._tagged.profile.controls.items()}

    @property
    def takes_coins(self) -> bool:
        return self.system.profile.takes_coins

    def problems(self) -> list[str]:
        found = self._tagged.problems()
        if not os.access(self.rom, os.R_OK) or not self.rom.is_file():
            fix = "Copy it there again, and check that its drive is plugged in."
            found.append(Problem(f"{self.rom} is missing or may not be read.", fix))
        elif not self.rom.stat().st_size:
            found.append(Problem(f"{self.rom} is empty.", "Copy it there again."))
        return [str(problem) for problem in found]

    def prepare(self, context: LaunchContext) -> Launch:
        if problems := self.problems():
            raise CabinetError(problems[0])
        system, profile = self._tagged, self._tagged.profile
        state, library = context.state_dir.absolute(), Path(system.table.folder)
        saves = state / "saves" / system.table.system / self._relative_path
        try:
            folder = RunFolder(state / _RUN_FOLDER, saves, system.bios_folder)
            run = RomRun(profile, self.rom, library, system.find_core(), folder, context)
            launch = self._launch(run, system.emulator.prepare(run))
            if (context.rotate or context.mirror) and (sway := system.find_compositor()):
                launch = compositor.wrap(launch, sway, folder, context)
        except OSError as error:
            cause = f"{error.filename or state} cannot be used: {error.strerror}."
            fix = "Run `sudo cabinet doctor`, which checks permissions and free space."
            raise CabinetError(str(Problem(cause, fix))) from None
        return launch

    def _launch(self, run: RomRun, invocation: Invocation) -> Launch:
        program, profile = self._tagged.find_program(), run.profile
        return Launch(
            (str(program), *invocation.flags, *profile.command[1:], invocation.game),
            str(run.folder.path),
            _SDL_VARIABLES | dict(invocation.environment),
            profile.quit_key,
            frozenset(profile.normal_statuses),
            invocation.change_volume,
            profile.boot_seconds,
            read_overlay(self.rom),
            invocation.quit_file,
        )

    @property
    def _relative_path(self) -> Path:
        return self.rom.relative_to(self.system.table.folder)

    @cached_property
    def _tagged(self) -> EmulatedSystem:
        return replace(self.system, profile=self.system.profile.for_rom(self._relative_path))
