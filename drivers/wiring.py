"""What is wired to what: the checked form of the configuration that the drivers are given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from drivers.clock import MILLISECOND
from drivers.events import Kind

Pin = int | str
"""A BCM number on the header, 0-15 on an MCP23017 (port A first), or an Arduino's 22 or "A0"."""


@dataclass(frozen=True)
class Header:
    backend: Literal["gpiod", "gpiozero", "rpi-gpio"] = "gpiod"
    chip: str | None = None
    """A GPIO chip's label or path, where it is not a Pi's own."""


@dataclass(frozen=True)
class Expander:
    address: int = 0x20
    bus: int = 1
    interrupt: int | None = None
    """The header's pin that INTA or INTB is wired to. With none, the chip is polled."""


@dataclass(frozen=True)
class SerialBoard:
    port: str = "auto"
    baud: int = 500_000


Board = Header | Expander | SerialBoard


@dataclass(frozen=True)
class Switches:
    """One contact a control: a joystick, or the console's switches."""

    kind: Kind
    board: str
    pins: Mapping[str, Pin]
    player: int | None = None
    inverted: frozenset[str] = frozenset()
    debounce: int = 5 * MILLISECOND
    coin_pulse: int = 10 * MILLISECOND
    """The shortest closure that counts as a coin. Acceptors give 20 to 100 ms."""


@dataclass(frozen=True)
class HandController:
    board: str
    pins: tuple[Pin, ...]
    """Code bits 0 to 7."""
    player: int | None = None
    settle: int = 4 * MILLISECOND
    kind: Kind = Kind.INTELLIVISION


@dataclass(frozen=True)
class Matrix:
    """A 12-key keypad or an ECS keyboard."""

    kind: Kind
    board: str
    rows: tuple[Pin, ...]
    columns: tuple[Pin, ...]
    player: int | None = None
    debounce: int = 5 * MILLISECOND


WiredInput = Switches | HandController | Matrix


@dataclass(frozen=True)
class Output:
    board: str
    pin: Pin


@dataclass(frozen=True)
class Wiring:
    boards: Mapping[str, Board] = field(default_factory=dict)
    inputs: Mapping[str, WiredInput] = field(default_factory=dict)
    lamps: Mapping[str, Output] = field(default_factory=dict)
    """By the control that each lights, such as "stick1.fire"."""
    grounds: tuple[Output, ...] = ()
    """Pins held low, as the common of nearby switches."""

    def all_boards(self) -> dict[str, Board]:
        """A board that is used but not described is the header."""
        parts = (*self.inputs.values(), *self.lamps.values(), *self.grounds)
        return {**dict.fromkeys((part.board for part in parts), Header()), **self.boards}

    def header(self) -> Header:
        headers = (board for board in self.boards.values() if isinstance(board, Header))
        return next(headers, Header())
