"""The file format of a full backup: a ZIP archive, which is checked whole before it is unpacked."""

import io
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import msgspec

from cabinet.errors import CabinetError
from cabinet.store import backups, schema
from cabinet.text import MEGABYTE

FORMAT = 1
MANIFEST = "manifest.json"
DATABASE = schema.FILE
CONFIGURATION = "configuration.toml"
STATE = "state"
"""The folder that holds the wizard's wiring and external programs' files."""

MAX_FILES = 20_000
MAX_MEGABYTES = 4000
MAX_PATH_BYTES = 300
_MAX_TEXT_BYTES = MEGABYTE
_MAX_LISTING_BYTES = MAX_FILES * (MAX_PATH_BYTES + 100)
_FORMAT_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError),
    *(msgspec.DecodeError, RecursionError, FileExistsError, NotADirectoryError, IsADirectoryError),
)


class PlugIn(msgspec.Struct, frozen=True):
    """An installed package that adds a game or an engine."""

    name: str
    version: str
    requirement: str
    """What to give `pip install`."""


class Manifest(msgspec.Struct, frozen=True):
    """What an archive holds other than files."""

    format: int
    member_count: int = 0
    """A ZIP's own list has no checksum, and damage can cut it short unnoticed."""
    plug_ins: tuple[PlugIn, ...] = ()


def is_archive(path: Path) -> bool:
    """Whether a file begins as a ZIP does. Its name is not used, and its end may be missing."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(2) == b"PK"


def is_valid_name(name: str) -> bool:
    """Whether this is a short, printable, relative path that cannot lead out of its folder."""
    has_plain_parts = not {"", ".", ".."}.intersection(name.split("/"))
    return has_plain_parts and name.isprintable() and len(name.encode()) <= MAX_PATH_BYTES


def write(target: Path, files: Mapping[str, Path], plug_ins: tuple[PlugIn, ...]) -> None:
    """Write files and folders, by their names in the archive."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        manifest = msgspec.json.encode(Manifest(FORMAT, len(files) + 1, plug_ins))
        archive.writestr(zipfile.ZipInfo(MANIFEST), msgspec.json.format(manifest))
        for name, path in files.items():
            archive.write(path, name)


def unpack(path: Path, folder: Path) -> Manifest:
    """Check an archive and extract it into an empty folder. Only files and folders are created."""
    with _open(path) as archive:
        members = archive.infolist()
        if MANIFEST not in archive.namelist() or DATABASE not in archive.namelist():
            raise zipfile.BadZipFile(f"it lacks {MANIFEST} or {DATABASE}")
        _check_member(archive.getinfo(MANIFEST))
        with archive.open(MANIFEST) as stream:
            manifest = msgspec.json.decode(stream.read(_MAX_TEXT_BYTES), type=Manifest)
        if manifest.format > FORMAT:
            raise CabinetError(f"{path} is from a newer Cabinet. Upgrade Cabinet to restore it.")
        for member in members:
            _check_member(member)
        if len(members) < manifest.member_count:
            raise zipfile.BadZipFile("some of its files are missing")
        _check_totals(path, members, folder)
        for member in members:
            extracted = Path(archive.extract(member, folder))
            if not member.is_dir():
                extracted.chmod(member.external_attr >> 16 & 0o750 | 0o600)
    return manifest


def unpack_database(path: Path, folder: Path, room_bytes: int) -> Path:
    """Extract only the database, if it is no larger than `room_bytes`, and return its path."""
    with _open(path) as archive:
        if DATABASE not in archive.namelist():
            raise zipfile.BadZipFile(f"it lacks {DATABASE}")
        _check_member(member := archive.getinfo(DATABASE))
        if member.file_size > room_bytes:
            raise CabinetError(
                f"{path} holds a database of {member.file_size // MEGABYTE:,} MB, for which there "
                "is no room. Nothing was changed. Delete some files, and try again."
            )
        return Path(archive.extract(member, folder))


class _ListingLimit(io.FileIO):
    """`zipfile` reads the list of members in one call, before their number can be checked."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _MAX_LISTING_BYTES:
            raise zipfile.BadZipFile(f"it lists over {MAX_FILES:,} files")
        return super().read(size)


@contextmanager
def _open(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with _ListingLimit(path) as file, zipfile.ZipFile(file) as archive:
            yield archive
    except _FORMAT_ERRORS as error:
        reason = "two members have one name" if isinstance(error, OSError) else str(error)[:400]
        raise CabinetError(
            f"{path} is damaged or not a backup: {reason or 'it is cut short'}. "
            f"Nothing was changed. {backups.NAME_A_BACKUP}"
        ) from error


def _check_member(member: zipfile.ZipInfo) -> None:
    name = member.filename.removesuffix("/")
    is_named_file = name in (MANIFEST, DATABASE, CONFIGURATION) and not member.is_dir()
    if not is_valid_name(name) or not (is_named_file or Path(name).is_relative_to(STATE)):
        problem = "is outside a backup's folders"
    elif stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        problem = "is a link or a device"
    elif name == STATE and not member.is_dir():
        problem = "is not a folder"
    # zipfile unpacks the other methods with no limit on memory.
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        problem = "is not compressed with Deflate"
    elif member.flag_bits & 1:
        problem = "is encrypted"
    elif name in (MANIFEST, CONFIGURATION) and member.file_size > _MAX_TEXT_BYTES:
        problem = "is over 1 MB"
    else:
        return
    raise zipfile.BadZipFile(f"{name[:100]!r} {problem}")


def _check_totals(path: Path, members: list[zipfile.ZipInfo], folder: Path) -> None:
    """The sizes can be trusted, since `zipfile` never unpacks more than a member declares."""
    names = {member.filename.removesuffix("/") for member in members}
    if len(names) < len(members):
        raise zipfile.BadZipFile("two members have one name")
    folders = {name.rpartition("/")[0] for name in names}
    for name in list(folders):  # a path also creates each folder that it passes through
        while name and len(folders) <= MAX_FILES:
            folders.add(name := name.rpartition("/")[0])
    if len((names | folders) - {"", STATE}) > MAX_FILES:
        raise zipfile.BadZipFile(f"it holds over {MAX_FILES:,} files and folders")
    size = sum(member.file_size for member in members)
    if size > MAX_MEGABYTES * MEGABYTE:
        raise zipfile.BadZipFile(f"it unpacks to over {MAX_MEGABYTES:,} MB")
    if size > (free := shutil.disk_usage(folder).free):
        raise CabinetError(
            f"{path} unpacks to {size // MEGABYTE:,} MB, and {folder.parent} has only "
            f"{free // MEGABYTE:,} MB free. Nothing was changed. Make room, and try again."
        )
