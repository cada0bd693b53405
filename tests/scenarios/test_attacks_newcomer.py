"""A newcomer learns Attacks and climbs its ladder, through simulated wires."""

import random

import pytest

from games.attacks.flow import rivals
from games.attacks.flow.tutorial import LESSONS, TutorialScreen
from games.attacks.rules.history import origin_of
from games.attacks.rules.notation import START, read_fen, read_move
from games.attacks.rules.squares import NAMES
from games.attacks.tools import ladder
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.tutorial import Phase, read_exercises
from tests.games.attacks.gestures import Person, Pointing, settle


def make_move(person, move):
    position = person.cabinet.game.state.position
    person.fire_at(NAMES[origin_of(move, position)], NAMES[move.target])


def open_attacks(cabinet):
    """From attract mode, as far as the choice after Play."""
    cabinet.stick1.tap("fire", "fire", "fire")
    assert cabinet.status["game"] == "attacks"
    return cabinet.game


@pytest.mark.parametrize("device", ["stick1", pytest.param("mouse", marks=pytest.mark.long)])
def test_the_tutorial_forgives_a_wrong_move_and_leads_to_the_first_rival(cabinet, device):
    game = open_attacks(cabinet)
    person = Pointing(cabinet) if device == "mouse" else Person(cabinet)
    cabinet.stick1.tap("fire")
    tutorial, started = game.screens.top.tutorial, game.context.ticks

    person.fire_at("c4", "e4")
    assert (tutorial.phase, cabinet.sounds[-1]) == (Phase.WRONG, "refuse")
    for index, exercise in enumerate(tutorial.exercises):
        cabinet.wait_until(lambda: tutorial.phase is Phase.ASKING)
        assert (tutorial.index, game.position) == (index, None)
        make_move(person, read_move(exercise.moves[0], game.state.position))
        assert tutorial.phase is Phase.RIGHT
    cabinet.wait_until(lambda: game.position == START)

    # That leaves a person over ten seconds to read each lesson.
    assert game.context.ticks - started < ticks(45)
    assert game.rival_card.rival.name == "Sprout"
    assert not cabinet.state.audits().get("finished:attacks")


def test_each_lesson_can_be_passed_and_failed():
    for exercise in read_exercises(LESSONS):
        assert set() < set(exercise.moves) < set(map(str, read_fen(exercise.position).moves()))


def test_a_skipped_tutorial_is_not_offered_again_but_can_be_reached(cabinet):
    game = open_attacks(cabinet)
    cabinet.stick1.tap("fire", "back")
    cabinet.choose("Skip tutorial")
    assert game.position == START

    cabinet.stick1.tap("back")
    cabinet.choose("Rivals and modes")
    cabinet.stick1.tap("down", "right", "fire")
    assert isinstance(game.screens.top, TutorialScreen)

    game = cabinet.start("attacks", mode=Mode.PLAY)
    cabinet.stick1.tap("fire")
    assert game.position == START


def test_a_win_over_the_first_rival_survives_a_power_cut_during_its_animation(boot):
    cabinet = boot()
    game = open_attacks(cabinet)
    cabinet.stick1.tap("down", "fire")
    assert (game.position, game.state.settings.rival) == (START, "sprout")
    mouse, rng = Pointing(cabinet), random.Random(1)
    while not game.state.over:
        settle(cabinet)
        make_move(mouse, ladder.greedy(game.state.position, rng))
    assert game.state.animation is not None

    cabinet = boot()
    game = cabinet.start("attacks", mode=Mode.PLAY)
    assert rivals.ladder().stars(game.context.host.progress, rivals.rival("sprout")) == 3
    assert [score.level for score in cabinet.state.scores["attacks"]] == ["Sprout"]
    # Each new guest is offered the tutorial, and then the first rival.
    cabinet.stick1.tap("fire", "down", "fire")
    Person(cabinet).menu("Commands", "Force Computer to Move")
    settle(cabinet)
    position = game.position

    cabinet = boot()
    cabinet.stick1.tap("fire")
    assert (cabinet.game.position, cabinet.game.rival_card.rival.name) == (position, "Sprout")
