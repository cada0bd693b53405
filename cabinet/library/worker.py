"""Runs scans and picture decoding in a process of low priority.

They would otherwise hold the daemon's GIL and add to its memory, and a damaged picture could crash
it. The process is started when it is needed.
"""

import os
import resource
import socket
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

MEMORY_LIMIT_BYTES = 1 << 30


class LibraryWorkerError(Exception):
    """A job raised an exception, ran out of time, or ended the process."""


class InlineWorker:
    """Runs each job in the caller's own thread, so that tests need no real time."""

    def run(self, job: Callable[[], Iterable[T]], timeout_seconds: float) -> Iterator[T]:
        """Yield what the job yields. The timeout is for each item."""
        try:
            yield from job()
        except Exception as error:
            raise LibraryWorkerError(_describe(error)) from error

    def stop(self) -> None:
        """End the process, if there is one. Any thread may call this."""


class ProcessWorker(InlineWorker):
    """Runs one job at a time. A job and its items must pickle."""

    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], Connection] | None = None

    def run(self, job: Callable[[], Iterable[T]], timeout_seconds: float) -> Iterator[T]:
        try:
            if (running := self._running) is None or running[0].poll() is not None:
                self._running = running = _start_process()
            connection = running[1]
            connection.send(job)
            while connection.poll(timeout_seconds):
                kind, content = connection.recv()
                if kind == "failure":
                    raise LibraryWorkerError(content)
                if kind == "end":
                    return
                yield content
            reason = f"it took over {timeout_seconds:g} s"
        except (EOFError, OSError):
            reason = "the process that was reading it stopped"
        self.stop()
        raise LibraryWorkerError(reason)

    def stop(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            running[0].kill()
            # One that is reading a hung drive cannot end yet.
            with suppress(subprocess.TimeoutExpired):
                running[0].wait(1)


def _start_process() -> tuple[subprocess.Popen[bytes], Connection]:
    own_end, worker_end = socket.socketpair()
    with own_end, worker_end:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "cabinet.library.worker", str(worker_end.fileno())],
            stdin=subprocess.DEVNULL,
            pass_fds=(worker_end.fileno(),),
            process_group=0,  # so that Ctrl-C reaches only the daemon
        )
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, 10)
        return process, Connection(own_end.detach())


def _describe(error: Exception) -> str:
    return str(error).partition(" <")[0] or type(error).__name__  # Pillow's end in an object


def _serve(connection: Connection) -> None:
    """Run jobs until the daemon's end of the connection closes."""
    while True:
        job: Callable[[], Iterable[Any]] = connection.recv()
        try:
            for item in job():
                connection.send(("item", item))
        except Exception as error:
            connection.send(("failure", _describe(error)))
        else:
            connection.send(("end", None))


if __name__ == "__main__":
    with suppress(OSError, ValueError):
        Path("/proc/self/oom_score_adj").write_text("500")
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES))
    with suppress(EOFError, OSError):
        _serve(Connection(int(sys.argv[1])))
