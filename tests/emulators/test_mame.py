"""Debian's MAME, with the arcade profile. Its games run on ROMs that hold only zeros."""

import io
import json
import re
import time
import zipfile
from pathlib import Path

import pytest

from cabinet.emulators.mame_sets import describe_roms, run_mame
from drivers.controls import DIRECTIONS

pytestmark = pytest.mark.emulator
BUTTONS = ("fire", "back", "button3", "button4", "button5", "button6")


def add_set(arcade, file_name, without=()):
    program = arcade.system("arcade").find_program()
    listing = run_mame(program, ["-listroms", Path(file_name).stem.lower()])
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, size in dict(re.findall(r"^(\S+) +(\d+) ", listing, re.M)).items():
            if name not in without:
                archive.writestr(name, bytes(int(size)))
    return arcade.add(arcade.roms / file_name, data.getvalue())


def play(arcade, file_name, **settings):
    """Start a game, with a plug-in in the owner's mame.ini that reports what it sees."""
    plugins, report = arcade.folder / "plugins", arcade.folder / "probe.txt"
    about = {"plugin": {"name": "probe", "type": "plugin", "start": "true", "description": ""}}
    arcade.add(plugins / "probe/plugin.json", json.dumps(about).encode())
    arcade.add(plugins / "probe/init.lua", Path(__file__).with_name("mame_probe.lua").read_bytes())
    ini = f"pluginspath /usr/share/games/mame/plugins;{plugins}\n"
    arcade.add(arcade.folder / ".mame/mame.ini", ini.encode())
    report.unlink(missing_ok=True)
    game = arcade.start(arcade.system("arcade"), add_set(arcade, file_name), **settings)

    def dismiss_warning():  # of the wrong checksums
        for pressed in (True, False):
            game.set("stick1.fire", pressed)
            time.sleep(0.1)
        return report.exists()

    game.wait_for(dismiss_warning, True)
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


def test_the_volume_follows_the_cabinets(arcade):
    game = play(arcade, "pacman.zip", volume=50)
    assert game.volume_db() == -12
    assert game.sound.swing is not None, "the sound went to another output"

    for step, key in enumerate(game.launch.change_volume(50, 60), 1):
        game.hold_key(key)
        game.wait_for(game.volume_db, -12 + step)
        game.hold_key()
        game.check({"stick1.up": "P1_JOYSTICK_UP"})
    assert game.volume_db() == -9
    game.quit()

    assert play(arcade, "pacman.zip", volume=100).volume_db() == 0


def test_mame_gives_titles_and_names_the_sets_that_are_not_games(arcade):
    roms = [Path(f"/roms/{name}.zip") for name in ("PacMan", "neogeo", "qsound", "no_such", "-h")]

    facts = describe_roms(arcade.system("arcade"), roms)

    assert facts.titles[roms[0]] == "Pac-Man (Midway)"
    assert facts.titles.keys() == set(roms[:3])
    assert facts.not_games == set(roms[1:3])
