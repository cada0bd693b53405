"""The rules of Mind Strike, the turn-based game."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from games.mind_strike.rules import moves
from games.mind_strike.rules.board import NO_SQUARE, Board, Pieces, Side, Square
from games.mind_strike.rules.moves import PASS, Landing, Move

QUIET_TURN_LIMIT = 100
"""A turn is quiet if neither side's total value changes. This many in a row are a draw."""


class EndReason(StrEnum):
    """Why a match of either game ended."""

    CASTLE = "castle"
    LAST_PIECE = "last piece"
    NO_PROGRESS = "no progress"
    BOTH_LOST = "both lost"
    RESIGNED = "resigned"
    ABANDONED = "abandoned"


class Outcome(Struct, frozen=True):
    """How a match ended. `winner` is None for a draw or an abandoned match."""

    winner: Side | None
    reason: EndReason


NO_PROGRESS_DRAW = Outcome(None, EndReason.NO_PROGRESS)


@dataclass(frozen=True)
class Position:
    """The immutable state of a Mind Strike match. `side` is the side to move."""

    board: Board
    pieces: Pieces
    side: Side = Side.GREEN
    quiet_turns: int = 0
    """Turns since either side's total value changed."""

    @cached_property
    def outcome(self) -> Outcome | None:
        """The result, or None while the game goes on."""
        for loser in (self.side, self.side.rival):
            castle = self.board.castle(loser)
            if castle == NO_SQUARE or castle in self.pieces:
                return Outcome(loser.rival, EndReason.CASTLE)
        for loser in (self.side, self.side.rival):
            if not any(piece * loser > 0 for piece in self.pieces.values()):
                return Outcome(loser.rival, EndReason.LAST_PIECE)
        return NO_PROGRESS_DRAW if self.quiet_turns >= QUIET_TURN_LIMIT else None

    def own_squares(self) -> list[Square]:
        """The squares of the side to move, in an order that is symmetric between the sides."""
        own = (square for square, piece in self.pieces.items() if piece * self.side > 0)
        return sorted(own, reverse=self.side is Side.WHITE)

    def destinations(self, source: Square) -> dict[Square, int]:
        home = self.board.castle(self.pieces[source])
        return moves.destinations(self.board, self.pieces, source, home)

    def legal_moves(self) -> list[Move]:
        """Every legal move: only `PASS` for a stuck side, and none once the game is over."""
        if self.outcome:
            return []
        white = self.side is Side.WHITE
        return [
            Move(source, target, sent)
            for source in self.own_squares()
            for target, largest in sorted(self.destinations(source).items(), reverse=white)
            for sent in range(largest, 0, -1)
        ] or [PASS]

    @property
    def must_pass(self) -> bool:
        return not self.outcome and not any(map(self.destinations, self.own_squares()))

    def why_illegal(self, move: Move) -> str:
        """Why a move is illegal, or "" if it is legal."""
        if self.outcome:
            return "The game is over"
        if move == PASS:
            return "" if self.must_pass else "Only a side with no move may pass"
        home = self.board.castle(self.side)
        return moves.why_illegal(self.board, self.pieces, self.side, move, home)

    def after(self, move: Move) -> "Position":
        """The position after a move, which must be legal."""
        if move == PASS:
            return Position(self.board, self.pieces, self.side.rival, self.quiet_turns + 1)
        pieces = dict(self.pieces)
        piece = moves.lift(pieces, move)
        landing, pieces[move.target] = moves.land(piece, pieces.get(move.target, 0))
        quiet_turns = self.quiet_turns + 1 if landing is Landing.MOVED else 0
        return Position(self.board, pieces, self.side.rival, quiet_turns)


def perft(position: Position, depth: int) -> int:
    """The number of leaves in the move tree of a given depth."""
    if depth == 0:
        return 1
    if position.outcome:
        return 0
    if depth == 1:
        return sum(sum(position.destinations(s).values()) for s in position.own_squares()) or 1
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves())
