"""Cached pictures: marks, planes and the backdrop."""

import math
import random
from itertools import product

import pygame

from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, WHITE, Colour, darker, lighter, mix
from games.kit.keeping import kept
from games.kit.preparation import checkpoint
from games.tic_tac_toe_3d.flow.layout import CELL_CORNERS, PLAY, Projection
from games.tic_tac_toe_3d.flow.theme import MARKS, PLANES
from games.tic_tac_toe_3d.rules import STRONG, Side, cell_at

_SCALE = 4
"""Shapes are painted this many times too large and scaled down, which smooths their edges."""
_MARGIN = 6
_THICKNESS = 4


def _shrunk(image: Canvas) -> Canvas:
    checkpoint()
    size = (image.width // _SCALE, image.height // _SCALE)
    return Canvas(pygame.transform.smoothscale(image.surface, size))


def _shape(side: Side, grown: float) -> list[list[tuple[float, float]]]:
    """A mark as polygons within a square from -1 to 1."""
    if side is Side.X:
        end, half = 0.74 + grown / 2, 0.25 + grown
        bar = [(-end - half, -end), (-end + half, -end), (end + half, end), (end - half, end)]
        bar = [(x, y * (1.2 + grown / 2)) for x, y in bar]
        return [bar, [(-x, y) for x, y in bar]]
    circle = [(math.cos(math.tau * i / 32), math.sin(math.tau * i / 32)) for i in range(33)]
    rims = ((0.98 + grown, circle), (0.56 - grown, circle[::-1]))
    return [[(x * radius, y * radius) for radius, rim in rims for x, y in rim]]


@kept()
def mark(side: Side, width: int, height: int, light: float = 0.0) -> Canvas:
    """A raised X or O. A `light` below 0 dims it, and above 0 whitens it."""
    colour = MARKS[side]
    colour = lighter(colour, light) if light > 0 else darker(colour, -light)
    lean = 0.0 if width == height else 0.18
    depth = 2 + height // 24
    image = picture((width * 5 // 4 + 8) * _SCALE, (height + 2 * depth + 8) * _SCALE, clear=True)

    def stamp(ink: Colour, drop: float, grown: float = 0.0) -> None:
        for polygon in _shape(side, grown):
            corners = [
                (
                    image.width / 2 + (x + y * lean) * width * _SCALE / 2,
                    image.height / 2 + (y * height / 2 + drop) * _SCALE,
                )
                for x, y in polygon
            ]
            image.polygon(corners, ink)

    stamp(BLACK, depth - 0.5, 0.08)
    for drop in range(depth):
        stamp(darker(colour, 0.55), drop)
    stamp(lighter(colour, 0.7), -1.5)
    stamp(colour, -0.9)
    return _shrunk(image)


def cell_mark(view: Projection, side: Side, light: float = 0.0) -> Canvas:
    """A mark of the right size for a square."""
    return mark(side, view.cell_width * 6 // 13, view.row_height - 2, light)


@kept()
def hollow_mark(side: Side) -> Canvas:
    """The outline of an X or O, for the cursor."""
    width, height = PLAY.cell_width * 5 // 13, PLAY.row_height - 8
    image = picture((width + 16) * _SCALE, (height + 8) * _SCALE, clear=True)
    image.surface.fill((*WHITE, 0))
    shapes = [
        [
            (
                (image.width + (x + y * 0.18) * width * _SCALE) / 2,
                (image.height + y * height * _SCALE) / 2,
            )
            for x, y in polygon
        ]
        for polygon in _shape(side, 0.0)
    ]
    for corners, dx, dy in product(shapes, (-7, 0, 7), (-5, 0, 5)):
        image.polygon([(x + dx, y + dy) for x, y in corners], WHITE)
    for corners in shapes:
        pygame.draw.polygon(image.surface, (*WHITE, 0), corners)
    return _shrunk(image)


@kept()
def plane(view: Projection, number: int) -> Canvas:
    """One plane as a sheet of lit glass, to be drawn at `plane_corner`."""
    colour = PLANES[number]
    width = 4 * (view.cell_width + view.slant) + 2 * _MARGIN
    height = 4 * view.row_height + _THICKNESS + 2 * _MARGIN
    image = picture(width * 2, height * 2, clear=True)
    left, top = plane_corner(view, number)

    def at(row: float, column: float, drop: float = 0) -> tuple[float, float]:
        x, y = view.on_plane(number, row, column)
        return (x - left + 0.5) * 2, (y - top + drop + 0.5) * 2 - 1

    for start, end, shade in (((0, 0), (4, 0), 0.6), ((4, 0), (4, 4), 0.3)):
        edge = [at(*start), at(*end), at(*end, _THICKNESS), at(*start, _THICKNESS)]
        image.polygon(edge, darker(colour, shade))
    for row in range(4):
        for column in range(4):
            strong = STRONG >> cell_at(number, row, column) & 1
            tile = darker(colour, 0.8 - 0.025 * row - 0.13 * strong)
            image.polygon([at(row + y, column + x) for y, x in CELL_CORNERS], tile)
    for ink, thickness in ((darker(colour, 0.58), 6), (colour, 2)):
        for line in range(5):
            image.line(at(line, 0), at(line, 4), ink, thickness)
            image.line(at(0, line), at(4, line), ink, thickness + 1)
    image.line(at(4, 0), at(4, 4), lighter(colour, 0.55), 2)
    checkpoint(needs_ms=5)
    return Canvas(pygame.transform.smoothscale(image.surface, (width, height)))


def plane_corner(view: Projection, number: int) -> tuple[float, float]:
    x, y = view.on_plane(number, 0, 0)
    return x - _MARGIN, y - _MARGIN


@kept(4)
def backdrop(width: int = WIDTH, height: int = HEIGHT, *, lit: Projection | None = None) -> Canvas:
    """The night sky, `lit` by the planes or not."""
    image = picture(width, height)
    _paint_night(image)
    if lit:
        _paint_board_lights(image, lit)
    return image


def _paint_night(image: Canvas) -> None:
    """Stars over a grid that runs to the horizon."""
    width, height = image.width, image.height
    horizon = height * 7 // 10
    image.gradient((0, 0, width, horizon), BLACK, (16, 6, 34))
    stars = random.Random(76)
    for _ in range(width * height // 1500):
        spot = (stars.randrange(width), stars.randrange(horizon), 1, 1)
        image.rect(spot, mix((30, 24, 60), WHITE, stars.random() ** 4 * 0.6))
    floor = (34, 16, 66)
    for ray in range(-14, 15):
        image.line((width / 2 + ray * 18, horizon), (width / 2 + ray * 70, height), floor)
    for line in range(8):
        y = horizon + (height - horizon) * (line / 7) ** 2
        image.line((0, y), (width, y), floor)


def _paint_board_lights(image: Canvas, view: Projection) -> None:
    """The glow of each plane, and the posts between them."""
    for number, colour in enumerate(PLANES):
        # Enlarging a small glow also smooths its rings.
        light = picture(100, 100)
        light.glow((50, 50), 50, darker(colour, 0.7))
        x, y = view.on_plane(number, 2, 2)
        checkpoint(needs_ms=5)
        wide = pygame.transform.smoothscale(light.surface, (460, 300))
        image.surface.blit(wide, (x - 230, y - 150), special_flags=pygame.BLEND_RGB_ADD)
    for row, column in ((0, 0), (0, 4), (4, 0), (4, 4)):
        for number in range(3):
            upper, lower = (view.on_plane(level, row, column) for level in (number, number + 1))
            image.line(upper, lower, darker(mix(PLANES[number], PLANES[number + 1], 0.5), 0.55))
