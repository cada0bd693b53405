"""A ROM's picture or generated card, and a system's poster."""

import random
import zlib
from dataclasses import dataclass
from functools import lru_cache

import pygame

from cabinet.library.roms import THUMBNAIL_SIZE, Rom
from cabinet.library.thumbnails import Thumbnails
from cabinet.library.watcher import LibrarySystem
from cabinet.ui import program_poster
from cabinet.ui.program_poster import COLOURS, ProgramListing, colour_of
from games.kit import lettering
from games.kit.canvas import Canvas, line_pitch, picture
from games.kit.colours import BLACK, NIGHT, SLATE, WHITE, Colour, darker, lighter, mix
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM

_CARD_FLOOR = 98
_CARTRIDGE_PITCH = 44


def games_text(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


@dataclass(frozen=True)
class SystemListing(ProgramListing):
    """A system's entry in the game menu."""

    tagline: str

    def poster(self, canvas: Canvas, age: int) -> None:
        canvas.blit(program_poster.background(self.title, canvas.width, canvas.height), (0, 0))
        moved = age // 3
        for place in range(canvas.width // _CARTRIDGE_PITCH + 2):
            colour = COLOURS[(place + moved // _CARTRIDGE_PITCH) % len(COLOURS)]
            at = (place * _CARTRIDGE_PITCH - moved % _CARTRIDGE_PITCH, canvas.height - 19)
            canvas.blit(_cartridge(colour), at, centred=True)


def system_listing(known: LibrarySystem, count: int) -> SystemListing:
    """`count` is the number of ROMs that players can see."""
    if known.missing or (known.problems and not count):
        tagline = known.problems[0].partition(". ")[0].rstrip(".")
    else:
        tagline = games_text(count) if known.is_scanned else "Looking for games"
    return _listing(known.system.title, tagline)


@lru_cache(maxsize=64)
def _listing(title: str, tagline: str) -> SystemListing:
    """Posters are cached by their bound `poster` method, so a system must keep one listing."""
    return SystemListing(title, fit_line(tagline, 464, MEDIUM))


@lru_cache(maxsize=256)
def fit_line(text: str, room: int, size: float, bold: bool = False) -> str:
    return lettering.shorten(text, room, size, bold)


@lru_cache(maxsize=16)
def fit_title(title: str, room: int, height: int) -> tuple[float, tuple[str, ...]]:
    """The size and the lines of a title: large if it fits a box without splitting a word."""
    lines = lettering.wrap(title, room, 2, True)
    if len(lines) * line_pitch(2) <= height and " ".join(lines) == title:
        return 2, lines
    lines, last = lettering.wrap(title, room, MEDIUM, True), height // line_pitch(MEDIUM) - 1
    rest = [fit_line(" ".join(lines[last:]), room, MEDIUM, True)] if lines[last:] else []
    return MEDIUM, (*lines[:last], *rest)


def draw_title(canvas: Canvas, title: str, box: tuple[int, int, int, int], ink: Colour) -> None:
    """Draw a title in the middle of a box."""
    left, top, width, height = box
    size, lines = fit_title(title, width, height)
    top += (height - (len(lines) - 1) * line_pitch(size) - lettering.capital_height(size)) // 2
    for row, line in enumerate(lines):
        at = (left + width // 2, top + row * line_pitch(size))
        canvas.text(line, at, ink, size=size, align="centre", bold=True, shadow=BLACK)


def draw_rom_picture(canvas: Canvas, rom: Rom, thumbnails: Thumbnails, age: int) -> None:
    """Fill a canvas of `THUMBNAIL_SIZE` with a ROM's picture, or its card if it has none."""
    if thumbnail := thumbnails.get(rom.picture):
        canvas.fill(BLACK)
        image = Canvas(pygame.image.frombuffer(thumbnail.bgra, thumbnail.size, "BGRA"))
        canvas.blit(image, (canvas.width // 2, canvas.height // 2), centred=True)
    elif thumbnails.is_pending(rom.picture):
        canvas.fill(NIGHT)
    else:
        colour = colour_of(rom.title)
        canvas.blit(_card_background(colour), (0, 0))
        draw_title(canvas, rom.title, (6, 6, canvas.width - 12, 80), lighter(colour, 0.75))
        for place in range(3):
            at = (canvas.width // 2 + 46 * (place - 1), _CARD_FLOOR + 19)
            canvas.blit(_creature(rom.title)[(age // 24 + place) % 2], at, centred=True)


def paint_card_backgrounds() -> None:
    for colour in COLOURS:
        _card_background(colour)


@kept(4)
def _creature(title: str) -> tuple[Canvas, Canvas]:
    rng = random.Random(zlib.crc32(title.encode()))
    return program_poster.walking_sprite(rng, rng.choice(COLOURS))


@kept(len(COLOURS))
def _card_background(colour: Colour) -> Canvas:
    width, height = THUMBNAIL_SIZE
    image = picture(width, height)
    image.gradient((0, 0, width, _CARD_FLOOR), darker(colour, 0.88), darker(colour, 0.6))
    image.circle((width // 2, _CARD_FLOOR + 6), 62, darker(colour, 0.52))
    for band in range(1, 5):
        image.rect((0, _CARD_FLOOR - 9 * band, width, 5 - band), darker(colour, 0.62 + band / 40))
    image.rect((0, _CARD_FLOOR, width, height - _CARD_FLOOR), mix(BLACK, colour, 0.08))
    image.rect((0, _CARD_FLOOR, width, 2), colour)
    return image


@kept(len(COLOURS))
def _cartridge(colour: Colour) -> Canvas:
    image = picture(30, 30, clear=True)
    image.rect((0, 0, 30, 26), SLATE, radius=3)
    image.rect((4, 26, 22, 4), darker(SLATE))
    for pin in range(5):
        image.rect((6 + 4 * pin, 27, 2, 3), (220, 180, 90))
    image.rect((4, 3, 22, 17), darker(colour, 0.35), radius=1)
    image.rect((4, 3, 22, 4), lighter(colour, 0.3))
    image.polygon([(4, 19), (11, 11), (16, 16), (20, 13), (25, 19)], darker(colour, 0.75))
    image.rect((20, 9, 2, 2), WHITE)
    return image
