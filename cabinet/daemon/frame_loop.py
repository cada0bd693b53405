"""The daemon's frame loop, and the code that starts and stops all its parts."""

import gc
import logging
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import pygame

from cabinet.core.configuration import Configuration
from cabinet.core.hardware import Peripherals
from cabinet.core.power import start_power_action
from cabinet.daemon import memory
from cabinet.daemon.control_commands import ControlCommands
from cabinet.daemon.control_server import ControlServer
from cabinet.daemon.effects import EffectsPlayer
from cabinet.daemon.frame_delay import FrameDelay, longest_delay_ns
from cabinet.daemon.frontend import Frontend
from cabinet.daemon.game_monitor import GameMonitor
from cabinet.daemon.hangs import detect_hangs
from cabinet.daemon.machine import Machine
from cabinet.daemon.main_thread import MainThreadQueue
from cabinet.daemon.music import MusicPlayer
from cabinet.daemon.signals import SignalFlags, catch_signals
from cabinet.daemon.systemd import SystemdNotifier
from cabinet.daemon.timestep import FixedTimestep
from cabinet.daemon.worker_process import WorkerProcess
from cabinet.programs.runner import ProgramHost, ProgramRunner
from cabinet.settings.schema import Settings
from cabinet.store.lock import lock_state_dir
from cabinet.store.state import State
from cabinet.ui.program_screen import ProgramScreen
from drivers.bridge import uinput
from drivers.clock import SECOND, Clock, MonotonicClock
from drivers.screen.audio import Audio, AudioSpec
from drivers.screen.display import Display, DisplaySpec
from games.kit.preparation import Preparer

SLEEP_POLL_SECONDS = 0.2
"""The interval between frames while the screen is asleep."""
SWITCH_INTERVAL_SECONDS = 0.00025
"""How long a thread waits for the GIL before it asks for it. An input thread must not wait for a
whole frame, but on a slow core a shorter wait makes it spin. See docs/developers/performance.md."""

log = logging.getLogger(__name__)


class Backend(NamedTuple):
    """How to make the drivers: `REAL`, or the simulator's `SIMULATED`."""

    simulated: bool
    make_devices: Callable[[Settings, Clock], tuple[Peripherals, Audio]]
    make_uinput: uinput.DeviceFactory


def _make_devices(settings: Settings, clock: Clock) -> tuple[Peripherals, Audio]:
    return Peripherals(settings, clock), Audio(AudioSpec(), clock)


REAL = Backend(False, _make_devices, uinput.create_device)


class Daemon:
    """Runs a `Machine` in real time, with a display, a control socket and external programs."""

    def __init__(
        self,
        machine: Machine,
        audio: Audio,
        frontend: Frontend,
        clock: Clock,
        signals: SignalFlags,
        make_uinput: uinput.DeviceFactory,
        each_frame: Sequence[Callable[[], None]] = (),
    ) -> None:
        self.machine = machine
        self.main_thread = MainThreadQueue()
        self.signals = signals
        self.preparer = Preparer()
        self.timestep = FixedTimestep(clock.now())
        self.frame_delay = FrameDelay(longest_delay_ns())
        self.commands = ControlCommands(
            machine, self.main_thread, self._screenshot, self._details, self._last_picture
        )
        self._audio, self._frontend, self._clock = audio, frontend, clock
        self._make_uinput = make_uinput
        self._each_frame = each_frame
        self._music = MusicPlayer(audio, machine.games.installed)
        self._notifier = SystemdNotifier(clock)
        self._display_settings = machine.configuration.settings.display
        self.display = Display(self._display_spec(), clock)
        self._black_frame_drawn = False
        self._still_frames = 0
        self._presented: pygame.Surface | None = None
        self._runner: ProgramRunner | None = None
        self._released_driver: str | None = None
        """The video driver that was in use, while an external program has the display."""

    def run(self) -> None:
        while not self.signals.stop:
            self.frame()
            self.wait_for_tick()
        self._notifier.stopping()
        while self._runner is not None:  # coins count, and the watchdog is fed, while it saves
            self.frame()
            self.wait_for_tick()
        self.machine.tick(self._clock.now())  # a coin may have dropped during the last wait

    def frame(self) -> None:
        machine = self.machine
        self.preparer.begin_frame()
        if self.signals.reload:
            self.signals.reload = False
            machine.configuration.reload()
        if self._released_driver is None:
            self._update_display()
        with self._preparing():
            for due in self.timestep.due(self._clock.now()):
                machine.tick(due)
        self.main_thread.run_pending()
        self._update_program()
        with self._preparing():
            self._update_music()
            if self.display.is_open and self._should_draw():
                self._draw()
        self.commands.event_stream.update()
        for update in self._each_frame:
            update()
        self._notifier.alive(self._systemd_status())
        self._update_power()

    def wait_for_tick(self) -> None:
        """Sleep until the next tick. With vsync, presenting the frame has done most of the wait."""
        if is_asleep := self.machine.shell.asleep:
            self.main_thread.wakeup.wait(SLEEP_POLL_SECONDS)
            self.timestep.restart(self._clock.now())
        while (wait := self.timestep.next - self._clock.now()) > 0:
            time.sleep(wait / SECOND)
        is_steady = self.display.is_open and self.timestep.is_aligned
        has_time = is_steady and not is_asleep and not self.preparer.has_work
        if (wait := wait + self.frame_delay.next_ns(self.timestep.missed, has_time)) > 0:
            self.machine.hardware.has_events.wait(wait / SECOND)

    def close(self) -> None:
        if self._runner is not None:
            self._runner.close(self.machine.configuration.settings)
        self._music.close()
        self.display.close()

    def _preparing(self) -> AbstractContextManager[None]:
        """Only frames that are drawn have slices, so with no display nothing may wait for one."""
        return self.preparer.accepting_requests() if self.display.is_open else nullcontext()

    def _draw(self) -> None:
        self._black_frame_drawn = self.machine.shell.asleep
        self._presented = self._frontend.paint(self.display.size)
        self.display.draw(self._presented)
        with self.preparer.slice():
            self.display.flip()
            if self.display.waits_for_refresh:
                self.timestep.align(self._clock.now())

    def _should_draw(self) -> bool:
        """Draw one black frame when asleep, and one frame in three on an idle menu."""
        shell = self.machine.shell
        if shell.asleep:
            return not self._black_frame_drawn
        self._still_frames = self._still_frames + 1 if shell.is_still else 0
        return self._still_frames % 3 == 0 or self.preparer.has_work

    def _update_music(self) -> None:
        shell, sound = self.machine.shell, self.machine.configuration.settings.sound
        is_muted = shell.base.name == "attract" and (shell.asleep or not sound.attract)
        game, tempo = shell.screen.music
        if is_muted or not sound.volume or self._runner is not None:
            tempo = 0
        self._music.update(game, tempo, sound.music / 100)
        self.machine.other_faults["music"] = self._music.fault

    def _update_program(self) -> None:
        """Keep a runner from when a `ProgramScreen` is the top screen until its program is gone."""
        machine, screen = self.machine, self.machine.shell.screen
        if self._runner is None and isinstance(screen, ProgramScreen) and not self.signals.stop:
            self._runner = ProgramRunner(screen.status, self._program_host())
        if (runner := self._runner) is None:
            return
        is_shown = isinstance(screen, ProgramScreen) and screen.status is runner.status
        runner.status.wants_exit |= self.signals.stop or not is_shown
        if not runner.update(machine.now(), machine.configuration.settings):
            self._runner = None
            if is_shown and isinstance(screen, ProgramScreen):
                screen.leave()

    def _program_host(self) -> ProgramHost:
        machine = self.machine
        return ProgramHost(
            machine.games,
            machine.input,
            machine.hardware,
            machine.other_faults,
            self._make_uinput,
            self._audio.program_environment,
            self._release_outputs,
            windowed=self._frontend.window is not None,
        )

    @contextmanager
    def _release_outputs(self) -> Iterator[None]:
        # The simulator's window holds its controls, so it stays open.
        if self._frontend.window is None:
            self._released_driver = self.display.driver or "headless"
            self.display.close()
            self.machine.other_faults["display"] = None
        self._audio.close()
        try:
            yield
        finally:
            self._released_driver = None
            self._audio.close()  # clears any retry delay from while the program had the card

    def _update_display(self) -> None:
        if (settings := self.machine.configuration.settings.display) != self._display_settings:
            self._display_settings = settings
            self.display.configure(self._display_spec())
        was_open = self.display.is_open
        for event in self.display.poll():
            self.signals.stop |= event.type in (pygame.QUIT, pygame.WINDOWCLOSE)
            self._audio.handle_event(event)
            self._frontend.handle(event, self.display)
        if self.display.is_open and not was_open:
            self._black_frame_drawn = False
            self._audio.close()  # HDMI carries no sound until its picture is set up
        if self._frontend.window is None:
            self.machine.other_faults["display"] = self.display.fault
            self.machine.other_faults["display mode"] = self.display.mode_warning

    def _display_spec(self) -> DisplaySpec:
        # The cabinet's rotation does not apply to a PC's window.
        if self._frontend.window is not None:
            return DisplaySpec(window=self._frontend.window)
        return DisplaySpec(**msgspec.structs.asdict(self._display_settings))

    def _update_power(self) -> None:
        machine = self.machine
        action, machine.operator.power_request = machine.operator.power_request, None
        if action is None:
            return
        machine.state.commit(counters=True)
        if machine.configuration.simulated:
            log.info("The simulated cabinet stops, in place of `systemctl %s`.", action.value)
            self.signals.stop = True
        else:
            start_power_action(action, lambda fault: machine.other_faults.update(power=fault))

    def _screenshot(self) -> pygame.Surface:
        return self._frontend.paint(self.display.size).copy()

    def _last_picture(self) -> pygame.Surface:
        """Like a screenshot, but nothing is drawn again while there is a display."""
        if self._presented is None or not self.display.is_open:
            return self._screenshot()
        return self._presented.copy()

    def _details(self) -> dict[str, Any]:
        driver = self.display.driver or self._released_driver
        is_waiting = self.machine.other_faults.get("display")
        return {
            "display": driver or ("waiting" if is_waiting else "headless"),
            "display_mode": self.display.mode and str(self.display.mode),
            "sound_output": self._audio.output and self._audio.output.label,
            "missed": self.timestep.missed,
        }

    def _systemd_status(self) -> str:
        base, faults = self.machine.shell.base, self.machine.shell.frame.faults
        playing = base.name in ("game", "program")
        activity = f"Playing {base.game}" if playing else base.name.capitalize()
        urgent = [faults[part] for part in ("configuration", "display") if part in faults]
        others = [part for part in faults if part not in ("configuration", "display")]
        faulty = [f"Faults: {', '.join(others)}."] if others else []
        return " ".join([f"{activity}.", *urgent, *faulty])[:1000]


@contextmanager
def open_daemon(
    config: Path | None,
    state_dir: Path,
    socket: Path,
    backend: Backend,
    frontend: Callable[[Machine, Clock], Frontend] = Frontend,
) -> Iterator[Daemon]:
    """Yield a daemon ready to run. On exit, turn off the lights, release the pins and save."""
    memory.return_freed_pictures()
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    clock = MonotonicClock()
    with ExitStack() as cleanup:
        signals = cleanup.enter_context(catch_signals())
        control = cleanup.enter_context(closing(ControlServer(socket)))
        cleanup.enter_context(lock_state_dir(state_dir))
        state = cleanup.enter_context(closing(State(state_dir)))
        configuration = Configuration(config, state, backend.simulated)
        worker = cleanup.enter_context(closing(WorkerProcess(state_dir)))
        hardware, audio = backend.make_devices(configuration.settings, clock)
        cleanup.callback(audio.close)
        cleanup.callback(hardware.stop)
        hangs = cleanup.enter_context(detect_hangs())
        effects = cleanup.enter_context(closing(EffectsPlayer(audio)))
        machine = Machine(configuration, state, hardware, effects, worker, scans_in_background=True)
        cleanup.callback(machine.close)
        monitor = GameMonitor(machine, socket.with_name(f"{socket.name}.game"))
        cleanup.callback(monitor.close)
        daemon = Daemon(
            machine,
            audio,
            frontend(machine, clock),
            clock,
            signals,
            backend.make_uinput,
            each_frame=(hangs.reset, effects.update, worker.update, monitor.update),
        )
        cleanup.callback(daemon.close)
        daemon.frame()
        control.serve(daemon.commands)
        hardware.start_marquee()
        audio.open()
        worker.start()
        gc.collect()
        gc.freeze()  # otherwise each full collection scans every start-up object and drops a frame
        machine.library.watcher.start()
        yield daemon
