"""Every game is played on each of a phone's layouts as it is on the cabinet's own controls."""

import pytest

from games.powerplay.flow.board_screens import MoveScreen
from tests.games.attacks.gestures import HAND, KEYS, STICK
from tests.games.mind_strike.playing import choose
from tests.games.powerplay import gestures
from tests.games.tic_tac_toe_3d.gestures import place
from tests.phones import Phone

LAYOUTS = {"stick": ("stick1", STICK), "hand": ("left", HAND), "keyboard": ("pc", KEYS)}
FIRST_MOVES = {
    "attacks": (None, "fire down fire"),
    "tic-tac-toe-3d": (None, "right down fire"),
    "mind-strike": ("G4.2..aW g", "right fire right fire"),
    "speed-strike": ("G4.2..aW g", "right fire right fire"),
}


def first_move(cabinet, game, device, controls):
    """Return the position after the game's first move, made on this device."""
    position, steps = FIRST_MOVES[game]
    cabinet.start(game, position=position)
    before = cabinet.status["position"]
    *steering, last = (controls[step] for step in steps.split())
    device.tap(*steering).hold(last, after_ms=1).release(last, after_ms=50)
    cabinet.wait_until(lambda: cabinet.status["position"] != before, seconds=1)
    after = cabinet.status["position"]
    cabinet.wait(frames=5)
    return after.split()[0]


@pytest.mark.parametrize("game", FIRST_MOVES)
def test_a_move_is_the_same_on_a_phone_as_on_the_wired_control(cabinet, game):
    phone = Phone(cabinet)
    for layout, (wired, controls) in LAYOUTS.items():
        expected = first_move(cabinet, game, getattr(cabinet, wired), controls)
        assert first_move(cabinet, game, phone.switch(layout), controls) == expected, layout


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_turn_of_powerplay(cabinet, monkeypatch, layout):
    gestures.shorten_reading_time(monkeypatch)
    phone = Phone(cabinet, layout=layout)
    cabinet.start("powerplay", position="apollo heracles@d4 / zeus pan@h8 / 1")

    gestures.fire(phone)
    gestures.answer(phone)
    gestures.wait_for_screen(cabinet, MoveScreen)
    gestures.move(phone, 1, -1)

    cabinet.wait_until(lambda: "heracles@e5" in cabinet.status["position"], seconds=3)


def test_two_phones_play_each_other_and_neither_can_move_for_the_other(cabinet):
    first, second = Phone(cabinet), Phone(cabinet, "another key", layout="keyboard")
    cabinet.shell.open_menu("tic-tac-toe-3d")
    cabinet.choose("Play", first)
    screen = cabinet.game.screens.top
    labels = [option.label for option in screen.menu.options]
    first.tap(*["down"] * labels.index("Two players"), "fire")
    second.tap("right")

    place(first, 0)
    cabinet.wait(seconds=0.2)
    position = cabinet.status["position"]
    first.tap("down", "fire")
    assert cabinet.status["position"] == position
    second.tap("right", "return")

    assert [cabinet.status["position"].split()[0].count(mark) for mark in "xo"] == [1, 1]
    assert [phone.view.seat[:8] for phone in (first, second)] == ["Player 1", "Player 2"]


@pytest.mark.parametrize(
    ("starter", "seats"), [("phone", "12"), ("stick1", "22"), ("stick2", "12")]
)
def test_speed_strike_gives_phones_the_sides_that_nobody_plays_on_the_panel(
    cabinet, starter, seats
):
    first, second = Phone(cabinet), Phone(cabinet, "another key")
    device = first if starter == "phone" else getattr(cabinet, starter)
    cabinet.shell.open_menu("speed-strike")
    cabinet.choose("Play", device)
    choose(cabinet, "Two players", device=device)

    first.tap("fire")
    second.tap("fire")

    assert [phone.view.seat[:8] for phone in (first, second)] == [f"Player {n}" for n in seats]
