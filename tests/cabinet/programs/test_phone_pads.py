"""Guests' phones in external programs: which pad each works, and what none of them can reach."""

import pytest

from cabinet.input.phone_messages import CONTROLS, Layout
from cabinet.programs.entries import ProgramEntry
from cabinet.programs.launch import Launch
from cabinet.programs.status import Phase
from drivers.bridge.layout import AXIS_MAX, KEYBOARD_NAME, PAD_BUTTONS
from drivers.usb.codes import ABS_X, ABS_Y, key_code
from tests.cabinet.programs.steps import PRICED, finish, play, run_until
from tests.phones import Phone


def pad(cabinet, player):
    return cabinet.devices[f"Cabinet Player {player}"]


def managed(guest, controls, more=""):
    return guest.table() + f"managed = true\ncontrols = {{ {controls} }}\n{more}"


def test_the_phone_that_chose_the_program_is_player_1_and_can_leave_it(host, guest):
    cabinet = host(extra=managed(guest, 'stick = "Run", fire = "Jump", select = "Select"'))
    late, starter = Phone(cabinet), Phone(cabinet, "another key").tap("fire")
    status = cabinet.shell.screen.status
    status.ready = True
    run_until(cabinet, lambda: guest.has_started and starter.view.program_layout)

    starter.hold("right", "fire")
    late.hold("select")
    assert (pad(cabinet, 1).keys, pad(cabinet, 1).axes[ABS_X]) == ({PAD_BUTTONS["fire"]}, AXIS_MAX)
    assert pad(cabinet, 2).keys == {PAD_BUTTONS["select"]}
    assert (starter.view.seat, late.view.seat) == ("Player 1", "Player 2")
    assert (late.view.labels["fire"], late.view.labels["steer"]) == ("Jump", "Run")

    late.release("select").tap("next_player").hold("fire")
    starter.is_locked = True
    cabinet.wait(seconds=0.9)
    assert [len(pad(cabinet, player).keys) for player in (1, 2, 3)] == [0, 0, 1]
    assert (pad(cabinet, 1).axes[ABS_X], late.view.seat) == (0, "Player 3")

    late.tap("quit")
    cabinet.wait(seconds=3.1)
    assert status.phase is Phase.RUNNING
    late.hold("quit")
    cabinet.wait(seconds=3.1)
    finish(cabinet)
    cabinet.wait(frames=2)
    assert (cabinet.status["screen"], late.view.program_layout) == ("menu", None)


def test_a_game_with_a_keypad_gets_the_hand_controller_and_its_overlay(host, guest, monkeypatch):
    overlay = {"key_5": "Pick up", "disc": "Walk"}
    monkeypatch.setattr(
        ProgramEntry, "prepare", lambda *_: Launch(guest.command(), guest.folder, overlay=overlay)
    )
    cabinet = host(extra=managed(guest, 'stick = "Disc", keypad = "Keypad"'))
    play(cabinet, guest)
    phone = Phone(cabinet)
    assert (phone.view.program_layout, phone.view.labels["key_5"]) == (Layout.HAND, "Pick up")
    assert (phone.view.labels["steer"], phone.view.labels.get("key_6")) == ("Walk", None)

    phone.switch("hand").hold("key_5", "disc_ene")

    assert pad(cabinet, 2).keys == {PAD_BUTTONS["key_5"]}
    assert -AXIS_MAX < pad(cabinet, 2).axes[ABS_Y] < 0 < pad(cabinet, 2).axes[ABS_X]


@pytest.mark.parametrize("price", ["", PRICED])
def test_no_control_of_a_phone_is_a_coin_or_a_key_in_an_arcade_game(host, guest, price):
    table = managed(guest, 'stick = "Move", keyboard = "Type"', "takes_coins = true\n")
    cabinet = host(extra=price + table + "boot_seconds = 0\n")
    cabinet.console.tap("coin", "coin")
    cabinet.wait(frames=6)
    play(cabinet, guest)
    cabinet.daemon._runner._running.coins.owes_first_coin = False
    phone, credits = Phone(cabinet), cabinet.status["credits"]

    for layout in Layout:
        controls = sorted(CONTROLS[layout] - {"quit", "next_player"})
        phone.switch(layout).hold(*controls).release(*controls)
        cabinet.wait(seconds=0.5)

    def pressed(device):
        return {code for report in device.reports for _, code, value in report if value}

    assert PAD_BUTTONS["start"] in pressed(pad(cabinet, 2))
    assert PAD_BUTTONS["select"] not in pressed(pad(cabinet, 2))
    assert pressed(cabinet.devices[KEYBOARD_NAME]) == {key_code("KEY_2")}  # player 2's START
    assert cabinet.status["credits"] == credits


def test_a_phones_start_does_not_make_a_coin_chord_with_the_cabinets_stick(host, guest):
    table = managed(guest, 'stick = "Move"', "takes_coins = true\n")
    cabinet = host(extra=PRICED + table + "boot_seconds = 0\n")
    cabinet.console.tap("coin", "coin")
    cabinet.wait(frames=6)
    play(cabinet, guest)
    coins, phone = cabinet.daemon._runner._running.coins, Phone(cabinet)
    while phone.view.seat != "Player 1":
        phone.tap("next_player")
    phone.tap("start")
    cabinet.wait(seconds=1.5)
    assert (coins.owes_first_coin, cabinet.status["credits"]) == (False, 1)

    phone.hold("start")
    cabinet.stick1.tap("up")
    cabinet.wait(seconds=0.5)

    assert cabinet.status["credits"] == 1
