"""Power cuts, the power button, and a kernel that hangs."""

import pytest

from tests.rig.arcade import CONSOLE
from tests.rig.guest import until

pytestmark = pytest.mark.rig


def test_the_game_and_the_credits_are_back_after_a_power_cut(arcade, guest):
    guest.run("sync")  # the configuration, which is not the daemon's to keep
    credits = arcade.status()["credits"] + 2
    arcade.launch("tic-tac-toe-3d")
    arcade.tap_stick("fire")
    until(arcade.status, lambda status: "o" in status["position"].split()[0])
    arcade.tap(CONSOLE["coin"])
    arcade.tap(CONSOLE["coin"])
    position = arcade.await_status(credits=credits)["position"]

    guest.cut_power()
    arcade.power_on()

    back = arcade.await_inputs(stick1="ok")
    assert (back["game"], back["position"], back["credits"]) == (
        "tic-tac-toe-3d",
        position,
        credits,
    )
    assert guest.attempt("systemctl is-active getty@tty1").out == "inactive\n"
    arcade.await_picture()
    guest.screen("offer")
    arcade.tap_stick("fire")
    arcade.await_status(screen="game", position=position)


def test_holding_the_power_button_shuts_the_machine_down(arcade, guest):
    arcade.tap(CONSOLE["power"])
    arcade.await_frames(240)
    assert arcade.unit("ActiveState") == "active"

    arcade.ground(CONSOLE["power"])

    assert guest.await_power_off() == "guest-shutdown"
    arcade.power_on()
    last_boot = guest.run("journalctl -b -1 -u cabinet")
    assert "cabinet.service: Deactivated successfully" in last_boot.rpartition("Stopping")[2]


def test_the_hardware_watchdog_resets_a_kernel_that_has_hung(arcade, guest):
    assert guest.run("cat /sys/class/watchdog/watchdog0/state") == "active"
    guest.start("sync; echo c > /proc/sysrq-trigger")
    assert guest.await_event("WATCHDOG") == {"action": "reset"}
    guest.await_power_off()
