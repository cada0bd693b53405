"""Looping themes, written as TOML and synthesised a block at a time while they play.

`Cartridge.music` returns a theme's text, and the cabinet does the rest.

```toml
beats_per_minute = 120

[[voices]]
wave = "pulse"
notes = "C5:2 E5:2 G5:4 -:4 G5:4 | A5:8 G5:8"
```
"""

import tomllib
from array import array
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.kit import synth
from games.kit.preparation import checkpoint
from games.kit.sound import RATE, Tone, Wave, melody

PEAK = 4700
"""The largest possible sample. Two sound effects at their peaks still fit 16 bits beside it."""
TEMPO_RANGE = (0.5, 3.0)
"""A tempo outside this range is taken as the nearest one within it."""

_STEPS_PER_BEAT = 4
_BLOCK_STEPS = 8
_PULSE_AMPLITUDE = 1.5
_MAX_BARS = 256


class Voice(Struct, frozen=True, forbid_unknown_fields=True):
    """One instrument, which plays one note at a time."""

    wave: Literal["sine", "triangle", "square", "pulse", "saw", "noise"]
    notes: str
    """As for `sound.melody`, in steps of a quarter of a beat, with `|` between bars. A voice with
    fewer bars than the longest repeats."""
    level: Annotated[float, Meta(gt=0, le=100)] = 1.0
    """Its amplitude, relative to the other voices."""
    decay: Annotated[float, Meta(ge=0, le=100)] = 2.0
    """How fast each note fades: 0 is sustained, and 5 is plucked."""
    slide: Annotated[float, Meta(ge=0.01, le=4)] = 1.0
    """Each note's pitch is multiplied by this over its length. A falling sine is a bass drum."""


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    """A piece of music that loops."""

    beats_per_minute: Annotated[float, Meta(ge=30, le=300)]
    voices: Annotated[tuple[Voice, ...], Meta(min_length=1, max_length=8)]
    beats_per_bar: Annotated[int, Meta(ge=1, le=16)] = 4


def read_theme(text: str) -> Theme:
    """Parse a theme. Raises ValueError, naming the key, if it is invalid."""
    checkpoint(needs_ms=4)
    try:
        return msgspec.convert(tomllib.loads(text), Theme)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None


class ThemeRenderer:
    """Synthesises a theme endlessly. Raises ValueError, naming the bar, if its notes are invalid.

    A note that outlasts its block carries on into the next, so blocks and loops join seamlessly.
    """

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._bar_steps = theme.beats_per_bar * _STEPS_PER_BEAT
        bars = [self._read_bars(number, voice) for number, voice in enumerate(theme.voices, 1)]
        longest = max(map(len, bars))
        self.steps = longest * self._bar_steps
        """The length of one loop."""
        self._tones_by_step: list[list[Tone]] = [[] for _ in range(self.steps)]
        for number, own in enumerate(bars, 1):
            if longest % len(own):
                raise ValueError(f"voice {number}'s {len(own)} bars do not divide {longest}")
            for index, bar in enumerate(own * (longest // len(own))):
                checkpoint()
                for tone in bar:
                    step, offset = divmod(index * self._bar_steps + tone.start, 1)
                    self._tones_by_step[int(step)].append(replace(tone, start=offset))
        self._gain = PEAK / sum(
            voice.level * (_PULSE_AMPLITUDE if voice.wave == "pulse" else 1)
            for voice in theme.voices
        )
        self._step = 0
        self._mix = array("d")

    def next_block(self, tempo: float = 1.0) -> bytes:
        """The next two beats as signed 16-bit mono PCM, at `tempo` times the written speed."""
        tempo = min(TEMPO_RANGE[1], max(TEMPO_RANGE[0], tempo))
        step_samples = round(RATE * 60 / (self._theme.beats_per_minute * tempo * _STEPS_PER_BEAT))
        step_seconds = step_samples / RATE
        for step in range(_BLOCK_STEPS):
            for tone in self._tones_by_step[(self._step + step) % self.steps]:
                start, seconds = (step + tone.start) * step_seconds, tone.seconds * step_seconds
                replace(tone, start=start, seconds=seconds).add_to(self._mix)
        self._step += _BLOCK_STEPS
        pcm = array("h", bytes(2 * _BLOCK_STEPS * step_samples))
        synth.amplify(self._mix, pcm, self._gain)
        del self._mix[: len(pcm)]
        return pcm.tobytes()

    def _read_bars(self, number: int, voice: Voice) -> list[list[Tone]]:
        """Each bar's tones, with their times in steps."""
        bars, wave = [], Wave[voice.wave.upper()]
        for index, notes in enumerate(voice.notes.split("|"), 1):
            checkpoint()
            place = f"voice {number}, bar {index}"
            if index > _MAX_BARS:
                raise ValueError(f"{place}: a theme has at most {_MAX_BARS} bars")
            try:
                # The extra note starts where the bar ends.
                *tones, end = melody(f"{notes} C4", 1, wave, level=voice.level, decay=voice.decay)
            except (KeyError, IndexError, ValueError):
                raise ValueError(f"{place} has an invalid note: {notes.strip()}") from None
            if end.start != self._bar_steps:
                raise ValueError(f"{place} has {end.start:g} steps, not {self._bar_steps}")
            if not all(tone.seconds > 0 and 0 <= tone.start < end.start for tone in tones):
                raise ValueError(f"{place} has a note with no length")
            bars.append([replace(tone, slide_to=tone.pitch * voice.slide) for tone in tones])
        return bars
