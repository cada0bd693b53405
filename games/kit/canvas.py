"""The surface that a game draws on, with shapes, text and sprites.

Drawing must stay cheap on a Pi: paint what does not move once, on a `picture` cached by
`keeping.kept`, and blit that each frame. No display mode is set, so never call `convert()`.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal

import pygame

from games.kit import font, lettering, pixels
from games.kit.colours import BLACK, WHITE, Colour
from games.kit.keeping import kept, kept_within
from games.kit.preparation import checkpoint

WIDTH = 480
"""The width of a game's canvas, in pixels. The cabinet scales it to the screen."""
HEIGHT = 360
"""The height of a game's canvas, in pixels."""
_TILE_WIDTH = 96
"""Gradients and overlays are painted this wide and tiled, so one serves a box of any width."""
_MAX_CACHED_CORNER = 12
"""A rounded rectangle is stretched from a small one, if its radius and edge are at most this."""

Place = tuple[float, float]
"""An (x, y) in pixels, from the top left."""
Box = tuple[float, float, float, float]
"""Left, top, width and height, in pixels."""
Align = Literal["left", "centre", "right"]
"""Which part of a line of text lies at the given x."""


class Canvas:
    """A pygame surface with drawing methods. Make an off-screen one with `picture`.

    Shapes are filled, unless `edge` gives the thickness of an outline in pixels.
    """

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        """The pygame surface, for anything that these methods do not cover."""
        self.width, self.height = surface.get_size()

    def part(self, box: Box) -> "Canvas":
        """A canvas for one box of this one. It shares the pixels, and has its own origin."""
        return Canvas(self.surface.subsurface(box))

    def fill(self, colour: Colour) -> None:
        """Paint the whole canvas one colour."""
        checkpoint()
        if not pixels.fill(self.surface, (0, 0, self.width, self.height), colour):
            self.surface.fill(colour)

    def rect(self, box: Box, colour: Colour, *, radius: int = 0, edge: int = 0) -> None:
        """Draw a rectangle, with corners rounded to `radius`."""
        checkpoint()
        is_large = len(box) == 4 and box[2] * box[3] > pixels.MIN_PIXELS
        if (
            is_large
            and 0 < radius <= _MAX_CACHED_CORNER
            and edge <= _MAX_CACHED_CORNER
            and type(colour) is tuple
            and len(colour) == 3
        ):
            is_drawn = pixels.stretch(self.surface, _small_rect(colour, radius, edge), box)
        else:
            is_drawn = is_large and not (radius or edge) and pixels.fill(self.surface, box, colour)
        if not is_drawn:
            pygame.draw.rect(self.surface, colour, box, edge, radius)

    def line(self, start: Place, end: Place, colour: Colour, thickness: int = 1) -> None:
        """Draw a straight line."""
        checkpoint()
        pygame.draw.line(self.surface, colour, start, end, thickness)

    def polygon(self, corners: Sequence[Place], colour: Colour, *, edge: int = 0) -> None:
        """Draw a polygon."""
        checkpoint()
        pygame.draw.polygon(self.surface, colour, corners, edge)

    def circle(self, centre: Place, radius: float, colour: Colour, *, edge: int = 0) -> None:
        """Draw a circle."""
        checkpoint()
        pygame.draw.circle(self.surface, colour, centre, radius, edge)

    def ellipse(self, box: Box, colour: Colour, *, edge: int = 0) -> None:
        """Draw the ellipse that fits a box."""
        checkpoint()
        pygame.draw.ellipse(self.surface, colour, box, edge)

    def gradient(self, box: Box, top: Colour, bottom: Colour) -> None:
        """Fill a box with a vertical blend from `top` to `bottom`."""
        checkpoint()
        self._tile(box, _gradient(int(box[3]), top, bottom))

    def shade(self, box: Box, amount: float, colour: Colour = BLACK) -> None:
        """Cover a box with a translucent colour. `amount` runs from 0, invisible, to 1, opaque."""
        checkpoint()
        alpha = min(255, max(0, round(255 * amount)))
        if pixels.BLENDS_FASTER and pixels.tint(self.surface, box, colour, alpha):
            return
        # Per-pixel alpha blends twice as fast as alpha for the whole surface.
        overlay = _overlay(int(box[3]))
        overlay.fill((*colour, alpha))
        self._tile(box, overlay)

    def glow(self, centre: Place, radius: int, colour: Colour) -> None:
        """Add a soft round light to what is already drawn."""
        checkpoint()
        corner = (centre[0] - radius, centre[1] - radius)
        self.surface.blit(_glow(radius, colour), corner, special_flags=pygame.BLEND_RGB_ADD)

    def blit(self, image: "Canvas", at: Place, *, centred: bool = False) -> None:
        """Draw another canvas with its top left corner, or if `centred` its centre, at `at`."""
        checkpoint()
        if centred:
            at = (at[0] - image.width // 2, at[1] - image.height // 2)
        corner = round(at[0]), round(at[1])
        is_large = pixels.BLENDS_FASTER and image.width * image.height > pixels.MIN_PIXELS
        if not (is_large and pixels.blend(self.surface, image.surface, corner)):
            self.surface.blit(image.surface, corner)

    def text(
        self,
        text: str,
        at: Place,
        colour: Colour = WHITE,
        *,
        size: float = 1,
        align: Align = "left",
        bold: bool = False,
        shadow: Colour | None = None,
    ) -> int:
        """Draw one line of text, and return its width.

        `at` is level with the top of the capitals, which are 7 x `size` pixels high, or 10 at size
        `lettering.MEDIUM`. Players cannot read size 1 from across a room, so keep it for credits.
        `shadow` adds a drop shadow.
        """
        checkpoint()
        width = lettering.width(text, size, bold)
        x = round(at[0]) - {"left": 0, "centre": width // 2, "right": width}[align]
        y = round(at[1]) - font.ABOVE * int(size)
        if shadow is not None:
            drop = (int(size) + 1) // 2
            self._letter(text, (x + drop, y + drop), shadow, size, bold, is_shadow=True)
        self._letter(text, (x, y), colour, size, bold)
        return width

    def paragraph(
        self,
        text: str,
        at: Place,
        room: int,
        colour: Colour = WHITE,
        *,
        size: float = 1,
        align: Align = "left",
    ) -> int:
        """Draw text wrapped to `room` pixels, placing lines as `text` does. Return its height."""
        lines = lettering.wrap(text, room, size)
        pitch = line_pitch(size)
        for row, line in enumerate(lines):
            self.text(line, (at[0], at[1] + row * pitch), colour, size=size, align=align)
        return len(lines) * pitch

    def scaled(self, width: int, height: int) -> "Canvas":
        """A resized copy, without smoothing."""
        checkpoint()
        return Canvas(pygame.transform.scale(self.surface, (max(0, width), max(0, height))))

    def _letter(
        self, text: str, at: Place, colour: Colour, size: float, bold: bool, is_shadow: bool = False
    ) -> None:
        letters = lettering.pixel_letters(text, size, bold) if len(colour) == 3 else None
        if letters is None or not pixels.draw_letters(self.surface, letters, at, int(size), colour):
            image = lettering.render_with_margins(text, colour, size, bold)
            margin = (image.get_height() - lettering.line_height(size)) // 2
            if margin and is_shadow:
                image = lettering.silhouette(text, colour, size, bold)
            self.surface.blit(image, (at[0], at[1] - margin))

    def _tile(self, box: Box, tile: pygame.Surface) -> None:
        left, top, width, height = map(int, box)
        for offset in range(0, width, _TILE_WIDTH):
            self.surface.blit(tile, (left + offset, top), (0, 0, width - offset, height))


def line_pitch(size: float) -> int:
    """The distance in pixels between the lines of a paragraph with text of this size."""
    return 13 if size == lettering.MEDIUM else 2 + 9 * int(size)


def picture(width: int = WIDTH, height: int = HEIGHT, *, clear: bool = False) -> Canvas:
    """A new off-screen canvas: black, or transparent if `clear`."""
    return Canvas(pygame.Surface((width, height), pygame.SRCALPHA if clear else 0, 32))


def sprite(rows: Sequence[str], inks: Mapping[str, Colour], size: int = 1) -> Canvas:
    """A picture from rows of characters, each drawn `size` pixels square.

    `inks` gives the colour of each character. Any other character is transparent.
    """
    checkpoint()
    image = picture(max(map(len, rows)) * size, len(rows) * size, clear=True)
    for y, row in enumerate(rows):
        x = 0
        for letter, run in groupby(row):
            length = len(list(run))
            if letter in inks:
                image.surface.fill(inks[letter], (x * size, y * size, length * size, size))
            x += length
    return image


@kept(64, shared=True)
def _small_rect(colour: Colour, radius: int, edge: int) -> pygame.Surface:
    side = 2 * max(radius, edge) + 5
    image = pygame.Surface((side, side), pygame.SRCALPHA, 32)
    pygame.draw.rect(image, colour, (0, 0, side, side), edge, radius)
    return image


@kept_within(megabytes=0.4)
def _gradient(height: int, top: Colour, bottom: Colour) -> pygame.Surface:
    ends, column = picture(1, 2).surface, picture(1, height).surface
    ends.set_at((0, 0), top)
    ends.set_at((0, 1), bottom)
    # Enlarging stops one row short of the second colour.
    column.fill(bottom)
    column.blit(pygame.transform.smoothscale(ends, (1, max(0, height - 1))), (0, 0))
    column.fill(top, (0, 0, 1, 1))
    return pygame.transform.scale(column, (_TILE_WIDTH, height))


@kept_within(megabytes=0.4)
def _overlay(height: int) -> pygame.Surface:
    return picture(_TILE_WIDTH, max(0, height), clear=True).surface


@kept_within(megabytes=0.6, shared=True)
def _glow(radius: int, colour: Colour) -> pygame.Surface:
    image = picture(2 * radius, 2 * radius)
    (red, green, blue), last = colour, BLACK
    for ring in range(radius, 0, -1):
        share = (1 - ring / radius) ** 2
        if (ink := (round(red * share), round(green * share), round(blue * share))) != last:
            image.circle((radius, radius), ring, last := ink)
    return image.surface
