"""Notices when the frame loop has stopped, logs why, and interrupts a game that is the cause."""

import faulthandler
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import pygame

from cabinet.daemon import memory
from games.kit.guard import GameError, Interruption, enclosing_call

HANG_SECONDS = 15
"""The longest that one call into a game may take. systemd's watchdog allows the daemon 20 s."""
IMPORT_SECONDS = 45
"""The same before the first frame, when cartridges are imported. systemd allows a start 180 s."""
_CHECK_SECONDS = 0.5
_STDERR = 2

log = logging.getLogger(__name__)


class HangDetector:
    """A timer that the frame loop keeps resetting, so that its signal arrives only in a stall.

    Stalls are counted in signals and not by the clock, so a suspended daemon blames nobody.
    """

    def __init__(self) -> None:
        self._checks = 0
        self._limit_seconds = IMPORT_SECONDS
        self._call: FrameType | None = None
        """The call into a game that was running at the last check."""
        self._bytes_at_first_check = 0

    def reset(self) -> None:
        """Call this once a frame."""
        _start_timer()
        self._checks, self._call, self._limit_seconds = 0, None, HANG_SECONDS

    def check(self, number: int, frame: FrameType | None) -> None:
        """The handler of SIGALRM."""
        call, used = enclosing_call(frame), memory.resident_bytes(os.getpid())
        if call is not self._call or not self._checks:
            self._checks, self._call, self._bytes_at_first_check = 0, call, used
        self._checks += 1
        seconds = self._checks * _CHECK_SECONDS
        if seconds == self._limit_seconds:
            log.error("The frame loop has stalled for %d s. Every thread's stack follows.", seconds)
            faulthandler.dump_traceback(_STDERR)
        if call is not None and seconds >= self._limit_seconds:
            raise Interruption(
                f"it hung for {self._limit_seconds} s; slow work belongs in Host.think"
            )
        if call is not None and used - self._bytes_at_first_check > memory.GAME_LIMIT_BYTES:
            raise Interruption(memory.TOO_MUCH)


def _start_timer() -> None:
    signal.setitimer(signal.ITIMER_REAL, _CHECK_SECONDS, _CHECK_SECONDS)


def _refuse_to_quit_pygame() -> None:
    """The usual way out of a pygame program would close the cabinet's display, fonts and mixer."""
    raise GameError("it called pygame.quit(); a game quits with Host.leave()")


@contextmanager
def detect_hangs() -> Iterator[HangDetector]:
    """Also logs every thread's stack at a crash, or when the watchdog sends SIGABRT.

    That covers a hang inside C code, during which no Python signal handler can run.
    """
    detector = HangDetector()
    faulthandler.enable(_STDERR)
    handler = signal.signal(signal.SIGALRM, detector.check)
    timer = signal.getitimer(signal.ITIMER_REAL)
    quit_pygame, pygame.quit = pygame.quit, _refuse_to_quit_pygame
    _start_timer()
    try:
        yield detector
    finally:
        pygame.quit = quit_pygame
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
