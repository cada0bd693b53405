"""Positions and moves as text, such as `G4.2..aW g` and `b1d1=3`.

The parsers raise ValueError with the reason for invalid text.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from games.mind_strike.rules.board import (
    MAX_COLUMNS,
    MAX_ROWS,
    NO_SQUARE,
    Board,
    Pieces,
    Side,
    Square,
)
from games.mind_strike.rules.moves import PASS, Move
from games.mind_strike.rules.position import Position

HOLE, EMPTY = "-", "."
CASTLE_LETTERS = {Side.GREEN: "G", Side.WHITE: "W"}
PIECE_BY_LETTER = dict(zip("1234567abcdefg", (*range(1, 8), *range(-1, -8, -1)), strict=True))
LETTER_BY_PIECE = {value: letter for letter, value in PIECE_BY_LETTER.items()}

_LETTERS = "".join((HOLE, EMPTY, *CASTLE_LETTERS.values(), *PIECE_BY_LETTER))
_SIDES = {"g": Side.GREEN, "w": Side.WHITE}
_OTHER_COLOUR = str.maketrans("G1234567Wabcdefg", "WabcdefgG1234567")
_PASS_TEXT = "0000"
_MOVE_PATTERN = re.compile(r"([a-z])([0-9]{1,2})([a-z])([0-9]{1,2})(?:=([0-9]))?")

# Equal boards share one object, so that `Board.lines` is computed once. That can take 200 kB,
# so the cache is small.
_shared_board = lru_cache(maxsize=4)(Board)


def parse_rows(rows: Sequence[str]) -> Position:
    """Parse a board's rows, with green to move. The castles may be missing."""
    width = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise ValueError(f"row {number} is {len(row)} wide, but row 1 is {width}")
    if width > MAX_COLUMNS or len(rows) > MAX_ROWS:
        raise ValueError(
            f"the board is {width} x {len(rows)}; the limit is {MAX_COLUMNS} x {MAX_ROWS}"
        )
    cells = "".join(rows)
    if invalid := cells.lstrip(_LETTERS):
        raise ValueError(f"{invalid[0]!r} is not one of - . 1-7 a-g G W")
    for side, letter in CASTLE_LETTERS.items():
        if cells.count(letter) > 1:
            raise ValueError(f"{side.label.lower()} has more than one castle")
    squares = frozenset(square for square, letter in enumerate(cells) if letter != HOLE)
    pieces = {i: PIECE_BY_LETTER[cell] for i, cell in enumerate(cells) if cell in PIECE_BY_LETTER}
    board = _shared_board(width, len(rows), squares, cells.find("G"), cells.find("W"))
    return Position(board, pieces)


def parse_position(fen: str) -> Position:
    """Parse the rows, the side to move and an optional count of quiet turns."""
    fields = fen.split()
    if len(fields) < 2 or fields[1] not in _SIDES:
        raise ValueError("expected rows joined by /, then g or w for the side to move")
    start, side = parse_rows(fields[0].split("/")), _SIDES[fields[1]]
    # The side to move may have just lost its castle, but the other cannot have.
    if start.board.castle(side.rival) == NO_SQUARE:
        raise ValueError(f"{side.rival.label.lower()} has no castle ({CASTLE_LETTERS[side.rival]})")
    if not start.pieces:
        raise ValueError("there are no pieces")
    has_count = len(fields) > 2 and fields[2].isdecimal()
    return Position(start.board, start.pieces, side, int(fields[2]) if has_count else 0)


def format_grid(board: Board, pieces: Pieces) -> str:
    """The rows including any margin of holes, so that each square keeps its index."""
    letters, width = list(_empty_grid(board)), board.width
    for square, piece in pieces.items():
        letters[square] = LETTER_BY_PIECE[piece]
    return "/".join("".join(letters[at : at + width]) for at in range(0, len(letters), width))


@lru_cache(maxsize=4)
def _empty_grid(board: Board) -> str:
    letters = dict.fromkeys(board.squares, EMPTY)
    letters.update((board.castle(side), letter) for side, letter in CASTLE_LETTERS.items())
    return "".join([letters.get(square, HOLE) for square in range(board.width * board.height)])


def format_rows(board: Board, pieces: Pieces) -> str:
    """The rows of the smallest rectangle that holds the board."""
    columns = {square % board.width for square in board.squares}
    left, right = min(columns), max(columns) + 1
    top, bottom = min(board.squares) // board.width, max(board.squares) // board.width + 1
    return "/".join(row[left:right] for row in format_grid(board, pieces).split("/")[top:bottom])


def format_position(position: Position, *, with_quiet_turns: bool = False) -> str:
    """The rows and the side to move, then optionally the count of quiet turns if it is not 0."""
    fen = f"{format_rows(position.board, position.pieces)} {position.side.name[0].lower()}"
    return f"{fen} {position.quiet_turns}" if with_quiet_turns and position.quiet_turns else fen


def trimmed(position: Position) -> Position:
    """The same position with no margin of holes."""
    return parse_position(format_position(position, with_quiet_turns=True))


def with_colours_exchanged(fen: str) -> str:
    """The same text with every piece and castle given to the other side. Who moves is unchanged."""
    rows, *fields = fen.split()
    bombs = (word.translate(_OTHER_COLOUR) if word[1:2] == "=" else word for word in fields)
    return " ".join([rows.translate(_OTHER_COLOUR), *bombs])


def square_name(board: Board, square: Square) -> str:
    column, row = board.coords(square)
    return f"{chr(ord('a') + column)}{board.height - row}"


def parse_square(board: Board, name: str) -> Square:
    return board.square_at(ord(name[0]) - ord("a"), board.height - int(name[1:]))


def format_move(position: Position, move: Move) -> str:
    if move == PASS:
        return _PASS_TEXT
    text = square_name(position.board, move.source) + square_name(position.board, move.target)
    return text if move.sent == abs(position.pieces[move.source]) else f"{text}={move.sent}"


def parse_move(position: Position, text: str) -> Move:
    """Parse a move, which must be legal in `position`."""
    move = PASS if text == _PASS_TEXT else _parse_squares(position, text)
    if reason := position.why_illegal(move):
        raise ValueError(f"{text} is illegal: {reason[0].lower()}{reason[1:]}")
    return move


def _parse_squares(position: Position, text: str) -> Move:
    match = _MOVE_PATTERN.fullmatch(text)
    if not match:
        raise ValueError(f"{text!r} is not a move such as b2e5 or b2e5=3")
    source = parse_square(position.board, match[1] + match[2])
    target = parse_square(position.board, match[3] + match[4])
    value = abs(position.pieces.get(source, 0))
    if match[5] and int(match[5]) == value:
        raise ValueError(f"{text} is not a split: write a whole piece's move without =")
    # Send 1 from an empty source, so that the move cannot equal `PASS`.
    return Move(source, target, int(match[5] or value) if value else 1)
