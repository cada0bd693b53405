"""Steps of a program's run, which wait for the real process as well as the virtual clock."""

import time

from cabinet.programs.status import Phase
from drivers.bridge.layout import PAD_BUTTONS
from tests.daemons import eventually

PRICED = "[coins]\nprice = 1\n"
MANAGED = "managed = true\n"
PLAYER_1 = "Cabinet Player 1"


def run_until(cabinet, condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline, f"Timed out. The status is {cabinet.status}"
        cabinet.wait(frames=1)
        time.sleep(0.005)


def launch(cabinet, meanwhile=lambda: None):
    """Choose the program, and wait until the cabinet has tried to start it."""
    cabinet.stick1.tap("fire")
    assert cabinet.status["screen"] == "program"
    status = cabinet.shell.screen.status
    meanwhile()
    status.ready = True
    run_until(cabinet, lambda: status.phase is not Phase.CARD)


def play(cabinet, guest):
    """Also wait for the real process, which the virtual clock could end before it has started."""
    launch(cabinet)
    eventually(lambda: guest.has_started)


def finish(cabinet):
    """Wait for a program that has ended, or has been asked to, to be gone."""
    cabinet.wait(frames=1)
    runner = cabinet.daemon._runner
    assert runner is None or runner.status.phase is Phase.ENDING
    run_until(cabinet, lambda: cabinet.daemon._runner is None)


def held(cabinet):
    """The names of the buttons that the program sees held, for each player's pad."""
    pads = [device for name, device in cabinet.devices.items() if "Player" in name]
    return [{name for name, code in PAD_BUTTONS.items() if code in pad.keys} for pad in pads]


def presses(cabinet, device, key):
    """How many times the program has seen a key go down."""
    return sum((1, key, 1) in report for report in cabinet.devices[device].reports)
