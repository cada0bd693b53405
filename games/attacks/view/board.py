"""Draws the board, its pieces as they grow, jump and flip, and the markers that guide a player."""

import math

from games.attacks.flow.animation import TRAVEL_TICKS, MoveAnimation
from games.attacks.flow.layout import BOARD, CELL, LEFT, TOP, Pixel, centre_of
from games.attacks.flow.theme import GOLD, SIDES, STEEL
from games.attacks.rules.position import Position, Side
from games.attacks.rules.squares import FAR, SIZE, SQUARES, coordinates, squares_in
from games.attacks.view import art
from games.kit.canvas import Canvas, Place, picture
from games.kit.colours import BLACK, WHITE, Colour, darker, lighter
from games.kit.easing import arc, between, ease_in_out, ease_out, overshoot, progress, pulse
from games.kit.keeping import kept
from games.kit.screens import BoardCursor

_MARGIN = 4
"""How far the cursor reaches outside its square."""
_CORNERS = [(x - CELL // 2, y - CELL // 2) for x, y in map(centre_of, SQUARES)]


def draw_squares(canvas: Canvas, position: Position) -> None:
    canvas.blit(art.board(position.blocks), (LEFT - art.FRAME, TOP - art.FRAME))


def draw_pieces(canvas: Canvas, position: Position, excluding: int = 0) -> None:
    for side in Side:
        image = art.resting_piece(side).surface
        squares = squares_in(position.pieces(side) & ~excluding)
        canvas.surface.blits([(image, _CORNERS[square]) for square in squares], False)


def draw_new_pieces(canvas: Canvas, position: Position, age: int) -> None:
    """A new board's pieces pop up, from the top left to the bottom right."""
    sizes = [art.PIECE * overshoot(progress(age - delay, 14)) for delay in range(2 * SIZE - 1)]
    blits = []
    for side in Side:
        for square in squares_in(position.pieces(side)):
            if (size := sizes[sum(coordinates(square))]) >= 2:
                x, y = centre_of(square)
                shadow, piece = (
                    art.shadow(min(round(size), art.PIECE)),
                    art.piece(side, round(size)),
                )
                blits.append(
                    (shadow.surface, (x + 1 - shadow.width // 2, y + 2 - shadow.width // 2))
                )
                blits.append((piece.surface, (x - piece.width // 2, y - piece.width // 2)))
    canvas.surface.blits(blits, False)


def draw_piece(canvas: Canvas, side: Side, at: Place, size: int, height: float = 0) -> None:
    """A piece `height` pixels above its shadow."""
    canvas.blit(art.shadow(min(size, art.PIECE)), (at[0] + 1, at[1] + 2), centred=True)
    canvas.blit(art.piece(side, size), (at[0], at[1] - height), centred=True)


def draw_animation(canvas: Canvas, animation: MoveAnimation) -> None:
    """Draw all the pieces, part of the way through a move."""
    turn = animation.turn
    side = turn.before.turn
    draw_pieces(canvas, turn.before, 1 << turn.origin | turn.before.captures(turn.move.target))
    start, end = centre_of(turn.origin), centre_of(turn.move.target)
    ripple = progress(animation.time - TRAVEL_TICKS, 16)
    if animation.flips and 0 < ripple < 1:
        radius = between(18, 58, ease_out(ripple))
        ink, centre = lighter(SIDES[side], ripple * 0.7), (end[0] - LEFT, end[1] - TOP)
        canvas.part(BOARD).circle(centre, radius, ink, edge=4 - int(3 * ripple))
    for square in animation.flips:
        draw_flip(canvas, side, centre_of(square), animation.flipped(square))
    if turn.move.jumps:
        draw_jump(canvas, side, start, end, animation.travel)
    else:
        draw_grow(canvas, side, start, end, animation.travel)


def draw_jump(canvas: Canvas, side: Side, start: Place, end: Place, amount: float) -> None:
    at = _interpolate(start, end, ease_in_out(amount))
    draw_piece(canvas, side, at, art.PIECE + 2 * round(5 * arc(amount)), 26 * arc(amount))


def draw_grow(canvas: Canvas, side: Side, start: Place, end: Place, amount: float) -> None:
    """The new piece swells out of the old one, joined by a neck that thins and breaks."""
    at = _interpolate(start, end, ease_in_out(amount))
    neck = 13 * (1 - amount**3)
    if neck > 2:
        for rim, ink in ((1, darker(SIDES[side], 0.7)), (0, darker(SIDES[side], 0.2))):
            for step in range(1, 10):
                waist = 1 - 0.45 * amount * arc(step / 10)
                canvas.circle(_interpolate(start, at, step / 10), neck * waist + rim, ink)
    draw_piece(canvas, side, at, 2 * round(between(7, art.PIECE / 2, ease_out(amount))))
    draw_piece(canvas, side, start, art.PIECE + 2 * round(2 * arc(min(1, 2 * amount))))


def draw_flip(canvas: Canvas, capturer: Side, at: Pixel, amount: float) -> None:
    width = 2 * round(art.PIECE / 2 * abs(math.cos(math.pi * amount)))
    face = art.piece(capturer if amount > 0.5 else capturer.opponent, max(4, width), art.PIECE)
    shadow = art.shadow(art.PIECE - 2 * round(5 * arc(amount)))
    canvas.blit(shadow, (at[0] + 1, at[1] + 2), centred=True)
    canvas.blit(face, (at[0], at[1] - 7 * arc(amount)), centred=True)


def _interpolate(start: Place, end: Place, amount: float) -> Place:
    return between(start[0], end[0], amount), between(start[1], end[1], amount)


def tint(canvas: Canvas, square: int, colour: Colour, amount: float) -> None:
    x, y = centre_of(square)
    canvas.shade((x - CELL // 2, y - CELL // 2, CELL - 1, CELL - 1), amount, colour)


def draw_targets(canvas: Canvas, position: Position, source: int) -> None:
    for square in squares_in(position.targets(source)):
        canvas.blit(art.target(bool(FAR[source] >> square & 1)), centre_of(square), centred=True)


def draw_cursor(canvas: Canvas, cursor: BoardCursor, colour: Colour, tick: int) -> None:
    """Four corner brackets that pulse."""
    left, top = LEFT + round(cursor.place[0] * CELL), TOP + round(cursor.place[1] * CELL)
    canvas.blit(_cursor(colour, round(2 * pulse(tick))), (left - _MARGIN, top - _MARGIN))


@kept(9)
def _cursor(colour: Colour, out: int) -> Canvas:
    image = picture(CELL + 2 * _MARGIN, CELL + 2 * _MARGIN, clear=True)
    arms = ((_MARGIN - out, 0), (_MARGIN + CELL - 4 + out, -8))
    for ink, rim in ((BLACK, 2), (WHITE, 1), (colour, 0)):
        for x, arm_x in arms:
            for y, arm_y in arms:
                image.rect((x + arm_x - rim, y - rim, 11 + 2 * rim, 3 + 2 * rim), ink)
                image.rect((x - rim, y + arm_y - rim, 3 + 2 * rim, 11 + 2 * rim), ink)
    return image


def draw_arrow(canvas: Canvas, source: int, target: int, colour: Colour = GOLD) -> None:
    (x, y), (end_x, end_y) = centre_of(source), centre_of(target)
    length = math.hypot(end_x - x, end_y - y)
    dx, dy = (end_x - x) / length, (end_y - y) / length
    tip = length + 6
    half = ((8, 4), (tip - 17, 4), (tip - 17, 11))
    outline = (*half, (tip, 0), *((along, -across) for along, across in reversed(half)))
    corners = [(x + dx * along - dy * off, y + dy * along + dx * off) for along, off in outline]
    canvas.polygon(corners, colour)
    canvas.polygon(corners, darker(colour, 0.8), edge=2)


@kept(12)
def thumbnail(position: Position, cell: int, columns: int = 7, rows: int = 7) -> Canvas:
    """The top left of a board, at any size."""
    image = picture(columns * cell + 4, rows * cell + 4)
    image.fill(STEEL)
    for square in SQUARES:
        column, row = coordinates(square)
        if column < columns and row < rows:
            corner = (2 + column * cell, 2 + row * cell)
            image.blit(art.square_image(position.cell(square), cell), corner)
    return image
