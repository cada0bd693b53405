"""Debian's Stella, started from a library, inside the unit's sandbox on a KMS display."""

import base64
import json
from contextlib import contextmanager

import pytest
from PIL import ImageOps

from tests.emulators import atari2600
from tests.rig.arcade import CONSOLE, PANEL, STICK
from tests.rig.guest import until

pytestmark = pytest.mark.rig

FOLDER = "/srv/cabinet/roms/atari2600"
LIBRARY = """
[[library]]
system = "atari2600"
[inputs.pad]
kind = "usb"
player = 2
"""


@contextmanager
def copied_in(arcade, title, rom):
    """The owner copies a ROM in, with no sudo, and the cabinet finds it by itself."""
    path = f"{FOLDER}/{title}.a26"
    copy = f"base64 -d | runuser -u owner -- dd of='{path}'"
    arcade.guest.run(copy, input=base64.b64encode(rom.data).decode())
    try:
        until(lambda: title in json.dumps(arcade.ask("roms", "atari2600")))
        yield
    finally:
        arcade.guest.run(f"rm '{path}'")


@pytest.fixture
def pad(arcade, guest):
    """Sets a button or an axis of player 2's USB pad."""
    arcade.configure(PANEL + LIBRARY)
    script = "exec /opt/cabinet/bin/python /share/inside/usb_pad.py <>/run/usb-pad"
    guest.run(f"mkfifo /run/usb-pad; systemd-run --unit usb-pad sh -c '{script}'")
    arcade.await_inputs(pad="ok")
    yield lambda name, value: guest.run(f"echo {name} {value} >/run/usb-pad")
    guest.run("systemctl stop usb-pad; rm /run/usb-pad")


def test_stella_takes_the_screen_is_played_and_hands_the_screen_back(arcade, guest, pad):
    def expect(*active):
        until(lambda: rom.read(guest.screen("stella")), lambda seen: seen == set(active))

    rom, daemon = atari2600.joystick_rom(), arcade.unit("MainPID")
    with copied_in(arcade, "Joysticks", rom):
        arcade.ask("launch", "atari2600/Joysticks")
        expect()

        arcade.ground(STICK["up"], STICK["fire"])
        expect("left up", "left fire")
        pad("ABS_X", -32768)
        pad("BTN_SOUTH", 1)
        expect("left up", "left fire", "right left", "right fire")
        arcade.let_go(STICK["up"], STICK["fire"])
        pad("ABS_X", 0)
        pad("BTN_SOUTH", 0)
        guest.set_key("right", is_down=True)
        expect("left right")
        guest.set_key("right", is_down=False)
        expect()

        arcade.ground(CONSOLE["start1"])
        status = arcade.await_status(screen="menu", display="kmsdrm")
        arcade.let_go(CONSOLE["start1"])

    assert status["faults"].keys() <= {"sound"}
    assert guest.attempt("pgrep -x stella").out == ""
    arcade.await_picture()
    assert arcade.unit("MainPID") == daemon


def test_stella_saves_when_the_service_is_stopped(arcade, guest):
    rom = atari2600.savekey_rom(b"SCORE")
    with copied_in(arcade, "Scores", rom):
        arcade.ask("launch", "atari2600/Scores")
        until(lambda: rom.read(guest.screen()) == set())

        guest.run("systemctl stop cabinet")
        result = arcade.unit("Result")
        arcade.restart()

    assert result == "success"
    saved = "/var/lib/cabinet/programs/saves/atari2600/Scores.a26/nvram/savekey_eeprom.dat"
    assert guest.run(f"head -c 5 {saved}") == "SCORE"


@pytest.fixture
def sway(arcade, guest):
    """Debian's package, laid over /usr."""
    guest.run("mount -t overlay -o lowerdir=/usr:/share/sway overlay /usr")
    arcade.restart()
    yield
    print(guest.attempt("cat /var/lib/cabinet/programs/.cache/emulator/sway.log").out)
    guest.run("umount --lazy /usr")
    arcade.restart()


def test_stella_is_rotated_and_mirrored_with_the_cabinet(arcade, guest, sway):
    def expect(*active):
        def look():
            return rom.read(ImageOps.mirror(guest.screen("turned").rotate(90, expand=True)))

        until(look, lambda seen: seen == set(active))

    arcade.configure(f"[display]\nrotate = 90\nmirror = true\n{PANEL}")
    rom = atari2600.savekey_rom(b"TURNED")
    with copied_in(arcade, "Turned", rom):
        arcade.ask("launch", "atari2600/Turned")
        expect()
        arcade.ground(STICK["fire"])
        expect("left fire")
        arcade.let_go(STICK["fire"])
        expect()
        # The keyboard takes another path than the pads: through Sway.
        keyboard = "/sys/class/input/$(basename $fd)/device/name"
        held = f"for fd in $(readlink /proc/$(pgrep -x sway)/fd/*); do cat {keyboard}; done"
        assert "Cabinet Keyboard" in guest.attempt(held).out

        arcade.ground(CONSOLE["start1"])
        status = arcade.await_status(screen="menu", display="kmsdrm")
        arcade.let_go(CONSOLE["start1"])

    assert status["faults"].keys() <= {"sound"}
    assert guest.attempt("pgrep -x -r R,S,D,T 'stella|sway'").out == ""
    saved = "/var/lib/cabinet/programs/saves/atari2600/Turned.a26/nvram/savekey_eeprom.dat"
    assert guest.run(f"head -c 6 {saved}") == "TURNED"
    menu = guest.screen("turned-menu")
    until(guest.screen, lambda screen: screen != menu)
