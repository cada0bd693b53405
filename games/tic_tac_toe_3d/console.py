"""The console's switches, and what their settings mean."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from games.kit.actions import Action, Toggle

TWO_PLAYERS = 9
PERFECT = 10
GAMES = 10

LEFT = "difficulty_left"
RIGHT = "difficulty_right"


class Console(Struct):
    game: int = 1
    setting_up: bool = False
    """The left difficulty switch is at (a)."""
    o_starts: bool = False
    """The right difficulty switch is at (b)."""
    coach: bool = False
    puzzle: int | None = None
    """Which one is on the board, from 0. The game number then waits unused."""

    @property
    def players(self) -> int:
        return 2 if self.game == TWO_PLAYERS and self.puzzle is None else 1

    @property
    def number(self) -> str:
        """As shown at the top of the screen."""
        return "P" if self.game == PERFECT else str(self.game)

    def select(self, step: int) -> None:
        self.game = (self.game - 1 + step) % GAMES + 1


def level_of(game: int) -> str:
    """The name of the computer player in a game for one."""
    return "perfect" if game == PERFECT else str(game)


class Toggles:
    """Notices the real difficulty switches move, even while the game is paused or put away."""

    def __init__(self, closed: frozenset[str]) -> None:
        self.closed = closed
        self._reported: frozenset[str] | None = None

    def moves(
        self, actions: Sequence[Action], reported: frozenset[str]
    ) -> Iterator[tuple[str, bool]]:
        """Each switch that has moved, and whether it is now closed."""
        states = [(action.name, action.closed) for action in actions if isinstance(action, Toggle)]
        changed = {LEFT, RIGHT} if self._reported is None else reported ^ self._reported
        told = {name for name, _ in states}
        states += [(name, name in reported) for name in sorted(changed - told)]
        self._reported = reported
        for name, closed in states:
            if closed != (name in self.closed):
                self.closed ^= {name}
                yield name, closed
