"""A small turning model of the cube, which shows that the four planes are one solid."""

import math

from games.kit.canvas import Canvas, Place
from games.kit.colours import WHITE, darker
from games.tic_tac_toe_3d import art
from games.tic_tac_toe_3d.palette import PLANES
from games.tic_tac_toe_3d.rules import Position, Side, cells_of, coordinates

_TILT = 0.3
_PITCH = 1.15


def draw_model(canvas: Canvas, position: Position, middle: Place, unit: int, tick: int) -> None:
    """`unit` is the side of a cell, in pixels."""
    angle = 0.5 + tick / 150
    cosine, sine = math.cos(angle) * unit, math.sin(angle) * unit

    def at(plane: int, row: float, column: float) -> Place:
        across, towards = column - 2, row - 2
        height = (plane - 1.5) * unit * _PITCH
        return (
            middle[0] + across * cosine - towards * sine,
            middle[1] + height + (across * sine + towards * cosine) * _TILT,
        )

    def centre(cell: int) -> Place:
        plane, row, column = coordinates(cell)
        return at(plane, row + 0.5, column + 0.5)

    for plane in (3, 2, 1, 0):
        rim = [at(plane, row, column) for row, column in ((0, 0), (0, 4), (4, 4), (4, 0))]
        grid = darker(PLANES[plane], 0.55)
        for line in (1, 2, 3):
            canvas.line(at(plane, line, 0), at(plane, line, 4), grid)
            canvas.line(at(plane, 0, line), at(plane, 4, line), grid)
        canvas.polygon(rim, PLANES[plane], edge=1)
    for row in position.full_rows[:4]:
        first, *_, last = cells_of(row)
        canvas.line(centre(first), centre(last), WHITE, 2)
    size = max(7, unit * 3 // 5)
    for side in Side:
        image = art.mark(side, size, size)
        for cell in cells_of(position.marks(side)):
            canvas.blit(image, centre(cell), centred=True)
