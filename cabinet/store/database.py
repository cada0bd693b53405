"""Loads the database at start, then writes changes from a background thread."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

from cabinet.store import backups
from cabinet.store.database_file import Changes as Changes
from cabinet.store.database_file import DatabaseFile
from cabinet.store.integrity import RowTypes

RETRY_SECONDS = 5
"""The wait after a failed write, and between looks at whether maintenance is due."""
CLOSE_TIMEOUT_SECONDS = 10
"""Closing normally takes milliseconds. On a slow SD card, waiting is better than losing data."""
MAX_WAITING_JOBS = 10

log = logging.getLogger(__name__)


class Database:
    """A write-behind connection that retries failed writes and recovers from a damaged file.

    A stored value that is not of its type in `types` is replaced by the good copy's, if that is.
    """

    def __init__(self, state_dir: Path, types: RowTypes | None = None) -> None:
        self._state_dir, self._types = state_dir, types or {}
        self._load()
        self._file_lock = threading.Lock()
        self._pending: Changes = {}
        """Only each row's newest value waits here, so a slow disk cannot make it grow."""
        self._jobs: deque[Callable[[], object]] = deque(maxlen=MAX_WAITING_JOBS)
        self._queued_count = self._saved_count = 0
        self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._write_loop, name="store", daemon=True)
        self._thread.start()

    @property
    def fault(self) -> str | None:
        """Why writes are failing, if they are. The changes are kept and retried."""
        return self._file.fault

    @property
    def recovery_message(self) -> str | None:
        """Describes the recovery, if the file was found damaged."""
        return self._file.recovery_message

    def write(self, changes: Changes) -> None:
        """Queue changes to be committed in one transaction. Does not block."""
        with self._changed:
            self._pending.update(changes)
            self._queued_count += 1
            self._changed.notify_all()

    def submit(self, job: Callable[[], object]) -> None:
        """Queue other slow disk work, such as writing a replay. A backlog loses its oldest jobs."""
        with self._changed:
            self._jobs.append(job)
            self._queued_count += 1
            self._changed.notify_all()

    def flush(self, timeout_seconds: float = 30) -> bool:
        """Wait until what is queued now is on disk, or writing fails. Returns whether it is."""
        with self._changed:
            count = self._queued_count
            self._changed.wait_for(
                lambda: self.fault or self._saved_count >= count, timeout_seconds
            )
            return self._saved_count >= count

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(CLOSE_TIMEOUT_SECONDS)

    def replace(self, prepared: Path, reload: Callable[[], None]) -> Path | None:
        """Put another database in place, and return where the old one is kept. This blocks.

        Nothing is written until `reload` has returned. It must take up the new `rows`, and call
        `discard_pending`, both on the thread that makes changes.
        """
        with self._file_lock:
            self._file.close()
            staged = self._state_dir / backups.STAGED_FILE
            try:
                prepared.replace(staged)
                return backups.replace_database(self._state_dir)
            finally:
                self._load()  # which finishes a replacement that failed half way
                is_replaced = not (prepared.exists() or staged.exists())
                backups.delete(staged)
                if is_replaced:
                    reload()

    def discard_pending(self) -> None:
        """Forget the changes that have not been written yet."""
        with self._changed:
            self._pending.clear()
        self.write({})  # so that the writer looks at the file again

    def _load(self) -> None:
        self._file = DatabaseFile(self._state_dir, self._types)
        self.rows = {table: dict(values) for table, values in self._file.rows.items()}
        """JSON values by table and key, as loaded at start or by `replace`."""

    def _write_loop(self) -> None:
        while True:
            with self._file_lock:
                is_last = self._closing
                is_saved = self._write_pending()
                if is_last:
                    self._file.close()
                    return
                if is_saved:
                    self._file.maintain()
            self._wait_for_work(is_saved)

    def _write_pending(self) -> bool:
        with self._changed:
            changes, self._pending = self._pending, {}
            jobs, count = list(self._jobs), self._queued_count
            self._jobs.clear()
        is_saved = not changes or self._file.commit(changes)
        for job in jobs:
            _run(job)
        with self._changed:
            if is_saved:
                self._saved_count = count
            else:
                self._pending = changes | self._pending
            self._changed.notify_all()
        return is_saved

    def _wait_for_work(self, is_saved: bool) -> None:
        with self._changed:
            self._changed.notify_all()  # maintenance may have found a fault
            self._changed.wait_for(
                lambda: self._closing or (is_saved and self._queued_count > self._saved_count),
                RETRY_SECONDS if self._file.needs_maintenance else None,
            )


def _run(job: Callable[[], object]) -> None:
    try:
        job()
    except Exception:
        log.exception("Writing a file failed.")
