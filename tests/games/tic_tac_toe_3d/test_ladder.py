"""The rivals' strength, and climbing the ladder through simulated wires."""

import random
from itertools import pairwise

import pytest

from games.kit.rivals import Mood
from games.tic_tac_toe_3d.ai.levels import RIVAL_LEVELS
from games.tic_tac_toe_3d.ai.player import choose
from games.tic_tac_toe_3d.flow.rivals import ladder
from games.tic_tac_toe_3d.rules import Position
from games.tic_tac_toe_3d.tools.ladder import Novice, play_match
from tests.games.tic_tac_toe_3d.gestures import (
    open_title,
    pick,
    place,
    play,
    play_well,
    start_first_rival,
)
from tests.games.tic_tac_toe_3d.positions import cube

STEPS_BELOW_THE_CHAMPION = list(pairwise(RIVAL_LEVELS))[:-1]


@pytest.mark.parametrize("games", [20, pytest.param(400, marks=pytest.mark.long)])
def test_a_greedy_novice_beats_the_first_rival(games):
    assert play_match(Novice(), RIVAL_LEVELS["twinkle"], games, seed=1).wins >= 0.7 * games


@pytest.mark.parametrize("games", [20, pytest.param(400, marks=pytest.mark.long)])
@pytest.mark.parametrize(("below", "rival"), STEPS_BELOW_THE_CHAMPION)
def test_each_rival_outscores_the_one_before(below, rival, games):
    assert play_match(RIVAL_LEVELS[rival], RIVAL_LEVELS[below], games, seed=1).score >= 0.6


def test_the_novice_extends_their_best_row_and_misses_half_of_the_threes():
    rng = random.Random(0)
    moves = [Novice().move(cube([0, 1], [22, 38, 54]), rng) for _ in range(200)]

    assert set(moves) == {2, 3, 6}
    assert 80 < moves.count(6) < 120


def test_flapjack_blocks_on_a_plane_and_never_through_the_planes():
    def replies(*three):
        position = cube(three, [40, 47], "o")
        return {choose(position, RIVAL_LEVELS["flapjack"], rng).cell for _ in range(40)}

    rng = random.Random(0)
    assert replies(0, 1, 2) == {3}
    assert 48 not in replies(0, 16, 32)


def test_a_step_up_the_ladder_survives_a_power_cut(boot):
    cabinet = boot()
    profiles = cabinet.context.game_manager.profiles
    profiles.create("ANN")
    profiles.sign_in(1, "ANN")
    game = start_first_rival(cabinet)
    play_well(cabinet)
    assert game.rival_card.mood is Mood.LOST

    cabinet = boot()
    cabinet.context.game_manager.profiles.sign_in(1, "ANN")
    game = open_title(cabinet)
    assert ladder().stars(game.state.host.progress, ladder().rivals[0]) == 3
    pick(cabinet, "Play Flapjack")
    assert (game.position, game.rival_card.rival.name) == (Position().text, "Flapjack")


def test_a_win_leads_to_the_next_rival_but_the_next_guest_starts_with_the_first(cabinet):
    game = start_first_rival(cabinet)
    cabinet.keyboard.tap("h")
    play_well(cabinet)
    result = cabinet.wait_for_result()
    assert (result.stars, result.score, result.rival) == (1, None, "Twinkle")

    cabinet.choose("Next rival")
    play_well(cabinet)
    score = cabinet.wait_for_result().score
    assert (score.level, score.points) == ("Flapjack", 500 + 10 * game.position.count("."))
    assert open_title(cabinet).screens.top.menu.selected.label == "Play Wisp"

    cabinet.shell.open_menu()
    cabinet.context.game_manager.prepare_for_next_player()
    assert open_title(cabinet).screens.top.menu.selected.label == "Play Twinkle"


def test_a_game_against_a_rival_resumes_after_a_power_cut(boot):
    cabinet = boot()
    open_title(cabinet)
    pick(cabinet, "Choose a rival")
    cabinet.stick1.tap("right", "right", "right", "fire")
    play(cabinet, 5)
    before = cabinet.game.position

    cabinet = boot()
    cabinet.wait_until(lambda: cabinet.status["position"] == before)
    cabinet.stick1.tap("fire")
    assert (cabinet.game.position, cabinet.game.rival_card.rival.name) == (before, "Mason")


def test_a_rival_worries_about_a_three(cabinet):
    game = start_first_rival(cabinet)
    game.state.position = cube([0, 1], [20, 47])
    place(cabinet.stick1, 2)

    assert game.rival_card.mood is Mood.WORRIED


@pytest.mark.parametrize("switch", ["select", "difficulty_left"])
def test_a_game_changed_at_the_console_earns_no_star_or_score(cabinet, switch):
    start_first_rival(cabinet)
    play(cabinet, 0)
    cabinet.console.hold(switch).release(switch)
    play_well(cabinet)

    result = cabinet.wait_for_result()
    assert (result.headline, result.stars, result.score) == ("You win", None, None)
