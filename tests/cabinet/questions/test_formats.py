"""The same four questions in every format, and as people really save them."""

import base64
import csv
import datetime
import html
import json
import os
from pathlib import Path
from urllib.parse import quote, quote_plus

import openpyxl
import pytest

from cabinet.errors import CabinetError
from cabinet.questions import importer

SAMPLES = Path(__file__).parent / "samples"
TABLES = ("lettered.csv", "numbered.csv", "worded.tsv")
SAMPLE_QUESTIONS = [
    ("Which city, on the Limmat, is Switzerland's largest?", "Zürich", {"Genève", "Bern", "Basel"}),
    ('Who wrote "Les Misérables"?', "Victor Hugo", {"Émile Zola", "Molière", "Colette"}),
    ("How many players has a netball team?", "7", {"5", "6", "11"}),
    ("What is half of 5?", "2.5", {"1.5", "2", "3"}),
]
SUBJECTS_AND_GRADES = [("history", 2), ("general", 3), ("sport", 1), ("science", 1)]


def contents(result):
    assert not result.skipped
    return [(q.text, q.answer, set(q.wrong)) for q in result.questions]


def rows_of(name):
    lines = (SAMPLES / name).read_text("utf-8").splitlines()
    return list(csv.reader(lines, delimiter="\t" if name.endswith("tsv") else ","))


@pytest.mark.parametrize("name", [*TABLES, "opentdb.json"])
def test_a_files_own_categories_and_difficulties_become_subjects_and_grades(name):
    result = importer.read(SAMPLES / name, "sport", 4)
    assert [(q.subject, q.grade) for q in result.questions] == SUBJECTS_AND_GRADES


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir()))
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: b"".join(
            line.encode("cp1252" if "Gen" in line else "utf-8") for line in text.splitlines(True)
        ),
        lambda text: f"```text\n{text}```\n\0\0".encode(),
    ],
    ids=["clean", "bom-crlf", "1252-cr", "utf-16", "utf-16-unmarked", "mixed", "pasted"],
)
def test_the_format_is_detected_from_the_content_in_any_encoding(read, name, save):
    assert contents(read(save((SAMPLES / name).read_text("utf-8")))) == SAMPLE_QUESTIONS


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("kind", [",", ";", "\t", "xlsx"])
@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [["Quiz night, round 2; the questions"], [], *rows],
        lambda rows: [rows[0], [""] * len(rows[0]), *rows[1:3], [], rows[0], *rows[3:]],
        lambda rows: [[f" {cell.upper()} " for cell in rows[0]], *rows[1:]],
        lambda rows: [[cell.lower() if len(cell) == 1 else cell for cell in row] for row in rows],
        lambda rows: [["", *reversed(row)] for row in rows],
    ],
    ids=["title", "gaps", "upper-case", "lower-keys", "reversed"],
)
def test_a_table_reads_the_same_however_it_is_laid_out(read, table, name, kind, change):
    assert contents(read(table(change(rows_of(name)), kind))) == SAMPLE_QUESTIONS


@pytest.mark.parametrize(
    "text",
    [
        "Question,Option A,Option B,Option C,Option D,Answer\nWhy?,x,Right,y,z,RIGHT",
        "question,choice1,choice2,choice3,choice4,correctAnswer\nWhy?,x,Right,y,z,Option 2",
        "Question,A,B,C,D,Key\nWhy?,x,Right,y,z,b) Right",
        "Question,Answer,Option 1,Option 2,Option 3\nWhy?,Right,x,y,z",
        "Question,Options,Answer\nWhy?,x|Right|y|z,B",
        "question,correct_answer,incorrect_answers\nWhy?,Right,\"['x', 'y', 'z']\"",
        "Question #,Question Text,Question Type,Option 1,Option 2,Option 3,Option 4,Option 5,"
        "Correct Answer,Time in seconds\n1,Why?,Multiple Choice,x,Right,y,z,,2.0,30",
        "sep=;\nQuestion;A;B;C;D;Correct\n<p>Why?</p>;x;<b>Right</b>;y;z;B",
        "Why?,x,Right,y,z,B",
        "1,Why?,x,Right,y,z,Right",
        "Why? | Right | x | y | z",
        "Question,A,B,C,D,Answer\nWhy?,x,Right,y,z,Ｒｉｇｈｔ",
        "Question,Times correct,Correct answer,Wrong,Wrong,Wrong\nWhy?,12,Right,x,y,z",
        "Why?,B,x,Right,y,z",
        "Question,Option 0,Option 1,Option 2,Option 3,Answer\nWhy?,x,Right,y,z,1",
        "Question,A,B,C,D,Answer\n1. Why?,1. x,2. Right,3. y,4. z,Right",
        "Question,Options,Answer\nWhy?,b) Right|a) x|c) y|d) z,b",
        "Question,A,B,C,D,Answer,Image\nWhy?,x,Right,y,z,B,none",
        '{"data": [{"question": "Why?", "choices": ["x", "Right", "y", "z"], "answer": "B"}]}',
        '[{"question": "Why?", "options": {"A": "x", "B": "Right", "C": "y", "D": "z"},"key":"B"}]',
        '[{"question": "Why?", "answers": [{"text": "x"}, {"text": "Right", "isCorrect": true},'
        '{"text": "y", "isCorrect": false}, {"text": "z"}]}]',
        '[["Question", "Right", "Wrong", "Wrong", "Wrong"], ["Why?", "Right", "x", "y", "z"]]',
        "Round one\nWhy?\na) x\nb) Right\nc) y\nd) z\nAnswer: b",
        "$CATEGORY: top/Quiz\n::One::[html]<p>Why?</p>{~x#no ~%50%y\n\n=Right#yes ~z ####Because}",
        '// saved\n[{"Question":"Why?","correctAnswer":"Right","incorrectAnswers":["x","y","z",]}]',
    ],
)
def test_other_common_layouts_are_read(read, text):
    assert contents(read(text)) == [("Why?", "Right", {"x", "y", "z"})]


@pytest.mark.parametrize(
    "encode", [quote, quote_plus, lambda text: base64.b64encode(text.encode()).decode()]
)
def test_open_trivia_db_in_its_other_encodings_and_joined_end_to_end(read, encode):
    def recoded(value):
        if isinstance(value, list):
            return [recoded(item) for item in value]
        return encode(html.unescape(value))

    results = json.loads((SAMPLES / "opentdb.json").read_bytes())["results"]
    replies = [{"results": [{k: recoded(v) for k, v in record.items()}]} for record in results]
    result = read("\n".join(map(json.dumps, replies)))
    assert contents(result) == SAMPLE_QUESTIONS
    assert [(q.subject, q.grade) for q in result.questions] == SUBJECTS_AND_GRADES


def test_an_encoding_is_undone_only_once(read):
    record = {"question": "Is &amp;lt; 50%25 of &lt;b&gt;?", "correct_answer": "C++"}
    record["incorrect_answers"] = ["R&D", "a+b+c", "fish&notes"]
    expected = ("Is &lt; 50%25 of <b>?", "C++", {"R&D", "a+b+c", "fish&notes"})
    assert contents(read(json.dumps([record]))) == [expected]


def test_kahoots_template_counts_from_one_even_where_the_answers_are_numbers(read, table):
    header = ["", "Question - max 120 characters"]
    header += [f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)]
    header += ["Time limit (sec)", "Correct answer(s) - choose at least one"]
    rows = [["", "Quiz template"], header, [1, "2 + 2?", 4, 3, 2, 1, 20, 1], [2], [3]]
    assert contents(read(table(rows, "xlsx"))) == [("2 + 2?", "4", {"1", "2", "3"})]


def test_a_column_that_has_a_zero_and_no_four_counts_from_zero(read):
    result = read("Question,A,B,C,D,Correct\nOne?,w,x,y,z,0\nTwo?,w,x,y,z,3")
    assert [question.answer for question in result.questions] == ["w", "z"]


def test_cells_are_read_as_the_sheet_shows_them_and_every_sheet_is_read(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Sport round")
    sheet.append(["Question", "Right", "Wrong 1", "Wrong 2", "Wrong 3"])
    sheet.append(["One?", 0.25, 7, 1500, 1.5])
    sheet.append(["Two?", datetime.date(1969, 7, 20), 1969.0, True, 0.1 + 0.2])
    sheet.append(["Three?", datetime.date(2024, 2, 1), "1/3", "1/4", "1/5"])
    formats = {"B2": "0%", "C2": "000", "D2": '"$"#,##0.00', "E2": "# ?/?", "B4": "d-mmm"}
    for cell, pattern in formats.items():
        sheet[cell].number_format = pattern
    book.save(tmp_path / "book.xlsx")

    result = read((tmp_path / "book.xlsx").read_bytes())

    assert [(q.answer, *q.wrong, q.subject) for q in result.questions] == [
        ("25%", "007", "$1,500.00", "1 1/2", "sport"),
        ("20 July 1969", "1969", "True", "0.3", "sport"),
    ]
    assert [skip.why[:35] for skip in result.skipped] == ["cell B4 has been turned into a date"]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("A. A. Milne made whom?\nA. Right\nB. x\nC. y\nD. z\nANSWER: A", "A. A. Milne made whom?"),
        (
            "Who painted the\nMona Lisa?\nA. Right\nB. x\nC. y\nD. z\nANSWER: A",
            "Who painted the Mona Lisa?",
        ),
        ("[html]H<sub>2</sub>O, 1<sup>st</sup>?{=Right ~x ~y ~z}", "H₂O, 1st?"),
        ("e<sup>a+b</sup> or 2<sup>-1</sup>?{=Right ~x ~y ~z}", "e^(a+b) or 2⁻¹?"),
        ("[html]<!-- Word --><style>p</style>Why?{=Right ~x ~y ~z}", "Why?"),
        ("#Q Guess:\nA bird?\n^ Right\nA x\nB Right\nC y\nD z", "Guess: A bird?"),
        (r"Is 1 \= \{2\} {=Right ~x ~y ~z} or not?", "Is 1 = {2} _____ or not?"),
        (
            'Question,Right,Wrong,Wrong,Wrong\n"Hamlet" is whose?,Right,x,"y",z',
            '"Hamlet" is whose?',
        ),
        (
            "Question,Right,Wrong,Wrong,Wrong\nIs <b>&amp;</b> [red]?,Right,x,y,z",
            "Is <b>&amp;</b> [red]?",
        ),
        ("Question,Right,Wrong,Wrong,Wrong\nPok&eacute;mon?,Right,x,y,z", "Pokémon?"),
        ("Question,Right,Wrong,Wrong,Wrong\nСтолица?,Right,x,y,z".encode("cp1251"), "Столица?"),
        ("Question,Right,Wrong,Wrong,Wrong\n\x1b[1mЧто  это?\x1b[0m,Right,x,y,z", "Что это?"),
    ],
)
def test_unusual_questions_keep_their_text(read, text, question):
    assert contents(read(text)) == [(question, "Right", {"x", "y", "z"})]


@pytest.mark.parametrize(
    "options",
    [
        ("Cod", "Hake", "All of these", "None of these"),
        ("A and D", "B and C", "E and K", "B12 only"),
        ("A", "B", "O", "A or B"),
        ("1 and 2", "2 and 3", "3 and 5", "5 and 8"),
        ("R&B", "B&B", "D&D", "Jazz"),
        ("1. Mai", "2. Mai", "3. Mai", "4. Mai"),
        ("1.5", "2.5", "3.5", "4.5"),
        ("A. Lincoln", "B. Obama", "J. Adams", "G. Ford"),
        ("Above the clouds", "Below zero", "All above board", "Both"),
    ],
)
def test_options_that_only_resemble_labels_or_references_are_kept(read, table, options):
    rows = [["Question", "Right", "Wrong", "Wrong", "Wrong"], ["Which?", *options]]
    assert contents(read(table(rows, ","))) == [("Which?", options[0], set(options[1:]))]


def test_a_number_that_begins_only_one_question_is_part_of_it(read):
    result = read("1. FC Köln plays where? | a | b | c | d\nWhy? | a | b | c | d")
    assert result.questions[0].text == "1. FC Köln plays where?"


def test_moodle_xml_has_categories_formats_pictures_and_other_kinds_of_question(read):
    def question(text, fractions=(100, 0, 50, -25), kind="multichoice", text_format="html"):
        answers = "".join(
            f'<answer fraction="{fraction}"><text>{name}</text><feedback><text>No</text>'
            "</feedback></answer>"
            for fraction, name in zip(fractions, "wxyz", strict=True)
        )
        prompt = f'<questiontext format="{text_format}"><text>{text}</text></questiontext>'
        return f'<question type="{kind}">{prompt}{answers}</question>'

    result = read(
        '<quiz><question type="category"><category><text>$course$/top/Physics</text></category>'
        "</question>"
        + question("<![CDATA[<p>Is it 10<sup>3</sup>?</p>]]>")
        + question("Is &lt;b&gt; bold?", text_format="plain_text")
        + question("<p>Is it <b>so</b>?</p>")
        + question('<![CDATA[Who? <img src="@@PLUGINFILE@@/a.png">]]>')
        + question("Which two?", fractions=(50, 50, 0, 0))
        + question("Spell it", kind="shortanswer")
        + "</quiz>"
    )

    assert [q.text for q in result.questions] == ["Is it 10³?", "Is <b> bold?", "Is it so?"]
    assert {(q.answer, q.subject) for q in result.questions} == {("w", "science")}
    assert [(skip.where, skip.why[:16]) for skip in result.skipped] == [
        ("question 4", "it has a picture"),
        ("question 5", "more than one an"),
        ("question 6", "it is not multip"),
    ]


@pytest.mark.skipif(
    "CABINET_TRIVIA_SAMPLES" not in os.environ,
    reason="set CABINET_TRIVIA_SAMPLES to a folder of published files and a README of their counts",
)
def test_published_files_have_their_playable_counts():
    folder = Path(os.environ["CABINET_TRIVIA_SAMPLES"])
    rows = [line.split("|")[1:4] for line in (folder / "README.md").read_text("utf-8").splitlines()]
    rows = [row for row in rows if len(row) == 3 and row[1].strip().isdecimal()]
    assert rows
    for name, total, playable in rows:
        if not int(total):
            with pytest.raises(CabinetError, match="no questions"):
                importer.read(folder / name.strip())
            continue
        result = importer.read(folder / name.strip())
        counts = len(result.questions), len(result.skipped)
        assert counts == (int(playable), int(total) - int(playable)), name
