"""Each input at and past its limit, in a process whose memory and CPU time are capped."""

import json
import os
import resource
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from cabinet.daemon import control_commands, control_server
from cabinet.errors import CabinetError
from cabinet.settings.loading import SettingsError, parse
from tests.daemons import CABINET, cabinet, environment, eventually

MAX_BYTES = 250_000_000
MAX_CPU_SECONDS = 30
ENGINE = f"{CABINET} engine attacks"
READERS = {
    "check": ("config", "check"),
    "wiring": ("config", "wiring"),
    "import": ("config", "import"),
    "replay": ("replay",),
    "restore": ("restore", "--state-dir", "state"),
    "openings": ("match", "true", "true", "--openings"),
    "book": ("prove", "--check"),
}


def capped(*words, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))

    # glibc would reserve 64 MB of addresses for each thread, which is not memory in use.
    done = cabinet(*words, preexec_fn=cap, env=environment(MALLOC_ARENA_MAX=1), **options)
    assert done.returncode in (0, 1) and "Traceback" not in done.stderr, done.stderr[-500:]
    return done.stdout + done.stderr


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


def numbered(pattern, count):
    return "".join(pattern.replace("@", str(number)) for number in range(count))


def replay(saved):
    return f'{{"game": "attacks", "moments": [], "ticks": 0, "setup": {{"saved": [{saved}0]}}}}'


PROGRAM = '[[programs]]\nname = "Game @"\ncommand = ["mame", "-rompath", "/srv/mame", "game@"]\n'
BOARD = '[boards.b@]\nkind = "serial"\nport = "/dev/tty@"\n'
FILES = {
    "dotted key": ("check", lambda: "a." * 20_000 + "a = 1", "over 32 parts"),
    "quoted key": ("check", lambda: "[" + '"a" . ' * 20_000, "over 32 parts"),
    "deep tables": ("check", lambda: numbered("[t@" + ".a" * 31 + "]\n", 3100), "no such key"),
    "too many tables": ("check", lambda: numbered("[@.a.a.a]\n", 60_000), "dots and brackets"),
    "deep list": ("check", lambda: "a = " + "[" * 90_000, "too long or deep"),
    "long number": ("check", lambda: "a = " + "9" * 900_000, "too long or deep"),
    "carriage returns": ("check", lambda: "\r" * 999_999, "is valid"),
    "spaces": ("check", lambda: "a" + " " * 999_000, "invalid TOML"),
    "open string": ("check", lambda: 'a = """' + numbered("\n[t@]", 90_000), "invalid TOML"),
    "syntax errors": ("check", lambda: numbered("[t@]\n=\n", 80_000), "invalid TOML"),
    "smart quotes": ("check", lambda: numbered("k@ = “a”\n", 50_000), "rest was not read"),
    "programs": ("check", lambda: numbered(PROGRAM, 10_000), "is valid"),
    "games": ("check", lambda: "[games]\noff = [" + numbered('"g@",', 100_000) + "]", "over 1,000"),
    "pins": ("check", lambda: "[boards.pi]\ngrounds = [" + "5," * 400_000 + "]", "line 2"),
    "lamps": ("check", lambda: "[lamps.pins]\n" + numbered("l@ = 5\n", 80_000), "line 1"),
    "boards": ("wiring", lambda: numbered(BOARD, 1_000), "over 64"),
    "over 1 MB": ("check", lambda: "#" * 1_000_001, "over 1 MB"),
    "repeated key": ("import", lambda: "A 4\n" * 2500, "stick1 has no back"),
    "too many keys": ("import", lambda: "A 4\n" * 240_000, "over 5,000 words"),
    "small values": ("replay", lambda: replay("{}," * 740_000), "failed with"),
    "short strings": ("replay", lambda: replay('"abcdefg",' * 1_490_000), "failed with"),
    "too many values": ("replay", lambda: replay("[]," * 5_000_000), "over 1,500,000 values"),
    "empty openings": ("openings", lambda: "#a\n" * 3_300_000, "no positions"),
    "book of words": ("book", lambda: "ab\n" * 1_600_000, "line 1"),
    "not a database": ("restore", lambda: "x" * 20_000_000, "not a backup"),
}


@pytest.mark.long
@pytest.mark.parametrize("name", FILES)
def test_a_file_at_or_past_a_limit_is_read_or_refused(tmp_path, name):
    reader, make, expected = FILES[name]
    (tmp_path / "file").write_bytes(make().encode())
    assert expected in capped(*READERS[reader], "file", cwd=tmp_path)[-20_000:]


@pytest.mark.parametrize("reader", [name if name == "replay" else long(name) for name in READERS])
def test_an_endless_file_is_refused(tmp_path, reader):
    said = capped(*READERS[reader], "/dev/zero", cwd=tmp_path)
    assert "/dev/zero" in said and ("is over" in said or "not a regular file" in said)


@pytest.mark.long
def test_a_pipe_that_nothing_writes_to_is_refused(tmp_path):
    os.mkfifo(tmp_path / "fifo")
    with ThreadPoolExecutor(len(READERS)) as pool:
        runs = [
            pool.submit(cabinet, *words, "fifo", cwd=tmp_path, timeout=60)
            for words in READERS.values()
        ]
    for done in (run.result() for run in runs):
        assert done.returncode == 1 and ("pipe" in done.stderr or "regular file" in done.stderr)


@pytest.mark.long
@pytest.mark.parametrize("game", ["attacks", "mind-strike", "tic-tac-toe-3d"])
def test_an_engine_survives_long_lines_and_huge_positions(game):
    fens = [
        "9" * 900_000,
        "/" * 900_000,
        "G" + "1" * 900_000 + "aW g",
        "G1/" + "1a/" * 99_999 + "W g",
    ]
    lines = [f"position fen {fen}" for fen in fens]
    lines += ["position startpos moves" + " 0000" * 190_000, "x" * 3_000_000, "isready"]

    *refusals, last = capped("engine", game, input="\n".join(lines)).splitlines()

    assert last == "readyok" and len(refusals) == len(lines) - 1
    assert "over 1,000,000 characters" in refusals[-1]
    with open("/dev/zero") as zeros:  # noqa: PTH123
        assert "no line ends" in capped("engine", game, stdin=zeros)


@pytest.mark.long
@pytest.mark.parametrize(
    ("code", "cause"),
    [("print('x' * 9999, end='')", "over 1 MB"), ("print('id a')", "did not send")],
)
def test_a_match_survives_an_engine_that_never_stops_talking(code, cause):
    talker = f'{sys.executable} -c "import sys; sys.stderr.close()\nwhile True: {code}"'
    assert cause in capped("match", talker, ENGINE, "--games", "2", "--patience", "2")


def test_dots_in_comments_and_strings_are_not_a_long_key():
    dots = "." * 80
    settings = parse(f'# {"a." * 80}\n[sound]\ndevice = "{dots}"  # {dots}\n', "my.toml")
    assert settings.sound.device == dots
    with pytest.raises(SettingsError, match="line 2: a key has over 32 parts"):
        parse("\n" + "a." * 32 + "a = 1", "my.toml")


def test_control_codes_in_a_file_do_not_reach_the_terminal(tmp_path):
    file, code = tmp_path / "my.toml", r"\u001b[2J\u009b"
    valid = (
        f'[boards.a]\nkind = "serial"\nport = "/dev/{code}"\ngrounds = [4]\n'
        f'[inputs.pad]\nkind = "usb"\nmap = "gamepad"\n[games]\noff = ["{code}"]\n'
    )
    for verb, text in (("wiring", valid), ("check", valid), ("check", f'"{code}" = "{code}"')):
        file.write_text(text)
        said = CliRunner().invoke(main, ["config", verb, str(file)], color=True).output
        assert "[2j" in said.lower() and "\x1b" not in said and "\x9b" not in said


@pytest.mark.slow
def test_typing_stops_when_its_caller_goes_and_never_blocks_status(start_daemon):
    daemon = start_daemon()
    for words, cause in [
        (("type", "a" * (control_commands.MAX_TYPED_CHARACTERS + 1)), "Nothing was typed"),
        (("marquee", "a" * (control_commands.MAX_MARQUEE_CHARACTERS + 1)), "Shorten it"),
        (("marquee", "a" * 70_000), "over 64 kB"),
        (("set", "games.off", "[" * 30_000), "Invalid value"),
    ]:
        with pytest.raises(CabinetError, match=cause):
            daemon.ask(*words)
    daemon.ask("marquee", "W" * control_commands.MAX_MARQUEE_CHARACTERS)

    def start_typing(text):
        caller = callers.enter_context(socket.socket(socket.AF_UNIX))
        caller.connect(str(daemon.socket))
        caller.sendall(json.dumps(["type", text]).encode() + b"\n")
        return caller

    def can_type():
        caller = start_typing("11")
        caller.shutdown(socket.SHUT_WR)  # as socat does, which is not going away
        caller.settimeout(30)
        return "result" in json.loads(caller.recv(1000))

    with ExitStack() as callers:
        for _ in range(control_server.MAX_CLIENTS + 1):
            start_typing("1" * control_commands.MAX_TYPED_CHARACTERS)
        eventually(lambda: daemon.status["screen"] != "attract")
    with ExitStack() as callers:
        eventually(can_type)
    assert "Traceback" not in daemon.log
