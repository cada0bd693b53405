"""The control panel: every wired input and lamp, on whichever boards they are."""

import threading
import time
from collections.abc import Iterator, Mapping, Set
from functools import partial

from drivers.banks import open_bank
from drivers.banks.bank import Grid, Lines, Plan
from drivers.banks.hardware import Hardware
from drivers.clock import Clock
from drivers.events import InputState, Sink
from drivers.health import Health
from drivers.reader import Reader
from drivers.wiring import Board, HandController, Header, Matrix, Pin, WiredInput, Wiring

_PATIENCE = 0.4
"""Seconds that starting or stopping waits for the boards."""


def group_of(wired: WiredInput) -> Lines | Grid:
    if isinstance(wired, Matrix):
        return Grid(wired.rows, wired.columns)
    return Lines(wired.pins if isinstance(wired, HandController) else tuple(wired.pins.values()))


def _has_pins(wired: WiredInput) -> bool:
    return group_of(wired) != Lines(())


def boards_in_use(wiring: Wiring) -> dict[str, Board]:
    """A board that the wiring names but does not describe is the header."""
    names = [wired.board for wired in wiring.inputs.values() if _has_pins(wired)]
    names += [lamp.board for lamp in wiring.lamps.values()]
    return {name: wiring.boards.get(name, Header()) for name in names}


def _plans(wiring: Wiring, name: str, board: Board) -> Iterator[Plan]:
    groups = {
        key: group_of(wired)
        for key, wired in wiring.inputs.items()
        if wired.board == name and _has_pins(wired)
    }
    outputs = tuple(lamp.pin for lamp in wiring.lamps.values() if lamp.board == name)
    if not (isinstance(board, Header) and board.backend == "gpiod"):
        yield Plan(groups, outputs)
        return
    # Claimed apart, a pin that is taken costs only its own input, and a scan delays no stick.
    yield from (Plan({key: group}) for key, group in groups.items())
    if outputs:
        yield Plan(outputs=outputs)


class Panel:
    """A `Source` that also lights lamps. It starts once; make another for new wiring."""

    def __init__(
        self, wiring: Wiring, sink: Sink, clock: Clock, hardware: Hardware | None = None
    ) -> None:
        self._health = Health(wiring.inputs)
        self._readers: list[Reader] = []
        self._lamps: dict[Reader, dict[str, Pin]] = {}
        self._lit: Set[str] = frozenset()
        self._threads: list[threading.Thread] = []
        for name, wired in wiring.inputs.items():
            if not _has_pins(wired):
                self._health.working(wired.board, name)
        for name, board in boards_in_use(wiring).items():
            for plan in _plans(wiring, name, board):
                inputs = {key: wiring.inputs[key] for key in plan.groups}
                opener = partial(open_bank, board, plan, clock, hardware or Hardware())
                reader = Reader(name, opener, inputs, sink, clock, self._health)
                self._readers.append(reader)
                if plan.outputs:
                    lamps = wiring.lamps.items()
                    self._lamps[reader] = {key: at.pin for key, at in lamps if at.board == name}

    def start(self) -> None:
        for reader in self._readers:
            thread = threading.Thread(target=reader.run, name=f"board {reader.board}", daemon=True)
            self._threads.append(thread)
            thread.start()
        until = time.monotonic() + _PATIENCE
        for reader in self._readers:
            reader.tried.wait(max(0, until - time.monotonic()))

    def stop(self) -> None:
        for reader in self._readers:
            if self._threads:
                reader.stop()
            else:
                reader.close()
        until = time.monotonic() + _PATIENCE
        for thread in self._threads:
            thread.join(max(0, until - time.monotonic()))

    def inputs(self) -> Mapping[str, InputState]:
        return self._health.states

    def set_lamps(self, lit: Set[str]) -> None:
        """Light these lamps and no others. Names that have no lamp are ignored."""
        if lit == self._lit:
            return
        self._lit = frozenset(lit)
        for reader, pins in self._lamps.items():
            reader.set_outputs({pin for lamp, pin in pins.items() if lamp in lit})
