"""Builds a new database from what is intact in a damaged one, and from the last good copy."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cabinet.store import backups, integrity, schema
from cabinet.store.integrity import CONTENT_COLUMNS, CONTENT_TABLE, ERRORS, Rows, RowTypes

MAX_DAMAGED_FILES = 5
"""A failing card can damage one file after another. The first few and the latest are kept."""


def remove_obstacles(path: Path) -> None:
    """Rename any folder or pipe that has the name of a database file. SQLite would hang or fail."""
    names = (path.name, backups.GOOD_COPY_FILE, backups.STAGED_FILE)
    for file in (part for name in names for part in backups.with_journals(path.with_name(name))):
        if os.path.lexists(file) and not file.is_file():
            file.replace(backups.unused_name(file, "not-a-file"))


def has_damaged_version(path: Path) -> bool:
    """Whether a version number that is too new is a flipped bit, and not a newer release's.

    A newer release would have changed the tables, or renewed the good copy.
    """
    with (
        suppress(*ERRORS),
        closing(schema.connect_to_read(path)) as database,
        closing(schema.connect_to_read(path.with_name(backups.GOOD_COPY_FILE))) as good,
    ):
        flipped = (integrity.stored_version(database) ^ schema.VERSION).bit_count()
        is_current = integrity.stored_version(good) == schema.VERSION
        return flipped == 1 and is_current and integrity.has_current_tables(database)
    return False


def salvage_rows(path: Path, types: RowTypes) -> Rows:
    """Return the newest readable version of each row. No file is changed."""
    with _open_sources(path) as (damaged, good):
        return {table: _salvage_table(damaged, good, table, types) for table in schema.TABLES}


def rebuild(path: Path, rows: Rows) -> Path | None:
    """Replace the database with one that has these rows, and the content that can be salvaged.

    Returns where the old file is kept, if there was one. If this fails, nothing has changed.
    """
    staged, good_copy = path.with_name(backups.STAGED_FILE), path.with_name(backups.GOOD_COPY_FILE)
    building = staged.with_name(staged.name + ".partial")
    try:
        backups.delete(building)
        with closing(schema.connect(building)) as target, _open_sources(path) as (damaged, good):
            target.execute("PRAGMA journal_mode = DELETE")
            with target:
                target.execute("BEGIN")
                for table, values in rows.items():
                    target.executemany(f"REPLACE INTO {table} VALUES (?, ?)", values.items())
                _salvage_content(damaged, good, target)
        building.replace(staged)
    finally:
        backups.delete(building)
    if good is None:  # an owner may be able to read what the cabinet could not
        backups.set_aside(good_copy, "unreadable")
    kept = sorted(
        path.parent.glob(f"{path.stem}.damaged-*.db"), key=lambda old: (len(old.name), old.name)
    )
    for old in kept[MAX_DAMAGED_FILES - 1 :]:
        backups.delete(old)
    aside = backups.set_aside(path, "damaged")
    backups.finish_replacing(path)
    return aside


@contextmanager
def _open_sources(path: Path) -> Iterator[list[sqlite3.Connection | None]]:
    """Yield the database and the good copy. Either is None if it cannot be opened at all."""
    with ExitStack() as cleanup:
        yield [_open(file, cleanup) for file in (path, path.with_name(backups.GOOD_COPY_FILE))]


def _open(path: Path, cleanup: ExitStack) -> sqlite3.Connection | None:
    if not path.is_file():
        return None
    try:
        try:
            connection = cleanup.enter_context(closing(schema.connect_to_read(path)))
        except ERRORS:
            uri = f"{path.absolute().as_uri()}?mode=ro"
            connection = cleanup.enter_context(closing(sqlite3.connect(uri, uri=True)))
            # Tables then stay readable in a truncated file, or beside one with a damaged schema.
            connection.execute("PRAGMA writable_schema = ON")
        version = integrity.stored_version(connection)
    except ERRORS:
        return None
    if 0 < version < schema.VERSION:
        with suppress(*ERRORS):
            upgraded = Path(cleanup.enter_context(TemporaryDirectory()), path.name)
            with closing(sqlite3.connect(upgraded)) as copy:
                connection.backup(copy)
            return cleanup.enter_context(closing(schema.connect(upgraded)))
    return connection


def _salvage_table(
    damaged: sqlite3.Connection | None, good: sqlite3.Connection | None, table: str, types: RowTypes
) -> dict[str, str]:
    query = f"SELECT key, value FROM {table} NOT INDEXED"
    older = dict(_text_rows(good, query))
    rows = None
    if damaged:
        with suppress(*ERRORS):
            rows = integrity.read_table(damaged, table)
    if rows is None:
        # A key that neither the index nor the good copy confirms may itself be the damage.
        known = {key for (key,) in _text_rows(damaged, f"SELECT key FROM {table} ORDER BY key")}
        found = _text_rows(damaged, query)
        rows = older | {key: text for key, text in found if key in known or key in older}
    usable = {}
    for key, text in rows.items():
        versions = (text, older.get(key, ""))
        if best := next((v for v in versions if integrity.is_readable(table, key, v, types)), None):
            usable[key] = best
        elif table != "machine" and integrity.is_readable(table, key, text, {}):
            usable[key] = text  # `State` keeps whatever part of it is valid
    return usable


def _salvage_content(
    damaged: sqlite3.Connection | None, good: sqlite3.Connection | None, target: sqlite3.Connection
) -> None:
    """Take the content from the database if it is intact there, and otherwise pack by pack."""
    sources = [good, damaged]
    if damaged:
        with suppress(*ERRORS):
            integrity.check_content(damaged)
            sources = [damaged]
    columns = ", ".join(CONTENT_COLUMNS)
    insert = (
        f"INSERT OR IGNORE INTO {CONTENT_TABLE} ({columns})"
        " SELECT ?1, ?2, ?3, ?4, ?5 WHERE json_valid(?5)"
    )
    for source in sources:
        done = {pack for (pack,) in target.execute(f"SELECT DISTINCT pack FROM {CONTENT_TABLE}")}
        entries = _text_rows(source, f"SELECT {columns} FROM {CONTENT_TABLE}")
        target.executemany(insert, (entry for entry in entries if entry[3] not in done))


def _text_rows(source: sqlite3.Connection | None, query: str) -> Iterator[tuple[Any, ...]]:
    """Yield the rows that are valid text, as far as the table can be read."""
    if source is None:
        return
    source.text_factory = bytes
    try:
        with suppress(*ERRORS):
            for row in source.execute(query):
                with suppress(UnicodeDecodeError, TypeError):
                    yield tuple(str(field, "utf-8") for field in row)
    finally:
        source.text_factory = str
