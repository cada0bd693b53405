"""Generates a poster for an external program from its name alone."""

import math
import random
import zlib
from dataclasses import dataclass
from functools import lru_cache

from games.kit import font, lettering, widgets
from games.kit.canvas import Canvas, picture, sprite
from games.kit.colours import (
    AMBER,
    BLACK,
    CYAN,
    GREEN,
    NIGHT,
    PINK,
    RED,
    WHITE,
    Colour,
    darker,
    lighter,
    mix,
)
from games.kit.cues import Show
from games.kit.keeping import kept
from games.kit.preparation import prepare

COLOURS = (AMBER, CYAN, GREEN, PINK, RED, (170, 130, 255))
_MARGIN = 14
_STRIP_HEIGHT = 42
"""The strip of walking sprites under the name."""
_SPRITE_PITCH = 50
_RAYS = 17


@dataclass(frozen=True)
class ProgramListing:
    """Gives a program the attributes that the game menu reads from a `Cartridge`."""

    title: str
    tagline = "An external program"

    @property
    def colour(self) -> Colour:
        return colour_of(self.title)

    @property
    def marquee(self) -> Show:
        return Show(self.title, self.colour)

    def poster(self, canvas: Canvas, age: int) -> None:
        canvas.blit(background(self.title, canvas.width, canvas.height), (0, 0))
        sprites = _walking_sprites(self.title)
        walked = age // 3
        for place in range(canvas.width // _SPRITE_PITCH + 2):
            steps = sprites[(place + walked // _SPRITE_PITCH) % len(sprites)]
            x = place * _SPRITE_PITCH - walked % _SPRITE_PITCH
            canvas.blit(steps[age // 24 % 2], (x, canvas.height - _STRIP_HEIGHT // 2), centred=True)


def colour_of(name: str) -> Colour:
    return COLOURS[_seed(name) % len(COLOURS)]


def _seed(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace"))


@kept(8)
def background(name: str, width: int, height: int) -> Canvas:
    colour, floor = colour_of(name), height - _STRIP_HEIGHT
    image = picture(width, height)
    image.fill(darker(colour, 0.86))
    sun = (width // 2, floor)
    for ray in range(0, _RAYS, 2):
        angles = (math.pi * ray / _RAYS, math.pi * (ray + 1) / _RAYS)
        ends = [(sun[0] + width * math.cos(a), floor - width * math.sin(a)) for a in angles]
        image.polygon([sun, *ends], darker(colour, 0.76))
    image.glow(sun, 130, darker(colour, 0.55))
    image.gradient((0, floor, width, _STRIP_HEIGHT), mix(NIGHT, colour, 0.1), BLACK)
    image.rect((0, floor, width, 2), colour)
    draw_name(name, image, (_MARGIN, _MARGIN // 2, width - 2 * _MARGIN, floor - _MARGIN))
    return image


def draw_name_when_ready(name: str, canvas: Canvas, box: tuple[int, int, int, int]) -> None:
    """As `draw_name`, but a frame or two late, for a screen whose first frame is full already."""
    if prepare(_paint_name_ahead, name, box):
        draw_name(name, canvas, box)


def _paint_name_ahead(name: str, box: tuple[int, int, int, int]) -> None:
    draw_name(name, picture(1, 1), box)


def draw_name(name: str, canvas: Canvas, box: tuple[int, int, int, int]) -> None:
    """Draw a program's name centred in a box, as large as it fits."""
    colour, (left, top, width, height) = colour_of(name), box
    size, lines = _fit_text(" ".join(name.split()), width, height)
    for row, line in enumerate(lines):
        x = left + width // 2
        y = top + (height + (2 * row + 1 - len(lines)) * _line_height(size)) // 2
        if font.covers(name):
            line = line.replace("…", "...")  # the ellipsis's dots merge in bold
            title = widgets.title(line, lighter(colour, 0.75), colour, size, min(3, size - 1))
            canvas.blit(title, (x, y), centred=True)
        else:  # a system font would blur if it were enlarged like a title
            at, ink = (x, y - 4 * size), lighter(colour)
            canvas.text(line, at, ink, size=size, align="centre", shadow=BLACK)


def _line_height(size: int) -> int:
    return 9 * size + 6


@lru_cache(maxsize=8)
def _fit_text(name: str, width: int, height: int) -> tuple[int, tuple[str, ...]]:
    """Return the largest size that splits no word, and its lines. Truncates as a last resort."""
    for size in (6, 5, 4, 3, 2):
        # Wrapping measures regular text, but titles are bold.
        bold_width = max(1, lettering.width(name, size, bold=True))
        max_width = width * lettering.width(name, size) // bold_width
        lines = lettering.wrap(name, max_width - 2 * size, size)
        max_lines = height // _line_height(size)
        if len(lines) <= max_lines and " ".join(lines) == name:
            break
    if len(lines) > max_lines:
        last_line = lettering.shorten(" ".join(lines[max_lines - 1 :]), max_width - 6 * size, size)
        lines = (*lines[: max_lines - 1], last_line)
    return size, lines


@kept(8)
def _walking_sprites(name: str) -> list[tuple[Canvas, Canvas]]:
    """Return three sprites generated from the name, each with two walking frames."""
    rng = random.Random(_seed(name))
    return [walking_sprite(rng, ink) for ink in rng.sample(COLOURS, 3)]


def walking_sprite(rng: random.Random, ink: Colour) -> tuple[Canvas, Canvas]:
    """Return the two walking frames of a random sprite."""
    horns = rng.choice(("#....", ".#...", "..#..", "....#", ".#..#"))
    crown = rng.choice((".####", "..###", "#.###"))
    eyes = rng.choice(("##o##", ".#o##", ".##oo", "#oo##"))
    belly = rng.choice(("#####", "##.#.", "###..", "#.###"))
    first, second = (
        sprite(
            [row + row[-2::-1] for row in (horns, crown, eyes, ".####", belly, *legs)],
            {"#": ink, "o": WHITE},
            size=3,
        )
        for legs in ((".#.#.", "#..#."), (".#.#.", ".#..#"))
    )
    return first, second
