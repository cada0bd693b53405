"""Text as pictures: the pixel font, or an installed font for scripts that it lacks."""

import unicodedata
from functools import cache, lru_cache
from itertools import accumulate

import pygame

from games.kit import font
from games.kit.colours import Colour
from games.kit.keeping import kept_within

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


@kept_within(megabytes=1.2)
def render(text: str, colour: Colour, size: int = 1, bold: bool = False) -> pygame.Surface:
    """One line, whose capitals begin `font.ABOVE * size` below its top."""
    text = _printable(text)
    if not _covers(text):
        return _render_other(text, colour, size)
    shape = _shape(text, size, bold)
    image = pygame.Surface(shape.get_size(), pygame.SRCALPHA)
    image.fill(colour)
    image.blit(shape, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    return image


@lru_cache(maxsize=4096)
def width(text: str, size: int = 1, bold: bool = False) -> int:
    text = _printable(text)
    if not _covers(text):
        return _other_font(text, size).size(text)[0]
    return max(0, sum(_letter(letter, bold).get_width() for letter in text) - 1) * size


@lru_cache(maxsize=256)
def wrap(text: str, room: int, size: int = 1) -> tuple[str, ...]:
    """Break text into lines no wider than `room`, inside a word only where it must."""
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
                cut = max(1, _fitting(line, room, size))
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


def shorten(text: str, room: int, size: int = 1) -> str:
    """The text, ending in an ellipsis if it is wider than `room`."""
    if width(text, size) <= room:
        return text
    return text[: _fitting(text, room - width("…", size) - size, size)].rstrip() + "…"


@kept_within(megabytes=0.5)
def _shape(text: str, size: int, bold: bool) -> pygame.Surface:
    """In white, so that text which fades or pulses is lettered only once."""
    image = pygame.Surface((width(text, 1, bold), font.LINE), pygame.SRCALPHA)
    letters = [_letter(letter, bold) for letter in text]
    lefts = accumulate((letter.get_width() for letter in letters), initial=0)
    image.blits([(letter, (left, 0)) for letter, left in zip(letters, lefts, strict=False)], False)
    return pygame.transform.scale(image, (image.get_width() * size, font.LINE * size))


@cache
def _letter(character: str, bold: bool) -> pygame.Surface:
    """With the gap that follows it."""
    glyph = font.line(character, bold)
    image = pygame.Surface((glyph.width + 1, font.LINE), pygame.SRCALPHA)
    for x, y in glyph.points:
        image.set_at((x, y + font.ABOVE), (255, 255, 255))
    return image


def _covers(text: str) -> bool:
    return text.isascii() or font.covers(text)


def _fitting(text: str, room: int, size: int) -> int:
    """How many characters fit."""
    count = 0
    while count < len(text) and width(text[: count + 1], size) <= room:
        count += 1
    return count


def _printable(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in composed)


def _render_other(text: str, colour: Colour, size: int) -> pygame.Surface:
    face = _other_font(text, size)
    image = pygame.Surface((width(text, size), (font.LINE + 1) * size), pygame.SRCALPHA)
    if image.get_width():
        baseline = (font.ABOVE + font.CAPITAL) * size
        image.blit(face.render(text, True, colour), (0, baseline - face.get_ascent()))
    return image


def _other_font(text: str, size: int) -> pygame.font.Font:
    """The installed font that lacks the fewest of the characters."""
    return min(_system_fonts(size), key=lambda face: face.metrics(text).count(None))


@cache
def _system_fonts(size: int) -> list[pygame.font.Font]:
    pygame.font.init()
    paths = [path for name in _SYSTEM_FONTS if (path := pygame.font.match_font(name))]
    return [pygame.font.Font(path, 10 * size) for path in paths] or [
        pygame.font.Font(None, 14 * size)
    ]
