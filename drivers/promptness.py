"""Having the kernel run a thread as soon as it wakes, with no privilege."""

import ctypes
import os
import struct
import sys

_SLICE = 100_000
"""Nanoseconds, and the least that Linux allows."""
_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274, "arm": 380}
"""glibc has no function for it before 2.41."""
_ATTRIBUTES = struct.Struct("IIQiIQQQ")


def wake_promptly() -> None:
    """Ask for short turns for the calling thread, which must do little each time it wakes.

    From Linux 6.12 it then goes ahead of a frame or a search, where it could wait 3 ms for their
    turn to end. Its share of the processor is the same. Earlier kernels ignore the request.
    """
    # On one slow core, threads that keep waking to ask for the GIL starve the one that holds it.
    if len(os.sched_getaffinity(0)) < 2:
        return
    # Not uname's word: a 32-bit Pi OS runs on a 64-bit kernel.
    processor = getattr(sys.implementation, "_multiarch", "").partition("-")[0]
    if processor in _SCHED_SETATTR and os.sched_getscheduler(0) == os.SCHED_OTHER:
        nice = os.getpriority(os.PRIO_PROCESS, 0)
        wish = _ATTRIBUTES.pack(_ATTRIBUTES.size, os.SCHED_OTHER, 0, nice, 0, _SLICE, 0, 0)
        ctypes.CDLL(None).syscall(_SCHED_SETATTR[processor], 0, wish, 0)
