"""A recording of all of a game's input, valid for one release. Not part of the plug-in API."""

import msgspec

from games.kit.actions import Action
from games.kit.host import Setup, Surroundings
from games.kit.menu import Choice
from games.kit.thinking import Answer


class Moment(msgspec.Struct, frozen=True, omit_defaults=True):
    """One tick's input, or a menu choice or new game that came just before that tick."""

    tick: int
    actions: tuple[Action, ...] = ()
    notes: tuple[Answer, ...] = ()
    answer: Answer | None = None
    surroundings: Surroundings | None = None
    resumed: bool = False
    choice: Choice | None = None
    new_game: str | None = None


class Replay(msgspec.Struct, frozen=True):
    """A game's setup and input, from which `session.play_back` reproduces it."""

    game: str
    setup: Setup
    moments: list[Moment]
    """Ticks with no input are left out."""
    ticks: int

    def encode(self) -> bytes:
        """The replay as JSON."""
        return msgspec.json.encode(self)

    @classmethod
    def decode(cls, data: bytes) -> "Replay":
        """Parse JSON. Raises ValueError, saying where, if it is not a replay."""
        try:
            return msgspec.json.decode(data, type=cls)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(str(error)) from error
