import os
import signal
import termios
from contextlib import closing

import pytest

from cabinet.errors import CabinetError
from cabinet.programs import console, process
from cabinet.programs.launch import Launch
from cabinet.programs.process import ProcessGroup
from tests.daemons import eventually
from tests.fake_programs import FakeProgram


@pytest.fixture
def guest(tmp_path):
    with closing(FakeProgram(tmp_path / "a folder")) as guest:
        yield guest


def start(guest, *words):
    return ProcessGroup(Launch(guest.command(*words), str(guest.folder)), {"GIFT": "1"})


def test_arguments_are_passed_without_a_shell(guest):
    words = ["two words", "$HOME", "*", "; touch oops", "", "été"]

    group = start(guest, *words)

    assert (guest.facts["words"], guest.facts["environment"]["GIFT"]) == (words, "1")
    eventually(group.end)


def test_a_group_that_ignores_sigterm_is_killed(guest, monkeypatch):
    monkeypatch.setattr(process, "QUIT_TIMEOUT_SECONDS", 0.05)
    group = start(guest, "stubborn")
    assert len(guest.survivors) == 2

    eventually(group.end)

    eventually(lambda: not guest.survivors)
    assert group.was_killed
    assert eventually(lambda: group.status) == -signal.SIGKILL


def test_a_stopped_program_is_woken_to_save(guest):
    group = start(guest)
    os.killpg(guest.facts["pids"][0], signal.SIGSTOP)

    eventually(group.end)

    assert guest.has_saved


@pytest.mark.parametrize(
    ("text", "mode", "cause"),
    [
        ("#!/bin/sh\r\ntrue\r\n", 0o755, "Windows line endings"),
        ("true\n", 0o755, "needs a #! line"),
        ("#!/bin/sh\n", 0o644, "executable by this user"),
    ],
)
def test_a_script_that_cannot_run_is_explained(tmp_path, text, mode, cause):
    (tmp_path / "run").write_bytes(text.encode())
    (tmp_path / "run").chmod(mode)

    with pytest.raises(CabinetError, match=cause):
        ProcessGroup(Launch(("./run",), str(tmp_path)), {})


def test_a_missing_directory_and_a_whole_line_in_one_word_are_explained(tmp_path):
    with pytest.raises(CabinetError, match=r"directory .*gone cannot be entered"):
        ProcessGroup(Launch(("true",), str(tmp_path / "gone")), {})
    with pytest.raises(CabinetError, match="its own quotes"):
        ProcessGroup(Launch(("echo hello",)), {})


def test_input_on_a_disabled_console_raises_no_signal_and_is_discarded():
    keyboard, terminal = os.openpty()
    before = termios.tcgetattr(terminal)

    with console.input_disabled(terminal):
        os.write(keyboard, b"\x03\n")
        assert os.read(terminal, 10) == b"\x03\n"
        os.write(keyboard, b"left over\n")
    os.write(keyboard, b"new\n")

    assert (os.read(terminal, 20), termios.tcgetattr(terminal)) == (b"new\n", before)
    assert not console.is_console(terminal)
    os.close(keyboard)
    os.close(terminal)


def test_helpers_are_spared_until_the_program_has_saved(guest, monkeypatch):
    monkeypatch.setattr(process, "QUIT_TIMEOUT_SECONDS", 200)
    group = ProcessGroup(Launch(guest.command("slow"), str(guest.folder), has_helpers=True), {})
    assert len(guest.survivors) == 2
    signalled = []
    with monkeypatch.context() as patch:
        patch.setattr(os, "killpg", lambda _, number: signalled.append(number))
        assert [group.end(), group.end()] == [False, False]
    assert signal.SIGTERM not in signalled

    (guest.folder / "may-finish").touch()
    eventually(group.end)

    assert (guest.has_saved, guest.survivors, group.was_killed) == (True, [], False)
