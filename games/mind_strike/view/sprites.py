"""Draws pieces and castles."""

from importlib.resources import files

import pygame

from games.kit.canvas import Canvas, Place, picture, sprite
from games.kit.colours import AMBER, darker, mix
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM, capital_height
from games.mind_strike.flow.layout import Grid
from games.mind_strike.rules.board import NO_SQUARE, Pieces, Side, Square
from games.mind_strike.view import board, palette

_RUBBLE_STAGE = 4
"""The last picture in data/castles.txt. Those before it are increasingly cracked."""

_Blit = tuple[pygame.Surface, tuple[int, int]]


def sprite_scale(grid: Grid) -> int:
    """The text size at which a piece fills a square."""
    return max(1, min(4, (grid.cell_height + 1) // 9))


def damage_stage(health: float) -> int:
    """Which castle picture to show. The first crack comes early, so that slight damage shows."""
    return min(_RUBBLE_STAGE - 1, int((1 - health) * 3.2 + 0.8)) if health else _RUBBLE_STAGE


def outlined(image: Canvas) -> Canvas:
    shape = pygame.mask.from_surface(image.surface)
    rim = shape.to_surface(setcolor=palette.OUTLINE, unsetcolor=(0, 0, 0, 0))
    whole = picture(image.width + 2, image.height + 2, clear=True)
    whole.surface.blits([(rim, (x, y)) for x in range(3) for y in range(3)])
    whole.blit(image, (1, 1))
    return whole


def piece_sprite(piece: int, scale: int, dim: bool = False) -> Canvas:
    """A numeral on a dark counter: round for green and square for white."""
    return _piece_sprite(piece, scale, dim)  # a cache's key differs if a default is left out


@kept(128)
def _piece_sprite(piece: int, scale: int, dim: bool) -> Canvas:
    side = Side.of(piece)
    width, height, thickness = 9 * scale + 2, max(12, 8 * scale + 2), min(3, scale)
    size = max(MEDIUM, scale)
    radius = height // 2 if side is Side.GREEN else scale
    image = picture(width, height + thickness, clear=True)
    deep, ink = palette.DARK[side], palette.BRIGHT[side]
    image.rect((0, thickness, width, height), palette.OUTLINE, radius=radius)
    image.rect((0, 0, width, height), deep, radius=radius)
    if scale > 1:
        rim = mix(deep, palette.BODY[side], 0.35)
        image.rect((0, 0, width, height), rim, radius=radius, edge=1)
    at = (width // 2, (height - capital_height(size)) // 2)
    ink = mix(deep, ink, 0.35) if dim else ink
    shadow = palette.OUTLINE if scale > 1 else None
    image.text(str(abs(piece)), at, ink, size=size, align="centre", bold=True, shadow=shadow)
    return board.colour_keyed(image)


def castle_sprite(side: Side, scale: int, damage: int = 0) -> Canvas:
    return _castle_sprite(side, scale, damage)


@kept()
def _castle_sprite(side: Side, scale: int, damage: int) -> Canvas:
    text = (files("games.mind_strike") / "data" / "castles.txt").read_text("utf-8")
    body = palette.BODY[side]
    inks = {
        "L": palette.BRIGHT[side],
        "B": body,
        "S": darker(body, 0.35),
        "d": palette.DARK[side],
        "p": palette.DARK[side],
        "f": AMBER,
        "r": palette.EMBER,
    }
    rows = text.split("\n\n")[damage].split()
    return board.colour_keyed(outlined(sprite(rows, inks, scale)))


def draw_piece(canvas: Canvas, grid: Grid, piece: int, at: Place, *, dim: bool = False) -> None:
    canvas.blit(piece_sprite(piece, sprite_scale(grid), dim), at, centred=True)


def draw_castle(canvas: Canvas, grid: Grid, side: Side, health: float = 1) -> None:
    square = grid.board.castle(side)
    if square != NO_SQUARE:
        x, y, width, height = grid.area(square)
        image = castle_sprite(side, sprite_scale(grid), damage_stage(health))
        canvas.rect((x, y, width, height), mix(palette.DARK[side], palette.BODY[side], 0.08))
        canvas.blit(image, (x + (width - image.width) // 2, y + height - image.height))


def draw_position(canvas: Canvas, grid: Grid, pieces: Pieces, rise: float = 1.0) -> None:
    """Draw a board with its castles and pieces, and no animation."""
    board.draw_board(canvas, grid, rise)
    for side in Side:
        draw_castle(canvas, grid, side)
    draw_pieces(canvas, grid, pieces)


def draw_pieces(canvas: Canvas, grid: Grid, pieces: Pieces) -> None:
    canvas.surface.blits(_piece_blits(grid, tuple(pieces.items())), doreturn=False)


@kept(4)
def _piece_blits(grid: Grid, pieces: tuple[tuple[Square, int], ...]) -> list[_Blit]:
    blits = []
    for square, piece in pieces:
        image, (x, y) = piece_sprite(piece, sprite_scale(grid), False), grid.centre(square)
        blits.append((image.surface, (x - image.width // 2, y - image.height // 2)))
    return blits
