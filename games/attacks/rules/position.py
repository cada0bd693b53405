"""Positions, moves and the rules of Attacks, which are those of Ataxx."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from games.attacks.rules.move import PASS, Move
from games.attacks.rules.squares import ALL, FAR, NEAR, squares_in

__all__ = ["PASS", "QUIET_LIMIT", "Cell", "Ending", "Move", "Position", "Side"]

QUIET_LIMIT = 100
"""This many plies in a row without a grow end the game."""


class Side(StrEnum):
    """A player's colour. Red moves first."""

    RED = "red"
    BLUE = "blue"

    @property
    def opponent(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED


class Cell(StrEnum):
    """What is on a square."""

    EMPTY = "empty"
    BLOCK = "block"
    RED = "red"
    BLUE = "blue"


class Ending(Enum):
    """Why a game is over. Each value is the text that players see."""

    WIPED_OUT = "Only one colour is left"
    NO_PIECES = "There are no pieces"
    FULL = "The board is full"
    STUCK = "Neither side can move"
    QUIET = f"{QUIET_LIMIT} turns without a grow"


@dataclass(frozen=True, slots=True)
class Position:
    """An immutable position. `red`, `blue` and `blocks` are bitboards."""

    red: int = 0
    blue: int = 0
    blocks: int = 0
    turn: Side = Side.RED
    quiet_plies: int = 0
    """Plies since the last grow."""
    move_number: int = 1
    """Goes up after each of Blue's turns."""

    @property
    def empty(self) -> int:
        return ALL & ~(self.red | self.blue | self.blocks)

    @property
    def mine(self) -> int:
        """The pieces of the side to move."""
        return self.pieces(self.turn)

    @property
    def theirs(self) -> int:
        return self.pieces(self.turn.opponent)

    def pieces(self, side: Side) -> int:
        return self.red if side is Side.RED else self.blue

    def count(self, side: Side) -> int:
        return self.pieces(side).bit_count()

    def lead(self, side: Side) -> int:
        return self.count(side) - self.count(side.opponent)

    def cell(self, square: int) -> Cell:
        if self.red >> square & 1:
            return Cell.RED
        if self.blue >> square & 1:
            return Cell.BLUE
        return Cell.BLOCK if self.blocks >> square & 1 else Cell.EMPTY

    def with_cell(self, square: int, cell: Cell) -> "Position":
        others = ~(1 << square)
        red = self.red & others | (cell is Cell.RED) << square
        blue = self.blue & others | (cell is Cell.BLUE) << square
        blocks = self.blocks & others | (cell is Cell.BLOCK) << square
        return replace(self, red=red, blue=blue, blocks=blocks)

    def targets(self, square: int) -> int:
        """Where a piece on `square` could grow or jump to."""
        return (NEAR[square] | FAR[square]) & self.empty

    def can_move(self, side: Side) -> bool:
        return any(self.targets(square) for square in squares_in(self.pieces(side)))

    def ending(self) -> Ending | None:
        """Why the game is over, or None. An ending on the board outranks the quiet-ply limit."""
        if not self.red or not self.blue:
            return Ending.WIPED_OUT if self.red or self.blue else Ending.NO_PIECES
        if not self.empty:
            return Ending.FULL
        if not self.can_move(Side.RED) and not self.can_move(Side.BLUE):
            return Ending.STUCK
        return Ending.QUIET if self.quiet_plies >= QUIET_LIMIT else None

    def leader(self) -> Side | None:
        """The side with more pieces. On the cabinet it wins, however the game ends."""
        return next((side for side in Side if self.lead(side) > 0), None)

    def moves(self) -> list[Move]:
        """The legal moves: none in a finished game, and only `PASS` for a side that is blocked."""
        if self.ending():
            return []
        mine, empty = self.mine, self.empty
        grows = [Move(target, target) for target in squares_in(empty) if NEAR[target] & mine]
        jumps = [Move(one, far) for one in squares_in(mine) for far in squares_in(FAR[one] & empty)]
        return grows + jumps or [PASS]

    def captures(self, target: int) -> int:
        """The pieces that change colour when the side to move lands on `target`."""
        return NEAR[target] & self.theirs

    def after(self, move: Move) -> "Position":
        """The position after a legal move."""
        mine, theirs = self.mine, self.theirs
        quiet = self.quiet_plies + 1
        if move != PASS:
            taken = NEAR[move.target] & theirs
            mine = mine & ~(1 << move.source) | 1 << move.target | taken
            theirs ^= taken
            quiet = quiet if move.jumps else 0
        if self.turn is Side.RED:
            return Position(mine, theirs, self.blocks, Side.BLUE, quiet, self.move_number)
        return Position(theirs, mine, self.blocks, Side.RED, quiet, self.move_number + 1)
