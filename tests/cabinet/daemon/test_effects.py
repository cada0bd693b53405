import threading
from contextlib import closing

import pygame
import pytest

from cabinet.daemon.effects import EffectsPlayer
from drivers.clock import VirtualClock
from drivers.screen.audio import Audio, AudioSpec
from games.kit import sounds
from games.kit.sound import Sound
from tests.daemons import eventually


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with (
        closing(Audio(AudioSpec(), VirtualClock())) as audio,
        closing(EffectsPlayer(audio)) as player,
    ):
        yield player


def test_a_long_sound_is_synthesised_once_and_not_on_the_frame_loop(player, monkeypatch):
    threads, played, samples = [], [], Sound.samples

    class Recorded(pygame.mixer.Sound):
        def play(self):
            played.append(self.get_raw())

    monkeypatch.setattr(pygame.mixer, "Sound", Recorded)
    monkeypatch.setattr(
        Sound, "samples", lambda sound: threads.append(threading.current_thread()) or samples(sound)
    )

    player.play(sounds.WIN)
    assert played == []
    eventually(lambda: player.update() or played)
    player.play(sounds.WIN)

    assert played == [samples(sounds.WIN)] * 2
    assert len(threads) == 1
    assert threads[0] is not threading.current_thread()
