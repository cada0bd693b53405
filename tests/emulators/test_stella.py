"""Debian's Stella, with the Atari 2600's profile."""

from hashlib import md5

import pytest
from msgspec.structs import replace

from cabinet.emulators.loading import load_profile
from drivers.controls import DIRECTIONS, KEYPAD
from tests.emulators import atari2600

pytestmark = pytest.mark.emulator
SIDES = {1: "left", 2: "right"}


def test_both_joysticks_and_the_console_arrive(arcade):
    # Stella would read this file from beside the ROM, and exchange the two ports.
    rom = atari2600.joystick_rom()
    properties = f'"Cart.MD5" "{md5(rom.data).hexdigest()}"\n"Console.SwapPorts" "YES"\n""\n'
    arcade.add(arcade.roms / "-help.pro", properties.encode())
    game = arcade.play("atari2600", "-help.A26", rom)

    for player, side in SIDES.items():
        actions = {each: each for each in (*DIRECTIONS, "fire")} | {"back": "booster"}
        game.check({f"stick{player}.{each}": f"{side} {to}" for each, to in actions.items()})
        game.check({f"hand{player}.disc_ne": [f"{side} up", f"{side} right"]})
        game.check({f"hand{player}.top": f"{side} fire"})
    game.check({f"console.{each}": "reset" for each in ("reset", "start1", "start2")})
    game.check({"console.select": "select"})
    game.check({f"console.difficulty_{side}": f"{side} difficulty A" for side in SIDES.values()})
    latched = []
    for button, switch in enumerate(["left difficulty A", "right difficulty A", "black and white"]):
        game.set(f"stick1.button{button + 5}", True)
        game.expect(*(latched := [*latched, switch]))
    game.quit()


def test_a_difficulty_switch_that_is_already_closed_arrives(arcade):
    held = ["console.difficulty_right"]
    game = arcade.play("atari2600", "game.bin", atari2600.joystick_rom(), held=held)

    game.expect("right difficulty A")


def test_both_keypads_arrive_in_a_tagged_game(arcade):
    game = arcade.play("atari2600", "Game (USA, Keypad).bin", atari2600.keypad_rom())

    for player, side in SIDES.items():
        game.check({f"hand{player}.{key}": f"{side} {key}" for key in KEYPAD})


def test_four_players_fire_four_paddles(arcade):
    profile = load_profile("atari2600")
    profile = replace(profile, command=(*profile.command, "-bc", "PADDLES"))
    game = arcade.play("atari2600", "Game.bin", atari2600.joystick_rom(), profile)

    lines = ("left right", "left left", "right right", "right left")  # that their buttons share
    game.check({f"stick{player}.fire": line for player, line in enumerate(lines, 1)})


def test_quitting_writes_the_savekey(arcade):
    game = arcade.play("atari2600", "Game.a26", atari2600.savekey_rom(b"SCORE"))
    game.check({"stick1.fire": "left fire"})

    game.quit()

    eeprom = arcade.state / "saves/atari2600/Game.a26/nvram/savekey_eeprom.dat"
    assert eeprom.read_bytes().startswith(b"SCORE")


def test_in_a_window_the_pcs_keys_play(arcade):
    game = arcade.play("atari2600", "Game.bin", atari2600.joystick_rom(), windowed=True)

    keys = {"Z": "left fire", "UP": "left up", "ENTER": "reset", "RIGHTSHIFT": "select"}
    game.check_keys({f"KEY_{key}": seen for key, seen in keys.items()})
