"""What the game stores: the switches' settings and the moves. The stored names must not change."""

from msgspec import Struct, field

from games.tic_tac_toe_3d.rules import Position, Side

GAMES = 10
"""How many game numbers there are. Games 1 to 8 are the computer's levels."""
TWO_PLAYERS = 9
PERFECT = 10


def level_of(game: int) -> str:
    """The key in `LEVELS` for a one-player game number."""
    return "perfect" if game == PERFECT else str(game)


class Preferences(Struct, frozen=True):
    """The settings that carry over to the next game."""

    game: int = 1
    coach: bool = False


class ConsoleSwitches(Struct):
    """The settings of the console's switches, whether made on real switches or in a menu."""

    game: int = 1
    setting_up: bool = False
    """The left difficulty switch is at (a)."""
    o_starts: bool = False
    """The right difficulty switch is at (b)."""
    coach: bool = False
    puzzle: int | None = None
    """The puzzle on the board, from 0. While there is one, `game` is ignored."""
    rival: str | None = None
    """The key of the ladder's rival who plays O. While there is one, `game` is ignored."""

    @property
    def is_classic(self) -> bool:
        """Whether the game number says who plays, as in the manual."""
        return self.puzzle is None and self.rival is None

    @property
    def players(self) -> int:
        return 2 if self.game == TWO_PLAYERS and self.is_classic else 1

    @property
    def number(self) -> str:
        """The game number, as shown at the top of the screen."""
        return "P" if self.game == PERFECT else str(self.game)

    @property
    def starter(self) -> Side:
        return Side.O if self.o_starts else Side.X

    def step_game(self, step: int) -> None:
        self.game = (self.game - 1 + step) % GAMES + 1

    @property
    def preferences(self) -> Preferences:
        return Preferences(self.game, self.coach)


class GameRecord(Struct):
    """One game's starting position and moves, and whether a win in it earns a score."""

    start: str = Position().text
    moves: list[int] = field(default_factory=list)
    played_in: bool = field(default=False, name="played")
    """A player has changed the board, so that starting again counts as a new game."""
    aided: bool = False
    """The game earns no score, because of a hint, undo, the coach, set-up or the like."""
    lowest_game: int | None = field(default=None, name="lowest")
    """The lowest game number at which the computer has moved."""
    aid: str = ""
    """What first made it `aided`, in words for the result screen."""
    refuted: bool = False
    """In a puzzle, O's last move left X no forced win."""

    def forfeit_score(self, reason: str) -> None:
        self.aided, self.aid = True, self.aid or reason

    def position(self) -> Position:
        """The position after all the moves. Raises ValueError if the record is damaged."""
        position = Position.parse(self.start)
        for move in self.moves:
            position = position.play(move)
        return position

    def moves_to_undo(self, players: int) -> int:
        """How many moves to take back so that a human can move again; 0 if none has moved."""
        count = len(self.moves)
        if players == 2:
            return min(1, count)
        x_first = Position.parse(self.start).turn is Side.X
        x_last = (count % 2 == 1) == x_first
        back = 1 if x_last else 2
        return back if back <= count else 0

    @property
    def winners_moves(self) -> int:
        """How many moves the side that moved last has made."""
        return (len(self.moves) + 1) // 2

    @property
    def bonus_points(self) -> int:
        """For X's win: 10 for each empty cell, and 500 for moving second."""
        return 10 * (64 - len(self.moves)) + 500 * (len(self.moves) % 2 == 0)


class Saved(Struct):
    """A game in progress."""

    console: ConsoleSwitches
    record: GameRecord
    cursor: int = 0
    toggles: list[str] = field(default_factory=list)
    """The real difficulty switches that were closed, to detect any that move before resuming."""
