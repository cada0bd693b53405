"""Reads the instruction counts of `counter.c` from inside the emulated process.

With no counter, as when a scene is profiled on this machine, it reads CPU time in nanoseconds.
"""

import mmap
import os
import threading
import time
from functools import partial
from pathlib import Path

MIPS = {"Zero 2 W": 450, "Pi 3": 600, "Pi 4": 1400, "Pi 5": 3300}
"""Estimates of the millions of instructions that one core runs in a second, each within 50%."""

_counts = None
if path := os.environ.get("COUNT_FILE"):
    with Path(path).open("rb") as file:
        _counts = memoryview(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)).cast("Q")
_main = threading.main_thread()


def main_thread():
    return count_of(_main)


def preparation_thread():
    """It runs only while the frame loop waits, so it is part of the frame."""
    return sum(count_of(each) for each in threading.enumerate() if each.name == "preparation")


def own_counter():
    """A quick function that reads the calling thread's count."""
    if _counts is None:
        return time.thread_time_ns
    return partial(_counts.__getitem__, threading.get_native_id() % len(_counts))


def other_threads():
    """The count of each of Python's other threads, which may hold the GIL. SDL's are left out."""
    others = (t for t in threading.enumerate() if t.name not in ("MainThread", "preparation"))
    return {each.native_id: count_of(each) for each in others if each.is_alive()}


def count_of(thread):
    if _counts is None:
        return time.clock_gettime_ns(time.pthread_getcpuclockid(thread.ident))
    return _counts[thread.native_id % len(_counts)]


def pi_3_ns(instructions):
    return instructions * 1000 // MIPS["Pi 3"]
