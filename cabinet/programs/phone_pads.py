"""Puts guests' phones on the players' pads while an external program runs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from cabinet.input.phone_messages import CONTROLS, Layout, View
from cabinet.input.phones import Phone, PhoneInputs
from cabinet.programs.chords import HOLD_SECONDS
from cabinet.programs.forwarding import InputForwarder
from cabinet.programs.guide import used_controls
from cabinet.programs.status import ProgramStatus
from drivers import controls
from drivers.bridge.managed_layout import KEYPAD, STICK, pad_controls
from drivers.clock import SECOND
from drivers.events import ControlEvent, InputKind

_PAD_CONTROLS = (CONTROLS[Layout.STICK] | CONTROLS[Layout.HAND]) - {"quit", "next_player"}
"""A phone's keys never reach a program, where they could be a coin or an emulator's menu."""
_UNKNOWN_USES = {STICK: "Move", "fire": "Button 1", "back": "Button 2", "start": "Start"}
"""The labels for a program that is not managed."""


class PhonePads:
    """The phone that chose the program is player 1. Others get the next pads, and can change."""

    def __init__(self, status: ProgramStatus, forwarder: InputForwarder, phones: PhoneInputs):
        self._status, self._forwarder, self._phones = status, forwarder, phones
        starter = status.starter
        self._players = {starter.name: starter.player or 1} if starter else {}
        self._overlay: Mapping[str, str] = {}
        self._quitting_since_ns: dict[str, int] = {}

    @contextmanager
    def intercepting(self, overlay: Mapping[str, str]) -> Iterator[None]:
        self._overlay, self._phones.intercept = overlay, self._forward
        try:
            yield
        finally:
            self._phones.intercept = None

    def update(self, now: int) -> None:
        """Seat new phones, tell each what to show, and end the program if Quit has been held."""
        phones = [connection.phone for connection in self._phones.connections]
        for phone in phones:
            if phone.name not in self._players and self._pad_count:
                taken = list(self._players.values())
                self._players[phone.name] = min(range(1, self._pad_count + 1), key=taken.count)
        for phone in phones:
            shown = self._status.phone_views.get(phone.name)
            if shown is None or shown.seat != self._seat_of(phone):
                self._status.phone_views = {each.name: self._view_of(each) for each in phones}
        held_since = min(self._quitting_since_ns.copy().values(), default=now)
        self._status.wants_exit |= now - held_since >= HOLD_SECONDS * SECOND

    @property
    def _pad_count(self) -> int:
        bridge = self._forwarder.bridge
        return len(bridge.layout.pads) if bridge else 0

    def _forward(self, event: ControlEvent) -> None:
        """Runs on the phone's own thread, so that the program does not wait for our next frame."""
        player = self._players.get(event.input, 0)
        if event.control == "quit" and event.pressed:
            self._quitting_since_ns[event.input] = event.time
        elif event.control == "quit":
            self._quitting_since_ns.pop(event.input, None)
        elif event.control == "next_player" and event.pressed and self._pad_count:
            self._players[event.input] = player % self._pad_count + 1
        elif event.control in _PAD_CONTROLS:
            self._forwarder.send_to_pad(player, event)

    def _seat_of(self, phone: Phone) -> str:
        return f"Player {self._players[phone.name]}" if self._pad_count else ""

    def _view_of(self, phone: Phone) -> View:
        program = self._status.program
        uses = dict(program.controls or _UNKNOWN_USES) if self._pad_count else {}
        if program.takes_coins:
            uses.pop("select", None)
        used = used_controls(uses)
        on_pad = pad_controls(InputKind.INTELLIVISION, used)
        labels = {name: uses.get(on_pad.get(name, name), "") for name in _PAD_CONTROLS}
        if KEYPAD in uses and {*uses, *self._overlay}.isdisjoint(controls.KEYPAD):
            labels |= {key: key.removeprefix("key_") for key in controls.KEYPAD}
        labels |= self._overlay
        labels["steer"] = labels.pop("disc", uses.get(STICK, ""))
        labels["quit"] = "Hold to quit"
        labels["next_player"] = "Change player" if self._pad_count > 1 else ""
        is_intellivision = KEYPAD in used and "select" not in used
        return View(
            phone.number,
            program.title,
            self._seat_of(phone),
            labels={name: label for name, label in labels.items() if label},
            program_layout=Layout.HAND if is_intellivision else Layout.STICK,
        )
