"""Powerplay on phones: seats, answer buttons, and fair races against a wired stick."""

import pytest

from cabinet.input.phone_clock import MAX_CORRECTION_NS
from drivers.clock import MILLISECOND
from games.powerplay.flow.board_screens import MoveScreen
from games.powerplay.flow.question_screen import QuestionScreen
from tests.games.powerplay import gestures
from tests.games.powerplay.flow.test_challenge import start_challenge
from tests.games.powerplay.gestures import DIRECTIONS, wait_for_answers, wait_for_screen
from tests.phones import Phone

ANSWER_BUTTONS = ("key_2", "key_6", "key_8", "key_4")
BOUND_MS = MAX_CORRECTION_NS / MILLISECOND


@pytest.fixture(autouse=True)
def short_reading_time(monkeypatch):
    gestures.shorten_reading_time(monkeypatch)


def phone_wins(cabinet, phone, phone_ms, stick_ms):
    """Both give the right answer, this long after a frame. Returns whether the phone was first."""
    tablet = wait_for_answers(cabinet)
    button, direction = ANSWER_BUTTONS[tablet.correct], DIRECTIONS[tablet.correct]
    phone.hold(button, after_ms=phone_ms).release(button, after_ms=phone_ms + 15)
    cabinet.stick1.hold(direction, after_ms=stick_ms).release(direction, after_ms=stick_ms + 150)
    cabinet.wait_until(lambda: tablet.judged)
    return tablet.deciding_reply.seat == 1


@pytest.mark.parametrize("delay_ms", [20, BOUND_MS])
def test_the_earlier_press_wins_by_two_milliseconds_even_if_it_arrives_later(cabinet, delay_ms):
    phone = Phone(cabinet, delay_ms=delay_ms)
    start_challenge(cabinet, cabinet.stick1, phone)

    for at in (203, 215.7):  # the second straddles a frame
        assert phone_wins(cabinet, phone, at, at + 2)
        assert not phone_wins(cabinet, phone, at + 2, at)


def test_a_false_clock_gains_no_more_than_the_bound(cabinet):
    phone = Phone(cabinet, delay_ms=0)
    start_challenge(cabinet, cabinet.stick1, phone)
    phone.lie_ms = -5000

    assert not phone_wins(cabinet, phone, 200 + BOUND_MS + 2, 200)
    assert phone_wins(cabinet, phone, 200 + BOUND_MS - 2, 200)


def test_a_delay_over_the_bound_costs_only_the_excess(cabinet):
    phone = Phone(cabinet, delay_ms=BOUND_MS + 50)
    start_challenge(cabinet, cabinet.stick1, phone)

    assert phone_wins(cabinet, phone, 200, 252)
    assert not phone_wins(cabinet, phone, 200, 248)


def test_four_phones_take_a_seat_each_and_all_answer(cabinet):
    phones = [Phone(cabinet, f"key number {number}") for number in range(4)]
    game = gestures.open_lobby(cabinet, phones[0])
    for phone in phones[1:]:
        assert phone.view.labels["fire"] == "Join"
        phone.tap("fire")
    assert [game.screen.control_of(seat)[1] for seat in range(4)] == [
        f"phone {number}" for number in range(1, 5)
    ]
    phones[0].tap("fire")
    wait_for_screen(cabinet, QuestionScreen)
    assert {phone.view.answers for phone in phones} == {("",) * 4}

    tablet = wait_for_answers(cabinet)
    assert {phone.view.answers for phone in phones} == {tablet.options}
    assert [phone.view.seat for phone in phones] == [side.name for side in game.context.match.sides]
    for seat, phone in enumerate(phones):
        phone.tap(ANSWER_BUTTONS[(tablet.correct + seat) % 4])
    assert [tablet.replies[seat].correct for seat in range(4)] == [True, False, False, False]

    wait_for_screen(cabinet, MoveScreen)
    cabinet.wait(frames=1)
    assert [phone.view.answers for phone in phones] == [()] * 4
    assert ["steer" in phone.view.labels for phone in phones] == [True, False, False, False]


def test_a_paused_game_takes_the_answers_off_the_phone(cabinet):
    phone = Phone(cabinet)
    start_challenge(cabinet, cabinet.stick1, phone)
    wait_for_answers(cabinet)

    phone.tap("pause")

    assert cabinet.status["paused"]
    assert phone.view.answers == ()
