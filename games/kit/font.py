"""The pixel fonts, as sets of lit points, for screen and marquee. Not part of the plug-in API.

Row 0 is the top of a capital. Accents are separate glyphs, which are placed above or below any
letter. Both faces have the same characters.
"""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from msgspec import Struct

CAPITAL = 7
"""The height of a capital in the small face, in pixels."""
ABOVE = 3
"""The rows above a capital, for accents."""
BELOW = 2
"""The rows below the baseline, for descenders."""
LINE = ABOVE + CAPITAL + BELOW
"""The full height of a line in the small face."""

_LOW_ACCENTS = "\u0326\u0327\u0328"
_LOOK_ALIKES = str.maketrans("‘’ʻʼ“”„–—−\u00a0\t", "''''\"\"\"---  ")


class Glyph(Struct, frozen=True):
    """A character or line of text: its width, and the (x, y) of each lit pixel."""

    width: int
    points: frozenset[tuple[int, int]]


class Face(Struct, frozen=True):
    """One design of the pixel font. Lengths are in pixels."""

    file: str
    capital: int
    space: int
    dense_letters: str
    """Thickening every stroke would fill these in, so in bold only their outer ones grow."""


SMALL_FACE = Face("font.txt", CAPITAL, 2, "MNWmw@#%&")
MEDIUM_FACE = Face("font_medium.txt", 10, 2, "@#%&…")
MEDIUM_SIZE = 1.5


def face_for(size: float) -> Face:
    """The face of a text size. It is drawn at the scale `int(size)`."""
    return MEDIUM_FACE if size == MEDIUM_SIZE else SMALL_FACE


def picture(rows: list[str]) -> Glyph:
    """A glyph from rows of `#` and `.`."""
    lit = ((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")
    return Glyph(max(map(len, rows), default=0), frozenset(lit))


@cache
def _font_file_rows(face: Face) -> dict[str, list[str]]:
    glyphs = {" ": ["." * face.space]}
    for block in (files(__package__) / "data" / face.file).read_text("utf-8").split("\n\n"):
        names, *rows = (line.split() for line in block.splitlines())
        for name, *columns in zip(names, *rows, strict=True):
            character = chr(int(name[2:], 16)) if name.startswith("U+") else name
            glyphs[character] = columns
    return glyphs


@lru_cache(maxsize=128)
def glyph(character: str, bold: bool = False, face: Face = SMALL_FACE) -> Glyph | None:
    """The glyph for one character, or None if the font lacks it."""
    if bold:
        plain = glyph(character, False, face)
        is_dense = unicodedata.normalize("NFD", character)[0] in face.dense_letters
        return plain and _bold(plain, is_dense)
    glyphs = _font_file_rows(face)
    character = character.translate(_LOOK_ALIKES)
    if character in glyphs:
        return picture(glyphs[character])
    base, *accents = list(unicodedata.normalize("NFD", character))
    if not accents or not all(part in glyphs for part in (base, *accents)):
        return None
    letter = picture(glyphs["ı" if base == "i" and accents[0] not in _LOW_ACCENTS else base])
    for accent in accents:
        mark = picture(glyphs[accent])
        left = (letter.width - mark.width + 1) // 2
        above = max(-ABOVE, min(y for _, y in letter.points) - 3)
        top = face.capital if accent in _LOW_ACCENTS else above
        added = {(max(0, left) + x, top + y) for x, y in mark.points}
        inset = max(0, mark.width - letter.width) // 2
        centred = frozenset((inset + x, y) for x, y in letter.points)
        letter = Glyph(max(letter.width, mark.width), centred | added)
    return letter


def covers(text: str) -> bool:
    """Whether the font has every character of the text."""
    composed = set(unicodedata.normalize("NFC", text)).difference(_font_file_rows(SMALL_FACE))
    return all(map(glyph, composed))


def line(text: str, bold: bool = False, face: Face = SMALL_FACE) -> Glyph:
    """A whole line as one glyph, with a question mark for each character that the font lacks."""
    points: set[tuple[int, int]] = set()
    left = 0
    for character in unicodedata.normalize("NFC", text):
        letter = glyph(character, bold, face) or picture(_font_file_rows(face)["?"])
        points.update((left + x, y) for x, y in letter.points)
        left += letter.width + 1
    return Glyph(max(0, left - 1), frozenset(points))


def _bold(letter: Glyph, dense: bool) -> Glyph:
    points = letter.points
    if not dense:
        return Glyph(letter.width + 1, points | {(x + 1, y) for x, y in points})
    outer = {(0 if x == 0 else x + 2, y) for x, y in points if x in (0, letter.width - 1)}
    return Glyph(letter.width + 2, frozenset({(x + 1, y) for x, y in points} | outer))
