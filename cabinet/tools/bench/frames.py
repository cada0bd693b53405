"""Benchmarks one frame of each game: a tick of the whole machine, and a full redraw.

It has no limit, since its ratio does not repeat. `make bench-arm` sets the limits for frames.
"""

import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pygame

from cabinet.core.configuration import Configuration
from cabinet.daemon.machine import Machine
from cabinet.daemon.timestep import FixedTimestep
from cabinet.simulator.hardware import SimulatedPeripherals
from cabinet.store.state import State
from cabinet.tools.bench import Measurement, percentile
from cabinet.ui.renderer import Renderer
from drivers.clock import MILLISECOND, VirtualClock
from drivers.screen.audio import AudioSpec, Clip
from drivers.screen.sound_outputs import SoundOutput
from games.kit import catalogue
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.thinking import Answer, InlineThinker

_FRAME_COUNT = ticks(15)
_MODE_TITLES = {Mode.DEMO: "self-play", Mode.PLAY: "set-up screens", Mode.QUICK: "play"}
_RANDOM_CONTROLS = ("up", "down", "left", "right", "fire", "fire", "fire", "back")


class _BaselineScene:
    """A busy picture in plain pygame: a fill, 200 alpha sprites, 50 rectangles and 10 texts."""

    def __init__(self) -> None:
        pygame.font.init()
        self._surface = pygame.Surface((640, 360))
        self._font = pygame.font.Font(None, 24)
        self._sprite = pygame.Surface((32, 32), pygame.SRCALPHA)
        pygame.draw.circle(self._sprite, (255, 160, 40, 180), (16, 16), 16)
        rng = random.Random(1)
        self._positions = [(rng.randrange(608), rng.randrange(328)) for _ in range(200)]

    def draw(self, frame: int) -> None:
        self._surface.fill((10, 10, 30))
        for position in self._positions:
            self._surface.blit(self._sprite, position)
        for position in self._positions[:50]:
            pygame.draw.rect(self._surface, (60, 120, 200), (position, (32, 32)))
        for row in range(10):
            text = self._font.render(f"Player {row} has {frame} points", True, (255, 255, 255))
            self._surface.blit(text, (8, row * 24))


class _NullAudio:
    """Discards all sound."""

    fault: str | None = None

    def configure(self, spec: AudioSpec) -> None:
        pass

    def devices(self) -> list[SoundOutput]:
        return []

    def play(self, clip: Clip) -> None:
        pass


class _TimedThinker(InlineThinker):
    """Totals the AI's CPU time, to be subtracted: on a cabinet the AI runs in another process."""

    cpu_ns = 0

    def collect(self) -> tuple[tuple[Answer, ...], Answer | None]:
        start = time.thread_time_ns()
        try:
            return super().collect()
        finally:
            self.cpu_ns += time.thread_time_ns() - start


def measure() -> Iterator[Measurement]:
    """For each game, measure every mode and report the one with the worst ratio."""
    for game in catalogue.offered(catalogue.GAMES):
        yield max(
            (_measure_mode(game, mode) for mode in _MODE_TITLES), key=lambda each: each.ratio or 0
        )


def _measure_mode(game: str, mode: Mode) -> Measurement:
    value, baseline = (percentile(times, 99) for times in _frame_times_ms(game, mode))
    name = f"{game}, tick and draw, 99th percentile in {_MODE_TITLES[mode]}"
    return Measurement(name, value, "ms", baseline, "the baseline scene")


def _frame_times_ms(game: str, mode: Mode) -> tuple[list[float], list[float]]:
    """The CPU time of each frame, and of the baseline scene drawn after each."""
    clock, thinker, rng = VirtualClock(), _TimedThinker(), random.Random(1)
    scene, timestep = _BaselineScene(), FixedTimestep(clock.now())
    frame_ms: list[float] = []
    baseline_ms: list[float] = []
    with tempfile.TemporaryDirectory() as folder, closing(State(Path(folder))) as state:
        configuration = Configuration(None, state, simulated=True)
        hardware = SimulatedPeripherals(configuration.settings, clock)
        machine = Machine(configuration, state, hardware, _NullAudio(), thinker, seed=1)
        renderer = Renderer(machine.shell)
        for frame in range(_FRAME_COUNT):
            if machine.shell.base.name != "game":
                machine.shell.launch(game, mode)
            if mode is not Mode.DEMO and frame % 15 == 14:
                control = rng.choice(_RANDOM_CONTROLS)
                hardware.move("stick1", control, True)
                hardware.move("stick1", control, False)
            hardware.run_until(timestep.next)
            timestep.due(clock.now())
            start = time.thread_time_ns() - thinker.cpu_ns
            machine.tick(clock.now())
            renderer.paint()
            frame_ms.append((time.thread_time_ns() - thinker.cpu_ns - start) / MILLISECOND)
            start = time.thread_time_ns()
            scene.draw(frame)
            baseline_ms.append((time.thread_time_ns() - start) / MILLISECOND)
        hardware.stop()
    return frame_ms, baseline_ms
