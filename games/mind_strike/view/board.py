"""Draws the starfield and the empty board."""

import random
from functools import cache

import pygame

from games.kit.canvas import HEIGHT, WIDTH, Canvas, Place, picture, sprite
from games.kit.colours import BLACK, WHITE, darker, lighter, mix
from games.kit.easing import arc
from games.kit.keeping import kept, kept_within
from games.kit.preparation import checkpoint, with_checkpoints
from games.mind_strike.flow.layout import Grid
from games.mind_strike.rules.board import Board
from games.mind_strike.view import palette

_NEBULAE = (((70, 300), 170, (34, 10, 62)), ((420, 70), 160, (6, 30, 66)))
_STAR_TINTS = (WHITE, (170, 200, 255), (255, 220, 190))
_SIDE_COLOUR = darker(palette.FACE_BOTTOM, 0.1)
_TWINKLING_STARS, _TWINKLE_TICKS = 8, 96


@cache
def _stars() -> list[tuple[int, int, float]]:
    rng = random.Random(1982)
    stars = with_checkpoints(range(260))
    return [(rng.randrange(WIDTH), rng.randrange(HEIGHT), rng.random()) for _ in stars]


@kept()
def starfield() -> Canvas:
    image = picture()
    image.gradient((0, 0, WIDTH, HEIGHT), palette.SPACE_TOP, palette.SPACE_BOTTOM)
    for centre, radius, colour in _NEBULAE:
        image.glow(centre, radius, colour)
    for number, (x, y, brightness) in enumerate(_stars()):
        tint = mix(palette.SPACE_BOTTOM, _STAR_TINTS[number % 3], 0.2 + 0.7 * brightness**3)
        image.rect((x, y, 1, 1), tint)
    return image


def draw_starfield(canvas: Canvas, tick: int) -> None:
    canvas.blit(starfield(), (0, 0))
    stars = _stars()
    for number in range(_TWINKLING_STARS):
        cycle, age = divmod(tick + number * _TWINKLE_TICKS // _TWINKLING_STARS, _TWINKLE_TICKS)
        x, y, _ = stars[(cycle * _TWINKLING_STARS + number) % len(stars)]
        canvas.surface.blit(_twinkle_sprite(age // 6).surface, (x - 2, y - 2))


@kept()
def _twinkle_sprite(phase: int) -> Canvas:
    brightness = arc((phase + 0.5) * 6 / _TWINKLE_TICKS)
    inks = {"+": mix(palette.SPACE_BOTTOM, WHITE, brightness / 2)}
    inks["#"] = mix(palette.SPACE_BOTTOM, WHITE, 0.3 + brightness)
    return colour_keyed(sprite(("..+..", "..+..", "++#++", "..+..", "..+.."), inks))


def draw_board(canvas: Canvas, grid: Grid, rise: float = 1.0, offset: Place = (0, 0)) -> None:
    """Draw the squares. `rise` is how much of the board's depth shows, from 0 to 1."""
    left, top = round(grid.left + offset[0]), round(grid.top + offset[1])
    depth = round(grid.depth * rise)
    if depth < grid.depth:  # the cached picture has faces only at full depth
        _draw_faces(canvas, grid, left, top, depth)
    canvas.blit(Canvas(_board_surface(grid, solid=depth == grid.depth)), (left, top))


@kept_within(megabytes=0.6)
def _board_surface(grid: Grid, *, solid: bool) -> pygame.Surface:
    board, width, height = grid.board, grid.cell_width, grid.cell_height
    size = board.width * width + grid.depth // 2, board.height * height + grid.depth
    image = picture(*size, clear=True)
    if solid:
        _draw_faces(image, grid, 0, 0, grid.depth)
    checkpoint()
    tiles = [_tile(width, height, light).surface for light in (True, False)]
    places = (divmod(square, board.width) for square in board.squares)
    image.surface.blits([(tiles[(x + y) % 2], (x * width, y * height)) for y, x in places], False)
    return image.surface


def colour_keyed(image: Canvas) -> Canvas:
    """A copy with black as its transparent colour, which blits several times faster than alpha."""
    flat = picture(image.width, image.height)
    flat.blit(image, (0, 0))
    flat.surface.set_colorkey(BLACK, pygame.RLEACCEL)
    return flat


def _draw_faces(canvas: Canvas, grid: Grid, left: int, top: int, depth: int) -> None:
    if not depth:
        return
    width, height, slant = grid.cell_width, grid.cell_height, depth // 2
    fronts = [_front_face(width, depth, light).surface for light in (True, False)]
    for column, row, side_exposed, front_exposed in _exposed_edges(grid.board):
        x, y = left + (column + 1) * width, top + (row + 1) * height
        if side_exposed:
            far, out = y - height, x + slant - 1
            corners = [(x - 1, far), (out, far + depth), (out, y + depth - 1), (x, y)]
            canvas.polygon(corners, _SIDE_COLOUR)
        if front_exposed:
            canvas.surface.blit(fronts[(column + row) % 2], (x - width, y))


@kept(1)
def _exposed_edges(board: Board) -> list[tuple[int, int, bool, bool]]:
    """The squares on a right or front edge, as (column, row, side exposed, front exposed)."""
    edges = []
    for square in sorted(board.squares):
        row, column = divmod(square, board.width)
        side = column + 1 == board.width or square + 1 not in board.squares
        front = square + board.width not in board.squares
        if side or front:
            edges.append((column, row, side, front))
    return edges


@kept(16)
def _front_face(width: int, depth: int, light: bool) -> Canvas:
    image = picture(width + depth // 2, depth, clear=True)
    top = palette.FACE_TOP if light else darker(palette.FACE_TOP, 0.16)
    for y in range(depth):
        image.surface.fill(mix(top, palette.FACE_BOTTOM, y / depth), ((y + 1) // 2, y, width, 1))
    return image


@kept(16)
def _tile(width: int, height: int, light: bool) -> Canvas:
    colour = palette.LIGHT_SQUARE if light else palette.DARK_SQUARE
    image = picture(width, height, clear=True)
    image.fill(darker(colour, 0.2))
    image.rect((0, 0, width - 1, height - 1), lighter(colour, 0.35))
    image.gradient((1, 1, width - 2, height - 2), lighter(colour, 0.06), darker(colour, 0.05))
    image.surface.set_alpha(None)  # it is opaque, and so can be copied
    return image
