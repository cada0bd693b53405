"""Measures, wraps and renders text. `Canvas.text` is the usual way to draw it.

It uses the pixel font, or installed fonts for scripts and emoji that the pixel font lacks. Widths
are in pixels. `size` is `MEDIUM`, or a whole-number scale of the small face.
"""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby, product
from operator import itemgetter

import pygame

from games.kit import font, system_fonts
from games.kit.colours import Colour
from games.kit.keeping import kept_within
from games.kit.preparation import checkpoint

MEDIUM = font.MEDIUM_SIZE
"""The size of the condensed face, whose capitals are 10 pixels high: the least for a player."""

_LIT = b"BGRA"
"""A lit pixel, whose bytes are replaced by those of the colour."""
_STACKED_ACCENTS = re.compile("[\u01d5-\u01dc\u1ea4-\u1ef9]")
"""Pinyin and Vietnamese letters whose two accents would run together in the pixel font."""
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
_MARK_FOR_BIDI_CLASS = {
    "L": _LEFT_TO_RIGHT_MARK,
    "R": _RIGHT_TO_LEFT_MARK,
    "AL": _RIGHT_TO_LEFT_MARK,
}


def capital_height(size: float) -> int:
    """The height of a capital in pixels: 7 at size 1, 10 at `MEDIUM`, 14 at size 2."""
    return font.face_for(size).capital * int(size)


@cache
def line_height(size: float) -> int:
    """The height of a line in pixels, from the top of an accent to the bottom of a descender."""
    return capital_height(size) + (font.ABOVE + font.BELOW) * int(size)


def render(text: str, colour: Colour, size: float = 1, bold: bool = False) -> pygame.Surface:
    """One line as a cached surface. Its capitals begin 3 x `int(size)` pixels below the top."""
    image = render_with_margins(text, colour, size, bold)
    if margin := (image.get_height() - line_height(size)) // 2:
        return image.subsurface((0, margin, image.get_width(), image.get_height() - margin))
    return image


@kept_within(megabytes=1.2, shared=True)
def render_with_margins(text: str, colour: Colour, size: float, bold: bool) -> pygame.Surface:
    """As `render`, but for scripts with tall letters it exceeds `line_height` on both sides."""
    checkpoint()
    text = _printable(text)
    if _in_pixel_font(text):
        return _render_pixel_font(text, colour, size, bold)
    capital = capital_height(size)
    margin = capital // 2
    height, baseline = line_height(size) + 2 * margin, margin + font.ABOVE * int(size) + capital
    image, left = pygame.Surface((width(text, size, bold), height), pygame.SRCALPHA), 0
    for run in _runs(text):
        if _in_pixel_font(run):
            image.blit(_render_pixel_font(run, colour, size, bold), (left, margin))
        else:
            drawn = system_fonts.render(run, colour, capital, bold, height, baseline)
            image.blit(drawn, (left, 0))
        left += width(run, size, bold) + int(size)
    return image


@kept_within(megabytes=0.2, shared=True)
def silhouette(text: str, colour: Colour, size: float, bold: bool) -> pygame.Surface:
    """As `render_with_margins`, with emoji in the one colour too, as a shadow needs."""
    image = render_with_margins(text, colour, size, bold).copy()
    image.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MIN)
    image.fill(colour, special_flags=pygame.BLEND_RGB_MAX)
    return image


@lru_cache(maxsize=4096)
def width(text: str, size: float = 1, bold: bool = False) -> int:
    """The width of one line of text."""
    text = _printable(text)
    if _in_pixel_font(text):
        rows = map(_letters(size == MEDIUM, bold).__getitem__, text)
        advances = len(b"".join(map(itemgetter(0), rows))) // 4
        return max(0, advances - 1) * int(size)
    if len(runs := _runs(text)) > 1:
        return sum(width(run, size, bold) + int(size) for run in runs) - int(size)
    return system_fonts.width(text, capital_height(size), bold)


@lru_cache(maxsize=256)
def wrap(text: str, room: int, size: float = 1, bold: bool = False) -> tuple[str, ...]:
    """Break text into lines no wider than `room`, splitting a word only if it cannot fit."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines += _wrap_paragraph(" ".join(paragraph.split()), room, size, bold)
    return tuple(lines)


def shorten(text: str, room: int, size: float = 1, bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    if width(text, size, bold) <= room:
        return text
    return _start_that_fits(_clusters(text), room, size, bold, "…").rstrip() + "…"


def load_letters() -> None:
    """Read every ASCII letter of the pixel font. The cabinet prepares this after it has started."""
    # The marquee's face comes last, so that it is the one left in the cache of `font.glyph`.
    for size, bold in product((MEDIUM, 1), (True, False)):
        width("".join(map(chr, range(32, 127))), size, bold)


def _wrap_paragraph(text: str, room: int, size: float, bold: bool) -> list[str]:
    is_plain = _in_pixel_font(text)
    words = re.findall("[^ ]+ ?", text) if is_plain else system_fonts.words(_printable(text))
    direction = "" if is_plain else _direction_mark(text)

    def finished(line: str) -> str:
        # Each line is drawn alone, and would otherwise take the direction of its own first letter.
        is_turned = direction and (_direction_mark(line) or _LEFT_TO_RIGHT_MARK) != direction
        return (direction if is_turned else "") + line.rstrip()

    lines, line = [], ""
    for word in words:
        checkpoint()
        if line and width(finished(line + word), size, bold) > room:
            lines.append(finished(line))
            line = ""
        line += word
        while width(finished(line), size, bold) > room:
            if len(parts := _clusters(line.rstrip())) < 2:
                break
            start = _start_that_fits(parts, room, size, bold) or parts[0]
            lines.append(finished(start))
            line = line[len(start) :]
    return [*lines, finished(line)]


def _direction_mark(text: str) -> str:
    """The invisible mark with the direction of the first letter, or "" if there is no letter."""
    marks = (_MARK_FOR_BIDI_CLASS.get(unicodedata.bidirectional(letter)) for letter in text)
    return next(filter(None, marks), "")


def _start_that_fits(parts: list[str], room: int, size: float, bold: bool, end: str = "") -> str:
    start = ""
    for part in parts:
        if width(start + part + end, size, bold) > room:
            break
        start += part
    return start


def _clusters(text: str) -> list[str]:
    return list(text) if _in_pixel_font(text) else system_fonts.clusters(_printable(text))


def _runs(text: str) -> list[str]:
    """Split Latin text from its emoji, so that it keeps the pixel font. Other text stays whole."""
    others = (c for c in text if not _in_pixel_font(c) and unicodedata.category(c) != "So")
    if _direction_mark("".join(others)):
        return [text]
    return ["".join(run) for _, run in groupby(_clusters(text), _in_pixel_font)]


def _render_pixel_font(text: str, colour: Colour, size: float, bold: bool) -> pygame.Surface:
    scaled_size = (width(text, size, bold), line_height(size))
    if not scaled_size[0]:
        return pygame.Surface(scaled_size, pygame.SRCALPHA)
    letters = map(_letters(size == MEDIUM, bold).__getitem__, text)
    # Each row of the line is that row of every letter, less the gap after the last.
    rows = [b"".join(row)[:-4] for row in zip(*letters, strict=True)]
    ink = pygame.Color(colour)
    pixels = b"".join(rows).translate(bytes.maketrans(_LIT, bytes((ink.b, ink.g, ink.r, ink.a))))
    image = pygame.image.frombytes(pixels, (len(rows[0]) // 4, len(rows)), "BGRA")
    return image if int(size) == 1 else pygame.transform.scale(image, scaled_size)


class _Letters(dict[str, tuple[bytes, ...]]):
    """The rows of each character in pixels of four bytes, including the gap that follows it."""

    def __init__(self, face: font.Face, bold: bool) -> None:
        self._face, self._bold = face, bold

    def __missing__(self, character: str) -> tuple[bytes, ...]:
        checkpoint()
        glyph = font.line(character, self._bold, self._face)
        height = font.ABOVE + self._face.capital + font.BELOW
        rows = [[bytes(4)] * (glyph.width + 1) for _ in range(height)]
        for x, y in glyph.points:
            if 0 <= y + font.ABOVE < height:
                rows[y + font.ABOVE][x] = _LIT
        self[character] = tuple(map(b"".join, rows))
        return self[character]


@cache
def _letters(is_medium: bool, bold: bool) -> _Letters:
    return _Letters(font.MEDIUM_FACE if is_medium else font.SMALL_FACE, bold)


def _in_pixel_font(text: str) -> bool:
    return text.isascii() or (font.covers(text) and not _STACKED_ACCENTS.search(text))


def _printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    if (composed := unicodedata.normalize("NFC", text)).isprintable():
        return composed
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)
