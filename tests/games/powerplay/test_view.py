"""The sprites, the challenge sites and attract mode."""

from itertools import combinations

import pygame
import pytest

from games.kit.canvas import picture
from games.kit.easing import ticks
from games.kit.host import Mode, Setup
from games.kit.lettering import MEDIUM
from games.kit.session import Session
from games.powerplay.cartridge import CARTRIDGE
from games.powerplay.flow import layout
from games.powerplay.flow.results import PodiumScreen
from games.powerplay.questions import MAX_ANSWER_LENGTH
from games.powerplay.rules import notation
from games.powerplay.rules.challenge import Site
from games.powerplay.rules.warriors import FAMILIES, GRADES
from games.powerplay.view import contests, sites, sprites, tablet


def pixels(image):
    canvas = picture(40, 42)
    sprites.stand(canvas, image, (20, 42))
    return [tuple(canvas.surface.get_at((x, y))) for x in range(40) for y in range(42)]


def test_the_sixteen_warriors_are_large_and_unlike_each_other():
    images = [sprites.warrior(family, grade) for family in FAMILIES for grade in GRADES]
    assert all(24 <= image.width <= 38 and 28 <= image.height <= 40 for image in images)
    for one, other in combinations(map(pixels, images), 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) > 400


@pytest.mark.parametrize("site", Site)
@pytest.mark.parametrize("top", [0, -62])
def test_a_site_fills_the_screen_above_the_tablet(site, top):
    canvas = picture(480, 360 + top)
    canvas.fill((255, 0, 255))
    sites.draw_site(canvas, site, top, 50)
    assert not pygame.mask.from_threshold(canvas.surface, (255, 0, 255), (1, 1, 1)).count()


def test_attract_mode_shows_every_kind_of_screen_and_stores_nothing():
    session, canvas = Session("powerplay", CARTRIDGE, Setup(seed=2, mode=Mode.DEMO)), picture()
    seen = set()
    for tick in range(ticks(25)):
        session.tick()
        seen.add(type(session.game.screen).__name__)
        assert not session.wishes().stored
        if tick % 17 == 0:
            session.game.draw(canvas)
    assert seen >= {
        "QuestionScreen",
        "GainingWisdom",
        "Stepping",
        "Mutating",
        "Attacking",
        "Falling",
    }


@pytest.mark.parametrize("seed", range(10))
def test_attract_mode_finishes_a_turn_within_four_seconds(seed):
    session = Session("powerplay", CARTRIDGE, Setup(seed=seed, mode=Mode.DEMO))
    start = session.game.position
    for _ in range(ticks(4)):
        session.tick()
    assert session.game.position != start


@pytest.mark.parametrize(
    "seed", [0, 2, *(pytest.param(n, marks=pytest.mark.long) for n in range(3, 40))]
)
def test_attract_mode_reaches_the_podium_before_its_25_seconds_are_up(seed):
    session = Session("powerplay", CARTRIDGE, Setup(seed=seed, mode=Mode.DEMO))
    for _ in range(ticks(23)):
        session.tick()
    assert isinstance(session.game.screen, PodiumScreen)


def test_each_site_has_its_own_contest_which_follows_the_lead():
    pieces = tuple(notation.read("apollo atlas@a1 / hermes pan@a2 / 1").pieces)
    shapes = []
    for site in Site:
        for lead in (-0.67, 0.67):
            canvas = picture(clear=True)
            contests.draw(canvas, site, contests.Contest(pieces, lead, top=0, tick=0))
            shapes.append(pygame.mask.from_surface(canvas.surface))
    for one, other in combinations(shapes, 2):
        assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 2500


def test_the_tag_of_a_warrior_shows_over_the_one_in_front():
    def tag(position):
        canvas = picture()
        Session("powerplay", CARTRIDGE, Setup(position=position)).game.draw(canvas)
        x, y = layout.square_centre((3, 0))
        return pygame.image.tobytes(canvas.surface.subsurface((x - 22, y - 6, 8, 10)), "RGB")

    alone = tag("apollo heracles@a1 / zeus talos@d8 / 1")
    assert tag("apollo heracles@a1 minotaur@d7 iris@c7 / zeus talos@d8 / 1") == alone
    assert tag("apollo heracles@a1 minotaur@d7 / zeus pan@d8 / 1") != alone


def test_the_longest_answers_make_taller_boxes_and_not_smaller_letters():
    text = ("the longest answer that a pack may have " * 4)[:MAX_ANSWER_LENGTH]
    _, _, width, height = layout.answer_boxes((text, "a", "b", "c"))[0]
    assert tablet.answer_fits(text)
    assert tablet.wrap_to_fit(text, (width - 8, height - 2)).size == MEDIUM
