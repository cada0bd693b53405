"""Draws QR codes."""

import pygame

from cabinet.core.web_links import Link
from games.kit.canvas import Canvas, picture
from games.kit.keeping import kept

QUIET_ZONE_MODULES = 4
"""The light margin that ISO/IEC 18004 requires on every side."""
_GREY_LEVELS = bytes.maketrans(b"01", b"\xff\x00")


@kept(3)
def qr_image(link: Link, most_pixels: int) -> Canvas:
    """The largest picture of the code that fits, with a whole number of pixels to a module."""
    count = len(link.qr)
    scale = max(1, most_pixels // (count + 2 * QUIET_ZONE_MODULES))
    levels = "".join(link.qr).encode().translate(_GREY_LEVELS)
    rgb = bytearray(3 * len(levels))
    rgb[0::3] = rgb[1::3] = rgb[2::3] = levels
    small = picture(*[count + 2 * QUIET_ZONE_MODULES] * 2)
    small.fill((255, 255, 255))
    modules = pygame.image.frombuffer(rgb, (count, count), "RGB")
    small.surface.blit(modules, (QUIET_ZONE_MODULES, QUIET_ZONE_MODULES))
    return Canvas(pygame.transform.scale_by(small.surface, scale))
