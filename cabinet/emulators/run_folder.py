"""The working directory of an emulator, which is made afresh for each run.

Emulators read settings, scripts and patches from beside a ROM, and the web service writes to the
ROM folders. So an emulator gets a copy of the ROM, on its own. Generated files and flags name only
the fixed names in this folder, and so no file name ever has to be quoted for an emulator's parser.
"""

import lzma
import shutil
import zipfile
import zlib
from collections.abc import Collection, Iterable
from pathlib import Path, PurePath, PurePosixPath

from cabinet.errors import CabinetError
from cabinet.text import MEGABYTE, escape_controls

SAVES, BIOS, GAME = "saves", "bios", "game"
"""The folders in it."""
MAX_ROM_MEGABYTES = 70
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class RunFolder:
    """Replaces the last run's folder, and links it to the game's saves and the BIOS files."""

    def __init__(self, path: Path, saves: Path, bios: Path) -> None:
        self.path = path
        if path.exists():
            shutil.rmtree(path)
        saves.mkdir(parents=True, exist_ok=True)
        self.link(SAVES, saves)
        (path / GAME).mkdir()
        (path / BIOS).mkdir()
        for name, file in bios_files(bios).items():
            self.link(f"{BIOS}/{name}", file)

    def link(self, name: str, target: Path) -> None:
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).symlink_to(target.absolute())

    def write(self, name: str, lines: Iterable[str]) -> str:
        """Write a text file, and return its name."""
        (self.path / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return name

    def copy_rom(self, rom: Path, extensions: Collection[str]) -> str:
        """Copy a ROM, or the one in a zip file, and return the copy's full path.

        It keeps its name, from which emulators guess its region and its type of cartridge.
        """
        name, data = _read_rom(rom, extensions)
        # RetroArch and Stella take "a.zip#b.nes" and "a.zip.bin" for files in an archive.
        copy = self.path / GAME / f"{name.stem.replace('.', '_')}{name.suffix.lower()}"
        copy.write_bytes(data)
        return str(copy)


def bios_files(folder: Path) -> dict[str, Path]:
    """The files of a BIOS folder, each by its own name and by that name in lower case."""
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    return {file.name.lower(): file for file in files} | {file.name: file for file in files}


def read_companion(rom: Path, extension: str) -> bytes | None:
    """Read the file that has a ROM's name and another extension, in its zip file or beside it."""
    if _is_zip(rom) and (member := _read_from_zip(rom, [extension])):
        return member[1]
    wanted = f"{rom.stem}{extension}".lower()
    files = (file for file in rom.parent.iterdir() if file.name.lower() == wanted)
    return next((_read_file(file) for file in files if file.is_file()), None)


def _read_rom(rom: Path, extensions: Collection[str]) -> tuple[PurePath, bytes]:
    types = [extension for extension in extensions if extension != ".zip"]
    if not (types and _is_zip(rom)):
        return rom, _read_file(rom)
    if member := _read_from_zip(rom, types):
        return rom.with_suffix(member[0].suffix), member[1]
    raise CabinetError(
        f"{escape_controls(rom.name)} holds no ROM for this system. "
        f"Put a file in it that ends in one of {' '.join(types)}."
    )


def _is_zip(rom: Path) -> bool:
    return rom.suffix.lower() == ".zip"


def _read_file(file: Path) -> bytes:
    _check_size(file, file.stat().st_size)
    return file.read_bytes()


def _read_from_zip(rom: Path, extensions: Collection[str]) -> tuple[PurePath, bytes] | None:
    try:
        with zipfile.ZipFile(rom) as archive:
            for member in archive.infolist():
                name = PurePosixPath(member.filename)
                is_file = not member.is_dir() and not name.name.startswith("._")
                if is_file and name.suffix.lower() in extensions:
                    _check_size(rom, member.file_size)
                    with archive.open(member) as file:
                        return name, file.read(member.file_size)
    except _ZIP_ERRORS as error:
        cause = escape_controls(f"{rom.name} cannot be unpacked ({error})")
        raise CabinetError(f"{cause}. Copy it again, or unpack it yourself.") from None
    return None


def _check_size(file: Path, size: int) -> None:
    if size > MAX_ROM_MEGABYTES * MEGABYTE:
        raise CabinetError(
            f"{escape_controls(file.name)} is over {MAX_ROM_MEGABYTES} MB, too much for a "
            "cartridge. Check that it is the right file."
        )
