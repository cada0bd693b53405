"""Prepares a backup for a running daemon, which may have had it from anyone who is paired.

Only rows are taken from it, into a new database, so none of its triggers or views ever runs there.
"""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from cabinet.store import backups, integrity, schema

CONFIGURATION_KEYS = ("good_configuration", "good_configuration_path", "configuration_cache")
"""These rows of `machine` can stand in for the configuration file, which names the commands that
the cabinet runs. They keep their present values."""
COPIES = 3
"""A restore writes the database this many times: checked, prepared, and as the good copy."""


def prepare(
    source: Path, state_dir: Path, target: Path, is_allowed_setting: Callable[[str], bool]
) -> None:
    """Check and upgrade a backup, and write the database that `Database.replace` takes."""
    name, checked = Path("The file"), target.with_suffix(".checking")
    with backups.explain_restore_errors(name, state_dir):
        backups.check_size(source, name)
        backups.copy(source, checked)
        with closing(schema.connect(checked)) as backup, closing(schema.connect(target)) as new:
            rows = integrity.read_rows(backup)
            rows["overrides"] = {
                key: text for key, text in rows["overrides"].items() if is_allowed_setting(key)
            }
            rows["machine"] = {
                key: text for key, text in rows["machine"].items() if key not in CONFIGURATION_KEYS
            } | _present_configuration(state_dir)
            _check_values(rows)
            new.execute("PRAGMA journal_mode = DELETE")
            with new:
                new.execute("BEGIN")
                for table, values in rows.items():
                    new.executemany(f"INSERT INTO {table} VALUES (?, ?)", values.items())
                content = backup.execute(f"SELECT * FROM {integrity.CONTENT_TABLE}")
                new.executemany(
                    f"INSERT INTO {integrity.CONTENT_TABLE} VALUES (?, ?, ?, ?, ?)", content
                )


def _present_configuration(state_dir: Path) -> dict[str, str]:
    with closing(schema.connect_to_read(state_dir / schema.FILE)) as present:
        rows = integrity.read_table(present, "machine")
    return {key: rows[key] for key in CONFIGURATION_KEYS if key in rows}


def _check_values(rows: integrity.Rows) -> None:
    for table, values in rows.items():
        if not all(integrity.is_readable(table, key, text, {}) for key, text in values.items()):
            raise integrity.DamageError(f"a value in the table {table} cannot be read")
