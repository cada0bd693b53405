"""The real driver and pyserial on one end of a pty, and the compiled firmware on the other."""

import os
import random
import tty
from contextlib import suppress

import pytest

from drivers.clock import VirtualClock
from drivers.controls import CONTROLS
from drivers.events import InputKind
from drivers.mocks.controller import MockController
from drivers.mocks.timeline import Timeline
from drivers.mocks.wires import Wires
from drivers.panel import ControlPanel
from drivers.wiring import Output, SerialBoard, Wiring
from tests.drivers.firmware.simulated_avr import SimulatedAvr
from tests.drivers.workbench import Workbench, device, with_each_control

STEP_MICROSECONDS = 250
UNO_PINS = (*range(2, 13), "A0", "A1", "A2", "A3")


class FirmwareWorkbench(Workbench):
    def __init__(self, model, inputs, lamps=None, baud=500_000):
        self.chip = SimulatedAvr(model, baud)
        self.clock = VirtualClock()
        self.events = []
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self._timeline = Timeline(self.clock)
        wires = Wires(self._timeline)
        wires.listeners.append(lambda: self.chip.set_contacts(wires.closed))
        rng = random.Random(0)
        self.controllers = {
            name: MockController(name, it, wires, rng) for name, it in inputs.items()
        }
        board = SerialBoard(os.ttyname(self._slave), baud)
        wiring = Wiring({"board": board}, inputs, lamps or {})
        self.panel = ControlPanel(wiring, self.events.append, self.clock)
        self.wait(60)

    def wait(self, ms):
        (reader,) = self.panel.readers
        for _ in range(ms * 1000 // STEP_MICROSECONDS):
            reader.step()
            with suppress(BlockingIOError):
                self.chip.feed(os.read(self._master, 4096))
            with self._timeline:
                os.write(self._master, self.chip.run(STEP_MICROSECONDS))
            self.clock.advance_to(self.clock.now() + STEP_MICROSECONDS * 1000)

    def move(self, control, down):
        self.controllers["it"].move(control, down, None)

    def close(self):
        self.panel.stop()
        os.close(self._master)
        os.close(self._slave)
        self.chip.close()


@pytest.fixture
def rig():
    rigs = []
    yield lambda *args, **kwargs: rigs.append(FirmwareWorkbench(*args, **kwargs)) or rigs[-1]
    for each in rigs:
        each.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [
        InputKind.JOYSTICK,
        InputKind.SWITCHES,
        InputKind.INTELLIVISION,
        InputKind.KEYPAD,
        InputKind.ECS,
    ],
)
def test_each_control_of_each_kind_on_an_uno(rig, kind):
    for wired, controls in with_each_control(device(kind, UNO_PINS)):
        uno = rig("uno", {"it": wired})
        for control in controls:
            uno.tap(control)
            assert uno.take_events() == f"+{control} -{control}"


def test_a_slower_link_on_a_nano(rig):
    nano = rig("nano", {"it": device(InputKind.INTELLIVISION, UNO_PINS)}, baud=115_200)
    nano.tap("key_5", "top", "disc_sw")
    assert nano.take_events() == "+key_5 -key_5 +top -top +disc_sw -disc_sw"


def all_input_kinds():
    return {
        "it": device(InputKind.ECS, tuple(range(30, 45))),
        "left": device(InputKind.INTELLIVISION, tuple(range(22, 30))),
        "right": device(InputKind.INTELLIVISION, tuple(range(46, 54))),
        "stick": device(InputKind.JOYSTICK, tuple(f"A{n}" for n in range(12))),
    }


def test_everything_at_once_on_a_mega(rig):
    mega = rig("mega", all_input_kinds())
    rng = random.Random(2)
    for _ in range(10):
        chosen = {name: rng.choice(CONTROLS[it.kind]) for name, it in all_input_kinds().items()}
        for down in (True, False):
            for name, control in chosen.items():
                mega.controllers[name].move(control, down, None)
            mega.wait(30)
            heard = sorted((event.input, event.control, event.pressed) for event in mega.events)
            assert heard == sorted((name, control, down) for name, control in chosen.items())
            mega.events.clear()


def test_the_ghost_of_three_keys_is_never_reported(rig):
    mega = rig("mega", all_input_kinds())
    mega.hold("ctl", "a", "d")
    assert mega.take_events() == "+ctl +a"
    mega.release("ctl", "a", "d")
    assert mega.take_events() == "-ctl +d -a -d"


def test_the_driver_carries_on_after_the_watchdog(rig):
    mega = rig("mega", all_input_kinds(), {"stick.fire": Output("board", 2)})
    mega.panel.set_lamps({"stick.fire"})
    mega.hold("q")
    assert mega.chip.pin(2) == "high"

    mega.chip.hang(with_interrupts=True)
    mega.release("q", ms=350)
    mega.tap("w")
    assert mega.take_events() == "+q -q +w -w"
    assert mega.chip.pin(2) == "high"
    assert mega.panel.faults() == []


def test_a_pin_that_the_model_lacks_affects_only_its_own_input(rig):
    uno = rig(
        "uno", {"far": device(InputKind.JOYSTICK, (40,)), "it": device(InputKind.JOYSTICK, (2,))}
    )
    uno.tap("up")
    assert uno.take_events() == "+up -up"
    assert "rejected these pins (W bad pin 40)" in uno.panel.inputs()["far"].fault
