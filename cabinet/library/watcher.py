"""Keeps the list of systems and their ROMs up to date, on a thread of its own.

It polls the folders' stamps, because inotify misses changes on network shares and new mounts.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from cabinet import paths
from cabinet.library.jobs import scan_in_batches
from cabinet.library.roms import Rom, RomList
from cabinet.library.stamps import Stamp, stamp_of
from cabinet.library.systems import System, find_systems
from cabinet.library.worker import InlineWorker, LibraryWorkerError, ProcessWorker
from cabinet.settings.schema import Settings

POLL_SECONDS = 2
SCAN_TIMEOUT_SECONDS = 600
_STAMPS_PER_PAUSE = 50
_PAUSE_SECONDS = 0.02
"""Between batches of work, so that this thread competes with few frames for the GIL."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class LibrarySystem:
    """A system and what is in its folder. It is replaced, never changed."""

    system: System
    roms: RomList = field(default_factory=RomList)
    is_scanned: bool = False
    missing: tuple[str, ...] = ()
    """What stops every ROM from starting, such as the emulator, each with its fix."""
    folder_problems: tuple[str, ...] = ()

    @property
    def is_listed(self) -> bool:
        """A default folder is only shown once it has a ROM."""
        return self.system.is_configured or bool(self.roms.roms)

    @property
    def problems(self) -> tuple[str, ...]:
        """Everything for the owner to fix, the most serious first."""
        system = self.system
        is_empty = self.is_scanned and not (self.roms.roms or self.folder_problems or system.error)
        return (*self.missing, *self.folder_problems, *([system.how_to_add] if is_empty else ()))


class LibraryWatcher:
    """`systems` may be read from any thread. Without `in_background`, each call scans at once."""

    def __init__(self, in_background: bool, on_scan: Callable[[], None]) -> None:
        self.systems: Mapping[str, LibrarySystem] = {}
        self._in_background, self._on_scan = in_background, on_scan
        self._worker = ProcessWorker() if in_background else InlineWorker()
        self._settings, self._uses_default_folders = Settings(), False
        self._changed = threading.Condition()
        self._requested_count = self._finished_count = 0
        self._is_closed = False
        self._system_stamps: Mapping[str, Stamp] = {}
        self._folder_stamps: dict[str, Mapping[str, Stamp]] = {}
        """By system. One that is left out is scanned at the next poll."""

    def configure(self, settings: Settings, uses_default_folders: bool) -> None:
        is_changed = settings.library != self._settings.library or not self._requested_count
        self._settings, self._uses_default_folders = settings, uses_default_folders
        if is_changed:
            self.rescan()

    def start(self) -> None:
        threading.Thread(target=self._run, name="library", daemon=True).start()

    def rescan(self) -> None:
        with self._changed:
            self._requested_count += 1
            self._changed.notify_all()
        if not self._in_background:
            self.poll()

    def wait(self, timeout_seconds: float) -> bool:
        """Wait for the scans that have been asked for. Returns whether they have finished."""
        with self._changed:
            count = self._requested_count
            return self._changed.wait_for(lambda: self._finished_count >= count, timeout_seconds)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        self._worker.stop()

    def poll(self) -> None:
        """Scan whatever has changed, or everything if `rescan` was called."""
        count = self._requested_count
        try:
            if count > self._finished_count:
                self._folder_stamps.clear()
            if count > self._finished_count or self._has_changed(self._system_stamps):
                self._find_systems()
            for name in sorted(self.systems, key=self._asks_mame):
                stamps = self._folder_stamps.get(name)
                if not self._is_closed and (stamps is None or self._has_changed(stamps)):
                    self._scan(self.systems[name])
                self._check_requirements(self.systems[name])
        finally:
            self._worker.stop()
            with self._changed:
                self._finished_count = count
                self._changed.notify_all()

    def _run(self) -> None:
        while not self._is_closed:
            try:
                self.poll()
            except Exception:
                log.exception("The ROM library could not be updated.")
            with self._changed:
                self._changed.wait_for(
                    lambda: self._is_closed or self._requested_count > self._finished_count,
                    POLL_SECONDS,
                )

    def _asks_mame(self, name: str) -> bool:
        """Such a scan is the slowest, and must not delay the others."""
        emulated = self.systems[name].system.emulated
        return emulated is not None and emulated.profile.emulator == "mame"

    def _find_systems(self) -> None:
        settings, uses_defaults = self._settings, self._uses_default_folders
        watched = [table.profile for table in settings.library if table.profile]
        watched += [str(paths.ROM_FOLDERS)] if uses_defaults else []
        self._system_stamps = {path: stamp_of(path) for path in watched}
        find = partial(find_systems, Settings(library=settings.library), Path("/"), uses_defaults)
        # Detecting the encoding of an owner's profile takes 37 MB, which the daemon would keep.
        has_own_profile = any(table.profile for table in settings.library)
        worker = self._worker if has_own_profile else InlineWorker()
        try:
            found = list(worker.run(find, SCAN_TIMEOUT_SECONDS))
        except LibraryWorkerError:  # the menu must not be left without its systems
            found = [] if self._is_closed else find()
        systems = {}
        for system in found:
            known = self.systems.get(system.name)
            if known is None or known.system != system:
                known = LibrarySystem(system)
                self._folder_stamps.pop(system.name, None)
            systems[system.name] = known
        self.systems = systems

    def _scan(self, known: LibrarySystem) -> None:
        system, problems, is_settled = known.system, [], True
        stamps = {str(system.folder): stamp_of(str(system.folder))}

        def received() -> Iterator[Rom]:
            nonlocal is_settled
            for batch in self._worker.run(partial(scan_in_batches, system), SCAN_TIMEOUT_SECONDS):
                stamps.update(batch.stamps)
                problems.extend(batch.problems)
                is_settled = batch.is_settled
                yield from batch.roms
                self._pause()

        try:
            roms = RomList(() if system.error or _is_empty(system.folder) else received())
        except LibraryWorkerError as error:
            roms, is_settled = known.roms, True
            problems = [f"{system.folder} could not be scanned: {error}. Check its drive."]
        if self._is_closed:
            return
        self._folder_stamps[system.name] = stamps
        if not is_settled:
            del self._folder_stamps[system.name]
        for problem in problems:
            if problem not in known.folder_problems:
                log.warning("%s", problem)
        self._on_scan()
        self._publish(replace(known, roms=roms, is_scanned=True, folder_problems=tuple(problems)))

    def _check_requirements(self, known: LibrarySystem) -> None:
        if known.is_listed and (missing := known.system.missing()) != known.missing:
            self._publish(replace(known, missing=missing))
            if not missing:  # the emulator may know the ROMs' titles
                self._folder_stamps.pop(known.system.name, None)

    def _publish(self, known: LibrarySystem) -> None:
        self.systems = {**self.systems, known.system.name: known}

    def _has_changed(self, stamps: Mapping[str, Stamp]) -> bool:
        for number, (path, stamp) in enumerate(stamps.items(), start=1):
            if stamp_of(path) != stamp:
                return True
            if number % _STAMPS_PER_PAUSE == 0:
                self._pause()
        return False

    def _pause(self) -> None:
        if self._in_background:
            time.sleep(_PAUSE_SECONDS)


def _is_empty(folder: Path) -> bool:
    """The installer's folders are often empty, and need no process to scan them."""
    try:
        with os.scandir(folder) as entries:
            return not any(entries)
    except (OSError, UnicodeError):
        return False
