"""What Powerplay stores between games: its options, and which questions have been asked.

A game in progress is saved as a `rules.match.Match`. Stored field names must not change.
"""

from typing import Annotated

import msgspec

from games.powerplay.questions import Deck
from games.powerplay.rules.handicaps import Handicap

_OneToFour = Annotated[int, msgspec.Meta(ge=1, le=4)]


class Options(msgspec.Struct):
    """The choices of the last set-up, which are the defaults of the next."""

    players: _OneToFour = 1
    computers: int = 0
    level: _OneToFour = 1
    short: bool | None = None
    """Whether to play a short game. Until someone chooses, a game that costs coins is short."""
    party: bool | None = None
    """Party or Classic. Until someone chooses, one player gets Classic and more get Party."""
    party_minutes: Annotated[int, msgspec.Meta(ge=1)] | None = None
    partner: Annotated[int, msgspec.Meta(ge=0, le=3)] = 0
    """The seat that is in a team with the first, or 0 for no teams."""
    deck: Deck = Deck()
    handicaps: tuple[Handicap, ...] = ()
    """By seat."""


class QuestionHistory(msgspec.Struct, frozen=True):
    """Progress through the shuffled questions of one shelf: a subject and grade."""

    seed: int = 0
    """Determines the shuffled order."""
    last_rank: dict[str, int] = msgspec.field(default_factory=dict, name="reached")
    """By pack, the rank in that order of the last question asked. The built-in pack is ""."""


HISTORY_PREFIX = "asked-"
"""The store key of a `QuestionHistory` is this and the name of its shelf."""
