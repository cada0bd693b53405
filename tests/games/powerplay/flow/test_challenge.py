"""Challenges: the earlier contact wins, whatever the bank, the frame or the player order."""

import pytest

from games.powerplay.flow.board_screens import ChoosePieceScreen
from games.powerplay.flow.challenge import ReadyScreen
from games.powerplay.flow.results import PodiumScreen
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.view.challenge import pieces_from_left, race_summary
from tests.games.powerplay.gestures import (
    answer,
    attack_north,
    control_for,
    push,
    shorten_reading_time,
    wait_for_answers,
    wait_for_screen,
)

ONE_STICK = """
[inputs.stick1]
kind = "joystick"
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26 }
"""
HANDS_ON_THE_HEADER = """
[inputs.left]
kind = "intellivision"
pins = [4, 5, 6, 12, 13, 16, 17, 18]

[inputs.right]
kind = "intellivision"
pins = [19, 20, 21, 22, 23, 24, 25, 26]
"""


@pytest.fixture(autouse=True)
def short_reading_time(monkeypatch):
    shorten_reading_time(monkeypatch)


def start_challenge(cabinet, attacker, defender, pieces=("heracles@d4", "orpheus@d5")):
    position = f"apollo={attacker.name} {pieces[0]} / hermes={defender.name} {pieces[1]} / 1"
    game = cabinet.start("powerplay", position=position)
    attack_north(attacker)
    return game, wait_for_screen(cabinet, ReadyScreen)


def race(cabinet, *devices_and_delays):
    """Each device gives the right answer, at its delay in milliseconds after this frame."""
    tablet = wait_for_answers(cabinet)
    for device, after in devices_and_delays:
        control = control_for(device, tablet.correct)
        device.hold(control, after_ms=after).release(control, after_ms=after + 150)
    cabinet.wait_until(lambda: tablet.judged)


# A serial board reports once a millisecond, so a bouncing contact can be seen a few ms late.
@pytest.mark.parametrize(("pair", "gap"), [(("stick1", "stick2"), 2), (("left", "right"), 4)])
@pytest.mark.parametrize(("first", "winner"), [(0, "APOLLO"), (1, "HERMES")])
def test_a_press_milliseconds_earlier_on_the_same_bank_wins(cabinet, pair, gap, first, winner):
    devices = [getattr(cabinet, name) for name in pair]
    start_challenge(cabinet, *devices)

    for after in (3, 15.7, 24):  # the second straddles a frame
        race(cabinet, (devices[1 - first], after + gap), (devices[first], after))

    wait_for_screen(cabinet, PodiumScreen)
    assert cabinet.marquee == f"{winner} WINS"


@pytest.mark.parametrize("lead", [1, -1])
def test_two_milliseconds_decide_between_hand_controllers_on_the_header(boot, lead):
    cabinet = boot(config=HANDS_ON_THE_HEADER)
    game, _ = start_challenge(cabinet, cabinet.left, cabinet.right)
    early, late = (cabinet.left, cabinet.right)[::lead]

    for count, after in enumerate((3, 15.7, 24), 1):
        race(cabinet, (late, after + 2), (early, after))
        assert game.context.challenge.lead == count * lead


@pytest.mark.parametrize("hand_attacks", [True, False])
@pytest.mark.parametrize("hand_first", [True, False])
def test_ten_milliseconds_decide_between_a_serial_disc_and_a_header_stick(
    cabinet, hand_attacks, hand_first
):
    hand, stick = cabinet.left, cabinet.stick2
    game, _ = start_challenge(cabinet, *((hand, stick) if hand_attacks else (stick, hand)))
    early, late = (hand, stick) if hand_first else (stick, hand)

    for lead, after in enumerate((8, 12, 16), 1):  # the frame ends at 16.7
        race(cabinet, (early, after), (late, after + 10))
        assert game.context.challenge.lead == (lead if hand_attacks == hand_first else -lead)


@pytest.mark.parametrize(
    ("keyboard", "second_keys", "description"),
    [
        ("keyboard", ("w", "d", "s", "a"), "W A S D keys"),
        ("pc", ("keypad_8", "keypad_6", "keypad_2", "keypad_4"), "8 4 6 2 keys"),
    ],
)
def test_two_players_share_a_keyboard(cabinet, keyboard, second_keys, description):
    keyboard = getattr(cabinet, keyboard)
    game, ready_screen = start_challenge(cabinet, keyboard, keyboard)
    assert [ready_screen.instruction(seat) for seat in (0, 1)] == [
        "Apollo, take the arrow keys",
        f"Hermes, take the {description}",
    ]

    answer(keyboard)
    assert game.context.caption == "Apollo is right!"
    for _ in range(4):
        tablet = wait_for_answers(cabinet)
        for key, after in (
            (second_keys[tablet.correct], 5),
            (control_for(keyboard, tablet.correct), 25),
        ):
            keyboard.hold(key, after_ms=after).release(key, after_ms=after + 120)
        cabinet.wait_until(lambda tablet=tablet: tablet.judged)
        assert game.context.caption == "Hermes is right!"

    wait_for_screen(cabinet, PodiumScreen)
    assert cabinet.marquee == "HERMES WINS"


def test_the_first_to_answer_loses_the_question_if_wrong(cabinet):
    pieces = ("atlas@d4", "talos@d5")
    game, _ = start_challenge(cabinet, cabinet.stick1, cabinet.stick2, pieces)
    for _ in range(3):
        assert wait_for_answers(cabinet).grade == 3
        answer(cabinet.stick2, right=False)
    wait_for_screen(cabinet, ChoosePieceScreen)
    assert game.position == "apollo atlas@d4,10,12 / hermes prometheus@d5,0,13 / 2"


def test_with_no_answer_in_four_fifths_of_the_time_the_stronger_takes_it(cabinet):
    game, _ = start_challenge(cabinet, cabinet.stick1, cabinet.stick2)
    tablet = wait_for_answers(cabinet)
    cabinet.wait(seconds=7.9)
    assert not tablet.judged
    cabinet.wait(seconds=0.3)
    assert game.context.caption == "Heracles is stronger"


def test_with_only_one_device_the_players_answer_alternate_questions(boot):
    cabinet = boot(config=ONE_STICK)
    game, ready_screen = start_challenge(cabinet, cabinet.stick1, cabinet.stick1)
    assert ready_screen.instruction(1) == "Hermes, answer every other question"

    answer(cabinet.stick1)
    assert game.context.challenge.lead == 1
    answer(cabinet.stick1)
    assert game.context.challenge.lead == 0
    tablet = wait_for_answers(cabinet)
    cabinet.wait_until(lambda: tablet.judged)
    assert (game.context.caption, game.context.challenge.lead) == ("Apollo is too late", -1)


def test_players_who_cannot_borrow_a_device_can_take_turns(cabinet):
    game, _ = start_challenge(cabinet, cabinet.stick1, cabinet.stick1)
    cabinet.stick1.tap("back")
    wait_for_answers(cabinet)
    assert game.context.caption == "For Apollo alone"


def test_a_player_whose_device_is_unplugged_borrows_another(cabinet):
    game, _ = start_challenge(cabinet, cabinet.stick1, cabinet.pc.tap("shift"))
    answer(cabinet.stick1)
    cabinet.hardware.usb.unplug(cabinet.pc.name)
    assert wait_for_screen(cabinet, ReadyScreen).instruction(1) == "Hermes, take the RIGHT stick"
    cabinet.stick2.tap("fire")
    cabinet.stick1.tap("fire")
    tablet = wait_for_answers(cabinet)
    push(cabinet.stick2, control_for(cabinet.stick2, tablet.correct))
    cabinet.wait_until(lambda: tablet.judged)
    assert game.context.challenge.lead == 0


def test_a_borrowed_stick_is_named_by_its_side_and_its_card_names_the_borrower(cabinet):
    position = (
        "apollo=stick1 heracles@d4 / hermes=stick2 pan@h8 / "
        "hecate=stick1 maenad@d5 / aphrodite=stick2 iris@h1 / 1"
    )
    cabinet.start("powerplay", position=position)
    attack_north(cabinet.stick1)
    ready_screen = wait_for_screen(cabinet, ReadyScreen)
    cabinet.wait(frames=1)

    assert ready_screen.instruction(2) == "Hecate, take the RIGHT stick"
    cards = [(device.name, card.title) for _, device, card in cabinet.shell.screen.cards()]
    assert cards == [("stick1", "Apollo"), ("stick2", "Hecate")]


@pytest.mark.parametrize(("attacker", "left"), [("stick1", "Heracles"), ("stick2", "Orpheus")])
def test_each_duellist_stands_on_the_side_of_their_stick(cabinet, attacker, left):
    defender = cabinet.stick2 if attacker == "stick1" else cabinet.stick1
    game, _ = start_challenge(cabinet, getattr(cabinet, attacker), defender)
    assert pieces_from_left(game.context, game.context.challenge)[0].warrior.name == left


def test_a_duel_shows_who_was_first_and_by_how_much_even_after_it_is_judged(cabinet):
    game, _ = start_challenge(cabinet, cabinet.stick1, cabinet.stick2)
    race(cabinet, (cabinet.stick2, 200), (cabinet.stick1, 650))
    tablet, challenge = game.context.tablet, game.context.challenge
    assert race_summary(challenge, tablet) == ("Hermes first", "in 0.22 s")
    cabinet.wait(seconds=0.6)
    assert race_summary(challenge, tablet) == ("Hermes first", "by 0.45 s")
    assert challenge.lead == -1


@pytest.mark.parametrize(("child_after_ms", "lead"), [(1900, -1), (2300, 1)])
def test_a_child_has_a_head_start_of_two_seconds(cabinet, child_after_ms, lead):
    game, _ = start_challenge(cabinet, cabinet.stick1, cabinet.stick2)
    game.context.match.sides[1].handicap = Handicap.CHILD
    race(cabinet, (cabinet.stick1, 100), (cabinet.stick2, child_after_ms))
    assert (game.context.tablet.grade, game.context.challenge.lead) == (0, lead)
