"""Sounds, described as lists of tones and synthesised when they are first played."""

from array import array
from enum import IntEnum

from msgspec import Struct

from games.kit import synth

RATE = 44_100
"""Samples per second."""
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


class Wave(IntEnum):
    """The waveform of a tone."""

    SINE = 0
    TRIANGLE = 1
    SQUARE = 2
    PULSE = 3
    """A square wave that is high for a quarter of each cycle."""
    SAW = 4
    NOISE = 5
    """The tone's pitch sets how bright the noise is."""


class Tone(Struct, frozen=True):
    """One note of a `Sound`."""

    pitch: float
    """In hertz."""
    seconds: float
    """Its duration."""
    wave: Wave = Wave.SQUARE
    start: float = 0.0
    """Seconds from the start of the sound. Tones may overlap."""
    slide_to: float | None = None
    """The pitch at its end, in hertz, if it slides."""
    level: float = 1.0
    """Its amplitude, relative to the sound's other tones."""
    decay: float = 2.0
    """How fast it fades: 0 is sustained, and 5 is plucked."""

    def add_to(self, mix: "array[float]") -> None:
        """Add its samples to an array of doubles, which is lengthened if it is too short."""
        first, length = int(self.start * RATE), int(self.seconds * RATE)
        if first < 0:
            raise ValueError("A tone cannot start before 0.")
        mix.frombytes(bytes(mix.itemsize * max(0, first + length - len(mix))))
        steps = self.pitch / RATE, (self.slide_to or self.pitch) / RATE
        synth.add_tone(mix, first, length, self.wave, *steps, self.level, self.decay)


class Sound(Struct, frozen=True):
    """A sound effect or tune, for `Host.play`. Raises ValueError if its tones are invalid."""

    name: str
    """Identifies it in tests and error messages."""
    tones: tuple[Tone, ...]
    loudness: float = 1.0
    """Every sound is normalised to the same loudness, and then scaled by this."""

    def __post_init__(self) -> None:
        # The compiled loops check no bounds, and they run where a game's errors are not caught.
        if not (isinstance(self.tones, tuple) and self.tones):
            raise ValueError(f"The sound {self.name!r} needs a tuple of one or more tones.")
        if not all(t.pitch > 0 and t.start >= 0 and t.seconds >= 0 for t in self.tones):
            raise ValueError(f"The sound {self.name!r} has a tone with no pitch or a time below 0.")

    def samples(self) -> bytes:
        """Signed 16-bit mono PCM at `RATE`. It starts and ends in silence, and never clips."""
        seconds = max(tone.start + tone.seconds for tone in self.tones)
        mix = array("d", bytes(8 * (int(seconds * RATE) + 2)))
        for tone in self.tones:
            tone.add_to(mix)
        pcm = array("h", bytes(2 * len(mix)))
        synth.normalise(mix, pcm, self.loudness)
        return pcm.tobytes()


def pitch(note: str) -> float:
    """The frequency in hertz of a note such as "A4", "F#5" or "Bb3"."""
    semitones = _SEMITONES[note[0]] + note.count("#") - note.count("b") + 12 * (int(note[-1]) - 4)
    return 440 * 2 ** (semitones / 12)


def melody(
    notes: str,
    beat: float,
    wave: Wave = Wave.SQUARE,
    *,
    start: float = 0.0,
    level: float = 1.0,
    decay: float = 2.0,
) -> tuple[Tone, ...]:
    """Tones from text such as "C5 E5 - G5:3", where a dash is a rest and ":3" lasts three beats.

    `beat` is the length of a beat in seconds. The other arguments are as in `Tone`.
    """
    tones = []
    for word in notes.split():
        note, _, beats = word.partition(":")
        seconds = beat * float(beats or 1)
        if note != "-":
            tones.append(Tone(pitch(note), seconds, wave, start, level=level, decay=decay))
        start += seconds
    return tuple(tones)
