"""A small rotating model of the cube, which shows that the four planes are one solid."""

import math
from functools import lru_cache

import pygame

from games.kit.canvas import Canvas, Place
from games.kit.colours import WHITE, darker
from games.tic_tac_toe_3d.flow.theme import PLANES
from games.tic_tac_toe_3d.rules import Position, Side, cells_of, coordinates
from games.tic_tac_toe_3d.view import art

_TILT = 0.3
_PITCH = 1.15

_Point3D = tuple[float, float, float]
"""Right, towards the viewer and down, in cells from the centre of the cube."""

_RIM = ((-2, -2), (2, -2), (2, 2), (-2, 2))
_GRID = (
    *((-2, -1), (2, -1), (2, 0), (-2, 0), (-2, 1), (2, 1), (2, 2)),
    *((1, 2), (1, -2), (0, -2), (0, 2), (-1, 2), (-1, -2)),
)
"""A plane's inner lines as one stroke. It turns on the rim, which is drawn over it."""
_LEVELS = [((plane - 1.5) * _PITCH, ink, darker(ink, 0.55)) for plane, ink in enumerate(PLANES)]


def draw_model(canvas: Canvas, position: Position, middle: Place, unit: int, tick: int) -> None:
    """`unit` is the side of a cell, in pixels."""
    angle = 0.5 + tick / 150
    cosine, sine = math.cos(angle) * unit, math.sin(angle) * unit

    def project(points: list[_Point3D], x: float = middle[0], y: float = middle[1]) -> list[Place]:
        return [
            (x + a * cosine - b * sine, y + (a * sine + b * cosine) * _TILT + down * unit)
            for a, b, down in points
        ]

    grid, rim = (project([(a, b, 0) for a, b in stroke]) for stroke in (_GRID, _RIM))
    for level, bright, dim in reversed(_LEVELS):
        down = level * unit
        pygame.draw.lines(canvas.surface, dim, False, [(x, y + down) for x, y in grid])
        canvas.polygon([(x, y + down) for x, y in rim], bright, edge=1)
    for row in position.full_rows[:4]:
        first, *_, last = project(_points(row))
        canvas.line(first, last, WHITE, 2)
    size = max(6, unit * 3 // 5)
    for side in Side:
        image = art.mark(side, size, size)
        corner = middle[0] - (image.width - 1) / 2, middle[1] - (image.height - 1) / 2
        places = project(_points(position.marks(side)), *corner)
        canvas.surface.blits([(image.surface, place) for place in places], doreturn=False)


@lru_cache(maxsize=8)
def _points(cells: int) -> list[_Point3D]:
    places = map(coordinates, cells_of(cells))
    return [(column - 1.5, row - 1.5, _LEVELS[plane][0]) for plane, row, column in places]
