"""Powerplay from its credits to its result, through the simulated hardware."""

import pytest

from games.kit.host import Mode
from games.powerplay.flow import layout, question_screen
from games.powerplay.flow.animations import Irritated, Teleporting
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.challenge import ReadyScreen
from games.powerplay.flow.menus import CreditsScreen, DeviceMenu
from games.powerplay.flow.question_screen import QuestionScreen, reading_microseconds
from games.powerplay.rules.courtyard import parse_square
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.match import SHORT_GAME_ROUNDS
from tests.games.powerplay.gestures import (
    answer,
    choose,
    control_for,
    fire,
    move,
    play_to_the_end,
    push,
    shorten_reading_time,
    wait_for_answers,
    wait_for_screen,
)

TWO_PLAYERS = "apollo=stick1 heracles@d4 atlas@a1 / hermes=stick2 orpheus@h8 / 1"


@pytest.fixture(autouse=True)
def short_reading_time(monkeypatch):
    shorten_reading_time(monkeypatch)


def keep_only_pieces(match, moves):
    """Skip to the endgame: only these pieces are left, and they have moved."""
    match.pieces = [match.piece_at(parse_square(square)) for square in moves]
    for piece, square in zip(match.pieces, moves.values(), strict=True):
        piece.square = parse_square(square)


@pytest.mark.parametrize("full_length", [False, pytest.param(True, marks=pytest.mark.long)])
def test_four_players_set_up_and_play_to_the_end_on_four_kinds_of_device(cabinet, full_length):
    devices = [cabinet.stick1, cabinet.left, cabinet.keyboard, cabinet.mouse.move_to(9, 9)]
    game = cabinet.start("powerplay", mode=Mode.PLAY)
    assert isinstance(game.screen, CreditsScreen)
    cabinet.keyboard.tap("esc", "return", "left", "left", "return")  # join, and the full set-up
    cabinet.keyboard.tap("4", "2", "4", "1")  # players, Classic, level, a full game
    cabinet.keyboard.tap("3", "3")
    assert game.context.notice.text == "Player 1 is Hecate"
    cabinet.keyboard.tap("1", "2", "4", "esc")  # the other gods, and no handicaps
    menu = wait_for_screen(cabinet, DeviceMenu)
    for seat, device in enumerate(devices):
        while game.context.devices[menu.choices[seat]].name != device.name:
            cabinet.keyboard.tap("space")
        cabinet.keyboard.tap("return")
    cabinet.keyboard.tap("esc")
    cabinet.keyboard.tap("return", "space", "esc")  # Hecate's second is from the next family
    cabinet.stick1.tap("fire")
    cabinet.left.tap("top")
    cabinet.mouse.click(layout.DONE_BUTTON[0] + 9, layout.DONE_BUTTON[1] + 9)
    assert game.position.startswith("hecate maenad@b2,0,11 persephone@a2,0,9 maenad@a1")
    assert game.context.match.level == 4
    if not full_length:
        keep_only_pieces(game.context.match, {"b2": "d4", "g7": "e5", "b7": "d6", "g2": "f3"})

    play_to_the_end(cabinet, devices, accuracy=0.95)

    (winner,) = {piece.seat for piece in game.context.match.pieces}
    assert cabinet.marquee == f"{game.context.match.sides[winner].name.upper()} WINS"
    assert "powerplay" not in cabinet.state.saves
    assert cabinet.wait_for_result().winners == (winner + 1,)
    cabinet.stick1.tap("fire")
    assert game.position.startswith("hecate maenad@b2,0,11 persephone@a2,0,9 maenad@a1")
    assert game.position.endswith("/ 2"), "a rematch is one press, and the next player begins it"


@pytest.mark.parametrize("full_length", [False, pytest.param(True, marks=pytest.mark.long)])
def test_one_player_practises_against_zeus_in_a_short_game_for_a_coin(boot, full_length):
    cabinet = boot(extra="[coins]\nprice = 1")
    game = cabinet.start("powerplay", mode=Mode.PLAY)
    cabinet.stick1.tap("fire", "fire")
    wait_for_screen(cabinet, QuestionScreen)
    match = game.context.match
    assert [piece.grade for piece in match.army(1)] == [4, 4, 4, 4]
    assert (match.sides[1].name, match.last_round) == ("Zeus", SHORT_GAME_ROUNDS)
    if not full_length:
        match.piece_at(parse_square("g7")).square = parse_square("c3")
        match.round = SHORT_GAME_ROUNDS - 1

    play_to_the_end(cabinet, [cabinet.stick1], accuracy=1)

    assert match.round == SHORT_GAME_ROUNDS + 1
    assert match.total_grades(1) < 16
    assert cabinet.marquee == "APOLLO WINS"
    assert cabinet.wait_for_result().score.points == match.score(0)


def test_computer_gods_fill_the_empty_seats(cabinet):
    game = cabinet.start("powerplay", mode=Mode.PLAY)
    cabinet.left.tap("top", "disc_w", "disc_w", "top", *["key_2"] * 6, "key_4", *["top"] * 4)
    sides = game.context.match.sides
    assert [side.computer for side in sides] == [False, False, True]
    assert len({side.god for side in sides}) == 3
    assert [side.device for side in sides[:2]] == ["left", "right"]


def test_a_wrong_answer_shows_the_right_one_and_passes_the_turn(cabinet):
    game = cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    answer(cabinet.stick1, right=False)
    left, top, _, _ = layout.ANSWER_BOXES[game.context.tablet.correct]
    red, green, blue = cabinet.pixel(left + 100, top + 3)
    assert green > 2 * red and green > blue
    wait_for_screen(cabinet, ChoosePieceScreen)
    assert game.position == "apollo heracles@d4,0,12 atlas@a1,0,15 / hermes orpheus@h8,0,10 / 2"


def test_a_slow_answer_earns_less_and_a_late_one_nothing(cabinet):
    game = cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    wait_for_answers(cabinet)
    cabinet.wait(seconds=6.2)
    answer(cabinet.stick1)
    move(cabinet.stick1, 1, 1)
    wait_for_screen(cabinet, ChoosePieceScreen)
    fire(cabinet.stick2)
    tablet = wait_for_answers(cabinet)
    cabinet.wait(seconds=9.9)
    assert not tablet.judged
    wait_for_screen(cabinet, ChoosePieceScreen)
    assert game.position == "apollo heracles@e3,4,12 atlas@a1,0,15 / hermes orpheus@h8,0,10 / 1"


def test_the_clock_waits_while_the_question_is_read(cabinet, monkeypatch):
    monkeypatch.setattr(question_screen, "reading_microseconds", reading_microseconds)
    cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    cabinet.wait(seconds=1.5)
    tablet = wait_for_screen(cabinet, QuestionScreen).tablet
    assert tablet.text and not tablet.answers_shown
    assert wait_for_answers(cabinet).time_left > 0.99


def test_the_square_sets_the_subject_and_the_piece_the_grade(cabinet):
    game = cabinet.start("powerplay", position=TWO_PLAYERS)
    choose(cabinet.stick1, game.context.match.piece_at((0, 7)))
    assert (wait_for_answers(cabinet).subject, wait_for_answers(cabinet).grade) == ("science", 2)


def test_a_held_direction_a_diagonal_and_another_player_do_not_answer(cabinet):
    game = cabinet.start("powerplay", position=TWO_PLAYERS)
    cabinet.stick2.tap("fire")
    assert game.context.notice.text == "Apollo is playing, on the LEFT stick"
    fire(cabinet.stick1)
    cabinet.stick1.hold("up")
    tablet = wait_for_answers(cabinet)
    cabinet.wait(seconds=0.5)
    cabinet.stick1.release("up")
    cabinet.stick1.hold("down", after_ms=5).hold("left", after_ms=30)
    cabinet.stick1.release("down", after_ms=300).release("left", after_ms=325)
    push(cabinet.stick2, "up")
    cabinet.wait(seconds=1)
    assert not tablet.judged
    push(cabinet.stick1, control_for(cabinet.stick1, tablet.correct))
    wait_for_screen(cabinet, MoveScreen)


@pytest.mark.parametrize(
    ("device", "key", "square"),
    [("left", "key_1", "c5"), ("pc", "keypad_1", "c3"), ("pc", "keypad_7", "c5")],
)
def test_number_keys_move_as_the_player_sees_them(cabinet, device, key, square):
    device = getattr(cabinet, device)
    game = cabinet.start("powerplay", position="apollo heracles@d4 / zeus pan@h8 / 1")
    fire(device)
    answer(device)
    wait_for_screen(cabinet, MoveScreen)
    device.tap(key)
    cabinet.wait(seconds=1)
    assert f"heracles@{square}" in game.position


def test_a_diagonal_stays_aimed_as_the_stick_springs_back(cabinet):
    game = cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    answer(cabinet.stick1)
    wait_for_screen(cabinet, MoveScreen)
    cabinet.stick1.hold("up").hold("right").release("right").release("up")
    cabinet.wait(seconds=0.5)
    fire(cabinet.stick1)
    wait_for_screen(cabinet, ChoosePieceScreen)
    assert "heracles@e5" in game.position


def test_a_move_that_cannot_be_made_is_refused_with_a_reason(cabinet):
    game = cabinet.start("powerplay", position="apollo heracles@a1 atlas@a2 / zeus pan@h8 / 1")
    fire(cabinet.left)
    answer(cabinet.left)
    screen = wait_for_screen(cabinet, MoveScreen)
    for key, reason in (("top", "Aim at"), ("key_4", "off the courtyard"), ("key_2", "Your own")):
        cabinet.left.tap(key)
        assert reason in game.context.notice.text
    assert not screen.done


@pytest.mark.parametrize(
    ("device", "control", "outcome"),
    [
        ("stick1", "fire", "atlas@d5,5,"),
        ("keyboard", "space", "atlas@d5,5,"),
        ("mouse", "left_button", "atlas@d5,5,"),
        ("mouse", "right_button", "heracles@d5,30,"),
        ("stick1", "left", "heracles@d5,30,"),
    ],
)
def test_a_mutation_is_accepted_or_postponed_and_the_piece_then_moves(
    cabinet, device, control, outcome
):
    device = getattr(cabinet, device)
    game = cabinet.start("powerplay", position="apollo heracles@d4,20 / zeus pan@h8 / 1")
    fire(device)
    answer(device)
    assert wait_for_screen(cabinet, MoveScreen).mutation_offered
    device.tap(control)
    move(device, 0, -1)
    cabinet.wait(seconds=1)
    assert outcome in game.position


def test_a_piece_with_nowhere_to_go_keeps_its_wisdom_and_stays(cabinet):
    army = "heracles@a1 heracles@a2 heracles@b1 heracles@b2"
    game = cabinet.start("powerplay", position=f"apollo {army} / hermes pan@h8 / 1")
    fire(cabinet.stick1)
    answer(cabinet.stick1)
    wait_for_screen(cabinet, ChoosePieceScreen)
    assert "heracles@a1,10," in game.position and game.position.endswith("2")


def test_a_white_square_teleports(cabinet):
    game = cabinet.start("powerplay", position="apollo heracles@a4 / hermes pan@e8 eros@h4 / 1")
    fire(cabinet.stick1)
    answer(cabinet.stick1)
    move(cabinet.stick1, 0, -1)
    wait_for_screen(cabinet, Teleporting)
    assert game.context.match.army(0)[0].square in ((0, 3), (3, 7))


def test_an_idle_piece_uses_up_its_players_turn(cabinet):
    game = cabinet.start("powerplay", position="apollo heracles@h1 maenad@a1 / hermes* pan@a8 / 1")
    match = game.context.match
    maenad = match.piece_at((0, 7))
    maenad.idle_turns = 99
    while isinstance(wait_for_screen(cabinet, (ChoosePieceScreen, Irritated)), ChoosePieceScreen):
        match.army(1)[0].square = (0, 0)
        fire(cabinet.stick1)
        answer(cabinet.stick1, right=False)
    assert game.context.caption == "Maenad is fed up!"
    cabinet.wait_until(lambda: match.mover == 1)
    assert maenad.square != (0, 7)


@pytest.mark.parametrize(("device", "ends_it"), [("stick1", True), ("stick2", False)])
def test_the_movers_press_ends_the_reading_pause(cabinet, monkeypatch, device, ends_it):
    monkeypatch.setattr(question_screen, "reading_microseconds", reading_microseconds)
    game = cabinet.start("powerplay", position=TWO_PLAYERS)
    fire(cabinet.stick1)
    fire(getattr(cabinet, device))
    assert game.context.tablet.answers_shown == ends_it


@pytest.mark.parametrize(
    ("handicap", "grade", "reading_seconds", "clock_seconds"),
    [("child", 0, 0.6, 14), ("adult", 1, 0.4, 10), ("expert", 2, 0.3, 10)],
)
def test_a_handicap_changes_the_grade_and_the_time(
    cabinet, monkeypatch, handicap, grade, reading_seconds, clock_seconds
):
    monkeypatch.setattr(question_screen, "reading_microseconds", lambda question: 400_000)
    game = cabinet.start("powerplay", position=TWO_PLAYERS)
    game.context.match.sides[0].handicap = Handicap(handicap)
    cabinet.stick1.hold("fire")
    cabinet.wait_until(lambda: game.context.tablet and game.context.tablet.text)
    tablet, first_tick = game.context.tablet, game.screen.age
    cabinet.wait_until(lambda: tablet.answers_shown)
    assert (game.screen.age - first_tick) / 60 == pytest.approx(reading_seconds, abs=0.06)
    cabinet.wait(seconds=1)
    assert (tablet.grade, tablet.time_left) == (grade, pytest.approx(1 - 1 / clock_seconds, 0.003))


@pytest.mark.parametrize(
    ("pushes", "square"),
    [("right", "f4"), ("left", "b3"), ("up", "d7"), ("right right", "f4"), ("left left", "b3")],
)
def test_the_selection_follows_the_direction(cabinet, pushes, square):
    army = "heracles@d4 heracles@b3 heracles@d7 heracles@f4"
    game = cabinet.start("powerplay", position=f"apollo {army} / zeus pan@h8 / 1")
    cabinet.stick1.tap(*pushes.split())
    assert game.screen.piece.square == parse_square(square)


def test_back_cancels_an_aim_or_an_offer_and_otherwise_pauses(cabinet):
    game = cabinet.start("powerplay", position="apollo heracles@d4,24 / zeus pan@h8 / 1")
    fire(cabinet.stick1)
    answer(cabinet.stick1)
    screen = wait_for_screen(cabinet, MoveScreen)
    cabinet.stick1.tap("back")
    assert not screen.mutation_offered and not cabinet.status["paused"]
    cabinet.stick1.tap("fire")
    assert screen.mutation_offered, "a cancelled offer can be opened again"
    cabinet.stick1.tap("back", "left", "back")
    assert screen.aim is None and not cabinet.status["paused"]
    cabinet.stick1.tap("back")
    assert cabinet.status["paused"] and game.screen is screen


def test_restart_asks_before_it_takes_a_credit(boot):
    cabinet = boot(extra="[coins]\nprice = 1")
    game = cabinet.start("powerplay")
    start = game.position
    cabinet.console.tap("coin")
    fire(cabinet.stick1)
    answer(cabinet.stick1, right=False)
    cabinet.pause()
    cabinet.choose("Restart")
    assert cabinet.status["credits"] == 1
    cabinet.choose("Yes")
    assert (cabinet.status["credits"], game.position) == (0, start)
    assert not game.has_player_moved


def test_no_question_repeats_after_a_power_cut(boot):
    asked = []
    for _ in range(3):
        cabinet = boot()  # with the same seed each time
        cabinet.start("powerplay", position=TWO_PLAYERS)
        fire(cabinet.stick1)
        asked.append(wait_for_answers(cabinet).text)
    assert len(set(asked)) == 3


def test_two_players_who_share_a_stick_take_turns_on_it_and_one_borrows_for_a_challenge(cabinet):
    position = "apollo=stick1 heracles@d4 / hermes=stick1 orpheus@d5 / 1"
    game = cabinet.start("powerplay", position=position)
    fire(cabinet.stick1)
    answer(cabinet.stick1, right=False)
    wait_for_screen(cabinet, ChoosePieceScreen)
    fire(cabinet.stick1)
    answer(cabinet.stick1)
    move(cabinet.stick1, 0, 1)
    ready_screen = wait_for_screen(cabinet, ReadyScreen)
    cabinet.stick1.tap("fire", "fire")
    cabinet.wait(seconds=10)
    assert not ready_screen.done
    cabinet.right.tap("top")
    answer(cabinet.right)
    assert game.context.caption == "Apollo is right!"
