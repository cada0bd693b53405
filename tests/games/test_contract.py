"""What every installed game must do, whoever wrote it."""

import random
from collections import Counter

import pygame
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from cabinet.ui import lessons, theme
from drivers.controls import CONTROLS
from drivers.events import InputKind
from games.kit import catalogue, lettering
from games.kit.canvas import line_pitch, picture
from games.kit.easing import ticks
from games.kit.host import Mode, Setup
from games.kit.later import Later
from games.kit.replay import Replay
from games.kit.session import Session, play_back
from tests.games.money_machine import LAST_MOVES, MoneyMachine

GAMES = catalogue.offered(catalogue.GAMES)
DEVICES = {
    "stick1": ("up", "down", "left", "right", "fire", "fire", "fire", "back"),
    "stick2": ("up", "down", "left", "right", "fire", "back"),
    "left": (*CONTROLS[InputKind.INTELLIVISION][:-1], "top", "top", "top"),
    "keyboard": tuple(key for key in CONTROLS[InputKind.ECS] if key != "esc"),
    "console": ("select", "reset", "difficulty_left", "difficulty_right"),
}

pytestmark = pytest.mark.parametrize("name", GAMES)


def pixels(draw):
    canvas = picture()
    draw(canvas)
    return pygame.image.tobytes(canvas.surface, "RGB")


def press_randomly(cabinet, name, seed, presses, mode=Mode.PLAY):
    """Press things at random, yielding after each, and restart the game if it exits."""
    rng = random.Random(seed)
    for _ in range(presses):
        if cabinet.status["screen"] != "game":
            cabinet.start(name, mode=mode)
        device = rng.choices([*DEVICES, "mouse", "pause"], (12, 3, 5, 4, 0.3, 3, 0.2))[0]
        if device == "mouse":
            cabinet.mouse.click(rng.randrange(480), rng.randrange(360))
        elif device == "pause":
            cabinet.console.tap("start1")
        else:
            getattr(cabinet, device).tap(rng.choice(DEVICES[device]))
        cabinet.wait(frames=rng.choice((0, 0, 0, 5, 40)))
        yield


@pytest.mark.parametrize("mode", [Mode.QUICK, pytest.param(Mode.PLAY, marks=pytest.mark.slow)])
def test_it_survives_random_input_and_its_position_is_always_saved(cabinet, name, mode):
    for count, _ in enumerate(press_randomly(cabinet, name, 1, 100, mode)):
        if count % 5 == 0:
            cabinet.picture()
        if cabinet.status["screen"] == "game" and not cabinet.shell.base.run.session.host.finished:
            assert cabinet.state.saves[name].position == cabinet.status["position"]


@pytest.mark.long
@pytest.mark.parametrize("seed", range(10, 16))
def test_it_survives_much_random_input_and_can_always_be_left(cabinet, name, seed):
    for count, _ in enumerate(
        press_randomly(cabinet, name, seed, 2000, (Mode.PLAY, Mode.QUICK)[seed % 2])
    ):
        if count % 7 == 0:
            cabinet.picture()
    cabinet.start(name)
    cabinet.pause()
    cabinet.choose("Quit to menu")
    assert cabinet.status["screen"] == "menu"


def check_money(name, examples, steps):
    """Run the state machine, and return what it reached."""
    reached = Counter()
    run_state_machine_as_test(
        lambda: MoneyMachine(name, reached),
        settings=settings(
            max_examples=examples,
            stateful_step_count=steps,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    return reached


def test_it_keeps_the_rules_of_credits_and_scores(name):
    assert check_money(name, examples=2, steps=6)["results"] >= 2 or name not in LAST_MOVES


@pytest.mark.long
def test_it_keeps_the_rules_of_credits_and_scores_through_long_sessions(name):
    reached = check_money(name, examples=20, steps=40)
    print(name, dict(reached))
    if name in LAST_MOVES:
        assert reached["results"] > 30
        assert reached["charges on NewGamePrompt"] and reached["power cuts after a result"]


def test_it_resumes_where_it_was_after_a_power_cut(boot, name):
    cabinet = boot()
    resumed = 0
    for seed in range(2):
        cabinet.start(name)
        for _ in press_randomly(cabinet, name, seed, 40, Mode.QUICK):
            pass
        before, has_save = cabinet.status, name in cabinet.state.saves
        cabinet = boot()
        if before["screen"] == "game" and has_save:
            assert cabinet.status["position"] == before["position"]
            cabinet.stick1.hold("fire")
            assert cabinet.status["screen"] == "game"
            run = cabinet.shell.base.run
            setup = run.session.replay().setup
            assert Session(name, run.cartridge, setup).game.position == before["position"]
            cabinet.stick1.release("fire")
            cabinet.picture()
            resumed += 1
    assert resumed


@pytest.mark.slow
def test_a_replay_gives_the_same_game_though_it_is_never_drawn(cabinet, name):
    cabinet.start(name)
    session = cabinet.shell.base.run.session
    for _ in press_randomly(cabinet, name, 3, 80):
        cabinet.picture()
        if cabinet.status["screen"] != "game":
            break

    replayed = play_back(Replay.decode(session.replay().encode()), session.cartridge)

    assert replayed.ticks == session.ticks
    assert replayed.game.position == session.game.position
    assert pixels(replayed.game.draw) == pixels(session.game.draw)


def test_it_plays_by_itself_for_attract_mode(name):
    session = Session(name, catalogue.load(GAMES[name]), Setup(seed=5, mode=Mode.DEMO))
    positions, pictures = set(), set()
    for tick in range(ticks(25)):
        session.tick()
        positions.add(session.game.position)
        if tick % ticks(5) == 0:
            pictures.add(pixels(session.game.draw))
    assert len(positions) >= 3
    assert len(pictures) == 5


def test_every_lazy_import_resolves(name):
    cartridge = catalogue.load(GAMES[name])
    drawings = (lesson.illustrate for lesson in cartridge.lessons if lesson.illustrate)
    for code in (cartridge.start, cartridge.poster, *drawings, *cartridge.upgrades):
        assert callable(code.resolve() if isinstance(code, Later) else code), code


def test_it_paints_the_whole_canvas(name):
    game = Session(name, catalogue.load(GAMES[name]), Setup()).game

    def over_pink(canvas):
        canvas.fill((255, 0, 255))
        game.draw(canvas)

    assert pixels(over_pink) == pixels(game.draw)


def test_it_has_a_poster_and_lessons_that_can_be_read_across_a_room(name):
    cartridge = catalogue.load(GAMES[name])
    poster = picture(*theme.POSTER_SIZE)
    cartridge.poster(poster, 100)
    assert pygame.transform.average_color(poster.surface)[:3] != (0, 0, 0)
    assert lettering.width(cartridge.tagline, 2) <= 468
    assert cartridge.lessons
    for lesson in cartridge.lessons:
        if lesson.illustrate:
            lesson.illustrate(picture(*lessons.PICTURE_BOX[2:]), 100)
        lines = lettering.wrap(lesson.text, lessons.text_width(lesson), 2)
        assert len(lines) * line_pitch(2) <= lessons.MAX_TEXT_HEIGHT, lesson.heading
