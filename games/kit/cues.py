"""What a game reports to the cabinet: marquee content, control hints and results."""

import math
from collections.abc import Mapping
from typing import SupportsRound

from msgspec import Struct, field
from msgspec.structs import force_setattr

from games.kit.colours import AMBER, Colour
from games.kit.menu import Option

COMPUTER = 0
"""Stands for the computer in `Result.winners`."""
NEXT = "kit.next"
"""For `Game.on_new_game`: the result screen's Next."""
REMATCH = "kit.rematch"
"""For `Game.on_new_game`: the same players and options again, with sides swapped."""


class Show(Struct, frozen=True):
    """Content for the LED marquee, which may be monochrome and as small as 32 x 8.

    Anything too wide for it scrolls.
    """

    text: str
    colour: Colour = AMBER
    icons: tuple[str, ...] = ()
    """Animation frames before the text. Each is up to 8 space-separated rows of `#` and `.`."""
    gauge: float | None = None
    """How much of the bottom row is lit, from 0 to 1, as for a countdown."""

    def __post_init__(self) -> None:
        # Raised here, an error ends only the game. In the marquee driver it would stop the cabinet.
        if not (isinstance(self.text, str) and isinstance(self.icons, tuple)):
            raise TypeError("A show's text is a string, and its icons are a tuple.")
        if not isinstance(self.colour, tuple) or len(bytes(self.colour)) != 3:
            raise TypeError("A show's colour is a tuple of three whole numbers.")


class Controls(Struct, frozen=True):
    """What one player's controls do now, each in a word or two; empty where they do nothing.

    The cabinet draws this as the player's control card, and lights the button lamps from it.
    """

    steer: str = ""
    """The stick, disc or arrow keys."""
    fire: str = ""
    back: str = ""
    point: str = ""
    """A click of the mouse or trackball."""
    digits: Mapping[int, str] = field(default_factory=dict)
    """Number keys, by number."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """Keyboard shortcuts, by what is printed on the key."""
    switches: Mapping[str, str] = field(default_factory=dict)
    """The console's switches, under the keys "select" and "reset"."""
    title: str = ""
    """Who the player is in this game, such as "Green"."""
    colour: Colour = AMBER
    device: str = ""
    """The name of the player's device, in a game that assigns devices itself."""
    answers: tuple[str, ...] = ()
    """A quiz's four answers: up, right, down and left. Leave each empty until it is on screen.

    A phone shows a button for each, which is `Digit` 2, 6, 8 or 4, or a keyboard's arrow key.
    """


class Score(Struct, frozen=True):
    """A candidate for the high-score table."""

    player: int
    """The seat, from 1, of the player who enters initials."""
    points: int
    """A fraction is rounded."""
    level: str = ""
    """The lowest level used in the game."""

    def __post_init__(self) -> None:
        points: object = self.points
        if not (isinstance(points, SupportsRound) and math.isfinite(self.points)):
            raise TypeError(f"A score's points are a number, not {points!r}.")
        force_setattr(self, "points", round(self.points))
        level: object = self.level
        force_setattr(self, "level", "" if level is None else str(level))


class Result(Struct, frozen=True):
    """How a game ended, for `Host.finish`.

    The fields after `score` are for the cabinet's result screen: see `Game.uses_result_screen`.
    """

    headline: str
    """Such as "Red wins 30 to 19"."""
    score: Score | None = None
    """Only for an unassisted game: against the standard computer player, on a built-in board, with
    no undo, hint or editing."""
    no_score: str = ""
    """Why there is no score, in up to 36 characters, such as "A hint was used"."""
    winners: tuple[int, ...] | None = None
    """The player numbers of the people who won, or `COMPUTER`. Empty for a draw, and None if it was
    no contest, as in a puzzle. People keep their numbers when they swap sides."""
    people: int = 1
    """How many people played."""
    rival: str = ""
    """The name of the computer player, if there was one."""
    stars: int | None = None
    """How many of three stars were earned, or None if the game gives none."""
    figures: tuple[tuple[str, str], ...] = ()
    """Up to three short labels with their values, such as ("Moves", "31")."""
    next_label: str = ""
    """The label of the `NEXT` choice, such as "Next rival". If it is empty, there is none."""
    next_is_free: bool = False
    """The credit also covers `NEXT`, as in a run of puzzles that are solved for the first time."""
    rematch_label: str = "Rematch"
    """The label of the `REMATCH` choice, such as "Try again". If it is empty, there is none."""
    choices: tuple[Option, ...] = ()
    """Up to two more choices, such as "Review". They are free, and arrive in `Game.choose`."""
    outro_seconds: float = 1.0
    """How long the game runs on, with no input, to finish its animation."""
    replay_seconds: float = 2.0
    """How long `Game.draw_result` then has the whole screen."""
    large_picture: bool = False
    """The picture stays at full size, as for a podium, and `stars` and `figures` are not shown.
    The cabinet covers it above y = 44 and below y = 262."""
