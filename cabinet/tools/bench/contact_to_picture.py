"""Benchmarks the time from a contact's edge to the present call of the first frame that shows it.

The daemon, with a stick on simulated `gpiod` that moves a game's cursor, and a bare pygame loop
each run in a process of their own. In both, a thread closes the contact at the same times.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from cabinet.daemon.frame_delay import FrameDelay
from cabinet.daemon.frame_loop import open_daemon
from cabinet.errors import CabinetError
from cabinet.simulator.backend import SIMULATED
from cabinet.tools.bench import Measurement, percentile
from cabinet.tools.bench.processes import DUMMY_SDL_DRIVERS
from drivers.clock import MILLISECOND, SECOND
from drivers.mocks.controller import contacts_of
from drivers.mocks.panel import SimulatedPanel

_PRESSES = 400
_ALLOWANCE_MS = 1
_FRAME_SECONDS = 1 / 60
_GOLDEN_RATIO = 0.6180339887
"""Steps of this much of a frame spread the edges evenly over it, whatever the loop's phase."""
_CONFIG = 'inputs.stick = { kind = "joystick", pins.left = 5 }'


def measure() -> Iterator[Measurement]:
    """Run each loop, and compare their median and 99th percentile."""
    delays_ms, undelayed_ms, baseline_ms = (_run_process(loop) for loop in _LOOPS)
    for percent, label in ((50, "median"), (99, "99th percentile")):
        value, baseline = percentile(delays_ms, percent), percentile(baseline_ms, percent)
        name = f"From contact to picture, {label}"
        yield Measurement(name, value, "ms", baseline, "bare pygame", baseline + _ALLOWANCE_MS)
        value = percentile(undelayed_ms, percent)
        yield Measurement(f"{name}, with no frame delay", value, "ms", baseline, "bare pygame")


def _run_process(loop: str) -> list[float]:
    command = [sys.executable, "-P", "-m", __name__, loop, str(_PRESSES)]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | DUMMY_SDL_DRIVERS
    )
    if done.returncode:
        raise CabinetError(f"The {loop} loop did not run:\n{done.stderr[-1000:]}")
    delays_ms: list[float] = json.loads(done.stdout.splitlines()[-1])
    return delays_ms


class _Presser(threading.Thread):
    """Closes a contact, waits for `shown`, and opens it again."""

    def __init__(self, set_contact: Callable[[bool], object], presses: int) -> None:
        super().__init__(daemon=True)
        self._set_contact, self._presses = set_contact, presses
        self._is_shown = threading.Event()
        self._shown_ns = 0
        self.delays_ms: list[float] = []

    def shown(self) -> None:
        """Call this just before presenting the first frame that shows a press."""
        self._shown_ns = time.monotonic_ns()
        self._is_shown.set()

    def run(self) -> None:
        time.sleep(1)  # for the loop to settle
        for press in range(self._presses):
            phase = press * _GOLDEN_RATIO % 1 * _FRAME_SECONDS
            time.sleep(_FRAME_SECONDS + (phase - time.monotonic()) % _FRAME_SECONDS)
            self._is_shown.clear()
            edge_ns = time.monotonic_ns()
            self._set_contact(True)
            if not self._is_shown.wait(10):
                return
            self.delays_ms.append((self._shown_ns - edge_ns) / MILLISECOND)
            time.sleep(_FRAME_SECONDS)
            self._set_contact(False)
            time.sleep(_FRAME_SECONDS)


def _run_daemon(presses: int, has_delay: bool = True) -> list[float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (config := folder / "cabinet.toml").write_text(_CONFIG)
        with open_daemon(config, folder, folder / "control", SIMULATED) as daemon:
            if not has_delay:
                daemon.frame_delay = FrameDelay(0)
            hardware, shell = daemon.machine.hardware, daemon.machine.shell
            assert isinstance(hardware.panel, SimulatedPanel)
            stick = hardware.wiring.inputs["stick"]
            wires, [contact] = (
                hardware.panel.hardware.wires[stick.board],
                contacts_of(stick)["left"],
            )
            shell.launch("tic-tac-toe-3d")
            screen: Any = shell.base
            cursor, flip = screen.run.session.game.board.cursor, daemon.display.flip
            square = cursor.square

            def set_contact(closed: bool) -> None:
                with wires.timeline:
                    wires.set_contact(contact, closed)

            def timed_flip() -> None:
                nonlocal square
                if cursor.square != square:
                    square = cursor.square
                    presser.shown()
                flip()

            daemon.display.flip = timed_flip  # type: ignore[method-assign]
            presser = _Presser(set_contact, presses)
            daemon.frame()
            while daemon.preparer.has_work:  # the baseline has no start-up work left either
                daemon.frame()
            presser.start()
            while presser.is_alive():
                daemon.frame()
                daemon.wait_for_tick()
    return presser.delays_ms


def _run_bare_pygame(presses: int) -> list[float]:
    pygame.display.init()
    screen = pygame.display.set_mode((640, 360), pygame.FULLSCREEN | pygame.SCALED)
    levels = [False]
    (presser := _Presser(levels.append, presses)).start()
    next_frame_ns, edges_seen = time.monotonic_ns(), 1
    while presser.is_alive():
        pygame.event.pump()
        new_levels = levels[edges_seen:]
        edges_seen += len(new_levels)
        screen.fill("white" if levels[-1] else "black")
        if any(new_levels):
            presser.shown()
        pygame.display.flip()
        next_frame_ns += SECOND // 60
        time.sleep(max(0, next_frame_ns - time.monotonic_ns()) / SECOND)
    return presser.delays_ms


_LOOPS: dict[str, Callable[[int], list[float]]] = {
    "daemon": _run_daemon,
    "undelayed": partial(_run_daemon, has_delay=False),
    "bare": _run_bare_pygame,
}

if __name__ == "__main__":
    delays = _LOOPS[sys.argv[1]](int(sys.argv[2]))
    if len(delays) < int(sys.argv[2]):
        sys.exit("A press was never shown.")
    print(json.dumps(delays))
