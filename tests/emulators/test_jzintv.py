"""jzIntv, with the Intellivision's profile. Debian has no package, so it must be on PATH."""

import pytest

from drivers.controls import ECS
from drivers.decoders.intellivision_codes import CODES
from tests.emulators import intellivision

pytestmark = pytest.mark.emulator


def add_bios(arcade, origin=0x5000):
    for name, data in intellivision.bios_files(origin).items():
        arcade.add(arcade.bios / name.upper(), data)


def lines(side, control):
    return [f"{side} {bit}" for bit in range(8) if CODES[control] >> bit & 1]


def test_both_controllers_and_the_ecs_keyboard_arrive(arcade):
    add_bios(arcade)
    game = arcade.play("intellivision", "ECS/-s0.INT", intellivision.cartridge())

    for player, side in enumerate(("left", "right"), 1):
        game.check({f"hand{player}.{control}": lines(side, control) for control in CODES})
        stick = {"up": "disc_n", "fire": "top", "button4": "key_1", "button6": "key_enter"}
        game.check({f"stick{player}.{each}": lines(side, to) for each, to in stick.items()})
    game.check({f"ecs.{key}": key for key in ECS})
    for switch in ("start1", "start2", "coin", "coin2", "select"):
        game.set(f"console.{switch}", True)
    game.check({"hand1.top": lines("left", "top")})
    game.set("console.reset", True)
    game.wait_for(lambda: game.look() == set(), False)  # it holds the machine in reset
    game.set("console.reset", False)
    game.expect()
    game.quit()


def test_a_cartridge_gets_its_memory_map_and_keeps_its_flash(arcade):
    add_bios(arcade, origin=0xD000)
    memory_map = "[mapping]\r\n$0000 - $0FFF = $D000 ; code\r\n[vars]\r\njlp = 3\r\njlp_flash = 2"
    arcade.add(arcade.roms / "GAME.CFG", memory_map.encode("utf-8-sig"))
    game = arcade.play("intellivision", "Game.bin", intellivision.cartridge(writes_flash=True))
    game.check({"hand1.top": lines("left", "top")})

    game.quit()

    flash = (arcade.state / "saves/intellivision/Game.bin/flash.jlp").read_bytes()
    assert flash.startswith(intellivision.JLP_SAVED.to_bytes(2))


def test_a_cartridge_that_does_not_ask_for_flash_gets_none(arcade):
    add_bios(arcade, origin=0x9000)  # the JLP's RAM would cover this
    arcade.add(arcade.roms / "Game.cfg", b"[mapping]\n$0000 - $0FFF = $9000\n")
    game = arcade.play("intellivision", "Game.bin", intellivision.cartridge())

    game.check({"hand1.top": lines("left", "top")})
    assert not any((arcade.state / "saves/intellivision/Game.bin").glob("*.jlp"))
