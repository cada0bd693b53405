"""The compiled pixel loops draw what pygame would, and nothing outside the clipping area."""

import random

import pygame
import pytest
from PIL import Image, ImageChops

from games.kit import keeping, lettering, pixels, widgets
from games.kit.canvas import Canvas, picture
from games.kit.colours import AMBER, BLACK, CYAN
from games.kit.lettering import MEDIUM
from tests.kernels import import_uncompiled

pytestmark = pytest.mark.skipif(pixels.__file__.endswith(".py"), reason="it is not compiled")

LOOPS = ("fill", "tint", "blend", "stretch", "draw_letters")


def noise(width, height, clear, seed=0):
    image, data = (
        picture(width, height, clear=clear),
        random.Random(seed).randbytes(4 * width * height),
    )
    source = pygame.image.frombytes(data, (width, height), "RGBA")
    source.set_alpha(None)
    image.surface.blit(source, (0, 0))
    if clear:
        image.surface.fill((9, 9, 9, 0), (0, 0, width, 9))
        image.surface.fill((9, 99, 9, 255), (0, 9, 9, height))
    return image


def difference(one, other):
    """Colours are premultiplied, since that of a transparent pixel is not seen."""
    images = (
        Image.frombytes("RGBA", s.get_size(), pygame.image.tobytes(s, "RGBA")) for s in (one, other)
    )
    return max(
        high
        for _, high in ImageChops.difference(
            *(each.convert("RGBa") for each in images)
        ).getextrema()
    )


def random_box(rng):
    return rng.uniform(-60, 90), rng.uniform(-60, 70), rng.uniform(-9, 150), rng.randrange(-9, 120)


DRAWINGS = {
    "fill": lambda canvas, rng: canvas.rect(random_box(rng), CYAN),
    "rounded": lambda canvas, rng: canvas.rect(
        random_box(rng), CYAN, radius=rng.randrange(1, 13), edge=rng.randrange(6)
    ),
    "panel": lambda canvas, rng: widgets.draw_panel(canvas, [*map(int, random_box(rng))], AMBER),
    "shade": lambda canvas, rng: canvas.shade(
        [*map(abs, random_box(rng))], rng.random(), rng.choice((BLACK, AMBER))
    ),
    "blit": lambda canvas, rng: canvas.blit(
        noise(70, 50, True).part((3, 2, 61, 45)), random_box(rng)[:2]
    ),
    "text": lambda canvas, rng: canvas.text(
        "Åjé W★g|", random_box(rng)[:2], AMBER, size=rng.choice((1, MEDIUM, 2, 5)), shadow=BLACK
    ),
}


@pytest.mark.parametrize("clear", [False, True])
@pytest.mark.parametrize("name", DRAWINGS)
def test_a_clipped_part_is_drawn_as_pygame_draws_it(monkeypatch, name, clear):
    def pictures():
        keeping.forget()
        for seed in range(40):
            image = noise(130, 100, clear, seed=1)
            part = image.part((7, 5, 110, 90))
            part.surface.set_clip((3, 4, 100, 80) if seed % 2 else None)
            DRAWINGS[name](part, random.Random(seed))
            yield image.surface

    monkeypatch.setattr(pixels, "BLENDS_FASTER", True)
    monkeypatch.setattr(pixels, "MIN_PIXELS", 0)
    compiled = list(pictures())
    for loop in LOOPS:
        monkeypatch.setattr(pixels, loop, lambda *arguments: False)

    rounding = 2 if name in ("shade", "blit") else 0
    assert max(map(difference, compiled, pictures())) <= rounding
    assert any(difference(each, noise(130, 100, clear, seed=1).surface) for each in compiled)


def test_each_loop_takes_a_plain_picture():
    surface, image, box = picture().surface, noise(60, 60, True).surface, (0, 0, 99, 99)

    assert pixels.fill(surface, box, CYAN)
    assert pixels.tint(surface, box, CYAN, 9)
    assert pixels.blend(surface, image, (0, 0))
    assert pixels.stretch(surface, image, box)
    assert pixels.draw_letters(surface, lettering.pixel_letters("a", 1, False), (0, 0), 1, CYAN)


def test_uncompiled_it_leaves_everything_to_pygame():
    plain, surface = import_uncompiled(pixels.__name__), picture().surface

    assert not plain.fill(surface, (0, 0, 99, 99), CYAN)
    assert not plain.draw_letters(surface, (b"\2\0\0\1",), (0, 0), 1, CYAN)
    assert surface.get_at((0, 0))[:3] == BLACK


@pytest.mark.parametrize("depth", [8, 16, 24])
def test_a_surface_of_another_depth_is_left_to_pygame(depth):
    canvas = Canvas(pygame.Surface((60, 60), 0, depth))

    assert not pixels.fill(canvas.surface, (0, 0, 60, 60), CYAN)
    canvas.fill((255, 255, 255))
    assert canvas.surface.get_at((59, 59))[:3] == (255, 255, 255)


def test_a_run_length_encoded_picture_can_still_be_drawn_on():
    image = picture(60, 60)
    image.surface.set_colorkey(BLACK, pygame.RLEACCEL)
    picture().blit(image, (0, 0))  # this frees its pixels

    image.fill(CYAN)

    assert image.surface.get_at((59, 59))[:3] == CYAN


def test_a_picture_with_its_own_opacity_is_left_to_pygame():
    image = noise(60, 60, True).surface
    image.set_alpha(100)

    assert not pixels.blend(picture().surface, image, (0, 0))


def test_halving_matches_smooth_scaling():
    image, half = noise(64, 48, False).surface, picture(32, 24).surface

    assert pixels.halve(half, image)
    assert difference(half, pygame.transform.smoothscale(image, (32, 24))) <= 2
    assert not pixels.halve(picture(33, 24).surface, image)


LARGEST = 2**31 - 1


@pytest.mark.parametrize(
    "box",
    [
        (10, 10, LARGEST, 60),
        (10, 10, 60, LARGEST),
        (LARGEST - 9, 0, 60, 60),
        (0, LARGEST - 9, 60, 60),
    ],
)
def test_a_box_whose_far_edge_overflows_is_left_to_pygame(box):
    surface, image = picture().surface, noise(60, 60, True).surface

    assert not pixels.fill(surface, box, CYAN)
    assert not pixels.tint(surface, box, CYAN, 9)
    assert not pixels.stretch(surface, image, box)
    assert LARGEST in box or not pixels.blend(surface, image, box[:2])


@pytest.mark.parametrize(
    "draw",
    [
        lambda canvas, colour: canvas.fill(colour),
        lambda canvas, colour: canvas.rect((0, 0, 60, 60), colour),
        lambda canvas, colour: canvas.text("Hi", (5, 5), colour),
    ],
)
@pytest.mark.parametrize("name", ["red", "#10a0f0"])
def test_a_colour_can_be_named_as_in_pygame(draw, name):
    named, numbered = picture(60, 60), picture(60, 60)

    draw(named, name)
    draw(numbered, pygame.Color(name)[:3])

    assert not difference(named.surface, numbered.surface)
    assert difference(named.surface, picture(60, 60).surface)


def test_a_thick_edge_fills_its_box_without_a_picture_of_that_size(monkeypatch):
    monkeypatch.delattr(pixels, "stretch")
    canvas = picture(60, 60)

    canvas.rect((0, 0, 60, 60), CYAN, radius=4, edge=200)

    assert canvas.surface.get_at((30, 30))[:3] == CYAN


@pytest.mark.parametrize("on_arm", [False, True])
def test_shading_a_box_of_negative_height_draws_nothing(monkeypatch, on_arm):
    monkeypatch.setattr(pixels, "BLENDS_FASTER", on_arm)
    canvas = picture(60, 60)

    canvas.shade((0, 30, 60, -5), 1, CYAN)

    assert not difference(canvas.surface, picture(60, 60).surface)
