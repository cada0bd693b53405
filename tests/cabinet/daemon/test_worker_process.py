import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cabinet.daemon import memory
from cabinet.daemon.worker_main import CHECKED_OFFSET
from cabinet.daemon.worker_process import WorkerError, WorkerProcess
from cabinet.store.content import ContentStore, Entry
from drivers.clock import SECOND, VirtualClock
from games.kit.thinking import Job
from tests.cabinet.daemon import jobs
from tests.daemons import eventually


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def worker(tmp_path, monkeypatch, clock):
    monkeypatch.setenv("PYTHONPATH", str(Path(jobs.__file__).parents[3]))
    worker = WorkerProcess(tmp_path, clock)
    yield worker
    worker.close()


def answer(worker):
    return eventually(lambda: worker.collect()[1]).value


def test_a_job_runs_in_a_low_priority_process_without_pygame_until_it_is_hurried(worker):
    worker.begin("game", Job(jobs.think_until_stopped, ("first",)))
    (note,) = eventually(lambda: worker.collect()[0])
    assert note.value["pid"] != os.getpid()
    assert note.value["nice"] == min(19, os.nice(0) + 10)
    assert not note.value["pygame"]
    time.sleep(0.05)
    assert worker.collect() == ((), None)

    worker.hurry()

    assert answer(worker) == "first"


def test_a_new_job_replaces_the_old_and_reads_the_library(worker, tmp_path):
    ContentStore(tmp_path, "game").add("pack", [Entry("shelf", "key", [1, "é"])])
    worker.begin("game", Job(jobs.think_until_stopped, ("stale",)))
    worker.begin("game", Job(jobs.look_up, ()))
    assert answer(worker) == [1, "é"]


@pytest.mark.parametrize(
    ("job", "why"),
    [(jobs.fail, "ZeroDivisionError"), (jobs.die, "died 3"), (jobs.leave, "SystemExit")],
)
def test_a_job_that_fails_says_why_and_the_next_one_works(worker, job, why):
    worker.begin("game", Job(job, ()))
    with pytest.raises(WorkerError, match=why):
        answer(worker)

    worker.begin("game", Job(jobs.think_until_stopped, ("next",)))
    worker.hurry()
    assert answer(worker) == "next"


def start_stuck_job(worker):
    """Return the worker's process ID."""
    worker.begin("stubborn", Job(jobs.ignore_stop, ()))
    return eventually(lambda: worker.collect()[0])[0].value


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_a_cancelled_job_that_does_not_stop_is_killed_and_the_next_game_thinks(
    worker, clock, caplog
):
    pid = start_stuck_job(worker)
    # Larger than a socket's buffer, so sending it to the stuck worker would block.
    worker.begin("next", Job(jobs.think_until_stopped, ("x" * 1_000_000,)))
    worker.hurry()
    assert is_running(pid)

    clock.advance_to(clock.now() + 3 * SECOND)

    assert len(answer(worker)) == 1_000_000
    assert not is_running(pid)
    assert "job of stubborn did not stop" in caplog.text


def test_a_job_that_never_checks_fails_and_one_that_checks_may_run_on(worker, clock):
    start_stuck_job(worker)
    clock.advance_to(clock.now() + 50 * SECOND)
    assert worker.collect() == ((), None)
    clock.advance_to(clock.now() + 11 * SECOND)
    with pytest.raises(WorkerError, match="without checking stopped"):
        worker.collect()

    worker.begin("game", Job(jobs.think_until_stopped, ("patient",)))
    eventually(lambda: worker.collect()[0])
    for seconds in (100, 200):
        eventually(lambda: worker._flags[CHECKED_OFFSET])
        clock.advance_to(clock.now() + seconds * SECOND)
        assert worker.collect() == ((), None)


@pytest.mark.long
def test_a_job_that_uses_too_much_memory_fails(worker, clock, monkeypatch):
    monkeypatch.setattr(memory, "GAME_LIMIT_BYTES", 90 * memory.MEGABYTE)
    worker.begin("game", Job(jobs.leak, ()))

    def think():
        clock.advance_to(clock.now() + SECOND // 100)
        return worker.collect()[1]

    with pytest.raises(WorkerError, match="MB of memory in one job"):
        eventually(think)


def test_a_job_that_cannot_be_sent_is_refused_at_once(worker):
    with pytest.raises(WorkerError, match="module-level function"):
        worker.begin("game", Job(lambda context: 1, ()))


def test_a_stuck_worker_dies_with_its_daemon(tmp_path):
    script = (
        "import os, sys; from tests.cabinet.daemon.test_worker_process import *;"
        "print(start_stuck_job(WorkerProcess(Path(sys.argv[1]))), flush=True); os._exit(1)"
    )
    env = os.environ | {"PYTHONPATH": str(Path(jobs.__file__).parents[3])}
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as daemon:
        pid = int(daemon.stdout.readline())

    assert eventually(lambda: not is_running(pid))
