"""Notices when the frame loop has stopped, logs why, and interrupts a game that is the cause."""

import faulthandler
import logging
import os
import signal
import sys
import threading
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
    """Watches the frame loop from another thread, and signals it only when a game has hung.

    Stalls are counted in checks and not by the clock, so a suspended daemon blames nobody.
    """

    def __init__(self) -> None:
        self._loop_thread = threading.get_ident()
        self._frames = 0
        self._interruption: tuple[FrameType, str] | None = None
        """The call into a game that is to be interrupted, and the reason."""

    def reset(self) -> None:
        """Call this once a frame."""
        self._frames += 1
        self._interruption = None

    def watch(self, stop: threading.Event) -> None:
        """Check the frame loop until `stop` is set."""
        last: tuple[int, FrameType | None] | None = None
        checks = bytes_at_first_check = 0
        while not stop.wait(_CHECK_SECONDS):
            call = enclosing_call(sys._current_frames().get(self._loop_thread))
            used = memory.resident_bytes(os.getpid())
            if (self._frames, call) != last:
                last, checks, bytes_at_first_check = (self._frames, call), 0, used
                continue
            checks += 1
            seconds, limit = checks * _CHECK_SECONDS, HANG_SECONDS if last[0] else IMPORT_SECONDS
            if seconds == limit:
                log.error(
                    "The frame loop has stalled for %d s. Every thread's stack follows.", limit
                )
                faulthandler.dump_traceback(_STDERR)
            if seconds >= limit:
                self._interrupt(call, f"it hung for {limit} s; slow work belongs in Host.think")
            elif used - bytes_at_first_check > memory.GAME_LIMIT_BYTES:
                self._interrupt(call, memory.TOO_MUCH)

    def handle_signal(self, number: int, frame: FrameType | None) -> None:
        """Raise inside the call that hung, unless it has returned meanwhile."""
        if self._interruption and enclosing_call(frame) is self._interruption[0]:
            raise Interruption(self._interruption[1])

    def _interrupt(self, call: FrameType | None, reason: str) -> None:
        if call is not None:
            self._interruption = (call, reason)
            signal.pthread_kill(self._loop_thread, signal.SIGUSR2)


def _refuse_to_quit_pygame() -> None:
    """The usual way out of a pygame program would close the cabinet's display, fonts and mixer."""
    raise GameError("it called pygame.quit(); a game quits with Host.leave()")


@contextmanager
def detect_hangs() -> Iterator[HangDetector]:
    """Also logs every thread's stack at a crash, or when the watchdog sends SIGABRT.

    That covers a hang inside C code, during which no Python code can run.
    """
    detector = HangDetector()
    faulthandler.enable(_STDERR)
    handler = signal.signal(signal.SIGUSR2, detector.handle_signal)
    quit_pygame, pygame.quit = pygame.quit, _refuse_to_quit_pygame
    stop = threading.Event()
    watcher = threading.Thread(target=detector.watch, args=(stop,), name="hangs", daemon=True)
    watcher.start()
    try:
        yield detector
    finally:
        stop.set()
        watcher.join()
        pygame.quit = quit_pygame
        signal.signal(signal.SIGUSR2, handler)
