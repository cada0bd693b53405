"""The bank for pins that this process reads itself: the header's, and an expander's."""

from collections.abc import Callable, Iterator, Sequence, Set
from typing import NamedTuple, Protocol

from drivers.banks.bank import Grid, Lines, Plan, Reading
from drivers.clock import MILLISECOND, Clock
from drivers.wiring import Pin

SCAN_PERIOD = 2 * MILLISECOND
_LOST_EDGE_CHECK = 250 * MILLISECOND
_KEEP_SCANNING = 20 * MILLISECOND
_RISE_TIME = 60_000
"""Four time constants of a 65 k pull-up on 200 pF of cable, in nanoseconds."""


class Edge(NamedTuple):
    time: int
    pin: Pin
    low: bool


class Port(Protocol):
    """Pins set up as a plan asks: sensed ones pulled up, rows floating and outputs low."""

    has_edges: bool

    def read(self, pins: Sequence[Pin]) -> int:
        """A 1 for each of these pins that is low."""

    def pull_low(self, rows: Sequence[Pin], among: Sequence[Pin]) -> None:
        """Ground these rows and float the rest. Driving those high would short two pins."""

    def write(self, high: Set[Pin]) -> None: ...

    def fileno(self) -> int | None:
        """Readable after an edge, where the port has edges."""

    def edges(self) -> Sequence[Edge]:
        """Clear the descriptor, and give the edges behind it where the port records them."""

    def close(self) -> None: ...


class Scanner:
    """Sleeps until an edge where the port has them, and polls where it does not.

    A matrix rests with every row low, so that any key shows on its column, and is scanned only
    while one does.
    """

    lag = 0

    def __init__(self, port: Port, plan: Plan, clock: Clock, pause: Callable[[int], None]) -> None:
        self._port = port
        self._clock = clock
        self._pause = pause
        self._lines = {name: g for name, g in plan.groups.items() if isinstance(g, Lines)}
        self._grids = {name: g for name, g in plan.groups.items() if isinstance(g, Grid)}
        self._bits = {
            pin: (name, 1 << bit)
            for name, lines in self._lines.items()
            for bit, pin in enumerate(lines.pins)
        }
        self._last: dict[str, Reading] = {}
        self._polled = 0
        self._started = False
        self._scan_until = 0

    def poll(self) -> Iterator[Reading]:
        if not self._started:
            self._started = True
            for grid in self._grids.values():
                self._port.pull_low(grid.rows, grid.rows)
            self._pause(_RISE_TIME)
        self._polled = self._clock.now()
        woken = False
        for edge in self._port.edges():
            if edge.pin in self._bits:
                yield from self._follow(edge)
            elif not self._scanning():
                woken = True
        # The levels are read even after edges, since the kernel drops some when it has too many.
        for name, lines in self._lines.items():
            closed = self._port.read(lines.pins)
            yield from self._report(Reading(name, self._clock.now(), closed))
        for name, grid in self._grids.items():
            closed = self._scan(grid)
            yield from self._report(Reading(name, self._clock.now(), closed))
        if woken:
            self._scan_until = self._polled + _KEEP_SCANNING

    def due(self) -> int:
        must_poll = (self._lines or self._grids) and not self._port.has_edges
        return self._polled + (SCAN_PERIOD if must_poll or self._scanning() else _LOST_EDGE_CHECK)

    def fileno(self) -> int | None:
        # A scan makes edges of its own, and would wake itself for ever.
        return None if self._scanning() else self._port.fileno()

    def set_outputs(self, high: Set[Pin]) -> None:
        self._port.write(high)

    def close(self) -> None:
        self._port.close()

    def _scanning(self) -> bool:
        return self._polled < self._scan_until

    def _follow(self, edge: Edge) -> Iterator[Reading]:
        name, bit = self._bits[edge.pin]
        last = self._last.get(name)
        # An edge from before the last sample is already part of it.
        if last is not None and (last.is_edge or edge.time >= last.time):
            closed = last.closed | bit if edge.low else last.closed & ~bit
            yield from self._report(Reading(name, max(edge.time, last.time), closed, is_edge=True))

    def _report(self, reading: Reading) -> Iterator[Reading]:
        last = self._last.get(reading.group)
        if last is None or last.closed != reading.closed:
            self._last[reading.group] = reading
            yield reading

    def _scan(self, grid: Grid) -> int:
        columns = self._port.read(grid.columns)
        if not columns:
            return 0
        self._scan_until = self._polled + _KEEP_SCANNING
        closed = 0
        for index, row in enumerate(grid.rows):
            self._port.pull_low((row,), grid.rows)
            if columns:
                self._pause(_RISE_TIME)
            columns = self._port.read(grid.columns)
            closed |= columns << index * len(grid.columns)
        self._port.pull_low(grid.rows, grid.rows)
        return closed
