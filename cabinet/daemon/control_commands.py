"""The daemon's side of `cabinet ctl`."""

import base64
import inspect
import io
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from operator import call
from typing import Any

import pygame

from cabinet.daemon.control_connection import Connection
from cabinet.daemon.event_stream import EventStream
from cabinet.daemon.file_commands import FILE_VERBS, FileCommands
from cabinet.daemon.library_commands import LIBRARY_VERBS, LibraryCommands
from cabinet.daemon.machine import Machine
from cabinet.daemon.main_thread import MainThreadQueue
from cabinet.daemon.operator_commands import OPERATOR_VERBS, OperatorCommands
from cabinet.daemon.pairing_commands import PAIRING_CHANGES, PAIRING_QUERIES, PairingCommands
from cabinet.daemon.phone_commands import PHONE_VERBS, PhoneCommands
from cabinet.daemon.report_commands import REPORT_VERBS, VIEW_VERBS, ReportCommands, ViewCommands
from cabinet.errors import CabinetError
from cabinet.text import escape_controls, match_name
from cabinet.ui.library_screen import launch_rom
from cabinet.ui.loading import LoadingScreen
from cabinet.ui.program_screen import start_program
from drivers.clock import MILLISECOND, MonotonicClock
from drivers.controls import COINS, canonical_control, control_names
from drivers.decoders.ecs import keys_for, typed_text
from drivers.events import InputKind
from drivers.wiring import Switches

VERBS = (
    *("status", "launch", "menu", "screenshot", "marquee", "reload"),
    *("press", "hold", "release", "type"),
)
"""Each is a method of `ControlCommands`."""
PRESS_NS = 40 * MILLISECOND
ARRIVAL_TIMEOUT_SECONDS = 2.0
"""How long to wait for a press to come through the wires. One masked by another never does."""
CONNECT_TIMEOUT_SECONDS = 4.0
"""How long to wait for a lost input, since a serial board takes a while to start."""
LOAD_TIMEOUT_SECONDS = 10.0
"""How long to wait for a game to start, after a press that chose it."""
SAVE_TIMEOUT_SECONDS = 10.0
"""How long `status` waits for what it shows to reach the disk, before it reports a fault."""
MAX_TYPED_CHARACTERS = 10_000
MAX_MARQUEE_CHARACTERS = 1000
MAX_TYPISTS = 8
"""`type` requests take turns. Any more than this would use up the socket's threads."""
_SLOW_DISK_FAULT = "The disk is very slow: the latest credits, scores and moves are not saved yet."

_Runner = Callable[[Callable[[], Any]], Any]
_Move = tuple[str, bool, int]
"""A control, whether it is pressed, and the delay in nanoseconds."""


class ControlCommands:
    """Runs each verb on its client's thread, reaching the machine through the main thread.

    Rules belong in `cabinet.core.operator`, not here.
    """

    def __init__(
        self,
        machine: Machine,
        main_thread: MainThreadQueue,
        screenshot: Callable[[], pygame.Surface],
        details: Callable[[], dict[str, Any]],
        last_picture: Callable[[], pygame.Surface] | None = None,
    ) -> None:
        self._machine = machine
        self._main_thread = main_thread
        self._clock = MonotonicClock()
        self._screenshot = screenshot
        self._details = details
        self._typists = threading.BoundedSemaphore(MAX_TYPISTS)
        self._keyboard = threading.Lock()
        self._verbs: dict[str, tuple[Callable[..., Any], _Runner]] = {}
        self._add_methods(self, VERBS)
        operator_commands = OperatorCommands(machine.operator)
        self._add_methods(operator_commands, OPERATOR_VERBS, self._run_and_wait)
        # There may be no frame after `power`.
        self.add_verb("power", operator_commands.power, main_thread.call)
        pairing_commands = PairingCommands(machine.operator.pairing)
        self._add_methods(pairing_commands, PAIRING_QUERIES, main_thread.call)
        self._add_methods(pairing_commands, PAIRING_CHANGES, self._run_and_save)
        self._add_methods(PhoneCommands(machine), PHONE_VERBS)
        self._add_methods(ReportCommands(machine), REPORT_VERBS, main_thread.call)
        self._add_methods(
            ViewCommands(machine, main_thread, last_picture or screenshot), VIEW_VERBS
        )
        file_commands = FileCommands(machine, main_thread)
        self._add_methods(file_commands, FILE_VERBS, file_commands.run)
        self._add_methods(LibraryCommands(machine.library), LIBRARY_VERBS)
        self.event_stream = EventStream(machine, main_thread)
        self.add_verb("events", self.event_stream.events)

    def add_verb(self, verb: str, action: Callable[..., Any], run: _Runner = call) -> None:
        """Offer a function as a verb. Unless `run` moves it, it runs on the client's thread.

        It gets the request's words, and the `Connection` if it has a parameter `connection`.
        """
        self._verbs[verb] = action, run

    def __call__(
        self, verb: str, arguments: list[str], connection: Connection | None = None
    ) -> Any:
        verb = match_name("verb", verb, self._verbs)
        action, run = self._verbs[verb]
        parameters = inspect.signature(action).parameters
        extra = {"connection": connection} if "connection" in parameters else {}
        names = [name for name in parameters if name not in extra]
        if len(arguments) != len(names):
            expected = " and ".join(map(str.upper, names)) or "no arguments"
            raise CabinetError(f"{verb} takes {expected}.")
        return run(lambda: action(**dict(zip(names, arguments, strict=True)), **extra))

    def _add_methods(self, owner: object, verbs: Sequence[str], run: _Runner = call) -> None:
        for verb in verbs:
            self.add_verb(verb, getattr(owner, verb.replace("-", "_")), run)

    def status(self) -> dict[str, Any]:
        def take() -> dict[str, Any]:
            self._machine.state.commit()
            return self._machine.status() | self._details()

        status = self._main_thread.call(take)
        # A power cut must not undo what is reported, unless a fault says that it can.
        database = self._machine.state.database
        if not database.flush(SAVE_TIMEOUT_SECONDS):
            status["faults"] |= {"disk": escape_controls(database.fault or _SLOW_DISK_FAULT)}
        return status

    def launch(self, game: str) -> None:
        context, shell = self._machine.context, self._machine.shell
        programs = {program.name.strip().lower(): program for program in context.settings.programs}
        others, library = [*context.installed, *programs], self._machine.library
        if game.lower() not in others and (found := library.find(game)):
            self._run_and_wait(lambda: launch_rom(context, *found))
            return
        game = match_name("game", game, [*others, *library.offered])
        if game in context.installed:
            self._run_and_wait(lambda: shell.launch(game))
        else:
            self._run_and_wait(lambda: start_program(context, programs[game], free=True))

    def menu(self) -> None:
        self._run_and_wait(self._machine.shell.open_menu)

    def screenshot(self) -> str:
        """Return a PNG in base64. The client writes the file, so the daemon needs no permission."""
        png = io.BytesIO()
        pygame.image.save(self._main_thread.call(self._screenshot), png, "png")
        return base64.b64encode(png.getvalue()).decode()

    def marquee(self, text: str) -> None:
        if len(text) > MAX_MARQUEE_CHARACTERS:
            raise CabinetError(
                f"The text is over {MAX_MARQUEE_CHARACTERS:,} characters. Shorten it."
            )
        self._run_and_wait(lambda: self._machine.shell.announce(text))

    def reload(self) -> None:
        try:
            self._main_thread.call(self._machine.operator.reload_configuration)
        finally:
            self._main_thread.wait_for_frame()

    def press(self, input: str, control: str) -> None:
        wired = self._machine.hardware.wiring.inputs.get(input.lower())
        duration_ns = PRESS_NS
        if isinstance(wired, Switches) and control.lower() in COINS:
            duration_ns += wired.coin_pulse_ns
        self._send_moves(input, [(control, True, 0), (control, False, duration_ns)])

    def hold(self, input: str, control: str) -> None:
        self._send_moves(input, [(control, True, 0)])

    def release(self, input: str, control: str) -> None:
        self._send_moves(input, [(control, False, 0)])

    def type(self, text: str, connection: Connection) -> None:
        """Type until the text ends or the caller goes. No key is left held."""
        if len(text) > MAX_TYPED_CHARACTERS:
            raise CabinetError(
                f"The text is over {MAX_TYPED_CHARACTERS:,} characters. Nothing was typed."
            )
        inputs = self._main_thread.call(self._machine.input.inputs)
        kinds = (InputKind.ECS, InputKind.KEYBOARD)
        keyboards = [name for kind in kinds for name in inputs if inputs[name].kind is kind]
        if not keyboards:
            raise CabinetError("This cabinet has no keyboard to type on. Use `press` instead.")
        try:
            chords = [keys_for(character) for character in text]
        except ValueError as error:
            raise CabinetError(f"{error} Nothing was typed.") from None
        with self._turn_at_keyboard(connection.is_connected):
            for keys in takewhile(lambda _: connection.is_connected(), chords):
                order = [*((key, True) for key in keys), *((key, False) for key in reversed(keys))]
                moves = [(key, down, index * PRESS_NS) for index, (key, down) in enumerate(order)]
                self._send_moves(keyboards[0], moves, typed_text(keys[-1], set(keys)))

    @contextmanager
    def _turn_at_keyboard(self, is_connected: Callable[[], bool]) -> Iterator[None]:
        with ExitStack() as cleanup:
            if not self._typists.acquire(blocking=False):
                raise CabinetError(f"{MAX_TYPISTS} texts are waiting already. Nothing was typed.")
            cleanup.callback(self._typists.release)
            while not self._keyboard.acquire(timeout=0.1):
                if not is_connected():
                    raise CabinetError("The caller has gone. Nothing was typed.")
            cleanup.callback(self._keyboard.release)
            yield

    def _run_and_wait(self, function: Callable[[], object]) -> object:
        result = self._main_thread.call(function)
        self._main_thread.wait_for_frame()
        return result

    def _run_and_save(self, function: Callable[[], object]) -> object:
        result = self._main_thread.call(function)
        self._machine.state.database.flush(SAVE_TIMEOUT_SECONDS)
        return result

    def _send_moves(self, name: str, moves: Sequence[_Move], text: str = "") -> None:
        """Press and release controls, and wait until a frame has handled them all.

        They are scheduled in advance, because waiting between them on a busy machine could hold a
        control long enough to repeat.
        """
        pipeline = self._machine.input
        inputs = self._main_thread.call(pipeline.inputs)
        name = match_name("input", name, inputs)
        kind, what = inputs[name].kind, f"control on {name}"
        moves = [
            (canonical_control(kind, match_name(what, control, control_names(kind))), down, at)
            for control, down, at in moves
        ]
        if inputs[name].fault and self._machine.configuration.simulated:
            self._wait_until(lambda: not pipeline.inputs()[name].fault, CONNECT_TIMEOUT_SECONDS)

        def schedule() -> Counter[tuple[str, str, bool]]:
            expected, held = pipeline.event_counts.copy(), pipeline.stats.held_on(name)
            now = self._clock.now()
            for control, pressed, delay in moves:
                pipeline.move(name, control, pressed, now + delay, text)
                expected[name, control, pressed] += pressed != (control in held)
                held = held | {control} if pressed else held - {control}
            return expected

        try:
            expected = self._main_thread.call(schedule)
        except ValueError as error:  # the control is not wired
            raise CabinetError(str(error)) from None
        arrival_deadline = time.monotonic() + ARRIVAL_TIMEOUT_SECONDS

        def is_handled() -> bool:
            # A script's next press would be ignored while a game that this one chose is loading.
            if isinstance(self._machine.shell.screen, LoadingScreen):
                return False
            has_arrived = (
                pipeline.event_counts >= expected and not pipeline.bindings.has_delayed_key
            )
            return has_arrived or time.monotonic() >= arrival_deadline

        self._wait_until(is_handled, LOAD_TIMEOUT_SECONDS)

    def _wait_until(self, condition: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self._main_thread.call(condition) and time.monotonic() < deadline:
            pass
