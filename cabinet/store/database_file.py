"""The database file: it is checked, copied and, after any damage, rebuilt from memory."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.store import backups, integrity, recovery, schema
from cabinet.store.integrity import ERRORS, DamageError, Rows, RowTypes
from cabinet.text import MEGABYTE

Changes = dict[tuple[str, str], str | None]
"""JSON values by table and key. None deletes the row."""

LOCK_TIMEOUT_MS = 3000
"""How long a write waits for another program, such as `cabinet questions add`."""
CHECK_INTERVAL_SECONDS = 10
"""The longest that a write stays only in the write-ahead log, and is not read back."""
COPY_SECONDS_PER_MEGABYTE = 60
COPY_INTERVAL_SECONDS = (60, 900)
"""The range of times between good copies. To spare the SD card, a larger file waits longer."""
REPAIR_INTERVAL_SECONDS = 60
"""The wait after a repair that failed or did not help."""

_WAITING_HELPS = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL)

log = logging.getLogger(__name__)


class DatabaseFile:
    """Keeps the file equal to `rows`. Its methods block, and are for one thread at a time.

    They raise none of `integrity.ERRORS`: what a repair cannot fix is described in `fault`.
    """

    def __init__(self, state_dir: Path, types: RowTypes) -> None:
        self._path = state_dir / schema.FILE
        self._good_copy = state_dir / backups.GOOD_COPY_FILE
        self._connection: sqlite3.Connection | None = None
        self._fingerprint: object = None
        self._checked_at = self._copied_at = self._repair_failed_at = -float("inf")
        self._is_checked = self._is_copied = False
        self._copier: threading.Thread | None = None
        self._known_damage: Exception | None = None
        """Damage that was found at start or by the copier, and is still to be repaired."""
        self.fault: str | None = None
        self.recovery_message: str | None = None
        self.rows: Rows = {}
        """What has been committed."""
        self._load(types)

    @property
    def needs_maintenance(self) -> bool:
        """Whether `maintain` has, or will have, something to do without any further write."""
        return bool(self.fault or self._copier) or not (self._is_checked and self._is_copied)

    def commit(self, changes: Changes) -> bool:
        """Write the changes in one transaction, and return whether they are on the disk."""
        return self._with_repair(lambda: self._write(changes))

    def maintain(self) -> None:
        """Read back recent writes and renew the good copy, if either is due."""
        if self._copier and self._copier.is_alive():
            return
        self._copier, now = None, time.monotonic()
        should_copy = not self._is_copied and now - self._copied_at >= self._copy_interval_seconds()
        should_check = not self._is_checked and now - self._checked_at >= CHECK_INTERVAL_SECONDS
        is_due = should_copy or should_check or self._known_damage or self.fault
        if is_due and self._with_repair(self._check) and should_copy:
            self._copied_at, self._is_copied = now, True
            # Copying a large pack takes seconds on a Pi, and a coin must not wait for that.
            self._copier = threading.Thread(target=self._copy, name="good copy", daemon=True)
            self._copier.start()

    def close(self) -> None:
        """Bring the good copy up to date, and disconnect."""
        for _ in range(2):  # again, if copying reveals damage
            self._wait_for_copier()
            if not self.fault and self._with_repair(self._check) and not self._is_copied:
                self._is_copied = True
                self._copy()
            if not self._known_damage:
                break
        self._disconnect()

    def _load(self, types: RowTypes) -> None:
        try:
            with suppress(OSError):
                recovery.remove_obstacles(self._path)
                backups.finish_replacing(self._path)
            self.rows = integrity.read_rows(self._open(may_create=not self._good_copy.exists()))
            self._fingerprint = self._take_fingerprint()
            is_readable = all(
                integrity.is_readable(table, key, text, types)
                for table, values in self.rows.items()
                for key, text in values.items()
            )
            if is_readable or recovery.salvage_rows(self._path, types) == self.rows:
                return
            self._known_damage = DamageError("a stored value cannot be read")
        except ERRORS as error:
            self._known_damage = error if integrity.is_damage(error) else None
        except CabinetError:
            if not recovery.has_damaged_version(self._path):
                raise
            self._known_damage = DamageError("its version number is wrong")
        self._disconnect()
        self.rows = recovery.salvage_rows(self._path, types)
        self._with_repair(self._check)

    def _open(self, may_create: bool) -> sqlite3.Connection:
        if not may_create and not (self._path.is_file() and self._path.stat().st_size):
            raise DamageError("the file is missing or empty")
        self._connection = schema.connect(self._path)
        self._connection.execute(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_MS}")
        return self._connection

    def _connect(self) -> sqlite3.Connection:
        """Return the connection. If anything else has changed the files, check them first."""
        if self._known_damage:
            raise self._known_damage
        if self._connection and self._fingerprint == self._take_fingerprint():
            return self._connection
        self._wait_for_copier()  # the log is only discarded when its last reader closes
        self._disconnect()
        self._is_copied = False
        try:
            connection = self._open(may_create=False)
        except CabinetError:  # no newer release can have had the state directory meanwhile
            raise DamageError("its version number is wrong") from None
        self._compare(connection)
        return connection

    def _write(self, changes: Changes) -> None:
        with self._connect() as connection:
            connection.execute("BEGIN IMMEDIATE")
            for (table, key), value in changes.items():
                if value is None:
                    connection.execute(f"DELETE FROM {table} WHERE key = ?", (key,))
                else:
                    connection.execute(f"REPLACE INTO {table} VALUES (?, ?)", (key, value))
        for (table, key), value in changes.items():
            if value is None:
                self.rows[table].pop(key, None)
            else:
                self.rows[table][key] = value
        self._is_checked = self._is_copied = False

    def _check(self) -> None:
        connection = self._connect()
        # SQLite silently drops a damaged log, so the log must not be the only copy for long.
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("PRAGMA shrink_memory")  # read the file, and not SQLite's cache
        self._compare(connection)
        self._checked_at, self._is_checked = time.monotonic(), True

    def _compare(self, connection: sqlite3.Connection) -> None:
        if integrity.read_rows(connection) != self.rows:
            raise DamageError("it does not hold what was written to it")

    def _with_repair(self, action: Callable[[], None]) -> bool:
        try:
            try:
                action()
            except ERRORS as error:
                self._repair(error, action)
        except ERRORS as error:
            self._record_fault(error)
            return False
        self._fingerprint = self._take_fingerprint()
        if self.fault:
            log.info("%s is writable again.", self._path)
            self.fault = None
        return True

    def _repair(self, error: Exception, action: Callable[[], None]) -> None:
        """Rebuild the file and run the action again, or raise.

        A bad sector or a flipped header bit looks like a failing or read-only disk. If the disk
        really is at fault, the new file cannot be written either, and nothing changes.
        """
        self._wait_for_copier()
        self._disconnect()
        if _code(error) in _WAITING_HELPS:
            self._known_damage = None
            raise error
        if time.monotonic() - self._repair_failed_at < REPAIR_INTERVAL_SECONDS:
            raise sqlite3.OperationalError(integrity.describe(error))
        try:
            recovery.remove_obstacles(self._path)
            aside = recovery.rebuild(self._path, self.rows)
            self._known_damage = None
            kept = f" The damaged file is kept as {aside}." if aside else ""
            self.recovery_message = (
                f"The database was damaged ({integrity.describe(error)}). It was rebuilt from "
                f"what was intact and the last good copy.{kept}"
            )
            log.error("%s", self.recovery_message)
            action()
        except ERRORS:
            self._repair_failed_at = time.monotonic()
            raise

    def _copy(self) -> None:
        try:
            backups.copy(self._path, self._good_copy)
        except ERRORS as error:
            reason = integrity.describe(error)
            log.warning("Could not make a safety copy of %s: %s.", self._path, reason)
            try:
                with closing(schema.connect_to_read(self._path)) as source:
                    integrity.check_file(source)
            except ERRORS as damage:
                self._known_damage = damage

    def _copy_interval_seconds(self) -> float:
        shortest, longest = COPY_INTERVAL_SECONDS
        try:
            megabytes = self._path.stat().st_size / MEGABYTE
        except OSError:
            return shortest
        return min(max(shortest, megabytes * COPY_SECONDS_PER_MEGABYTE), longest)

    def _take_fingerprint(self) -> object:
        try:
            files = [Path(f"{self._path.resolve()}{suffix}").stat() for suffix in ("", "-wal")]
        except OSError:
            return object()
        return [(file.st_ino, file.st_size, file.st_mtime_ns) for file in files]

    def _record_fault(self, error: Exception) -> None:
        self._disconnect()
        if self.fault:
            return
        fix = (
            "Close the other program that has it open."
            if _code(error) == sqlite3.SQLITE_BUSY
            else "Check that the disk has free space and is writable."
        )
        reason = integrity.describe(error)
        self.fault = f"Credits, scores and games are not being saved: {self._path}: {reason}. {fix}"
        log.error("%s", self.fault)

    def _wait_for_copier(self) -> None:
        if self._copier:
            self._copier.join()

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
