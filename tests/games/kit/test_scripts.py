"""Text that the pixel font lacks, drawn with the fonts that are installed."""

import ctypes.util
import os
import subprocess
import sys

import pygame
import pytest

from games.kit import lettering, pango, system_fonts
from games.kit.canvas import picture
from games.kit.colours import BLACK, WHITE

pytestmark = pytest.mark.skipif(
    not (ctypes.util.find_library("pangocairo-1.0") or os.environ.get("CI")),
    reason="needs Debian's libpangocairo-1.0-0",
)


def needs_font_for(text):
    if missing := system_fonts.undrawable(text):
        reason = f"needs {system_fonts.packages_for(missing)}"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def ink(text):
    image = lettering.render_with_margins(text, WHITE, 2, False)
    return pygame.mask.from_surface(image.subsurface(image.get_bounding_rect()), 100)


def left_to_right(line, words):
    """The words in the order in which their pictures appear in the picture of the line."""
    whole = ink(line)

    def position(word):
        part = ink(word)
        across, down = (1 + a - b for a, b in zip(whole.get_size(), part.get_size(), strict=True))
        places = [(x, y) for x in range(-1, across + 1) for y in range(-1, down + 1)]
        best = max(places, key=lambda place: whole.overlap_area(part, place))
        assert whole.overlap_area(part, best) > 0.9 * part.count(), f"{word} is not in {line}"
        return best[0]

    return sorted(words, key=position)


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("מהי בירת צרפת", ["צרפת", "בירת", "מהי"]),
        ("عاصمة مصر", ["مصر", "عاصمة"]),
        ("בשנת ١٩٦٩ Нева Волга נחתה", ["נחתה", "Нева", "Волга", "١٩٦٩", "בשנת"]),
        ("Нева בירת צרפת Волга", ["Нева", "צרפת", "בירת", "Волга"]),
    ],
)
def test_words_run_in_the_direction_of_their_script(line, order):
    needs_font_for(line)
    assert left_to_right(line, line.split()) == order


def test_arabic_letters_join():
    needs_font_for("سمح")
    assert len(ink("سمح").connected_components()) == 1


def test_stacked_vietnamese_accents_use_the_same_font_as_the_other_vietnamese_letters():
    for letter in "ếộ":
        assert lettering.width(f"Hu{letter}", 2) == system_fonts.width(f"Hu{letter}", 14, False)


def test_a_devanagari_conjunct_is_one_shape():
    needs_font_for("क्ष")
    assert lettering.width("क्ष", 2) < 0.8 * lettering.width("कष", 2)


def test_a_wrapped_line_keeps_the_direction_of_its_paragraph():
    needs_font_for("הירח")
    _, second = lettering.wrap("בשנתבשנתבשנתבשנת Нева הירח", 200, 2)
    assert left_to_right(second, ["Нева", "הירח"]) == ["הירח", "Нева"]


def test_thai_wraps_between_words_and_keeps_its_tall_marks():
    words = ["ประเทศ", "ไทย", "มี", "เมือง", "หลวง", "ชื่อ", "อะไร"]
    text = "".join(words)
    needs_font_for(text)
    lines = lettering.wrap(text, 100, 2)
    assert len(lines) > 2
    assert "".join(lines) == text
    assert all(line.startswith(tuple(words)) and line.endswith(tuple(words)) for line in lines)
    assert lettering.render_with_margins("ชื่อ", WHITE, 2, False).get_bounding_rect().top > 0


@pytest.mark.parametrize("text", ["そりを引く動物は、何でしょうか。", "中国的首都，是哪个城市？"])
def test_japanese_and_chinese_wrap_but_never_before_punctuation(text):
    for room in range(60, 200, 20):
        lines = lettering.wrap(text, room, 2)
        assert "".join(lines) == text
        assert all(lettering.width(line, 2) <= room and line[0].isalpha() for line in lines)


def test_emoji_are_in_colour_beside_the_pixel_font_and_cast_a_plain_shadow():
    needs_font_for("🦁")
    canvas, plain = picture(100, 40), picture(100, 40)
    width = canvas.text("Lion 🦁", (0, 10), size=2)
    letters = (0, 0, plain.text("Lion", (0, 10), size=2), 40)

    assert pygame.image.tobytes(canvas.part(letters).surface, "RGB") == pygame.image.tobytes(
        plain.part(letters).surface, "RGB"
    )
    red, _, blue, _ = pygame.transform.average_color(canvas.surface, (width - 20, 10, 16, 14))
    assert red > 2 * blue
    shadow = lettering.silhouette("🦁", BLACK, 2, False)
    assert pygame.transform.average_color(shadow)[:3] == BLACK


def test_shortening_never_splits_an_emoji():
    flag = "🇫🇷"
    assert lettering.shorten(flag * 9, 90, 2) in {flag * count + "…" for count in range(1, 9)}


def test_a_missing_font_is_named_by_its_package_without_pygame(tmp_path):
    fonts = tmp_path / "fonts.conf"
    fonts.write_text(
        "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir>"
        f"<cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    program = (
        "import sys; from games.kit.system_fonts import *\n"
        "missing = undrawable('Café Нева פריז 馬馬 🦁 भ')\n"
        "print(missing, *packages_for(missing), 'pygame' in sys.modules)"
    )
    environment = {**os.environ, "FONTCONFIG_FILE": str(fonts), "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", program], env=environment).decode()
    assert said == "馬🦁भ fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core False\n"


def test_no_package_is_named_for_a_character_that_no_font_has():
    assert system_fonts.undrawable("a\U0010fffd\u200d\n") == "\U0010fffd"
    assert system_fonts.packages_for("\U0010fffd") == []


def test_without_pango_cyrillic_is_still_drawn_and_the_library_is_named(monkeypatch):
    monkeypatch.setattr(pango, "_LIBRARY", "libmissing.so")
    monkeypatch.setattr(system_fonts, "_load_pango", system_fonts._load_pango.__wrapped__)
    monkeypatch.setattr(system_fonts, "_is_drawable", system_fonts._is_drawable.__wrapped__)

    assert system_fonts.render("Жук", WHITE, 14, False, 30, 20).get_bounding_rect().height > 12
    assert system_fonts.words("Жук и дом") == ["Жук ", "и ", "дом"]
    assert system_fonts.undrawable("Жук 馬") == "馬"
    assert system_fonts.packages_for("馬") == ["fonts-noto-cjk", "libpangocairo-1.0-0"]
