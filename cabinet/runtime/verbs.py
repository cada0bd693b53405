"""What `cabinet ctl` can ask. Each verb runs on its caller's thread."""

import base64
import difflib
import inspect
import io
import time
from collections.abc import Callable, Collection
from typing import Any

import pygame

from cabinet.problem import Problem
from cabinet.runtime.errands import Errands
from cabinet.runtime.machine import Machine
from drivers.controls import CONTROLS
from drivers.decoders.ecs import keys_for, text_of
from drivers.events import Kind

PRESS_SECONDS = 0.04
ARRIVAL_SECONDS = 2.0
"""How long a control is given to come through its wires. One masked by another never does."""
GREETING_SECONDS = 4.0
"""How long a lost input is waited for, as a serial board takes a while to start."""


class Verbs:
    def __init__(
        self,
        machine: Machine,
        errands: Errands,
        photograph: Callable[[], pygame.Surface],
        details: Callable[[], dict[str, Any]],
    ) -> None:
        self._machine = machine
        self._errands = errands
        self._photograph = photograph
        self._details = details
        self._verbs: dict[str, Callable[..., Any]] = {
            "status": self.status,
            "launch": self.launch,
            "menu": self.menu,
            "screenshot": self.screenshot,
            "marquee": self.marquee,
            "reload": self.reload,
            "press": self.press,
            "hold": self.hold,
            "release": self.release,
            "type": self.type,
        }

    def __call__(self, verb: str, arguments: list[str]) -> Any:
        action = self._verbs[_known("verb", verb, self._verbs)]
        wanted = inspect.signature(action).parameters
        if len(arguments) != len(wanted):
            raise Problem(f"{verb} takes {' and '.join(map(str.upper, wanted)) or 'nothing'}.")
        return action(*arguments)

    def status(self) -> dict[str, Any]:
        def take() -> dict[str, Any]:
            self._machine.state.commit()
            return self._machine.status() | self._details()

        status = self._errands.ask(take)
        self._machine.state.database.settle()  # nothing is shown that a power cut could undo
        return status

    def launch(self, game: str) -> None:
        game = _known("game", game, self._machine.hall.installed)
        self._do(lambda: self._machine.shell.launch(game))

    def menu(self) -> None:
        self._do(self._machine.shell.open_menu)

    def screenshot(self) -> str:
        """A PNG in base64: the caller writes the file, so the daemon needs no right to."""
        png = io.BytesIO()
        pygame.image.save(self._errands.ask(self._photograph), png, "png")
        return base64.b64encode(png.getvalue()).decode()

    def marquee(self, text: str) -> None:
        self._do(lambda: self._machine.shell.announce(text))

    def reload(self) -> None:
        self._do(self._machine.configuration.reload)
        if error := self._machine.configuration.error:
            raise Problem(f"{error}\nThe cabinet runs on with the settings that it had.")

    def press(self, input: str, control: str) -> None:
        self.hold(input, control)
        time.sleep(PRESS_SECONDS)
        self.release(input, control)

    def hold(self, input: str, control: str) -> None:
        self._move(input, control, True)

    def release(self, input: str, control: str) -> None:
        self._move(input, control, False)

    def type(self, text: str) -> None:
        inputs = self._errands.ask(self._machine.hardware.inputs)
        boards = [n for kind in (Kind.ECS, Kind.KEYBOARD) for n in inputs if inputs[n].kind is kind]
        if not boards:
            raise Problem("This cabinet has no keyboard to type on. Use `press` instead.")
        try:
            chords = [keys_for(character) for character in text]
        except ValueError as error:
            raise Problem(f"{error} Nothing was typed.") from None
        for keys in chords:
            for key in keys:
                self._move(boards[0], key, True, text_of(key, set(keys)))
            for key in reversed(keys):
                self._move(boards[0], key, False)

    def _do(self, errand: Callable[[], object]) -> None:
        self._errands.ask(errand)
        self._errands.await_frame()

    def _move(self, name: str, control: str, pressed: bool, text: str = "") -> None:
        machine = self._machine
        inputs = self._errands.ask(machine.hardware.inputs)
        name = _known("input", name, inputs)
        control = _known(f"control on {name}", control, CONTROLS[inputs[name].kind])
        if inputs[name].fault and machine.configuration.simulated:
            self._await(lambda: not machine.hardware.inputs()[name].fault, GREETING_SECONDS)
        event = (name, control, pressed)

        def move() -> int:
            before = machine.heard[event]
            try:
                machine.hardware.move(name, control, pressed, text=text)
            except ValueError as error:
                raise Problem(str(error)) from None
            return before + (pressed != (control in machine.bindings.held(name)))

        expected = self._errands.ask(move)
        self._await(
            lambda: machine.heard[event] >= expected and not machine.bindings.undecided,
            ARRIVAL_SECONDS,
        )

    def _await(self, condition: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not self._errands.ask(condition) and time.monotonic() < deadline:
            pass


def _known(what: str, name: str, names: Collection[str]) -> str:
    if name.lower() in names:
        return name.lower()
    nearest = difflib.get_close_matches(name.lower(), names, n=1)
    cure = f"Did you mean {nearest[0]}?" if nearest else f"Choose from: {', '.join(names)}."
    raise Problem(f"There is no {what} called {name!r}. {cure if names else 'There are none.'}")
