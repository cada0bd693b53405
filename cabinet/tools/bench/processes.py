"""Starts the real daemon or a bare pygame process, and measures it from outside."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from cabinet.core.configuration import Configuration
from cabinet.core.profiles import Profiles
from cabinet.daemon.control_client import send_command
from cabinet.errors import CabinetError
from cabinet.store.state import State

DUMMY_SDL_DRIVERS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
TIMEOUT_SECONDS = 120
_CONFIG = """
[inputs.stick1]
kind = "joystick"
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21 }

[inputs.console]
kind = "switches"
pins = { start1 = 17, select = 27, reset = 22 }

[marquee]
kind = "max7219"
"""


class MeasuredProcess:
    """A process that has just become ready. `folder` holds a daemon's files and socket."""

    def __init__(self, process: subprocess.Popen[bytes], start_time: float, folder: Path) -> None:
        self.process = process
        self.startup_seconds = time.monotonic() - start_time
        self.folder = folder

    def ctl(self, *words: str) -> Any:
        """Send the daemon a `cabinet ctl` command, and return the result."""
        return send_command(self.folder / "control", *words)

    def child_pids(self) -> Iterator[int]:
        """The daemon's worker processes."""
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int(stat.read_text().rpartition(")")[2].split()[1]) == self.process.pid:
                    yield int(stat.parent.name)

    def missed_frames(self) -> int:
        """How many frames the bare pygame process has missed."""
        assert self.process.stdout is not None
        self.process.send_signal(signal.SIGUSR1)
        return int(self.process.stdout.readline())


def cpu_seconds(pid: int) -> float:
    """The CPU time that a process's current threads have used."""
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def cpu_percentages(seconds: float, *processes: MeasuredProcess) -> list[float]:
    """The percentage of one core that each process uses over the same period."""
    before = {each.process.pid: cpu_seconds(each.process.pid) for each in processes}
    time.sleep(seconds)
    return [100 * (cpu_seconds(pid) - used) / seconds for pid, used in before.items()]


def resident_megabytes(pid: int) -> float:
    """A process's resident memory, counting shared libraries in full."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


@contextmanager
def start_bare_pygame() -> Iterator[MeasuredProcess]:
    """Run the baseline process until the block ends."""
    start_time = time.monotonic()
    with start_python(str(Path(__file__).with_name("bare_pygame.py"))) as process:
        assert process.stdout is not None
        next(line for line in process.stdout if line == b"ready\n")
        yield MeasuredProcess(process, start_time, Path())


@contextmanager
def start_daemon(extra_config: str = "", module: str = "cabinet") -> Iterator[MeasuredProcess]:
    """Run a simulated cabinet with a stick, switches and a marquee, and Attacks set to Master."""
    with (
        tempfile.TemporaryDirectory() as name,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify_socket,
    ):
        folder = Path(name)
        (folder / "cabinet.toml").write_text(_CONFIG + extra_config)
        with closing(State(folder / "state")) as state:
            # As on every boot but the first after an edit, the file has been read before.
            Configuration(folder / "cabinet.toml", state, simulated=True)
            Profiles(state).set_default_options("attacks", {"level": "master"})
            state.commit()
        notify_socket.bind(f"{folder}/notify")
        notify_socket.settimeout(TIMEOUT_SECONDS)
        words = "run --simulate --config cabinet.toml --state-dir state --socket control"
        start_time = time.monotonic()
        # The daemon is killed, so its temporary files must be inside this folder.
        variables = {"NOTIFY_SOCKET": f"{folder}/notify", "TMPDIR": name}
        with start_python("-m", module, *words.split(), cwd=folder, **variables) as process:
            try:
                while b"READY=1" not in notify_socket.recv(4096):
                    pass
            except TimeoutError:
                raise CabinetError(
                    "The daemon did not start. Try `cabinet run --simulate`."
                ) from None
            daemon = MeasuredProcess(process, start_time, folder)
            threading.Thread(target=_drain, args=(notify_socket,), daemon=True).start()
            yield daemon


@contextmanager
def start_python(
    *words: str, cwd: Path | None = None, **env: str
) -> Iterator[subprocess.Popen[bytes]]:
    command, env = [sys.executable, "-P", *words], {**DUMMY_SDL_DRIVERS, **os.environ, **env}
    with subprocess.Popen(
        command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def _drain(notify_socket: socket.socket) -> None:
    """If the socket filled up, the daemon would retry its notification on every frame."""
    with suppress(OSError):
        while notify_socket.recv(4096):
            pass
