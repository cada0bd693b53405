"""Measures, wraps and renders text. `Canvas.text` is the usual way to draw it.

It uses the pixel font, or an installed font for scripts that the pixel font lacks. Widths are in
pixels. `size` is `MEDIUM`, or a whole-number scale of the small face.
"""

import unicodedata
from functools import cache, lru_cache
from itertools import accumulate

import pygame

from games.kit import font
from games.kit.colours import Colour
from games.kit.keeping import kept_within

MEDIUM = 1.5
"""The size of the condensed face, whose capitals are 10 pixels high: the least for a player."""

_SYSTEM_FONTS = (
    "dejavusans",
    "notosans",
    "notosanscjksc",
    "notosanscjkjp",
    "wenquanyimicrohei",
    "droidsansfallback",
    "freesans",
    "unifont",
)


def capital_height(size: float) -> int:
    """The height of a capital in pixels: 7 at size 1, 10 at `MEDIUM`, 14 at size 2."""
    return _face(size).capital * int(size)


@kept_within(megabytes=1.2)
def render(text: str, colour: Colour, size: float = 1, bold: bool = False) -> pygame.Surface:
    """One line as a cached surface. Its capitals begin 3 x `int(size)` pixels below the top."""
    text = _printable(text)
    if not _in_pixel_font(text):
        return _render_with_system_font(text, colour, size)
    shape = _white_text(text, size, bold)
    image = pygame.Surface(shape.get_size(), pygame.SRCALPHA)
    image.fill(colour)
    image.blit(shape, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    return image


@lru_cache(maxsize=4096)
def width(text: str, size: float = 1, bold: bool = False) -> int:
    """The width of one line of text."""
    text = _printable(text)
    if not _in_pixel_font(text):
        return _best_system_font(text, size).size(text)[0]
    face = _face(size)
    advances = sum(_letter_image(letter, bold, face).get_width() for letter in text)
    return max(0, advances - 1) * int(size)


@lru_cache(maxsize=256)
def wrap(text: str, room: int, size: float = 1) -> tuple[str, ...]:
    """Break text into lines no wider than `room`, splitting a word only if it cannot fit."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and width(f"{line} {word}", size) <= room:
                line += f" {word}"
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and width(line, size) > room:
                cut = max(1, _characters_that_fit(line, room, size))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


def shorten(text: str, room: int, size: float = 1) -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    if width(text, size) <= room:
        return text
    room -= width("…", size) + int(size)
    return text[: _characters_that_fit(text, room, size)].rstrip() + "…"


def _face(size: float) -> font.Face:
    return font.MEDIUM_FACE if size == MEDIUM else font.SMALL_FACE


@kept_within(megabytes=0.5)
def _white_text(text: str, size: float, bold: bool) -> pygame.Surface:
    """Cached in white, so that text which changes colour is laid out only once."""
    face, scale = _face(size), int(size)
    height = font.ABOVE + face.capital + font.BELOW
    image = pygame.Surface((width(text, size, bold) // scale, height), pygame.SRCALPHA)
    letters = [_letter_image(letter, bold, face) for letter in text]
    lefts = accumulate((letter.get_width() for letter in letters), initial=0)
    image.blits([(letter, (left, 0)) for letter, left in zip(letters, lefts, strict=False)], False)
    return pygame.transform.scale(image, (image.get_width() * scale, height * scale))


@cache
def _letter_image(character: str, bold: bool, face: font.Face) -> pygame.Surface:
    """One character, including the gap that follows it."""
    glyph = font.line(character, bold, face)
    image = pygame.Surface(
        (glyph.width + 1, font.ABOVE + face.capital + font.BELOW), pygame.SRCALPHA
    )
    for x, y in glyph.points:
        image.set_at((x, y + font.ABOVE), (255, 255, 255))
    return image


def _in_pixel_font(text: str) -> bool:
    return text.isascii() or font.covers(text)


def _characters_that_fit(text: str, room: int, size: float) -> int:
    count = 0
    while count < len(text) and width(text[: count + 1], size) <= room:
        count += 1
    return count


def _printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)


def _render_with_system_font(text: str, colour: Colour, size: float) -> pygame.Surface:
    face = _best_system_font(text, size)
    image = pygame.Surface((width(text, size), int((font.LINE + 1) * size)), pygame.SRCALPHA)
    if image.get_width():
        baseline = font.ABOVE * int(size) + capital_height(size)
        image.blit(face.render(text, True, colour), (0, baseline - face.get_ascent()))
    return image


def _best_system_font(text: str, size: float) -> pygame.font.Font:
    """The installed font that lacks the fewest of the characters."""
    return min(_system_fonts(size), key=lambda face: face.metrics(text).count(None))


@cache
def _system_fonts(size: float) -> list[pygame.font.Font]:
    pygame.font.init()
    paths = [path for name in _SYSTEM_FONTS if (path := pygame.font.match_font(name))]
    fonts = [pygame.font.Font(path, int(10 * size)) for path in paths]
    return fonts or [pygame.font.Font(None, int(14 * size))]
