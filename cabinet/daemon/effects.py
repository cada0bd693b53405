"""Plays sound effects, and synthesises the long ones on another thread."""

from concurrent.futures import Future, ThreadPoolExecutor

from drivers.screen.audio import Audio, AudioSpec, Clip
from drivers.screen.sound_outputs import SoundOutput
from games.kit.sound import Sound

MAX_INLINE_SECONDS = 0.1
"""A sound whose tones add up to more than this would take too much of a frame to synthesise."""


class EffectsPlayer:
    """The machine's `Speaker`. The first time that a long sound is played, it starts a frame late.

    The synthesiser's loops release the GIL.
    """

    def __init__(self, audio: Audio) -> None:
        self._audio = audio
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="effects")
        self._waiting: dict[Clip, Future[bytes]] = {}

    @property
    def fault(self) -> str | None:
        return self._audio.fault

    def configure(self, spec: AudioSpec) -> None:
        self._audio.configure(spec)

    def devices(self) -> list[SoundOutput]:
        return self._audio.devices()

    def play(self, clip: Clip) -> None:
        is_long = (
            isinstance(clip, Sound) and sum(t.seconds for t in clip.tones) > MAX_INLINE_SECONDS
        )
        if not (is_long and self._audio.needs_samples(clip)):
            self._audio.play(clip)
        elif clip not in self._waiting:
            self._waiting[clip] = self._thread.submit(clip.samples)

    def update(self) -> None:
        """Call this each frame."""
        for clip, samples in list(self._waiting.items()):
            if samples.done():
                del self._waiting[clip]
                self._audio.play(clip, samples.result())

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
