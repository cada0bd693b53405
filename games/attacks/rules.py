"""The rules of Attacks, which are those of Ataxx."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum

from games.attacks.squares import ALL, FAR, NAMES, NEAR, members

QUIET_LIMIT = 100
"""This many plies in a row without a grow end the game."""


class Side(StrEnum):
    RED = "red"
    BLUE = "blue"

    @property
    def rival(self) -> "Side":
        return Side.BLUE if self is Side.RED else Side.RED


class Cell(StrEnum):
    EMPTY = "empty"
    BLOCK = "block"
    RED = "red"
    BLUE = "blue"


class Ending(Enum):
    WIPED_OUT = "Only one colour is left"
    BARE = "There are no pieces"
    FULL = "The board is full"
    STUCK = "Neither side can move"
    QUIET = f"{QUIET_LIMIT} turns without a grow"


@dataclass(frozen=True, slots=True)
class Move:
    """A grow is the same move whichever piece makes it, so its source is its target."""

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


@dataclass(frozen=True, slots=True)
class Position:
    red: int = 0
    blue: int = 0
    blocks: int = 0
    turn: Side = Side.RED
    quiet: int = 0
    """Plies since the last grow."""
    number: int = 1
    """Goes up after each of Blue's turns."""

    @property
    def empty(self) -> int:
        return ALL & ~(self.red | self.blue | self.blocks)

    def pieces(self, side: Side) -> int:
        return self.red if side is Side.RED else self.blue

    def count(self, side: Side) -> int:
        return self.pieces(side).bit_count()

    def lead(self, side: Side) -> int:
        return self.count(side) - self.count(side.rival)

    def cell(self, square: int) -> Cell:
        if self.red >> square & 1:
            return Cell.RED
        if self.blue >> square & 1:
            return Cell.BLUE
        return Cell.BLOCK if self.blocks >> square & 1 else Cell.EMPTY

    def with_cell(self, square: int, cell: Cell) -> "Position":
        def marked(bitboard: int, kind: Cell) -> int:
            return bitboard & ~(1 << square) | (cell is kind) << square

        return replace(
            self,
            red=marked(self.red, Cell.RED),
            blue=marked(self.blue, Cell.BLUE),
            blocks=marked(self.blocks, Cell.BLOCK),
        )

    def targets(self, square: int) -> int:
        """Where a piece on `square` could grow or jump to."""
        return (NEAR[square] | FAR[square]) & self.empty

    def can_move(self, side: Side) -> bool:
        return any(self.targets(square) for square in members(self.pieces(side)))

    def ending(self) -> Ending | None:
        """Why the game is over. An ending on the board outranks the count of quiet plies."""
        if not self.red or not self.blue:
            return Ending.WIPED_OUT if self.red or self.blue else Ending.BARE
        if not self.empty:
            return Ending.FULL
        if not self.can_move(Side.RED) and not self.can_move(Side.BLUE):
            return Ending.STUCK
        return Ending.QUIET if self.quiet >= QUIET_LIMIT else None

    def leader(self) -> Side | None:
        """Who has the most pieces, and so wins on the cabinet however the game ends."""
        return next((side for side in Side if self.lead(side) > 0), None)

    def moves(self) -> list[Move]:
        """None in a finished game, and `PASS` alone for a side that is shut in."""
        if self.ending():
            return []
        mine, empty = self.pieces(self.turn), self.empty
        grows = [Move(target, target) for target in members(empty) if NEAR[target] & mine]
        jumps = [Move(one, far) for one in members(mine) for far in members(FAR[one] & empty)]
        return grows + jumps or [PASS]

    def captures(self, target: int) -> int:
        """The pieces that change colour when the side to move lands on `target`."""
        return NEAR[target] & self.pieces(self.turn.rival)

    def after(self, move: Move) -> "Position":
        """The position once a legal move is made."""
        mine, theirs = self.pieces(self.turn), self.pieces(self.turn.rival)
        quiet = self.quiet + 1
        if move != PASS:
            taken = NEAR[move.target] & theirs
            mine = mine & ~(1 << move.source) | 1 << move.target | taken
            theirs ^= taken
            quiet = quiet if move.jumps else 0
        if self.turn is Side.RED:
            return Position(mine, theirs, self.blocks, Side.BLUE, quiet, self.number)
        return Position(theirs, mine, self.blocks, Side.RED, quiet, self.number + 1)
