"""One game's moves, which can be gone back through and forward again."""

from dataclasses import dataclass

from games.attacks.rules import PASS, Move, Position
from games.attacks.squares import NEAR, members


@dataclass(frozen=True)
class Turn:
    """A move, with the pass that it may force: nobody has to make one, or back up over one."""

    before: Position
    move: Move
    parent: int
    """The piece that grew or jumped."""
    after: Position

    @property
    def forces_pass(self) -> bool:
        return self.after.turn is self.before.turn


def _past_any_pass(position: Position) -> Position:
    return position.after(PASS) if position.moves() == [PASS] else position


class Match:
    def __init__(self, start: Position) -> None:
        self.start = start
        self.turns: list[Turn] = []
        self.made = 0
        """How many of `turns` are on the board; the rest can be redone."""
        self._opening = _past_any_pass(start)

    @property
    def position(self) -> Position:
        return self.turns[self.made - 1].after if self.made else self._opening

    @property
    def last(self) -> Turn | None:
        return self.turns[self.made - 1] if self.made else None

    @property
    def opens_with_pass(self) -> bool:
        return self._opening != self.start

    @property
    def can_redo(self) -> bool:
        return self.made < len(self.turns)

    def play(self, move: Move, parent: int | None = None) -> Turn:
        before = self.position
        if parent is None:
            parent = parent_of(move, before)
        turn = Turn(before, move, parent, _past_any_pass(before.after(move)))
        self.turns[self.made :] = [turn]
        self.made += 1
        return turn

    def back_up(self) -> Turn:
        self.made -= 1
        return self.turns[self.made]

    def redo(self) -> Turn:
        self.made += 1
        return self.turns[self.made - 1]


def parent_of(move: Move, position: Position) -> int:
    """A piece that can make the move."""
    if move.jumps:
        return move.source
    return next(members(NEAR[move.target] & position.pieces(position.turn)))
