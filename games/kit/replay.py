"""A record of all that came into a game from outside. It is good for one release only."""

import msgspec

from games.kit.actions import Action
from games.kit.host import Setup, Surroundings
from games.kit.menu import Choice
from games.kit.thinking import Answer


class Moment(msgspec.Struct, frozen=True, omit_defaults=True):
    """One tick's inputs, or a choice made in the pause menu just before that tick."""

    tick: int
    actions: tuple[Action, ...] = ()
    notes: tuple[Answer, ...] = ()
    answer: Answer | None = None
    surroundings: Surroundings | None = None
    resumed: bool = False
    choice: Choice | None = None


class Replay(msgspec.Struct, frozen=True):
    game: str
    setup: Setup
    moments: list[Moment]
    """Ticks in which nothing came are left out."""
    ticks: int

    def encode(self) -> bytes:
        return msgspec.json.encode(self)

    @classmethod
    def decode(cls, data: bytes) -> "Replay":
        """Raises ValueError, naming the place, if it is not a replay."""
        try:
            return msgspec.json.decode(data, type=cls)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(str(error)) from error
