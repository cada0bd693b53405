"""Debian's RetroArch and its cores, with the NES's and the Game Boy's profiles."""

import pytest
from PIL import ImageOps

from drivers.controls import DIRECTIONS
from tests.emulators import nintendo
from tests.emulators.roms import grid_box

pytestmark = pytest.mark.emulator
STICK = {each: each for each in DIRECTIONS} | {"fire": "a", "back": "b", "button3": "select"}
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
