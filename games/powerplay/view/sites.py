"""The backgrounds of the three sites at which challenges are fought."""

import math
import random

from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import WHITE, Colour, darker, lighter, mix
from games.kit.keeping import kept
from games.powerplay.flow.layout import CENTRE_X
from games.powerplay.rules.challenge import Site
from games.powerplay.view import scenery

PIVOT = (CENTRE_X, 204)
"""The tip of the crag. The ledges in the caverns are at the same height."""
HORIZON_Y = 226
"""The level of the lava or the sea."""
PIT_HALF_WIDTH = 64


def draw_site(canvas: Canvas, site: Site, top: int, tick: int) -> None:
    """Draw the background of a site, with its top at `top`, and its clouds, flames or waves."""
    canvas.blit(site_backdrop(site), (0, top))
    if site is Site.CRAGS:
        for index, y in enumerate((128, 250, 300)):
            x = (tick * (index + 1) / 9 + 170 * index) % (WIDTH + 160) - 80
            scenery.cloud(canvas, x, top + y, 70 + 30 * index, WHITE)
    elif site is Site.CAVERNS:
        for x, y, size in ((214, 240, 1.2), (270, 246, 1.6), (232, 292, 2.2), (286, 324, 1.4)):
            scenery.flame(canvas, (x, top + y), tick, size)
    else:
        for index in range(22):
            x = (index * 97) % WIDTH + 7 * math.sin(tick / 30 + index)
            y = top + HORIZON_Y + 6 + index * 6
            canvas.line((x, y), (x + 8 + index, y), (170, 226, 240))


@kept()
def site_backdrop(site: Site) -> Canvas:
    """The part of a site that does not move."""
    canvas = picture()
    draw = {Site.CRAGS: _draw_crags, Site.CAVERNS: _draw_caverns, Site.STRAITS: _draw_straits}
    draw[site](canvas)
    return canvas


def _draw_crags(canvas: Canvas) -> None:
    scenery.sky(canvas, HEIGHT, ((30, 70, 168), (86, 156, 226), (206, 226, 246), (255, 236, 214)))
    canvas.glow((400, 130), 70, (120, 104, 50))
    canvas.circle((400, 130), 14, (255, 252, 226))
    scenery.mountains(canvas, 250, 100, (142, 164, 212), seed=5)
    scenery.mountains(canvas, 270, 80, (104, 118, 176), seed=11)
    rng = random.Random(1)
    for y in range(256, HEIGHT + 30, 16):
        for x in range(-20, WIDTH + 40, 62):
            tone = mix((206, 212, 240), WHITE, (y - 256) / 90)
            scenery.cloud(canvas, x + rng.randrange(40), y + rng.randrange(8), 120, tone)
    _draw_pivot_rock(canvas, (126, 116, 136))
    x, y = PIVOT
    snow = ((0, 0), (15, 22), (8, 19), (4, 27), (-3, 19), (-9, 26), (-15, 22))
    canvas.polygon([(x + dx, y + dy) for dx, dy in snow], WHITE)


def _draw_caverns(canvas: Canvas) -> None:
    scenery.sky(canvas, HORIZON_Y, ((14, 6, 18), (44, 12, 30), (96, 22, 30), (196, 66, 28)))
    rng = random.Random(2)
    for rock, max_length in (((70, 18, 32), 150), ((30, 10, 22), 112)):
        for x in range(-10, WIDTH + 20, 24):
            length = max_length * rng.uniform(0.55, 1) * (0.7 + abs(x - CENTRE_X) / 600)
            canvas.polygon([(x - 20, 0), (x + 20, 0), (x + rng.randint(-4, 4), length)], rock)
            height = max_length * rng.uniform(0.1, 0.7) * abs(x - CENTRE_X) / 240
            tip = (x, HORIZON_Y - height)
            canvas.polygon([(x - 13, HORIZON_Y), (x + 13, HORIZON_Y), tip], rock)
    canvas.gradient((0, HORIZON_Y, WIDTH, HEIGHT - HORIZON_Y), (255, 176, 44), (190, 36, 20))
    for _ in range(90):
        depth = rng.random()
        left, top = rng.randrange(-30, WIDTH), HORIZON_Y + 2 + 134 * depth
        box = (left, top, 12 + 50 * depth, 2 + 6 * depth)
        canvas.ellipse(box, rng.choice(((104, 24, 22), (150, 36, 20), (255, 214, 96))))
    _draw_ledges(canvas, rng)


def _draw_ledges(canvas: Canvas, rng: random.Random) -> None:
    """The two sides of the pit."""
    rock, top = (66, 40, 54), PIVOT[1]
    for side in (-1, 1):
        edge = ((0, 0), (6, 14), (22, 24), (30, 60), (56, 84), (66, 156), (180, 156), (180, 0))
        corners = [(CENTRE_X + side * (PIT_HALF_WIDTH + x), top + y) for x, y in edge]
        canvas.polygon([(x - 3 * side, y + 2) for x, y in corners], (226, 96, 36))
        canvas.polygon(corners, rock)
        canvas.line(corners[0], corners[-1], lighter(rock, 0.25), 3)
        for _ in range(50):
            depth = rng.uniform(10, 150)
            left = CENTRE_X + side * (PIT_HALF_WIDTH + rng.uniform(24 + depth / 2, 176))
            canvas.line((left, top + depth), (left + 8, top + depth + 2), darker(rock, 0.45))
            canvas.line((left, top + depth - 1), (left + 5, top + depth), lighter(rock, 0.12))


def _draw_straits(canvas: Canvas) -> None:
    scenery.sky(canvas, HORIZON_Y, ((8, 10, 40), (20, 36, 88), (44, 96, 140), (110, 176, 180)))
    scenery.stars(canvas, 190, 160)
    canvas.glow((CENTRE_X, 140), 64, (56, 70, 80))
    canvas.circle((CENTRE_X, 140), 22, (236, 244, 226))
    for dx, dy, radius in ((-8, -6, 5), (7, 5, 4), (-3, 11, 3), (9, -10, 2)):
        canvas.circle((CENTRE_X + dx, 140 + dy), radius, (206, 220, 212))
    canvas.gradient((0, HORIZON_Y, WIDTH, HEIGHT - HORIZON_Y), (40, 124, 160), (8, 30, 80))
    cliff = ((0, 150), (44, 152), (56, 176), (66, 184), (72, 214), (96, 236), (0, 244))
    for edge, side in ((0, 1), (WIDTH, -1)):
        canvas.polygon([(edge + side * x, y) for x, y in cliff], (22, 40, 72))
        for x, top in ((10, 116), (30, 116 if side > 0 else 134)):
            scenery.column(canvas, edge + side * x, top, 153, 9, (150, 178, 200))
    canvas.rect((0, 110, 40, 6), (150, 178, 200))
    scenery.stone_texture(canvas, (0, 150, WIDTH, 210))


def _draw_pivot_rock(canvas: Canvas, rock: Colour) -> None:
    """The pointed rock that the see-saw rests on."""
    x, y = PIVOT
    left = ((0, 0), (-15, 22), (-20, 48), (-34, 62), (-42, 100), (-62, 122), (-76, 156))
    right = ((80, 156), (62, 116), (46, 104), (38, 66), (22, 44), (15, 22))
    ridge = ((-14, 156), (4, 112), (-8, 84), (5, 52), (-2, 28))
    canvas.polygon([(x + dx, y + dy) for dx, dy in left + right], darker(rock, 0.3))
    canvas.polygon([(x + dx, y + dy) for dx, dy in left + ridge], rock)
    rng = random.Random(4)
    for _ in range(46):
        depth = rng.uniform(26, 150)
        left_x = x + rng.uniform(-0.36, 0.3) * depth
        canvas.line((left_x, y + depth), (left_x + 7, y + depth + 2), darker(rock, 0.5))
        canvas.line((left_x, y + depth - 1), (left_x + 5, y + depth), lighter(rock, 0.14))
