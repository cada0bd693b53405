"""The sound card."""

import logging
from collections.abc import Hashable
from functools import lru_cache
from typing import Protocol

import pygame
from msgspec import Struct

from drivers.clock import SECOND, Clock

RATE = 44_100
BUFFER = 512
"""Samples: 12 ms, short enough to feel at once and long enough for a Pi not to crackle."""
FIRST_RETRY = 2 * SECOND
LAST_RETRY = 60 * SECOND

log = logging.getLogger(__name__)


class Clip(Hashable, Protocol):
    def samples(self) -> bytes:
        """Signed 16-bit mono at `RATE`."""


class AudioSpec(Struct, frozen=True):
    volume: int = 80
    device: str = ""
    """One of `Audio.devices`, or empty for the system's choice."""


class Audio:
    """Play goes on in silence while the device is missing."""

    def __init__(self, spec: AudioSpec, clock: Clock) -> None:
        self._spec = spec
        self._clock = clock
        self._open = False
        self._next_try = 0
        self._wait = FIRST_RETRY
        self.fault: str | None = None

    def configure(self, spec: AudioSpec) -> None:
        if spec.device != self._spec.device:
            self.close()
        self._spec = spec

    def devices(self) -> list[str]:
        from pygame._sdl2.audio import get_audio_device_names

        return get_audio_device_names(False) if self._open else []

    def play(self, clip: Clip) -> None:
        # Only when there is something to play, since ALSA complains aloud at each failure.
        self.open()
        if self._open and self._spec.volume:
            sound = _loaded(clip)
            sound.set_volume((self._spec.volume / 100) ** 2)
            sound.play()

    def open(self) -> None:
        if self._open or self._clock.now() < self._next_try:
            return
        try:
            pygame.mixer.init(RATE, -16, 1, BUFFER, self._spec.device or None, allowedchanges=0)
        except pygame.error as error:
            self._fail(str(error))
        else:
            self._open, self.fault, self._wait = True, None, FIRST_RETRY

    def notice(self, event: pygame.event.Event) -> None:
        """Follow SDL's news of sound devices."""
        if event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture and self._open:
            self.close()
            self._fail("the device was unplugged")

    def close(self) -> None:
        """Give the device up, until the next sound."""
        _loaded.cache_clear()
        pygame.mixer.quit()
        self._open, self._next_try = False, 0

    def _fail(self, reason: str) -> None:
        self._next_try = self._clock.now() + self._wait
        self._wait = min(LAST_RETRY, self._wait * 2)
        fault = (
            f"No sound ({reason}). Check sound.device, and that this user is in the audio group."
        )
        if self.fault is None:
            log.warning("%s", fault)
        self.fault = fault


@lru_cache(maxsize=96)
def _loaded(clip: Clip) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=clip.samples())
