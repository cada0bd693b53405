"""What a game tells the rest of the cabinet."""

from collections.abc import Mapping

from msgspec import Struct, field

from games.kit.colours import AMBER, Colour


class Show(Struct, frozen=True):
    """For the marquee, which may be as small as 32 x 8 and of one colour. Wide shows scroll."""

    text: str
    colour: Colour = AMBER
    icons: tuple[str, ...] = ()
    """Pictures shown in turn before the text: up to 8 rows of `#` and `.`, parted by spaces."""
    gauge: float | None = None
    """How much of the bottom row is lit, from 0 to 1, as for a countdown."""

    def __post_init__(self) -> None:
        # Found here, a slip fails the game that made it. On the marquee it would stop the cabinet.
        if not (isinstance(self.text, str) and isinstance(self.icons, tuple)):
            raise TypeError("A show's text is a string, and its icons are a tuple.")
        if not isinstance(self.colour, tuple) or len(bytes(self.colour)) != 3:
            raise TypeError("A show's colour is a tuple of three whole numbers.")


class Controls(Struct, frozen=True):
    """What one player's controls do now, each in a word or two; empty where they do nothing.

    The cabinet draws this as the player's card, and lights the lamps from it.
    """

    steer: str = ""
    fire: str = ""
    back: str = ""
    point: str = ""
    digits: Mapping[int, str] = field(default_factory=dict)
    keys: Mapping[str, str] = field(default_factory=dict)
    """Keyboard shortcuts, by what is printed on the key."""
    switches: Mapping[str, str] = field(default_factory=dict)
    """The console's "select" and "reset"."""
    title: str = ""
    """Who the player is in this game, such as "Green"."""
    colour: Colour = AMBER
    device: str = ""
    """The name of the player's device, in a game that hands devices out by itself."""


class Score(Struct, frozen=True):
    player: int
    points: int
    level: str = ""
    """The lowest level used in the game."""


class Result(Struct, frozen=True):
    headline: str
    score: Score | None = None
    """Only for an honest game: the default computer player on a built-in board, with no undo,
    hint or editing."""
