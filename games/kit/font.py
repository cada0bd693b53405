"""The pixel font, as sets of lit points. Both the screen and the marquee are lettered from it.

Row 0 is the top of a capital and row 6 stands on the baseline. Accents are separate glyphs, put
over or under any letter.
"""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from msgspec import Struct

CAPITAL = 7
ABOVE = 3
BELOW = 2
LINE = ABOVE + CAPITAL + BELOW

_UNDER = "\u0326\u0327\u0328"
_CROWDED = "MNWmw@#%&"
"""Thickening every stroke would fill these in, so in bold only their outer ones grow."""
_LOOK_ALIKES = str.maketrans("‘’ʻʼ“”„–—−\u00a0\t", "''''\"\"\"---  ")


class Glyph(Struct, frozen=True):
    width: int
    points: frozenset[tuple[int, int]]


def picture(rows: list[str]) -> Glyph:
    """A glyph from rows of `#` and `.`."""
    lit = ((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")
    return Glyph(max(map(len, rows), default=0), frozenset(lit))


@cache
def _drawn() -> dict[str, Glyph]:
    glyphs = {" ": Glyph(2, frozenset())}
    for block in (files(__package__) / "data" / "font.txt").read_text("utf-8").split("\n\n"):
        names, *rows = (line.split() for line in block.splitlines())
        for name, *columns in zip(names, *rows, strict=True):
            character = chr(int(name[2:], 16)) if name.startswith("U+") else name
            glyphs[character] = picture(columns)
    return glyphs


@lru_cache(maxsize=1024)
def glyph(character: str, bold: bool = False) -> Glyph | None:
    """None where the font lacks the character."""
    if bold:
        plain = glyph(character)
        return plain and _bold(plain, unicodedata.normalize("NFD", character)[0] in _CROWDED)
    drawn = _drawn()
    character = character.translate(_LOOK_ALIKES)
    if character in drawn:
        return drawn[character]
    base, *accents = list(unicodedata.normalize("NFD", character))
    if not accents or not all(part in drawn for part in (base, *accents)):
        return None
    letter = drawn["ı" if base == "i" and accents[0] not in _UNDER else base]
    for accent in accents:
        mark = drawn[accent]
        left = (letter.width - mark.width + 1) // 2
        top = CAPITAL if accent in _UNDER else max(-ABOVE, min(y for _, y in letter.points) - 3)
        added = {(max(0, left) + x, top + y) for x, y in mark.points}
        letter = Glyph(max(letter.width, mark.width), letter.points | added)
    return letter


def covers(text: str) -> bool:
    return all(glyph(character) for character in unicodedata.normalize("NFC", text))


def line(text: str, bold: bool = False) -> Glyph:
    """A whole line as one glyph, with a question mark for whatever the font lacks."""
    points: set[tuple[int, int]] = set()
    left = 0
    for character in unicodedata.normalize("NFC", text):
        letter = glyph(character, bold) or _drawn()["?"]
        points.update((left + x, y) for x, y in letter.points)
        left += letter.width + 1
    return Glyph(max(0, left - 1), frozenset(points))


def _bold(letter: Glyph, crowded: bool) -> Glyph:
    points = letter.points
    if not crowded:
        return Glyph(letter.width + 1, points | {(x + 1, y) for x, y in points})
    outer = {(0 if x == 0 else x + 2, y) for x, y in points if x in (0, letter.width - 1)}
    return Glyph(letter.width + 2, frozenset({(x + 1, y) for x, y in points} | outer))
