"""Joining, the set-up's choices, and the tutorial, through the simulated hardware."""

import pytest

from cabinet.questions.packs import PackStore
from games.kit.tutorial import is_first_time
from games.powerplay.flow import layout
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.lobby import LobbyScreen
from games.powerplay.flow.question_screen import QuestionScreen
from games.powerplay.flow.tutorial import ReplyScreen
from games.powerplay.questions import Question
from tests.games.powerplay.gestures import (
    answer,
    fire,
    move,
    open_lobby,
    wait_for_answers,
    wait_for_screen,
)


def add_pack(cabinet, name, count):
    pack = [Question(f"{name} {number}?", "a", ("b", "c", "d")) for number in range(count)]
    PackStore(cabinet.state.directory).add(name, pack)


@pytest.mark.parametrize("count", [1, 4])
def test_the_first_question_takes_one_press_each_and_one_more(cabinet, count):
    names = ["stick2", "stick1", "left", "keyboard"][:count]
    game = open_lobby(cabinet, *(getattr(cabinet, name) for name in names))
    fire(cabinet.stick2)
    cabinet.wait(seconds=3.2)

    match = game.context.match
    assert isinstance(game.screen, QuestionScreen) and game.screen.human_seats == list(range(count))
    assert [match.sides[seat].device for seat in match.human_seats] == names
    assert (match.party is not None, match.has_zeus) == (count > 1, count == 1)


def test_four_share_two_sticks_in_six_presses_and_one_of_them_is_a_child(cabinet):
    game = open_lobby(cabinet, cabinet.stick1, cabinet.stick2)
    cabinet.stick1.tap("up", "fire", "fire")
    assert [player.device for player in game.screen.plan.players] == ["stick1", "stick2"] * 2
    cabinet.stick2.tap("up", "fire", "down", "fire")
    wait_for_screen(cabinet, QuestionScreen)
    assert [side.handicap for side in game.context.match.sides] == ["adult"] * 3 + ["child"]


def test_back_cancels_the_countdown_then_leaves_the_seat_and_then_pauses(cabinet):
    lobby = open_lobby(cabinet, cabinet.stick1, cabinet.stick2, cabinet.stick1).screen
    cabinet.stick2.tap("back")
    assert lobby.countdown_ticks is None and len(lobby.plan.players) == 2
    cabinet.stick2.tap("back")
    assert len(lobby.plan.players) == 1 and not cabinet.status["paused"]
    cabinet.stick2.tap("back")
    assert cabinet.status["paused"]


def test_a_mouse_alone_joins_and_starts(cabinet):
    game = open_lobby(cabinet, cabinet.mouse.move_to(9, 9))
    cabinet.mouse.click(layout.LOBBY_BUTTON_BOXES[0][0] + 9, layout.LOBBY_BUTTON_BOXES[0][1] + 9)
    answer(cabinet.mouse)
    assert game.context.caption.startswith("Right!")


def test_two_people_play_as_a_team_against_computer_gods_and_it_is_remembered(cabinet):
    game = open_lobby(cabinet, cabinet.stick1, cabinet.stick2)
    cabinet.stick1.tap("right", "fire", "fire", "right", "fire", "left", "fire", "fire")
    wait_for_screen(cabinet, QuestionScreen)
    match = game.context.match
    assert [(side.team, side.computer) for side in match.sides] == [(0, 0), (0, 0), (1, 1), (1, 1)]
    plan = open_lobby(cabinet, cabinet.stick1, cabinet.stick2).screen.plan
    assert plan.describe_game() == "Party in two teams, about 8 minutes"


def test_chosen_packs_are_all_that_is_asked_and_the_lobby_says_when_they_repeat(cabinet):
    add_pack(cabinet, "family", 20)
    add_pack(cabinet, "pub", 300)
    game = open_lobby(cabinet, cabinet.stick1)
    cabinet.stick1.tap("right", "right", "fire", "left", "fire")  # Questions, packs only
    cabinet.stick1.tap("up", "fire", "down", "fire")  # untick the last pack
    assert (
        game.screen.plan.describe_questions() == "Your 20 questions: repeats after about 4 minutes"
    )
    fire(cabinet.stick1)
    assert wait_for_answers(cabinet).text.startswith("family")


@pytest.mark.parametrize("has_pack", [True, False])
def test_the_owner_turns_the_built_in_questions_off(boot, has_pack):
    cabinet = boot(extra="[games]\nbuilt_in_questions = false")
    add_pack(cabinet, "famille", 3 * has_pack)
    note = open_lobby(cabinet, cabinet.stick1).screen.plan.describe_questions()
    fire(cabinet.stick1)
    assert wait_for_answers(cabinet).text.startswith("famille") == has_pack
    assert note.startswith("Your 3 questions" if has_pack else "No pack is installed")


@pytest.mark.long
def test_the_tutorial_takes_under_two_minutes_saves_nothing_and_returns_to_the_lobby(cabinet):
    stick, game = cabinet.stick1, open_lobby(cabinet, cabinet.stick1)
    stick.tap("left", "fire")
    session = cabinet.shell.base.run.session
    start, tutorial = session.time, game.context.tutorial
    lessons = (
        (ChoosePieceScreen, lambda: stick.tap("right", "fire")),
        (QuestionScreen, lambda: answer(stick, right=False)),
        (MoveScreen, lambda: move(stick, -1, -1)),
        (MoveScreen, lambda: fire(stick)),
        (MoveScreen, lambda: move(stick, 1, 0)),
        (QuestionScreen, lambda: answer(stick)),
    )
    for index, (screen, act) in enumerate(lessons):
        cabinet.wait_until(lambda screen=screen: isinstance(game.screen, screen))
        assert tutorial.index == index
        act()
        cabinet.wait_until(lambda: isinstance(game.screen, ReplyScreen))
        assert (game.position, game.save(), game.has_player_moved) == (None, None, False)
    cabinet.wait_until(lambda: isinstance(game.screen, LobbyScreen))

    thinking_seconds = 8 * len(lessons)
    assert (session.time - start) / 1e6 + thinking_seconds < 120
    assert len(game.screen.plan.players) == 1 and not is_first_time(session.host.progress)
    assert not session.host.store.keys("asked-")


def test_a_wrong_move_repeats_the_lesson_and_the_tutorial_can_be_skipped(cabinet):
    game = open_lobby(cabinet, cabinet.stick1)
    cabinet.stick1.tap("left", "fire", "fire")
    assert game.context.tutorial.phase == "wrong"
    wait_for_screen(cabinet, ChoosePieceScreen)
    assert game.context.tutorial.index == 0
    cabinet.stick1.tap("back")
    cabinet.choose("Skip tutorial")
    assert isinstance(game.screen, LobbyScreen) and game.context.tutorial is None
