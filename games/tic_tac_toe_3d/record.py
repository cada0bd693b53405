"""One game's moves, and whether a win in it has earned a score."""

from msgspec import Struct, field

from games.kit.cues import Score
from games.tic_tac_toe_3d.console import level_of
from games.tic_tac_toe_3d.rules import Position, Side


class Record(Struct):
    start: str = Position().text
    moves: list[int] = field(default_factory=list)
    played: bool = False
    """A person has changed the board, so that starting again is a new game."""
    aided: bool = False
    """By undo, the coach, set-up, a second player or hurrying the computer."""
    lowest: int | None = None
    """The lowest game number at which the computer has moved."""

    def position(self) -> Position:
        """Raises ValueError if the record is damaged."""
        position = Position.parse(self.start)
        for move in self.moves:
            position = position.play(move)
        return position

    def to_undo(self, players: int) -> int:
        """How many moves to take back for a person to move again; 0 if none has moved."""
        count = len(self.moves)
        if players == 2:
            return min(1, count)
        x_first = Position.parse(self.start).turn is Side.X
        x_last = (count % 2 == 1) == x_first
        back = 1 if x_last else 2
        return back if back <= count else 0

    def score(self) -> Score | None:
        """For X's win: 1,000 a level, 10 a cell left empty, and 500 for having moved second."""
        if self.aided or self.lowest is None:
            return None
        second = len(self.moves) % 2 == 0
        points = 1000 * self.lowest + 10 * (64 - len(self.moves)) + 500 * second
        return Score(1, points, level_of(self.lowest).capitalize())
