"""Mind Strike: the game of turns."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from games.mind_strike import moves
from games.mind_strike.board import NOWHERE, Board, Pieces, Side, Square
from games.mind_strike.moves import PASS, Landing, Move

QUIET_TURNS = 100
"""So many turns with no change in either side's total value are a draw."""


class Ending(StrEnum):
    CASTLE = "castle"
    LAST_PIECE = "last piece"
    QUIET = "quiet"
    BOTH_FELL = "both fell"
    RESIGNED = "resigned"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Outcome:
    winner: Side | None
    ending: Ending


@dataclass(frozen=True)
class Position:
    board: Board
    pieces: Pieces
    side: Side = Side.GREEN
    quiet: int = 0
    """Turns since a total value changed."""

    @cached_property
    def outcome(self) -> Outcome | None:
        for loser in (self.side, self.side.rival):
            castle = self.board.castle(loser)
            if castle == NOWHERE or castle in self.pieces:
                return Outcome(loser.rival, Ending.CASTLE)
        for loser in (self.side, self.side.rival):
            if not any(piece * loser > 0 for piece in self.pieces.values()):
                return Outcome(loser.rival, Ending.LAST_PIECE)
        return Outcome(None, Ending.QUIET) if self.quiet >= QUIET_TURNS else None

    def sources(self) -> list[Square]:
        """The mover's pieces, in an order that a half turn of the board keeps."""
        own = (square for square, piece in self.pieces.items() if piece * self.side > 0)
        return sorted(own, reverse=self.side is Side.WHITE)

    def reach(self, source: Square) -> dict[Square, int]:
        home = self.board.castle(self.pieces[source])
        return moves.reach(self.board, self.pieces, source, home)

    def legal_moves(self) -> list[Move]:
        """Only `PASS` for a side that is stuck, and none once the game is over."""
        if self.outcome:
            return []
        return [
            Move(source, target, sent)
            for source in self.sources()
            for target, most in sorted(self.reach(source).items(), reverse=self.side is Side.WHITE)
            for sent in range(most, 0, -1)
        ] or [PASS]

    @property
    def must_pass(self) -> bool:
        return not self.outcome and not any(map(self.reach, self.sources()))

    def refusal(self, move: Move) -> str:
        """Why a move is illegal, or nothing."""
        if self.outcome:
            return "The game is over"
        if move == PASS:
            return "" if self.must_pass else "Only a side with no move may pass"
        return moves.refusal(self.board, self.pieces, self.side, move, self.board.castle(self.side))

    def after(self, move: Move) -> "Position":
        """The move must be legal."""
        if move == PASS:
            return Position(self.board, self.pieces, self.side.rival, self.quiet + 1)
        pieces = dict(self.pieces)
        piece = moves.lift(pieces, move)
        landing, pieces[move.target] = moves.land(piece, pieces.get(move.target, 0))
        quiet = self.quiet + 1 if landing is Landing.SETTLED else 0
        return Position(self.board, pieces, self.side.rival, quiet)

    def turned(self) -> "Position":
        """After a half turn, with the colours swapped."""
        pieces = {self.board.opposite(square): -piece for square, piece in self.pieces.items()}
        return Position(self.board.turned(), pieces, self.side.rival, self.quiet)


def perft(position: Position, depth: int) -> int:
    """The number of leaves in the tree of moves."""
    if depth == 0:
        return 1
    if position.outcome:
        return 0
    if depth == 1:
        return sum(sum(position.reach(source).values()) for source in position.sources()) or 1
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves())
