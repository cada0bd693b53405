"""Runs a program and all its children as one process group."""

import errno
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cabinet.errors import CabinetError
from cabinet.programs.launch import Launch
from cabinet.programs.output import OutputRelay

QUIT_TIMEOUT_SECONDS = 5.0
"""The time a program gets to save and quit. It is part of the 7 s that the daemon has to stop."""
QUIT_KEY_SECONDS = 3.0
"""The part of that time for which a program with a quit key is spared SIGTERM."""
_KILL_TIMEOUT_SECONDS = 0.5
_PROC = Path("/proc")
_OUTPUT_TIMEOUT_SECONDS = 0.25
"""A process that has left the group can keep the output's pipe open for ever."""


class ProcessGroup:
    """A running program. Raises `CabinetError`, with the likely cause, if it cannot start."""

    def __init__(self, launch: Launch, environment: Mapping[str, str]) -> None:
        try:
            # No new session: SDL needs the controlling terminal, to keep key presses away from it.
            self._leader = subprocess.Popen(
                launch.command,
                cwd=launch.directory or None,
                env={**os.environ, **environment, **launch.environment},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                process_group=0,
            )
        except OSError as error:
            raise CabinetError(_explain_start_error(launch, error)) from None
        assert self._leader.stdout is not None
        self.output = OutputRelay(self._leader.stdout)
        self.was_killed = False
        self._has_helpers = launch.has_helpers
        self._was_terminated = self._was_leader_terminated = False
        self._asked_at: float | None = None
        self._emptied_at: float | None = None

    @property
    def status(self) -> int | None:
        """The first process's exit status, or minus its signal. None while it runs."""
        return self._leader.poll()

    def has_open(self, path: str) -> bool:
        """Whether any of its processes has this file open."""
        for folder in _members(self._leader.pid):
            with suppress(OSError):  # it closed a file just then
                if any(str(link.readlink()) == path for link in (folder / "fd").iterdir()):
                    return True
        return False

    def end(self, by_key: bool = False) -> bool:
        """Take the next step in ending the group, without waiting. Call it until it returns True.

        Nothing is then left that could hold the display. With `by_key`, the caller is pressing
        the program's quit key, so SIGTERM comes later.
        """
        now = time.monotonic()
        if self._emptied_at is None and self._is_empty():
            self._emptied_at = now
        if self._emptied_at is not None:
            return self.output.is_finished or now - self._emptied_at > _OUTPUT_TIMEOUT_SECONDS
        if self._asked_at is None:
            self._asked_at = now
            self._signal(signal.SIGCONT)  # a stopped process must run to save
        waited = now - self._asked_at
        awaits_key = by_key and self.status is None and waited < QUIT_KEY_SECONDS
        if not awaits_key and not self._was_terminated:
            self._terminate()
        if waited >= QUIT_TIMEOUT_SECONDS:
            if self.was_killed and waited >= QUIT_TIMEOUT_SECONDS + _KILL_TIMEOUT_SECONDS:
                return True  # it is blocked in a driver
            self.was_killed = True
            self._signal(signal.SIGKILL)
        return False

    def _terminate(self) -> None:
        if not self._has_helpers or self.status is not None:
            self._was_terminated = True
            self._signal(signal.SIGTERM)
        elif not self._was_leader_terminated:
            self._was_leader_terminated = True
            self._leader.terminate()

    def _is_empty(self) -> bool:
        # A zombie can still be signalled, but holds nothing, and init may be slow to reap it.
        return self.status is not None and not (
            self._signal(0) and _has_live_process(self._leader.pid)
        )

    def _signal(self, number: int) -> bool:
        """Signal the group. Returns False if it has no processes left."""
        try:
            os.killpg(self._leader.pid, number)
        except (ProcessLookupError, PermissionError):
            return False
        return True


def describe_status(status: int) -> str:
    if status >= 0:
        return f"ended with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"


def _members(group: int) -> Iterator[Path]:
    """The folder in /proc of each process of a group."""
    for folder in _PROC.glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            if os.getpgid(int(folder.name)) == group:
                yield folder


def _has_live_process(group: int) -> bool:
    for folder in _members(group):
        with suppress(OSError):
            fields = (folder / "stat").read_bytes().rpartition(b")")[2].split()
            state, threads = fields[0], int(fields[17])
            if state not in b"ZX" or threads > 1:
                return True
    return not _PROC.is_dir()


def _explain_start_error(launch: Launch, error: OSError) -> str:
    name, directory = launch.command[0], launch.directory
    if directory and error.filename == directory:
        return f"its directory {directory} cannot be entered: {error.strerror}. Check `directory`."
    if error.errno == errno.ENOENT:
        if shutil.which(Path(directory or "", name).absolute() if "/" in name else name):
            return (
                f"the interpreter that {name} names is missing. Check its #! line, and that it "
                "does not have Windows line endings."
            )
        if " " in name and len(launch.command) == 1:
            return f'there is no program "{name}". Give each word of `command` its own quotes.'
        return f"there is no program {name}. Install it, or give its full path in `command`."
    fixes = {
        errno.EACCES: " Make it readable and executable by this user.",
        errno.ENOEXEC: " A script needs a #! line, and a binary must be built for this computer.",
    }
    return f"{name} cannot be run: {error.strerror}.{fixes.get(error.errno or 0, '')}"
