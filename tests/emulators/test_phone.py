"""A guest's phone in real emulators, through the daemon's own forwarding."""

import pytest

from cabinet.programs.forwarding import InputForwarder
from cabinet.programs.phone_pads import PhonePads
from cabinet.programs.status import ProgramStatus
from tests.emulators import atari2600
from tests.phones import Phone

pytestmark = [pytest.mark.emulator, pytest.mark.long]


def test_a_phone_plays_either_joystick_in_stella(arcade, cabinet):
    game = arcade.play("atari2600", "probe.a26", atari2600.joystick_rom())
    program, machine = arcade.system("atari2600").game("probe.a26", "Probe"), cabinet.machine
    forwarder = InputForwarder(program, machine.input, machine.hardware, machine.games.credits)
    forwarder.attach(game.bridge)
    pads = PhonePads(ProgramStatus(program, free=True), forwarder, machine.input.phones)
    phone = Phone(cabinet)

    with forwarder.intercepting(), pads.intercepting({}):
        pads.update(cabinet.clock.now())
        game.expect()
        phone.hold("up", "fire", "start")
        game.expect("left up", "left fire", "reset")
        phone.switch("hand").tap("next_player").hold("disc_sw", "top")
        game.expect("right down", "right left", "right fire")
        phone.is_locked = True
        cabinet.wait(seconds=0.8)
        game.expect()
    game.quit()
