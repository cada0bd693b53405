"""What Attacks stores: its options, and a game in progress. The stored names must not change."""

import msgspec
from msgspec.structs import replace

from games.attacks.ai.levels import Level
from games.attacks.ai.opponents import BY_LEVEL, OPPONENTS, Opponent
from games.attacks.rules.position import Side


class Settings(msgspec.Struct, frozen=True):
    """The options: which sides the computer plays, and at what level."""

    computers: tuple[Side, ...] = (Side.BLUE,)
    level: Level = Level.KINDA_GOOD
    rival: str | None = None
    """The key of a rival chosen on the ladder, who plays in place of `level`."""
    blue_is_player_1: bool = False
    """Two people have swapped sides for a rematch."""

    @property
    def humans(self) -> tuple[Side, ...]:
        """The sides that people play, in the order of their player numbers."""
        sides = tuple(side for side in Side if side not in self.computers)
        return sides[::-1] if self.blue_is_player_1 else sides

    @property
    def opponent(self) -> Opponent:
        return OPPONENTS.get(self.rival or "", BY_LEVEL[self.level])

    def with_player(self, side: Side, *, computer: bool) -> "Settings":
        sides = (s for s in Side if (computer if s is side else s in self.computers))
        return replace(self, computers=tuple(sides))

    def with_level(self, level: Level) -> "Settings":
        return replace(self, level=level, rival=None)

    def swapped(self) -> "Settings":
        """The same players, each with the other colour."""
        computers = tuple(side for side in Side if side.opponent in self.computers)
        blue_is_player_1 = not (computers or self.blue_is_player_1)
        return replace(self, computers=computers, blue_is_player_1=blue_is_player_1)


class ScoreStatus(msgspec.Struct):
    """What decides whether a game costs a credit to restart, and can earn a score or stars."""

    ranked: bool = msgspec.field(default=False, name="honest")
    """On a built-in board, with no help and no change of players."""
    lowest_level: Level | None = None
    """The level of the weakest opponent that has moved."""
    played_in: bool = False
    """A person has moved, so that starting again counts as a new game."""
    lowest_rival: str | None = None
    """That opponent's key. A save may have only its level."""
    unranked_reason: str = ""
    earns_one_star: bool = False
    """The game is unranked only because of hints and moves taken back."""

    @property
    def weakest_opponent(self) -> Opponent | None:
        by_level = None if self.lowest_level is None else BY_LEVEL[self.lowest_level]
        return OPPONENTS.get(self.lowest_rival or "", by_level)

    def record_move_by(self, opponent: Opponent) -> None:
        weakest = min(opponent, self.weakest_opponent or opponent, key=lambda o: o.points)
        self.lowest_level, self.lowest_rival = weakest.level, weakest.key

    def forfeit(self, reason: str, *, keeps_star: bool = False) -> None:
        """Give up the score, and the stars too unless `keeps_star`."""
        self.earns_one_star = keeps_star and (self.ranked or self.earns_one_star)
        self.ranked, self.unranked_reason = False, self.unranked_reason or reason


class Saved(msgspec.Struct, frozen=True):
    """A game in progress. `board` is the board's name, and `start` its first position as FEN."""

    board: str
    start: str
    moves: list[str]
    played_count: int = msgspec.field(name="made")
    """How many of the moves are on the board. The rest have been undone, and can be redone."""
    settings: Settings
    score_status: ScoreStatus = msgspec.field(name="standing")
    computer_halted: bool = msgspec.field(name="halted")
    draft: str | None = None
    """The editor's board, while it is open."""
