"""Cached pictures: pieces, squares, the board, the backdrop and the logo."""

import random

import pygame

from games.attacks.flow.layout import BAR_HEIGHT, CELL
from games.attacks.flow.theme import BLOCK, GOLD, GROW, JUMP, NAVY, SIDES, SQUARE, STEEL
from games.attacks.rules.position import Cell, Side
from games.attacks.rules.squares import SIZE, SQUARES, coordinates
from games.kit import widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, WHITE, Colour, darker, lighter, mix
from games.kit.keeping import kept
from games.kit.preparation import checkpoint

PIECE = 34
FRAME = 5
_LARGE_SIZE = 136
"""Round shapes are painted at this size and scaled down, which smooths their edges."""


def _shrunk(image: Canvas, width: int, height: int) -> Canvas:
    checkpoint()
    return Canvas(pygame.transform.smoothscale(image.surface, (max(1, width), max(1, height))))


def _transparent_canvas(colour: Colour) -> Canvas:
    """Its pixels have an invisible colour, so that scaling does not darken a shape's edges."""
    image = picture(_LARGE_SIZE, _LARGE_SIZE, clear=True)
    image.surface.fill((*colour, 0))
    return image


@kept()
def _large_piece(side: Side) -> Canvas:
    """A glossy ball. Red has a ring and Blue a star, for colour-blind players."""
    colour, middle = SIDES[side], _LARGE_SIZE // 2
    image = _transparent_canvas(darker(colour, 0.7))
    image.circle((middle, middle), middle, darker(colour, 0.7))
    for radius in range(middle - 4, 0, -1):
        depth = 1 - radius / (middle - 4)
        tone = mix(darker(colour, 0.45), colour, depth * 3)
        drift = middle - 20 * depth
        image.circle((drift, drift - 4 * depth), radius, lighter(tone, 0.45 * depth**2))
    for drop, ink in ((3, darker(colour, 0.45)), (0, lighter(colour, 0.85))):
        x, y = middle, middle + 2 + drop
        if side is Side.RED:
            image.circle((x, y), 27, ink, edge=9)
        else:
            rays = ((0, -36), (9, -9), (36, 0), (9, 9), (0, 36), (-9, 9), (-36, 0), (-9, -9))
            image.polygon([(x + dx, y + dy) for dx, dy in rays], ink)
    gloss = picture(48, 22, clear=True)
    pygame.draw.ellipse(gloss.surface, (255, 255, 255, 170), (0, 0, 48, 20))
    image.blit(Canvas(pygame.transform.rotate(gloss.surface, 36)), (41, 33), centred=True)
    return image


@kept(320)
def piece(side: Side, width: int = PIECE, height: int | None = None) -> Canvas:
    return _shrunk(_large_piece(side), width, width if height is None else height)


@kept(64)
def shadow(width: int) -> Canvas:
    image = _transparent_canvas(BLACK)
    middle = _LARGE_SIZE // 2
    pygame.draw.circle(image.surface, (10, 10, 30, 80), (middle, middle), middle)
    return _shrunk(image, width, width)


@kept()
def resting_piece(side: Side) -> Canvas:
    """A piece at rest with its shadow, the size of a square."""
    image = picture(CELL, CELL, clear=True)
    image.blit(shadow(PIECE), (CELL // 2 + 1, CELL // 2 + 2), centred=True)
    image.blit(piece(side), (CELL // 2, CELL // 2), centred=True)
    return image


@kept()
def target(jumps: bool) -> Canvas:
    """Where a piece may go: a plus in a disc to grow, an open ring to jump."""
    middle = _LARGE_SIZE // 2
    image = _transparent_canvas(JUMP if jumps else GROW)
    if jumps:
        image.circle((middle, middle), 56, JUMP, edge=19)
    else:
        image.circle((middle, middle), middle, GROW)
        image.rect((middle - 41, middle - 13, 82, 26), WHITE)
        image.rect((middle - 13, middle - 41, 26, 82), WHITE)
    return _shrunk(image, 20, 20)


@kept()
def tile(blocked: bool, shaded: bool = False) -> Canvas:
    """An empty square is a shallow dish. A block is raised, with four rivets."""
    image, last = picture(CELL, CELL), CELL - 1
    if not blocked:
        face = darker(SQUARE, 0.05) if shaded else SQUARE
        image.gradient((0, 0, CELL, CELL), lighter(face, 0.12), darker(face, 0.04))
        image.rect((0, 0, CELL, CELL), lighter(face, 0.6), edge=1)
        image.line((0, last), (last, last), darker(face, 0.35))
        image.line((last, 0), (last, last), darker(face, 0.35))
        return image
    image.fill(darker(BLOCK, 0.55))
    image.polygon(((0, 0), (last, 0), (0, last)), lighter(BLOCK, 0.25))
    image.gradient((4, 4, CELL - 8, CELL - 8), lighter(BLOCK, 0.06), darker(BLOCK, 0.2))
    image.rect((0, 0, CELL, CELL), darker(BLOCK, 0.7), edge=1)
    for x in (8, CELL - 10):
        for y in (8, CELL - 10):
            image.rect((x + 1, y + 1, 2, 2), darker(BLOCK, 0.6))
            image.rect((x, y, 2, 2), lighter(BLOCK, 0.4))
    return image


@kept()
def square_image(cell: Cell, size: int = CELL) -> Canvas:
    """One square with its contents, as the editor shows it."""
    image = picture(CELL, CELL)
    image.blit(tile(cell is Cell.BLOCK), (0, 0))
    if cell in (Cell.RED, Cell.BLUE):
        image.blit(resting_piece(Side(cell)), (0, 0))
    return _shrunk(image, size, size)


@kept(1)
def board(blocks: int) -> Canvas:
    """The squares in their frame."""
    side = SIZE * CELL + 2 * FRAME
    image = picture(side, side)
    image.gradient((0, 0, side, side), darker(STEEL, 0.3), darker(STEEL, 0.55))
    image.rect((0, 0, side, side), STEEL, edge=1)
    for square in SQUARES:
        column, row = coordinates(square)
        at = (FRAME + column * CELL, FRAME + row * CELL)
        image.blit(tile(bool(blocks >> square & 1), square % 2 == 1), at)
    return image


@kept()
def backdrop() -> Canvas:
    """A dark Petri dish, with red cells on the left and blue on the right."""
    image = picture()
    image.gradient((0, 0, WIDTH, HEIGHT), lighter(NAVY, 0.05), darker(NAVY, 0.3))
    scatter = random.Random(7)
    for _ in range(90):
        x, y = scatter.randrange(WIDTH), scatter.randrange(HEIGHT)
        colour = mix(SIDES[Side.RED], SIDES[Side.BLUE], 2 * x / WIDTH - 0.5)
        radius = scatter.choice((4, 6, 9, 14, 22))
        image.circle((x, y), radius, mix(NAVY, colour, 0.07))
        image.circle((x, y), radius, mix(NAVY, colour, 0.16), edge=1)
    image.glow((20, 150), 150, darker(SIDES[Side.RED], 0.72))
    image.glow((WIDTH - 20, 150), 150, darker(SIDES[Side.BLUE], 0.7))
    return image


def draw_backdrop_with_bar(canvas: Canvas) -> None:
    canvas.blit(backdrop(), (0, 0))
    canvas.gradient((0, 0, WIDTH, BAR_HEIGHT), darker(STEEL, 0.35), darker(STEEL, 0.65))
    canvas.line((0, BAR_HEIGHT), (WIDTH, BAR_HEIGHT), BLACK)


def logo(size: int) -> Canvas:
    return widgets.title("ATTACKS", lighter(GOLD, 0.55), (240, 84, 40), size, (size + 2) // 2)


@kept()
def pointer(colour: Colour) -> Canvas:
    """Its tip is at (2, 2). Light and dark outlines keep it visible over its own colour."""
    image = picture(20, 26, clear=True)
    corners = ((2, 2), (2, 19), (6, 15), (9, 22), (12, 21), (9, 14), (14, 14))
    image.polygon(corners, BLACK, edge=3)
    image.polygon(corners, colour)
    image.polygon(corners, WHITE, edge=1)
    return image
