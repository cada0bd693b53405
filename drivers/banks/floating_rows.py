"""Open drain for libraries that have none."""

from collections.abc import Callable, Sequence

from drivers.wiring import Pin


class FloatingRows:
    """A matrix's row is an output only while it is low, and a pulled-up input otherwise."""

    def __init__(self, ground: Callable[[Pin], object], let_go: Callable[[Pin], object]) -> None:
        self._ground = ground
        self._let_go = let_go
        self._low: set[Pin] = set()

    def pull_low(self, rows: Sequence[Pin], among: Sequence[Pin]) -> None:
        for row in among:
            if (row in rows) != (row in self._low):
                (self._ground if row in rows else self._let_go)(row)
                self._low ^= {row}
