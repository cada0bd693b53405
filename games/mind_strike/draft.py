"""A board being edited. Whatever is done to a square is done to its partner."""

from games.mind_strike import boards, notation
from games.mind_strike.board import MOST_COLUMNS, MOST_ROWS, Side, Square
from games.mind_strike.notation import CASTLES, EMPTY, HOLE, LETTERS
from games.mind_strike.rules import Position

SYMMETRIES = {1: (0, 0), 2: (1, 0), 3: (0, 1), 4: (1, 1)}
"""Whether the columns and the rows are odd in number, which is where the centre falls."""


class Draft:
    """A change that is not allowed raises ValueError, saying why."""

    def __init__(self, rows: list[str]) -> None:
        self.shape = notation.read_rows(rows)
        """The whole grid as a position, margins and all."""
        self._cells = list("".join(rows))

    @classmethod
    def blank(cls, symmetry: int) -> "Draft":
        odd_columns, odd_rows = SYMMETRIES[symmetry]
        return cls([HOLE * (MOST_COLUMNS - odd_columns)] * (MOST_ROWS - odd_rows))

    @classmethod
    def of(cls, start: Position) -> "Draft":
        """A board, in the middle of the largest grid that has its symmetry."""
        rows = notation.write_rows(start.board, start.pieces).split("/")
        beside = HOLE * ((MOST_COLUMNS - len(rows[0])) // 2)
        rows = [beside + row + beside for row in rows]
        above = [HOLE * len(rows[0])] * ((MOST_ROWS - len(rows)) // 2)
        return cls(above + rows + above)

    def toggle(self, square: Square) -> None:
        self._spare_castle(square)
        letter = EMPTY if self._cells[square] == HOLE else HOLE
        self._put(square, letter, letter)

    def place_piece(self, square: Square, value: int) -> None:
        self._spare_castle(square)
        self._spare_centre(square)
        self._put(square, LETTERS[value], LETTERS[-value])

    def place_castle(self, square: Square) -> None:
        self._spare_centre(square)
        self._cells = [EMPTY if cell in CASTLES.values() else cell for cell in self._cells]
        self._put(square, CASTLES[Side.GREEN], CASTLES[Side.WHITE])

    def finished(self) -> Position:
        if reason := boards.fault(self.shape):
            raise ValueError(reason)
        return notation.trimmed(self.shape)

    def _spare_castle(self, square: Square) -> None:
        if self._cells[square] in CASTLES.values():
            raise ValueError("Move the castle first")

    def _spare_centre(self, square: Square) -> None:
        if square == self.shape.board.opposite(square):
            raise ValueError("The centre square can hold nothing")

    def _put(self, square: Square, letter: str, partner: str) -> None:
        board = self.shape.board
        self._cells[square], self._cells[board.opposite(square)] = letter, partner
        starts = range(0, len(self._cells), board.width)
        self.shape = notation.read_rows(["".join(self._cells[i : i + board.width]) for i in starts])
