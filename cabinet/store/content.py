"""Content that owners add to a game, such as question packs. It is read on demand."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from cabinet.errors import CabinetError
from cabinet.store import integrity, schema


class Entry(NamedTuple):
    """One item of content. A `shelf` is a group of items, such as one question category."""

    shelf: str
    key: str
    item: Any
    """Any JSON-serialisable value."""


class ContentStore:
    """One game's added content. Changes are safe while the daemon runs, and apply at once."""

    def __init__(self, state_dir: Path, game: str) -> None:
        self._path = state_dir / schema.FILE
        self._game = game

    def add(self, pack: str, entries: Iterable[Entry]) -> int:
        """Add the entries in one transaction, and return how many were new."""
        rows = (
            (self._game, shelf, key, pack, msgspec.json.encode(item).decode())
            for shelf, key, item in entries
        )
        with self._transaction() as database:
            return database.executemany(
                "INSERT OR IGNORE INTO shelves VALUES (?, ?, ?, ?, ?)", rows
            ).rowcount

    def remove(self, pack: str) -> int:
        with self._transaction() as database:
            return database.execute(
                "DELETE FROM shelves WHERE game = ? AND pack = ?", (self._game, pack)
            ).rowcount

    def packs(self) -> dict[str, dict[str, int]]:
        """Return the number of entries by pack and shelf."""
        counts: dict[str, dict[str, int]] = {}
        for pack, shelf, count in self._select("pack, shelf, count(*)", "GROUP BY pack, shelf"):
            counts.setdefault(pack, {})[shelf] = count
        return counts

    def entries(self, pack: str | None = None) -> list[Entry]:
        rows = self._select("shelf, key, item", "AND pack = coalesce(?, pack)", pack)
        return [Entry(shelf, key, item) for shelf, key, item in rows]

    def keys(self, shelf: str) -> Sequence[str]:
        return [key for (key,) in self._select("key", "AND shelf = ? ORDER BY key", shelf)]

    def item(self, shelf: str, key: str) -> Any | None:
        rows = self._select("item", "AND shelf = ? AND key = ?", shelf, key)
        return rows[0][0] if rows else None

    def _select(self, columns: str, clause: str, *values: str | None) -> list[Any]:
        with self._user_errors():
            if not self._path.is_file():
                return []
            with closing(schema.connect_to_read(self._path)) as database:
                if not schema.version_of(database, self._path):
                    return []
                query = f"SELECT {columns} FROM shelves WHERE game = ? {clause}"
                rows = database.execute(query, (self._game, *values))
                if columns.endswith("item"):
                    return [(*row, _decode(item)) for *row, item in rows]
                return rows.fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._user_errors(), closing(schema.connect(self._path)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            yield database

    @contextmanager
    def _user_errors(self) -> Iterator[None]:
        try:
            yield
        except integrity.ERRORS as error:
            fix = (
                "Start the cabinet once to repair it."
                if integrity.is_damage(error)
                else "Check that the disk has free space and that you have write permission."
            )
            reason = integrity.describe(error)
            raise CabinetError(f"{self._path}: {reason}. Nothing was changed. {fix}") from error


class FaultTolerantContentStore(ContentStore):
    """Reads as empty on a database error, so that a running game can continue."""

    def _select(self, columns: str, clause: str, *values: str | None) -> list[Any]:
        try:
            return super()._select(columns, clause, *values)
        except CabinetError:
            return []


def _decode(item: str) -> Any:
    try:
        return msgspec.json.decode(item)
    except (msgspec.DecodeError, TypeError):
        raise integrity.DamageError("an item of a pack is not JSON") from None
