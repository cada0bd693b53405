import importlib
import math
import pkgutil
from array import array
from itertools import pairwise

import pytest

import games
from games.kit import sound, sounds
from games.kit.sound import RATE, Sound, Tone, Wave, pitch
from tests.kernels import plain


def every_sound():
    """Those that any game keeps in a module called `sounds`, singly or in collections."""

    def within(value):
        if isinstance(value, Sound):
            yield value
        elif isinstance(value, dict | tuple | list):
            for item in value.values() if isinstance(value, dict) else value:
                yield from within(item)

    for module in pkgutil.walk_packages(games.__path__, "games."):
        if module.name.endswith(".sounds"):
            for name, value in vars(importlib.import_module(module.name)).items():
                if name.isupper():
                    yield from within(value)


def test_every_sound_is_of_an_even_loudness_with_no_clipping_and_no_click_at_its_ends():
    found = set(every_sound())
    assert len(found) > 30
    for each in found:
        samples = array("h", each.samples())
        squares = [sample * sample for sample in samples[::5]]
        window = min(len(squares), RATE // 100)
        loudest = max(sum(squares[n : n + window]) for n in range(0, len(squares), 50)) / window
        decibels = 10 * math.log10(loudest / 32768**2)
        assert -29 < decibels < -12, each.name
        assert max(map(abs, samples)) < 16_384, each.name
        assert samples[0] == samples[-1] == 0, each.name
        assert max(map(abs, samples[:3] + samples[-3:])) < 500, each.name


@pytest.mark.parametrize("wave", [wave for wave in Wave if wave is not Wave.NOISE])
def test_a_tone_has_its_pitch(wave):
    samples = array("h", Sound("a", (Tone(pitch("A4"), 1, wave, decay=0),)).samples())
    rises = sum(a < 0 <= b for a, b in pairwise(samples))
    assert rises == pytest.approx(440, abs=1)


def test_the_plain_kernel_makes_the_same_sound(monkeypatch):
    hiss = Sound("hiss", (Tone(3000, 0.05, Wave.NOISE, slide_to=500), *sounds.CHOOSE.tones))
    compiled = array("h", hiss.samples())
    monkeypatch.setattr(sound, "synth", plain("games.kit.synth"))
    assert max(abs(a - b) for a, b in zip(compiled, array("h", hiss.samples()), strict=True)) <= 1
