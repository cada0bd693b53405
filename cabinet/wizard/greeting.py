"""Finds out whether a USB serial port has Cabinet's firmware behind it, without waiting."""

from contextlib import suppress
from typing import Any

from cabinet.settings import schema
from cabinet.wizard import rounds
from cabinet.wizard.listener import Found
from drivers.banks import protocol
from drivers.banks.bank import Bank, BankError, Plan
from drivers.banks.serial_bank import SerialBank
from drivers.banks.serial_port import Link
from drivers.clock import MILLISECOND, Clock
from drivers.wiring import Pin

_BOOTLOADER = 2500 * MILLISECOND
"""Opening the port resets an Arduino, and a Mega's bootloader can hang if it is spoken to."""
_GIVE_UP = 4000 * MILLISECOND
_ANALOG_PINS = {"uno": 6, "nano": 6, "mega": 16}
_FORGET = protocol.frame("?")


class _OpenPortBank(SerialBank):
    def close(self) -> None:
        """The port stays open for the next round, since opening it would reset the board."""


class Greeting:
    def __init__(self, name: str, port: str, link: Link, clock: Clock) -> None:
        """`port` is what the configuration will call it."""
        self.name = name
        self._port = port
        self._link = link
        self._clock = clock
        self._opened = clock.now()
        self._asked = False
        self._lines = protocol.LineSplitter()

    def poll(self) -> Found | None:
        """Raises BankError or OSError if it is not such a board."""
        for message in map(protocol.parse, self._lines.feed(self._link.read())):
            if isinstance(message, protocol.Hello) and message.version == protocol.VERSION:
                return self._found(message.model)
        waited = self._clock.now() - self._opened
        if waited >= _GIVE_UP:
            raise BankError("It does not answer. Flash it with `cabinet firmware`.")
        if waited >= _BOOTLOADER and not self._asked:
            self._asked = True
            self._link.write(b"\n" + _FORGET)
        return None

    def close(self) -> None:
        self._link.close()

    def _found(self, model: str) -> Found:
        known: Any = model if model in _ANALOG_PINS else None
        analog = (f"A{n}" for n in range(_ANALOG_PINS.get(model, 0)))
        # A model that is not known is taken to have at least an Uno's twenty pins.
        pins: list[Pin] = [*range(2, protocol.FIRST_ANALOG.get(model, 20)), *analog]
        board = schema.SerialBoard(port=self._port, model=known)
        return Found(self.name, board, pins, rounds.serial_rounds, self._open, self._release)

    def _open(self, plan: Plan) -> Bank:
        self._link.write(_FORGET)
        return _OpenPortBank(self._link, plan, self._clock)

    def _release(self) -> None:
        with suppress(OSError):
            self._link.write(_FORGET)
        self._link.close()
