"""The web service's tokens. They are kept out of the database, so that no backup holds them, and
no restore or repair can bring back one that was revoked."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from cabinet.store import backups

FILE = "cabinet.pairings.json"

log = logging.getLogger(__name__)


class Pairings(msgspec.Struct, frozen=True):
    """The content of the file."""

    owners: tuple[str, ...] = ()
    """The SHA-256 of each owner's token, oldest first."""
    guest: str = ""
    """The guests' token itself, since the screen shows it to anyone."""
    guest_expires: float = 0
    """A Unix time."""


class PairingFile:
    """Holds the value in memory. `submit` runs each write off the caller's thread."""

    def __init__(self, state_dir: Path, submit: Callable[[Callable[[], object]], None]) -> None:
        self._path = state_dir / FILE
        self._submit = submit
        self.fault: str | None = None
        """Why the last write failed, if it did."""
        self.value = Pairings()
        try:
            with suppress(FileNotFoundError):
                self.value = msgspec.json.decode(self._path.read_bytes(), type=Pairings)
        except (OSError, ValueError, msgspec.DecodeError) as error:
            log.warning("%s cannot be read, so no device is paired: %s.", self._path, error)

    def change(self, **fields: Any) -> None:
        if (value := msgspec.structs.replace(self.value, **fields)) != self.value:
            self.value = value
            self._submit(self._write)

    def _write(self) -> None:
        partial = self._path.with_name(f"{FILE}.partial")
        try:
            with open(
                partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)
            ) as file:
                file.write(msgspec.json.encode(self.value))
            backups.fsync(partial)
            partial.replace(self._path)
            backups.fsync(self._path.parent)
            self.fault = None
        except OSError as error:
            with suppress(OSError):  # the old file may hold a token that has been revoked
                self._path.unlink()
            self.fault = (
                f"Pairings last only until the cabinet stops: {self._path}: {error.strerror}. "
                "Check that the disk has free space and is writable."
            )
            log.error("%s", self.fault)
