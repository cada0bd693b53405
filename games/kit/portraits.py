"""Portraits that react: a grid of characters, with eyes and a mouth that change with the mood.

A portrait is the `[portrait]` table of a rival's file (see `rivals.read_rival`). Nothing here
draws: `rival_view.portrait_picture` does.
"""

import tomllib
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files

from msgspec import Struct

from games.kit.colours import Colour
from games.kit.preparation import checkpoint

SIZE = 24
"""The width and height of a portrait, in its own pixels."""

_STANDARD_INKS = {"#": "#140f24", "o": "#f8f8ff", "e": "#2a2450", "r": "#e8506a", "t": "#6ccfff"}


class Mood(StrEnum):
    """How a rival feels. `WON` and `LOST` are from the rival's point of view."""

    NEUTRAL = "neutral"
    THINKING = "thinking"
    PLEASED = "pleased"
    WORRIED = "worried"
    WON = "won"
    LOST = "lost"


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a face that changes with the mood."""

    patches: str
    """The name of a standard set, or a table of patches: a line of moods, then their rows side by
    side. It needs "neutral", which stands in for any mood left out, and may have "blink".
    Standard eyes (5 x 6) are "round", "bead", "narrow" and "lamp". Standard mouths (8 x 4) are
    "smile", "fangs", "stern" and "lamp"."""
    at: tuple[int, int]
    """The column and row of the patch's top left corner, from 0."""
    mirrored: bool | None = None
    """Whether it is repeated on the other half of the face. By default, eyes are."""


class Portrait(Struct, frozen=True, forbid_unknown_fields=True):
    """A rival's face. Raises ValueError if it is the wrong size or uses an undefined ink."""

    inks: str
    """Each character's colour, as in "g=#5ce27a y=#ffd040". "." is transparent. Already defined:
    "#" (outline), "o" (white), "e" (iris), "r" (tongue) and "t" (tear)."""
    head: str
    """24 rows. A row of 12 characters is the left half, and is mirrored; a row of 24 is whole.
    The outline and shading are added when it is drawn, so leave the outermost pixels clear."""
    eyes: Feature
    mouth: Feature | None = None

    def __post_init__(self) -> None:
        rows = self.head.split()
        if len(rows) != SIZE:
            raise ValueError(f"the head has {len(rows)} rows, and needs {SIZE}")
        for number, row in enumerate(rows, 1):
            if len(row) not in (SIZE // 2, SIZE):
                raise ValueError(f"row {number} of the head is {len(row)} wide, not 12 or 24")
        used = {ink for mood in Mood for ink in self.features(mood, blinking=False).values()}
        if unknown := (used | set("".join(rows))) - {*self.colours, "."}:
            raise ValueError(f"these inks have no colour: {' '.join(sorted(unknown))}")

    @property
    def colours(self) -> dict[str, Colour]:
        """The colour of each character."""
        inks = _STANDARD_INKS | {ink[0]: ink[2:] for ink in self.inks.split()}
        return {character: parse_colour(text) for character, text in inks.items()}

    @property
    def rows(self) -> list[str]:
        """The whole head, without its features."""
        return [row if len(row) == SIZE else row + row[::-1] for row in self.head.split()]

    def features(self, mood: Mood, blinking: bool) -> dict[tuple[int, int], str]:
        """The ink at each (column, row) of the eyes and the mouth."""
        checkpoint()
        pixels = {}
        for kind, feature in (("mouths", self.mouth), ("eyes", self.eyes)):
            if feature is None:
                continue
            patches = _read_patches(kind, feature.patches)
            name = "blink" if blinking and "blink" in patches else mood
            mirrored = kind == "eyes" if feature.mirrored is None else feature.mirrored
            for y, row in enumerate(patches.get(name, patches["neutral"]), feature.at[1]):
                for x, ink in enumerate(row, feature.at[0]):
                    if ink != ".":
                        pixels[x, y] = pixels[SIZE - 1 - x if mirrored else x, y] = ink
        return pixels


def parse_colour(text: str) -> Colour:
    """A colour from text such as "#5ce27a"."""
    try:
        red, green, blue = bytes.fromhex(text.removeprefix("#"))
    except ValueError:
        raise ValueError(f'"{text}" is not a colour such as "#5ce27a"') from None
    return red, green, blue


@cache
def _standard_features() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "data/faces.toml").read_text("utf-8"))


@lru_cache(maxsize=64)
def _read_patches(kind: str, text: str) -> dict[str, list[str]]:
    standard = _standard_features()[kind]
    names, *rows = (line.split() for line in standard.get(text, text).strip().split("\n"))
    if "neutral" not in names or any(len(row) != len(names) for row in rows):
        raise ValueError(
            f"{kind} must be one of {', '.join(standard)}, or a table with a patch under each "
            'heading, including "neutral"'
        )
    return {name: patch for name, *patch in zip(names, *rows, strict=True)}
