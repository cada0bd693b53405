"""Large and pathological files are read or refused under a cap on memory and CPU time."""

import io
import json
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from openpyxl.xml.constants import SHEET_MAIN_NS

from cabinet.questions import importer
from cabinet.questions.limits import MAX_QUESTIONS, SAFE_TEXT_MEGABYTES, max_text_megabytes
from cabinet.text import MEGABYTE

MAX_PEAK_MEGABYTES = 250
HEADER = "Question,A,B,C,D,Correct\n"
WRONG_HEADER = "Question,Right,Wrong\n"
# Runs commands under the caps, and prints each one's last line of output and the peak memory.
SCRIPT = """
import collections, contextlib, json, re, resource, sys, tempfile
cpu_seconds, commands = int(sys.argv[1]), json.loads(sys.argv[2])
resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
resource.setrlimit(resource.RLIMIT_AS, (512_000_000, 512_000_000))
from cabinet.cli import main
endings = []
for words in commands:
    with tempfile.TemporaryFile("w+") as output:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            with contextlib.suppress(SystemExit):
                main(["questions", *words])
        output.seek(0)
        endings.append("".join(collections.deque(output, maxlen=5)))
peak_kilobytes = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
print(json.dumps([endings, peak_kilobytes * 1024, sum(resource.getrusage(0)[:2])]))
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


def run_capped(commands, cpu_seconds):
    commands = json.dumps([[*map(str, words)] for words in commands])
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, str(cpu_seconds), commands], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-1000:]
    endings, peak_bytes, used_seconds = json.loads(done.stdout)
    print(f"{peak_bytes / MEGABYTE:.0f} MB, {used_seconds:.1f} s")
    assert peak_bytes < MAX_PEAK_MEGABYTES * MEGABYTE
    return endings


def fill(start, unit, end="", count=None):
    """A file of the greatest size allowed, or with `count` units."""
    room = SAFE_TEXT_MEGABYTES * MEGABYTE - len((start + end).encode())
    return (start + unit * (count or room // len(unit.encode())) + end).encode()


def workbook(rows, strings=""):
    """A workbook whose sheet has a header and then the XML `rows`."""
    book = openpyxl.Workbook()
    book.active.append(HEADER.strip().split(","))
    book.save(empty := io.BytesIO())
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    override = f'<Override PartName="/xl/strings.xml" ContentType="{kind}"/>'
    ends = {b"</sheetData>": rows, b"<Default ": override}
    with (
        zipfile.ZipFile(empty) as source,
        zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            part = source.read(name)
            for end, extra in ends.items():
                part = part.replace(end, extra.encode() + end, 1)
            target.writestr(name, part)
        target.writestr("xl/strings.xml", f'<sst xmlns="{SHEET_MAIN_NS}">{strings}</sst>')
    return data.getvalue()


def test_wrong_files_are_refused_quickly(tmp_path):
    files = {
        "no questions in a format": fill("", "dictionary\n", count=720_000),
        "over 2,000,000 lines": fill(HEADER, "a,b\n", count=2_000_000),
        "it is empty": fill("", "\r", count=900_000),
        "invalid or truncated": fill('[{"question": "', '\\"', count=500_000),
    }
    for number, data in enumerate(files.values()):
        (tmp_path / str(number)).write_bytes(data)
    commands = [["check", tmp_path / str(number)] for number in range(len(files))]

    endings = run_capped([*commands, ["check", "/dev/zero"]], cpu_seconds=20)

    for cause, ending in zip([*files, "over 50 MB"], endings, strict=True):
        assert cause in ending


ROW = '<row><c t="s"><v>0</v></c><c t="s"><v>0</v></c><c t="s"><v>0</v></c></row>'
NOTHING = "no playable questions"
PATHOLOGICAL = {
    "too large": (lambda: fill("", "a") + b"a", "over 15 MB"),
    "short rows": (lambda: fill(HEADER, "a,b,c,d,e,A\n", count=420_000), "100,000 rows"),
    "headerless rows": (lambda: fill("", "a,b,c\n", count=900_000), "100,000 rows"),
    "one line of commas": (lambda: fill(HEADER + "😀", ",ab"), NOTHING),
    "wide rows": (lambda: fill(HEADER, "ab," * 30_000 + "\n"), NOTHING),
    "reopened quotes": (lambda: fill(HEADER, 'a","b\n', count=99_000), NOTHING),
    "one emoji": (lambda: fill("😀\r\r\n", "a" * 20 + "\r\n"), "no questions"),
    "colour codes": (lambda: fill("", "ab\x1b[m"), "no questions"),
    "accented lines": (lambda: "déjà vu\n".encode("cp1252") * 1_870_000, "no questions"),
    "joined options": (lambda: fill(WRONG_HEADER, "Q,a," + "ab|" * 3000 + "\n"), NOTHING),
    "many options": (lambda: fill(WRONG_HEADER, "Q,a," + "ab|" * 49 + "\n"), NOTHING),
    "list cells": (lambda: fill(WRONG_HEADER, "Q,a,[" + '\\"' * 4000 + "]\n"), NOTHING),
    "html cells": (lambda: fill(HEADER, "<p>" + "<sup>" * 1900 + "</p>,a,b,c,d,A\n"), NOTHING),
    "long keys": (lambda: fill(HEADER, "Q,a,b,c,d," + "a;" * 4000 + "\n"), NOTHING),
    "json lists": (lambda: fill("[", "[],", "[]]"), "JSON values"),
    "json objects": (lambda: fill('[{"x":[', '{"a":"bc"},', "1]}]", 499_000), '"Question"'),
    "json strings": (lambda: fill("[", '"ab"'), "invalid or truncated"),
    "json comments": (lambda: fill('["😀"', "ab //comment...\n"), "invalid or truncated"),
    "json numbers": (lambda: fill("{} ", "1 "), "100,000 questions"),
    "json text": (lambda: fill('{"question":"😀', "&lt;", '","incorrect_answers":[]}'), "right"),
    "aiken lines": (lambda: fill("Q\nA. a\n", "and so on, and on\n", "ANSWER: A"), NOTHING),
    "aiken option": (lambda: fill("Q\nA. ", "ab ", "\nANSWER: ab"), NOTHING),
    "triviaqa marks": (lambda: fill("#Q Q\n^ a\n", "#Q \n", count=900_000), "100,000 questions"),
    "triviaqa lines": (lambda: fill("#Q Q\n^ a\nA a\n", "and so on, and on\n"), NOTHING),
    "gift titles": (lambda: fill("", ":" * 90_000 + "{=a~b}}\n\n"), NOTHING),
    "gift escapes": (lambda: fill("{=a~b}\n", "ab\\=" * 20_000 + "\n"), NOTHING),
    "gift markdown": (lambda: fill("", "[markdown]" + "*a " * 3000 + "{=a~b}\n\n"), NOTHING),
    "gift options": (lambda: fill("", "Q{=a" + "~b" * 40_000 + "}\n\n"), NOTHING),
    "xml elements": (lambda: fill("<quiz>", "<a/>"), "XML elements"),
    "xml depth": (lambda: fill("<quiz>", "<a>ab", count=399_000), "invalid or truncated"),
    "xlsx wide row": (lambda: workbook("<row>" + "<c/>" * 5_000_000 + "</row>"), "formatting"),
    "xlsx strings": (lambda: workbook("", "<si><t>ab</t></si>" * 2_000_000), "different texts"),
    "xlsx most strings": (lambda: workbook("", "<si><t>ab</t></si>" * 690_000), NOTHING),
    "xlsx shared": (lambda: workbook(ROW * 50_000, f"<si><t>{'a' * 9000}</t></si>"), "characters"),
    "xlsx far row": (lambda: workbook('<row r="999999999"><c><v>1</v></c></row>'), "rows"),
}


@pytest.mark.long
@pytest.mark.parametrize("name", PATHOLOGICAL)
def test_a_pathological_file_ends_in_a_message(tmp_path, name):
    make, cause = PATHOLOGICAL[name]
    (tmp_path / "file").write_bytes(make())
    assert cause in run_capped([["check", tmp_path / "file"]], cpu_seconds=60)[0]


@pytest.mark.long
@pytest.mark.parametrize(
    "template",
    [
        "Which of these animals is number %d in the list of those that live on the farm?"
        " 🦁,The first one,The second,The third,Nobody,B\r\n",
        '{"question":"Which is number %d? 🦁","correct_answer":"The first one of them",'
        '"incorrect_answers":["The second one","The third one","Nobody"]}\r\n',
    ],
    ids=["csv", "json"],
)
def test_the_largest_pack_is_checked_and_added(tmp_path, template):
    rows = "".join(template % number for number in range(MAX_QUESTIONS))
    (file := tmp_path / "pack").write_bytes((HEADER * (template[0] != "{") + rows).encode())
    commands = [["check", file, "--json"], ["add", file, "--state-dir", tmp_path]]
    endings = [run_capped([words], cpu_seconds=120)[0] for words in commands]
    assert '"skipped": []' in endings[0] and "Added 100,000" in endings[1]


@pytest.mark.parametrize(("memory_megabytes", "limit"), [(430, 15), (920, 27), (1900, 50)])
def test_the_limit_on_text_rises_with_the_machines_memory(monkeypatch, memory_megabytes, limit):
    sizes = {"SC_PAGE_SIZE": MEGABYTE, "SC_PHYS_PAGES": memory_megabytes}
    monkeypatch.setattr("os.sysconf", sizes.get)
    assert max_text_megabytes() == limit


@pytest.mark.long
def test_an_indented_download_of_40_mb_is_read_where_there_is_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr("cabinet.questions.limits.max_text_megabytes", lambda: 50)
    fields = {"type": "multiple", "difficulty": "easy", "category": "Entertainment: Video Games"}
    fields |= {"correct_answer": "The first", "incorrect_answers": ["Second", "Third", "Nobody"]}
    question = "Which of these animals is number {} in the list of those that live on the old farm?"
    records = [fields | {"question": question.format(number)} for number in range(95_000)]
    (file := tmp_path / "pack").write_text(json.dumps({"results": records}, indent=4))
    assert file.stat().st_size > 40 * MEGABYTE
    assert len(importer.read(file).questions) == 95_000
