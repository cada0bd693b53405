"""Benchmarks the uinput bridge's latency, and the daemon's stop time under an external program."""

import json
import queue
import time
from collections.abc import Iterator
from contextlib import closing

from cabinet.errors import CabinetError
from cabinet.tools.bench import Measurement, percentile
from cabinet.tools.bench.processes import TIMEOUT_SECONDS, start_daemon
from drivers.bridge.bridge import Bridge
from drivers.bridge.layout import build_layout
from drivers.clock import MILLISECOND, MonotonicClock
from drivers.events import InputEvent, InputKind, Sink
from drivers.mocks.panel import SimulatedPanel
from drivers.mocks.uinput import MockUinput
from drivers.wiring import Switches, Wiring

_WIRING = Wiring(inputs={"stick": Switches(InputKind.JOYSTICK, "pi", {"fire": 26})})
_PRESS_COUNT = 60
_IGNORES_SIGTERM = json.dumps(["sh", "-c", "trap '' TERM; touch running; sleep 60"])


def measure() -> Iterator[Measurement]:
    """Run the benchmarks."""
    direct = _median_latency_ms(lambda event: None)
    with closing(Bridge(build_layout(_WIRING.inputs), MockUinput().create_device)) as bridge:
        bridged = _median_latency_ms(bridge.send)
    yield Measurement("contact to simulated uinput, median", bridged, "ms", direct, "no bridge")
    idle, busy = _stop_seconds(launch_program=False), _stop_seconds(launch_program=True)
    name = "stop, under a program that ignores SIGTERM"
    yield Measurement(name, busy, "s", idle, "no program", limit=7.0)


def _median_latency_ms(sink: Sink) -> float:
    clock, delays = MonotonicClock(), queue.SimpleQueue[int]()

    def timed_sink(event: InputEvent) -> None:
        sink(event)
        delays.put(clock.now() - event.time)

    panel, samples = SimulatedPanel(_WIRING, timed_sink, clock), []
    panel.start()
    try:
        for _ in range(_PRESS_COUNT):
            panel.hold("stick", "fire")
            samples.append(delays.get(timeout=TIMEOUT_SECONDS) / MILLISECOND)
            panel.release("stick", "fire")
            delays.get(timeout=TIMEOUT_SECONDS)
            time.sleep(0.015)  # until the contact has stopped bouncing
    finally:
        panel.stop()
    return percentile(samples, 50)


def _stop_seconds(launch_program: bool) -> float:
    with start_daemon(f'[[programs]]\nname = "guest"\ncommand = {_IGNORES_SIGTERM}\n') as daemon:
        if launch_program:
            daemon.ctl("launch", "guest")
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not (daemon.folder / "running").exists():
                if time.monotonic() > deadline:
                    raise CabinetError("The daemon did not launch the benchmark's program.")
                time.sleep(0.05)
        start = time.monotonic()
        daemon.process.terminate()
        daemon.process.wait()
        return time.monotonic() - start
