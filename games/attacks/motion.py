"""The timing of a move as it is shown: the piece travels, then its captures flip in a ripple."""

import math

from games.attacks.match import Turn
from games.attacks.rules import Side
from games.attacks.squares import members, place_of
from games.kit.easing import progress

TRAVEL = 20
_FLIP = 14
_STAGGER = 3
_REWIND_SPEED = 3


class Motion:
    def __init__(self, turn: Turn, *, backwards: bool = False) -> None:
        self.turn = turn
        self.backwards = backwards
        self.flips = sorted(members(turn.before.captures(turn.move.target)), key=self._bearing)
        self.length = TRAVEL + (_FLIP + _STAGGER * len(self.flips) if self.flips else 6)
        self.time = self.length if backwards else 0

    @property
    def done(self) -> bool:
        return self.time <= 0 if self.backwards else self.time >= self.length

    @property
    def travel(self) -> float:
        return progress(self.time, TRAVEL)

    def flipped(self, square: int) -> float:
        """How far a captured piece has turned over; it changes colour half way."""
        return progress(self.time - TRAVEL - _STAGGER * self.flips.index(square), _FLIP)

    def count(self, side: Side) -> float:
        """A side's pieces just now, with fractions for those on the move."""
        taken = sum(self.flipped(square) for square in self.flips)
        if side is not self.turn.before.turn:
            return self.turn.before.count(side) - taken
        return self.turn.before.count(side) + taken + (0 if self.turn.move.jumps else self.travel)

    def step(self) -> None:
        self.time += -_REWIND_SPEED if self.backwards else 1

    def _bearing(self, square: int) -> float:
        (x, y), (centre_x, centre_y) = place_of(square), place_of(self.turn.move.target)
        return math.atan2(x - centre_x, centre_y - y) % math.tau
