"""Draws the cursors, highlights, arrows and captions that several screens use."""

import math

from games.kit import lettering
from games.kit.canvas import WIDTH, Box, Canvas, Place
from games.kit.colours import AMBER, Colour, darker, lighter
from games.kit.easing import between, pulse
from games.kit.lettering import MEDIUM
from games.mind_strike.flow.layout import Grid
from games.mind_strike.rules.board import Side, Square
from games.mind_strike.rules.moves import Move
from games.mind_strike.view import palette


def draw_cursor(
    canvas: Canvas, grid: Grid, place: Place, side: Side, tick: int, *, is_wide: bool = False
) -> None:
    """Draw a cursor at a column and row, which may be fractional. Green's has round corners."""
    spread = (7 if is_wide else 3) + round(pulse(tick, 1.0))
    x = round(grid.left + place[0] * grid.cell_width) - spread
    y = round(grid.top + place[1] * grid.cell_height) - spread
    width, height = grid.cell_width + 2 * spread, grid.cell_height + 2 * spread
    radius = 8 if side is Side.GREEN else 0
    canvas.rect((x - 1, y - 1, width + 2, height + 2), palette.OUTLINE, radius=radius, edge=5)
    ink = palette.BRIGHT[side]
    canvas.rect((x, y, width, height), lighter(ink, 0.15), radius=max(0, radius - 1), edge=3)


def highlight_square(canvas: Canvas, grid: Grid, square: Square, colour: Colour = AMBER) -> None:
    canvas.rect(grid.area(square), colour)
    canvas.rect(grid.area(square), darker(colour, 0.3), edge=1)


def draw_arrow(canvas: Canvas, grid: Grid, move: Move, colour: Colour = AMBER) -> None:
    (x, y), (tip_x, tip_y) = grid.centre(move.source), grid.centre(move.target)
    length = math.hypot(tip_x - x, tip_y - y)
    dx, dy = (tip_x - x) / length, (tip_y - y) / length
    size = max(5, grid.cell_height * 0.32)
    start, neck = min(size * 1.3, length - size * 1.4), length - size * 1.4
    outline = [(start, 0.3), (neck, 0.3), (neck, 1), (length, 0), (neck, -1), (neck, -0.3)]
    corners = [
        (x + dx * along - dy * across * size, y + dy * along + dx * across * size)
        for along, across in [*outline, (start, -0.3)]
    ]
    canvas.polygon(corners, colour)
    canvas.polygon(corners, palette.OUTLINE, edge=1)


def draw_trail(canvas: Canvas, grid: Grid, move: Move) -> None:
    """Mark a finished move with growing dots, and a frame that a piece does not hide."""
    (x, y), (to_x, to_y) = grid.centre(move.source), grid.centre(move.target)
    squares = max(abs(to_x - x) // grid.cell_width, abs(to_y - y) // grid.cell_height)
    for step in range(2, 4 * squares - 1):
        t = step / (4 * squares)
        at, radius = (between(x, to_x, t), between(y, to_y, t)), round(between(2, 4, t))
        canvas.circle(at, radius, palette.OUTLINE)
        canvas.circle(at, radius - 1, palette.LAST_MOVE)
    canvas.rect(grid.area(move.target), palette.LAST_MOVE, edge=2)


def draw_plate(canvas: Canvas, box: Box, edge: Colour = palette.FRAME) -> None:
    canvas.rect(box, palette.PLATE, radius=5)
    canvas.rect(box, edge, radius=5, edge=1)


def draw_caption(canvas: Canvas, text: str, y: int, colour: Colour) -> None:
    """Draw a line of text centred on the screen, in large letters if they fit."""
    size = 2 if lettering.width(text, 2) <= WIDTH - 12 else MEDIUM
    at = (WIDTH // 2, y if size == 2 else y + 2)
    canvas.text(text, at, colour, size=size, align="centre", shadow=palette.OUTLINE)
