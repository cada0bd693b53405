"""The bridge's devices, and lending the screen to another program."""

import pytest

from tests.rig.arcade import CONSOLE, PANEL
from tests.rig.guest import until

pytestmark = pytest.mark.rig

PYTHON = "/opt/cabinet/bin/python"
PROGRAMS = f"""
[[programs]]
name = "painter"
command = ["{PYTHON}", "/share/inside/painter.py"]
[[programs]]
name = "sleeper"
command = ["sh", "-c", "sleep 9999 & sleep 9999"]
"""
# Linux's type and code.
X_AXIS, SOUTH_BUTTON = "3 0", "1 304"


def await_colour(guest, colour):
    until(lambda: guest.screen().getpixel((320, 180)), lambda pixel: pixel == colour)


def test_the_bridge_delivers_a_stick_and_a_hand_controller_as_a_pad(arcade, guest):
    def heard():
        return guest.attempt("cat /run/pad").out.splitlines()

    guest.run("systemctl stop cabinet; systemd-run --unit bridge --uid cabinet cabinet bridge")
    listener = f"{PYTHON} /share/inside/listener.py 'Cabinet Player 1'"
    guest.run(f"systemd-run --unit pad -p StandardOutput=truncate:/run/pad {listener}")
    try:
        until(heard)
        until(lambda: guest.run("gpioinfo -c gpiochip0 4 26").count("consumer") == 2)
        arcade.tap_stick("right", "fire")
        arcade.tap_hand("disc_w")
        events = until(heard, lambda lines: len(lines) > 6)[1:]
    finally:
        guest.run("systemctl stop pad bridge")
        arcade.restart()

    assert events == [
        *(f"{X_AXIS} 32767", f"{X_AXIS} 0"),
        *(f"{SOUTH_BUTTON} 1", f"{SOUTH_BUTTON} 0"),
        *(f"{X_AXIS} -32767", f"{X_AXIS} 0"),
    ]


def test_a_program_takes_the_screen_and_the_controls_and_gives_them_back(arcade, guest):
    arcade.configure(PANEL + PROGRAMS)
    daemon = arcade.unit("MainPID")

    arcade.ask("launch", "painter")
    await_colour(guest, (0, 0, 255))
    arcade.tap_stick("fire")
    await_colour(guest, (0, 255, 0))
    arcade.tap_stick("back")

    assert arcade.await_status(screen="menu", display="kmsdrm")["faults"].keys() <= {"sound"}
    arcade.await_picture()
    assert arcade.unit("MainPID") == daemon


def test_keys_do_nothing_to_the_console_and_the_exit_chord_ends_every_process(arcade, guest):
    def sleepers():
        return guest.attempt("pgrep -u cabinet -x sleep").out.split()

    arcade.configure(PANEL + PROGRAMS)
    daemon = arcade.unit("MainPID")
    arcade.ask("launch", "sleeper")
    until(sleepers, lambda found: len(found) == 2)

    # MAME's first two buttons are CTRL and ALT.
    for chord in ("ctrl c", "alt right"):
        guest.keys(*chord.split())
    arcade.await_frames(120)
    assert guest.run("cat /sys/class/tty/tty0/active") == "tty1"

    arcade.ground(CONSOLE["start1"])
    arcade.await_status(screen="menu", display="kmsdrm")
    arcade.let_go(CONSOLE["start1"])

    assert sleepers() == []
    arcade.await_picture()
    assert arcade.unit("MainPID") == daemon
