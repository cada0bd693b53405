"""A move. It is apart from `position`, so that each module can be imported within a frame."""

from dataclasses import dataclass

from games.attacks.rules.squares import NAMES


@dataclass(frozen=True, slots=True)
class Move:
    """A jump or a grow. For a grow `source` equals `target`, since any neighbour can make it."""

    source: int
    target: int

    @property
    def jumps(self) -> bool:
        return self.source != self.target

    def __str__(self) -> str:
        if self == PASS:
            return "0000"
        return (NAMES[self.source] if self.jumps else "") + NAMES[self.target]


PASS = Move(-1, -1)
