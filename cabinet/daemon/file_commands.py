"""The control socket's verbs that carry a file or need a child process."""

import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cabinet import paths
from cabinet.core import uploads
from cabinet.daemon.child_jobs import ChildJobs
from cabinet.daemon.control_connection import Connection
from cabinet.daemon.machine import Machine
from cabinet.daemon.main_thread import MainThreadQueue
from cabinet.errors import CabinetError
from cabinet.store import backups
from cabinet.text import MEGABYTE
from cabinet.ui.program_screen import ProgramScreen
from cabinet.ui.screen import Screen

FILE_VERBS = ("doctor", "packs", "check-pack", "add-pack", "remove-pack", "backup", "restore")
"""Each is a method of `FileCommands`."""
MAX_AT_ONCE = 8
"""They take turns, and can take minutes. Any more than this would use up the socket's threads."""
MAX_PACK_BYTES = 50 * MEGABYTE
MAX_BACKUP_BYTES = backups.MAX_DATABASE_MEGABYTES * MEGABYTE


class FileCommands:
    """Its methods block, and run on the client's thread."""

    def __init__(self, machine: Machine, main_thread: MainThreadQueue) -> None:
        self._machine, self._main_thread = machine, main_thread
        self._jobs = ChildJobs(machine.state.directory)
        self._transfers = machine.state.directory.absolute() / paths.TRANSFERS
        self._allocating = threading.Lock()
        self._places = threading.BoundedSemaphore(MAX_AT_ONCE)
        shutil.rmtree(self._transfers, ignore_errors=True)  # left by a power cut

    def run(self, verb: Callable[[], Any]) -> Any:
        """Run one of the verbs, unless too many are waiting."""
        if not self._places.acquire(blocking=False):
            raise CabinetError(f"The cabinet is busy with {MAX_AT_ONCE} requests. Try again later.")
        try:
            return verb()
        finally:
            self._places.release()

    def doctor(self, connection: Connection) -> Any:
        config = self._machine.configuration.path
        return self._jobs.run("doctor", connection.socket_path, str(config or ""))

    def packs(self) -> Any:
        return self._jobs.run("packs")

    def check_pack(self, name: str, options: str, size: str, connection: Connection) -> Any:
        with self._upload(name, size, MAX_PACK_BYTES, connection) as folder:
            return self._jobs.run("check_pack", name, options, folder=folder)

    def add_pack(self, name: str, options: str, size: str, connection: Connection) -> Any:
        with self._upload(name, size, MAX_PACK_BYTES, connection) as folder:
            return self._jobs.run("add_pack", name, options, folder=folder)

    def remove_pack(self, name: str) -> Any:
        return self._jobs.run("remove_pack", name)

    def backup(self, connection: Connection) -> None:
        name = time.strftime("cabinet-%Y%m%d-%H%M%S.db")
        self._save()
        with self._folder() as folder:
            self._jobs.run("back_up", name, folder=folder)
            connection.send_file({"name": name}, folder / name)

    def restore(self, size: str, connection: Connection) -> dict[str, str | None]:
        name, prepared = "The backup", "prepared.db"
        with self._upload(name, size, MAX_BACKUP_BYTES, connection) as folder, self._jobs.turn():
            self._save()
            self._jobs.run("prepare_restore", name, prepared, folder=folder)
            self._end_play()
            self._save()
            kept = self._machine.state.database.replace(
                folder / prepared, lambda: self._main_thread.call(self._machine.reload_state)
            )
        self._machine.state.database.flush()
        return {"kept": str(kept) if kept else None}

    def _end_play(self) -> None:
        """A game saves as it closes, and a program may be refunded. Both go in the old state."""
        shell = self._machine.shell

        def open_menu() -> Screen:
            closed = shell.base
            shell.open_menu()
            return closed

        if isinstance(closed := self._main_thread.call(open_menu), ProgramScreen):
            while self._main_thread.call(lambda: closed.status.running):  # it is killed if slow
                pass

    def _save(self) -> None:
        self._main_thread.call(lambda: self._machine.state.commit(counters=True))
        self._machine.state.database.flush()

    @contextmanager
    def _upload(
        self, name: str, size: str, max_bytes: int, connection: Connection
    ) -> Iterator[Path]:
        """Receive a file, and yield a temporary folder that holds it under `name`."""
        uploads.check_name(name)
        size_bytes = uploads.parse_size(name, size, max_bytes)
        with self._folder() as folder:
            with (folder / name).open("wb") as file:
                with self._allocating:  # so that two uploads cannot count the same free space
                    uploads.check_room(name, folder, size_bytes)
                    os.posix_fallocate(file.fileno(), 0, size_bytes)
                connection.receive_file(file, size_bytes)
            yield folder

    @contextmanager
    def _folder(self) -> Iterator[Path]:
        """It is on the state's disk: /tmp may be in RAM, and a restore renames a file out of it."""
        try:
            self._transfers.mkdir(0o700, exist_ok=True)
            with TemporaryDirectory(dir=self._transfers) as folder:
                yield Path(folder)
        except (ConnectionError, TimeoutError):
            raise
        except OSError as error:
            raise CabinetError(
                f"Cannot write to {self._transfers.parent}: {error.strerror}. "
                "Check that the disk has free space and is writable."
            ) from error
