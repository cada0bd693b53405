"""The pictures in data/art: flat colours there, which are lit and outlined here."""

import tomllib
from functools import cache
from importlib.resources import files

import pygame

from games.kit.canvas import Canvas, picture
from games.kit.colours import Colour, lighter, mix
from games.kit.keeping import kept
from games.powerplay import warriors
from games.powerplay.warriors import God

OUTLINE: Colour = (22, 14, 30)
_SHADOW: Colour = (50, 20, 70)
_FOLDER = files("games.powerplay") / "data" / "art"


def warrior(family: God, grade: int, size: int = 1, mirrored: bool = False) -> Canvas:
    return _picture(f"warriors/{warriors.warrior(family, grade).name.lower()}", size, mirrored)


def god(who: God, size: int = 1) -> Canvas:
    return _picture(f"gods/{who}", size, False)


def thing(name: str, size: int = 1) -> Canvas:
    return _picture(f"things/{name}", size, False)


def silhouette(image: Canvas, colour: Colour) -> Canvas:
    shape = pygame.mask.from_surface(image.surface)
    return Canvas(shape.to_surface(setcolor=colour, unsetcolor=(0, 0, 0, 0)))


def stand(canvas: Canvas, image: Canvas, feet: tuple[float, float]) -> None:
    canvas.blit(image, (feet[0] - image.width // 2, feet[1] - image.height))


@cache
def _inks() -> dict[str, Colour]:
    table = tomllib.loads((_FOLDER / "inks.toml").read_text("utf-8"))
    inks = {letter: (red, green, blue) for letter, (red, green, blue) in table.items()}
    return inks | {letter.upper(): mix(ink, _SHADOW, 0.32) for letter, ink in inks.items()}


@kept()
def _picture(name: str, size: int, mirrored: bool) -> Canvas:
    if size > 1 or mirrored:
        plain = _picture(name, 1, False)
        scaled = plain.scaled(plain.width * size, plain.height * size)
        return Canvas(pygame.transform.flip(scaled.surface, mirrored, False))
    rows = _FOLDER.joinpath(f"{name}.txt").read_text("utf-8").split()
    letters = {
        (x + 1, y + 1): letter
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter != "."
    }
    image = picture(len(rows[0]) + 2, len(rows) + 2, clear=True)
    for x, y in letters:
        for beside in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            image.surface.set_at(beside, OUTLINE)
    for place in letters:
        image.surface.set_at(place, _lit(letters, *place))
    return image


def _lit(letters: dict[tuple[int, int], str], x: int, y: int) -> Colour:
    ink = _inks()[letters[x, y]]
    lit = (x - 1, y) not in letters or (x, y - 1) not in letters
    shaded = (x + 1, y) not in letters or (x, y + 1) not in letters
    if lit != shaded:
        return lighter(ink, 0.22) if lit else mix(ink, _SHADOW, 0.28)
    return mix(ink, _SHADOW, 0.12) if (x + 2, y) not in letters and not lit else ink
