"""Benchmarks a library of 5,000 ROMs, with a gamelist.xml and pictures, against an empty one."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path
from random import Random

from PIL import Image

from cabinet.core.configuration import Configuration
from cabinet.daemon.frame_loop import SWITCH_INTERVAL_SECONDS
from cabinet.daemon.machine import Machine
from cabinet.errors import CabinetError
from cabinet.library.folders import SETTLE_SECONDS
from cabinet.simulator.backend import SIMULATED
from cabinet.store.content import FaultTolerantContentStore
from cabinet.store.state import State
from cabinet.tools.bench import Measurement, percentile, processes
from cabinet.ui.library_screen import open_library
from cabinet.ui.renderer import Renderer
from drivers.clock import MonotonicClock
from games.kit.actions import Device, DeviceKind, Step
from games.kit.easing import TICKS_PER_SECOND
from games.kit.thinking import InlineThinker

ROM_COUNT = 5000
_START_COUNT = 7
_FRAME_COUNT = 600
_BASELINE = "an empty library"
_WORDS = (
    "Amber Bolt Cave Delta Echo Frost Glide Harbour Iron Jungle Kite Lunar Maze Nova Orbit Pilot "
    "Quest River Star Tower Ultra Vector Wave Xenon Yard Zone"
)


def write_roms(folder: Path, count: int) -> None:
    """Fill a folder as a scraper leaves it. The pictures are links to one 640 x 480 PNG."""
    (folder / "images").mkdir(parents=True)
    rng, picture, games = Random(1), folder / "images/first.png", []
    Image.frombytes("RGB", (160, 120), rng.randbytes(57_600)).resize((640, 480)).save(picture)
    for words in rng.sample(list(product(_WORDS.split(), repeat=3)), count):
        title = " ".join(words)
        (folder / f"{title} (World).nes").write_bytes(b"NES")
        os.link(picture, folder / f"images/{title}-image.png")
        games.append(
            f"<game><path>./{title} (World).nes</path><name>{title}</name>"
            f"<desc>{f'{title}. ' * 30}</desc><image>./images/{title}-image.png</image>"
            "<releasedate>19870101T000000</releasedate><genre>Action</genre></game>\n"
        )
    (folder / "gamelist.xml").write_text(f"<gameList>\n{''.join(games)}</gameList>\n")


def measure() -> Iterator[Measurement]:
    """Run the benchmarks, which take about a minute."""
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    with tempfile.TemporaryDirectory() as name:
        full, empty, short = (Path(name, each) for each in ("full", "empty", "short"))
        write_roms(full, ROM_COUNT)
        write_roms(short, 50)
        empty.mkdir()
        time.sleep(SETTLE_SECONDS)
        yield from _measure_daemon(full, empty)
        busy, idle = (_frame_times_ms(folder, scrolls=False) for folder in (full, empty))
        yield _frame_time("during repeated scans", busy, idle, _BASELINE)
        long, brief = (_frame_times_ms(folder, scrolls=True) for folder in (full, short))
        yield _frame_time("while scrolling the list", long, brief, "a list of 50")


def _table(folder: Path) -> str:
    return f"[[library]]\nsystem = 'nes'\nfolder = '{folder}'\n"


def _measure_daemon(full: Path, empty: Path) -> Iterator[Measurement]:
    samples: dict[Path, list[tuple[float, ...]]] = {full: [], empty: []}
    for _, folder in product(range(_START_COUNT), samples):
        with processes.start_daemon(_table(folder)) as daemon:
            start = time.monotonic()
            if folder == empty:  # both must spend as long in attract mode, which loads the games
                time.sleep(samples[full][-1][1])
            daemon.ctl("launch", "nes/")  # it waits for the scan
            scan_seconds = time.monotonic() - start
            missed = daemon.ctl("status")["missed"]
            memory = processes.resident_megabytes(daemon.process.pid)
            samples[folder].append((daemon.startup_seconds, scan_seconds, missed, memory))
    start_up, scan, missed, megabytes = (
        [statistics.median(sample[place] for sample in samples[each]) for each in (full, empty)]
        for place in range(4)
    )
    name = f"start to the first screen with {ROM_COUNT:,} ROMs"
    yield Measurement(name, start_up[0], "s", start_up[1], _BASELINE, 1.1 * start_up[1])
    yield Measurement("from then until they are listed", scan[0], "s", start_up[0], "that start")
    yield Measurement("missed in that time", missed[0], "frames", missed[1], _BASELINE, missed[1])
    yield Measurement("the daemon's memory then", megabytes[0], "MB", megabytes[1], _BASELINE)


def _frame_time(when: str, times: list[float], baseline: list[float], name: str) -> Measurement:
    value, usual = percentile(times, 99), percentile(baseline, 99)
    return Measurement(f"a frame {when}, 99th percentile", value, "ms", usual, name, usual + 1)


def _frame_times_ms(folder: Path, scrolls: bool) -> list[float]:
    """The elapsed time of each tick and redraw, so that waiting for the GIL counts."""
    (config := folder.with_suffix(".toml")).write_text(_table(folder))
    clock, times, interval = MonotonicClock(), [], sys.getswitchinterval()
    with ExitStack() as cleanup:
        sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
        cleanup.callback(sys.setswitchinterval, interval)
        state = cleanup.enter_context(closing(State(folder.with_suffix(".state"))))
        configuration = Configuration(config, state, simulated=True)
        hardware, audio = SIMULATED.make_devices(configuration.settings, clock)
        cleanup.callback(hardware.stop)
        cleanup.callback(audio.close)
        thinker = InlineThinker(lambda game: FaultTolerantContentStore(state.directory, game))
        machine = Machine(configuration, state, hardware, audio, thinker, scans_in_background=True)
        cleanup.callback(machine.close)
        watcher, renderer = machine.library.watcher, Renderer(machine.shell)
        watcher.start()
        if not watcher.wait(processes.TIMEOUT_SECONDS):
            raise CabinetError("The benchmark's ROMs were not scanned.")
        machine.tick(clock.now())
        machine.shell.open_menu("nes")
        if scrolls:
            open_library(machine.context, machine.library.systems["nes"])
        stick = Device("stick1", DeviceKind.STICK)
        for frame in range(_FRAME_COUNT):
            if not scrolls and watcher.wait(0):
                watcher.rescan()
            start = time.perf_counter()
            if scrolls and frame % 6 == 0:
                step = (1, 0) if frame % 60 == 0 else (0, 1)
                machine.shell.screen.handle_action(Step(stick, 0, *step))
            machine.tick(clock.now())
            renderer.paint()
            times.append(1000 * (elapsed := time.perf_counter() - start))
            time.sleep(max(0, 1 / TICKS_PER_SECOND - elapsed))
    return times
