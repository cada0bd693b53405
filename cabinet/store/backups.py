"""Complete copies of the database: the automatic last good copy, and the owner's backups."""

import glob
import itertools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.store import integrity, schema
from cabinet.store.lock import lock_state_dir
from cabinet.text import MEGABYTE

GOOD_COPY_FILE = "cabinet.good.db"
STAGED_FILE = "cabinet.restoring.db"
"""A complete copy that is about to replace the database."""
MAX_DATABASE_MEGABYTES = 1000
MAX_ROWS_MEGABYTES = 16
"""The limit on all but the packs, since the daemon holds the rest of a database in memory."""
NAME_A_BACKUP = "Name a file made by `cabinet backup`."


def copy(source: Path, target: Path) -> None:
    """Write a verified, self-contained copy of a database. The target appears atomically."""
    partial = target.with_name(target.name + ".partial")
    delete(partial)
    partial.touch(0o644, exist_ok=False)  # unlike SQLite, this reports why creation fails
    try:
        with closing(sqlite3.connect(partial)) as connection:
            with closing(schema.connect_to_read(source)) as original:
                original.backup(connection)
            connection.execute("PRAGMA journal_mode = DELETE")
            integrity.check_file(connection)
        fsync(partial)
        partial.replace(target)
        fsync(target.parent)
    finally:
        delete(partial)


def with_journals(path: Path) -> list[Path]:
    """The files that SQLite may keep beside a database, and then the database."""
    return [path.with_name(path.name + suffix) for suffix in ("-wal", "-shm", "-journal", "")]


def delete(path: Path) -> None:
    """Delete a database and its journal files."""
    for part in with_journals(path):
        part.unlink(missing_ok=True)


def unused_name(path: Path, reason: str) -> Path:
    """A name beside `path`, such as cabinet.damaged-1.db, that no file's name begins with."""
    names = (f"{path.stem}.{reason}-{number}{path.suffix}" for number in itertools.count(1))
    return path.with_name(next(n for n in names if not any(path.parent.glob(f"{glob.escape(n)}*"))))


def set_aside(path: Path, reason: str) -> Path | None:
    """Rename a database and its journal files. Returns its new path, if there was a database.

    Journals are moved even without one, since SQLite would apply them to its replacement.
    """
    aside = unused_name(path, reason)
    for part, new in zip(with_journals(path), with_journals(aside), strict=True):
        if part.exists():
            part.replace(new)
    return aside if aside.exists() else None


def finish_replacing(path: Path) -> None:
    """Move the staged copy into place if the database is missing.

    This also completes a replacement that a power cut interrupted.
    """
    staged = path.with_name(STAGED_FILE)
    if staged.exists() and not path.exists():
        staged.replace(path)
        fsync(path.parent)


def back_up(state_dir: Path, target: Path) -> None:
    """Copy the database to a new file. This is safe while the daemon runs."""
    path = state_dir / schema.FILE
    if not path.is_file():
        raise CabinetError(
            f"{path} does not exist, so there is nothing to back up. See --state-dir."
        )
    require_new(target)
    try:
        copy(path, target)
    except integrity.ERRORS as error:
        fix = (
            "It is damaged. Restart the cabinet, which repairs it, and try again."
            if integrity.is_damage(error)
            else "Check that the source is readable, and that the target folder exists, is "
            "writable and has free space."
        )
        raise CabinetError(
            f"Cannot copy {path} to {target}: {integrity.describe(error)}. {fix}"
        ) from error


def require_new(target: Path) -> None:
    if target.exists():
        raise CabinetError(f"{target} already exists. Choose another name, or remove it first.")


def restore(backup: Path, state_dir: Path) -> Path | None:
    """Replace the database with a backup, and return the new path of the old database."""
    if not backup.is_file():
        what = "is not a regular file" if backup.exists() else "does not exist"
        raise CabinetError(f"{backup} {what}. {NAME_A_BACKUP}")
    with (
        lock_state_dir(state_dir),
        explain_restore_errors(backup, state_dir),
        staged_database(backup, state_dir, backup),
    ):
        return replace_database(state_dir)


@contextmanager
def staged_database(source: Path, state_dir: Path, backup: Path) -> Iterator[None]:
    """Check and upgrade a copy of `source` for `replace_database`. Errors name `backup`."""
    staged = state_dir / STAGED_FILE
    checking = staged.with_name(staged.name + ".checking")
    check_size(source, backup)
    try:
        delete(checking)
        copy(source, checking)
        with closing(schema.connect(checking)) as connection:
            integrity.read_rows(connection)
            # A card that has no configuration file has not lost one, and should start the wizard.
            connection.execute("DELETE FROM machine WHERE key = 'good_configuration_path'")
            connection.execute("PRAGMA journal_mode = DELETE")
        give_to_owner_of(state_dir, checking)
        checking.replace(staged)
        yield
    finally:
        delete(checking)
        delete(staged)


def replace_database(state_dir: Path) -> Path | None:
    """Put the staged database in place, and return the new path of the old one."""
    aside = set_aside(state_dir / schema.FILE, "replaced")
    finish_replacing(state_dir / schema.FILE)
    # A repair must not mix the replaced state into the restored one.
    with suppress(*integrity.ERRORS):
        copy(state_dir / schema.FILE, state_dir / GOOD_COPY_FILE)
        give_to_owner_of(state_dir, state_dir / GOOD_COPY_FILE)
    return aside


@contextmanager
def explain_restore_errors(backup: Path, state_dir: Path) -> Iterator[None]:
    try:
        yield
    except integrity.ERRORS as error:
        place = getattr(error, "filename", None) or state_dir
        what, fix = (
            ("is damaged or not a backup", NAME_A_BACKUP)
            if integrity.is_damage(error)
            else ("was not restored", f"Check the permissions and free space of {place}.")
        )
        raise CabinetError(
            f"{backup} {what}: {integrity.describe(error)}. Nothing was changed. {fix}"
        ) from error


def give_to_owner_of(folder: Path, path: Path) -> None:
    """The service's user must be able to write to what root restores for it."""
    if os.geteuid() == 0:
        os.chown(path, folder.stat().st_uid, folder.stat().st_gid, follow_symlinks=False)


def fsync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def check_size(source: Path, backup: Path) -> None:
    if source.stat().st_size > MAX_DATABASE_MEGABYTES * MEGABYTE:
        raise CabinetError(
            f"{backup}: the database is over {MAX_DATABASE_MEGABYTES:,} MB. {NAME_A_BACKUP}"
        )
    max_bytes = MAX_ROWS_MEGABYTES * MEGABYTE
    with closing(schema.connect_to_read(source)) as connection:
        if not schema.version_of(connection, backup):
            raise integrity.DamageError("it is not Cabinet's database")
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, max_bytes)
        found = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        # The constant is about what Python adds to each row.
        query = "SELECT total(length(key) + length(value) + 100) FROM {}"
        tables = found.intersection(schema.TABLES)
        size = sum(connection.execute(query.format(table)).fetchone()[0] for table in tables)
    if size > max_bytes:
        raise CabinetError(
            f"{backup}: its saves, scores and settings are over {MAX_ROWS_MEGABYTES} MB. "
            f"{NAME_A_BACKUP}"
        )
