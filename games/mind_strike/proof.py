"""Checks a claimed win against every defence, by the plain rules. Ace's search skips some."""

from collections.abc import Callable

from games.mind_strike import survey
from games.mind_strike.moves import Move
from games.mind_strike.rules import Position


def proves(position: Position, move: Move, moves: int, give_up: Callable[[], bool]) -> bool:
    """Whether `move` wins within so many of the mover's moves. False may only mean unproved."""
    after = position.after(move)
    if after.outcome:
        return after.outcome.winner is position.side
    return moves > 1 and all(
        not give_up() and _wins(after.after(reply), moves - 1, give_up)
        for reply in after.legal_moves()
    )


def _wins(position: Position, moves: int, give_up: Callable[[], bool]) -> bool:
    side = position.side
    if position.outcome:
        return position.outcome.winner is side
    castle = survey.rays_of(position.board)[-side]
    if castle.is_open_to(position.pieces, side):
        return True
    # Only threats to the castle are tried, unless the rival is down to a last piece.
    last = sum(piece * side < 0 for piece in position.pieces.values()) == 1
    return (moves > 1 or last) and any(
        not give_up()
        and (last or castle.is_open_to(position.after(move).pieces, side))
        and proves(position, move, moves, give_up)
        for move in position.legal_moves()
    )
