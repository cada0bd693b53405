# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The sample loops behind `sound` and `music`. Not part of the plug-in API.

They are compiled, so that playing a sound for the first time does not delay a frame. They release
the GIL, for the threads that synthesise music and long sounds.
"""

import math
from collections.abc import MutableSequence

import cython

IS_COMPILED = cython.compiled

_RAMP_SAMPLES = 130  # a 3 ms fade at each end prevents clicks
_WINDOW_SAMPLES = 2205  # loudness is that of the loudest 50 ms
_LOUDNESS = 5200.0
_PEAK = 14000.0  # two sounds at their peaks still fit 16 bits


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)  # type: ignore[no-untyped-call]
def _waveform(wave: cython.int, phase: cython.double, hiss: cython.double) -> cython.double:
    if wave == 0:
        # Two parabolas: within 6% of a sine, and far cheaper.
        x: cython.double = 2 * phase - 1
        return 4 * x * (1 - abs(x))
    if wave == 1:
        return 4 * abs(phase - 0.5) - 1
    if wave == 2:
        return 1.0 if phase < 0.5 else -1.0
    if wave == 3:
        return 1.5 if phase < 0.25 else -0.5
    if wave == 4:
        return 2 * phase - 1
    return hiss


def add_tone(
    mix: MutableSequence[float],
    start: cython.int,
    length: cython.int,
    wave: cython.int,
    first_step: cython.double,
    last_step: cython.double,
    level: cython.double,
    decay: cython.double,
) -> None:
    """Add one tone to `mix`. A step is the fraction of a cycle that one sample covers."""
    if length < 1:
        return
    out = cython.declare(cython.double[:], mix)  # type: ignore[misc]
    slide: cython.double = math.pow(last_step / first_step, 1.0 / length)
    fade: cython.double = math.exp(-decay / length)
    ramp: cython.double = _RAMP_SAMPLES
    step: cython.double = first_step
    phase: cython.double = 0.0
    hiss: cython.double = 0.0
    smooth: cython.double = 0.0
    noise: cython.longlong = 1
    i: cython.int
    with cython.nogil:
        for i in range(length):
            phase += step
            if phase >= 1:
                phase %= 1.0
                noise = (noise * 48271) % 2147483647
                hiss = noise / 1073741823.5 - 1
            # A gentle low-pass filter softens square waves.
            smooth += 0.45 * (_waveform(wave, phase, hiss) - smooth)
            out[start + i] += smooth * level * min(1.0, i / ramp, (length - 1 - i) / ramp)
            step *= slide
            level *= fade


def normalise(
    mix: MutableSequence[float], pcm: MutableSequence[int], loudness: cython.double
) -> None:
    """Write `mix` to `pcm` at the standard loudness, scaled by `loudness`."""
    source = cython.declare(cython.double[:], mix)  # type: ignore[misc]
    count: cython.int = len(source)
    window: cython.int = min(_WINDOW_SAMPLES, count)
    energy: cython.double = 0.0
    loudest: cython.double = 0.0
    peak: cython.double = 0.0
    i: cython.int
    with cython.nogil:
        for i in range(count):
            energy += source[i] * source[i]
            if i >= window:
                energy -= source[i - window] * source[i - window]
            loudest = max(loudest, energy)
            peak = max(peak, abs(source[i]))
    if loudest > 0:
        gain: cython.double = min(loudness * _LOUDNESS / math.sqrt(loudest / window), _PEAK / peak)
        amplify(mix, pcm, gain)


def amplify(mix: MutableSequence[float], pcm: MutableSequence[int], gain: cython.double) -> None:
    """Fill `pcm` from the start of `mix`, multiplied by `gain`."""
    source = cython.declare(cython.double[:], mix)  # type: ignore[misc]
    out = cython.declare(cython.short[:], pcm)  # type: ignore[misc]
    count: cython.int = min(len(source), len(out))
    i: cython.int
    with cython.nogil:
        for i in range(count):
            out[i] = cython.cast(cython.short, source[i] * gain)
