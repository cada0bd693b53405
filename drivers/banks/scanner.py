"""The bank for pins that this process scans itself: the GPIO header and I2C expanders."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence, Set
from typing import NamedTuple, Protocol

from drivers.banks.bank import DirectPins, MatrixPins, Reading, ScanPlan
from drivers.clock import MILLISECOND, Clock
from drivers.wiring import Pin

SCAN_PERIOD_NS = 2 * MILLISECOND
_HELD_PERIOD_NS = 8 * MILLISECOND
"""How often a matrix with keys held is checked for a key that shares a column with one of them."""
_IDLE_POLL_NS = 250 * MILLISECOND
"""An idle bank is still polled this often, to catch a lost edge or a chip that has reset."""
_KEEP_SCANNING_NS = 20 * MILLISECOND
_RISE_TIME_NS = 60_000
"""Four time constants of a 65 kohm pull-up on 200 pF of cable."""


class Edge(NamedTuple):
    """A change of level on one pin."""

    time: int
    pin: Pin
    low: bool


class _HeldKeys(NamedTuple):
    """The result of scanning a matrix."""

    columns: int
    """The columns that were low while every row was."""
    closed: int
    rows: dict[Pin, int]
    """The columns of each row that has a closed key."""
    other_rows: tuple[Pin, ...]


class Port(Protocol):
    """Low-level access to the pins of one chip.

    A port is opened with a `ScanPlan`: sensed pins are pulled up, rows float, and outputs are low.
    """

    has_edges: bool
    """Whether `fileno` becomes readable when an input changes."""
    records_edges: bool
    """Whether `edges` returns each edge with its time. Such a port is given only one group."""

    def read(self, pins: Sequence[Pin]) -> int:
        """Return a mask in which bit i is set if the i-th of these pins is low."""

    def pull_low(self, rows: Sequence[Pin], among: Sequence[Pin]) -> None:
        """Drive `rows` low and float the rest of `among`.

        Driving those high could short two pins.
        """

    def write(self, high: Set[Pin]) -> None:
        """Set these output pins high and the others low."""

    def fileno(self, scanning: bool) -> int | None:
        """A file descriptor that becomes readable after an edge, if the port detects edges.

        While `scanning`, matrix columns must not count: the scan's own edges would wake it forever.
        """

    def edges(self) -> Sequence[Edge]:
        """Reset the file descriptor, and return the pending edges if the port records them."""

    def verify(self) -> None:
        """Raise BankError if the pins have lost their configuration, making reads invalid."""

    def close(self) -> None: ...


class OpenDrainEmulator(ABC):
    """Provides `Port.pull_low` for a library that has no open-drain mode.

    A matrix row is an output only while it is low, and a pulled-up input otherwise.
    """

    _low_rows: frozenset[Pin] = frozenset()

    def pull_low(self, rows: Sequence[Pin], among: Sequence[Pin]) -> None:
        for row in among:
            if (row in rows) != (row in self._low_rows):
                (self._drive_low if row in rows else self._pull_up)(row)
                self._low_rows ^= {row}

    @abstractmethod
    def _drive_low(self, pin: Pin) -> None: ...

    @abstractmethod
    def _pull_up(self, pin: Pin) -> None: ...


class ScanningBank:
    """A `Bank` on a `Port`. It waits for edges if the port detects them, and polls otherwise.

    An idle matrix has every row low, so that any key pulls its column low. The rows are scanned one
    by one only when a key has moved. While keys are held, any other moves a column unless it shares
    theirs, so a short check every `_HELD_PERIOD_NS` is enough.
    """

    latency_ns = 0

    def __init__(
        self, port: Port, plan: ScanPlan, clock: Clock, busy_wait: Callable[[int], None]
    ) -> None:
        self._port = port
        self._clock = clock
        self._busy_wait = busy_wait
        self._groups = plan.groups
        self._sensed = plan.sensed
        self._direct_bits = {
            pin: (name, 1 << bit)
            for name, group in plan.groups.items()
            if isinstance(group, DirectPins)
            for bit, pin in enumerate(group.pins)
        }
        self._latest: dict[str, Reading] = {}
        self._polled_at = 0
        self._verified_at = 0
        self._rows_to_pull_low = plan.rows
        self._scan_until = 0
        self._held: dict[str, _HeldKeys] = {}
        self._check_held_at = 0

    def poll(self) -> Iterator[Reading]:
        if self._rows_to_pull_low:
            self._port.pull_low(self._rows_to_pull_low, self._rows_to_pull_low)
            self._rows_to_pull_low = ()
        if not self._latest:
            self._busy_wait(_RISE_TIME_NS)
        self._polled_at = self._clock.now()
        yield from self._apply_edges(self._port.edges())
        # Read the levels even after edges, since the kernel drops edges when its queue is full.
        changed = [reading for reading in self._sample() if self._has_changed(reading)]
        recheck_edges = changed and self._direct_bits and self._port.records_edges
        if recheck_edges and (late := self._port.edges()):
            # Edges between the two reads may contain a whole press that no sample shows.
            yield from self._apply_edges(late)
            changed = [reading for reading in changed if reading.group not in self._latest]
        if changed or self._polled_at >= self._verified_at + _IDLE_POLL_NS:
            self._port.verify()
            self._verified_at = self._polled_at
        for reading in changed:
            self._latest[reading.group] = reading
            yield reading

    def next_poll_time(self) -> int:
        must_poll = (self._sensed and not self._port.has_edges) or self._is_scanning()
        if must_poll:
            return self._polled_at + SCAN_PERIOD_NS
        return self._check_held_at if self._held else self._polled_at + _IDLE_POLL_NS

    def fileno(self) -> int | None:
        return self._port.fileno(self._is_scanning())

    def set_outputs(self, high: Set[Pin]) -> None:
        self._port.write(high)

    def close(self) -> None:
        self._port.close()

    def _is_scanning(self) -> bool:
        return self._polled_at < self._scan_until

    def _apply_edges(self, edges: Sequence[Edge]) -> Iterator[Reading]:
        for edge in edges if self._direct_bits else ():
            name, bit = self._direct_bits[edge.pin]
            last = self._latest.get(name)
            if last is None or (edge.time < last.time and not last.is_edge):
                continue  # it is already part of a sample
            closed = last.closed | bit if edge.low else last.closed & ~bit
            if closed != last.closed:
                self._latest[name] = Reading(name, max(edge.time, last.time), closed, is_edge=True)
                yield self._latest[name]

    def _has_changed(self, reading: Reading) -> bool:
        last = self._latest.get(reading.group)
        return last is None or last.closed != reading.closed

    def _sample(self) -> Iterator[Reading]:
        low = self._port.read(self._sensed) if self._sensed else 0
        # A check causes edges of its own, and the poll that they wake must not check again.
        must_check = self._is_scanning() or self._polled_at >= self._check_held_at
        if must_check:
            self._check_held_at = self._polled_at + _HELD_PERIOD_NS
        for name, group in self._groups.items():
            width = len(group.sensed)
            closed, low = low & (1 << width) - 1, low >> width
            if isinstance(group, MatrixPins) and (closed or name in self._held):
                closed = self._read_matrix(name, group, closed, must_check)
            yield Reading(name, self._clock.now(), closed)

    def _read_matrix(self, name: str, matrix: MatrixPins, columns: int, must_check: bool) -> int:
        held = self._held.get(name)
        if held and held.columns == columns and (not must_check or self._is_same(matrix, held)):
            return held.closed
        self._scan_until = self._polled_at + _KEEP_SCANNING_NS
        if not columns:
            del self._held[name]
            return 0
        self._held[name] = held = self._scan_matrix(matrix, columns)
        return held.closed

    def _is_same(self, matrix: MatrixPins, held: _HeldKeys) -> bool:
        """Whether the same keys are closed, given that the same columns are low."""
        is_same = bool(held.rows) and not self._read_rows(matrix, held.other_rows)
        if is_same and len(held.rows) == 1:
            is_same = held.columns in held.rows.values()
        elif is_same:
            is_same = all(self._read_rows(matrix, (r,)) == low for r, low in held.rows.items())
        self._port.pull_low(matrix.rows, matrix.rows)
        return is_same

    def _scan_matrix(self, matrix: MatrixPins, low_columns: int) -> _HeldKeys:
        closed, columns, rows = 0, low_columns, {}
        for index, row in enumerate(matrix.rows):
            if columns := self._read_rows(matrix, (row,), was_low=bool(columns)):
                closed |= columns << index * len(matrix.columns)
                rows[row] = columns
        self._port.pull_low(matrix.rows, matrix.rows)
        return _HeldKeys(low_columns, closed, rows, tuple(r for r in matrix.rows if r not in rows))

    def _read_rows(self, matrix: MatrixPins, rows: Sequence[Pin], was_low: bool = True) -> int:
        self._port.pull_low(rows, matrix.rows)
        if was_low:  # a column that was low needs time to rise
            self._busy_wait(_RISE_TIME_NS)
        return self._port.read(matrix.columns)
