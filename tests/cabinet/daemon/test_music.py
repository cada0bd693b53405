"""The music player, and what SDL's real mixer makes of it."""

import sys
import time
from array import array
from types import SimpleNamespace

import pygame
import pytest

from cabinet.daemon.music import FADE_FRAMES, MENU_THEME, MusicPlayer
from drivers.clock import VirtualClock
from drivers.screen.audio import Audio, AudioSpec
from games.kit import catalogue, sounds
from games.kit.music import ThemeRenderer, read_theme
from games.kit.sound import RATE
from tests.daemons import eventually
from tests.loudness import loudness

TUNE = 'beats_per_minute = 300\n[[voices]]\nwave = "square"\ndecay = 0\nnotes = "A3:5 E4:11"'


class Speaker:
    """Takes one block of music each time that `needs_music` is set."""

    def __init__(self):
        self.blocks, self.level, self.stops, self.needs_music = [], 0, 0, True

    def open(self):
        pass

    def queue_music(self, samples):
        self.blocks.append(samples)
        self.needs_music = False

    def set_music_level(self, level):
        self.level = level

    def stop_music(self):
        self.stops += 1


@pytest.fixture
def speaker():
    return Speaker()


@pytest.fixture
def player(speaker):
    themes = {"tune": lambda: TUNE, "silent": None, "broken": lambda: TUNE.replace(":11", ":9")}
    themes["quitter"] = sys.exit
    games = {name: SimpleNamespace(music=theme) for name, theme in themes.items()}
    player = MusicPlayer(speaker, games)
    yield player
    player.close()


def next_block(player, speaker, game, tempo=1.0):
    speaker.needs_music = True
    eventually(lambda: player.update(game, tempo, 0.8) or not speaker.needs_music)
    return speaker.blocks[-1]


def run_fade(player, *wanted):
    for _ in range(FADE_FRAMES + 1):
        player.update(*wanted)


def test_a_theme_fades_in_follows_the_tempo_and_carries_on_after_a_pause(player, speaker):
    expected = ThemeRenderer(read_theme(TUNE))
    assert next_block(player, speaker, "tune") == expected.next_block()
    run_fade(player, "tune", 1, 0.8)
    assert speaker.level == pytest.approx(0.8)

    run_fade(player, "tune", 0, 0.8)

    assert (speaker.level, speaker.stops) == (0, 1)
    assert next_block(player, speaker, "tune", 1.5) == expected.next_block(1.5)


def test_another_screens_theme_starts_from_its_beginning_once_the_last_has_stopped(player, speaker):
    next_block(player, speaker, "tune")
    assert next_block(player, speaker, None) == ThemeRenderer(read_theme(MENU_THEME())).next_block()
    assert speaker.stops == 1


@pytest.mark.parametrize("wanted", [("silent", 1, 1), ("tune", 1, 0), ("tune", float("nan"), 1)])
def test_silence_synthesises_nothing(player, speaker, wanted):
    run_fade(player, *wanted)
    assert (speaker.blocks, speaker.level, player._block) == ([], 0, None)


def test_an_invalid_theme_is_a_fault_that_names_the_game_and_other_music_plays(player, speaker):
    eventually(lambda: player.update("broken", 1, 1) or player.fault)

    assert "broken cannot be played: voice 1, bar 1 has 14 steps" in player.fault
    assert next_block(player, speaker, "tune")


def test_a_theme_is_read_under_the_guard_that_interrupts_a_game(player):
    player.update("quitter", 1, 1)
    assert "quitter cannot be played: it called sys.exit()" in player.fault


@pytest.fixture
def recorder(tmp_path, monkeypatch):
    """A real `Audio` at full volume, whose mixer writes to a file, and a function to read that."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "mix.raw"))
    audio = Audio(AudioSpec(volume=100), VirtualClock())
    audio.open()

    def recording():
        eventually(lambda: not pygame.mixer.get_busy())
        audio.close()
        return (tmp_path / "mix.raw").read_bytes()

    yield audio, recording
    audio.close()


def test_the_mixer_joins_two_blocks_without_a_gap(recorder):
    audio, recording = recorder
    theme = ThemeRenderer(read_theme(TUNE))
    blocks = [theme.next_block(0.5), theme.next_block(3)]
    audio.set_music_level(1)

    for block in blocks:
        audio.queue_music(block)

    assert b"".join(blocks) in recording()


def test_stopping_the_music_discards_the_queued_block_too(recorder):
    audio, _ = recorder
    for _ in range(2):
        audio.queue_music(bytes(20 * RATE))

    audio.stop_music()

    assert audio.needs_music and not pygame.mixer.get_busy()


@pytest.mark.slow
@pytest.mark.parametrize(("attract", "is_heard"), [("false", False), ("true", True)])
def test_attract_mode_has_music_only_with_its_sound_on(start_daemon, tmp_path, attract, is_heard):
    config, mix = tmp_path / "music.toml", tmp_path / "mix.raw"
    config.write_text(f"[sound]\nattract = {attract}")
    variables = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": mix}
    daemon = start_daemon("run", "--simulate", "--config", config, **variables)

    if not is_heard:
        eventually(lambda: daemon.status["frames"] > 30)
        assert not any(mix.read_bytes())
        daemon.ask("menu")

    assert eventually(lambda: any(mix.read_bytes()))


@pytest.mark.long
@pytest.mark.parametrize("game", [None, *catalogue.offered(catalogue.GAMES)])
def test_the_mixer_plays_a_whole_loop_exactly_and_effects_stand_out_without_clipping(
    recorder, game
):
    audio, recording = recorder
    installed = catalogue.load_all()[0]
    read_text = installed[game].music if game else MENU_THEME
    if read_text is None:
        pytest.skip("this game has no music")
    theme = ThemeRenderer(read_theme(read_text()))
    blocks = [theme.next_block() for _ in range(theme.steps // 8 + 2)]
    player = MusicPlayer(audio, installed)

    def play(seconds):
        for _ in range(round(seconds * 60)):
            player.update(game, 1, 1)
            time.sleep(1 / 60)

    play(sum(map(len, blocks)) / 2 / RATE * 1.1 + 1)
    for pair in ((sounds.WIN, sounds.COIN), (sounds.START, sounds.REFUSE)):
        for effect in pair:
            audio.play(effect)
        play(1)
    player.close()
    mix = recording()

    # The first block fades in. The last two are the start of the second loop.
    end = mix.index(music := b"".join(blocks[1:])) + len(music)
    with_effects = array("h", mix[end:])
    assert max(map(abs, with_effects)) < 32_767
    assert loudness(with_effects) > loudness(array("h", music)) + 9
    print(game, max(map(abs, with_effects)), loudness(with_effects), loudness(array("h", music)))
