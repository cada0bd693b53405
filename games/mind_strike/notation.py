"""Positions and moves as text, such as `G4.2..aW g` and `b1d1=3`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from games.mind_strike.board import MOST_COLUMNS, MOST_ROWS, NOWHERE, Board, Pieces, Side, Square
from games.mind_strike.moves import PASS, Move
from games.mind_strike.rules import Position

HOLE, EMPTY = "-", "."
CASTLES = {Side.GREEN: "G", Side.WHITE: "W"}
VALUES = dict(zip("1234567abcdefg", (*range(1, 8), *range(-1, -8, -1)), strict=True))
LETTERS = {value: letter for letter, value in VALUES.items()}

_SIDES = {"g": Side.GREEN, "w": Side.WHITE}
_PASS = "0000"
_MOVE = re.compile(r"([a-z])([0-9]{1,2})([a-z])([0-9]{1,2})(?:=([0-9]))?")

# Equal boards share one object, and with it the lines that it has worked out. Those can take
# 200 kB, so few are kept.
_board = lru_cache(maxsize=4)(Board)


def read_rows(rows: Sequence[str]) -> Position:
    """Green to move. The castles may be missing. Raises ValueError, saying why."""
    width = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise ValueError(f"row {number} is {len(row)} wide, but row 1 is {width}")
    if width > MOST_COLUMNS or len(rows) > MOST_ROWS:
        raise ValueError(
            f"the board is {width} x {len(rows)}; the most is {MOST_COLUMNS} x {MOST_ROWS}"
        )
    cells = "".join(rows)
    for letter in cells:
        if letter not in (HOLE, EMPTY, *CASTLES.values(), *VALUES):
            raise ValueError(f"{letter!r} is not one of - . 1-7 a-g G W")
    for side, letter in CASTLES.items():
        if cells.count(letter) > 1:
            raise ValueError(f"{side.label.lower()} has more than one castle")
    squares = frozenset(square for square, letter in enumerate(cells) if letter != HOLE)
    pieces = {square: VALUES[letter] for square, letter in enumerate(cells) if letter in VALUES}
    return Position(_board(width, len(rows), squares, cells.find("G"), cells.find("W")), pieces)


def read_position(fen: str) -> Position:
    """Rows, the side to move and, if it is a number, the quiet turns. Raises ValueError."""
    fields = fen.split()
    if len(fields) < 2 or fields[1] not in _SIDES:
        raise ValueError("expected rows joined by /, then g or w for the side to move")
    start, side = read_rows(fields[0].split("/")), _SIDES[fields[1]]
    # The side to move may have just lost its castle, but the other cannot have.
    if start.board.castle(side.rival) == NOWHERE:
        raise ValueError(f"{side.rival.label.lower()} has no castle ({CASTLES[side.rival]})")
    if not start.pieces:
        raise ValueError("there are no pieces")
    counted = len(fields) > 2 and fields[2].isdecimal()
    return Position(start.board, start.pieces, side, int(fields[2]) if counted else 0)


def write_grid(board: Board, pieces: Pieces) -> str:
    """The rows with any margin of holes, so that each square keeps its number."""
    letters = dict.fromkeys(board.squares, EMPTY)
    letters.update((board.castle(side), letter) for side, letter in CASTLES.items())
    letters.update((square, LETTERS[piece]) for square, piece in pieces.items())
    return "/".join(
        "".join(letters.get(board.at(column, row), HOLE) for column in range(board.width))
        for row in range(board.height)
    )


def write_rows(board: Board, pieces: Pieces) -> str:
    """The smallest rectangle that holds the board."""
    columns, rows = zip(*map(board.place, board.squares), strict=True)
    kept = write_grid(board, pieces).split("/")[min(rows) : max(rows) + 1]
    return "/".join(row[min(columns) : max(columns) + 1] for row in kept)


def write_position(position: Position, *, counted: bool = False) -> str:
    """With `counted`, any quiet turns follow the side to move."""
    fen = f"{write_rows(position.board, position.pieces)} {position.side.name[0].lower()}"
    return f"{fen} {position.quiet}" if counted and position.quiet else fen


def trimmed(position: Position) -> Position:
    """The same position with no margin of holes."""
    return read_position(write_position(position, counted=True))


def square_name(board: Board, square: Square) -> str:
    column, row = board.place(square)
    return f"{chr(ord('a') + column)}{board.height - row}"


def read_square(board: Board, name: str) -> Square:
    return board.at(ord(name[0]) - ord("a"), board.height - int(name[1:]))


def write_move(position: Position, move: Move) -> str:
    if move == PASS:
        return _PASS
    text = square_name(position.board, move.source) + square_name(position.board, move.target)
    return text if move.sent == abs(position.pieces[move.source]) else f"{text}={move.sent}"


def read_move(position: Position, text: str) -> Move:
    """A legal move. Raises ValueError, saying why not."""
    move = PASS if text == _PASS else _read_flight(position, text)
    if reason := position.refusal(move):
        raise ValueError(f"{text} is illegal: {reason[0].lower()}{reason[1:]}")
    return move


def _read_flight(position: Position, text: str) -> Move:
    found = _MOVE.fullmatch(text)
    if not found:
        raise ValueError(f"{text!r} is not a move such as b2e5 or b2e5=3")
    source = read_square(position.board, found[1] + found[2])
    target = read_square(position.board, found[3] + found[4])
    value = abs(position.pieces.get(source, 0))
    if found[5] and int(found[5]) == value:
        raise ValueError(f"{text} is not a split: write a whole piece's move without =")
    # An empty source must not turn into a pass.
    return Move(source, target, int(found[5] or value) if value else 1)
