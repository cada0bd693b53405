"""Asking a program to quit, and explaining one that has failed."""

import sys
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from cabinet.errors import CabinetError
from cabinet.programs import process
from cabinet.programs.entries import ProgramEntry
from cabinet.programs.launch import LaunchContext
from cabinet.settings.schema import Program
from cabinet.ui.attract import AttractScreen
from cabinet.ui.program_failure import FailureScreen
from cabinet.ui.program_screen import start_program
from drivers.bridge.layout import KEYBOARD_NAME, build_layout
from drivers.usb.codes import key_code
from tests.cabinet.programs.steps import (
    MANAGED,
    PRICED,
    finish,
    held,
    launch,
    play,
    presses,
    run_until,
)
from tests.daemons import eventually
from tests.fake_programs import table

pytestmark = pytest.mark.slow

LONE_STICK = '[inputs.stick1]\nkind = "usb"\nmap = "gamepad"\n'


@pytest.fixture
def stopwatch(monkeypatch):
    """The real time by which a program's quitting is measured, for the test to advance."""
    watch = SimpleNamespace(seconds=0)
    monkeypatch.setattr(process, "time", SimpleNamespace(monotonic=lambda: watch.seconds))
    return watch


def test_a_slow_save_is_waited_for_while_the_frames_go_on(host, guest, stopwatch):
    cabinet = host(extra=guest.table("slow"))
    play(cabinet, guest)
    cabinet.stick1.hold("fire")

    cabinet.console.tap("exit")
    stopwatch.seconds = 4.9
    cabinet.console.tap("coin")

    assert (cabinet.status["screen"], cabinet.marquee) == ("program", "SAVING")
    assert (cabinet.status["credits"], held(cabinet)[0]) == (1, set())
    assert (len(guest.survivors), cabinet.daemon.display.is_open) == (2, False)
    (guest.folder / "may-finish").touch()
    finish(cabinet)
    assert (cabinet.status["screen"], guest.has_saved) == ("menu", True)


def test_a_program_that_will_not_quit_is_killed_after_5_seconds(host, guest, stopwatch):
    cabinet = host(extra=guest.table("stubborn"))
    play(cabinet, guest)
    cabinet.console.tap("exit")

    stopwatch.seconds = 5
    finish(cabinet)

    assert (cabinet.status["screen"], cabinet.status["faults"], guest.survivors) == ("menu", {}, [])


@pytest.mark.parametrize("managed", ["", MANAGED])
def test_a_quit_key_is_repeated_and_sigterm_comes_later(host, guest, stopwatch, managed):
    cabinet = host(config=LONE_STICK + guest.table() + managed + 'quit_key = "Esc"\n')
    play(cabinet, guest)

    cabinet.shell.open_menu()
    cabinet.wait(seconds=1.5)
    assert presses(cabinet, KEYBOARD_NAME, key_code("KEY_ESC")) == 2
    assert not cabinet.daemon._runner._running.group._was_terminated

    stopwatch.seconds = 3
    finish(cabinet)
    assert guest.has_saved


@pytest.mark.parametrize(
    ("command", "keys", "quit_key", "statuses"),
    [
        ("/usr/games/mame", {}, "KEY_ESC", {0}),
        ("mame", {"quit_key": ""}, None, {0}),
        ("jzintv", {}, None, {0, 1}),
        ("./run", {"normal_statuses": (2,)}, None, {2}),
    ],
)
def test_mame_and_jzintv_are_known_by_name(tmp_path, command, keys, quit_key, statuses):
    context = LaunchContext(build_layout({}), (), tmp_path)

    prepared = ProgramEntry(Program("A", (command,), **keys)).prepare(context)

    assert (prepared.quit_key, prepared.normal_statuses) == (quit_key, statuses)


def test_the_next_program_waits_for_the_one_that_is_saving(host, guest, stopwatch):
    cabinet = host(extra=guest.table("slow"))
    play(cabinet, guest)

    start_program(cabinet.context, Program("Next", ("true",)))
    cabinet.wait(seconds=3.5)
    status = cabinet.shell.screen.status
    assert (status.guide, status.ready) == (None, False)
    (guest.folder / "may-finish").touch()

    run_until(cabinet, lambda: status.guide)
    assert guest.has_saved


def test_a_stopping_daemon_lets_the_program_save_and_feeds_the_watchdog(host, guest, monkeypatch):
    cabinet = host(extra=guest.table("slow"))
    play(cabinet, guest)
    daemon, pings = cabinet.daemon, []

    def wait_for_tick():
        cabinet.hardware.run_until(daemon.timestep.next)
        if len(pings) == 30:
            (guest.folder / "may-finish").touch()

    monkeypatch.setattr(daemon._notifier, "alive", pings.append)
    monkeypatch.setattr(daemon, "wait_for_tick", wait_for_tick)
    daemon.signals.stop = True
    daemon.run()

    assert (guest.has_saved, guest.survivors, len(pings) > 30) == (True, [], True)


@pytest.mark.parametrize(("played", "fault"), [(True, ""), (False, "exited at once")])
def test_a_normal_status_of_1_is_a_failure_only_if_nobody_has_played(host, guest, played, fault):
    cabinet = host(extra=guest.table() + "normal_statuses = [0, 1]\n")
    play(cabinet, guest)
    cabinet.stick1.tap(*["fire"] * played)
    cabinet.wait(seconds=2.1)

    guest.quit(1)
    finish(cabinet)

    assert isinstance(cabinet.shell.screen, FailureScreen) != played
    assert fault in cabinet.status["faults"].get("program", "")
    assert cabinet.state.audits()["program failures:Guest"] == (not played)


def test_a_failed_start_shows_the_programs_own_error_and_the_refund(host, capfd):
    output = b"\x1b[31mERROR: no caf\xe9.bin\x00\x1b[0m\nGoodbye\n"
    script = f"import sys; sys.stdout.buffer.write(b'Loading\\r' * 20_000 + {output!r})"
    cabinet = host(extra=PRICED + table("Lost", [sys.executable, "-ISc", f"{script}; sys.exit(2)"]))
    cabinet.console.tap("coin")

    launch(cabinet)
    eventually(lambda: cabinet.daemon._runner._running.group.status)
    finish(cabinet)

    failure = cabinet.shell.screen.failure
    assert (failure.summary, failure.details) == ("ended with status 2", ("ERROR: no caf�.bin",))
    assert (failure.refunded, cabinet.status["credits"]) == (1, 1)
    assert "Goodbye" in capfd.readouterr().err
    cabinet.stick1.tap("fire")
    assert isinstance(cabinet.shell.screen, FailureScreen)
    cabinet.wait(seconds=1)
    cabinet.stick1.tap("fire")
    assert cabinet.shell.screen.selected == "Lost"


@dataclass(frozen=True)
class BrokenEntry(ProgramEntry):
    missing: tuple = ()
    error: Exception | None = None

    def problems(self):
        return self.missing

    def prepare(self, context):
        raise self.error


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        ({"missing": ("exec.bin is missing.",)}, "exec.bin is missing."),
        ({"error": CabinetError("The card is full.")}, "The card is full."),
        ({"error": OSError("No space")}, "No space. The details are in the cabinet's log."),
    ],
)
def test_what_is_missing_is_shown_before_any_charge(host, broken, reason):
    cabinet = host(extra=PRICED)
    cabinet.console.tap("coin")
    entry, started = BrokenEntry(Program("Rom", managed=True), **broken), []

    back = AttractScreen(cabinet.context)
    start_program(cabinet.context, entry, back=lambda: back, on_start=lambda: started.append(1))
    cabinet.shell.screen.status.ready = True
    run_until(cabinet, lambda: isinstance(cabinet.shell.screen, FailureScreen))

    assert (cabinet.shell.screen.failure.details, cabinet.shell.base) == ((reason,), back)
    assert (cabinet.status["credits"], cabinet.state.audits()["credits spent"]) == (1, 0)
    assert not started


def test_credits_that_are_cleared_during_the_card_start_nothing(host, guest):
    cabinet = host(extra=PRICED + guest.table())
    cabinet.console.tap("coin")

    launch(cabinet, meanwhile=cabinet.context.credits.clear)

    assert (cabinet.status["screen"], guest.has_started) == ("menu", False)
    assert cabinet.context.feedback.notice == "Insert a coin to play"
