"""The rules for a file that is sent to the cabinet: its name, its size and the room it leaves."""

import re
import shutil
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.text import MEGABYTE

RESERVE_BYTES = 500 * MEGABYTE
"""No upload may leave less free, since the database, saves, logs and system updates need it."""
MAX_NAME_BYTES = 200
"""File systems allow 255, and a partial upload's name is longer than the file's."""
_UNSAFE_IN_NAME = re.compile(r"^\.|[/\\\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def check_name(name: str) -> None:
    """Refuse a name that is hidden, is not text, or could lead out of its folder."""
    if not name or _UNSAFE_IN_NAME.search(name) or len(name.encode()) > MAX_NAME_BYTES:
        raise CabinetError(
            f"A file cannot be called {name[:80]!r}. Use up to {MAX_NAME_BYTES} bytes, with no "
            "slash or control character, and no full stop at the start."
        )


def parse_size(name: str, size: str, max_bytes: int) -> int:
    """Return the size that a client has declared for a file, if it is within the limit."""
    if not re.fullmatch(r"[0-9]{1,18}", size):
        raise CabinetError(f"The size is a number of bytes, not {size[:80]!r}.")
    if not int(size):
        raise CabinetError(f"{name} is empty. Check that this is the right file.")
    if int(size) > max_bytes:
        raise CabinetError(f"{name} is over the limit of {max_bytes // MEGABYTE:,} MB.")
    return int(size)


def room_bytes(folder: Path) -> int:
    """How much may still be uploaded to the disk that holds this folder."""
    return max(0, shutil.disk_usage(folder).free - RESERVE_BYTES)


def check_room(name: str, folder: Path, needed_bytes: int) -> None:
    if needed_bytes > (room := room_bytes(folder)):
        raise CabinetError(
            f"There is no room for {name}: it needs {-(-needed_bytes // MEGABYTE):,} MB, and only "
            f"{room // MEGABYTE:,} MB is free beyond the {RESERVE_BYTES // MEGABYTE} MB that the "
            "cabinet keeps for itself. Delete some files first."
        )
