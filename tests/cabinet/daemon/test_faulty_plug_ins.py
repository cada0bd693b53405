"""A real daemon with a plug-in that hangs or leaks."""

import signal
from contextlib import suppress
from pathlib import Path

import pytest

from cabinet.errors import CabinetError
from games.kit import catalogue
from games.kit.replay import Replay
from tests.daemons import eventually

ROOT = Path(__file__).parents[3]


@pytest.fixture
def start(start_daemon, tmp_path):
    """Starts a daemon whose only game makes a mistake."""
    info = tmp_path / "faulty-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[cabinet.games]\nzany = tests.cabinet.daemon.faulty_game:CARTRIDGE\n"
    )
    config = tmp_path / "cabinet.toml"
    config.write_text(
        f"[coins]\nprice = 1\n[games]\noff = {list(catalogue.offered(catalogue.GAMES))}\n"
        '[inputs.console]\nkind = "switches"\npins = { coin = 5, start1 = 6 }\n'
    )
    words = ("run", "--simulate", "--config", config)
    path = f"{tmp_path}:{ROOT}"
    return lambda mistake, **more: start_daemon(*words, MISTAKE=mistake, PYTHONPATH=path, **more)


@pytest.mark.parametrize(
    ("mistake", "why"),
    [
        pytest.param("loop", "it hung for 1 s", marks=pytest.mark.long),
        pytest.param("leak", "it used more", marks=pytest.mark.long),
        pytest.param("interrupt", "it raised KeyboardInterrupt()", marks=pytest.mark.long),
        ("quit_pygame", "it called pygame.quit()"),
    ],
)
def test_a_game_is_ended_in_its_demo_and_in_play_and_its_credit_is_refunded(start, mistake, why):
    daemon = start(mistake)
    eventually(lambda: f"zany: Its demo failed in attract mode: {why}" in daemon.log)

    daemon.ask("press", "console", "coin")
    daemon.ask("press", "console", "start1")

    eventually(lambda: f"zany: The game crashed: {why}" in daemon.log)
    assert (daemon.status["screen"], daemon.status["credits"]) == ("menu", 1)
    if mistake == "loop":
        assert "Every thread's stack follows" in daemon.log
        assert daemon.log.count("Thread 0x") >= 2


@pytest.mark.long
def test_a_leak_that_outlives_its_game_does_not_get_a_new_allowance(start):
    daemon = start("leak_for_good")
    eventually(lambda: "Its demo failed in attract mode: it used more" in daemon.log)

    daemon.ask("launch", "zany")

    eventually(lambda: "zany: The game crashed: it used more" in daemon.log)
    replays = daemon.socket.parent.glob
    (replay,) = eventually(lambda: list(replays("**/replays/*-zany.json")))
    assert Replay.decode(replay.read_bytes()).ticks <= 15  # a new allowance lasts over 20


@pytest.mark.long
def test_a_save_that_kills_the_daemon_before_a_slow_disk_has_counted_it_is_refunded(start):
    daemon = start("die_on_resume")
    daemon.ask("press", "console", "coin")
    daemon.ask("press", "console", "start1")
    assert (daemon.status["position"], daemon.status["credits"]) == ("1", 0)
    daemon.process.kill()
    daemon.process.wait()

    for _ in range(2):
        daemon = start("die_on_resume", SLOW_DISK="1")
        with suppress(CabinetError):
            daemon.ask("press", "console", "start1")
        assert daemon.process.wait(10) == 1

    daemon = start("die_on_resume")
    daemon.ask("menu")
    assert daemon.status["credits"] == 1 and "was set aside" in daemon.log


@pytest.mark.long
def test_the_watchdogs_signal_logs_every_stack_and_the_game_is_left_out_after_two(start):
    for run in range(2):
        daemon = start("block_in_c")
        (trigger := daemon.socket.with_name("block")).touch()
        eventually(lambda daemon=daemon: "blocked" in daemon.log)
        daemon.process.send_signal(signal.SIGABRT)
        daemon.process.wait()
        trigger.unlink()

        assert "in block_in_c" in daemon.log and "Thread 0x" in daemon.log
        assert ("zany: The cabinet stopped during its demo" in daemon.log) == (run == 1)

    daemon = start("block_in_c")
    trigger.touch()
    eventually(lambda: daemon.status["frames"] > 60)
    assert "left out of attract mode" in daemon.log and "blocked" not in daemon.log
