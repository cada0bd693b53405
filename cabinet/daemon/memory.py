"""How much memory a process uses, and how much a game may use."""

import os
from pathlib import Path

MEGABYTE = 1 << 20
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")

GAME_LIMIT_BYTES = min(1024 * MEGABYTE, _PAGE_BYTES * os.sysconf("SC_PHYS_PAGES") // 3)
"""For the worker, and for what one game adds to the daemon: a third of the RAM, up to 1 GB."""
TOO_MUCH = f"it used more than {GAME_LIMIT_BYTES // MEGABYTE} MB of memory"


def resident_bytes(pid: int) -> int:
    """A process's resident memory, or 0 if it has gone or the system has no /proc."""
    try:
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * _PAGE_BYTES
    except OSError:
        return 0
