"""The stars, and the board that floats among them."""

import random
from functools import cache

import pygame

from games.kit.canvas import HEIGHT, WIDTH, Canvas, Place, picture, sprite
from games.kit.colours import BLACK, WHITE, darker, lighter, mix
from games.kit.easing import arc
from games.kit.keeping import kept, kept_within
from games.mind_strike.board import Board
from games.mind_strike.layout import Grid
from games.mind_strike.view import palette

_NEBULAE = (((70, 300), 170, (34, 10, 62)), ((420, 70), 160, (6, 30, 66)))
_STAR_TINTS = (WHITE, (170, 200, 255), (255, 220, 190))
_SIDE = darker(palette.FACE_BOTTOM, 0.1)
_TWINKLERS, _TWINKLE = 8, 96


@cache
def _stars() -> list[tuple[int, int, float]]:
    sky = random.Random(1982)
    return [(sky.randrange(WIDTH), sky.randrange(HEIGHT), sky.random()) for _ in range(260)]


@kept()
def space() -> Canvas:
    image = picture()
    image.gradient((0, 0, WIDTH, HEIGHT), palette.SPACE_TOP, palette.SPACE_BOTTOM)
    for centre, radius, colour in _NEBULAE:
        image.glow(centre, radius, colour)
    for number, (x, y, shine) in enumerate(_stars()):
        tint = mix(palette.SPACE_BOTTOM, _STAR_TINTS[number % 3], 0.2 + 0.7 * shine**3)
        image.rect((x, y, 1, 1), tint)
    return image


def draw_space(canvas: Canvas, tick: int) -> None:
    canvas.blit(space(), (0, 0))
    stars = _stars()
    for number in range(_TWINKLERS):
        turn, age = divmod(tick + number * _TWINKLE // _TWINKLERS, _TWINKLE)
        x, y, _ = stars[(turn * _TWINKLERS + number) % len(stars)]
        canvas.surface.blit(_glint(age // 6).surface, (x - 2, y - 2))


@kept()
def _glint(phase: int) -> Canvas:
    shine = arc((phase + 0.5) * 6 / _TWINKLE)
    inks = {"+": mix(palette.SPACE_BOTTOM, WHITE, shine / 2)}
    inks["#"] = mix(palette.SPACE_BOTTOM, WHITE, 0.3 + shine)
    return stencil(sprite(("..+..", "..+..", "++#++", "..+..", "..+.."), inks))


def draw_slab(canvas: Canvas, grid: Grid, rise: float = 1.0, offset: Place = (0, 0)) -> None:
    """`rise` is how much of its third dimension the board has, from 0 to 1."""
    left, top = round(grid.left + offset[0]), round(grid.top + offset[1])
    depth = round(grid.depth * rise)
    if depth < grid.depth:  # while it rises, only the faces are painted afresh
        _draw_faces(canvas, grid, left, top, depth)
    canvas.surface.blit(_slab(grid, solid=depth == grid.depth), (left, top))


@kept_within(megabytes=0.6)
def _slab(grid: Grid, *, solid: bool) -> pygame.Surface:
    board, width, height = grid.board, grid.cell_width, grid.cell_height
    image = picture(board.width * width + grid.depth // 2, board.height * height + grid.depth)
    if solid:
        _draw_faces(image, grid, 0, 0, grid.depth)
    tiles = [_tile(width, height, light).surface for light in (True, False)]
    places = map(board.place, board.squares)
    image.surface.blits([(tiles[(x + y) % 2], (x * width, y * height)) for x, y in places], False)
    image.surface.set_colorkey(BLACK, pygame.RLEACCEL)
    return image.surface


def stencil(image: Canvas) -> Canvas:
    """A finished picture, with black see-through. It blits several times faster than with alpha."""
    flat = picture(image.width, image.height)
    flat.blit(image, (0, 0))
    flat.surface.set_colorkey(BLACK, pygame.RLEACCEL)
    return flat


def _draw_faces(canvas: Canvas, grid: Grid, left: int, top: int, depth: int) -> None:
    if not depth:
        return
    width, height, slant = grid.cell_width, grid.cell_height, depth // 2
    fronts = [_front(width, depth, light).surface for light in (True, False)]
    for column, row, bare_side, bare_front in _edges(grid.board):
        x, y = left + (column + 1) * width, top + (row + 1) * height
        if bare_side:
            far, out = y - height, x + slant - 1
            canvas.polygon([(x - 1, far), (out, far + depth), (out, y + depth - 1), (x, y)], _SIDE)
        if bare_front:
            canvas.surface.blit(fronts[(column + row) % 2], (x - width, y))


@kept(1)
def _edges(board: Board) -> list[tuple[int, int, bool, bool]]:
    """Each square whose side or front no neighbour hides: its column, its row, and which."""
    edges = []
    for column, row in map(board.place, sorted(board.squares)):
        side = board.at(column + 1, row) not in board.squares
        front = board.at(column, row + 1) not in board.squares
        if side or front:
            edges.append((column, row, side, front))
    return edges


@kept(16)
def _front(width: int, depth: int, light: bool) -> Canvas:
    image = picture(width + depth // 2, depth, clear=True)
    top = palette.FACE_TOP if light else darker(palette.FACE_TOP, 0.16)
    for y in range(depth):
        image.rect(((y + 1) // 2, y, width, 1), mix(top, palette.FACE_BOTTOM, y / depth))
    return image


@kept(16)
def _tile(width: int, height: int, light: bool) -> Canvas:
    colour = palette.LIGHT_SQUARE if light else palette.DARK_SQUARE
    image = picture(width, height)
    image.fill(darker(colour, 0.2))
    image.rect((0, 0, width - 1, height - 1), lighter(colour, 0.35))
    image.gradient((1, 1, width - 2, height - 2), lighter(colour, 0.06), darker(colour, 0.05))
    return image
