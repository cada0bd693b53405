"""How much memory a process uses, and how much a game may use."""

import ctypes
import os
from contextlib import suppress
from pathlib import Path

MEGABYTE = 1 << 20
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")

GAME_LIMIT_BYTES = min(1024 * MEGABYTE, _PAGE_BYTES * os.sysconf("SC_PHYS_PAGES") // 3)
"""For the worker, and for what one game adds to the daemon: a third of the RAM, up to 1 GB."""
TOO_MUCH = f"it used more than {GAME_LIMIT_BYTES // MEGABYTE} MB of memory"


def return_freed_pictures() -> None:
    """Have glibc give each picture's memory back when it is freed. Call it before starting threads.

    By default each thread has a heap of its own, and large blocks move into the heaps once one has
    been freed. Pictures are painted on two threads, and that cost 10 MB.
    """
    with suppress(AttributeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 32 * 1024)
        mallopt(_M_ARENA_MAX, 1)


def resident_bytes(pid: int) -> int:
    """A process's resident memory, or 0 if it has gone or the system has no /proc."""
    try:
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * _PAGE_BYTES
    except OSError:
        return 0
