"""Supplies the ROMs' pictures to the frame loop, which never waits for one."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import partial

from cabinet.library.jobs import decode_picture
from cabinet.library.roms import Thumbnail
from cabinet.library.stamps import Stamp, stamp_of
from cabinet.library.worker import InlineWorker, LibraryWorkerError, ProcessWorker
from cabinet.text import escape_controls

CACHE_SIZE = 12
DECODE_TIMEOUT_SECONDS = 20
IDLE_SECONDS = 60
"""The process and its thread end after this long with nothing to decode."""

log = logging.getLogger(__name__)


class Thumbnails:
    """A small cache that a thread fills with the pictures that were last asked for."""

    def __init__(self, in_background: bool) -> None:
        self._in_background = in_background
        self._worker = ProcessWorker() if in_background else InlineWorker()
        self._cache: OrderedDict[str, tuple[Thumbnail, Stamp]] = OrderedDict()
        self._failed: set[str] = set()
        self._wanted: list[str] = []
        self._changed = threading.Condition()
        self._has_thread = self._is_closed = False

    def request(self, paths: Sequence[str]) -> None:
        """Ask for these pictures, the most urgent first, in place of any that are still waiting."""
        with self._changed:
            for path in filter(self._cache.__contains__, paths):
                self._cache.move_to_end(path)
            self._wanted = [path for path in paths if self.is_pending(path)]
            if not self._wanted:
                return
            self._changed.notify()
            if self._in_background and not self._has_thread:
                self._has_thread = True
                threading.Thread(target=self._run, name="pictures", daemon=True).start()
        while not self._in_background and self._wanted:
            self._decode(self._wanted.pop(0))

    def get(self, path: str) -> Thumbnail | None:
        cached = self._cache.get(path)
        return cached[0] if cached else None

    def is_pending(self, path: str) -> bool:
        """Whether there is a picture that has neither been decoded nor failed."""
        return bool(path) and path not in self._cache and path not in self._failed

    def forget_changed(self) -> None:
        """Drop the pictures whose files have changed. It reads the disk."""
        with self._changed:
            cached = list(self._cache.items())
        changed = [path for path, (_, stamp) in cached if stamp_of(path) != stamp]
        with self._changed:
            for path in changed:
                self._cache.pop(path, None)
            self._failed.clear()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._worker.stop()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._wanted or self._is_closed, IDLE_SECONDS)
                if self._is_closed or not self._wanted:
                    # A later thread gets its own worker, since this one is stopped unlocked.
                    worker, self._worker, self._has_thread = self._worker, ProcessWorker(), False
                    break
                path = self._wanted.pop(0)
            if self.is_pending(path):
                self._decode(path)
        worker.stop()

    def _decode(self, path: str) -> None:
        stamp = stamp_of(path)
        try:
            [thumbnail] = self._worker.run(partial(decode_picture, path), DECODE_TIMEOUT_SECONDS)
        except LibraryWorkerError as error:
            if not self._is_closed:
                log.warning("The picture %s is not shown: %s", escape_controls(path), error)
            self._failed.add(path)
            return
        with self._changed:
            self._cache[path] = thumbnail, stamp
            if len(self._cache) > CACHE_SIZE:
                self._cache.popitem(last=False)
