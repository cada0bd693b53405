"""Runs one external program: hands over the display, sound and controls, and takes them back."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from cabinet.core.audits import count_play
from cabinet.core.game_run import GameManager
from cabinet.core.hardware import Peripherals
from cabinet.errors import CabinetError
from cabinet.input.pipeline import InputPipeline
from cabinet.programs import console
from cabinet.programs.coins import BootTimer, CoinFeeder
from cabinet.programs.forwarding import InputForwarder, PadEvent
from cabinet.programs.launch import Launch, LaunchContext
from cabinet.programs.phone_pads import PhonePads
from cabinet.programs.process import QUIT_TIMEOUT_SECONDS, ProcessGroup, describe_status
from cabinet.programs.status import Failure, Phase, ProgramStatus
from cabinet.programs.taps import Tapper
from cabinet.settings.schema import Settings
from drivers.bridge import uinput
from drivers.bridge.bridge import Bridge
from drivers.bridge.layout import KEYBOARD_NAME, key_effect
from drivers.clock import MILLISECOND, SECOND
from drivers.usb.kernel import EvdevUnavailableError
from drivers.usb.source import ALL_DEVICES

REFUND_WINDOW_NS = 10 * SECOND
"""A program that ends by itself this soon was never played, so it is refunded."""
_UNPLAYABLE_NS = 2 * SECOND
"""Nobody can have played and quit a program this soon."""
_KEY_TAP_NS = 60 * MILLISECOND
_QUIT_KEY_GAP_NS = 900 * MILLISECOND
"""The quit key is repeated, since the first tap may only close a menu."""
_CLOSING_POLL_NS = 10 * MILLISECOND
_STDIN = 0

T = TypeVar("T")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ProgramHost:
    """The parts of the daemon that a run needs."""

    games: GameManager
    pipeline: InputPipeline
    hardware: Peripherals
    faults: dict[str, str | None]
    make_uinput: uinput.DeviceFactory
    sound_environment: Callable[[], dict[str, str]]
    """Returns the variables that select the cabinet's sound output."""
    release_outputs: Callable[[], AbstractContextManager[None]]
    """Gives up the display and the sound while it is entered."""
    windowed: bool


@dataclass
class _Running:
    """A program that has started."""

    launch: Launch
    group: ProcessGroup
    volume: int
    keys: Tapper | None
    coins: CoinFeeder | None
    own_status: int | None = None
    """Its exit status, if it ended without being asked to."""


class ProgramRunner:
    """One run of one program. Call `update` every frame until it returns False. It never waits."""

    def __init__(self, status: ProgramStatus, host: ProgramHost) -> None:
        self.status, self._host = status, host
        self._program, self._games = status.program, host.games
        self._name = status.program.name
        self.forwarder = InputForwarder(
            status.program, host.pipeline, host.hardware, host.games.credits
        )
        self._phones = PhonePads(status, self.forwarder, host.pipeline.phones)
        status.windowed = host.windowed
        self._cleanup = ExitStack()
        self._problems = _in_background(status.program.problems)
        self._opening: Future[Bridge] | None = None
        self._preparing: tuple[LaunchContext, Future[Launch]] | None = None
        self._running: _Running | None = None
        self._now_ns = self._started_ns = self._ended_ns = self._paid = 0
        host.faults.update(program=None, bridge=None)
        self._updates = 0

    def update(self, now: int, settings: Settings) -> bool:
        """Start the program when it is ready, watch it, and end it. Returns False when over."""
        self._now_ns, status = now, self.status
        pad_events = self.forwarder.update(now)
        status.guide = self.forwarder.guide
        if self._running is None:
            self._update_card(settings)
        elif status.phase is Phase.RUNNING:
            self._update_running(self._running, settings, pad_events)
        if self._running is not None and status.phase is Phase.ENDING:
            self._update_ending(self._running)
        if status.phase is Phase.OVER:
            self._cleanup.close()
        return status.phase is not Phase.OVER

    def close(self, settings: Settings) -> None:
        """End the run and wait for it, for when there will be no more frames."""
        self.status.wants_exit = True
        while self.update(self._now_ns + _CLOSING_POLL_NS, settings):
            time.sleep(_CLOSING_POLL_NS / SECOND)

    def _update_card(self, settings: Settings) -> None:
        status = self.status
        self._updates += 1
        try:
            if status.wants_exit:
                status.phase = Phase.OVER
            elif self._program.managed and self._updates == 2:  # the card's first frame is full
                self._open_bridge(needs_keyboard=True)
            elif not self._problems.done():
                return
            elif problems := self._problems.result():
                self._fail("cannot start", problems)
            elif self._program.managed:
                # Its command names the pads, and has the volume as it is when the card ends.
                if self._is_bridge_settled() and status.ready and self._prepared(settings):
                    self._start()
            elif self._prepared(settings) and self._is_bridge_settled() and status.ready:
                self._start()
        except (CabinetError, EvdevUnavailableError) as error:
            self._fail("did not start", [str(error)])

    def _open_bridge(self, needs_keyboard: bool) -> None:
        """It opens in the background, since each of its devices waits for udev."""
        layout = self.forwarder.build_layout()
        if needs_keyboard and KEYBOARD_NAME not in layout.devices:
            layout = replace(layout, extra_devices=(KEYBOARD_NAME,))
        self._opening = _in_background(lambda: Bridge(layout, self._host.make_uinput))
        self._cleanup.callback(self._opening.add_done_callback, _close_bridge)

    def _is_bridge_settled(self) -> bool:
        """Whether the bridge has opened or failed. Only a managed program cannot do without it."""
        if self._opening is None or not self._opening.done():
            return False
        try:
            if self.forwarder.bridge is None:
                self.forwarder.attach(self._opening.result())
        except (CabinetError, EvdevUnavailableError) as error:
            if self._program.managed:
                raise
            if not self._host.faults["bridge"]:
                log.warning("%s", error)
            self._host.faults["bridge"] = str(error)
        return True

    def _prepared(self, settings: Settings) -> bool:
        if self._preparing is None:
            context = self._launch_context(settings)

            def prepare() -> Launch:
                with suppress(OSError):  # only a program that writes there must fail for it
                    context.state_dir.mkdir(exist_ok=True)
                return self._program.prepare(context)

            self._preparing = context, _in_background(prepare)
        if not self._preparing[1].done():
            return False
        launch = self._preparing[1].result()
        if self._opening is None:
            self._open_bridge(needs_keyboard=launch.quit_key is not None)
        return True

    def _launch_context(self, settings: Settings) -> LaunchContext:
        bridge, windowed = self.forwarder.bridge, self._host.windowed
        return LaunchContext(
            bridge.layout if bridge else self.forwarder.build_layout(),
            self._pad_paths(),
            self._games.state.directory.absolute() / "programs",
            settings.sound.volume,
            self._host.sound_environment(),
            0 if windowed else settings.display.rotate,
            settings.display.mirror and not windowed,
            settings.coins.price,
            windowed,
        )

    def _pad_paths(self) -> tuple[str, ...]:
        if (bridge := self.forwarder.bridge) is None:
            return ()
        return tuple(bridge.paths[pad] for pad in bridge.layout.pads if pad in bridge.paths)

    def _start(self) -> None:
        assert self._preparing is not None
        context, launch = self._preparing[0], self._preparing[1].result()
        status, games, bridge = self.status, self._games, self.forwarder.bridge
        if not (status.free or games.credits.can_pay):  # the price or the balance has changed
            games.feedback.ask_for_coin(games.credits)
            status.phase = Phase.OVER
            return
        self._started_ns = self._ended_ns = self._now_ns
        self._paid = 0 if status.free else games.credits.charge()
        environment = dict(self._host.sound_environment())
        if pads := self._pad_paths():  # SDL numbers these first, whatever else is plugged in
            environment["SDL_JOYSTICK_DEVICE"] = ":".join(pads)
        games.feedback.is_muted = True
        self._cleanup.callback(setattr, games.feedback, "is_muted", False)
        self._cleanup.enter_context(self._host.release_outputs())
        if console.is_console(_STDIN):
            self._cleanup.enter_context(console.input_disabled(_STDIN))
        self._cleanup.enter_context(self.forwarder.intercepting())
        self._cleanup.enter_context(self._phones.intercepting(launch.overlay))
        self._running = running = _Running(
            launch, ProcessGroup(launch, environment), context.volume, None, None
        )
        # In a window, the program cannot see the simulated bridge.
        if bridge is not None and not self._host.windowed:
            running.keys = Tapper(bridge, _KEY_TAP_NS, _KEY_TAP_NS)
            status.follows_volume = launch.change_volume is not None
            if self._program.takes_coins:
                boot = BootTimer(
                    self._now_ns,
                    round(launch.boot_seconds * SECOND),
                    lambda: not pads or running.group.has_open(pads[0]),
                )
                running.coins = CoinFeeder(bridge, games.credits, self._program.console_keys, boot)
        status.phase = Phase.RUNNING
        games.state.count(f"programs:{self._name}")
        count_play(games.state, self._name)
        log.info("%s started.", self._name)
        if status.on_start:
            status.on_start()

    def _update_running(
        self, running: _Running, settings: Settings, pad_events: list[PadEvent]
    ) -> None:
        status, now = self.status, self._now_ns
        self._phones.update(now)
        status.seconds_left = self._seconds_left(settings)
        if is_abandoned := status.seconds_left is not None and status.seconds_left <= 0:
            log.info("%s was abandoned.", self._name)
        running.own_status = running.group.status
        has_left = status.wants_exit or is_abandoned or self.forwarder.is_exit_chord_held
        if has_left or running.own_status is not None:
            status.phase, self._ended_ns = Phase.ENDING, now
            self.forwarder.stop_forwarding()
            if running.launch.quit_file:
                _in_background(running.launch.quit_file.touch)
            if running.keys and (bridge := self.forwarder.bridge):
                running.keys = Tapper(bridge, 2 * _KEY_TAP_NS, _QUIT_KEY_GAP_NS)
            return
        if running.coins:
            for event in pad_events:
                running.coins.feed(*event, now)
            running.coins.update(now)
        if running.keys:
            change_volume, volume = running.launch.change_volume, settings.sound.volume
            if change_volume and volume != running.volume:
                for key in change_volume(running.volume, volume):
                    running.keys.tap(key_effect(key))
                running.volume = volume
            running.keys.update(now)
        if self.forwarder.bridge is not None:
            self._host.faults["bridge"] = self.forwarder.bridge.fault

    def _update_ending(self, running: _Running) -> None:
        key, keys = running.launch.quit_key, running.keys
        if key and keys:
            if keys.is_idle(self._now_ns) and running.group.status is None:
                keys.tap(key_effect(key))
            keys.update(self._now_ns)
        if not running.group.end(by_key=bool(key and keys)):
            return
        if running.group.was_killed:
            log.warning(
                "%s did not quit in %d s, and was killed.", self._name, QUIT_TIMEOUT_SECONDS
            )
        self.status.phase = Phase.OVER
        if summary := self._describe_failure(running):
            self._fail(summary, running.group.output.last_lines)
        elif self._paid and running.coins and running.coins.owes_first_coin:
            self._games.credits.refund(self._paid)
            self._games.feedback.notify("No game was played. Credit refunded")

    def _describe_failure(self, running: _Running) -> str | None:
        status, lasted_ns = running.own_status, self._ended_ns - self._started_ns
        if status is None:
            return None
        if status not in running.launch.normal_statuses:
            return describe_status(status)
        # jzIntv's status is the same after a game as without its BIOS.
        is_untouched = self._sees_all_input and self.forwarder.last_input_ns is None
        is_unplayed = is_untouched or lasted_ns < _UNPLAYABLE_NS
        is_suspect = self._paid or (is_unplayed and (status or self._program.managed))
        return "exited at once" if is_suspect and lasted_ns < REFUND_WINDOW_NS else None

    @property
    def _sees_all_input(self) -> bool:
        inputs = self._host.hardware.inputs()
        return ALL_DEVICES not in inputs and self._host.pipeline.inputs().keys() == inputs.keys()

    def _seconds_left(self, settings: Settings) -> int | None:
        """There is no idle limit if the program could be played on controls not seen here."""
        allowed = self._program.idle_seconds
        if not allowed or not settings.usb.others or not self._sees_all_input:
            return None
        return (
            allowed - (self._now_ns - (self.forwarder.last_input_ns or self._started_ns)) // SECOND
        )

    def _fail(self, what: str, details: Sequence[str]) -> None:
        name, has_run = self._name, self._running is not None
        if has_run:
            said = f' It said: "{details[-1]}"' if details else ""
            reason = f"{name} {what}.{said} Its output is in the cabinet's log."
        else:
            reason = f"{name} {what}: {' '.join(details)}"
        log.error("%s", reason)
        self._games.state.count(f"program failures:{name}")
        # An early failure will happen again until the owner fixes it, so it is shown as a fault.
        if is_early := self._ended_ns - self._started_ns < REFUND_WINDOW_NS:
            self._host.faults["program"] = reason
        # A slow computer can take longer to find that a ROM is bad, and a game that fails is free.
        refund = self._paid if is_early or self._program.managed else 0
        if is_early and self._running and self._running.coins:
            refund += self._running.coins.charged
        self._games.credits.refund(refund)
        self.status.failure = Failure(what, tuple(details), has_run, refund)
        self.status.phase = Phase.OVER


def _in_background(work: Callable[[], T]) -> Future[T]:
    """Run a function in its own thread. An unexpected exception becomes a `CabinetError`."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except (CabinetError, EvdevUnavailableError) as error:
            future.set_exception(error)
        except Exception as error:
            log.exception("A program's launch failed.")
            future.set_exception(CabinetError(f"{error}. The details are in the cabinet's log."))

    threading.Thread(target=run, name="launch", daemon=True).start()
    return future


def _close_bridge(future: Future[Bridge]) -> None:
    """In the background, since the kernel waits for each device's readers as it removes it."""
    if future.exception() is None:
        _in_background(future.result().close)
