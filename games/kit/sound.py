"""Sounds, described as tones and made when they are first played."""

from array import array
from enum import IntEnum

from msgspec import Struct

from games.kit import synth

RATE = 44_100
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


class Wave(IntEnum):
    SINE = 0
    TRIANGLE = 1
    SQUARE = 2
    PULSE = 3
    SAW = 4
    NOISE = 5
    """Its pitch sets how bright the hiss is."""


class Tone(Struct, frozen=True):
    pitch: float
    """In hertz."""
    seconds: float
    wave: Wave = Wave.SQUARE
    start: float = 0.0
    slide_to: float | None = None
    level: float = 1.0
    """Beside the sound's other tones."""
    decay: float = 2.0
    """How fast it dies away: 0 holds, 5 is a pluck."""


class Sound(Struct, frozen=True):
    name: str
    tones: tuple[Tone, ...]
    loudness: float = 1.0
    """Every sound is brought to one loudness, and then scaled by this."""

    def __post_init__(self) -> None:
        # The compiled loops check no bounds, and they run where a game's errors are not caught.
        if not (isinstance(self.tones, tuple) and self.tones):
            raise ValueError(f"The sound {self.name!r} needs a tuple of one or more tones.")
        if not all(t.pitch > 0 and t.start >= 0 and t.seconds >= 0 for t in self.tones):
            raise ValueError(f"The sound {self.name!r} has a tone with no pitch or a time below 0.")

    def samples(self) -> bytes:
        """Signed 16-bit mono at `RATE`. It starts and ends at silence, and never clips."""
        seconds = max(tone.start + tone.seconds for tone in self.tones)
        mix = array("d", bytes(8 * (int(seconds * RATE) + 2)))
        for tone in self.tones:
            synth.add_tone(
                mix,
                int(tone.start * RATE),
                int(tone.seconds * RATE),
                tone.wave,
                tone.pitch / RATE,
                (tone.slide_to or tone.pitch) / RATE,
                tone.level,
                tone.decay,
            )
        pcm = array("h", bytes(2 * len(mix)))
        synth.level_out(mix, pcm, self.loudness)
        return pcm.tobytes()


def pitch(note: str) -> float:
    """The frequency of a note such as "A4", "F#5" or "Bb3"."""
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
    """Tones from text such as "C5 E5 - G5:3": a dash rests, and ":3" holds for three beats."""
    tones = []
    for word in notes.split():
        note, _, beats = word.partition(":")
        seconds = beat * float(beats or 1)
        if note != "-":
            tones.append(Tone(pitch(note), seconds, wave, start, level=level, decay=decay))
        start += seconds
    return tuple(tones)
