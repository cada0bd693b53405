"""File locks that keep two daemons from sharing a state directory or a control socket."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from cabinet.errors import CabinetError


@contextmanager
def exclusive_lock(descriptor: int, busy_message: str) -> Iterator[None]:
    """Lock an open file, and close it on exit. Raises `CabinetError` if it is already locked."""
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CabinetError(busy_message) from None
        yield
    finally:
        os.close(descriptor)


def open_lock_file(path: Path) -> int:
    """Open or create a file for `exclusive_lock`. Its content and its kind do not matter."""
    create = 0 if path.is_dir() else os.O_CREAT
    return os.open(path, create | os.O_RDONLY | os.O_NONBLOCK, 0o660)


def lock_state_dir(state_dir: Path) -> AbstractContextManager[None]:
    """Lock the directory itself, which needs no write access and ends with the process."""
    try:
        state_dir.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(state_dir, os.O_RDONLY)
    except OSError:
        # No other process can be writing there either, and the database reports the problem.
        return nullcontext()
    message = f"A running cabinet holds {state_dir}. Stop it first, or use another --state-dir."
    return exclusive_lock(descriptor, message)
