"""How pieces fly and land, in both games."""

from enum import StrEnum
from typing import NamedTuple

from games.mind_strike.board import NOWHERE, Board, Pieces, Side, Square

SPAN = 8
"""A piece flies this less its value, and two pieces meld if they sum to no more."""


class Move(NamedTuple):
    source: Square
    target: Square
    sent: int
    """The whole piece's value, or less for a split."""


PASS = Move(NOWHERE, NOWHERE, 0)


class Landing(StrEnum):
    SETTLED = "settled"
    CAPTURED = "captured"
    LOST = "lost"
    DINKED = "dinked"
    MELDED = "melded"
    BOUNCED = "bounced"
    """Too big to meld. Only Speed Strike gets this far."""


def land(piece: int, there: int) -> tuple[Landing, int]:
    """What happens when a piece comes down on a square, and what is left on it."""
    if not there:
        return Landing.SETTLED, piece
    sign = 1 if there > 0 else -1
    if piece * there > 0:
        if abs(piece + there) > SPAN:
            return Landing.BOUNCED, there
        return Landing.MELDED, piece + there - sign
    if abs(piece) >= abs(there):
        return Landing.CAPTURED, piece
    if (abs(piece), abs(there)) == (1, 7):
        return Landing.DINKED, there - sign
    return Landing.LOST, there


def lift(pieces: dict[Square, int], move: Move) -> int:
    """Take what a move sends off its square, and return that piece."""
    piece = move.sent if pieces[move.source] > 0 else -move.sent
    pieces[move.source] -= piece
    if not pieces[move.source]:
        del pieces[move.source]
    return piece


def reach(
    board: Board, pieces: Pieces, source: Square, barred: Square = NOWHERE
) -> dict[Square, int]:
    """The largest part of a piece that may go to each square. Any smaller part may too."""
    piece = pieces[source]
    value = abs(piece)
    largest = {}
    for line in board.lines[source]:
        for distance, target in enumerate(line, 1):
            there = pieces.get(target, 0)
            if target != barred:
                most = min(value, SPAN - distance)
                largest[target] = min(most, SPAN - abs(there)) if there * piece > 0 else most
            if there:
                break
    return largest


def refusal(board: Board, pieces: Pieces, side: Side, move: Move, barred: Square = NOWHERE) -> str:
    """Why a move may not be made, or nothing if it may."""
    value = pieces.get(move.source, 0) * side
    if value <= 0:
        return f"No {side.label.lower()} piece stands there"
    if move.target not in board.squares:
        return "There is no square there"
    if move.target == move.source:
        return "Choose another square to land on"
    if not 1 <= move.sent <= value:
        return f"A {value} cannot send a {move.sent}"
    if move.target == barred:
        return "You cannot land on your own castle"
    friend = pieces.get(move.target, 0) * side
    overfull = f"{move.sent} + {friend} is too big to meld"
    return _obstacle(board, pieces, move) or (overfull if move.sent + friend > SPAN else "")


def _obstacle(board: Board, pieces: Pieces, move: Move) -> str:
    (column, row), (to_column, to_row) = board.place(move.source), board.place(move.target)
    across, down = to_column - column, to_row - row
    if across and down and abs(across) != abs(down):
        return "Pieces fly in straight lines"
    distance = max(abs(across), abs(down))
    for step in range(1, distance):
        passed = board.at(column + across // distance * step, row + down // distance * step)
        if passed not in board.squares:
            return "A piece cannot fly over a hole"
        if passed in pieces:
            return "A piece cannot fly over another"
    limit = SPAN - move.sent
    if distance > limit:
        return f"A {move.sent} flies only {limit} square{'s' if limit > 1 else ''}"
    return ""


def total(pieces: Pieces, side: int) -> int:
    return sum(abs(piece) for piece in pieces.values() if piece * side > 0)
