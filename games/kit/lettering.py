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

from games.kit import font, pixels, system_fonts
from games.kit.colours import Colour
from games.kit.keeping import kept_within
from games.kit.preparation import checkpoint

MEDIUM = font.MEDIUM_SIZE
"""The size of the condensed face, whose capitals are 10 pixels high: the least for a player."""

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
    if (letters := pixel_letters(text, size, bold)) is not None:
        return max(0, sum(map(itemgetter(0), letters)) - 1) * int(size)
    text = _printable(text)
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


@lru_cache(maxsize=256)
def pixel_letters(text: str, size: float, bold: bool) -> tuple[bytes, ...] | None:
    """The shapes of a line's letters, or None if it needs another font. For `Canvas`, not games."""
    text = _printable(text)
    if not _in_pixel_font(text):
        return None
    return tuple(map(_letters(size == MEDIUM, bold).__getitem__, text))


def load_letters() -> None:
    """Read every ASCII letter of the pixel font. The cabinet prepares this after it has started."""
    # The marquee's face comes last, so that it is the one left in the cache of `font.glyph`.
    for size, bold in product((MEDIUM, 1), (True, False)):
        width("".join(map(chr, range(32, 127))), size, bold)


def _wrap_paragraph(text: str, room: int, size: float, bold: bool) -> list[str]:
    is_plain = _in_pixel_font(text)
    if is_plain and (lines := _wrap_whole_words(text.split(" "), room, size, bold)):
        return lines
    words = re.findall("[^ ]+ ?", text) if is_plain else system_fonts.words(_printable(text))
    direction = "" if is_plain else _direction_mark(text)

    def finished(line: str) -> str:
        # Each line is drawn alone, and would otherwise take the direction of its own first letter.
        is_turned = direction and (_direction_mark(line) or _LEFT_TO_RIGHT_MARK) != direction
        return (direction if is_turned else "") + line.rstrip()

    lines, line = [], ""
    for word in words:
        checkpoint()
        if width(finished(line + word), size, bold) <= room:
            line += word
            continue
        if line:
            lines.append(finished(line))
        line = word
        while width(finished(line), size, bold) > room:
            if len(parts := _clusters(line.rstrip())) < 2:
                break
            start = _start_that_fits(parts, room, size, bold) or parts[0]
            lines.append(finished(start))
            line = line[len(start) :]
    return [*lines, finished(line)]


def _wrap_whole_words(words: list[str], room: int, size: float, bold: bool) -> list[str]:
    """For the pixel font, whose widths add up. Empty if a word is too long for a line."""
    lines: list[str] = []
    gap, used = width(" ", size, bold) + 2 * int(size), 0
    for word in words:
        if (needed := width(word, size, bold)) > room:
            return []
        if lines and used + gap + needed <= room:
            lines[-1] += " " + word
            used += gap + needed
        else:
            lines.append(word)
            used = needed
    return lines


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
    image = pygame.Surface((width(text, size, bold), line_height(size)), pygame.SRCALPHA)
    letters, scale, left = pixel_letters(text, size, bold) or (), int(size), 0
    if not pixels.draw_letters(image, letters, (0, 0), scale, colour):
        for advance, *strokes in letters:
            for x, y, height in zip(strokes[::3], strokes[1::3], strokes[2::3], strict=True):
                image.fill(colour, ((left + x) * scale, y * scale, scale, height * scale))
            left += advance
    return image


class _Letters(dict[str, bytes]):
    """Each character's width with the gap after it, then x, y and height for each lit column."""

    def __init__(self, face: font.Face, bold: bool) -> None:
        self._face, self._bold = face, bold

    def __missing__(self, character: str) -> bytes:
        checkpoint()
        glyph = font.line(character, self._bold, self._face)
        rows, letter = range(-font.ABOVE, self._face.capital + font.BELOW), [glyph.width + 1]
        points = {point for point in glyph.points if point[1] in rows}
        for x, y in points:
            if (x, y - 1) not in points:
                end = y + 1
                while (x, end) in points:
                    end += 1
                letter += x, y + font.ABOVE, end - y
        self[character] = bytes(letter)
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
