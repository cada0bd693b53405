"""The process that the input-latency benchmark measures: the real daemon, with timestamps added.

It has three inputs, on one of the `BOARD_SETUPS`. One pty is its serial board, or else sets the
contacts of simulated pins. A plain thread reads a second pty for the baseline, and each event is
acknowledged on that one. A line on standard input ends each phase. The results are printed as JSON.
"""

import json
import os
import queue
import select
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from cabinet.daemon.frame_loop import REAL, Daemon, open_daemon
from cabinet.daemon.worker_process import WorkerProcess
from cabinet.simulator.backend import SIMULATED
from drivers.banks import protocol
from drivers.clock import MonotonicClock
from drivers.events import InputEvent, InputKind
from drivers.mocks.controller import contacts_of
from drivers.mocks.panel import SimulatedPanel
from drivers.wiring import (
    Board,
    HandController,
    Header,
    Matrix,
    Mcp23017,
    Switches,
    WiredInput,
    Wiring,
)
from games.attacks.ai.opponents import move_job
from games.kit.thinking import Job

CONTROLS = {"stick": "left", "hand": "disc_e", "keyboard": "up"}
"""The control pressed on each input, in the order of a serial board's slots. All move a cursor."""

_SEARCH_JOB = Job(move_job, ("x5o/7/7/7/7/7/o5x x 0 1", "master", 0))
_ON_ONE_BOARD = f"""
[inputs]
stick = {{ kind = "joystick", board = "BOARD", pins.left = 2 }}
hand = {{ kind = "intellivision", board = "BOARD", pins = {[*range(3, 11)]} }}
[inputs.keyboard]
kind = "ecs"
board = "BOARD"
rows = {[*range(11, 18)]}
columns = {[*range(18, 26)]}
"""
_ON_HEADER = _ON_ONE_BOARD.replace("BOARD", "pi") + "[boards.pi]\nbackend = "
_ON_SERIAL = _ON_ONE_BOARD.replace("BOARD", "panel") + '[boards.panel]\nkind="serial"\nport="PORT"'
_ON_EXPANDERS = f"""
boards = {{ a = {{ kind = "mcp23017" }}, b = {{ kind = "mcp23017", address = 0x21 }} }}
[inputs]
stick = {{ kind = "joystick", board = "a", pins.left = 0 }}
hand = {{ kind = "intellivision", board = "a", pins = {[*range(1, 7), 8, 9]} }}
keyboard = {{ kind = "ecs", board = "b", rows = {[*range(7, 14)]}, columns = {[*range(7), 14]} }}
"""


class BoardSetup(NamedTuple):
    """The configuration of the three inputs on one kind of board."""

    title: str
    config: str
    is_polled: bool = False
    is_serial: bool = False
    repeats: bool = False
    """The board repeats each change every millisecond, as Cabinet's firmware does."""


BOARD_SETUPS = {
    "serial": BoardSetup("serial", _ON_SERIAL, is_serial=True, repeats=True),
    "plain-serial": BoardSetup("serial with no repeats", _ON_SERIAL, is_serial=True),
    "gpiod": BoardSetup("simulated gpiod", _ON_HEADER + '"gpiod"'),
    "gpiozero": BoardSetup("simulated gpiozero", _ON_HEADER + '"gpiozero"'),
    "rpi-gpio": BoardSetup("simulated RPi.GPIO", _ON_HEADER + '"rpi-gpio"', is_polled=True),
    "mcp23017": BoardSetup("simulated MCP23017", _ON_EXPANDERS, is_polled=True),
}
IDLE_CPU_SETUP = BOARD_SETUPS["serial"]
"""The run that also measures the CPU use of idle boards."""


class LatencyRecorder:
    """Runs the daemon's frames while the AI searches, and timestamps each queued input event."""

    def __init__(self, daemon: Daemon, worker: WorkerProcess, baseline_port: str) -> None:
        self._baseline_fd = os.open(baseline_port, os.O_RDWR | os.O_NOCTTY)
        self.event_times: dict[str, list[int]] = {name: [] for name in ("baseline", *CONTROLS)}
        self.late_frames = 0
        self._daemon, self._worker = daemon, worker
        self._stdin_lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._queue_event = daemon.machine.hardware.sink
        daemon.machine.hardware.sink = self._record_event
        worker.begin("attacks", _SEARCH_JOB)
        threading.Thread(target=self._read_stdin, daemon=True).start()

    def run_phase(self) -> None:
        """Run frames until a line arrives on standard input."""
        machine = self._daemon.machine
        while self._stdin_lines.empty():
            queued, ticks = sum(len(self.event_times[name]) for name in CONTROLS), machine.ticks
            self._daemon.frame()
            if machine.ticks > ticks:
                self.late_frames += machine.input.event_counts.total() < queued
            if self._worker.collect()[1] is not None:
                self._worker.begin("attacks", _SEARCH_JOB)
            self._daemon.wait_for_tick()
        if not self._stdin_lines.get():
            sys.exit("The benchmark process has exited.")

    def read_baseline(self) -> None:
        """Timestamp each line on the baseline pty, with no decoding."""
        descriptor = self._baseline_fd
        while select.select([descriptor], [], []) and (data := os.read(descriptor, 4096)):
            self.event_times["baseline"] += [time.monotonic_ns()] * data.count(b"\n")
            os.write(descriptor, b"!")

    def drive_contacts(self, port: str) -> None:
        """Open or close a simulated contact, with no bounce, as soon as its line is read."""
        hardware, splitter = self._daemon.machine.hardware, protocol.LineSplitter()
        assert isinstance(hardware.panel, SimulatedPanel)
        slots = []
        for name, control in CONTROLS.items():
            device = hardware.wiring.inputs[name]
            [contact] = contacts_of(device)[control]
            slots.append((hardware.panel.hardware.wires[device.board], contact))
        descriptor = os.open(port, os.O_RDWR | os.O_NOCTTY)
        os.write(descriptor, protocol.frame(f"W {len(slots) - 1}"))
        while select.select([descriptor], [], []) and (data := os.read(descriptor, 4096)):
            for state in map(protocol.parse, splitter.feed(data)):
                if isinstance(state, protocol.SlotState):
                    wires, contact = slots[state.slot]
                    with wires.timeline:
                        wires.set_contact(contact, bool(state.closed))

    def measure_idle_cpu(self) -> dict[str, float]:
        """The percentage of a core that each idle board's threads use over the next phase."""
        panels = [_start_idle_panel(b, Header(b)) for b in ("gpiod", "gpiozero", "rpi-gpio")]
        panels.append(_start_idle_panel("mcp23017", Mcp23017(interrupt=17)))
        before, start = _cpu_seconds_by_board(), time.monotonic()
        self.run_phase()
        after, seconds = _cpu_seconds_by_board(), time.monotonic() - start
        for panel in panels:
            panel.stop()
        return {name: 100 * (after[name] - before[name]) / seconds for name in before}

    def _record_event(self, event: InputEvent) -> None:
        self._queue_event(event)
        self.event_times.setdefault(event.input, []).append(time.monotonic_ns())
        os.write(self._baseline_fd, b"!")

    def _read_stdin(self) -> None:
        for line in sys.stdin:
            self._stdin_lines.put(line)
        self._stdin_lines.put("")


def _start_idle_panel(name: str, board: Board) -> SimulatedPanel:
    inputs: dict[str, WiredInput] = {
        "stick": Switches(InputKind.JOYSTICK, name, {"fire": 0}),
        "hand": HandController(name, tuple(range(1, 9))),
        "keypad": Matrix(InputKind.KEYPAD, name, (9, 10, 11, 12), (13, 14, 15)),
    }
    panel = SimulatedPanel(Wiring({name: board}, inputs), lambda event: None, MonotonicClock())
    panel.start()
    return panel


def _cpu_seconds_by_board() -> dict[str, float]:
    seconds: dict[str, float] = {}
    for thread in threading.enumerate():
        if thread.name.startswith("board ") and thread.ident:
            used = time.clock_gettime(time.pthread_getcpuclockid(thread.ident))
            seconds[thread.name] = seconds.get(thread.name, 0) + used
    return seconds


def main(setup: BoardSetup, port: str, baseline_port: str, folder: Path) -> None:
    """Run the daemon through each phase, and print the results."""
    (config := folder / "cabinet.toml").touch()
    with (
        open_daemon(
            config, folder, folder / "control", REAL if setup.is_serial else SIMULATED
        ) as daemon,
        closing(WorkerProcess(folder)) as worker,
    ):
        recorder = LatencyRecorder(daemon, worker, baseline_port)
        # A panel takes its sink when it is created, so the inputs are configured only now.
        config.write_text(setup.config.replace("PORT", port))
        daemon.machine.configuration.reload()
        daemon.machine.tick(time.monotonic_ns())
        daemon.machine.shell.launch("tic-tac-toe-3d")
        threading.Thread(target=recorder.read_baseline, daemon=True).start()
        if not setup.is_serial:
            threading.Thread(target=recorder.drive_contacts, args=(port,), daemon=True).start()
        recorder.run_phase()
        idle_cpu = recorder.measure_idle_cpu() if setup is IDLE_CPU_SETUP else {}
        results = {"times": recorder.event_times, "late": recorder.late_frames, "idle": idle_cpu}
        print(json.dumps(results | {"display_open": daemon.display.is_open}), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(BOARD_SETUPS[sys.argv[1]], sys.argv[2], sys.argv[3], Path(scratch))
