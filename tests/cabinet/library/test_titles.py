import pytest

from cabinet.library.roms import LETTERS
from cabinet.library.titles import letter_of, tidy_title
from tests.cabinet.library.folders import add_files, names


@pytest.mark.parametrize(
    ("stem", "title"),
    [
        ("Deep_Cave (World) [b1]", "Deep Cave"),
        ("Deep Cave (1983)(Nobody)[a][T+Eng (v2)]", "Deep Cave"),
        ("Cave of Echoes, The (USA, Europe)", "The Cave of Echoes"),
        ("Cave, The - Second Descent (Japan)", "The Cave - Second Descent"),
        ("Stop, Thief", "Stop, Thief"),
        ("deep_cave_of_the_moon_ii", "Deep Cave of the Moon II"),
        ("miner's x-ray", "Miner's X-Ray"),
        ("Dr. Cave Jr. v1.1", "Dr. Cave Jr. v1.1"),
        ("C.A.V.E.", "C.A.V.E."),
        ("(Prototype)", "(Prototype)"),
        ("Cafe\u0301 \t Cave\n", "Café Cave"),
        ("Caf\udce9", "Caf?"),
        ("<b>{0}%s &amp;", "<b>{0}%s &amp;"),
        ("_", "_"),
    ],
)
def test_a_file_name_is_tidied(stem, title):
    assert tidy_title(stem) == title


@pytest.mark.parametrize(
    ("title", "letter"),
    [
        ("The Cave", "C"),
        ("The", "T"),
        ("Élan", "E"),
        ("Ørn", "O"),
        ("'Splode", "S"),
        ("1942", "#"),
        ("!!!", "#"),
        ("洞窟", "…"),
    ],
)
def test_a_title_is_listed_under_its_letter(title, letter):
    assert LETTERS[letter_of(title)] == letter


def test_titles_are_sorted_as_people_sort_them(tmp_path):
    expected = ["8 Eels", "100 Eels", "Cave 2", "Cave 10", "The Deep", "Élan", "ELF", "Zoo", "洞窟"]
    add_files(tmp_path, *(f"{title}.nes" for title in expected))

    assert names(tmp_path) == expected


@pytest.mark.parametrize(
    ("files", "variants"),
    [
        (["Cave (USA) [!].nes", "Cave (Europe) [!].nes"], ["Cave (Europe)", "Cave (USA)"]),
        (["Cave (USA).nes", "Cave (USA) (Rev 1).nes"], ["Cave", "Cave (Rev 1)"]),
        (["Cave.nes", "Hacks/Cave.nes"], ["Cave", "Cave (Hacks)"]),
        (["Cave.nes", "Cave.zip"], ["Cave (nes)", "Cave (zip)"]),
        (["Cave.nes", "Cave.NES"], ["Cave", "Cave (#2)"]),
    ],
)
def test_roms_of_one_title_are_told_apart(tmp_path, files, variants):
    assert names(add_files(tmp_path, *files)) == variants
