"""The real daemon process, controlled from outside."""

import json
import os
import random
import signal
import socket
import stat
import time
from array import array
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pygame
import pytest

from cabinet.daemon import control_server
from cabinet.daemon.control_client import send_command
from cabinet.daemon.frame_loop import Daemon
from cabinet.daemon.frontend import Frontend
from cabinet.daemon.signals import SignalFlags
from cabinet.errors import CabinetError
from drivers.clock import SECOND
from games.kit import sounds as common
from games.tic_tac_toe_3d.flow import sounds
from games.tic_tac_toe_3d.rules import Side
from tests.daemons import cabinet, environment, eventually

pytestmark = pytest.mark.slow

GAME = "tic-tac-toe-3d"
STICK = '[inputs.{}]\nkind = "joystick"\npins = {{ fire = 5 }}\n'


def marks(daemon):
    cells = daemon.status["position"].split()[0]
    return cells.count("x"), cells.count("o")


@pytest.fixture
def systemd(start_daemon):
    """What the daemon has told a stand-in for systemd so far."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(str(start_daemon.folder / "notify"))
        line.setblocking(False)
        told = []

        def heard():
            try:
                while True:
                    told.extend(line.recv(4096).decode().splitlines())
            except BlockingIOError:
                return told

        heard.env = {"NOTIFY_SOCKET": start_daemon.folder / "notify", "WATCHDOG_USEC": 200_000}
        yield heard


def test_every_ctl_verb_works_and_sigterm_leaves_nothing_behind(start_daemon, systemd, tmp_path):
    daemon = start_daemon(**systemd.env)
    assert "READY=1" in systemd()
    assert stat.S_IMODE(daemon.socket.stat().st_mode) == 0o660
    status = json.loads(daemon.ctl("status").stdout)
    assert (status["screen"], status["game"], status["credits"]) == ("attract", None, 0)

    assert daemon.ctl("launch", GAME).returncode == 0
    assert daemon.ctl("press", "stick1", "fire").returncode == 0
    assert marks(daemon)[0] == 1
    eventually(lambda: marks(daemon) == (1, 1))
    daemon.ask("press", "left", "disc_s")
    daemon.ask("hold", "console", "coin")
    daemon.ask("release", "console", "coin")
    assert daemon.status["credits"] == 1
    daemon.ask("type", "u")
    assert marks(daemon) == (0, 0)
    daemon.ctl("marquee", "-- héllo --")
    assert daemon.status["marquee"] == "-- HÉLLO --"
    daemon.ctl("screenshot", tmp_path / "shot.png")
    assert pygame.image.load(tmp_path / "shot.png").get_height() == 360
    daemon.ask("menu")
    assert daemon.status["screen"] == "menu"
    eventually(lambda: "STATUS=Menu." in " ".join(systemd()) and systemd().count("WATCHDOG=1") > 3)

    workers = daemon.children()
    assert daemon.stop() == 0
    assert "STOPPING=1" in systemd()
    assert not daemon.socket.exists()
    assert workers and not any(Path(f"/proc/{pid}").exists() for pid in workers)
    assert "Traceback" not in daemon.log


def test_invalid_requests_get_an_error_and_do_not_stop_the_daemon(start_daemon, tmp_path):
    daemon = start_daemon()
    for words, cause in [
        (("launch", "atacks"), 'Did you mean "attacks"?'),
        (("press", "stick9", "fire"), "no input called 'stick9'"),
        (("press", "left", "key_55"), 'Did you mean "key_5"?'),
        (("press", "stick1", "button8"), "button8"),
        (("type", "aé"), "Nothing was typed"),
        (("press", "stick1"), "takes INPUT and CONTROL"),
    ]:
        with pytest.raises(CabinetError, match=cause):
            daemon.ask(*words)

    second = cabinet(*daemon.command)
    assert (second.returncode, "already running" in second.stderr) == (1, True)
    other = cabinet("run", "--socket", start_daemon.folder / "b", "--state-dir", daemon.state_dir)
    assert (other.returncode, "holds" in other.stderr) == (1, True)

    def call():
        caller = callers.enter_context(socket.socket(socket.AF_UNIX))
        caller.connect(str(daemon.socket))
        return caller

    with ExitStack() as callers:
        for garbage in (b"\xff\xfe\n", b"{}\n", b"[1]\n", b"[" * 60_000 + b"\n", b"x" * 66_000):
            caller = call()
            caller.sendall(garbage)
            assert "JSON list" in json.loads(caller.makefile().readline())["error"]
        for _ in range(control_server.MAX_CLIENTS + 5):
            call().sendall(b'["sta')
        assert daemon.status["screen"] == "attract"


def test_ctl_with_no_daemon_says_so(tmp_path):
    done = cabinet("ctl", "--socket", "nothing", "status", cwd=tmp_path)
    assert done.returncode == 1
    assert "No cabinet is running on nothing" in done.stderr


def test_a_bad_file_leaves_the_last_good_settings_then_and_at_the_next_start(start_daemon):
    file = start_daemon.folder / "cabinet.toml"
    file.write_text(STICK.format("first"))
    daemon = start_daemon("run", "--simulate", "--config", file)

    file.write_text(STICK.format("second"))
    daemon.process.send_signal(signal.SIGHUP)
    eventually(lambda: daemon.status["inputs"] == {"second": "ok"})

    file.write_text(STICK.format("third").replace("fire", "fier"))
    daemon.process.send_signal(signal.SIGHUP)
    assert "fier" in eventually(lambda: daemon.status["error"])
    refused = daemon.ctl("reload")
    assert (refused.returncode, "fier" in refused.stderr) == (1, True)
    assert daemon.status["inputs"] == {"second": "ok"}

    daemon.kill()
    daemon = start_daemon("run", "--simulate", "--config", file)
    assert daemon.status["inputs"] == {"second": "ok"}
    assert "fier" in daemon.status["error"] and "fier" in daemon.log


@pytest.mark.slow
def test_with_no_display_it_says_so_feeds_the_watchdog_and_takes_one_that_comes_late(
    start_daemon, start_xvfb, systemd
):
    from PIL import ImageGrab

    taken = (n for n in range(700 + os.getpid() % 200, 999))
    display = next(f":{n}" for n in taken if not Path(f"/tmp/.X11-unix/X{n}").exists())
    daemon = start_daemon(SDL_VIDEODRIVER=None, DISPLAY=display, **systemd.env)
    assert "READY=1" in systemd()
    eventually(lambda: daemon.status["marquee"] == "NO SCREEN")
    assert daemon.status["display"] == "waiting"
    eventually(lambda: "Waiting for a display" in " ".join(systemd()))
    eventually(lambda: systemd().count("WATCHDOG=1") > 5)
    daemon.ask("press", "console", "coin")
    assert daemon.status["credits"] == 1

    start_xvfb("1280x720", display)

    eventually(lambda: daemon.status["display"] == "x11")
    eventually(lambda: ImageGrab.grab(xdisplay=display).getbbox() == (0, 0, 1280, 720))
    assert daemon.log.count("Waiting for a display") == 1


def test_real_drivers_with_no_hardware_are_lost_and_never_mocked(start_daemon):
    file = start_daemon.folder / "cabinet.toml"
    file.write_text('[boards.pi]\nchip = "no-such-chip"\n' + STICK.format("stick"))
    daemon = start_daemon("run", "--config", file)
    assert daemon.status["inputs"]["stick"] == "lost"
    assert "Board pi" in daemon.status["faults"]["stick"]
    assert daemon.stop() == 0


def test_the_real_mixer_plays_the_sound_of_a_move(start_daemon):
    recording = start_daemon.folder / "sound.raw"
    file = start_daemon.folder / "cabinet.toml"
    file.write_text(STICK.format("stick") + "[sound]\nvolume = 100\nmusic = 0\n")
    words = ("run", "--simulate", "--config", file)
    daemon = start_daemon(*words, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=recording)
    daemon.ask("launch", GAME)
    opening = sounds.PLACE[Side.X].samples()[:2000]
    assert max(array("h", opening)) > 2000 and opening not in common.CHOOSE.samples()
    assert opening not in recording.read_bytes()

    daemon.ask("press", "stick", "fire")

    eventually(lambda: opening in recording.read_bytes())


def test_the_ai_moves_even_if_its_worker_is_killed(start_daemon):
    daemon = start_daemon()
    daemon.ask("launch", GAME)
    (worker,) = daemon.children()
    os.kill(worker, signal.SIGKILL)

    daemon.ask("press", "stick1", "fire")

    eventually(lambda: marks(daemon) == (1, 1))
    assert "AI worker died" in daemon.log


@pytest.mark.parametrize("kills", [1, pytest.param(1000, marks=pytest.mark.long)])
def test_a_kill_loses_nothing_that_status_had_shown(start_daemon, kills):
    dice = random.Random(kills)
    file = start_daemon.folder / "cabinet.toml"
    file.write_text(
        '[display]\ndriver = "headless"\n'
        '[inputs.stick]\nkind = "joystick"\npins = { fire = 5, down = 6, right = 13 }\n'
        '[inputs.door]\nkind = "switches"\npins = { coin = 17 }\n'
    )
    words = ("run", "--simulate", "--config", file)
    daemon = start_daemon(*words, SDL_VIDEODRIVER=None)
    for _ in range(kills):
        daemon.ask("launch", GAME)
        for press in dice.choices(("stick down", "stick right", "stick fire", "door coin"), k=2):
            daemon.ask("press", *press.split())
        daemon.ask("hold", *dice.choice(("stick fire", "door coin")).split())
        shown = daemon.status
        time.sleep(dice.choice((0, 0, dice.random() / 20)))
        daemon.kill()

        daemon = start_daemon(*words, SDL_VIDEODRIVER=None)
        back = daemon.status
        assert (back["credits"], back["game"]) == (shown["credits"], GAME)
        # The computer may have answered between the status and the kill.
        cells = zip(shown["position"].split()[0], back["position"].split()[0], strict=True)
        assert all(was in (".", now) for was, now in cells)


@pytest.mark.parametrize("command", [("run", "--simulate"), ("play",)])
def test_signals_that_come_while_it_loads_are_obeyed(start_daemon, tmp_path, command):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal, sys\n"
        "def hook(event, details):\n"
        "    if event == 'import' and details[0] == 'pygame':\n"
        "        os.kill(os.getpid(), signal.SIGHUP)\n"
        "        os.kill(os.getpid(), signal.SIGTERM)\n"
        "sys.addaudithook(hook)\n"
    )
    places = ("--socket", start_daemon.folder / "control", "--state-dir", tmp_path / "state")
    done = cabinet(*command, *places, env=environment(PYTHONPATH=tmp_path))
    assert done.returncode == 0, done.stderr


def test_a_caller_is_told_when_the_daemon_stops_before_it_answers(start_daemon):
    path = start_daemon.folder / "control"
    with socket.socket(socket.AF_UNIX) as listener, ThreadPoolExecutor() as pool:
        listener.bind(str(path))
        listener.listen()
        asked = pool.submit(send_command, path, "status")
        with listener.accept()[0] as caller:
            caller.recv(100)
        with pytest.raises(CabinetError, match="stopped before it answered"):
            asked.result()


def test_a_coin_that_drops_just_before_a_stop_is_counted(cabinet):
    signals = SignalFlags(stop=True)
    frontend = Frontend(cabinet.machine, None)
    daemon = Daemon(cabinet.machine, None, frontend, cabinet.clock, signals, None)
    cabinet.console.hold("coin", after_ms=0)
    cabinet.hardware.run_until(cabinet.clock.now() + SECOND // 10)

    daemon.run()

    assert cabinet.status["credits"] == 1
