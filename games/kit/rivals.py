"""Named computer opponents, their reactions, and a ladder of them with the player's stars.

How a rival plays is the game's business: it maps each `Rival.key` to its own settings. Nothing
here draws: see `rival_view`.
"""

import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from games.kit import boundary
from games.kit.colours import Colour
from games.kit.easing import ticks
from games.kit.portraits import Mood as Mood
from games.kit.portraits import Portrait, parse_colour
from games.kit.preparation import checkpoint

if TYPE_CHECKING:
    from games.kit.host import Store

MAX_RIVALS = 8
"""The length of the longest ladder."""
MAX_STARS = 3
"""The stars for the best kind of win."""

_REACTION_TICKS = ticks(3)
_BLINK_PERIOD_TICKS = ticks(3.7)
_BLINK_TICKS = ticks(0.13)


class Sayings(Struct, frozen=True, forbid_unknown_fields=True):
    """What a rival says in each mood. Keep each under 40 characters, in words of up to 12."""

    neutral: tuple[str, ...] = ()
    thinking: tuple[str, ...] = ()
    pleased: tuple[str, ...] = ()
    worried: tuple[str, ...] = ()
    won: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()


class Rival(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """A computer opponent, as the player sees it."""

    key: str
    """Identifies it in saves and progress, so it must never change."""
    name: str
    """Up to 9 characters."""
    style: str
    """One line on how it plays."""
    colour: Colour
    portrait: Portrait
    says: Sayings = Sayings()

    def line(self, mood: Mood, number: int = 0) -> str:
        """One of its sayings for a mood, counting round them. Empty if it has none."""
        lines: tuple[str, ...] = getattr(self.says, mood)
        return lines[number % len(lines)] if lines else ""


class RivalCard(Struct, frozen=True):
    """A rival at one moment. Equal cards look the same, so their pictures can be cached."""

    rival: Rival
    mood: Mood = Mood.NEUTRAL
    line: str = ""
    """What it is saying."""
    blinking: bool = False


_check_rival = boundary.struct(
    Rival, name=boundary.text, colour=boundary.colour, portrait=boundary.struct(Portrait)
)
_check_card = boundary.struct(
    RivalCard,
    rival=_check_rival,
    mood=lambda value, name: Mood(value),
    line=boundary.label,
    blinking=lambda value, name: bool(value),
)


def checked_card(card: object) -> RivalCard:
    """A card that is safe to draw. Raises TypeError if not. For the cabinet, not for games."""
    checked = _check_card(card, "Game.rival_card")
    hash(checked)  # its picture is cached
    return checked


def read_rival(file: Traversable) -> Rival:
    """Read a rival from a TOML file, whose name is the key. Raises ValueError, naming the file.

    The file has the fields of `Rival`, with the colour written as "#5ce27a".
    """
    checkpoint(needs_ms=4)
    try:
        fields = tomllib.loads(file.read_text("utf-8-sig"))
        if isinstance(fields.get("colour"), str):
            fields["colour"] = parse_colour(fields["colour"])
        return msgspec.convert(fields | {"key": file.name.removesuffix(".toml")}, Rival)
    except (ValueError, msgspec.ValidationError) as error:
        raise ValueError(f"{file.name}: {error}") from None


class Reactions:
    """A rival's mood during a game. Call `step` each tick, and return `card` as `Game.rival_card`.

    It uses no random numbers, so it does not affect play.
    """

    def __init__(self, rival: Rival) -> None:
        self.rival = rival
        self._mood = Mood.NEUTRAL
        self._line = rival.line(Mood.NEUTRAL)
        self._counts = dict.fromkeys(Mood, 0)
        self._thinking = False
        self._age = self._mood_age = 0

    def react(self, mood: Mood, line: str | None = None) -> None:
        """Show a mood with its next saying, or with `line`. All but `WON` and `LOST` wear off."""
        self._mood, self._mood_age = mood, 0
        self._line = self.rival.line(mood, self._counts[mood]) if line is None else line
        self._counts[mood] += 1

    def step(self, thinking: bool = False) -> None:
        """Advance by one tick. While `thinking`, it looks thoughtful unless it is reacting."""
        self._age += 1
        self._mood_age += 1
        self._counts[Mood.THINKING] += self._thinking and not thinking
        self._thinking = thinking
        if self._mood_age == _REACTION_TICKS and self._mood not in (Mood.WON, Mood.LOST):
            self._mood, self._line = Mood.NEUTRAL, ""

    @property
    def card(self) -> RivalCard:
        """How the rival looks now."""
        if self._mood is not Mood.NEUTRAL:
            return RivalCard(self.rival, self._mood, self._line)
        if self._thinking:
            line = self.rival.line(Mood.THINKING, self._counts[Mood.THINKING])
            return RivalCard(self.rival, Mood.THINKING, line)
        return RivalCard(self.rival, line=self._line, blinking=is_blinking(self._age))


def is_blinking(tick: int) -> bool:
    """Whether a portrait's eyes are shut at this tick."""
    return tick % _BLINK_PERIOD_TICKS >= _BLINK_PERIOD_TICKS - _BLINK_TICKS


class Ladder:
    """One to eight rivals, easiest first. None is locked: the ladder only suggests who is next.

    Stars are kept under `key` in the `Store` that each method is given: usually `Host.progress`.
    A new guest inherits the last guest's stars, but starts again from the first rival.
    """

    def __init__(self, rivals: Sequence[Rival], key: str = "ladder") -> None:
        if not 1 <= len(rivals) <= MAX_RIVALS:
            raise ValueError(f"A ladder has 1 to {MAX_RIVALS} rivals, not {len(rivals)}.")
        self.rivals = tuple(rivals)
        self._key = key
        self._place_key = f"{key}-next-rival"  # the cabinet clears this for each new guest

    @classmethod
    def read(cls, folder: Traversable, keys: Sequence[str]) -> "Ladder":
        """A ladder from the files `KEY.toml` in a folder."""
        return cls([read_rival(folder / f"{key}.toml") for key in keys])

    def __iter__(self) -> Iterator[Rival]:
        return iter(self.rivals)

    def find(self, key: str | None) -> Rival | None:
        """The rival with a key, or None."""
        return next((rival for rival in self if rival.key == key), None)

    def after(self, rival: Rival) -> Rival | None:
        """The rival one step higher, or None for the champion."""
        return next(iter(self.rivals[self.rivals.index(rival) + 1 :]), None)

    def stars(self, store: "Store", rival: Rival) -> int:
        """The player's best result against a rival: 0 if unbeaten, or 1 to 3."""
        return max(0, min(MAX_STARS, self._all_stars(store).get(rival.key, 0)))

    def next_rival(self, store: "Store") -> Rival:
        """The rival above the highest one beaten: the first for a newcomer, the last at the top."""
        return next((rival for rival in self if not self.has_passed(store, rival)), self.rivals[-1])

    def has_passed(self, store: "Store", rival: Rival) -> bool:
        """Whether the player has beaten this rival or a higher one."""
        return self.rivals.index(rival) < store.get(self._place_key, int, 0)

    def record(self, store: "Store", rival: Rival, stars: int = 1) -> bool:
        """Record a win worth 1 to 3 stars. Return whether it is the player's best."""
        stars = min(stars, MAX_STARS)
        if stars > 0 and not self.has_passed(store, rival):
            store.put(self._place_key, self.rivals.index(rival) + 1)
        if stars <= self.stars(store, rival):
            return False
        store.put(self._key, self._all_stars(store) | {rival.key: stars})
        return True

    def _all_stars(self, store: "Store") -> dict[str, int]:
        return store.get(self._key, dict[str, int], {})
