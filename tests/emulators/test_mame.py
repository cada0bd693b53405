"""Debian's MAME, with the arcade profile. Its games run on ROMs that are nearly all zeros."""

import io
import json
import os
import re
import zipfile
from pathlib import Path

import pytest
from PIL import ImageOps

from cabinet.doctor import CHECKS
from cabinet.doctor.snapshot import DaemonUser, SystemSnapshot
from cabinet.emulators.mame_sets import describe_roms, run_mame
from cabinet.settings.schema import Program, Settings
from drivers.controls import DIRECTIONS
from tests.emulators.roms import code, grid_box

pytestmark = pytest.mark.emulator
BUTTONS = ("fire", "back", "button3", "button4", "button5", "button6")
# Space Invaders' video memory starts at the bottom left. This lights 8 x 8 pixels near there,
# and keeps the watchdog quiet.
DOT = b"".join(code("3e ff 32 {} 25", 2 + 32 * n) for n in range(8)) + code("d3 06 c3 00 00")


def add_set(arcade, file_name, without=(), program=b""):
    mame = arcade.system("arcade").find_program()
    listing = run_mame(mame, ["-listroms", Path(file_name).stem.lower()])
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, size in dict(re.findall(r"^(\S+) +(\d+) ", listing, re.M)).items():
            if name not in without:
                archive.writestr(name, program.ljust(int(size), b"\0"))
            program = b""  # it goes in the first file alone
    return arcade.add(arcade.roms / file_name, data.getvalue())


def add_probe(arcade):
    """Put a plug-in in the home folder, and return the file in which it reports what it sees."""
    plugins, report = arcade.folder / ".mame/plugins", arcade.folder / "probe.txt"
    about = {"plugin": {"name": "probe", "type": "plugin", "start": "true", "description": ""}}
    arcade.add(plugins / "probe/plugin.json", json.dumps(about).encode())
    arcade.add(plugins / "probe/init.lua", Path(__file__).with_name("mame_probe.lua").read_bytes())
    report.unlink(missing_ok=True)
    return report


def play(arcade, file_name, program=b"", **settings):
    report = add_probe(arcade)
    rom = add_set(arcade, file_name, program=program)
    game = arcade.start(arcade.system("arcade"), rom, **settings)
    game.wait_for(report.exists, True)  # with no press, in spite of the wrong checksums
    game.look = lambda: set(report.read_text().split()[1:])
    game.volume_db = lambda: float(report.read_text().split()[0])
    return game


def test_four_players_with_their_coins_arrive_and_quitting_saves(arcade):
    game = play(arcade, "Four; $HOME/GAUNTLET.ZIP")

    for n, coin in enumerate(("coin", "coin2", "coin3", "coin4"), 1):
        game.check({f"stick{n}.{each}": f"P{n}_JOYSTICK_{each.upper()}" for each in DIRECTIONS})
        game.check({f"stick{n}.fire": f"P{n}_BUTTON1", f"console.{coin}": f"COIN{n}"})
    game.quit()

    saves = arcade.state / "saves/arcade/Four; $HOME/GAUNTLET.ZIP"
    assert (saves / "nvram/gauntlet/eeprom").stat().st_size
    assert (saves / "cfg/gauntlet.cfg").exists()


def test_six_buttons_and_start_arrive_and_no_coin_is_lost(arcade):
    game = play(arcade, "sf2.zip")

    for n in (1, 2):
        game.check({f"stick{n}.{each}": f"P{n}_BUTTON{k}" for k, each in enumerate(BUTTONS, 1)})
        game.check({f"console.start{n}": f"START{n}"})
    game.check({"console.select": "COIN1", "console.coin2": "COIN2", "console.coin3": "COIN1"})
    game.hold_key("KEY_5", "KEY_6", "KEY_9", "KEY_LEFTCTRL")  # by default, coins and button 1
    game.check({"stick1.up": "P1_JOYSTICK_UP"})


def test_in_a_window_the_pcs_keys_play(arcade):
    game = play(arcade, "invaders.zip", windowed=True)

    keys = {"SPACE": "P1_BUTTON1", "ENTER": "START1", "LEFTSHIFT": "COIN1"}
    game.check_keys({f"KEY_{key}": seen for key, seen in keys.items()})


def test_the_volume_follows_the_cabinets(arcade):
    game = play(arcade, "pacman.zip", volume=50)
    assert game.volume_db() == -12
    assert game.sound.has_played, "the sound went to another output"

    for step, key in enumerate(game.launch.change_volume(50, 60), 1):
        game.hold_key(key)
        game.wait_for(game.volume_db, -12 + step)
        game.hold_key()
        game.check({"stick1.up": "P1_JOYSTICK_UP"})
    assert game.volume_db() == -9
    game.quit()

    assert play(arcade, "pacman.zip", volume=100).volume_db() == 0


@pytest.mark.parametrize(("rotate", "mirror"), [(90, False), (180, True), (270, True)])
def test_the_picture_is_turned_and_mirrored_as_the_cabinets_is(arcade, rotate, mirror):
    game = play(arcade, "invaders.zip", DOT, rotate=rotate, mirror=mirror)

    def lit_corner():
        picture = game.screen().rotate(rotate, expand=True)
        picture = ImageOps.mirror(picture) if mirror else picture
        _, top, right, _ = grid_box(picture) or (0, 0, *picture.size)
        return right < picture.width / 2, top > picture.height / 2

    game.wait_for(lit_corner, (True, True))


def test_mame_gives_titles_and_names_the_sets_that_are_not_games(arcade):
    roms = [Path(f"/roms/{name}.zip") for name in ("PacMan", "neogeo", "qsound", "no_such", "-h")]

    facts = describe_roms(arcade.system("arcade"), roms)

    assert facts.titles[roms[0]] == "Pac-Man (Midway)"
    assert facts.titles.keys() == set(roms[:3])
    assert facts.not_games == set(roms[1:3])


def test_the_doctor_names_each_missing_rom(arcade, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(arcade.folder))
    add_set(arcade, "Complete/INVADERS.ZIP")
    pacman = add_set(arcade, "pacman.zip", without=["pacman.6e"])
    add_set(arcade, "mslug.zip", without=["sfix.sfix", "000-lo.lo"])
    arcade.add(arcade.roms / "galaga.zip", pacman.read_bytes()[:100])
    arcade.add(arcade.roms / "Pac-Man (USA).zip", pacman.read_bytes())
    (link := arcade.folder / "link").symlink_to(arcade.roms)
    settings = Settings(
        library=(arcade.system("arcade").table,),
        programs=(Program("Mine", ("mame", "-rompath", str(link), "pacman", "-window")),),
    )
    user = DaemonUser("me", os.geteuid(), frozenset(os.getgroups()))
    snapshot = SystemSnapshot(arcade.state, user, settings=settings)

    found = [*CHECKS["library"](snapshot), *CHECKS["programs"](snapshot)]

    assert {each.detail for each in found if each.cure and "uinput" not in each.detail} == {
        "Arcade: MAME has no game called Pac-Man (USA).zip.",
        "Arcade: galaga.zip has none of that game's files.",
        "Arcade: mslug.zip lacks the set neogeo.",
        "Arcade: pacman.zip lacks pacman.6e.",
        "Mine: the ROM set pacman lacks pacman.6e.",
    }


def test_a_game_runs_with_no_sound_card(arcade):
    play(arcade, "invaders.zip", output="unplugged").quit()
