"""`cabinet questions`, from the command line through to the game."""

import csv
import json
import os
import pty
import shlex
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from cabinet.cli import main
from cabinet.store import schema
from games.powerplay.questions import Subject, built_in
from tests.games.powerplay.gestures import fire, wait_for_answers

SAMPLES = Path(__file__).parents[1] / "questions" / "samples"
FORMULAS = ["=1+1", "@SUM(A1)", "+44", "-x", "'=quoted"]


@pytest.fixture
def run(tmp_path):
    def run(*words, code=0):
        words = ["questions", *map(str, words), "--state-dir", str(tmp_path / "state")]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run


def packs(run):
    return {
        pack["name"]: pack["questions"] for pack in json.loads(run("list", "--json").stdout)[1:]
    }


def test_check_prints_only_json_and_changes_nothing(run, tmp_path):
    report = json.loads(run("check", SAMPLES / "aiken.txt", "--json", "--grade", 3).stdout)
    assert report["skipped"] == []
    assert report["questions"][2] == {
        "text": "How many players has a netball team?",
        "answer": "7",
        "wrong": ["5", "6", "11"],
        "subject": None,
        "grade": 3,
    }
    assert not (tmp_path / "state").exists()


def test_check_with_no_file_checks_the_built_in_bank(run):
    report = json.loads(run("check", "--json").stdout)
    assert len(report["questions"]) >= 2400 and not report["skipped"]


@pytest.mark.parametrize("text", ["", "Question,Right,Wrong\nIs it?,Yes,No"])
def test_check_fails_if_nothing_is_playable_and_still_prints_json(run, tmp_path, text):
    (tmp_path / "none.csv").write_text(text)
    report = json.loads(run("check", tmp_path / "none.csv", "--json", code=1).stdout)
    assert not report["questions"] and len(report["skipped"]) == 1


def test_the_summary_names_the_encoding_and_an_option_overrides_it(run, tmp_path):
    text = (SAMPLES / "aiken.txt").read_text("utf-8")
    (windows := tmp_path / "windows.txt").write_text(text, "cp1252")
    (mac := tmp_path / "mac.txt").write_text(text, "mac-roman")

    assert "Encoding: ISO-8859-1" in run("add", windows).stdout
    added = run("add", mac, "--encoding", "mac-roman").stdout
    assert "Encoding: mac-roman" in added and "4 already there" in added
    assert json.loads(run("check", windows, "--json").stdout)["encoding"] == "ISO-8859-1"
    assert "not utf-8" in run("check", mac, "--encoding", "utf-8", code=1).stderr


@pytest.mark.parametrize("verb", ["check", "add"])
def test_the_output_starts_with_how_the_file_was_read(run, verb):
    lines = run(verb, SAMPLES / "numbered.csv").stdout.splitlines()
    assert lines[1:11] == [
        "Format: CSV.",
        "Encoding: utf-8. If that is wrong, give --encoding.",
        "Columns, headed by line 1:",
        '  question  2 "Question"',
        '  options   3 "Option 1", 4 "Option 2", 5 "Option 3", 6 "Option 4"',
        '  correct   7 "Correct Answer"',
        '  subject   8 "Topic"',
        '  grade     9 "Level"',
        '  ignored   1 "No."',
        "  To change that, edit: --columns "
        "'question=Question,options=3-6,correct=Correct Answer,subject=Topic,grade=Level'",
    ]
    assert [line.split()[1] for line in lines if "Right:" in line] == ["Zürich", "7", "2.5"]


def test_a_refusals_line_can_be_pasted_back_and_json_has_it_too(run):
    file = SAMPLES.with_name("awkward") / "german-header.csv"
    pasted = shlex.split(run("add", file, code=1).stderr.splitlines()[1])
    (suggestion,) = json.loads(run("check", file, "--json", code=1).stdout)["suggestions"]
    assert pasted == ["--columns", suggestion["spec"]]

    assert "Added 1" in run("add", file, *pasted).stdout
    summary = json.loads(run("check", file, *pasted, "--json").stdout)["summary"]
    assert summary["tables"][0]["columns"]["right"] == ['2 "Richtige Antwort"']
    assert summary["samples"][0]["answer"] == "Katze"


@pytest.mark.parametrize(("heading", "code"), [("Question", 0), ("Frage", 1)])
def test_control_characters_from_a_file_never_reach_the_terminal(run, tmp_path, heading, code):
    bad = "\x1b]0;\x07\x9b2J\u202e"
    rows = f"{heading},Right,Wrong,Wrong,Wrong,Topic,{bad}\nWhy{bad}?,{bad},x,y,z,{bad},1\n"
    (file := tmp_path / f"pack{bad}.csv").write_text(rows + f"Who?,{bad},{bad},y,z", "utf-8")
    output = run("add", file, "--encoding", "utf-8", code=code).output
    assert "pack\\x1b" in output and output.replace("\n", "").isprintable()


def test_childrens_and_ungraded_questions_are_stored_listed_and_exported_as_such(run, tmp_path):
    header = "Question,Right,Wrong,Wrong,Wrong,Grade\n"
    (tmp_path / "mine.csv").write_text(f"{header}One?,w,x,y,z,Ages 6-10\nTwo?,w,x,y,z,0")
    run("add", tmp_path / "mine.csv")
    run("export", tmp_path / "out.csv")

    listed = json.loads(run("list", "--json").stdout)[1]
    assert (listed["for_children"], listed["any_grade"], listed["any_subject"]) == (1, 1, 2)
    for option, other_grade in (((), None), (("--grade", 0), 0)):
        report = json.loads(run("check", tmp_path / "out.csv", "--json", *option).stdout)
        found = {q["text"]: (q["subject"], q["grade"]) for q in report["questions"]}
        assert found == {"One?": (None, 0), "Two?": (None, other_grade)}


def test_adding_twice_adds_once_whatever_the_format(run):
    assert "Added 4" in run("add", SAMPLES / "lettered.csv").stdout
    for name in ("lettered.csv", "gift.txt"):
        assert "4 already there" in run("add", SAMPLES / name, "--subject", "Sport").stdout
    assert packs(run) == {"lettered": 4}


def test_a_failed_import_changes_nothing(run, tmp_path):
    failed = run("add", SAMPLES / "aiken.txt", tmp_path / "missing.csv", code=1)
    assert "missing.csv: there is no such file" in failed.stderr
    assert packs(run) == {}


def test_an_import_that_fails_half_way_into_the_database_changes_nothing(run, tmp_path):
    database = schema.connect(tmp_path / "state" / schema.FILE)
    database.execute(
        "CREATE TRIGGER full BEFORE INSERT ON shelves WHEN new.shelf = 'science-1' "
        "BEGIN SELECT raise(FAIL, 'disk is full'); END"
    )
    database.close()
    assert "Nothing was changed" in run("add", SAMPLES / "lettered.csv", code=1).stderr
    assert packs(run) == {}


def test_a_pack_is_listed_by_its_own_name_and_can_be_removed(run):
    added = run("add", SAMPLES / "aiken.txt", "--name", "[red]Pub :zap:")
    assert "No subject for 4" in added.stdout
    assert "[red]Pub :zap:" in run("list").stdout
    assert "no pack called" in run("remove", "Pub", code=1).stderr
    assert "cannot be removed" in run("remove", "built-in", code=1).stderr
    run("remove", "[red]Pub :zap:")
    assert packs(run) == {}


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_an_export_holds_only_text_and_reads_back_the_same(run, tmp_path, suffix):
    records = [
        {
            "text": text,
            "answer": "-40",
            "wrong": ["007", "AT&amp;T", "<p>é</p>"],
            "subject": "sport",
            "grade": 4,
        }
        for text in FORMULAS
    ]
    (tmp_path / "odd.json").write_text(json.dumps(records))
    run("add", tmp_path / "odd.json")
    run("export", out := tmp_path / f"out{suffix}")

    if suffix == ".xlsx":
        assert {cell.data_type for row in openpyxl.load_workbook(out).active for cell in row} == {
            "s"
        }
    else:
        lines = out.read_text("utf-8-sig").splitlines()
        rows = list(csv.reader(lines, delimiter="," if suffix == ".csv" else "\t"))
        assert {row[0] for row in rows[1:]} == {f"'{text}" for text in FORMULAS}
    again = json.loads(run("check", out, "--json").stdout)["questions"]
    assert sorted(again, key=str) == sorted(records, key=str)


def test_an_export_replaces_a_file_only_with_force(run, tmp_path):
    (out := tmp_path / "mine.csv").write_text("precious")
    assert "No packs" in run("export", code=1).stderr
    assert "--force" in run("export", out, "--pack", "built-in", code=1).stderr
    assert out.read_text() == "precious"
    run("export", out, "--pack", "built-in", "--force")
    assert "Added 0" in run("add", out).stdout


def test_a_terminal_is_shown_a_progress_bar(tmp_path):
    ours, theirs = pty.openpty()
    words = ["questions", "add", SAMPLES / "aiken.txt", "--state-dir", tmp_path]
    command = [sys.executable, "-m", "cabinet", *words]
    subprocess.run(command, stderr=theirs, check=True, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    shown = os.read(ours, 65536)
    os.close(ours)
    assert b"Checking" in shown and b"100%" in shown


def test_a_running_cabinet_deals_from_a_pack_as_soon_as_it_is_added(cabinet, run, tmp_path):
    game = cabinet.start("powerplay", position="apollo heracles@d4 / zeus pan@h8 / 1")
    count = 5 * len(built_in(Subject.GENERAL, 1))
    (tmp_path / "ours.txt").write_text(
        "".join(f"Ours {n}? | Да | =x | <y> | z\n" for n in range(count))
    )
    run("add", tmp_path / "ours.txt", "--subject", "general", "--grade", 1)

    fire(cabinet.stick1)

    for _ in range(5):
        if not wait_for_answers(cabinet).text.startswith("Ours"):
            game = cabinet.start("powerplay", position=game.position)
            fire(cabinet.stick1)
    assert set(game.context.tablet.options) == {"Да", "=x", "<y>", "z"}
    cabinet.picture()
