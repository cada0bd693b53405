"""The database's tables and migrations, and functions that open it."""

import sqlite3
from pathlib import Path

from cabinet.errors import CabinetError

FILE = "cabinet.db"
TABLES = ("machine", "saves", "scores", "audits", "game_data", "overrides")
"""The key-to-JSON tables, which are small enough to hold in memory."""

_MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE machine (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE saves (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE scores (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE audits (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE game_data (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE overrides (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE shelves (game TEXT, shelf TEXT, key TEXT, pack TEXT NOT NULL,"
        " item TEXT NOT NULL, PRIMARY KEY (game, shelf, key)) WITHOUT ROWID",
    ),
    (
        # Version 1 had no profiles. Its saves and options keep their keys, which are the guest's.
        "INSERT OR REPLACE INTO machine"
        " SELECT 'default_options:' || substr(key, 1, instr(key, ':') - 1), value"
        " FROM game_data WHERE substr(key, instr(key, ':')) = ':options'",
        "UPDATE OR REPLACE game_data SET key = 'tic-tac-toe-3d+progress:solved'"
        " WHERE key = 'tic-tac-toe-3d:solved'",
        # It counted coins but not their value, which is whatever balances the other counters.
        "INSERT OR REPLACE INTO audits SELECT 'credits bought', total FROM ("
        " SELECT sum(CAST(value AS INTEGER)"
        "  * CASE WHEN key IN ('service credits', 'credits refunded') THEN -1 ELSE 1 END) AS total"
        " FROM (SELECT * FROM audits UNION ALL SELECT * FROM machine) WHERE key IN"
        " ('credits', 'credits spent', 'credits cleared', 'service credits', 'credits refunded')"
        ") WHERE total > 0",
    ),
)
"""Migration n upgrades version n - 1 to version n. Never edit a released migration."""

VERSION = len(_MIGRATIONS)


def connect(path: Path) -> sqlite3.Connection:
    """Open for writing, creating or upgrading the file. A newer version is refused unchanged."""
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=20, isolation_level=None, check_same_thread=False)
    try:
        outdated = version_of(connection, path) < VERSION
        connection.execute("PRAGMA journal_mode = WAL")
        # In WAL mode, a lower setting can lose the last commits in a power cut.
        connection.execute("PRAGMA synchronous = FULL")
        if outdated:
            upgrade(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Open read-only. This works even on a full or read-only disk."""
    uri = path.absolute().as_uri()
    connection = sqlite3.connect(f"{uri}?mode=ro", uri=True, timeout=20)
    try:
        connection.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.OperationalError:
        # WAL needs a file of shared memory. Exclusive mode keeps that in the process instead.
        connection.close()
        wal = path.with_name(path.name + "-wal").exists()
        mode = "mode=ro&vfs=unix-none" if wal else "immutable=1"
        connection = sqlite3.connect(f"{uri}?{mode}", uri=True)
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Return the file's schema version. Raises `CabinetError` if it is from a newer release."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise CabinetError(
            f"{path} is from a newer Cabinet (version {version}; this one reads up to {VERSION}) "
            "and was left untouched. Upgrade Cabinet, or use another --state-dir."
        )
    return version


def is_damage(error: Exception) -> bool:
    """Whether the error means a corrupt file, rather than a disk or permission problem."""
    code = getattr(error, "sqlite_errorcode", None)
    # A missing table raises SQLITE_ERROR.
    damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    return isinstance(error, sqlite3.DatabaseError) and (code is None or code & 0xFF in damage)


def upgrade(connection: sqlite3.Connection, path: Path) -> None:
    """Run the migrations that the file lacks, in one transaction."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for migration in _MIGRATIONS[version_of(connection, path) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")
