"""The persistent state as in-memory mappings, which `State.commit` writes to the database."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from cabinet.store.database import Changes, Database

T = TypeVar("T")

_UNREADABLE = (msgspec.MsgspecError, ValueError, TypeError, OverflowError, RecursionError)

log = logging.getLogger(__name__)


class SavedGame(msgspec.Struct, frozen=True):
    """A game in progress. `version` and `state` come from the game itself."""

    version: int
    state: Any
    position: str | None
    paid: int = 0
    """The credits paid for it."""
    refunded: bool = False
    """It crashed and was refunded, so resuming it costs the price again."""
    crashes: int = 0
    has_moved: bool = True
    """A person has moved in it, so replacing it costs the price."""
    is_counted: bool = False
    """It has had its result and was reopened, so no other result of it counts."""
    seats: tuple[str, ...] = ()
    """The profile of each player, or "" for a guest."""
    series: tuple[tuple[int, ...], ...] = ()
    """The `Result.winners` of each earlier game in this run of rematches."""


class HighScore(msgspec.Struct, frozen=True):
    """One row of a game's high-score table."""

    initials: str
    points: int
    level: str = ""


def _repaired_save(value: Any) -> Any:
    """Earlier releases stored whatever a game gave as its position, such as a number."""
    if isinstance(value, dict) and value.get("position") is not None:
        return value | {"position": str(value["position"])}
    return value


def _repaired_scores(rows: Any) -> list[HighScore]:
    """Keep each readable row. Earlier releases stored fractional points and numeric levels."""
    kept = []
    for row in rows:
        try:
            fields = row | {"points": round(row["points"]), "level": str(row.get("level", ""))}
            kept.append(msgspec.convert(fields, HighScore))
        except (*_UNREADABLE, KeyError):
            log.warning("The stored high score %r cannot be read.", row)
    return kept


class StoredTable(MutableMapping[str, T]):
    """One database table as a mapping that records its changes.

    Always assign a new value: changing a value in place is not detected. A value that could not be
    read back raises ValueError, and changes nothing. `repair` gets a stored value of the wrong
    form as decoded JSON, and returns what can be kept of it.
    """

    def __init__(
        self,
        name: str,
        kind: Any,
        database: Database,
        changes: Changes,
        repair: Callable[[Any], Any] = lambda value: value,
    ) -> None:
        self._name = name
        self._decoder = msgspec.json.Decoder(kind)
        self._changes = changes
        self._kind, self._repair = kind, repair
        self.load(database)

    def load(self, database: Database) -> None:
        """Replace every value with the database's `rows`."""
        name, kind, repair = self._name, self._kind, self._repair
        self._values: dict[str, T] = {}
        for key, text in database.rows[name].items():
            try:
                self._values[key] = msgspec.convert(repair(msgspec.json.decode(text)), kind)
            except _UNREADABLE as error:
                log.warning("The stored %s of %r cannot be read: %s.", name, key, error)

    def __getitem__(self, key: str) -> T:
        return self._values[key]

    def __setitem__(self, key: str, value: T) -> None:
        if key not in self._values or self._values[key] != value:
            try:
                key.encode()
                self._decoder.decode(text := msgspec.json.encode(value))
            except _UNREADABLE as error:
                raise ValueError(f"{key!r} cannot be stored in {self._name}: {error}") from error
            self._changes[self._name, key] = text.decode()
            self._values[key] = value

    def __delitem__(self, key: str) -> None:
        del self._values[key]
        self._changes[self._name, key] = None

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class _MachineValue(Generic[T]):
    """An attribute of `State` that is stored under its own name in the `machine` table."""

    def __init__(self, default: T, kind: Any = Any) -> None:
        self._default, self._kind = default, kind

    def __set_name__(self, owner: type, name: str) -> None:
        self._key = name

    def __get__(self, state: "State", owner: type) -> T:
        try:
            value: T = msgspec.convert(state._machine.get(self._key, self._default), self._kind)
        except msgspec.ValidationError:
            return self._default
        return value

    def __set__(self, state: "State", value: T) -> None:
        if value != self.__get__(state, State):
            state._machine[self._key] = value


class State:
    """Credits, saves, scores, audits and on-screen settings. Use it from one thread only."""

    credits = _MachineValue(0, int)
    """Only `cabinet.core.credits.Credits` changes this."""
    in_progress = _MachineValue[str | None](None, str | None)
    """The game on screen, which is offered again after a power cut."""
    good_configuration = _MachineValue[str | None](None, str | None)
    """The text of the last valid configuration file."""
    good_configuration_path = _MachineValue[str | None](None, str | None)
    """Where that file was, if it was found in a default place."""
    configuration_cache = _MachineValue[dict[str, str]]({}, dict[str, str])
    """The decoded text of the configuration file, under its raw bytes."""
    recent_faults = _MachineValue[Any]([])
    demo_hangs = _MachineValue[dict[str, int]]({}, dict[str, int])
    """How many times in a row each game has hung in attract mode."""
    signed_in = _MachineValue[list[str]]([], list[str])
    """The profile of each player, from player 1."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        scores_kind = tuple[HighScore, ...]
        self.database = Database(
            directory, {"saves": SavedGame, "scores": scores_kind, "audits": int}
        )
        self._changes: Changes = {}
        self._pending_counts: Counter[str] = Counter()
        table = partial(StoredTable[Any], database=self.database, changes=self._changes)
        self._machine = table("machine", Any)
        self._game_data = table("game_data", Any)
        self._audits: StoredTable[int] = table("audits", int)
        self.saves: StoredTable[SavedGame] = table("saves", SavedGame, repair=_repaired_save)
        """By `cabinet.core.profiles.save_key`: for the guest, the game's name."""
        self.scores: StoredTable[tuple[HighScore, ...]] = table(
            "scores", scores_kind, repair=_repaired_scores
        )
        self.overrides = table("overrides", Any)
        """Settings changed on screen, by keys such as "sound.volume"."""

    def reload(self) -> None:
        """Take up the rows of a database that has been replaced, and drop all unsaved changes."""
        self._changes.clear()
        self._pending_counts.clear()
        self.database.discard_pending()
        for table in vars(self).values():
            if isinstance(table, StoredTable):
                table.load(self.database)

    def set_aside(self, game: str) -> None:
        """Take a failing save out of use, but keep it for debugging."""
        self._machine[f"set_aside:{game}"] = self.saves.pop(game)

    def group(self, name: str) -> dict[str, Any]:
        """Return the machine's values of one kind, such as "profile", by their own keys."""
        return _with_prefix(self._machine, f"{name}:")

    def change_group(self, name: str, key: str, value: Any) -> None:
        """Set one value of a `group`. None deletes it."""
        _change(self._machine, f"{name}:{key}", value)

    def game_data_owners(self) -> set[str]:
        """Return each name for which `game_data` has anything."""
        return {key.partition(":")[0] for key in self._game_data}

    def game_data(self, game: str) -> dict[str, Any]:
        return _with_prefix(self._game_data, f"{game}:")

    def change_game_data(self, game: str, changes: Mapping[str, Any]) -> None:
        """Update a game's stored values. None deletes a key."""
        for key, value in changes.items():
            _change(self._game_data, f"{game}:{key}", value)

    def count(self, audit: str, amount: int = 1) -> None:
        """Add to an audit counter.

        To spare the SD card, it is written with the next other change.
        """
        self._pending_counts[audit] += amount

    def audits(self) -> Counter[str]:
        return Counter(self._audits) + self._pending_counts

    def delete_audit(self, audit: str) -> None:
        self._pending_counts.pop(audit, None)
        self._audits.pop(audit, None)

    def clear_audits(self) -> None:
        self._pending_counts.clear()
        self._audits.clear()

    def commit(self, counters: bool = False) -> None:
        """Queue all changes as one transaction. `counters` forces audit counters out too."""
        if self._changes or (counters and self._pending_counts):
            for audit, amount in self._pending_counts.items():
                self._audits[audit] = self._audits.get(audit, 0) + amount
            self._pending_counts.clear()
            self.database.write(self._changes)
            self._changes.clear()

    def close(self) -> None:
        self.commit(counters=True)
        self.database.close()


def _with_prefix(table: StoredTable[Any], prefix: str) -> dict[str, Any]:
    return {key.removeprefix(prefix): table[key] for key in table if key.startswith(prefix)}


def _change(table: StoredTable[Any], key: str, value: Any) -> None:
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value
