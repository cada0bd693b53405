"""The real daemon from outside, beside a bare pygame process: start, memory, CPU, missed frames.

Both draw on SDL's dummy display unless SDL_VIDEODRIVER names another.
"""

import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from cabinet.bench import Line
from cabinet.runtime.client import ask

STARTS = 5
SECONDS = 5
BUSY_SECONDS = 15
_BARE = "a bare pygame process"
_CABINET = """
[inputs.stick1]
kind = "joystick"
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21 }

[inputs.console]
kind = "switches"
pins = { start1 = 17, select = 27, reset = 22 }

[marquee]
kind = "max7219"
"""
_SLEEPY = "[attract]\nsleep_seconds = 1\n"


def measure() -> Iterator[Line]:
    starts, bare_starts = [], []
    for _ in range(STARTS):
        with _bare() as bare:
            bare_starts.append(bare.started_in)
        with _cabinet() as cabinet:
            starts.append(cabinet.started_in)
    start, bare_start = statistics.median(starts), statistics.median(bare_starts)
    yield Line("start to the first screen", start, "s", bare_start, _BARE, 3 * bare_start)

    with _bare() as bare:
        bare_cpu, bare_memory = bare.cpu_share(), _megabytes(bare.process.pid)
        bare_missed = -bare.missed()
        time.sleep(BUSY_SECONDS)
        bare_missed += bare.missed()
    with _cabinet() as cabinet:
        cabinet.ask("menu")
        time.sleep(3)
        yield Line("CPU on a still menu", cabinet.cpu_share(), "%", bare_cpu, _BARE, 1.5 * bare_cpu)
        missed = _missed_while_thinking(cabinet) * 60 / BUSY_SECONDS
        bare_rate = bare_missed * 60 / BUSY_SECONDS
        name = "frames missed while the computer thinks and the marquee scrolls"
        yield Line(name, missed, "a minute", bare_rate, _BARE, bare_rate)
        memory = _megabytes(cabinet.process.pid)
        yield Line("the daemon's memory", memory, "MB", bare_memory, _BARE, 2 * bare_memory)
        yield Line(
            "with the thinker", memory + sum(map(_megabytes, cabinet.children())), "MB", limit=150
        )
    with _cabinet(_SLEEPY) as cabinet:
        time.sleep(3)
        yield Line("CPU asleep", cabinet.cpu_share(), "% of a core", limit=1)


class _Running:
    def __init__(self, process: subprocess.Popen[bytes], began: float, control: Path) -> None:
        self.process = process
        self.started_in = time.monotonic() - began
        self._control = control

    def ask(self, *words: str) -> Any:
        return ask(self._control, *words)

    def cpu_share(self) -> float:
        before = self._cpu_seconds()
        time.sleep(SECONDS)
        return 100 * (self._cpu_seconds() - before) / SECONDS

    def children(self) -> list[int]:
        found = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int(stat.read_text().rpartition(")")[2].split()[1]) == self.process.pid:
                    found.append(int(stat.parent.name))
        return found

    def missed(self) -> int:
        assert self.process.stdout is not None
        self.process.send_signal(signal.SIGUSR1)
        return int(self.process.stdout.readline())

    def _cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def _missed_while_thinking(cabinet: _Running) -> int:
    """Level 8 of 3-D Tic-Tac-Toe, given an opening to answer again and again."""
    cabinet.ask("launch", "tic-tac-toe-3d")
    for _ in range(7):
        cabinet.ask("press", "console", "select")
    cabinet.ask("marquee", "The marquee scrolls while the computer thinks")
    before, until = cabinet.ask("status")["missed"], time.monotonic() + BUSY_SECONDS
    while time.monotonic() < until:
        cabinet.ask("press", "console", "reset")
        cabinet.ask("press", "stick1", "fire")
        time.sleep(1)
    return int(cabinet.ask("status")["missed"] - before)


def _megabytes(pid: int) -> float:
    """Resident, counting shared libraries in full."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


@contextmanager
def _spawned(*arguments: str, **env: str) -> Iterator[subprocess.Popen[bytes]]:
    env = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", **os.environ, **env}
    command = [sys.executable, *arguments]
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def _bare() -> Iterator[_Running]:
    began = time.monotonic()
    with _spawned("-P", str(Path(__file__).with_name("_bare_loop.py"))) as process:
        assert process.stdout is not None
        next(line for line in process.stdout if line == b"ready\n")
        yield _Running(process, began, Path())


@contextmanager
def _cabinet(extra: str = "") -> Iterator[_Running]:
    with (
        tempfile.TemporaryDirectory() as scratch,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        config, control = Path(scratch, "cabinet.toml"), Path(scratch, "control")
        config.write_text(_CABINET + extra)
        systemd.bind(f"{scratch}/notify")
        systemd.settimeout(120)
        run = ("run", "--simulate", f"--config={config}", f"--socket={control}")
        began = time.monotonic()
        with _spawned(
            "-m", "cabinet", *run, f"--state-dir={scratch}", NOTIFY_SOCKET=f"{scratch}/notify"
        ) as process:
            while b"READY=1" not in systemd.recv(4096):
                pass
            running = _Running(process, began, control)
            systemd.close()
            yield running
