"""Real daemons with real child processes, and `cabinet bridge`."""

import signal
import socket
from contextlib import closing, suppress

import pytest
from click.testing import CliRunner

from cabinet.cli import bridge
from cabinet.settings.loading import profile_paths
from drivers.bridge import uinput
from drivers.bridge.layout import PAD_BUTTONS
from drivers.mocks.panel import SimulatedPanel
from drivers.mocks.uinput import MockUinput
from tests.daemons import cabinet, eventually
from tests.fake_programs import FakeProgram, table


@pytest.fixture
def guests(tmp_path):
    with (
        closing(FakeProgram(tmp_path / "a")) as first,
        closing(FakeProgram(tmp_path / "b")) as second,
    ):
        yield first, second


def configured(start_daemon, text):
    file = start_daemon.folder / "cabinet.toml"
    file.write_text(profile_paths()["simulated"].read_text() + text)
    return "run", "--simulate", "--config", file


def drain(line):
    line.setblocking(False)
    with suppress(BlockingIOError):
        while line.recv(2000):
            pass
    line.settimeout(40)


@pytest.mark.slow
def test_a_paid_program_runs_under_the_watchdog_until_the_exit_chord(start_daemon, guests):
    guest, address = guests[0], str(start_daemon.folder / "notify")
    words = configured(start_daemon, "[coins]\nprice = 1\n" + guest.table())
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        daemon = start_daemon(*words, NOTIFY_SOCKET=address, WATCHDOG_USEC=200_000)
        daemon.ask("menu")
        for name, control in (("console", "coin"), ("stick1", "left"), ("stick1", "fire")):
            daemon.ask("press", name, control)

        assert len(guest.survivors) == 2
        assert "NOTIFY_SOCKET" not in guest.facts["environment"]
        assert (daemon.status["screen"], daemon.status["credits"]) == ("program", 0)
        drain(systemd)
        assert [systemd.recv(2000) for _ in range(12)].count(b"WATCHDOG=1") >= 10
    daemon.ask("press", "console", "coin")
    daemon.ask("hold", "left", "pause")
    eventually(lambda: daemon.status["screen"] == "menu")

    eventually(lambda: not guest.survivors)
    assert (daemon.status["credits"], daemon.status["faults"]) == (1, {})
    assert daemon.log.count("The display is open") == 2


@pytest.mark.long
def test_ctl_menu_and_stopping_end_programs_that_ignore_sigterm(start_daemon, guests):
    first, second = guests
    tables = first.table("stubborn", name="One") + second.table("stubborn", name="Two Words")
    daemon = start_daemon(*configured(start_daemon, tables))

    daemon.ask("launch", "one")
    assert len(first.survivors) == 2
    daemon.ask("menu")
    eventually(lambda: not first.survivors)
    daemon.ask("launch", "Two Words")
    assert len(second.survivors) == 2

    assert daemon.stop() == 0
    eventually(lambda: not second.survivors)
    assert "Traceback" not in daemon.log


@pytest.mark.long
def test_on_an_x_screen_the_picture_goes_and_comes_back(start_daemon, start_xvfb, guests):
    from PIL import ImageGrab

    display = start_xvfb("640x360")
    words = configured(start_daemon, guests[0].table())
    daemon = start_daemon(*words, SDL_VIDEODRIVER=None, DISPLAY=display)

    def lit():
        return ImageGrab.grab(xdisplay=display).getbbox()

    eventually(lit)
    daemon.ask("launch", "guest")
    assert len(guests[0].survivors) == 2
    eventually(lambda: not lit())
    guests[0].quit(1)

    eventually(lit)
    assert (daemon.status["screen"], daemon.status["display"]) == ("menu", "x11")


def test_the_bridge_says_when_a_daemon_holds_the_pins(start_daemon):
    daemon = start_daemon()

    done = cabinet("bridge", "--socket", daemon.socket)

    assert done.returncode == 1
    assert f"The cabinet running on {daemon.socket} is using the pins" in done.stderr


def test_the_bridge_says_when_nothing_is_wired(tmp_path):
    (tmp_path / "usb.toml").write_text(table("A", ["a"]))

    done = cabinet("bridge", "--config", tmp_path / "usb.toml", "--socket", tmp_path / "none")

    assert (done.returncode, "no wired controls" in done.stderr) == (1, True)


def test_the_bridge_prints_a_keymap():
    done = CliRunner().invoke(bridge.command, ["--keymap", "jzIntv"])

    assert "JS0_BTN_10 PD0L_KP1" in done.output.splitlines()


def test_the_bridge_carries_a_press_from_the_wires_until_it_is_stopped(monkeypatch, tmp_path):
    kernel, seen = MockUinput(), []

    class Played(SimulatedPanel):
        def start(self):
            super().start()
            self.hold("stick2", "back")
            seen.append(eventually(lambda: kernel.devices["Cabinet Player 2"].keys))
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(uinput, "create_device", kernel.create_device)
    monkeypatch.setattr(bridge, "ControlPanel", Played)

    words = ["--config", str(profile_paths()["two-sticks"]), "--socket", str(tmp_path / "none")]
    done = CliRunner().invoke(bridge.command, words, catch_exceptions=False)

    assert (done.exit_code, seen) == (0, [{PAD_BUTTONS["back"]}])
    assert "Cabinet Player 2" in done.output
    assert not any(device.is_open or device.keys for device in kernel.devices.values())
