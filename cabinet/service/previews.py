"""Small pictures of what a setting does."""

import pygame

from games.kit.canvas import Canvas, picture
from games.kit.colours import AMBER, BLACK, GREY, PINK, SLATE, WHITE, Colour, darker
from games.kit.keeping import kept

_BARS = 10
_GLASS = (76, 58)


def draw_volume(canvas: Canvas, foot: tuple[int, int], volume: int, colour: Colour) -> None:
    """Rising bars, centred over `foot`."""
    for bar in range(_BARS):
        height, lit = 5 + 3 * bar, 100 * bar < volume * _BARS
        box = (foot[0] - 4 * _BARS + 8 * bar + 1, foot[1] - height, 6, height)
        canvas.rect(box, colour if lit else SLATE, edge=0 if lit else 1)


@kept(1)
def monitor(rotate: int, mirror: bool, overscan: int) -> Canvas:
    """A monitor standing upright, with the picture as it is sent to it."""
    scene = picture(*_GLASS)
    scene.gradient((0, 0, *_GLASS), (24, 14, 60), darker(PINK, 0.35))
    scene.circle((58, 40), 9, AMBER)
    scene.polygon([(0, 58), (0, 46), (20, 32), (40, 50), (54, 45), (76, 52), (76, 58)], BLACK)
    scene.text("TOP", (6, 6), WHITE, size=2, bold=True)
    scene.rect((0, 0, *_GLASS), WHITE, edge=1)
    shown = pygame.transform.rotate(pygame.transform.flip(scene.surface, mirror, False), -rotate)
    share = min(_GLASS[1] / shown.get_height(), 1) * (1 - overscan / 50)
    image = picture(88, 84, clear=True)
    image.rect((36, 68, 16, 10), SLATE)
    image.rect((22, 78, 44, 5), GREY, radius=2)
    image.rect((0, 0, 88, 70), GREY, radius=5)
    image.rect((4, 4, 80, 62), BLACK, radius=2)
    image.blit(Canvas(pygame.transform.smoothscale_by(shown, share)), (44, 35), centred=True)
    return image
