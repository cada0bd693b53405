"""Files that are easy to misread are read rightly, skipped, or refused with a `--columns` line."""

import shlex
from pathlib import Path

import openpyxl
import pytest

from cabinet.errors import CabinetError
from cabinet.questions import categories, importer
from cabinet.questions.importer import RefusedFileError
from games.kit import system_fonts

AWKWARD = Path(__file__).with_name("awkward")
PURRS = ("Which pet purrs?", "Cat", "Dog", "Fish", "Parrot")
GERMAN = "Frage;Richtig;Falsch 1;Falsch 2;Falsch 3\nWer schnurrt?;Katze;Hund;Fisch;Pferd\n"


@pytest.fixture(autouse=True)
def every_font_is_installed(monkeypatch):
    monkeypatch.setattr(system_fonts, "undrawable", lambda text: "")


def answers(result):
    return [question.answer for question in result.questions]


def offered_lines(error):
    """The values of --columns in a message, as a shell would read them."""
    lines = [line for line in str(error).splitlines() if line.lstrip().startswith("--columns")]
    return [shlex.split(line)[1] for line in lines]


@pytest.mark.parametrize(
    ("name", "first", "later_answers"),
    [
        ("html-cell-in-named-header.csv", PURRS, []),
        ("json-options-answer.json", PURRS, []),
        ("lettered-options.csv", PURRS, []),
        ("word-style.txt", PURRS, ["Dog"]),
        ("moodle.xml", PURRS, []),
        ("answer-is-wrong-header.csv", PURRS, ["2"]),
        ("the-trivia-api.json", PURRS, []),
        ("mcq-header.csv", PURRS, []),
        ("numbers-right-first.csv", ("How many legs has a bird?", "2", "4", "6", "8"), ["3"]),
        ("superscripts.gift", ("What is 10²?", "100", "20", "102", "12"), ["2⁵"]),
        (
            "polish-cp1250.csv",
            ("Które miasto leży nad Wisłą?", "Płock", "Łódź", "Poznań", "Wrocław"),
            [],
        ),
        (
            "turkish-cp1254.csv",
            ("En yüksek dağ hangisi?", "Ağrı", "Kaçkar", "Erciyes", "Uludağ"),
            [],
        ),
    ],
)
def test_a_file_is_read_rightly(name, first, later_answers):
    result = importer.read(AWKWARD / name)
    question = result.questions[0]
    assert (question.text, question.answer, *question.wrong) == first
    assert answers(result)[1:] == later_answers and not result.skipped


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        ("all-of-the-above.csv", ["by place", "by place", "by letter"]),
        ("picture-question.gift", ["picture"]),
        ("picture-column.csv", ["picture"]),
    ],
)
def test_questions_that_cannot_be_played_are_skipped_with_the_reason(name, reasons):
    result = importer.read(AWKWARD / name)
    assert not result.questions
    assert all(why in skip.why for why, skip in zip(reasons, result.skipped, strict=True))


@pytest.mark.parametrize(
    ("name", "right_answers"),
    [
        ("german-header.csv", ["Katze"]),
        ("japanese-header.csv", ["猫", "犬"]),
        ("headerless-right-first-then-level.csv", ["Cat", "Parrot", "Dog"]),
        ("german-right-first-then-level.csv", ["Katze", "Hund", "Pferd"]),
        ("header-becomes-question.csv", ["Katze", "Hund"]),
        ("spanish-joined-options.csv", ["gato"]),
        ("polish-header.csv", ["Kot"]),
    ],
)
def test_an_unclear_table_is_refused_and_the_first_line_offered_reads_it(name, right_answers):
    with pytest.raises(RefusedFileError, match="check the sample answers") as refusal:
        importer.read(AWKWARD / name)

    results = [importer.read(AWKWARD / name, columns=spec) for spec in offered_lines(refusal.value)]

    assert answers(results[0]) == right_answers and not results[0].skipped
    promised = [suggestion.answer for suggestion in refusal.value.suggestions]
    assert [answers(result)[0] for result in results] == promised


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Quizabend\n\n" + GERMAN, "Katze"),
        (GERMAN.replace(";", "|"), "Katze"),
        (GERMAN.replace("Frage", "L'énoncé $(x)").replace("Richtig", "a,b=c"), "Katze"),
        ("Frage;Falsch 1;Falsch 2;Falsch 3;Richtig\nWer?;Hund;Fisch;Pferd;Katze", "Katze"),
        ("Nr;Frage;Antwort 1;Antwort 2;Antwort 3;Antwort 4;Lösung\n1;Wer?;w;x;y;z;2", "x"),
        ("Question,A,B,C,D\nWho?,w,x,y,z", "w"),
        ("What is 2 + 2?,4,3,2,1,2\nWhat is 1 + 2?,3,4,2,1,1", "4"),
        ('[{"frage": "Wer?", "richtig": "Katze", "falsch": ["Hund", "Fisch", "Pferd"]}]', "Katze"),
        ('[{"frage": "Wer?", "wahl": ["w", "x", "y", "z"], "nummer": 0}]', "w"),
        ("Question,A,B,C,D,Answer index\nWho?,w,x,y,z,2", "x"),
    ],
)
def test_other_unclear_tables_get_a_line_that_reads_them(read, text, answer):
    with pytest.raises(RefusedFileError) as refusal:
        read(text)
    result = read(text, columns=offered_lines(refusal.value)[0])
    assert answers(result)[0] == answer and not result.skipped


def test_a_workbook_with_notes_and_a_german_sheet_gets_a_line_too(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Quizabend", "Freitag", "20 Uhr"])
    sheet = book.create_sheet("Fragen")
    for line in GERMAN.splitlines():
        sheet.append(line.split(";"))
    book.save(path := tmp_path / "quiz.xlsx")

    with pytest.raises(RefusedFileError) as refusal:
        importer.read(path)
    assert answers(importer.read(path, columns=offered_lines(refusal.value)[0])) == ["Katze"]


@pytest.mark.parametrize(
    "spec",
    [
        "question=Frage,right=2,wrong=3-5",
        " Question = frage , right=RICHTIG, wrong=Falsch 1-Falsch 3,",
        "question=1,right=Richtig,wrong=Falsch 1+4+5",
        "question=1,right=2,wrong=3,4,5",
    ],
)
def test_columns_are_named_by_heading_number_range_or_list(read, spec):
    (question,) = read(GERMAN, columns=spec).questions
    assert (question.answer, *question.wrong) == ("Katze", "Hund", "Fisch", "Pferd")


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("qestion=1,right=2,wrong=3-5", 'Did you mean "question"'),
        ("question=1,right=2", "needs question, and right and wrong or"),
        ("question=1,right=2,wrong=", "give wrong= once"),
        ("question=Frag,right=2,wrong=3-5", 'no column has that heading. Did you mean "frage"'),
        ("question=1,right=2,wrong=3-999999999", "columns are 1 to 5"),
        ("question=0,right=2,wrong=3-5", "columns are 1 to 5"),
        ("question=1,right=2,wrong=2-4", "column 2 twice"),
        ("question=1,right=2-3,wrong=4-5", "several columns for right"),
        ("question=1,options=2-4,correct=5,from=2", "0 or 1"),
    ],
)
def test_a_wrong_columns_option_is_explained(read, spec, cause):
    with pytest.raises(CabinetError, match=cause):
        read(GERMAN, columns=spec)


@pytest.mark.parametrize(
    "text",
    [
        "Question,Answer,Option 1,Option 2,Option 3\nWho?,B,w,x,y",
        "Question,Answer,Option 1,Option 2,Option 3\nWho?,2,w,x,y",
        "Question,Option 1,Option 2,Option 3,Answer\nHow many?,10,20,30,2",
    ],
)
def test_the_key_of_three_options_does_not_become_a_fourth(read, text):
    assert [skip.why for skip in read(text).skipped] == ["it has 3 options, and needs four"]


def test_the_summary_says_how_numbers_were_counted_and_its_line_can_change_that():
    result = importer.read(AWKWARD / "zero-based-no-zero.csv")
    (table,) = result.summary.tables
    assert "counting from 1" in table.keys and "from=0" in table.keys
    assert answers(result) == ["Dog", "Fish", "Cat"]

    result = importer.read(AWKWARD / "zero-based-no-zero.csv", columns=f"{table.spec},from=0")
    assert "counting from 0" in result.summary.tables[0].keys
    assert answers(result) == ["Cat", "Parrot", "Fish"]


def test_the_summary_says_how_school_grades_were_read():
    lines = list(importer.read(AWKWARD / "school-grade.csv").summary.lines())
    assert 'Grades, from 1 (easy) to 4 (expert): "4" is 4, "5" is not recognised.' in lines


def test_a_category_is_general_unless_it_clearly_names_another_subject():
    subjects = importer.read(AWKWARD / "categories.csv").summary.subjects
    assert {name: subject for name, subject in subjects.items() if subject != "general"} == {
        **dict.fromkeys(["World Cup", "Tennis", "Deportes"], "sport"),
        **dict.fromkeys(["Geografía", "Historia", "Flags"], "history"),
        "Animals of the World": "science",
    }
    assert subjects["Game of Thrones"] == "general"


@pytest.mark.parametrize(
    ("category", "subject"),
    [
        ("Entertainment: Video Games", "sport"),
        ("Games", "sport"),
        ("world", "history"),
        ("World War II", "history"),
        ("Space round", "science"),
        ("Space Jam", None),
        ("Techno music", "general"),
        ("Science fiction", "general"),
    ],
)
def test_a_word_that_is_common_in_titles_needs_its_context(category, subject):
    assert categories.subject_of(category) == subject


def test_a_script_with_no_font_is_skipped_with_the_package_to_install(monkeypatch):
    assert len(importer.read(AWKWARD / "scripts.csv").questions) == 8

    monkeypatch.setattr(system_fonts, "undrawable", lambda text: "馬" * ("馬" in text))
    (skip,) = importer.read(AWKWARD / "scripts.csv").skipped
    assert skip.where == "line 3" and "sudo apt install fonts-noto-cjk" in skip.why
