"""Checks that a database is undamaged: its pages, its tables' columns and its values' types."""

import sqlite3
from collections import deque
from collections.abc import Mapping
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from cabinet.store import schema
from cabinet.text import escape_controls

Rows = dict[str, dict[str, str]]
"""JSON values by table and key."""
RowTypes = Mapping[str | tuple[str, str], Any]
"""The type of each value, by its table, or by its table and key."""

ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError)
"""What using a damaged file can raise. SQLite quotes its bytes, and believes its lengths."""
CONTENT_TABLE = "shelves"
CONTENT_COLUMNS = ("game", "shelf", "key", "pack", "item")

_MACHINE_TYPES: RowTypes = {
    ("machine", "credits"): Annotated[int, msgspec.Meta(ge=0)],
    ("machine", "in_progress"): str | None,
    ("machine", "good_configuration"): str | None,
    ("machine", "good_configuration_path"): str | None,
    ("machine", "configuration_cache"): dict[str, str],
}


class DamageError(sqlite3.DatabaseError):
    """Damage that one of these checks found, where SQLite itself raised no error."""


def is_damage(error: Exception) -> bool:
    """Whether the error means a corrupt file, rather than a disk or permission problem."""
    return isinstance(error, UnicodeDecodeError | MemoryError) or schema.is_damage(error)


def describe(error: Exception) -> str:
    """One printable line about any of the `ERRORS`."""
    if isinstance(error, UnicodeDecodeError | MemoryError):
        return "the file is malformed"
    text = getattr(error, "strerror", None) or str(error)
    return escape_controls(" ".join(text[:200].split()))


def is_readable(table: str, key: str, text: str, types: RowTypes) -> bool:
    """Whether a value is JSON of its row's type."""
    row = (table, key)
    try:
        msgspec.json.decode(
            text, type=types.get(row, _MACHINE_TYPES.get(row, types.get(table, Any)))
        )
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def read_rows(connection: sqlite3.Connection) -> Rows:
    """Check and read the key-to-JSON tables. The time does not depend on the content's size."""
    _check_columns(connection, CONTENT_TABLE)
    return {table: read_table(connection, table) for table in schema.TABLES}


def read_table(connection: sqlite3.Connection, table: str) -> dict[str, str]:
    """Check one key-to-JSON table against its index, and read it."""
    _check_columns(connection, table)
    _check_pages(connection, table)
    rows = dict(connection.execute(f"SELECT key, value FROM {table}"))
    if not all(isinstance(key, str) and isinstance(value, str) for key, value in rows.items()):
        raise DamageError(f"a value in the table {table} is not text")
    return rows


def check_content(connection: sqlite3.Connection) -> None:
    """Check the question packs and other added content."""
    _check_pages(connection, CONTENT_TABLE)
    not_text = " OR ".join(f"typeof({column}) != 'text'" for column in CONTENT_COLUMNS)
    query = f"SELECT 1 FROM {CONTENT_TABLE} WHERE {not_text} OR NOT json_valid(item) LIMIT 1"
    if connection.execute(query).fetchone():
        raise DamageError("an item of a pack is not JSON")
    # SQLite does not validate UTF-8, but Python does for each row that it fetches.
    deque(connection.execute(f"SELECT * FROM {CONTENT_TABLE}"), maxlen=0)


def check_file(connection: sqlite3.Connection) -> None:
    """Check every page of a database of any version. Raises one of the `ERRORS` for damage."""
    _check_pages(connection, None)
    check_content(connection)
    if stored_version(connection) == schema.VERSION:
        read_rows(connection)


def has_current_tables(connection: sqlite3.Connection) -> bool:
    """Whether the tables and their columns are exactly those of this release."""
    return _columns_by_table(connection) == _expected_columns()


def stored_version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def _check_pages(connection: sqlite3.Connection, table: str | None) -> None:
    # Unlike quick_check, this compares each index with its table.
    (result,) = connection.execute(f"PRAGMA integrity_check({table or 1})").fetchone()
    if result != "ok":
        raise DamageError(result)


def _check_columns(connection: sqlite3.Connection, table: str) -> None:
    if _columns(connection, table) != _expected_columns()[table]:
        raise DamageError(f"the table {table} is missing or has the wrong columns")


def _columns(connection: sqlite3.Connection, table: str) -> list[Any]:
    return connection.execute("SELECT * FROM pragma_table_info(?)", (table,)).fetchall()


def _columns_by_table(connection: sqlite3.Connection) -> dict[str, list[Any]]:
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {table: _columns(connection, table) for (table,) in tables}


@cache
def _expected_columns() -> dict[str, list[Any]]:
    with closing(schema.connect(Path(":memory:"))) as connection:
        return _columns_by_table(connection)
