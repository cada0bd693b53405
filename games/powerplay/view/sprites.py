"""The sprites of warriors, gods and icons.

The files in data/art hold one letter per pixel, in flat colours. Shading and outlines are added
when they are loaded. A `size` is a whole-number scale factor.
"""

import math
import tomllib
from functools import cache
from importlib.resources import files

import pygame

from games.kit.canvas import Canvas, Place, picture
from games.kit.colours import BLACK, WHITE, Colour, darker, lighter, mix
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.preparation import checkpoint
from games.powerplay.flow.theme import SEAT_COLOURS
from games.powerplay.rules import warriors
from games.powerplay.rules.match import Piece
from games.powerplay.rules.warriors import God

OUTLINE: Colour = (22, 14, 30)
_SHADOW: Colour = (50, 20, 70)
_FOLDER = files("games.powerplay") / "data" / "art"


def warrior(family: God, grade: int, size: int = 1, mirrored: bool = False) -> Canvas:
    return _load(f"warriors/{warriors.warrior(family, grade).name.lower()}", size, mirrored)


def god(name: God, size: int = 1) -> Canvas:
    return _load(f"gods/{name}", size, False)


def icon(name: str, size: int = 1) -> Canvas:
    """A sprite from data/art/icons, such as a kind of device."""
    return _load(f"icons/{name}", size, False)


def prepare_icons() -> None:
    for file in (_FOLDER / "icons").iterdir():
        icon(file.name.removesuffix(".txt"))


def silhouette(image: Canvas, colour: Colour) -> Canvas:
    """The shape of an image, filled with one colour."""
    shape = pygame.mask.from_surface(image.surface)
    return Canvas(shape.to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0)))


def stand(canvas: Canvas, image: Canvas, feet: Place) -> None:
    """Draw an image with the middle of its bottom edge at `feet`."""
    canvas.blit(image, (feet[0] - image.width // 2, feet[1] - image.height))


def stand_piece(canvas: Canvas, piece: Piece, feet: Place, size: int = 1) -> None:
    """Draw a piece on its base, positioned as by `stand`."""
    stand(canvas, on_base(piece.family, piece.grade, piece.seat, size), feet)


@cache
def _letter_colours() -> dict[str, Colour]:
    table = tomllib.loads((_FOLDER / "colours.toml").read_text("utf-8"))
    lit = {letter: (red, green, blue) for letter, (red, green, blue) in table.items()}
    return lit | {letter.upper(): mix(colour, _SHADOW, 0.32) for letter, colour in lit.items()}


@kept()
def _load(name: str, size: int, mirrored: bool) -> Canvas:
    if size > 1 or mirrored:
        plain = _load(name, 1, False)
        scaled = plain.scaled(plain.width * size, plain.height * size)
        return Canvas(pygame.transform.flip(scaled.surface, mirrored, False))
    checkpoint(needs_ms=3)
    rows = _FOLDER.joinpath(f"{name}.txt").read_text("utf-8").split()
    width = len(rows[0]) + 2
    letters = "." * width + "".join(f".{row}.".ljust(width, ".") for row in rows) + "." * width
    padded = "." * width + letters + "." * (width + 2)
    filled = [letter != "." for letter in padded]
    # Shifted copies of `filled`, so that each pixel lines up with five of its neighbours.
    neighbours = (filled[width + step :] for step in (-1, -width, 1, width, 2))
    pixels = b"".join(map(_pixel, letters, *neighbours))
    return Canvas(pygame.image.frombytes(pixels, (width, len(rows) + 2), "BGRA"))


@kept()
def _pixel(letter: str, left: bool, up: bool, right: bool, down: bool, two_right: bool) -> bytes:
    """One BGRA pixel, lit from the top left. The flags say which of its neighbours are filled."""
    if letter == ".":
        return bytes((*OUTLINE[::-1], 255)) if left or up or right or down else bytes(4)
    colour, lit, shaded = _letter_colours()[letter], not (left and up), not (right and down)
    if lit != shaded:
        colour = lighter(colour, 0.22) if lit else mix(colour, _SHADOW, 0.28)
    elif not (two_right or lit):
        colour = mix(colour, _SHADOW, 0.12)
    return bytes((*colour[::-1], 255))


@kept()
def base(seat: int, grade: int, size: int) -> Canvas:
    """A piece's base. Each seat has its own shape as well as colour, and dots show the grade."""
    image = picture(34, 17, clear=True)
    shapes: tuple[tuple[Place, ...], ...] = (
        tuple((17 + 15.5 * math.cos(a / 3.82), 6.4 + 5.6 * math.sin(a / 3.82)) for a in range(24)),
        ((4, 1), (29, 1), (32, 11), (1, 11)),
        ((1, 6), (9, 1), (24, 1), (32, 6), (24, 11), (9, 11)),
        ((1, 1), (16, 3), (32, 1), (28, 6), (32, 11), (1, 11), (5, 6)),
    )
    colour = SEAT_COLOURS[seat]
    for drop in (4, 3, 2, 1):
        image.polygon([(x, y + drop) for x, y in shapes[seat]], darker(colour, 0.42))
    image.polygon(shapes[seat], colour)
    image.polygon(shapes[seat], lighter(colour, 0.55), edge=1)
    image.ellipse((7, 4, 20, 5), darker(colour, 0.3))
    for dot in range(grade):
        image.rect((17 - 2 * grade + 4 * dot + 1, 13, 2, 2), WHITE)
    return _outlined(image, OUTLINE).scaled(36 * size, 19 * size)


@kept()
def token(seat: int, label: str = "", size: int = 14) -> Canvas:
    """A player's mark, in the colour and shape of their bases. It can hold one digit."""
    image, end = picture(size, size, clear=True), size - 1
    # With no digit to hold, a shape can be more pointed, and so stays distinct when it is small.
    corner, notch = (0.22, 0.14) if label else (0.5, 0.34)
    shapes: tuple[tuple[Place, ...], ...] = (
        (),
        ((0, 0), (1, 0), (1, 1), (0, 1)),
        ((corner, 0), (1 - corner, 0), (1, 0.5), (1 - corner, 1), (corner, 1), (0, 0.5)),
        ((0, 0), (1, 0), (1 - notch, 0.5), (1, 1), (0, 1), (notch, 0.5)),
    )
    colour = lighter(SEAT_COLOURS[seat], 0.15)
    if shapes[seat]:
        image.polygon([(round(x * end), round(y * end)) for x, y in shapes[seat]], colour)
    else:
        image.ellipse((0, 0, size, size), colour)
    image.text(label, (size / 2, size / 2 - 5), BLACK, size=MEDIUM, align="centre", bold=True)
    return _outlined(image, OUTLINE)


@kept()
def on_base(family: God, grade: int, seat: int, size: int = 1) -> Canvas:
    """A warrior standing on its player's base."""
    body, foot = warrior(family, grade, size), base(seat, grade, size)
    image = picture(max(body.width, foot.width), body.height + 9 * size, clear=True)
    stand(image, foot, (image.width // 2, image.height))
    stand(image, body, (image.width // 2, body.height))
    return image


@kept()
def highlighted_piece(family: God, grade: int, seat: int) -> Canvas:
    """A warrior on its base, with a thick white outline."""
    return _outlined(_outlined(on_base(family, grade, seat), WHITE), WHITE)


def _outlined(figure: Canvas, colour: Colour) -> Canvas:
    image = picture(figure.width + 2, figure.height + 2, clear=True)
    shape, outline = pygame.mask.from_surface(figure.surface), pygame.Mask(image.surface.get_size())
    for at in ((0, 1), (2, 1), (1, 0), (1, 2)):
        outline.draw(shape, at)
    outline.to_surface(image.surface, setcolor=colour, unsetcolor=None)
    image.blit(figure, (1, 1))
    return image
