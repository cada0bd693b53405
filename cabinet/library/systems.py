"""The systems in the library: each `[[library]]` table, and each default folder that exists."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cabinet import paths
from cabinet.errors import CabinetError
from cabinet.library.roms import Rom
from cabinet.programs.launch import Launchable
from cabinet.settings.errors import join_words
from cabinet.settings.library import builtin_systems
from cabinet.settings.schema import LibraryConfig, Settings
from cabinet.text import escape_controls

if TYPE_CHECKING:
    from cabinet.emulators.system import EmulatedSystem


@dataclass(frozen=True)
class System:
    """A system and its folder. If its profile is invalid, it has an `error` and no `emulated`."""

    table: LibraryConfig
    emulated: "EmulatedSystem | None"
    error: str = ""
    is_configured: bool = True
    """False for a default folder that has no table."""

    @property
    def name(self) -> str:
        return self.table.system

    @property
    def title(self) -> str:
        return self.emulated.profile.title if self.emulated else self.name

    @property
    def folder(self) -> Path:
        return Path(self.table.folder)

    @property
    def rom_types(self) -> tuple[str, ...]:
        return self.emulated.profile.extensions if self.emulated else ()

    @property
    def how_to_add(self) -> str:
        types = join_words(self.rom_types)
        return escape_controls(f"No ROMs were found. Copy {types} files to {self.folder}.")

    def missing(self) -> tuple[str, ...]:
        """What stops every ROM from starting, each with its fix. It reads the disk."""
        if self.emulated is None:
            return ("Its profile cannot be used.", *self.error.splitlines())
        return tuple(map(str, self.emulated.problems()))

    def launchable(self, rom: Rom) -> Launchable:
        assert self.emulated is not None  # or it would have no ROMs
        return self.emulated.game(Path(rom.path), rom.name)


def find_systems(
    settings: Settings, root: Path = Path("/"), with_defaults: bool = True
) -> list[System]:
    """Load each system's profile. `root` is where the machine's files are."""
    tables = {table.system: table for table in settings.library}
    systems = [_load(table, root, is_configured=True) for table in tables.values()]
    used_folders = {table.folder for table in tables.values()}
    for name in builtin_systems() if with_defaults else ():
        folder = paths.ROM_FOLDERS / name
        is_free = name not in tables and str(folder) not in used_folders
        if is_free and os.path.lexists(root / folder.relative_to("/")):
            systems.append(_load(LibraryConfig(name, str(folder)), root, is_configured=False))
    return systems


def _load(table: LibraryConfig, root: Path, is_configured: bool) -> System:
    # Imported here so that start-up does not pay for them.
    from cabinet.emulators.loading import load_profile
    from cabinet.emulators.system import EmulatedSystem

    try:
        profile = load_profile(table.system, table.profile and root / table.profile.lstrip("/"))
    except CabinetError as error:
        return System(table, None, str(error), is_configured)
    return System(table, EmulatedSystem(table, profile, root), is_configured=is_configured)
