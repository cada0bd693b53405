"""Draws the cube: its planes and marks, the cursor, and lines along its rows."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

import pygame

from games.kit.canvas import Canvas, Place
from games.kit.colours import BLACK, GREY, WHITE, Colour, darker, mix
from games.kit.easing import between, blink, ease_out, progress, pulse, ticks
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.screens import BoardCursor
from games.tic_tac_toe_3d.flow.layout import PLAY, Projection
from games.tic_tac_toe_3d.flow.theme import MARKS
from games.tic_tac_toe_3d.rules import ROWS_THROUGH, Position, Side, cells_of, open_rows
from games.tic_tac_toe_3d.view import art

DROP_TICKS = 9
_RIPPLE_TICKS = ticks(0.45)
_BEAM_TICKS = ticks(0.6)
_BRIGHT, _DIM = 0.35, -0.4

_Blits = list[tuple[pygame.Surface, Place]]


def draw_planes(canvas: Canvas, view: Projection) -> None:
    for image, (x, y) in planes(view):
        canvas.blit(image, (int(x), int(y)))


def draw_marks(
    canvas: Canvas, view: Projection, position: Position, last: int | None = None, age: int = 0
) -> None:
    """The `last` move, made `age` ticks ago, drops in and blinks. A full row gets its beam."""
    if position.full_rows and (last is None or age >= DROP_TICKS):
        _draw_win(canvas, view, position, age - DROP_TICKS)
        return
    excluding = 0 if last is None else 1 << last
    canvas.surface.blits(_mark_blits(view, position, excluding), doreturn=False)
    if last is not None:
        _draw_last_move(canvas, view, position.turn.opponent, view.centre(last), age)


def draw_cursor(canvas: Canvas, cursor: BoardCursor, colour: Colour, side: Side | None) -> None:
    """A frame round a square. With a `side`, the outline of its mark blinks inside."""
    corners = PLAY.outline(cursor.place, 1.06)
    canvas.glow(cursor.place, 44, darker(colour, 0.7))
    canvas.polygon(corners, BLACK)
    canvas.polygon(corners, colour, edge=3)
    if side is not None and blink(cursor.age, 0.6):
        canvas.blit(art.hollow_mark(side), cursor.place, centred=True)


def draw_row(
    canvas: Canvas, view: Projection, row: int, colour: Colour, thickness: int = 2
) -> None:
    """A line along a row, with a bead on each of its squares."""
    places = _places(view, row)
    canvas.line(places[0], places[-1], BLACK, thickness + 2)
    canvas.line(places[0], places[-1], colour, thickness)
    for x, y in places:
        canvas.ellipse((x - 4, y - 2, 9, 6), colour)


def draw_rows_through(canvas: Canvas, position: Position, cell: int) -> None:
    """The rows that meet in a cell. Those that the side to move can still win are thick."""
    for row in sorted(ROWS_THROUGH[cell], key=lambda row: not row & position.theirs):
        if row & position.theirs:
            places = _places(PLAY, row)
            canvas.line(places[0], places[-1], GREY)
        else:
            draw_row(canvas, PLAY, row, WHITE)


def draw_threes(canvas: Canvas, position: Position, now: int) -> None:
    draw_open_rows(canvas, position, _threes(position), now)


def draw_open_rows(
    canvas: Canvas, position: Position, rows: Iterable[tuple[Side, int]], now: int
) -> None:
    """Rows in their holders' colours. The gap of a three is lit, and has an exclamation mark."""
    for side, row in rows:
        draw_row(canvas, PLAY, row, MARKS[side], 3)
        if (gap := row & position.empty).bit_count() == 1:
            x, y = PLAY.centre(gap.bit_length() - 1)
            colour = mix(MARKS[side], WHITE, 0.7 * pulse(now))
            canvas.ellipse((x - 12, y - 8, 24, 17), BLACK)
            canvas.ellipse((x - 11, y - 7, 22, 15), colour)
            canvas.text("!", (x, y - 5), BLACK, size=MEDIUM, align="centre", bold=True)


@lru_cache(maxsize=32)
def _places(view: Projection, row: int) -> list[Place]:
    return [view.centre(cell) for cell in cells_of(row)]


@lru_cache(maxsize=2)
def _threes(position: Position) -> list[tuple[Side, int]]:
    return [
        (side, row)
        for side in Side
        for row in open_rows(position.marks(side), position.marks(side.opponent), 3)
    ]


@kept()
def planes(view: Projection) -> list[tuple[Canvas, Place]]:
    # The marks are painted along with the planes, so that a first move does not delay a frame.
    for side, light in product(Side, (0.0, _BRIGHT, _DIM)):
        art.cell_mark(view, side, light)
    return [(art.plane(view, n), art.plane_corner(view, n)) for n in range(4)]


@kept(1)
def _mark_blits(view: Projection, position: Position, excluding: int, light: float = 0.0) -> _Blits:
    """The blits for all the marks, except those in the bitboard `excluding`."""
    blits: _Blits = []
    for side in Side:
        image = art.cell_mark(view, side, light)
        for x, y in map(view.centre, cells_of(position.marks(side) & ~excluding)):
            corner = round(x - image.width // 2), round(y - image.height // 2)
            blits.append((image.surface, corner))
    return blits


def _draw_last_move(canvas: Canvas, view: Projection, side: Side, at: Place, age: int) -> None:
    if age < _RIPPLE_TICKS:
        spread = ease_out(progress(age, _RIPPLE_TICKS))
        canvas.polygon(view.outline(at, 0.5 + spread / 2), darker(MARKS[side], spread / 2), edge=2)
    lit = blink(age, 0.8)
    if lit:
        canvas.glow(at, 30, darker(MARKS[side], 0.5))
    height = 12 * (1 - progress(age, DROP_TICKS) ** 2)
    image = art.cell_mark(view, side, _BRIGHT if lit else _DIM)
    canvas.blit(image, (at[0], at[1] - height), centred=True)


def _draw_win(canvas: Canvas, view: Projection, position: Position, age: int) -> None:
    """The other marks dim, and a beam runs through each full row."""
    reach = ease_out(progress(age, _BEAM_TICKS))
    winning = 0
    for row in position.full_rows:
        winning |= row
    canvas.surface.blits(_mark_blits(view, position, winning, _DIM), doreturn=False)
    for row in position.full_rows[:8]:
        colour = MARKS[Side.X if row & position.x else Side.O]
        first, *_, last = _places(view, row)
        tip = (between(first[0], last[0], reach), between(first[1], last[1], reach))
        for ink, thickness in ((darker(colour, 0.6), 9), (colour, 5), (WHITE, 1)):
            canvas.line(first, tip, ink, thickness)
    for order, cell in enumerate(cells_of(winning)):
        side = Side.X if position.x >> cell & 1 else Side.O
        x, y = view.centre(cell)
        if order < 8:
            canvas.glow((x, y), view.cell_width * 4 // 9, darker(MARKS[side], 0.45))
        hop = 3 * pulse(age - 10 * order, 1.2) * reach
        canvas.blit(art.cell_mark(view, side, _BRIGHT), (x, y - hop), centred=True)
