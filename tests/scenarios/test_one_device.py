"""Each game can be played with a single device, and names only that device's buttons."""

import re
from unittest.mock import patch

import pytest

from cabinet.ui import card_layout, lessons
from games.kit import legend, lettering
from games.kit.actions import DeviceKind
from games.kit.canvas import line_pitch
from games.powerplay.flow.board_screens import MoveScreen
from games.powerplay.flow.question_screen import QuestionScreen
from tests.games.attacks.gestures import Person, settle
from tests.games.powerplay import gestures
from tests.games.powerplay.gestures import play_to_the_end

KINDS = {"stick1": DeviceKind.STICK, "left": DeviceKind.HAND, "pc": DeviceKind.KEYBOARD}
BUTTONS = {
    "stick1": {"FIRE", "BACK"},
    "left": {"SIDE BUTTON", "CLEAR"},
    "pc": {"RETURN", "BACKSPACE"},
}
ANY_BUTTON = re.compile(r"\b(FIRE|BACK|SIDE BUTTON|CLEAR|RETURN|BACKSPACE|ENTER|COMMA|CLICK)\b")


def screen_text(cabinet, wide=False):
    """All the text on screen. A narrow screen has no control cards to fall back on."""
    with patch.object(lettering, "pixel_letters", wraps=lettering.pixel_letters) as render:
        cabinet.picture(wide)
    return [call.args[0] for call in render.call_args_list]


def check_legend(cabinet, device):
    named = set(ANY_BUTTON.findall("\n".join(screen_text(cabinet))))
    assert named
    assert named <= BUTTONS[device]


@pytest.mark.parametrize("device", KINDS)
def test_attacks_from_attract_mode_to_the_editor(cabinet, device):
    person = Person(cabinet, device)
    for controls in (("fire",), ("down", "fire"), ("back", "up", "fire", "fire", "down", "fire")):
        person.tap(*controls)
        check_legend(cabinet, device)
    state = cabinet.game.state
    start = state.position
    person.menu("Commands", "Force Computer to Move")
    settle(cabinet)
    assert state.position != start
    for label in ("About", "Edit Board"):
        person.menu("Project", label)
        check_legend(cabinet, device)
        person.tap("fire")


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.long)])
@pytest.mark.parametrize("device", KINDS)
def test_powerplay_from_attract_mode_to_its_result(cabinet, monkeypatch, device, whole):
    gestures.shorten_reading_time(monkeypatch)
    person = Person(cabinet, device)
    person.tap("fire", "right", "right", "fire")
    check_legend(cabinet, device)
    for _ in ("join", "play"):
        person.tap("fire")
        check_legend(cabinet, device)
    gestures.wait_for_screen(cabinet, QuestionScreen)
    cabinet.wait(frames=2)
    check_legend(cabinet, device)
    match = cabinet.game.context.match
    match.last_round = 15 if whole else 1
    gestures.answer(person.device)
    gestures.wait_for_screen(cabinet, MoveScreen)
    cabinet.wait(frames=6)  # the tablet covers the hint until it has dropped
    check_legend(cabinet, device)
    gestures.move(person.device, 1, -1)

    play_to_the_end(cabinet, [person.device], accuracy=0.9)

    assert "wins" in cabinet.wait_for_result().headline
    check_legend(cabinet, device)


def test_a_keyboards_card_gives_each_key_one_job(cabinet):
    cabinet.pc.tap("space")
    cabinet.start("powerplay", position="apollo heracles@d4,24 / zeus pan@h8 / 1")
    cabinet.pc.tap("return")
    gestures.answer(cabinet.pc)
    gestures.wait_for_screen(cabinet, MoveScreen)

    rows = [
        row[::2] for row in card_layout.control_rows(DeviceKind.KEYBOARD, cabinet.game.controls(1))
    ]

    assert len(dict(rows)) == len(rows)
    assert (dict(rows)["RETURN"], dict(rows)["SPACE"]) == ("Move", "Mutate")


def test_two_players_on_the_same_side_each_get_their_own_devices_card(cabinet):
    cabinet.start("powerplay", position="apollo=stick1 heracles@d4 / hermes=left orpheus@h8 / 1")
    cabinet.left.tap("top")

    shown = [(controls.title, device.name) for _, device, controls in cabinet.shell.screen.cards()]

    assert shown == [("Apollo", "stick1"), ("Hermes", "left")]


def test_the_menus_of_attacks_show_a_hand_controllers_shortcuts(cabinet):
    cabinet.start("attacks")
    cabinet.left.tap("key_0")
    menu = cabinet.game.play.bar.menu
    cabinet.wait(frames=1)
    assert [option.shortcut for option in menu.options] == ["4", "6", "5", "8", "2", "", ""]


def test_a_narrow_screen_shows_how_to_pause(cabinet):
    cabinet.picture(wide=False)
    cabinet.left.tap("top", "top")
    assert "Pause and controls: 1 and 9" in screen_text(cabinet)


def test_every_lesson_is_in_large_letters_for_every_device(cabinet):
    for cartridge in cabinet.context.installed.values():
        for lesson in cartridge.lessons:
            for kind in DeviceKind:
                text = legend.worded(lesson.text, kind)
                lines = lettering.wrap(text, lessons.text_width(lesson), 2)
                assert "{" not in text
                assert len(lines) * line_pitch(2) <= lessons.MAX_TEXT_HEIGHT, (lesson.heading, kind)
