from array import array
from itertools import pairwise

import pytest

from cabinet.daemon.music import MENU_THEME
from games.kit import catalogue, sounds
from games.kit.music import PEAK, ThemeRenderer, read_theme
from games.kit.sound import RATE
from tests.loudness import loudness, samples_of

BUILT_IN = {
    name: catalogue.load(entry).music
    for name, entry in catalogue.offered(catalogue.GAMES).items()
    if entry.module.startswith("games.")
}
THEMES = {"menu": MENU_THEME, **BUILT_IN}


def renderer(notes, more=""):
    voice = f'[[voices]]\nwave = "sine"\ndecay = 0\nnotes = "{notes}"\n'
    return ThemeRenderer(read_theme(f"beats_per_minute = 120\n{voice}{more}"))


def render(renderer, steps, tempo=1.0):
    return array("h", b"".join(renderer.next_block(tempo) for _ in range(steps // 8)))


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_is_long_leaves_room_for_two_effects_and_is_quieter_than_any(name):
    theme = ThemeRenderer(read_theme(THEMES[name]()))

    loop = render(theme, theme.steps)

    assert len(loop) > 25 * RATE
    assert PEAK / 2 < max(max(loop), -min(loop)) <= PEAK < 32_768 - 2 * 14_000
    assert loudness(loop[: 2 * RATE]) < loudness(samples_of(sounds.STEP)) - 3


def test_every_game_has_a_theme_of_its_own():
    assert len({theme() for theme in THEMES.values()}) == len(THEMES) >= 6


def test_a_note_crosses_blocks_and_loops_without_a_click_or_a_gap():
    samples = render(renderer("A3:3 A3:13"), 32)

    assert samples[: len(samples) // 2] == samples[len(samples) // 2 :]
    assert max(abs(a - b) for a, b in pairwise(samples)) < 1.2 * 8 * 220 / RATE * PEAK
    assert max(samples[RATE - 100 : RATE + 100]) > 0.9 * PEAK  # where the first block ends


def test_a_faster_tempo_shortens_the_loop_and_keeps_the_pitch():
    samples = render(renderer("A4:16"), 16, tempo=2)

    assert len(samples) == pytest.approx(RATE, abs=16)
    assert sum(a < 0 <= b for a, b in pairwise(samples)) == pytest.approx(440, abs=1)


@pytest.mark.parametrize(
    ("notes", "more", "message"),
    [
        ("C4:16 | C4:15", "", "voice 1, bar 2 has 15 steps, not 16"),
        ("H4:16", "", "voice 1, bar 1 has an invalid note: H4:16"),
        ("C4:20 C4:-4", "", "a note with no length"),
        ("C4:16", "level = 0", r"voices\[0\].level"),
        ("C4:16|-:16|-:16", '[[voices]]\nwave="saw"\nnotes="C4:16|-:16"', "2 bars do not divide"),
    ],
)
def test_an_invalid_theme_is_refused_with_the_place(notes, more, message):
    with pytest.raises(ValueError, match=message):
        renderer(notes, more)
