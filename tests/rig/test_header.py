"""Edges on a kernel GPIO chip, through each library, to the daemon as its own user."""

import pytest

from tests.rig.arcade import LAMP, PANEL
from tests.rig.guest import until

pytestmark = pytest.mark.rig

# gpiozero and rpi-lgpio refuse a machine that does not say it is a Pi. This is a 4B's revision.
AS_A_PI = (
    "BindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo",
    "Environment=RPI_LGPIO_REVISION=c03114",
)
CONSUMERS = {"gpiod": "cabinet", "gpiozero": "lg", "rpi-gpio": "lg"}


@pytest.fixture(params=CONSUMERS)
def backend(request, arcade, guest):
    if request.param != "gpiod":
        guest.run(r"(cat /proc/cpuinfo; printf 'Revision\t: c03114\n') > /run/cpuinfo")
        arcade.restart(*AS_A_PI)
    arcade.configure(f'[boards.pi]\nbackend = "{request.param}"\n{PANEL}')
    arcade.await_inputs(stick1="ok", left="ok")
    return request.param


def test_a_stick_and_a_hand_controller_each_play_a_move(arcade, guest, backend):
    assert guest.run("gpioinfo -c gpiochip0 26").endswith(f"consumer={CONSUMERS[backend]}")
    until(lambda: arcade.is_high(LAMP))

    arcade.launch("tic-tac-toe-3d")
    arcade.tap_stick("right", "right", "fire")
    until(arcade.status, lambda status: status["position"][2] == "x")

    arcade.launch("tic-tac-toe-3d")
    arcade.tap_hand("disc_s", "disc_e", "top")
    until(arcade.status, lambda status: status["position"][5] == "x")


def test_a_pin_that_another_program_holds_is_named_and_taken_once_free(arcade, guest):
    arcade.configure("")
    guest.run("systemd-run --unit squatter gpioset -c gpiochip0 -C squatter 26=1")
    try:
        until(lambda: "squatter" in guest.run("gpioinfo -c gpiochip0 26"))
        arcade.configure(PANEL)
        arcade.await_inputs(stick1="lost", left="ok")
        doctor = guest.attempt("cabinet doctor")
        assert doctor.status == 1
        assert "GPIO26 by squatter" in doctor.out
    finally:
        guest.run("systemctl stop squatter")
    arcade.await_inputs(stick1="ok")


def test_stopping_puts_the_lamp_out_and_frees_the_pins(arcade, guest):
    until(lambda: arcade.is_high(LAMP))
    guest.run("systemctl stop cabinet")
    try:
        assert arcade.unit("Result") == "success"
        assert not arcade.is_high(LAMP)
        assert "consumer" not in guest.run("gpioinfo -c gpiochip0")
    finally:
        arcade.restart()
