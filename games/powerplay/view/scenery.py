"""Draws the scenery, effects and meters that several screens share."""

import math
import random
from collections.abc import Sequence
from itertools import product

import pygame

from games.kit.canvas import Box, Canvas, Place, picture, sprite
from games.kit.colours import Colour, lighter, mix
from games.kit.keeping import kept
from games.kit.preparation import checkpoint
from games.powerplay.flow.theme import DUSK, GOLD, MARBLE

_NOISE_SIZE = 96
_GREEK_KEY = ("#######.", "#.....#.", "#.###.#.", "#.#...#.", "#.######")


def sky(canvas: Canvas, height: int, stops: Sequence[Colour]) -> None:
    """A vertical gradient through `stops`, drawn as dithered bands."""
    bands = 5 * (len(stops) - 1)

    def band_colour(band: int) -> Colour:
        stop, step = divmod(min(band, bands), 5)
        return mix(stops[stop], stops[min(stop + 1, len(stops) - 1)], step / 5)

    dither = pygame.Mask((canvas.width, 1))
    for x in range(0, canvas.width, 2):
        dither.set_at((x, 0))
    for y in range(height):
        band, within = divmod(y * bands / height, 1)
        canvas.rect((0, y, canvas.width, 1), band_colour(int(band)))
        if within > 0.7:
            below = band_colour(int(band) + 1)
            dither.to_surface(canvas.surface, setcolor=below, unsetcolor=None, dest=(y % 2, y))


def stars(canvas: Canvas, height: int, count: int) -> None:
    """Stars in the top `height` rows, denser towards the top."""
    rng = random.Random(count)
    for _ in range(count):
        place = rng.randrange(canvas.width), int(height * rng.random() ** 1.6)
        canvas.rect((*place, 1, 1), mix((120, 110, 170), MARBLE, rng.random()))


def mountains(canvas: Canvas, foot: int, height: int, colour: Colour, seed: int) -> None:
    """A mountain range across the whole canvas, lit from the left."""
    rng = random.Random(seed)
    for x in rng.sample(range(-10, canvas.width + 40, 44), canvas.width // 44):
        tall = height * rng.uniform(0.45, 1)
        wide, peak = tall * rng.uniform(1.1, 1.6), (x, foot - tall)
        spur = (x - wide * 0.12, foot - tall * 0.55)
        canvas.polygon([(x - wide, foot), peak, (x + wide, foot)], colour)
        face = [(x - wide, foot), peak, spur, (x + wide * 0.1, foot - tall * 0.35), (x - 6, foot)]
        canvas.polygon(face, lighter(colour, 0.13))


def cloud(canvas: Canvas, x: float, y: float, width: float, colour: Colour) -> None:
    for dy, fill in ((2, mix(colour, DUSK, 0.22)), (0, colour)):
        for dx, size in ((-0.3, 0.4), (0.3, 0.45), (-0.02, 0.55)):
            wide = width * size
            box = (x + dx * width - wide / 2, y - wide * 0.36 + dy, wide, wide * 0.42)
            canvas.ellipse(box, fill)


def column(canvas: Canvas, x: int, top: int, foot: int, width: int, stone: Colour = MARBLE) -> None:
    """A fluted column, centred on `x`."""
    left, cap = x - width // 2, max(2, width // 5)
    for dx in range(width):
        shade = abs(dx / width - 0.3) * 0.75 + (0.13 if dx % 3 == 2 else 0)
        canvas.rect((left + dx, top, 1, foot - top), mix(stone, DUSK, shade))
    slabs = ((top, cap), (top + cap, cap // 2), (foot - 2 * cap, cap // 2), (foot - cap, cap))
    for y, overhang in slabs:
        canvas.rect((left - overhang, y, width + 2 * overhang, cap), mix(stone, DUSK, 0.3))
        canvas.rect((left - overhang, y, width + 2 * overhang - 2, cap - 1), stone)


def greek_key(canvas: Canvas, left: int, top: int, width: int, colour: Colour = GOLD) -> None:
    """A border in the Greek key pattern, five pixels high."""
    canvas.blit(_greek_key_border(width, colour), (int(left), int(top)))


@kept(8)
def _greek_key_border(width: int, colour: Colour) -> Canvas:
    key = sprite(_GREEK_KEY, {"#": colour}).surface
    key.set_alpha(None)  # it is copied, with its transparent pixels
    image = picture(width, len(_GREEK_KEY), clear=True)
    image.surface.blits([(key, (x, 0)) for x in range(0, width, key.get_width())])
    return image


@kept()
def _noise_tile() -> Canvas:
    """A tile of noise that lightens one pixel in sixteen, and darkens another."""
    checkpoint(needs_ms=6)
    flecks = [b"\xff\xff\xff\x10", b"\0\0\0\x10", *[bytes(4)] * 14] * 16
    pixels = b"".join(map(flecks.__getitem__, random.Random(0).randbytes(_NOISE_SIZE**2)))
    return Canvas(pygame.image.frombytes(pixels, (_NOISE_SIZE, _NOISE_SIZE), "BGRA"))


def stone_texture(canvas: Canvas, box: Box) -> None:
    """Add a stone texture to what is already drawn in a box."""
    part = canvas.part(box)
    for x, y in product(range(0, part.width, _NOISE_SIZE), range(0, part.height, _NOISE_SIZE)):
        part.blit(_noise_tile(), (x, y))


def meter(canvas: Canvas, box: Box, fraction: float, colour: Colour) -> None:
    """A horizontal bar, filled to a fraction from 0 to 1."""
    left, top, width, height = box
    canvas.rect(box, (12, 8, 26), radius=2)
    if full := round((width - 2) * min(1, max(0, fraction))):
        canvas.rect((left + 1, top + 1, full, height - 2), colour)
        canvas.rect((left + 1, top + 1, full, 1), lighter(colour, 0.5))


def sparks(canvas: Canvas, at: Place, radius: float, spin: float, colour: Colour = GOLD) -> None:
    """A ring of twelve sparks around a point, rotated by `spin` radians."""
    for index in range(12):
        angle = spin + index * math.tau / 12
        length = radius * (1 if index % 2 else 0.7)
        x, y = at[0] + length * math.cos(angle), at[1] + length * math.sin(angle)
        canvas.line((x - 2, y), (x + 2, y), colour)
        canvas.line((x, y - 2), (x, y + 2), colour)


def flame(canvas: Canvas, foot: Place, tick: int, size: float = 1.0) -> None:
    """A flickering flame that rises from `foot`."""
    x, y = foot
    for colour, scale in (((232, 72, 32), 1.0), ((255, 160, 40), 0.72), ((255, 240, 160), 0.4)):
        wide = 6 * size * scale
        tall = (14 + 2.5 * math.sin(tick / 5 + x)) * size * scale
        lean = 2 * size * math.sin(tick / 8 + x / 7 + scale)
        tongue = [(-wide * 0.7, 0), (-wide, -tall * 0.35), (lean, -tall), (wide, -tall * 0.35)]
        canvas.polygon([(x + dx, y + dy) for dx, dy in (*tongue, (wide * 0.7, 0))], colour)
