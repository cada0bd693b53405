"""The stars, and the board that floats among them."""

import random
from functools import cache

import pygame

from games.kit.canvas import HEIGHT, WIDTH, Canvas, Place, picture, sprite
from games.kit.colours import BLACK, WHITE, darker, lighter, mix
from games.kit.easing import arc
from games.kit.keeping import kept, kept_within
from games.mind_strike.board import Square
from games.mind_strike.layout import Grid
from games.mind_strike.view import palette

_NEBULAE = (((70, 300), 170, (34, 10, 62)), ((420, 70), 160, (6, 30, 66)))
_STAR_TINTS = (WHITE, (170, 200, 255), (255, 220, 190))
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
    corner = round(grid.left + offset[0]), round(grid.top + offset[1])
    canvas.surface.blit(_slab(grid, round(grid.depth * rise)), corner)


@kept_within(megabytes=0.6)
def _slab(grid: Grid, depth: int) -> pygame.Surface:
    board, width, height = grid.board, grid.cell_width, grid.cell_height
    image = picture(board.width * width + depth // 2, board.height * height + depth)
    corners = {
        square: (board.place(square)[0] * width, board.place(square)[1] * height)
        for square in sorted(board.squares)
    }
    for square, (x, y) in corners.items():
        if depth:
            _draw_faces(image, grid, square, (x + width, y + height), depth)
    for square, corner in corners.items():
        image.blit(_tile(width, height, sum(board.place(square)) % 2 == 0), corner)
    return stencil(image).surface


def stencil(image: Canvas) -> Canvas:
    """A finished picture, with black see-through. It blits several times faster than with alpha."""
    flat = picture(image.width, image.height)
    flat.blit(image, (0, 0))
    flat.surface.set_colorkey(BLACK, pygame.RLEACCEL)
    return flat


def _draw_faces(
    image: Canvas, grid: Grid, square: Square, corner: tuple[int, int], depth: int
) -> None:
    """The side and the front of one square, where no neighbour hides them."""
    board, (x, y), slant = grid.board, corner, depth // 2
    column, row = board.place(square)
    if board.at(column + 1, row) not in board.squares:
        top = y - grid.cell_height
        side = [(x - 1, top), (x + slant - 1, top + depth), (x + slant - 1, y + depth - 1), (x, y)]
        image.polygon(side, darker(palette.FACE_BOTTOM, 0.1))
    if board.at(column, row + 1) not in board.squares:
        face = _front(grid.cell_width, depth, (column + row) % 2 == 0)
        image.blit(face, (x - grid.cell_width, y))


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
