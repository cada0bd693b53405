"""Plays sounds and music on the chosen output."""

import ctypes
import logging
import os
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import pygame
from cachetools import LRUCache
from msgspec import Struct
from pygame import mixer
from pygame._sdl2.audio import get_audio_device_names

from drivers.clock import SECOND, Clock
from drivers.screen import sdl
from drivers.screen.sound_outputs import SYSTEM_DEFAULT, SoundOutput, choose_outputs, list_outputs

SAMPLE_RATE_HZ = 44_100
_BUFFER_SAMPLES = 512
"""12 ms: short enough to feel instant, and long enough not to crackle on a Pi."""
_FIRST_RETRY_NS = 2 * SECOND
_MAX_RETRY_NS = 60 * SECOND
_SCAN_INTERVAL_NS = 2 * SECOND
_MUSIC_CHANNEL = 0
_EFFECT_CHANNELS = 8

log = logging.getLogger(__name__)


class Clip(Hashable, Protocol):
    """A sound that can be played."""

    def samples(self) -> bytes:
        """Signed 16-bit mono at `SAMPLE_RATE_HZ`."""


class AudioSpec(Struct, frozen=True):
    """The volume, from 0 to 100, and the output."""

    volume: int = 80
    device: str = ""
    """An output's name, label or card ID, or empty to choose automatically."""


class Audio:
    """The sound output. While none is available, sounds are skipped.

    It switches output as cards and screens are plugged in. `root` contains /proc, /sys and /etc.
    """

    def __init__(self, spec: AudioSpec, clock: Clock, root: Path = Path("/")) -> None:
        self._spec = spec
        self._clock = clock
        self._root = root
        self._candidates: list[SoundOutput] = []
        self._variables: dict[str, str] = {}
        self._is_open = False
        self._next_scan = self._next_try = 0
        self._retry_ns = _FIRST_RETRY_NS
        self._sounds: LRUCache[Clip, mixer.Sound] = LRUCache(96)
        self._music_blocks: deque[mixer.Sound] = deque(maxlen=3)
        """Kept so that SDL's audio thread never frees one."""
        self.output: SoundOutput | None = None
        """The output that was last opened, unless it has failed since."""
        self.fault: str | None = None

    def configure(self, spec: AudioSpec) -> None:
        if spec.device != self._spec.device:
            self.close()
            self.output = self.fault = None
        self._spec = spec

    def devices(self) -> list[SoundOutput]:
        """The outputs that `AudioSpec.device` can name."""
        if self._is_open and _uses_sound_server():
            return [SoundOutput(name, name) for name in get_audio_device_names(False)]
        return list_outputs(self._root)

    def program_environment(self) -> dict[str, str]:
        """The variables that send another program's sound to the same output."""
        self.open()
        return self._variables if self._is_open else {}

    def needs_samples(self, clip: Clip) -> bool:
        """Whether playing a clip now would call its `samples`."""
        self.open()
        return self._is_open and self._spec.volume > 0 and clip not in self._sounds

    def play(self, clip: Clip, samples: bytes | None = None) -> None:
        """Play a clip. Its `samples` can be given, if they were made ahead."""
        self.open()
        if self._is_open and self._spec.volume:
            if (sound := self._sounds.get(clip)) is None:
                sound = self._sounds[clip] = mixer.Sound(buffer=samples or clip.samples())
            sound.set_volume(self._gain)
            sound.play()

    @property
    def needs_music(self) -> bool:
        """Whether there is room for another block from `queue_music`."""
        return self._is_open and mixer.Channel(_MUSIC_CHANNEL).get_queue() is None

    def queue_music(self, samples: bytes) -> None:
        """Play samples, in a `Clip`'s format, from the instant that the previous block ends."""
        if self._is_open:
            self._music_blocks.append(mixer.Sound(buffer=samples))
            mixer.Channel(_MUSIC_CHANNEL).queue(self._music_blocks[-1])

    def set_music_level(self, level: float) -> None:
        """Set the music's share of the volume, from 0 to 1."""
        if self._is_open:
            channel, volume = mixer.Channel(_MUSIC_CHANNEL), self._gain * level
            if int(volume * 128) != channel.get_volume() * 128:  # setting it locks the mixer
                channel.set_volume(volume)

    def stop_music(self) -> None:
        """Discard the block that is playing, and the one that is queued."""
        while self._is_open and mixer.Channel(_MUSIC_CHANNEL).get_busy():
            mixer.Channel(_MUSIC_CHANNEL).stop()  # which starts the queued block

    def open(self) -> None:
        """Open the best working output, if a scan or a retry is due."""
        now = self._clock.now()
        if now >= self._next_scan:
            candidates = choose_outputs(self._spec.device, self._root, os.environ)
            if candidates != self._candidates:
                self.close()
                self._candidates, self._retry_ns = candidates, _FIRST_RETRY_NS
            self._next_scan = now + _SCAN_INTERVAL_NS
        if now < self._next_try:
            return
        if not self._is_open:
            self._open_best()
        elif self.output in self._candidates[1:] and not mixer.get_busy():
            self._close_mixer()  # to see whether a better output, which failed, works now
            self._open_best()

    def handle_event(self, event: pygame.event.Event) -> None:
        """Close the output if SDL reports that it was unplugged."""
        if event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture and self._is_open:
            self.close()
            self._postpone_retry()
            self._fail(self.output or SYSTEM_DEFAULT, "it was unplugged")

    def close(self) -> None:
        """Release the device until the next sound is played."""
        self._close_mixer()
        self._next_scan = self._next_try = 0

    @property
    def _gain(self) -> float:
        return (self._spec.volume / 100) ** 2

    def _close_mixer(self) -> None:
        self.stop_music()
        self._music_blocks.clear()
        self._sounds.clear()
        mixer.quit()
        self._is_open = False

    def _open_best(self) -> None:
        errors = []
        for output in self._candidates:
            try:
                self._open_output(output)
            except pygame.error as error:
                errors.append(str(error))
                continue
            if not self._spec.device and _uses_sound_server():
                output, self._variables = SYSTEM_DEFAULT, {}
            if output != self.output:
                log.info("Sound plays on %s.", output.label)
            self._is_open, self.output, self.fault = True, output, None
            break
        else:
            self._fail(self._candidates[0], errors[0])
        if errors:
            self._postpone_retry()
        else:
            self._retry_ns = _FIRST_RETRY_NS

    def _open_output(self, output: SoundOutput) -> None:
        name = None if output.card_id else output.name or None
        environments = self._environments_for(output)
        for variables in environments:
            try:
                with _quiet_alsa(), sdl.temporary_environment(variables):
                    mixer.init(SAMPLE_RATE_HZ, -16, 1, _BUFFER_SAMPLES, name, allowedchanges=0)
            except pygame.error:
                if variables is environments[-1]:
                    raise
            else:
                mixer.set_num_channels(1 + _EFFECT_CHANNELS)
                mixer.set_reserved(1)
                self._variables = variables
                return

    def _environments_for(self, output: SoundOutput) -> list[dict[str, str]]:
        """Sets of environment variables that select the output, to be tried in order."""
        if not output.card_id:
            return [{"SDL_AUDIO_DEVICE_NAME": output.name} if output.name else {}]
        # SDL reads AUDIODEV, and ALSA's own `default` reads the other two.
        card = {"ALSA_CARD": output.card_id, "ALSA_PCM_CARD": output.card_id}
        if self._spec.device and not os.environ.get("SDL_AUDIODRIVER"):
            card["SDL_AUDIODRIVER"] = "alsa"  # a desktop's sound server would ignore the choice
        return [card | {"AUDIODEV": name} for name in output.alsa_names]

    def _postpone_retry(self) -> None:
        self._next_try = self._clock.now() + self._retry_ns
        self._retry_ns = min(_MAX_RETRY_NS, self._retry_ns * 2)

    def _fail(self, output: SoundOutput, reason: str) -> None:
        fault = (
            f"No sound on {output.label} ({reason.rstrip('.')}). Check that it is plugged in, or "
            "choose another output in the service menu."
        )
        if self.fault is None:
            log.warning("%s", fault)
        self.output, self.fault = None, fault


def _uses_sound_server() -> bool:
    """Whether SDL has opened a desktop's sound server, which chooses the card itself."""
    return sdl.library().SDL_GetCurrentAudioDriver() in (b"pulseaudio", b"pipewire")


@contextmanager
def _quiet_alsa() -> Iterator[None]:
    """Discard this thread's messages from alsa-lib, which prints eight for one missing card."""
    try:
        alsa = ctypes.CDLL("libasound.so.2")
    except OSError:
        yield
        return
    # The library now stays loaded, and would not read the configuration of a new card.
    alsa.snd_config_update_free_global()
    discard = ctypes.CFUNCTYPE(None)(lambda: None)
    alsa.snd_lib_error_set_local(discard)
    try:
        yield
    finally:
        alsa.snd_lib_error_set_local(None)
