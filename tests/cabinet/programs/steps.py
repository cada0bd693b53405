"""Steps of a program's run, which wait for the real process as well as the virtual clock."""

from cabinet.programs.status import Phase
from tests.daemons import eventually

PRICED = "[coins]\nprice = 1\n"
PLAYER_1 = "Cabinet Player 1"


def run_until(cabinet, condition):
    eventually(lambda: condition() or cabinet.wait(frames=1))


def launch(cabinet):
    """Choose the program, and wait until the cabinet has tried to start it."""
    cabinet.stick1.tap("fire")
    assert cabinet.status["screen"] == "program"
    status = cabinet.shell.screen.status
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
