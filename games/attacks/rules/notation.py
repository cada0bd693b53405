"""Positions and moves as text, in the forms that Ataxx programs share."""

import re
from functools import lru_cache

from games.attacks.rules.position import PASS, Cell, Move, Position, Side
from games.attacks.rules.squares import NAMES, SIZE, distance, square_at

START = "x5o/7/7/7/7/7/o5x x 0 1"

_MARKS = {Cell.RED: "x", Cell.BLUE: "o", Cell.BLOCK: "-", Cell.EMPTY: "1"}
# Some programs write b and w, for black and white.
_SIDES = {"x": Side.RED, "b": Side.RED, "o": Side.BLUE, "w": Side.BLUE}
_CELLS = {"-": Cell.BLOCK} | {mark: Cell(side) for mark, side in _SIDES.items()}
_MARK_FOR_DIGIT = str.maketrans(
    "0123", "".join(_MARKS[cell] for cell in (Cell.EMPTY, Cell.RED, Cell.BLUE, Cell.BLOCK))
)


@lru_cache(maxsize=1)  # the cabinet asks for the same position on every tick
def fen(position: Position) -> str:
    """A position in FEN notation."""
    # A review asks for every position of a game at once, so this has no loop over the squares.
    # Read as decimal numbers, the bitboards add up to one digit for each square, from g7 to a1.
    red, blue, blocks = (
        int(f"{bits:b}") for bits in (position.red, position.blue, position.blocks)
    )
    marks = f"{red + 2 * blue + 3 * blocks:0{SIZE * SIZE}}".translate(_MARK_FOR_DIGIT)
    board = "/".join([marks[at : at + SIZE][::-1] for at in range(0, len(marks), SIZE)])
    for length in range(SIZE, 1, -1):
        board = board.replace("1" * length, str(length))
    return f"{board} {_MARKS[Cell(position.turn)]} {position.quiet_plies} {position.move_number}"


def read_fen(text: str) -> Position:
    """Parse FEN, whose fields after the board are optional. Raises ValueError with the reason."""
    fields = text.lower().split()
    if not 1 <= len(fields) <= 4:
        raise ValueError(f"a position is a board, a side and two counts, such as {START}")
    board, turn, quiet, number = fields + START.split()[len(fields) :]
    if turn not in _SIDES:
        raise ValueError(f"the side to move is x or o, not {turn!r}")
    rows = board.split("/")
    if len(rows) != SIZE:
        raise ValueError(f"a board has {SIZE} rows, not {len(rows)}")
    position = Position(0, 0, 0, _SIDES[turn], _read_count(quiet), _read_count(number))
    for row, marks in enumerate(rows):
        for column, cell in enumerate(_read_row(marks)):
            if cell is not Cell.EMPTY:
                position = position.with_cell(square_at(column, row), cell)
    return position


def read_move(text: str, position: Position) -> Move:
    """Parse a move that is legal in `position`. A grow may name its origin, as in a7b6."""
    move = _parse_move(text.lower(), position)
    if ending := position.ending():
        raise ValueError(f"{text} comes after the end of the game ({ending.value.lower()})")
    if move not in position.moves():
        raise ValueError(f"{text} is not a legal move in {fen(position)}")
    return move


def _parse_move(text: str, position: Position) -> Move:
    if text == str(PASS):
        return PASS
    if not re.fullmatch("([a-g][1-7]){1,2}", text):
        raise ValueError(f"{text!r} is not a move; write b6 to grow, a7c5 to jump or 0000 to pass")
    source, target = NAMES.index(text[:2]), NAMES.index(text[-2:])
    if distance(source, target) == 1 and position.cell(source) is Cell(position.turn):
        return Move(target, target)
    return Move(source, target)


def _read_row(marks: str) -> list[Cell]:
    cells = []
    for mark in marks:
        if mark in "1234567":
            cells += [Cell.EMPTY] * int(mark)
        elif mark in _CELLS:
            cells.append(_CELLS[mark])
        else:
            raise ValueError(f"{mark!r} is not a square; use x, o, - or 1 to 7 for empty ones")
    if len(cells) != SIZE:
        raise ValueError(f"the row {marks!r} has {len(cells)} squares, not {SIZE}")
    return cells


def _read_count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ValueError(f"a move count is a whole number of up to 9 digits, not {text!r}")
    return int(text)
