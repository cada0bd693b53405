"""Pieces and castles."""

from importlib.resources import files

import pygame

from games.kit.canvas import Canvas, Place, picture, sprite
from games.kit.colours import AMBER, darker, mix
from games.kit.keeping import kept
from games.mind_strike.board import NOWHERE, Pieces, Side, Square
from games.mind_strike.layout import Grid
from games.mind_strike.view import palette, slab

RUBBLE = 4
"""The last of a castle's pictures. Those before it are ever more cracked."""


def scale_of(grid: Grid) -> int:
    """The size of lettering that fills a square."""
    return max(1, min(4, (grid.cell_height + 1) // 9))


def cracks_at(health: float) -> int:
    """The first crack comes soon, so that any real damage shows."""
    return min(RUBBLE - 1, int((1 - health) * 3.2 + 0.8)) if health else RUBBLE


def outlined(image: Canvas) -> Canvas:
    shape = pygame.mask.from_surface(image.surface)
    rim = shape.to_surface(setcolor=palette.OUTLINE, unsetcolor=(0, 0, 0, 0))
    whole = picture(image.width + 2, image.height + 2, clear=True)
    whole.surface.blits([(rim, (x, y)) for x in range(3) for y in range(3)])
    whole.blit(image, (1, 1))
    return whole


@kept(128)
def token(piece: int, scale: int, dim: bool = False) -> Canvas:
    """A numeral on a dark counter: round for green and square for white."""
    side = Side.of(piece)
    width, height, thickness = 9 * scale + 2, 8 * scale + 2, min(3, scale)
    radius = height // 2 if side is Side.GREEN else scale
    image = picture(width, height + thickness, clear=True)
    deep, ink = palette.DEEP[side], palette.BRIGHT[side]
    image.rect((0, thickness, width, height), palette.OUTLINE, radius=radius)
    image.rect((0, 0, width, height), deep, radius=radius)
    if scale > 1:
        rim = mix(deep, palette.BODY[side], 0.35)
        image.rect((0, 0, width, height), rim, radius=radius, edge=1)
    at = (width // 2, (height - 7 * scale) // 2)
    ink = mix(deep, ink, 0.35) if dim else ink
    shadow = palette.OUTLINE if scale > 1 else None
    image.text(str(abs(piece)), at, ink, size=scale, align="centre", bold=scale > 1, shadow=shadow)
    return slab.stencil(image)


@kept()
def castle(side: Side, scale: int, cracks: int = 0) -> Canvas:
    text = (files("games.mind_strike") / "data" / "castles.txt").read_text("utf-8")
    body = palette.BODY[side]
    inks = {
        "L": palette.BRIGHT[side],
        "B": body,
        "S": darker(body, 0.35),
        "d": palette.DEEP[side],
        "p": palette.DEEP[side],
        "f": AMBER,
        "r": palette.EMBER,
    }
    return slab.stencil(outlined(sprite(text.split("\n\n")[cracks].split(), inks, scale)))


def draw_piece(canvas: Canvas, grid: Grid, piece: int, at: Place, *, dim: bool = False) -> None:
    canvas.blit(token(piece, scale_of(grid), dim), at, centred=True)


def draw_castle(canvas: Canvas, grid: Grid, side: Side, cracks: int = 0) -> None:
    square = grid.board.castle(side)
    if square != NOWHERE:
        x, y, width, height = grid.area(square)
        image = castle(side, scale_of(grid), cracks)
        canvas.rect((x, y, width, height), mix(palette.DEEP[side], palette.BODY[side], 0.08))
        canvas.blit(image, (x + (width - image.width) // 2, y + height - image.height))


def draw_set(canvas: Canvas, grid: Grid, pieces: Pieces, rise: float = 1.0) -> None:
    """A whole board, at rest."""
    slab.draw_slab(canvas, grid, rise)
    for side in Side:
        draw_castle(canvas, grid, side)
    draw_pieces(canvas, grid, pieces)


def draw_pieces(canvas: Canvas, grid: Grid, pieces: Pieces) -> None:
    canvas.surface.blits(_placed(grid, tuple(pieces.items())), doreturn=False)


@kept(4)
def _placed(
    grid: Grid, pieces: tuple[tuple[Square, int], ...]
) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    placed = []
    for square, piece in pieces:
        image, (x, y) = token(piece, scale_of(grid)), grid.centre(square)
        placed.append((image.surface, (x - image.width // 2, y - image.height // 2)))
    return placed
