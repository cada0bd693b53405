"""What passes between the wizard and the pins, and how it sees through their bounce."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

from drivers.clock import MILLISECOND
from drivers.wiring import Pin

SETTLE = 12 * MILLISECOND


class Wire(NamedTuple):
    board: str
    pin: Pin


Contact = frozenset[Wire]
"""One wire that is grounded, or two that are joined."""


@dataclass(frozen=True)
class Search:
    """Where to look for joined wires. Grounded ones are always looked for."""

    among: frozenset[Wire] = frozenset()
    through: frozenset[Wire] | None = None
    """One end is known to be one of these, so no other need be pulled low."""


@dataclass(frozen=True)
class Sight:
    """The wires that can be read, and the contacts that are closed on them."""

    wires: frozenset[Wire]
    closed: frozenset[Contact]


class Senses:
    def __init__(self) -> None:
        self.wires: frozenset[Wire] = frozenset()
        self.closed: set[Contact] = set()
        self.since: dict[Contact, int] = {}
        """When each contact came to be as it is."""
        self.moves: Counter[Contact] = Counter()
        self.flickers: Counter[Contact] = Counter()
        """Like `moves`, but bounce and all."""
        self.ignored: set[Wire] = set()
        self._raw: frozenset[Contact] = frozenset()
        self._unsettled: dict[Contact, int] = {}

    def update(self, now: int, sight: Sight) -> None:
        self.wires = sight.wires
        raw = frozenset(contact for contact in sight.closed if not contact & self.ignored)
        for contact in raw ^ self._raw:
            self.flickers[contact] += 1
            self._unsettled[contact] = now
        self._raw = raw
        for contact, moved in list(self._unsettled.items()):
            if now - moved >= SETTLE:
                del self._unsettled[contact]
                if (contact in raw) != (contact in self.closed):
                    self.closed ^= {contact}
                    self.since[contact] = moved
                    self.moves[contact] += 1

    def closed_after(self, moment: int, among: Set[Wire], size: int | None = None) -> list[Contact]:
        """Those of `size` wires that have closed since a moment, and are closed still."""
        return [
            contact
            for contact in self.closed
            if self.since[contact] > moment and contact <= among and size in (None, len(contact))
        ]
