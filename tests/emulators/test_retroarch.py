"""Debian's RetroArch and its cores, with the NES's and the Game Boy's profiles."""

import pytest
from msgspec.structs import replace
from PIL import ImageOps

from cabinet.emulators.loading import load_profile
from cabinet.emulators.profile import Control
from drivers.controls import DIRECTIONS
from tests.emulators import nintendo
from tests.emulators.roms import grid_box

pytestmark = pytest.mark.emulator
STICK = {each: each for each in DIRECTIONS} | {"fire": "a", "back": "b"}
SYSTEMS = [("nes", ".nes", nintendo.nes_rom, 2), ("gameboy", ".gb", nintendo.game_boy_rom, 1)]


@pytest.mark.parametrize(("system", "extension", "rom", "players"), SYSTEMS)
def test_each_control_arrives_and_quitting_saves(arcade, system, extension, rom, players):
    name = f'Folder "A"/--menu #1.zip#\n{extension.upper()}'
    game = arcade.play(system, name, rom())

    for player in range(1, players + 1):
        game.check({f"stick{player}.{each}": f"{player} {to}" for each, to in STICK.items()})
        # RetroArch's default bindings would add a turbo button, which comes and goes.
        game.check({f"console.start{player}": f"{player} start"}, repeats=10)
        hand = {"key_enter": "start", "key_clear": "select", "disc_nne": "up"}
        game.check({f"hand{player}.{each}": f"{player} {to}" for each, to in hand.items()})
    game.check({"console.select": "1 select", "ecs.space": "1 a"})
    game.quit()

    [save] = (arcade.state / "saves" / system / name).iterdir()
    assert (save.suffix, save.read_bytes()[0]) == (".srm", nintendo.SAVED)
    arcade.play(system, name, rom()).expect("saved")


def test_an_owners_profile_can_give_each_action_several_buttons(arcade):
    buttons = ["fire", "back", *(f"button{n}" for n in range(3, 9))]
    actions = dict(zip(buttons, ["a", "b", "select", "start"] * 2, strict=True))
    controls = {button: Control("Label", action) for button, action in actions.items()}
    profile = replace(load_profile("nes"), controls=controls)
    game = arcade.play("nes", "Game.nes", nintendo.nes_rom(), profile)

    game.check({f"stick2.{each}": f"2 {to}" for each, to in actions.items()}, repeats=3)


def test_in_a_window_the_pcs_keys_play(arcade):
    game = arcade.play("nes", "Game.nes", nintendo.nes_rom(), windowed=True)

    keys = {"SPACE": "a", "X": "b", "ENTER": "start", "LEFTSHIFT": "select", "LEFT": "left"}
    game.check_keys({f"KEY_{key}": f"1 {button}" for key, button in keys.items()})


def test_the_reset_switch_resets_the_nes(arcade):
    game = arcade.play("nes", "Game.nes", nintendo.nes_rom())
    game.check({"stick1.fire": "1 a"})

    game.set("console.reset", True)

    game.expect("saved")


@pytest.mark.parametrize(
    ("rotate", "mirror"), [(0, False), (90, False), (180, False), (270, True), (0, True)]
)
def test_the_picture_is_turned_and_mirrored_as_the_cabinets_is(arcade, rotate, mirror):
    rom = nintendo.game_boy_rom()
    game = arcade.play("gameboy", "Game.gb", rom, rotate=rotate, mirror=mirror)

    def upright():
        picture = game.screen().rotate(rotate, expand=True)
        return ImageOps.mirror(picture) if mirror else picture

    game.look = lambda: rom.read(upright())
    game.check({"stick1.right": "1 right"})
    left, top, right, bottom = grid_box(upright())
    assert (right - left) / (bottom - top) == pytest.approx(8 / 2, rel=0.05)  # square cells
