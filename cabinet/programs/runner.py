"""Runs one external program: hands over the display, sound and controls, and takes them back."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass

from cabinet.core.game_run import GameManager
from cabinet.core.hardware import Peripherals
from cabinet.errors import CabinetError
from cabinet.input.pipeline import InputPipeline
from cabinet.programs import console
from cabinet.programs.chords import ChordDetector, ExitChord, available_chords
from cabinet.programs.process import ProcessGroup
from cabinet.settings.schema import Program, Settings
from drivers import controls
from drivers.bridge import uinput
from drivers.bridge.bridge import Bridge
from drivers.bridge.layout import BridgeLayout, build_layout
from drivers.clock import SECOND
from drivers.events import ControlEvent, InputEvent
from drivers.usb.kernel import EvdevUnavailableError
from drivers.usb.source import ALL_DEVICES
from drivers.wiring import Switches
from games.kit import sounds

REFUND_WINDOW_NS = 10 * SECOND
"""A program that ends by itself this soon was never played, so it is refunded."""
_CABINET_CONTROLS = (*controls.COINS, *controls.TOGGLES, "power", "service", "exit")
"""These keep working for the cabinet while a program runs."""
_STDIN = 0

log = logging.getLogger(__name__)


@dataclass
class ProgramStatus:
    """What a `ProgramRunner` and the screen that shows it tell each other."""

    program: Program
    free: bool
    ready: bool = False
    """Set by the screen once the player has had time to read the exit chords."""
    running: bool = False
    chords: Sequence[ExitChord] = ()
    has_exit_switch: bool = False
    seconds_left: int | None = None
    """Until the program is ended for being idle."""


class ProgramRunner:
    """One run of one program. Call `update` every frame until it returns False, then `close`.

    `release_outputs` gives up the display and the sound while it is entered, and yields the
    environment variables that select the same sound output. Faults are reported in `faults`.
    """

    def __init__(
        self,
        status: ProgramStatus,
        games: GameManager,
        pipeline: InputPipeline,
        hardware: Peripherals,
        faults: dict[str, str | None],
        release_outputs: Callable[[], AbstractContextManager[dict[str, str]]],
        make_uinput: uinput.DeviceFactory,
    ) -> None:
        self.status = status
        self._games, self._pipeline, self._hardware = games, pipeline, hardware
        self._faults, self._release_outputs = faults, release_outputs
        self._name = status.program.name
        self._cleanup = ExitStack()
        self._bridge: Bridge | None = None
        self._bridge_future = _open_bridge(build_layout(hardware.wiring.inputs), make_uinput)
        self._cleanup.callback(self._bridge_future.add_done_callback, _close_bridge)
        self._group: ProcessGroup | None = None
        self._now_ns = self._started_ns = self._last_input_ns = self._paid = 0
        self._detector = ChordDetector()
        self._intercepted: deque[ControlEvent] = deque()
        faults.update(program=None, bridge=None)

    def update(self, now: int, settings: Settings) -> bool:
        """Start the program when it is ready, and watch it. Returns False when the run is over."""
        self._now_ns, status, wired = now, self.status, self._hardware.wiring.inputs
        chords = available_chords(self._pipeline.inputs(), wired)
        status.chords = [chord for _, chord in chords]
        status.has_exit_switch = any(
            isinstance(device, Switches) and "exit" in device.pins for device in wired.values()
        )
        self._read_intercepted()
        if self._group is None:
            return self._start() if self._is_bridge_settled() and status.ready else True
        if self._group.has_ended:
            if failure := self._group.failure:
                self._fail(f"{self._name} {failure}. Its output is in the cabinet's log.")
            elif self._paid and now - self._started_ns < REFUND_WINDOW_NS:
                self._fail(f"{self._name} exited at once. Its output is in the cabinet's log.")
            return False
        if any(self._detector.is_held(*chord, now) for chord in chords):
            return False
        status.seconds_left = self._seconds_left(settings)
        if status.seconds_left is not None and status.seconds_left <= 0:
            log.info("%s was abandoned.", self._name)
            return False
        if self._bridge is not None:
            self._faults["bridge"] = self._bridge.fault
        return True

    def close(self) -> None:
        """End the program, and take back the display, sound and controls."""
        self._cleanup.close()
        self._read_intercepted()

    def _seconds_left(self, settings: Settings) -> int | None:
        """There is no idle limit if the program could be played on controls not seen here."""
        allowed, inputs = self.status.program.idle_seconds, self._hardware.inputs()
        has_window_inputs = self._pipeline.inputs().keys() != inputs.keys()
        if not allowed or not settings.usb.others or ALL_DEVICES in inputs or has_window_inputs:
            return None
        return allowed - (self._now_ns - self._last_input_ns) // SECOND

    def _is_bridge_settled(self) -> bool:
        """Whether the bridge has opened or failed. USB controls and exit chords work either way."""
        if not self._bridge_future.done():
            return False
        try:
            self._bridge = self._bridge_future.result()
        except EvdevUnavailableError as error:
            if not self._faults["bridge"]:
                log.warning("%s", error)
            self._faults["bridge"] = str(error)
        return True

    def _start(self) -> bool:
        self._started_ns = self._last_input_ns = self._now_ns
        self._paid = 0 if self.status.free else self._games.credits.charge()
        self.status.running = True
        sound_variables = self._cleanup.enter_context(self._release_outputs())
        if console.is_console(_STDIN):
            self._cleanup.enter_context(console.input_disabled(_STDIN))
        self._pipeline.set_intercept(self._intercept)
        self._cleanup.callback(self._pipeline.set_intercept, None)
        # Of the switches that are already closed, only toggles are deliberate; others may be stuck.
        for name in self._hardware.wiring.inputs:
            for toggle in self._pipeline.stats.held_on(name).intersection(controls.TOGGLES):
                self._forward(ControlEvent(self._now_ns, name, toggle, pressed=True))
        try:
            self._group = ProcessGroup(self.status.program, sound_variables | self._pad_variables())
        except CabinetError as error:
            self._fail(f"{self._name} did not start: {error}")
            return False
        self._cleanup.callback(self._group.end)
        self._games.state.count(f"programs:{self._name}")
        log.info("%s started.", self._name)
        return True

    def _pad_variables(self) -> dict[str, str]:
        """Make SDL number the bridge's pads first, whatever else is plugged in."""
        if self._bridge is None:
            return {}
        paths = self._bridge.paths
        pads = [paths[pad] for pad in self._bridge.layout.pads if pad in paths]
        return {"SDL_JOYSTICK_DEVICE": ":".join(pads)} if pads else {}

    def _intercept(self, event: InputEvent) -> bool:
        """Runs on the input's own thread, so that the program does not wait for our next frame."""
        self._last_input_ns = self._now_ns
        if not isinstance(event, ControlEvent):
            return True
        # A coin that buys one of the cabinet's credits must not buy one in the program too.
        is_coin = event.pressed and self._function_of(event) in controls.COINS
        if not (is_coin and self._games.credits.price):
            self._forward(event)
        self._intercepted.append(event)
        return self._consumes(event)

    def _consumes(self, event: ControlEvent) -> bool:
        """Whether to hide an event from the pipeline, so it sees no stuck switch or service chord.

        Releases always pass, as the button that chose the program may still be held.
        """
        return event.pressed and self._function_of(event) not in _CABINET_CONTROLS

    def _function_of(self, event: ControlEvent) -> str:
        return self._pipeline.button_map.function_of(event.input, event.control)

    def _forward(self, event: ControlEvent) -> None:
        if self._bridge is not None:
            self._bridge.send(event)

    def _read_intercepted(self) -> None:
        while self._intercepted:
            event = self._intercepted.popleft()
            self._detector.feed(event)
            if self._consumes(event):  # `cabinet ctl press` waits for this count
                self._pipeline.event_counts[event.input, event.control, event.pressed] += 1

    def _fail(self, reason: str) -> None:
        log.error("%s", reason)
        self._games.state.count(f"program failures:{self._name}")
        # An early failure will happen again until the owner fixes it, so it is shown as a fault.
        if is_early := self._now_ns - self._started_ns < REFUND_WINDOW_NS:
            self._faults["program"] = reason
        self._games.feedback.play(sounds.REFUSE)
        self._games.refund_failed_game(self._name, self._paid if is_early else 0)


def _open_bridge(layout: BridgeLayout, make_uinput: uinput.DeviceFactory) -> Future[Bridge]:
    """Open the bridge in a background thread, since each of its devices waits for udev."""
    future: Future[Bridge] = Future()

    def run() -> None:
        try:
            future.set_result(Bridge(layout, make_uinput))
        except EvdevUnavailableError as error:
            future.set_exception(error)
        except Exception as error:
            log.exception("The bridge failed.")
            future.set_exception(
                EvdevUnavailableError(f"The bridge failed: {error!r}. See the log.")
            )

    threading.Thread(target=run, name="bridge", daemon=True).start()
    return future


def _close_bridge(future: Future[Bridge]) -> None:
    if future.exception() is None:
        future.result().close()
