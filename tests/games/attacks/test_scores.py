"""Which wins earn a high score. These drive the game state directly, with no devices."""

import random

import pytest

from games.attacks.ai.levels import Level
from games.attacks.cartridge import CARTRIDGE
from games.attacks.rules.history import origin_of
from games.attacks.rules.position import Side
from games.attacks.saves import Settings
from games.attacks.tools import ladder
from games.kit.host import Mode, Setup
from games.kit.session import Session


def win_against_easy(interfere=None, position=None, level=Level.EASY):
    """The result of a win, with `interfere` done to the table once both sides have moved."""
    session = Session("attacks", CARTRIDGE, Setup(mode=Mode.QUICK, position=position))
    state, rng = session.game.state, random.Random(2)
    state.change_settings(Settings(level=level))
    while not (results := session.wishes().results):
        session.tick()
        if state.over or state.computer_is_moving:
            continue
        if interfere and state.history.played_count >= 2:
            interfere(state)
            interfere = None
        else:
            move = ladder.at_level(Level.GOOD)(state.position, rng)
            state.move(move, origin_of(move, state.position))
    assert state.position.leader() is Side.RED
    return results[0]


def swap_and_swap_back(state):
    state.change_settings(Settings((), Level.EASY))
    state.change_settings(Settings(level=Level.EASY))


def test_an_unaided_win_scores_a_thousand_a_level_and_more_for_the_margin():
    score = win_against_easy().score
    assert (score.player, score.level) == (1, "Easy")
    assert 1000 < score.points <= 2000


def test_the_lowest_level_that_moved_is_the_one_that_counts():
    result = win_against_easy(lambda state: state.change_settings(Settings(level=Level.KINDA_GOOD)))
    assert result.score.level == "Easy"


@pytest.mark.parametrize(
    "interfere",
    [
        lambda state: state.ask_for_hint(),
        lambda state: state.force_computer_move(),
        lambda state: state.back_up(),
        lambda state: state.undo(),
        swap_and_swap_back,
    ],
    ids=["hint", "force", "backup", "undo", "players"],
)
def test_help_forfeits_the_score(interfere):
    result = win_against_easy(interfere)
    assert (result.score, 0 < len(result.no_score) <= 36) == (None, True)


def test_neither_an_edited_board_nor_tries_to_lose_gives_a_score():
    assert win_against_easy(position="xx4o/7/7/7/7/7/o5x x 0 1").score is None
    assert win_against_easy(level=Level.LOSE).score is None
