"""Text as pictures: the pixel font, or an installed font for scripts that it lacks."""

import unicodedata
from functools import cache, lru_cache

import pygame

from games.kit import font
from games.kit.colours import Colour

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


@lru_cache(maxsize=512)
def render(text: str, colour: Colour, size: int = 1, bold: bool = False) -> pygame.Surface:
    """One line, whose capitals begin `font.ABOVE * size` below its top."""
    text = _printable(text)
    if not font.covers(text):
        return _render_other(text, colour, size)
    line = font.line(text, bold)
    image = pygame.Surface((line.width, font.LINE), pygame.SRCALPHA)
    for x, y in line.points:
        image.set_at((x, y + font.ABOVE), colour)
    return pygame.transform.scale(image, (line.width * size, font.LINE * size))


@lru_cache(maxsize=4096)
def width(text: str, size: int = 1, bold: bool = False) -> int:
    text = _printable(text)
    if not font.covers(text):
        return _other_font(text, size).size(text)[0]
    letters = (font.glyph(character, bold) for character in text)
    return max(0, sum(letter.width + 1 for letter in letters if letter) - 1) * size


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
