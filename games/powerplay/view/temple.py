"""The background of the board: Apollo's temple and the tiled floor of its courtyard."""

import itertools
import random

from games.kit.canvas import WIDTH, Canvas, Place, picture, sprite
from games.kit.colours import Colour, darker, lighter, mix
from games.kit.keeping import kept
from games.powerplay.flow import layout
from games.powerplay.flow.layout import CENTRE_X, FLOOR_BACK_Y, FLOOR_FRONT_Y, project
from games.powerplay.flow.theme import BRONZE, DUSK, GOLD, MARBLE, STONE, SUBJECT_COLOURS
from games.powerplay.questions import Subject
from games.powerplay.rules import courtyard
from games.powerplay.rules.courtyard import SIZE, Square
from games.powerplay.view import scenery

SUNSET = ((24, 20, 66), (86, 48, 122), (214, 96, 112), (255, 190, 118))
BRAZIERS = ((113, 62), (367, 62))
_HORIZON_Y = 80
_TELEPORT_COLOUR: Colour = (246, 246, 255)
_SUBJECT_ICONS = {
    Subject.GENERAL: ".####.####. #....#....# #.##.#.##.# #....#....# #.##.#.##.# #....#....# "
    "###########",
    Subject.SPORT: "########### #.#######.# .#.#####.#. ...#####... ....###.... .....#..... "
    "...#####...",
    Subject.SCIENCE: "...#####... ....#.#.... ....#.#.... ...#...#... ..#######.. .#########. "
    ".#########.",
    Subject.HISTORY: "....###.... ..#######.. ########### .#..#.#..#. .#..#.#..#. .#..#.#..#. "
    "###########",
}
"""A book, a cup, a flask and a temple, so that subjects do not differ by colour alone."""


@kept()
def subject_icon(subject: Subject, colour: Colour, size: int = 1) -> Canvas:
    return sprite(_SUBJECT_ICONS[subject].split(), {"#": colour}, size)


def square_corners(square: Square, inset: float) -> list[Place]:
    """The corners of a square in pixels, moved inwards by a fraction of its width."""
    near, far = inset, 1 - inset
    corners = ((near, near), (far, near), (far, far), (near, far))
    return [project(square[0] + x, square[1] + y) for x, y in corners]


@kept()
def backdrop() -> Canvas:
    """Everything on the board screen that does not move."""
    canvas = picture()
    scenery.sky(canvas, _HORIZON_Y, SUNSET)
    scenery.stars(canvas, 30, 70)
    scenery.mountains(canvas, _HORIZON_Y, 34, (118, 70, 128), seed=3)
    scenery.mountains(canvas, _HORIZON_Y, 18, (74, 52, 108), seed=8)
    _draw_terrace(canvas)
    _draw_facade(canvas)
    for place in BRAZIERS:
        _draw_brazier(canvas, *place)
    _draw_floor(canvas)
    for depth in (0.6, 2.6, 4.3):
        for side in (-0.78, SIZE + 0.78):
            x, y = project(side, depth)
            _draw_pillar(canvas, round(x), round(y), 1 + depth / 9)
    return canvas


def _draw_terrace(canvas: Canvas) -> None:
    canvas.gradient((0, _HORIZON_Y, WIDTH, 230), (132, 104, 132), (84, 70, 104))
    joint = (70, 56, 92)
    for row in range(SIZE + 1):
        canvas.line((0, project(0, row)[1]), (WIDTH, project(0, row)[1]), joint)
    for column in (-2.0, -1.2, SIZE + 1.2, SIZE + 2):
        canvas.line(project(column, -0.6), project(column, SIZE), joint)
    scenery.stone_texture(canvas, (0, _HORIZON_Y, WIDTH, 220))
    canvas.rect((0, _HORIZON_Y - 2, WIDTH, 3), mix(STONE, DUSK, 0.3))


def _draw_facade(canvas: Canvas) -> None:
    left, width = 122, 236
    canvas.gradient((left + 6, 36, width - 12, 44), (26, 16, 44), (84, 48, 70))
    canvas.glow((CENTRE_X, 66), 44, (170, 104, 36))
    canvas.rect((CENTRE_X - 9, 48, 18, 30), (255, 214, 130))
    canvas.rect((CENTRE_X - 9, 48, 18, 30), BRONZE, edge=2)
    for index in range(8):
        scenery.column(canvas, left + 13 + index * 30, 38, 78, 11)
    canvas.rect((left, 27, width, 11), MARBLE)
    canvas.rect((left + 2, 29, width - 4, 7), (132, 44, 52))
    scenery.greek_key(canvas, left + 3, 30, width - 6)
    canvas.polygon([(left - 7, 27), (CENTRE_X, 1), (left + width + 6, 27)], MARBLE)
    canvas.polygon([(left + 22, 24), (CENTRE_X, 5), (left + width - 23, 24)], (48, 62, 124))
    canvas.line((left - 7, 27), (left + width + 6, 27), mix(STONE, DUSK, 0.3))
    for offset in range(12, 64, 9):
        for side in (-1, 1):
            canvas.ellipse((CENTRE_X + side * (offset + 4) - 4, 17 + offset // 22, 8, 4), GOLD)
    canvas.circle((CENTRE_X, 16), 8, BRONZE)
    canvas.circle((CENTRE_X, 16), 6, GOLD)
    for step in range(3):
        box = (left - 4 - 5 * step, 78 + 3 * step, width + 8 + 10 * step, 3)
        canvas.rect(box, mix(STONE, DUSK, 0.35))
        canvas.rect((*box[:3], 1), MARBLE)


def _draw_brazier(canvas: Canvas, x: int, y: int) -> None:
    canvas.glow((x, y - 4), 26, (120, 62, 10))
    for foot in (-6, 0, 6):
        canvas.line((x + foot // 3, y + 4), (x + foot, y + 22), darker(BRONZE, 0.45), 2)
    canvas.polygon([(x - 8, y), (x + 8, y), (x + 4, y + 5), (x - 4, y + 5)], BRONZE)
    canvas.line((x - 8, y), (x + 8, y), GOLD)


def _draw_pillar(canvas: Canvas, x: int, foot: int, scale: float) -> None:
    width, top = round(10 * scale), foot - round(26 * scale)
    canvas.ellipse((x - width, foot - 4, width * 2.4, 8), (62, 50, 84))
    scenery.column(canvas, x, top, foot, width)
    for dx, dy, leaf in ((-3, -3, (30, 92, 62)), (4, -3, (30, 92, 62)), (0, -6, (58, 136, 78))):
        canvas.circle((x + dx * scale, top + dy * scale), 4.5 * scale, leaf)
    for dx, dy in ((-4, -4), (1, -8), (4, -3), (-1, -3)):
        canvas.rect((x + dx * scale, top + dy * scale, 2, 2), (255, 150, 180))


def _draw_floor(canvas: Canvas) -> None:
    borders = ((0.26, mix(STONE, DUSK, 0.55)), (0.21, MARBLE), (0.04, BRONZE), (0, (58, 42, 56)))
    for margin, colour in borders:
        low, high = -margin, SIZE + margin
        corners = ((low, low), (high, low), (high, high), (low, high))
        canvas.polygon([project(x, y) for x, y in corners], colour)
    for square in courtyard.SQUARES:
        _draw_tile(canvas, square)
    scenery.stone_texture(canvas, (0, FLOOR_BACK_Y - 4, WIDTH, FLOOR_FRONT_Y - FLOOR_BACK_Y + 10))


def _draw_tile(canvas: Canvas, square: Square) -> None:
    subject = courtyard.subject_at(square)
    haze = 0.16 * (1 - square[1] / SIZE)
    colour = mix(SUBJECT_COLOURS[subject], (150, 110, 150), haze) if subject else _TELEPORT_COLOUR
    corners = square_corners(square, 0.035)
    canvas.polygon(corners, colour)
    rng = random.Random(square[0] * SIZE + square[1])
    for _ in range(2):
        across = rng.uniform(0.2, 0.8)
        vein = [(across + rng.uniform(-0.12, 0.12), down / 10) for down in (1, 4, 6, 9)]
        points = [project(square[0] + x, square[1] + y) for x, y in vein]
        for start, end in itertools.pairwise(points):
            canvas.line(start, end, lighter(colour, 0.1))
    canvas.line(corners[0], corners[1], lighter(colour, 0.35))
    canvas.line(corners[0], corners[3], lighter(colour, 0.2))
    canvas.line(corners[3], corners[2], darker(colour, 0.3))
    if subject is not None:
        x, y = layout.square_centre(square)
        canvas.blit(subject_icon(subject, lighter(colour, 0.22)), (x, y + 1), centred=True)
        canvas.blit(subject_icon(subject, darker(colour, 0.24)), (x, y), centred=True)
