import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from drivers.promptness import wake_promptly

SCHEDULE = Path("/proc/thread-self/sched")


def turn():
    found = SCHEDULE.exists() and re.search(r"se\.slice\s*:\s*(\d+)", SCHEDULE.read_text())
    return int(found[1]) if found else None


def test_a_thread_keeps_its_niceness():
    def ask():
        nice = os.nice(3)
        wake_promptly()
        return os.nice(0) - nice

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(ask).result() == 0


@pytest.mark.parametrize("cores", [1, 2])
def test_only_the_calling_thread_gets_short_turns_and_never_on_one_core(cores):
    kernel = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
    if kernel < (6, 12) or (ours := turn()) is None:
        pytest.skip("this kernel does not show a thread's turn, or cannot change it")
    chosen = set(sorted(os.sched_getaffinity(0))[:cores])
    with ThreadPoolExecutor(1) as pool:
        pool.submit(os.sched_setaffinity, 0, chosen).result()
        pool.submit(wake_promptly).result()
        assert pool.submit(turn).result() == (100_000 if len(chosen) > 1 else ours)
    assert turn() == ours > 100_000
