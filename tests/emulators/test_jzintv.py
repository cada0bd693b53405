"""jzIntv, with the Intellivision's profile. Debian has no package, so it must be on PATH."""

import pytest
from msgspec.structs import replace

from cabinet.emulators.loading import load_profile
from cabinet.emulators.run_folder import BIOS
from drivers.bridge.keymaps import KEYMAPS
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


def test_in_a_window_the_pcs_keys_play(arcade):
    add_bios(arcade)
    game = arcade.play("intellivision", "ecs/Game.int", intellivision.cartridge(), windowed=True)

    keys = {"SPACE": "top", "X": "lower_left", "UP": "disc_n", "5": "key_5", "ENTER": "key_enter"}
    game.check_keys({f"KEY_{key}": lines("left", control) for key, control in keys.items()})
    game.check_keys({"KEY_F7": [], "KEY_X": "x"})


def test_the_keymap_of_cabinet_bridge_works_as_its_comment_says(arcade):
    add_bios(arcade)
    keymap = arcade.add(arcade.folder / "a.kbd", "\n".join(KEYMAPS["jzintv"]()).encode())
    flags = keymap.read_text().splitlines()[1].replace("THIS_FILE", str(keymap)).split()[1:]
    profile = load_profile("intellivision")
    command = ("jzintv", "-q", "-z1", "-s1", *flags, f"--rom-path={BIOS}")
    profile = replace(profile, emulator="other", command=command)
    game = arcade.play("intellivision", "Game.int", intellivision.cartridge(), profile)

    game.hold_key("KEY_1", "KEY_2", "KEY_5", "KEY_6")  # both STARTs and both coins
    some = ("disc_nne", "disc_w", "key_enter", "lower_right")
    game.check({f"hand2.{control}": lines("right", control) for control in some})
