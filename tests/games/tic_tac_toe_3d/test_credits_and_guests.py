"""What 3-D Tic-Tac-Toe charges, scores and leaves behind for the next guest."""

import pytest

from games.kit.host import Mode, Setup
from games.kit.session import Session
from games.tic_tac_toe_3d.cartridge import CARTRIDGE
from games.tic_tac_toe_3d.rules import Position, Side
from tests.games.tic_tac_toe_3d.gestures import (
    GAME,
    open_title,
    pick,
    play,
    play_well,
    select,
    start_first_rival,
)

PRICED = "[coins]\nprice = 1"


def test_reset_costs_a_credit_only_once_the_board_has_been_played_on(boot):
    cabinet = boot(extra=PRICED)
    game = cabinet.start(GAME)
    cabinet.console.tap("coin", "reset")
    assert cabinet.status["credits"] == 1

    play(cabinet, 0)
    cabinet.console.tap("reset")
    assert (cabinet.status["credits"], game.state.position.x) == (1, 1)
    cabinet.choose("Yes")
    assert (cabinet.status["credits"], game.position) == (0, Position().text)


@pytest.mark.parametrize("extra", ["", PRICED], ids=["free", "priced"])
def test_flicking_the_difficulty_switches_after_a_win_neither_charges_nor_scores(boot, extra):
    def flick():
        for switch in ("difficulty_left", "difficulty_right") * 2:
            cabinet.console.hold(switch).release(switch)

    cabinet = boot(extra=extra)
    cabinet.start(GAME)
    cabinet.console.tap("coin", "coin")
    play_well(cabinet)
    assert cabinet.wait_for_result().score is not None
    flick()
    cabinet.choose("Review")
    flick()
    cabinet.wait(seconds=4)

    assert cabinet.status["credits"] == 2
    assert len(cabinet.state.scores[GAME]) == 1
    assert cabinet.state.audits()[f"finished:{GAME}"] == 1


def test_the_level_and_the_coach_do_not_carry_over_to_the_next_guest(boot):
    cabinet = boot(extra="[attract]\nidle_seconds = 10")
    cabinet.start(GAME)
    select(cabinet, 3)
    cabinet.left.tap("key_5")
    assert cabinet.start(GAME).state.console.coach
    cabinet.shell.open_menu()
    cabinet.wait_until(lambda: cabinet.status["screen"] == "attract")

    console = cabinet.start(GAME).state.console
    assert (console.game, console.coach) == (1, False)


def test_looking_at_the_other_games_loses_nothing(cabinet):
    game = start_first_rival(cabinet)
    play(cabinet, 0)
    before = game.position
    cabinet.stick1.tap("back")
    cabinet.choose("Rivals and modes")
    pick(cabinet, "Classic game")
    cabinet.stick1.tap("down", "right")
    assert cabinet.state.saves[GAME].position == before

    cabinet.stick1.tap("back", "back")
    assert (game.position, game.rival_card.rival.name) == (before, "Twinkle")


@pytest.mark.parametrize("seed", range(3))
def test_a_demo_shows_a_win_within_its_25_seconds(seed):
    session = Session(GAME, CARTRIDGE, Setup(seed=seed, mode=Mode.DEMO))
    for _ in range(20 * 60):
        session.tick()

    assert session.game.state.position.winner is Side.X


def test_of_two_people_the_other_must_allow_an_undo(cabinet):
    game = open_title(cabinet)
    pick(cabinet, "Two players")
    cabinet.stick1.tap("fire")
    cabinet.stick2.tap("right", "fire")

    cabinet.stick1.tap("back")
    cabinet.choose("Undo")
    cabinet.stick1.tap("fire")
    assert (game.position[:2], game.state.notice.text) == ("xo", "PLAYER 2 must answer")
    cabinet.stick2.tap("down", "fire")
    assert (game.position[:2], game.screens.top) == ("xo", game.board)

    cabinet.stick1.tap("back")
    cabinet.choose("Undo")
    cabinet.stick2.tap("fire")
    assert game.position[:2] == "x."
