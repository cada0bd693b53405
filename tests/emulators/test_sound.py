"""The volume and the sound output of each emulator that a test ROM can play a tone in."""

import statistics

import pytest

from tests.emulators import atari2600, intellivision, nintendo

pytestmark = pytest.mark.emulator
GAMES = [
    pytest.param("atari2600", "a.a26", atari2600.joystick_rom, id="stella"),
    pytest.param("gameboy", "a.gb", nintendo.game_boy_rom, id="retroarch"),
    pytest.param("intellivision", "a.int", intellivision.cartridge, id="jzintv"),
]


def steady_swing(game):
    """The size of the tone. On a loaded machine some blocks are partly silent."""
    game.expect()
    return statistics.median(game.sound.next_swing() for _ in range(31))


@pytest.mark.parametrize(("system", "name", "rom"), GAMES)
def test_the_tone_reaches_the_cabinets_output_at_its_volume(arcade, system, name, rom):
    for bios, data in intellivision.bios_files().items():
        arcade.add(arcade.bios / bios, data)

    full, low = (steady_swing(arcade.play(system, name, rom(), volume=v)) for v in (100, 40))

    assert low / full == pytest.approx(0.16, rel=0.15)


def test_stella_follows_the_volume_during_a_game(arcade):
    game = arcade.play("atari2600", "a.a26", atari2600.joystick_rom(), volume=20)
    before = steady_swing(game)

    for key in game.launch.change_volume(20, 40):
        game.hold_key(key)
        game.hold_key()

    game.wait_for(lambda: game.sound.next_swing() / before, pytest.approx(4, rel=0.15))


def test_retroarch_follows_the_volume_during_a_game(arcade):
    """It repeats a held key, so the number of steps would depend on the machine's load."""
    game = arcade.play("gameboy", "a.gb", nintendo.game_boy_rom(), volume=0)
    game.check({"stick1.fire": "1 a"})
    assert game.sound.has_played and game.sound.is_silent

    game.hold_key(*game.launch.change_volume(0, 10))
    before = steady_swing(game)
    game.hold_key(game.launch.change_volume(10, 20)[0])

    game.wait_for(lambda: game.sound.next_swing() > 4 * before, True)


@pytest.mark.parametrize(("system", "name", "rom"), GAMES)
def test_a_game_runs_with_no_sound_card(arcade, system, name, rom):
    for bios, data in intellivision.bios_files().items():
        arcade.add(arcade.bios / bios, data)

    game = arcade.play(system, name, rom(), output="unplugged")

    game.expect()
    game.quit()
