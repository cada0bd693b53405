"""Runs the games' AI in a second process, so that it never holds the daemon's GIL."""

import logging
import mmap
import os
import pickle
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from cabinet.daemon import memory
from cabinet.daemon.worker_main import CHECKED_OFFSET, FLAG, STOP_OFFSET, ReplyKind
from drivers.clock import SECOND, Clock, MonotonicClock
from games.kit.thinking import Answer, Job

MAX_CRASHES = 3
"""If the worker dies this many times on one job, the job is assumed to be the cause."""
CANCEL_SECONDS = 2
"""The worker is replaced if a cancelled job is still running after this long."""
SILENCE_SECONDS = 60
"""A job has hung if it neither checks `stopped()` nor sends a note for this long."""
_MAX_REPLIES_PER_FRAME = 200
_MEMORY_CHECK_NS = SECOND // 4

log = logging.getLogger(__name__)


class WorkerError(Exception):
    """A job raised an exception, hung, or kept killing the worker."""


class WorkerProcess:
    """The daemon's `Thinker`. It runs one job at a time, and replaces a dead or stuck worker.

    A job is sent only to an idle worker, so that sending cannot block the frame loop.
    """

    def __init__(self, state_dir: Path, clock: Clock | None = None) -> None:
        self._state_dir = state_dir
        self._clock = clock or MonotonicClock()
        self._flags_fd = _create_flags_file()
        self._flags = mmap.mmap(self._flags_fd, 0)
        self._process: subprocess.Popen[bytes] | None = None
        self._connection: Connection | None = None
        self._job_number = 0
        self._job: tuple[int, str, bytes] | None = None
        """The number, game and pickled job whose answer is wanted."""
        self._running: tuple[int, str, bytes] | None = None
        """The job that the worker has, which was cancelled unless it is `_job`."""
        self._deadline_ns = self._next_memory_check_ns = 0
        self._crashes = 0

    def start(self) -> None:
        """Start the worker if it is not running.

        Call it early to have it ready for the first job.
        """
        if self._process is None:
            daemon_end, worker_end = socket.socketpair()
            shared_fds = (worker_end.fileno(), self._flags_fd)
            worker = [sys.executable, "-P", "-m", "cabinet.daemon.worker_main"]
            with worker_end:
                self._process = subprocess.Popen(
                    [*worker, *map(str, (os.getpid(), *shared_fds)), self._state_dir],
                    stdin=subprocess.DEVNULL,
                    pass_fds=shared_fds,
                    process_group=0,  # so that Ctrl-C reaches only the daemon
                )
            self._connection = Connection(daemon_end.detach())

    def begin(self, game: str, job: Job) -> None:
        self.drop()
        try:
            pickled = pickle.dumps(job)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise WorkerError(
                f"Host.think needs a module-level function and arguments that pickle: {error}"
            ) from error
        self._job_number += 1
        self._job, self._crashes = (self._job_number, game, pickled), 0
        self.update()

    def hurry(self) -> None:
        FLAG.pack_into(self._flags, STOP_OFFSET, self._job_number)

    def drop(self) -> None:
        self.hurry()
        if self._running is self._job:
            self._deadline_ns = self._clock.now() + CANCEL_SECONDS * SECOND
        self._job = None

    def update(self) -> None:
        """Wait out a cancelled job, and then send the next. Call this each frame."""
        if (cancelled := self._running) is not None and cancelled is not self._job:
            try:
                self._receive()
            except (EOFError, OSError):
                self._end_process()
            if self._running is not None and self._clock.now() > self._deadline_ns:
                log.warning(
                    "A cancelled job of %s did not stop within %d s, so the AI worker is being "
                    "replaced. A job must check context.stopped().",
                    *(cancelled[1], CANCEL_SECONDS),
                )
                self._end_process()
                self.start()
        if self._running is None and self._job is not None:
            self.start()
            assert self._connection is not None
            self._running = self._job
            self._extend_deadline()
            with suppress(OSError):  # `collect` will notice that the worker has died
                self._connection.send(self._job)

    def collect(self) -> tuple[tuple[Answer, ...], Answer | None]:
        self.update()
        if self._job is None or self._running is not self._job:
            return (), None
        try:
            replies = self._receive()
        except (EOFError, OSError):
            self._retry(f"the AI worker died {MAX_CRASHES} times on one job")
            return (), None
        notes = tuple(Answer(content) for kind, content in replies if kind == ReplyKind.NOTE)
        if self._running is not None:
            self._check_job(is_active=bool(replies))
            return notes, None
        self._job, (kind, content) = None, replies[-1]
        if kind == ReplyKind.FAILURE:
            raise WorkerError(content)
        return notes, Answer(content)

    def close(self) -> None:
        self._end_process()
        self._flags.close()
        os.close(self._flags_fd)

    def _receive(self) -> list[tuple[str, Any]]:
        """The running job's replies so far. Its last reply leaves the worker idle."""
        assert self._connection is not None
        replies: list[tuple[str, Any]] = []
        while self._running and len(replies) < _MAX_REPLIES_PER_FRAME and self._connection.poll():
            replies.append(self._connection.recv())
            if replies[-1][0] != ReplyKind.NOTE:
                self._running = None
        return replies

    def _check_job(self, is_active: bool) -> None:
        assert self._process is not None
        now = self._clock.now()
        if is_active or FLAG.unpack_from(self._flags, CHECKED_OFFSET)[0]:
            FLAG.pack_into(self._flags, CHECKED_OFFSET, 0)
            self._extend_deadline()
        elif now > self._deadline_ns:
            self._job = None
            self._end_process()
            raise WorkerError(f"its job ran for {SILENCE_SECONDS} s without checking stopped()")
        if now >= self._next_memory_check_ns:
            self._next_memory_check_ns = now + _MEMORY_CHECK_NS
            if memory.resident_bytes(self._process.pid) > memory.GAME_LIMIT_BYTES:
                # The memory may be what earlier jobs leaked, so this one gets a fresh worker.
                self._retry(f"{memory.TOO_MUCH} in one job")

    def _extend_deadline(self) -> None:
        self._deadline_ns = self._clock.now() + SILENCE_SECONDS * SECOND

    def _retry(self, final_error: str) -> None:
        self._end_process()
        self._crashes += 1
        if self._crashes >= MAX_CRASHES:
            self._job = None
            raise WorkerError(final_error)
        log.warning("The AI worker died or ran out of memory, and is being restarted.")
        self.update()

    def _end_process(self) -> None:
        if self._process is not None and self._connection is not None:
            self._connection.close()
            self._process.kill()
            self._process.wait()
        self._process = self._connection = self._running = None


def _create_flags_file() -> int:
    """Return the descriptor of an anonymous file, held in memory where the system allows."""
    if hasattr(os, "memfd_create"):
        descriptor = os.memfd_create("cabinet-worker")
    else:
        with tempfile.TemporaryFile() as file:
            descriptor = os.dup(file.fileno())
    os.ftruncate(descriptor, 2 * FLAG.size)
    return descriptor
