"""The unit, under real systemd, on a real KMS display."""

import array
import json

import pytest

from tests.rig.guest import until

pytestmark = pytest.mark.rig


def test_the_screen_shows_the_menu(arcade, guest):
    assert json.loads(guest.run("cabinet ctl status"))["screen"] == "menu"
    arcade.await_picture()
    menu = guest.screen("menu")
    assert len(menu.getcolors(100_000)) > 20

    arcade.launch("attacks")
    arcade.await_picture()
    assert arcade.matching_share(menu) < 0.5


def test_the_daemon_is_not_root_and_is_hardened(arcade, guest):
    pid = arcade.unit("MainPID")
    lines = guest.run(f"cat /proc/{pid}/status").splitlines()
    status = {key: value.split() for key, _, value in (line.partition(":") for line in lines)}

    assert set(status["Uid"]) == {guest.run("id -u cabinet")} != {"0"}
    assert (status["CapBnd"], status["NoNewPrivs"], status["Seccomp"]) == (["0" * 16], ["1"], ["2"])
    in_its_mounts = f"nsenter -m -t {pid} touch"
    assert "Read-only" in guest.attempt(f"{in_its_mounts} /etc/cabinet/cabinet.toml").err
    assert guest.attempt(f"{in_its_mounts} /var/lib/cabinet").status == 0
    guest.run("systemd-analyze verify --recursive-errors=no cabinet.service")
    print(guest.run("systemd-analyze security --threshold=30 cabinet.service").splitlines()[-1])


def test_polkit_allows_power_off_and_reboot_alone(arcade, guest):
    actions = ["login1.power-off", "login1.reboot", "login1.suspend", "systemd1.manage-units"]
    check = f"pkcheck --process {arcade.unit('MainPID')} --action-id org.freedesktop."
    allowed = [action for action in actions if guest.attempt(check + action).status == 0]
    assert allowed == actions[:2]


def test_a_frozen_daemon_is_restarted_by_the_watchdog(arcade, guest):
    arcade.launch("attacks")
    frozen = arcade.unit("MainPID")
    guest.run(f"kill -STOP {frozen}")

    until(lambda: arcade.unit("MainPID"), lambda pid: pid not in (frozen, "0"))

    arcade.await_status(display="kmsdrm")
    log = guest.run("journalctl --sync; journalctl -b -u cabinet")
    assert "Watchdog timeout" in log
    assert "frame_loop.py" in log and log.count("Thread 0x") >= 2
    assert "stopped unexpectedly during a game of attacks" in log
    arcade.ask("menu")
    arcade.await_picture()


def test_a_coin_is_heard_once_a_sound_card_is_plugged_in(arcade, guest):
    recording = guest.logs / "sound.wav"

    def after_a_coin():
        arcade.ask("press", "console", "coin")
        samples = recording.read_bytes()[44:]  # past the WAV header
        return max(array.array("h", samples[: len(samples) & ~1]), default=0)

    # QEMU starts a new recording for each card.
    guest.qmp("device_add", driver="usb-audio", id="sound", audiodev="speaker")
    try:
        until(after_a_coin, lambda peak: peak > 500)
    finally:
        guest.qmp("device_del", id="sound")


def test_the_computer_answers_a_move_from_inside_the_sandbox(arcade):
    arcade.launch("tic-tac-toe-3d")
    arcade.ask("press", "stick1", "fire")
    until(arcade.status, lambda status: "o" in status["position"].split()[0])
