"""Guests' phones as inputs: places, heartbeats, clocks, and what a guest cannot do."""

import time

import pytest

from cabinet.errors import CabinetError
from cabinet.input.phone_clock import MAX_CORRECTION_NS, PhoneClock
from cabinet.input.phone_messages import CONTROLS, MAX_PHONES, Hello, Layout, Move, Switch
from cabinet.input.phones import MAX_MESSAGES_PER_SECOND
from drivers import controls
from drivers.clock import MILLISECOND, SECOND
from games.kit.actions import Aim, Key, Press, Release
from tests.phones import Phone


@pytest.fixture
def actions(cabinet, monkeypatch):
    """Everything that the game menu is given from now on."""
    cabinet.shell.open_menu()
    given = []
    monkeypatch.setattr(cabinet.shell.screen, "handle_action", given.append)
    return given


def test_the_offset_comes_from_the_quickest_round_trip():
    clock, offset = PhoneClock(), 777 * SECOND
    for sent, out, back in ((0, 90, 2), (200, 3, 3), (400, 2, 150)):
        at = (sent + out) * MILLISECOND
        clock.measure(sent * MILLISECOND, at + offset, at + back * MILLISECOND)

    assert clock.corrected(SECOND + offset, SECOND + 50 * MILLISECOND) == SECOND
    assert clock.corrected(0, SECOND) == SECOND - MAX_CORRECTION_NS
    assert clock.corrected(2 * offset, SECOND) == SECOND
    assert PhoneClock().corrected(0, SECOND) == SECOND


def test_a_locked_phone_releases_its_controls_within_a_second(cabinet, actions):
    phone = Phone(cabinet).hold("fire", "left")
    cabinet.wait(seconds=2)
    assert not any(isinstance(action, Release) for action in actions)

    phone.is_locked = True
    cabinet.wait(seconds=0.8)

    release, aim = actions[-2:]
    assert (type(release), type(aim), aim.direction) == (Release, Aim, None)
    assert phone.connection.closed.retry


def test_a_phone_that_returns_gets_its_seat_back_even_after_another_has_joined(cabinet):
    cabinet.start("attacks")
    first, second = (Phone(cabinet, key).tap("right") for key in ("first key", "second key"))
    first.is_locked = True
    cabinet.wait(seconds=0.9)
    assert first.name in cabinet.status["inputs"]
    first.connection.phone.heard_ns -= 60 * SECOND
    third = Phone(cabinet, "third key")
    assert first.name not in cabinet.status["inputs"]

    first.connect()
    cabinet.wait(frames=2)

    seats = [(phone.view.number, phone.view.seat[:8]) for phone in (first, second, third)]
    assert seats == [(1, "Player 1"), (2, "Player 2"), (3, "")]


def test_a_phone_keeps_its_number_when_the_daemon_restarts_unless_that_is_taken(cabinet):
    phone = Phone(cabinet)
    for key, wanted, given in (("a new key", 5, 5), ("another key", 5, 2)):
        phone.key = key
        phone.connect(wanted)
        assert phone.connection.phone.number == given


def test_a_ninth_phone_waits_until_one_has_left(cabinet):
    phones = [Phone(cabinet, f"key number {number}") for number in range(MAX_PHONES)]
    with pytest.raises(CabinetError, match="8 phones are connected"):
        Phone(cabinet, "the ninth key")

    phones[3].is_locked = True
    cabinet.wait(seconds=1)

    assert Phone(cabinet, "the ninth key").view.number == 4


def test_a_second_tab_takes_over_and_the_first_does_not_fight_back(cabinet, actions):
    first = Phone(cabinet).hold("fire")
    second = Phone(cabinet)

    assert (second.name, first.connection.closed.retry) == (first.name, False)
    assert [type(action) for action in actions] == [Press, Release]


def test_changing_the_layout_releases_the_controls_and_keeps_the_place(cabinet, actions):
    phone = Phone(cabinet).hold("fire").switch("keyboard").hold("shift").tap("q")

    assert [type(action) for action in actions[:2]] == [Press, Release]
    assert [action.text for action in actions if isinstance(action, Key)] == ["", "Q"]
    assert {action.device.name for action in actions} == {phone.name}


def test_changing_the_layout_and_back_within_a_frame_leaves_nothing_held(cabinet, actions):
    phone = Phone(cabinet).hold("fire")
    for layout in (Layout.HAND, Layout.STICK):
        phone.inputs.receive(phone.connection, Switch(layout))
    cabinet.wait(frames=2)

    assert [type(action) for action in actions] == [Press, Release]


def test_a_phone_that_takes_anothers_place_within_a_frame_inherits_nothing_held(cabinet, actions):
    phones = [Phone(cabinet, f"key number {number}") for number in range(MAX_PHONES)]
    leaver = phones[0].hold("fire")
    leaver.inputs.disconnect(leaver.connection, "It left.")
    leaver.inputs.connect(Hello("the ninth key"))
    cabinet.wait(frames=2)

    assert [type(action) for action in actions] == [Press, Release]


@pytest.mark.parametrize("layout", Layout)
def test_a_phone_has_no_console_switch_or_function_key(cabinet, layout):
    phone = Phone(cabinet, layout=layout)
    for control in {*controls.SWITCHES, "f2", "tab", "alt", ""} - {"select"}:
        phone.connect()
        phone.inputs.receive(phone.connection, Move(control, True, 0))
        assert f"no control named {control!r}" in phone.connection.closed.reason
    cabinet.wait(frames=2)
    assert (cabinet.status["screen"], cabinet.status["credits"]) == ("attract", 0)


@pytest.mark.parametrize(
    ("layout", "chord"),
    [
        ("stick", "back fire"),
        ("stick", "back up"),
        ("stick", "pause select start quit"),
        ("hand", "pause"),
        ("keyboard", "esc"),
    ],
)
def test_no_chord_opens_the_service_menu_or_changes_the_volume(cabinet, actions, layout, chord):
    phone, volume = Phone(cabinet, layout=layout), cabinet.context.settings.sound.volume
    for control in chord.split():
        phone.hold(control)
        cabinet.wait(seconds=1.1 if control == "back" else 0)
    cabinet.wait(seconds=3.2)

    assert (cabinet.status["screen"], cabinet.context.settings.sound.volume) == ("menu", volume)


def test_a_phone_cannot_change_the_volume_in_the_pause_menu(cabinet):
    cabinet.start("attacks")
    phone, volume = Phone(cabinet).tap("pause"), cabinet.context.settings.sound.volume

    cabinet.choose("Volume", phone)
    phone.tap("left")
    assert cabinet.context.settings.sound.volume == volume
    cabinet.stick1.tap("left")
    assert cabinet.context.settings.sound.volume < volume


def test_a_stored_button_mapping_cannot_give_a_phone_a_coin(cabinet):
    phone = Phone(cabinet)
    cabinet.machine.input.button_map.assign(phone.name, "fire", "coin")

    phone.tap("fire")

    assert (cabinet.status["screen"], cabinet.status["credits"]) == ("menu", 0)


@pytest.mark.parametrize("layout", Layout)
def test_the_service_menu_ignores_a_phone_even_if_it_was_holding_a_direction(cabinet, layout):
    phone = Phone(cabinet, layout=layout).hold("disc_s" if layout == "hand" else "down")
    cabinet.console.tap("service")
    page, activity_ns = cabinet.shell.screen, cabinet.machine.input.last_activity_ns

    phone.hold(*sorted(CONTROLS[layout])).release(*sorted(CONTROLS[layout]))
    cabinet.wait(seconds=0.6)

    assert (cabinet.shell.screen, page.name, page.menu.index) == (page, "service", 0)
    assert cabinet.machine.input.last_activity_ns == activity_ns  # so the menu still times out
    assert (phone.view.notice, phone.view.labels) == ("The owner is using the service menu.", {})


def test_a_flood_disconnects_only_the_phone_that_sent_it(cabinet, actions):
    flooder, other = Phone(cabinet), Phone(cabinet, "another key")
    for count in range(5000):
        flooder.inputs.receive(flooder.connection, Move("fire", count % 2 == 0, 0))
    other.tap("back")

    assert flooder.connection.closed.reason == "The phone sent too many messages."
    assert len(actions) <= MAX_MESSAGES_PER_SECOND + 4
    assert [type(action) for action in actions[-3:]] == [Release, Press, Release]
    assert other.connection.closed is None


def test_changing_the_layout_in_every_frame_is_a_flood(cabinet):
    phone = Phone(cabinet)
    for layout in ("hand", "stick") * 6:
        phone.switch(layout)
    assert phone.connection.closed.reason == "The phone sent too many messages."


def test_a_thumb_that_rests_on_a_button_is_not_a_fault(cabinet, monkeypatch):
    monkeypatch.setattr("cabinet.input.bindings.STUCK_NS", SECOND // 10)
    Phone(cabinet).hold("button3")
    cabinet.wait(seconds=0.2)
    assert cabinet.status["faults"] == {}


def test_playing_by_phone_keeps_the_guest_link_but_only_being_connected_does_not(cabinet):
    pairing, phone = cabinet.machine.operator.pairing, Phone(cabinet)
    pairing.guest_token()
    pairing.file.change(guest_expires=(expires := time.time() + 600))
    cabinet.wait(seconds=0.5)
    assert pairing.file.value.guest_expires == expires

    phone.tap("fire")

    assert pairing.file.value.guest_expires > expires
