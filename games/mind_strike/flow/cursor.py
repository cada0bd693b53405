"""A player's cursor, which glides from square to square."""

from games.kit.easing import Glide, ticks
from games.mind_strike.board import Board, Square

PACE = ticks(0.1)
"""A held stick or disc steps ten times a second. A paced cursor follows a mouse no faster."""


class Cursor:
    def __init__(self, board: Board, square: Square, *, paced: bool = False) -> None:
        self.square = square
        self.column, self.row = (Glide(place, rate=0.5) for place in board.place(square))
        self._board = board
        self._paced = paced
        self._goal = square
        self._wait = 0

    def steer(self, way: tuple[int, int]) -> None:
        self.jump(self._board.towards(self.square, *way))

    def jump(self, square: Square) -> None:
        self._goal = square
        self._move(square)

    def head_for(self, square: Square) -> None:
        """Go to where a pointer is: at once, unless paced."""
        self._goal = square
        if not self._paced:
            self._move(square)

    def step(self) -> None:
        self._wait = max(0, self._wait - 1)
        if not self._wait and self._goal != self.square:
            pairs = zip(self._board.place(self.square), self._board.place(self._goal), strict=True)
            way = ((goal > here) - (goal < here) for here, goal in pairs)
            self._move(self._board.towards(self.square, *way))
            self._wait = PACE
        self.column.step()
        self.row.step()

    def _move(self, square: Square) -> None:
        self.square = square
        self.column.target, self.row.target = self._board.place(square)
