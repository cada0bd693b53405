"""Stella and jzIntv under Debian's Sway, which is a window on the X screen."""

import os
import shutil

import pytest
from PIL import ImageOps

from drivers.controls import ECS
from tests.cabinet.programs.conftest import guest, host  # noqa: F401
from tests.cabinet.programs.steps import run_until
from tests.cabinet.service.steps import page
from tests.emulators import atari2600, intellivision
from tests.emulators.roms import grid_box
from tests.emulators.test_from_the_menu import choose  # noqa: F401
from tests.emulators.test_jzintv import add_bios, lines

pytestmark = [
    pytest.mark.emulator,
    pytest.mark.skipif(not shutil.which("sway"), reason="needs Debian's sway"),
    pytest.mark.skipif(os.geteuid() == 0, reason="Sway 1.7 refuses to run as root"),
]


@pytest.fixture
def play(arcade, start_xvfb):
    arcade.display = start_xvfb("1024x768")  # the size of Sway's window

    def play(system, name, rom, rotate, mirror):
        def upright():
            picture = game.screen().rotate(rotate, expand=True)
            return ImageOps.mirror(picture) if mirror else picture

        def look():
            picture = upright()
            is_empty = picture.convert("L").getextrema()[0] > 0  # Sway's background is grey
            return None if is_empty else rom.read(picture)

        game = arcade.play(system, name, rom, rotate=rotate, mirror=mirror)
        game.upright, game.look = upright, look
        return game

    return play


def play_intellivision(arcade, play, rotate, mirror):
    add_bios(arcade)
    return play("intellivision", "ecs/Game.int", intellivision.cartridge(), rotate, mirror)


@pytest.mark.parametrize(("rotate", "mirror"), [(90, False), (270, True)])
def test_the_atari_2600_is_turned_and_saves(arcade, play, rotate, mirror):
    game = play("atari2600", "Game.a26", atari2600.savekey_rom(b"SCORE"), rotate, mirror)
    game.check({"stick1.fire": "left fire"})

    game.quit()

    eeprom = arcade.state / "saves/atari2600/Game.a26/nvram/savekey_eeprom.dat"
    assert eeprom.read_bytes().startswith(b"SCORE")


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_the_intellivision_is_turned_and_fills_the_screen(arcade, play, rotate, mirror):
    game = play_intellivision(arcade, play, rotate, mirror)

    game.check({"hand2.top": lines("right", "top")})
    left, top, right, bottom = grid_box(picture := game.upright())
    assert (right - left) / picture.width == pytest.approx(8 / 20, rel=0.1)  # cards in a row
    assert (right - left) / (bottom - top) == pytest.approx(256 / 345, rel=0.02)  # as if upright
    game.quit()


def test_the_ecs_keyboard_and_the_sound_pass_through(arcade, play):
    game = play_intellivision(arcade, play, 0, True)

    game.check({f"ecs.{key}": key for key in ECS})
    assert game.sound.next_swing() > 0
    game.quit()


@pytest.mark.parametrize(("system", "name"), [("atari2600", "a.a26"), ("intellivision", "a.rom")])
def test_the_failure_screen_has_the_emulators_own_reason(arcade, choose, system, name):  # noqa: F811
    add_bios(arcade)
    arcade.add(arcade.roms / name, b"<html>Not found</html>" * 100_000)
    cabinet = choose(system, "[display]\nrotate = 180\n")

    run_until(cabinet, lambda: page(cabinet) != "ProgramScreen")

    print(details := cabinet.shell.screen.failure.details)
    assert (cabinet.state.directory / "programs/.cache/emulator/sway.log").exists()
    assert details
    assert not any("sway" in line.lower() or "[wlr]" in line for line in details)
    assert cabinet.status["credits"] == 1
