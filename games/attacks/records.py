"""What Attacks keeps on disk: its options, and a game in progress."""

import msgspec

from games.attacks.levels import Level
from games.attacks.rules import Side


class Settings(msgspec.Struct, frozen=True):
    computers: tuple[Side, ...] = (Side.BLUE,)
    level: Level = Level.KINDA_GOOD

    @property
    def people(self) -> tuple[Side, ...]:
        return tuple(side for side in Side if side not in self.computers)

    def with_player(self, side: Side, *, computer: bool) -> "Settings":
        sides = (s for s in Side if (computer if s is side else s in self.computers))
        return Settings(tuple(sides), self.level)

    def with_level(self, level: Level) -> "Settings":
        return Settings(self.computers, level)


class Standing(msgspec.Struct):
    """What decides a game's cost and its right to a high score."""

    honest: bool = False
    """On a built-in board, with no help and no change of players."""
    lowest_level: Level | None = None
    played_in: bool = False


class Saved(msgspec.Struct, frozen=True):
    board: str
    start: str
    moves: list[str]
    made: int
    """The moves after these have been backed up."""
    settings: Settings
    standing: Standing
    halted: bool
    draft: str | None = None
    """The editor's board, while it is open."""
