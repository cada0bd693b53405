"""Benchmarks the real daemon against bare pygame: start time, memory, CPU and missed frames.

Both draw on SDL's dummy display unless SDL_VIDEODRIVER names another.
"""

import statistics
import time
from collections.abc import Iterator

from cabinet.errors import CabinetError
from cabinet.tools.bench import Measurement, processes
from cabinet.tools.bench.processes import MeasuredProcess, start_bare_pygame, start_daemon
from games.kit import catalogue

_MIN_SEARCH_SECONDS = 3
_START_COUNT = 7
_CPU_SAMPLE_SECONDS = 8
_BASELINE = "a bare pygame process"


def measure() -> Iterator[Measurement]:
    """Run the benchmarks, which take about two minutes."""
    yield _start_time()
    with start_bare_pygame() as bare, start_daemon() as daemon:
        daemon.ctl("menu")
        time.sleep(3)
        cpu, bare_cpu = processes.cpu_percentages(_CPU_SAMPLE_SECONDS, daemon, bare)
        yield Measurement("CPU on a still menu", cpu, "%", bare_cpu, _BASELINE, 1.5 * bare_cpu)
        _play_every_game(daemon)
        yield from _frames_missed_under_load(daemon, bare)
        yield from _memory("after playing every game", daemon, bare)
        # An edited file makes the daemon load the encoding detector, which stays in memory.
        with (daemon.folder / "cabinet.toml").open("a") as config:
            config.write("# edited\n")
        daemon.ctl("reload")
        yield from _memory("after it also reloads an edited configuration", daemon, bare)
    with start_daemon("[attract]\nsleep_seconds = 1\n") as daemon:
        time.sleep(3)
        (cpu,) = processes.cpu_percentages(_CPU_SAMPLE_SECONDS, daemon)
        yield Measurement("CPU asleep", cpu, "% of a core", limit=1)


def _start_time() -> Measurement:
    samples = []
    for _ in range(_START_COUNT):
        with start_bare_pygame() as bare:
            pass
        with start_daemon() as daemon:
            samples.append((daemon.startup_seconds, bare.startup_seconds))
    seconds, baseline = map(statistics.median, zip(*samples, strict=True))
    return Measurement("start to the first screen", seconds, "s", baseline, _BASELINE, 4 * baseline)


def _memory(when: str, daemon: MeasuredProcess, bare: MeasuredProcess) -> Iterator[Measurement]:
    pids = (bare.process.pid, daemon.process.pid, *daemon.child_pids())
    baseline, own, *workers = map(processes.resident_megabytes, pids)
    yield Measurement(f"the daemon's memory {when}", own, "MB", baseline, _BASELINE, limit=100)
    yield Measurement(f"memory with the worker {when}", own + sum(workers), "MB", limit=200)


def _play_every_game(daemon: MeasuredProcess) -> None:
    for game in catalogue.offered(catalogue.GAMES):
        daemon.ctl("launch", game)
        for _ in range(5):
            _make_move(daemon)
            time.sleep(0.5)


def _frames_missed_under_load(
    daemon: MeasuredProcess, bare: MeasuredProcess
) -> Iterator[Measurement]:
    """For a minute, Master replies to the same opening move while the marquee scrolls."""

    def totals() -> tuple[float, ...]:
        worker_seconds = sum(map(processes.cpu_seconds, daemon.child_pids()))
        return (
            daemon.ctl("status")["missed"],
            bare.missed_frames(),
            worker_seconds,
            time.monotonic(),
        )

    before = totals()
    while time.monotonic() < before[-1] + 60:
        daemon.ctl("launch", "attacks")
        daemon.ctl("marquee", "The marquee scrolls while the computer thinks")
        _make_move(daemon)
        time.sleep(2.5)
    missed, bare_missed, cpu, elapsed = (b - a for a, b in zip(before, totals(), strict=True))
    if cpu < _MIN_SEARCH_SECONDS:
        raise CabinetError(f"The AI searched for only {cpu:.1f} s, so there was no load.")
    name = "missed in a minute while the AI searches and the marquee scrolls"
    yield Measurement(name, missed, "frames", bare_missed, _BASELINE, bare_missed)
    yield Measurement("the worker's CPU in that minute", 100 * cpu / elapsed, "% of a core")


def _make_move(daemon: MeasuredProcess) -> None:
    for control in ("fire", "right", "fire"):
        daemon.ctl("press", "stick1", control)
