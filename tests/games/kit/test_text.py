import string
from unittest.mock import patch

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.kit import font, lettering
from games.kit.canvas import picture


@pytest.mark.parametrize("face", [font.SMALL_FACE, font.MEDIUM_FACE])
def test_the_font_has_ascii_and_the_latin_of_europe_each_unlike_the_others(face):
    letters = string.printable[:94].replace("0", "") + "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿßÉÖÅčćęłńőşžğș"
    glyphs = [font.glyph(letter, face=face) for letter in letters]
    assert None not in glyphs
    assert len(set(glyphs)) == len(letters)
    assert all(-font.ABOVE <= y < face.capital + font.BELOW for g in glyphs for _, y in g.points)


def test_both_faces_have_the_same_characters():
    for character in map(chr, range(0x2800)):
        has_medium = font.glyph(character, face=font.MEDIUM_FACE) is not None
        assert has_medium == (font.glyph(character) is not None), character


@pytest.mark.parametrize(("size", "height"), [(1, 7), (lettering.MEDIUM, 10), (2, 14)])
def test_capitals_start_at_the_given_row_and_have_the_stated_height(size, height):
    canvas = picture(40, 40, clear=True)
    canvas.text("HE", (2, 9), size=size)
    drawn = canvas.surface.get_bounding_rect()
    assert (drawn.top, drawn.height, lettering.capital_height(size)) == (9, height, height)


def test_an_accent_typed_apart_and_curly_quotes_are_the_plain_ones():
    assert font.line("e\u0301 “it’s”") == font.line('é "it\'s"')


def test_other_scripts_are_drawn_and_not_as_question_marks():
    def drawn(text):
        return pygame.image.tobytes(lettering.render(text, (255, 255, 255), 2), "RGBA")

    assert any(drawn("Жук"))
    assert len({drawn("Жук"), drawn("Дом"), drawn("???")}) == 3


@settings(deadline=None, max_examples=40, derandomize=True)
@given(st.text(max_size=60), st.sampled_from([1, lettering.MEDIUM, 2]))
def test_any_text_is_drawn_as_wide_as_it_was_measured(text, size):
    assert picture(50, 20).text(text, (0, 5), size=size) == lettering.width(text, size)


@settings(deadline=None)
@given(st.text(string.ascii_letters + " é", max_size=200), st.integers(20, 300))
def test_wrapping_fits_and_loses_no_letter(text, room):
    lines = lettering.wrap(text, room)
    assert all(lettering.width(line) <= room for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(("room", "shown"), [(200, "Aphrodite"), (30, "Aphr…")])
def test_shortening(room, shown):
    assert lettering.shorten("Aphrodite", room) == shown


@given(st.text("il Wé", max_size=60), st.integers(5, 120), st.sampled_from([1, 1.5, 2]))
def test_adding_up_words_wraps_as_measuring_each_line_does(text, room, size):
    with patch.object(lettering, "_wrap_whole_words", return_value=[]):
        measured = lettering.wrap.__wrapped__(text, room, size)

    assert lettering.wrap.__wrapped__(text, room, size) == measured


def test_unlimited_room_leaves_one_line():
    assert lettering.wrap("No need to wrap", float("inf")) == ("No need to wrap",)
