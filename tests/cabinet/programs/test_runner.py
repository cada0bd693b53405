"""External programs started from the menu, using the real daemon's frames on a virtual clock."""

import os
import signal
from types import SimpleNamespace

import pygame
import pytest

from drivers.bridge import uinput
from drivers.bridge.layout import AXIS_MAX, KEYBOARD_NAME, PAD_BUTTONS
from drivers.mocks.uinput import MockVirtualDevice
from drivers.usb.codes import ABS_X, key_code
from tests.cabinet.programs.steps import PLAYER_1, PRICED, finish, launch, play
from tests.daemons import eventually
from tests.fake_programs import table

pytestmark = pytest.mark.slow

ONE_STICK = """
[inputs.stick1]
kind = "joystick"
pins = { up = 5, down = 6, left = 13, right = 19, fire = 26, back = 21 }
"""


def has_screen_and_sound(cabinet):
    """Step through the menu, which opens each if it is available."""
    cabinet.stick1.tap("right", "left")
    return pygame.display.get_init(), bool(pygame.mixer.get_init())


def test_a_program_gets_the_screen_sound_and_controls_and_gives_them_back(host, guest):
    cabinet = host(extra=guest.table())
    assert (cabinet.marquee, has_screen_and_sound(cabinet)) == ("GUEST", (True, True))

    play(cabinet, guest)
    assert len(guest.survivors) == 2
    assert (cabinet.status["screen"], cabinet.status["game"]) == ("program", "Guest")
    assert has_screen_and_sound(cabinet) == (False, False)
    assert guest.facts["environment"]["AUDIODEV"] == "default:CARD=vc4hdmi0"
    cabinet.left.hold("disc_e", "top")
    cabinet.keyboard.hold("q")
    pad = cabinet.devices[PLAYER_1]
    assert (pad.axes[ABS_X], pad.keys) == (AXIS_MAX, {PAD_BUTTONS["fire"]})
    assert cabinet.devices[KEYBOARD_NAME].keys == {key_code("KEY_Q")}

    guest.quit(0)
    finish(cabinet)

    assert (cabinet.status["screen"], cabinet.shell.screen.selected) == ("menu", "Guest")
    assert has_screen_and_sound(cabinet) == (True, True)
    eventually(lambda: not any(d.is_open or d.keys for d in cabinet.devices.values()))
    assert (guest.survivors, cabinet.status["faults"]) == ([], {})


def test_the_exit_chord_is_shown_first_and_back_cancels_at_no_cost(host, guest):
    cabinet = host(extra=PRICED + guest.table())
    cabinet.console.tap("coin")

    cabinet.stick1.tap("fire")
    cabinet.wait(seconds=2)
    assert {chord.name for _, chord in cabinet.shell.screen.status.guide.chords} == {
        "START",
        "1 and 9",
        "ESC",
    }
    assert pygame.display.get_init()
    cabinet.stick1.tap("back")
    cabinet.wait(seconds=2)

    assert (cabinet.status["screen"], cabinet.status["credits"]) == ("menu", 1)
    assert not guest.has_started
    eventually(lambda: cabinet.devices and not any(d.is_open for d in cabinet.devices.values()))


@pytest.mark.parametrize(
    ("device", "control"),
    [("console", "start2"), ("right", "pause"), ("keyboard", "esc"), ("pc", "esc")],
)
def test_the_exit_chord_ends_the_whole_group_and_does_nothing_else(host, guest, device, control):
    cabinet = host(extra=guest.table())
    hand = getattr(cabinet, device)
    play(cabinet, guest)

    hand.hold(control)
    cabinet.wait(seconds=2.5)
    assert len(guest.survivors) == 2
    cabinet.wait(seconds=0.6)
    finish(cabinet)
    assert (guest.survivors, guest.has_saved) == ([], True)

    menu = cabinet.shell.screen
    cabinet.wait(seconds=1)
    hand.release(control)
    assert (cabinet.shell.screen, cabinet.status["screen"]) == (menu, "menu")


def test_the_exit_switch_ends_the_program_at_once(host, guest):
    cabinet = host(extra=guest.table())
    play(cabinet, guest)
    assert len(guest.survivors) == 2

    cabinet.console.tap("exit")
    finish(cabinet)

    assert (cabinet.status["screen"], guest.survivors, guest.has_saved) == ("menu", [], True)


def test_a_lone_stick_leaves_by_both_buttons_held_at_rest(host, guest):
    cabinet = host(config=ONE_STICK + guest.table())
    play(cabinet, guest)

    cabinet.stick1.hold("fire", "back", "right")
    cabinet.wait(seconds=4)
    assert len(guest.survivors) == 2
    cabinet.stick1.release("right")
    cabinet.wait(seconds=3.1)
    finish(cabinet)

    assert (cabinet.status["screen"], guest.survivors) == ("menu", [])


@pytest.mark.slow
def test_a_long_game_is_neither_stuck_nor_abandoned(host, guest):
    cabinet = host(extra="[attract]\nidle_seconds = 10\n" + guest.table())
    play(cabinet, guest)

    cabinet.stick1.hold("back").hold("fire")
    cabinet.stick2.hold("up")
    cabinet.wait(seconds=45)

    assert (cabinet.status["screen"], cabinet.status["faults"]) == ("program", {})
    assert cabinet.devices[PLAYER_1].keys == {PAD_BUTTONS["fire"], PAD_BUTTONS["back"]}
    guest.quit(0)
    finish(cabinet)
    assert (cabinet.status["screen"], cabinet.shell.countdown) == ("menu", None)


def test_an_abandoned_program_counts_down_on_the_marquee_and_is_ended(host, guest):
    cabinet = host(extra=guest.table() + "idle_seconds = 4\n")
    play(cabinet, guest)

    cabinet.wait(seconds=2.5)
    assert cabinet.status["marquee"] == "END 2"
    cabinet.stick2.tap("up")
    assert cabinet.status["marquee"] == "GUEST"
    cabinet.wait(seconds=3)
    assert cabinet.status["screen"] == "program"
    cabinet.wait(seconds=1.5)
    finish(cabinet)

    assert cabinet.status["screen"] == "menu"
    eventually(lambda: not guest.survivors)


def test_a_program_is_not_timed_out_while_usb_players_cannot_be_seen(host, guest):
    cabinet = host(extra=guest.table() + "idle_seconds = 1\n[usb]\nothers = false\n")
    play(cabinet, guest)
    cabinet.wait(seconds=2)
    assert cabinet.status["screen"] == "program"


def test_a_toggle_is_passed_on_as_it_stands_and_a_jammed_button_is_not(host, guest):
    cabinet = host(extra=guest.table())
    cabinet.console.hold("difficulty_left", "reset")

    play(cabinet, guest)

    assert cabinet.devices[PLAYER_1].keys == {PAD_BUTTONS["difficulty_left"]}
    assert cabinet.devices[KEYBOARD_NAME].keys == set()


@pytest.mark.parametrize(("coins", "passed_on"), [("", True), (PRICED, False)])
def test_coins_count_in_silence_and_never_buy_twice(host, guest, coins, passed_on):
    cabinet = host(extra=coins + guest.table())
    cabinet.console.tap("coin")
    play(cabinet, guest)
    before = cabinet.status["credits"]

    cabinet.console.tap("coin")

    assert cabinet.status["credits"] == before + 1
    assert bool(cabinet.devices[KEYBOARD_NAME].reports) == passed_on
    assert not pygame.mixer.get_init()


def test_a_button_mapped_as_the_coin_slot_still_counts(host, guest):
    cabinet = host(extra=PRICED + guest.table())
    cabinet.machine.input.button_map.assign("stick2", "back", "coin")
    cabinet.stick2.tap("back")
    play(cabinet, guest)

    cabinet.stick2.tap("back")

    assert cabinet.status["credits"] == 1
    assert not cabinet.devices["Cabinet Player 2"].reports


def test_with_no_credit_it_asks_for_a_coin(host, guest):
    cabinet = host(extra=PRICED + guest.table())

    cabinet.stick1.tap("fire")

    assert (cabinet.status["screen"], cabinet.context.feedback.notice) == (
        "menu",
        "Insert a coin to play",
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seconds", "status", "left"), [(1, 3, 1), (11, 3, 0), (1, 0, 1), (11, 0, 0)]
)
def test_only_an_early_end_is_refunded(host, guest, seconds, status, left):
    cabinet = host(extra=PRICED + guest.table())
    cabinet.console.tap("coin")
    play(cabinet, guest)
    assert cabinet.status["credits"] == 0

    cabinet.wait(seconds=seconds)
    guest.quit(status)
    finish(cabinet)

    assert (cabinet.status["screen"], cabinet.status["credits"]) == ("menu", left)
    assert (
        ("status 3" if status else "exited at once") in cabinet.status["faults"].get("program", "")
    ) == bool(left)
    assert cabinet.state.audits()["program failures:Guest"] == bool(status or left)


def test_a_program_that_is_killed_gives_everything_back(host, guest):
    cabinet = host(extra=guest.table())
    play(cabinet, guest)

    os.kill(guest.facts["pids"][0], signal.SIGKILL)
    eventually(lambda: cabinet.wait(frames=1) or cabinet.status["screen"] == "menu")

    cabinet.shell.pop()
    assert "signal 9" in cabinet.status["faults"]["program"]
    assert (guest.survivors, has_screen_and_sound(cabinet)) == ([], (True, True))


def test_a_command_that_does_not_exist_is_named_and_refunded(host):
    cabinet = host(extra=PRICED + table("Lost", ["no-such-emulator", "game.rom"]))
    cabinet.console.tap("coin")

    launch(cabinet)

    assert (cabinet.status["screen"], cabinet.status["credits"]) == ("menu", 1)
    assert "there is no program no-such-emulator" in cabinet.status["faults"]["program"]
    cabinet.shell.pop()
    assert has_screen_and_sound(cabinet) == (True, True)


def test_with_no_uinput_it_says_so_and_the_exit_chord_still_works(host, guest):
    def make(name, abilities):
        return uinput.create_device(name, abilities, node=str(guest.folder / "uinput"))

    cabinet = host(make, extra=guest.table())

    play(cabinet, guest)
    assert "modprobe uinput" in cabinet.status["faults"]["bridge"]
    assert len(guest.survivors) == 2
    cabinet.console.hold("start1")
    cabinet.wait(seconds=3.1)
    finish(cabinet)

    assert (cabinet.status["screen"], guest.survivors) == ("menu", [])


def test_the_power_button_still_switches_off(host, guest):
    cabinet = host(extra=guest.table())
    play(cabinet, guest)

    cabinet.console.hold("power")
    cabinet.wait(seconds=3.1)

    assert cabinet.daemon.signals.stop


def test_sdl_is_told_the_pads_in_the_order_of_the_players(host, guest, monkeypatch):
    node = property(lambda device: SimpleNamespace(path=f"/nowhere/{device.name[-1]}"))
    monkeypatch.setattr(MockVirtualDevice, "device", node)

    play(host(extra=guest.table()), guest)

    assert guest.facts["environment"]["SDL_JOYSTICK_DEVICE"] == "/nowhere/1:/nowhere/2"


def test_the_service_switch_ends_a_program(host, guest):
    cabinet = host(extra=guest.table())
    play(cabinet, guest)
    assert len(guest.survivors) == 2

    cabinet.console.tap("service")
    finish(cabinet)
    cabinet.wait(frames=1)
    assert (cabinet.status["screen"], guest.survivors) == ("service", [])
    assert pygame.display.get_init()
    cabinet.console.tap("service")

    assert cabinet.status["screen"] == "menu"


def test_a_reload_changes_the_menu_but_not_the_program_that_runs(host, guest):
    cabinet = host(extra=guest.table())
    play(cabinet, guest)

    path = cabinet.configuration.path
    path.write_text(path.read_text().replace('"Guest"', '"Other"') + "[display]\nvsync = false\n")
    cabinet.daemon.signals.reload = True
    cabinet.wait(seconds=1)
    assert (len(guest.survivors), pygame.display.get_init()) == (2, False)
    guest.quit(0)
    finish(cabinet)
    cabinet.stick1.tap("left")

    assert cabinet.marquee == "OTHER"
