"""What a game draws on.

Drawing must stay cheap on a Pi: paint what stands still once, with `picture` under
`keeping.kept`, and blit it each frame. No display mode is set, so never call `convert()`.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

import pygame

from games.kit import font, lettering
from games.kit.colours import BLACK, WHITE, Colour, mix
from games.kit.keeping import kept_within

WIDTH = 480
HEIGHT = 360
_STRIP = 96
"""A gradient or a veil is kept only this wide, and laid side by side."""

Place = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""
Align = Literal["left", "centre", "right"]


class Canvas:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        """For whatever these methods do not cover."""
        self.width, self.height = surface.get_size()

    def part(self, box: Box) -> "Canvas":
        """A canvas that is one box of this one, with its own origin."""
        return Canvas(self.surface.subsurface(box))

    def fill(self, colour: Colour) -> None:
        self.surface.fill(colour)

    def rect(self, box: Box, colour: Colour, *, radius: int = 0, edge: int = 0) -> None:
        """A filled box, or with `edge` only an outline that thick. So too the other shapes."""
        pygame.draw.rect(self.surface, colour, box, edge, radius)

    def line(self, start: Place, end: Place, colour: Colour, thickness: int = 1) -> None:
        pygame.draw.line(self.surface, colour, start, end, thickness)

    def polygon(self, corners: Sequence[Place], colour: Colour, *, edge: int = 0) -> None:
        pygame.draw.polygon(self.surface, colour, corners, edge)

    def circle(self, centre: Place, radius: float, colour: Colour, *, edge: int = 0) -> None:
        pygame.draw.circle(self.surface, colour, centre, radius, edge)

    def ellipse(self, box: Box, colour: Colour, *, edge: int = 0) -> None:
        pygame.draw.ellipse(self.surface, colour, box, edge)

    def gradient(self, box: Box, top: Colour, bottom: Colour) -> None:
        self._paper(box, _gradient(int(box[3]), top, bottom))

    def shade(self, box: Box, amount: float, colour: Colour = BLACK) -> None:
        """Lay a see-through colour over a box; an `amount` of 1 hides it."""
        # Alpha in each pixel blends twice as fast as alpha for the whole surface.
        veil = _veil(int(box[3]))
        veil.fill((*colour, min(255, max(0, round(255 * amount)))))
        self._paper(box, veil)

    def glow(self, centre: Place, radius: int, colour: Colour) -> None:
        """Add a soft round light."""
        corner = (centre[0] - radius, centre[1] - radius)
        self.surface.blit(_glow(radius, colour), corner, special_flags=pygame.BLEND_RGB_ADD)

    def blit(self, image: "Canvas", at: Place, *, centred: bool = False) -> None:
        if centred:
            at = (at[0] - image.width // 2, at[1] - image.height // 2)
        self.surface.blit(image.surface, (round(at[0]), round(at[1])))

    def text(
        self,
        text: str,
        at: Place,
        colour: Colour = WHITE,
        *,
        size: int = 1,
        align: Align = "left",
        bold: bool = False,
        shadow: Colour | None = None,
    ) -> int:
        """One line, with `at` level with the top of its capitals, which are 7 x `size` high.

        Returns its width. Size 2 reads from across a room; keep size 1 for detail.
        """
        image = lettering.render(text, colour, size, bold)
        width = image.get_width()
        x = round(at[0]) - {"left": 0, "centre": width // 2, "right": width}[align]
        y = round(at[1]) - font.ABOVE * size
        if shadow is not None:
            drop = (size + 1) // 2
            self.surface.blit(lettering.render(text, shadow, size, bold), (x + drop, y + drop))
        self.surface.blit(image, (x, y))
        return width

    def paragraph(
        self,
        text: str,
        at: Place,
        room: int,
        colour: Colour = WHITE,
        *,
        size: int = 1,
        align: Align = "left",
    ) -> int:
        """Text wrapped to `room`, each line placed as by `text`. Returns its height."""
        lines = lettering.wrap(text, room, size)
        pitch = line_pitch(size)
        for row, line in enumerate(lines):
            self.text(line, (at[0], at[1] + row * pitch), colour, size=size, align=align)
        return len(lines) * pitch

    def scaled(self, width: int, height: int) -> "Canvas":
        return Canvas(pygame.transform.scale(self.surface, (max(0, width), max(0, height))))

    def _paper(self, box: Box, strip: pygame.Surface) -> None:
        left, top, width, height = map(int, box)
        for done in range(0, width, _STRIP):
            self.surface.blit(strip, (left + done, top), (0, 0, width - done, height))


def line_pitch(size: int) -> int:
    return 2 + 9 * size


def picture(width: int = WIDTH, height: int = HEIGHT, *, clear: bool = False) -> Canvas:
    """A new canvas: black, or see-through if `clear`."""
    return Canvas(pygame.Surface((width, height), pygame.SRCALPHA if clear else 0, 32))


def sprite(rows: Sequence[str], inks: Mapping[str, Colour], size: int = 1) -> Canvas:
    """A picture from rows of letters, each an ink. Other characters are see-through."""
    image = picture(max(map(len, rows)) * size, len(rows) * size, clear=True)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in inks:
                image.surface.fill(inks[letter], (x * size, y * size, size, size))
    return image


@kept_within(megabytes=0.4)
def _gradient(height: int, top: Colour, bottom: Colour) -> pygame.Surface:
    image = picture(_STRIP, height).surface
    for y in range(height):
        image.fill(mix(top, bottom, y / max(1, height - 1)), (0, y, _STRIP, 1))
    return image


@kept_within(megabytes=0.4)
def _veil(height: int) -> pygame.Surface:
    return picture(_STRIP, height, clear=True).surface


@kept_within(megabytes=1)
def _glow(radius: int, colour: Colour) -> pygame.Surface:
    image = picture(2 * radius, 2 * radius)
    for ring in range(radius, 0, -1):
        image.circle((radius, radius), ring, mix(BLACK, colour, (1 - ring / radius) ** 2))
    return image.surface
