"""A position as Ace's kernel wants it: a walled grid, and what each piece is worth on each cell."""

import random
from array import array
from dataclasses import dataclass
from functools import cache, lru_cache

from games.kit.actions import EIGHT_WAYS
from games.mind_strike import moves
from games.mind_strike.board import LONGEST_MOVE, MOST_COLUMNS, MOST_ROWS, Board, Side, Square
from games.mind_strike.moves import Move
from games.mind_strike.rules import Position

STRIDE = MOST_COLUMNS + 2
CELLS = STRIDE * (MOST_ROWS + 2)
WALL = 64
WAYS = tuple(dy * STRIDE + dx for dx, dy in EIGHT_WAYS)
MATE = 1_000_000
DECIDED = MATE - 99
"""A score beyond this is `MATE` less the plies to the end."""

_PIECES = range(-7, 8)
_WORTH = (0, 85, 190, 300, 415, 535, 660, 800)
"""Value is worth more in one piece, which fewer rivals can take."""
_ADVANCE = 2
"""For each point of value, each step nearer the rival castle."""
_MENACE = (0, 22, 20, 16, 12, 8, 5, 2)
_GUARD = (0, 14, 11, 7, 3)
"""What a point of value adds to the siege of a castle, or takes from it, by its steps away."""


@dataclass(frozen=True)
class Field:
    walls: "array[int]"
    squares: "array[int]"
    rays: "array[int]"
    """For green's castle and then white's: 8 x which ray a cell is on, plus how far along."""
    terms: "array[int]"
    """Three for each piece on each cell: its worth to green, and its part in each siege."""
    castles: tuple[int, int]
    pieces: dict[int, int]
    side: int
    quiet: int
    most_moves: int


def of(position: Position) -> Field:
    """Both castles must be standing."""
    board = position.board
    pieces = {_cell(board, square): piece for square, piece in position.pieces.items()}
    castles = _cell(board, board.green_castle), _cell(board, board.white_castle)
    most = max(moves.total(position.pieces, side) for side in Side) * len(WAYS) * LONGEST_MOVE
    quiet = min(position.quiet, 100)
    return Field(*_tables(board), castles, pieces, int(position.side), quiet, most + 1)


def move_from(board: Board, code: int) -> Move:
    source, target = (divmod(cell, STRIDE) for cell in (code & 511, code >> 9 & 511))
    squares = (board.at(column - 1, row - 1) for row, column in (source, target))
    return Move(next(squares), next(squares), code >> 18)


@cache
def keys() -> "array[int]":
    """A random number for each piece on each cell, to tell positions apart."""
    chance = random.Random(0)
    return array("q", (chance.getrandbits(62) for _ in range(len(_PIECES) * CELLS)))


def _cell(board: Board, square: Square) -> int:
    column, row = board.place(square)
    return (row + 1) * STRIDE + column + 1


@lru_cache(maxsize=4)
def _tables(board: Board) -> tuple["array[int]", "array[int]", "array[int]", "array[int]"]:
    walls, rays = array("i", [WALL]) * CELLS, array("i", [0]) * (2 * CELLS)
    terms = array("i", [0]) * (3 * len(_PIECES) * CELLS)
    steps = {side: board.walk_from(board.castle(side)) for side in Side}
    span = steps[Side.WHITE].get(board.green_castle, 0)
    for square in board.squares:
        cell = _cell(board, square)
        walls[cell] = 0
        away = {side: steps[side].get(square, len(board.squares)) for side in Side}
        for piece in filter(None, _PIECES):
            at = 3 * ((piece + 7) * CELLS + cell)
            terms[at : at + 3] = array("i", _terms(piece, away, span))
    for half, side in enumerate(Side):
        for number, line in enumerate(board.lines[board.castle(side)], 1):
            for distance, square in enumerate(line, 1):
                rays[half * CELLS + _cell(board, square)] = 8 * number + distance
    return walls, array("i", sorted(_cell(board, square) for square in board.squares)), rays, terms


def _terms(piece: int, away: dict[Side, int], span: int) -> tuple[int, int, int]:
    side, value = Side.of(piece), abs(piece)
    out, home = away[side.rival], away[side]
    worth = _WORTH[value] + _ADVANCE * value * max(-10, span - out)
    menace = value * _MENACE[out] if out < len(_MENACE) else 0
    guard = value * _GUARD[home] if home < len(_GUARD) else 0
    return (worth, -guard, menace) if side is Side.GREEN else (-worth, menace, -guard)
