import os
from pathlib import Path

import pytest

from cabinet.core import uploads
from cabinet.daemon.child_jobs import ChildJobs
from games.kit import catalogue
from tests import toy
from tests.cabinet.daemon.served import Served, run_job_in_this_process


@pytest.fixture
def toy_game(monkeypatch):
    monkeypatch.setattr(catalogue, "load_all", lambda: ({"toy": toy.CARTRIDGE}, {}))


@pytest.fixture
def serve(monkeypatch):
    """Puts a simulated cabinet behind a control socket, in place of any earlier one."""
    monkeypatch.setattr(ChildJobs, "run", run_job_in_this_process)
    monkeypatch.setattr(uploads, "RESERVE_BYTES", 1_000_000)
    running = []

    def start(cabinet):
        if running:
            running.pop().close()
        running.append(Served(cabinet, Path(os.environ["XDG_RUNTIME_DIR"], "control")))
        return running[0]

    yield start
    if running:
        running.pop().close()


@pytest.fixture
def served(toy_game, boot, serve):
    return serve(boot())
