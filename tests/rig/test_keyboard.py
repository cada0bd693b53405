"""A USB keyboard, and the terminal that must not hear it."""

import pytest

from tests.rig.guest import until

pytestmark = pytest.mark.rig


def keyboards(arcade):
    return [name for name in arcade.status()["inputs"] if name.startswith("keyboard@")]


def typed_at_tty1(guest, type_it):
    """What a login prompt on tty1 would have read meanwhile."""
    guest.run("cat /dev/tty1 >/run/heard 2>/dev/null & echo $! >/run/reader; sleep 2")
    type_it()
    return guest.run("sleep 2; kill $(cat /run/reader); cat /run/heard")


def test_a_usb_keyboard_plays_after_being_plugged_in_again(arcade, guest):
    assert keyboards(arcade)
    guest.qmp("device_del", id="keyboard")
    until(lambda: not keyboards(arcade))
    guest.qmp("device_add", driver="usb-kbd", id="keyboard")
    until(lambda: keyboards(arcade))

    arcade.launch("tic-tac-toe-3d")
    guest.keys("right")
    guest.keys("ret")

    until(arcade.status, lambda status: status["position"][1] == "x")


def test_no_key_reaches_tty1(arcade, guest):
    def type_it():
        for chord in ("l", "s", "ret", "ctrl c"):
            guest.keys(*chord.split())

    daemon = arcade.unit("MainPID")
    assert guest.attempt("systemctl is-active getty@tty1").out == "inactive\n"
    assert typed_at_tty1(guest, type_it) == ""
    assert arcade.unit("MainPID") == daemon

    # With the daemon out of the way they do arrive, so the reader can hear.
    guest.run("systemctl stop cabinet")
    try:
        assert typed_at_tty1(guest, type_it) == "ls"
    finally:
        arcade.restart()


def test_a_player_cannot_switch_terminals_or_reboot(arcade, guest):
    daemon = arcade.unit("MainPID")
    for chord in ("ctrl alt f2", "alt f3", "ctrl alt delete"):
        guest.keys(*chord.split())
    arcade.await_frames(120)

    assert guest.run("cat /sys/class/tty/tty0/active") == "tty1"
    assert arcade.unit("MainPID") == daemon
