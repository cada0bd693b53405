"""Validates the `[[library]]` tables. Folders are not read, since a drive may be unplugged."""

import os
import re
import unicodedata
from importlib import resources
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from cabinet import paths
from cabinet.settings.errors import ErrorCollector, Key, format_value, suggest
from cabinet.settings.schema import LibraryConfig, Settings

_SYSTEM_PATTERN = re.compile("[a-z0-9][a-z0-9_-]{0,31}")
_EXAMPLES = {"folder": "/srv/roms/nes", "bios": "/srv/bios", "profile": "/etc/cabinet/nes.toml"}
_ALIASES = {"mame": "arcade", "2600": "atari2600", "gb": "gameboy", "intv": "intellivision"}
"""Other front ends' names for the built-in systems."""


def builtin_systems() -> list[str]:
    """The systems that have a profile in `cabinet.emulators`."""
    files = (resources.files("cabinet") / "emulators" / "data").iterdir()
    return sorted(file.name.removesuffix(".toml") for file in files if file.name.endswith(".toml"))


def check_library(settings: Settings, errors: ErrorCollector) -> tuple[LibraryConfig, ...]:
    """Collect any errors, and return the tables with lower-case systems and absolute paths."""
    tables: list[LibraryConfig] = []
    for number, table in enumerate(settings.library, start=1):
        key = ("library", str(number))
        system = "".join(unicodedata.normalize("NFKC", table.system).lower().split()).rstrip(".")
        system = system if table.profile else _ALIASES.get(system, system)
        folder = _absolute_path(table.folder, (*key, "folder"), errors)
        table = replace(
            table,
            system=system,
            folder=folder or str(paths.ROM_FOLDERS / system),
            bios=_absolute_path(table.bios, (*key, "bios"), errors),
            profile=_absolute_path(table.profile, (*key, "profile"), errors),
        )
        _check_system(table, tables, (*key, "system"), errors)
        tables.append(table)
    # Uploads go to these folders. A profile decides which command is run, and RetroArch's cores
    # read settings from the BIOS folder.
    folders = [str(paths.ROM_FOLDERS), *(table.folder for table in tables)]
    for number, table in enumerate(tables, start=1):
        for name, path in (("profile", table.profile), ("bios", table.bios)):
            if path and any(map(Path(path).is_relative_to, folders)):
                fix = f'Move it to a place such as "{_EXAMPLES[name]}".'
                errors.add(("library", str(number), name), f"it is in a folder of ROMs. {fix}")
    return tuple(tables)


def _check_system(
    table: LibraryConfig, earlier: list[LibraryConfig], key: Key, errors: ErrorCollector
) -> None:
    name = format_value(table.system)
    if errors.is_reported(key):
        return
    if not table.system:
        errors.add(key, 'it is missing. Name the system, as in "nes".')
    elif not _SYSTEM_PATTERN.fullmatch(table.system):
        errors.add(key, f"{name} is not a valid name. Use up to 32 letters, digits, - and _.")
    elif not table.profile and table.system not in (builtin := builtin_systems()):
        if not errors.is_reported((*key[:-1], "profile")):
            fix = f"{suggest(table.system, builtin)} For any other system, give its profile."
            errors.add(key, f"{name} is not a built-in system. {fix}")
    elif any(other.system == table.system for other in earlier):
        fix = "Keep one table. To add a second folder, put a link to it in the first."
        errors.add(key, f"{name} is used twice. {fix}")


def _absolute_path(written: str | None, key: Key, errors: ErrorCollector) -> str | None:
    if not (path := (written or "").strip()):
        return None
    path = os.path.expanduser(path)  # noqa: PTH111 - Path's raises for an unknown user
    fix = f'Give its whole path on this machine, as in "{_EXAMPLES[key[-1]]}".'
    if "\0" in path:
        errors.add(key, "a path cannot contain a NUL character. Remove it.")
    elif not path.startswith("/") and PureWindowsPath(path).drive:
        errors.add(key, f"{format_value(written)} is a Windows path. {fix}")
    elif not path.startswith("/"):
        errors.add(key, f"{format_value(written)} is a relative path. {fix}")
    return os.path.normpath(path)
