"""Which files may be uploaded to a system's folder, or deleted from it."""

from pathlib import Path

from cabinet.core import uploads
from cabinet.errors import CabinetError
from cabinet.library.folders import describe_error
from cabinet.library.roms import PICTURE_TYPES, RomList
from cabinet.library.systems import System
from cabinet.text import MEGABYTE

MAX_ROM_BYTES = 256 * MEGABYTE
MAX_PICTURE_BYTES = 30 * MEGABYTE
"""The largest that the library decodes."""
_COMPANION_TYPES = {"jzintv": (".cfg",)}
"""By emulator. An Intellivision .bin needs the memory map that comes with it."""


def rom_types(system: System) -> tuple[str, ...]:
    emulator = system.emulated.profile.emulator if system.emulated else ""
    return (*system.rom_types, *_COMPANION_TYPES.get(emulator, ()))


def destination(system: System, name: str, size: str) -> Path:
    """Return where an upload goes, or raise `CabinetError` if it is not allowed. Reads the disk."""
    if system.error:
        raise CabinetError(f"The profile of {system.name} cannot be used. {system.error}")
    uploads.check_name(name)
    limits = dict.fromkeys(rom_types(system), MAX_ROM_BYTES)
    limits |= dict.fromkeys(PICTURE_TYPES, MAX_PICTURE_BYTES)
    max_bytes = next((most for kind, most in limits.items() if name.lower().endswith(kind)), None)
    if max_bytes is None:
        advice = " Unpack it first." if name.lower().endswith((".zip", ".7z", ".rar")) else ""
        raise CabinetError(
            f"{name} is not a ROM or a picture. {system.title} takes {', '.join(limits)}.{advice}"
        )
    try:
        uploads.check_room(name, system.folder, uploads.parse_size(name, size, max_bytes))
    except OSError as error:
        raise CabinetError(describe_error(str(system.folder), error)) from None
    return system.folder / name


def files_to_delete(system: System, roms: RomList, key: str) -> list[Path]:
    """Return a listed ROM, and the pictures and memory map beside it that no other ROM can use."""
    if key not in roms.places:
        raise CabinetError(f"{system.title} has no ROM called {key[:200]!r}.")
    path = system.folder / roms.roms[roms.places[key]].path
    if not path.parent.resolve().is_relative_to(system.folder.resolve()):
        raise CabinetError(f"{key} is in a folder outside {system.folder}. Delete it there.")
    try:
        others = [file for file in path.parent.iterdir() if file.stem == path.stem and file != path]
    except OSError as error:
        raise CabinetError(describe_error(str(path.parent), error)) from None
    if any(file.suffix.lower() in system.rom_types for file in others):
        return [path]
    types = (*rom_types(system), *PICTURE_TYPES)
    return [path, *sorted(file for file in others if file.suffix.lower() in types)]
