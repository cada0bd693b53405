"""Keeping a program's key presses from acting on the text console underneath it."""

import os
import re
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_LOCAL_MODES = 3


def is_console(descriptor: int) -> bool:
    """True of our own tty1, and not of a terminal window, where Ctrl-C should stop the daemon."""
    try:
        ours = os.tcgetpgrp(descriptor) == os.getpgrp()
        return ours and bool(re.fullmatch(r"/dev/tty\d+", os.ttyname(descriptor)))
    except OSError:
        return False


@contextmanager
def deafened(descriptor: int) -> Iterator[None]:
    """Linux types every keyboard on the console, where CTL and C would interrupt the daemon."""
    before = termios.tcgetattr(descriptor)
    modes = list(before)
    modes[_LOCAL_MODES] &= ~(termios.ISIG | termios.ECHO)
    termios.tcsetattr(descriptor, termios.TCSANOW, modes)
    try:
        yield
    finally:
        with suppress(termios.error):  # it has been hung up
            termios.tcflush(descriptor, termios.TCIFLUSH)
            termios.tcsetattr(descriptor, termios.TCSANOW, before)
