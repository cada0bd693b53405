"""An invalid question is skipped with its line and reason. An invalid file is rejected."""

import contextlib
import io
import random
import zipfile
from pathlib import Path

import pytest

from cabinet.errors import CabinetError
from cabinet.questions import importer, limits
from cabinet.text import MEGABYTE

HEADER = "Question,A,B,C,D,Correct\n"
GOOD = "Good?,w,x,y,z,A\n"
AIKEN = "Good?\nA. w\nB. x\nC. y\nD. z\nANSWER: A\n"


@pytest.mark.parametrize(
    ("text", "where", "why"),
    [
        (HEADER + "Q?,True,False,,,A\n" + GOOD, "line 2", "2 options"),
        (HEADER + GOOD + "Q?,w,x,x,z,A", "line 3", '"x" appears twice'),
        (HEADER + GOOD + 'Q?,w,x,y,z,"A,C"', "line 3", "more than one"),
        (HEADER + GOOD + "Q?,w,x,y,z,E", "line 3", '"E" is not one of'),
        (HEADER + GOOD + "Q?,w,x,y,z,", "line 3", "no right answer"),
        (HEADER + GOOD + ",w,x,y,z,A", "line 3", "no question"),
        (HEADER + GOOD + "Red, or blue?,w,x,y,z,A", "line 3", "more cells than the header"),
        (HEADER + '"Open?,w,x,y,z,A\n' + GOOD, "line 2", "never closed"),
        (HEADER + GOOD + "Q?,w,x,y,Both A and B,A", "line 3", "shuffled"),
        (HEADER + GOOD + 'Q?,w,x,y,"A, B & C",A', "line 3", "by letter"),
        (HEADER + GOOD + "Q?,A cat,A dog,A bat,(a) and (b) only,A", "line 3", "by letter"),
        (HEADER + GOOD + "Q?,w,x,y,Both 1 and 2,A", "line 3", "shuffled"),
        (HEADER + GOOD + "Q?,w,x,y,None of the answers above.,A", "line 3", "by place"),
        (HEADER + GOOD + "Q?,w,x,y,The first two,A", "line 3", "by place"),
        (HEADER + GOOD + "Who? <img src=a.png>,w,x,y,z,A", "line 3", "picture"),
        (HEADER + GOOD + "Q\U0010fffd?,w,x,y,z,A", "line 3", "(U+10FFFD)"),
        pytest.param(
            HEADER + GOOD + "Q?," + " w" * 6000 + ",x,y,z,A", "line 3", "10,000", id="cell"
        ),
        ("[markdown]Who? ![](a.png) {=w ~x ~y ~z}\n\nGood? {=w ~x ~y ~z}", "line 1", "picture"),
        (HEADER + GOOD + "Why " * 200 + ",w,x,y,z,A", "line 3", "799 characters"),
        (HEADER + GOOD + f"Q?,w,x,y,{'MMMMMMMMMMMMMMMMMMM ' * 7},A", "line 3", "too long"),
        (HEADER + "Good?,w,x,y,z,w\nQ?,B,A,O,AB,A\n" + GOOD, "line 3", "another's letter"),
        ("Lost?\nA. w\nB. x\nC. y\nD. z\n" + AIKEN, "line 1", "no ANSWER line"),
        (AIKEN + "Q?\nA. w\nC. x\nANSWER: A", "line 7", "out of order"),
        ("Q? {T}\n\nGood? {=w ~x ~y ~z}", "line 1", "not multiple choice"),
        ("Q? {=w ~x\n\nGood? {=w ~x ~y ~z}", "line 1", "braces"),
        ("#Q Good?\n^ w\nA w\nB x\nC y\nD z\n\n#Q Q?\n^ v\nA w\nB x", "line 8", '"v" is not one'),
        ('[{}, {"text": "Good?", "answer": "w", "wrong": ["x", "y", "z"]}]', "question 1", "needs"),
    ],
)
def test_one_bad_question_is_skipped_and_does_not_affect_the_others(read, text, where, why):
    result = read(text)
    assert {(q.text, q.answer) for q in result.questions} == {("Good?", "w")}
    ((place, reason),) = [(skip.where, skip.why) for skip in result.skipped]
    assert place == where and why in reason


def archive(name, content):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n \n", "it is empty"),
        ("Dear Ann\nHow are you?\n", "no questions in a format"),
        ("Q?,w,x,y,z\nR?,w,x,y,z", "no header that Powerplay understands"),
        ("Question,A,B,C,D\nQ?,w,x,y,z", "line 1: no column says which answer is right"),
        ("Frage,A,B,C,D,Correct\nQ?,w,x,y,z,A", 'no column is headed "Question"'),
        ("Question,A,B,C,D,Correct,correct\nQ?,w,x,y,z,A,B", "two columns are headed"),
        (HEADER + "Q?,w,x,y,z,0\nR?,w,x,y,z,4", "count from 0 or from 1"),
        ("Question,A,B,C,D,Answer index\nQ?,w,x,y,z,2", "count from 0 or from 1"),
        ('{"response_code": 5, "results": []}', 'response code "5"'),
        ('{"results": [\n{"question": "Q', "line 2, column 14"),
        ("<quiz>\n<question>", "invalid or truncated .*line 2"),
        ('<?xml version="1.0"?><html/>', "not Moodle's"),
        ('<!DOCTYPE quiz [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><quiz>&b;</quiz>', "entities"),
        ("<!DOCTYPE html>\n<title>Sign in</title>", "a web page"),
        ("[]", "holds no questions"),
        pytest.param("[" * 100_000, "nested", id="nested"),
        pytest.param(random.Random(1).randbytes(4000), "not plain text", id="noise"),
        (b"\xd0\xcf\x11\xe0....", "old Office file"),
        (b"PK\x03\x04 and no more", "damaged or truncated"),
        pytest.param(archive("content.xml", "<ods/>"), "not an .xlsx", id="ods"),
    ],
)
def test_a_file_that_cannot_be_read_is_rejected_with_its_cause(read, content, cause):
    with pytest.raises(CabinetError, match=f"upload: .*{cause}"):
        read(content)


def test_a_file_past_fifty_megabytes_is_rejected_whether_or_not_it_is_compressed(read, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MAX_WORKBOOK_MEGABYTES * MEGABYTE + 1)
    with pytest.raises(CabinetError, match="over 50 MB"):
        importer.read(tmp_path / "huge.csv")
    with pytest.raises(CabinetError, match="unpacked, it is over 50 MB"):
        read(archive("xl/sharedStrings.xml", bytes(limits.MAX_WORKBOOK_MEGABYTES * MEGABYTE + 1)))


@pytest.mark.parametrize("rounds", [60, pytest.param(1500, marks=pytest.mark.long)])
@pytest.mark.parametrize(
    "sample", sorted(Path(__file__).with_name("samples").iterdir()), ids=lambda path: path.name
)
def test_a_damaged_file_gives_playable_questions_or_a_message(read, sample, rounds):
    rng, playable = random.Random(1), 0
    for _ in range(rounds):
        data = bytearray(sample.read_bytes())
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 9)] = rng.choices(b'\n,;"{}[]~=#^%\\A1 \xe9', k=2)
        with contextlib.suppress(CabinetError):
            for question in read(bytes(data)).questions:
                assert question.text and len({question.answer, *question.wrong} - {""}) == 4
                playable += 1
    assert playable
