"""Runs slow work in a child process, where it takes none of the daemon's memory, GIL or frames."""

import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cabinet.daemon.control_client import JOB_TIMEOUT_SECONDS
from cabinet.errors import CabinetError

TURN_TIMEOUT_SECONDS = 60
RUN_TIMEOUT_SECONDS = JOB_TIMEOUT_SECONDS - 2 * TURN_TIMEOUT_SECONDS
"""Short enough that the client is still waiting for the error."""


class ChildJobs:
    """Runs the functions of `cabinet.cli._daemon_jobs`, one at a time, since one can take 250 MB.

    Its methods block, so they are for a client's thread.
    """

    def __init__(self, state_dir: Path) -> None:
        self._state_dir = state_dir.absolute()
        self._turn = threading.RLock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Keep other threads' jobs from running."""
        if not self._turn.acquire(timeout=TURN_TIMEOUT_SECONDS):
            raise CabinetError("The cabinet is still busy with another file. Try again later.")
        try:
            yield
        finally:
            self._turn.release()

    def run(self, job: str, *arguments: str, folder: Path | None = None) -> Any:
        """Return the job's result, or raise its `CabinetError`. It runs in `folder`."""
        try:
            with self.turn():
                done = subprocess.run(
                    [sys.executable, "-P", "-m", "cabinet.cli._daemon_jobs"],
                    input=json.dumps([job, str(self._state_dir), *arguments]).encode(),
                    stdout=subprocess.PIPE,
                    cwd=folder,
                    timeout=RUN_TIMEOUT_SECONDS,
                    process_group=0,  # so that Ctrl-C reaches only the daemon
                    check=False,
                )
        except subprocess.TimeoutExpired:
            raise CabinetError(
                f"It was stopped after {RUN_TIMEOUT_SECONDS // 60} minutes. Try a smaller file."
            ) from None
        if done.returncode:
            cause = "It was killed, probably for lack of memory" if done.returncode < 0 else ""
            raise CabinetError(f"{cause or 'It failed'}. See the daemon's log.")
        if "error" in (reply := json.loads(done.stdout)):
            raise CabinetError(reply["error"])
        return reply["result"]
