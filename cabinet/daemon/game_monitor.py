"""Watches the running game from outside: its memory, and whether the daemon dies during it."""

import os
from contextlib import suppress
from pathlib import Path

from cabinet.daemon import memory
from cabinet.daemon.machine import Machine
from games.kit.guard import GameInterrupted

_MEMORY_CHECK_FRAMES = 15
_ATTRACT, _GAME = "attract", "game"


class GameMonitor:
    """Names the running game in a marker file, which only a daemon that dies leaves behind.

    The marker belongs beside the control socket, which is in RAM, so the SD card is not written
    and a power cut blames no game. A second file holds the crash count of a save being resumed.
    """

    def __init__(self, machine: Machine, marker: Path) -> None:
        self._machine, self._marker = machine, marker
        self._resume_marker = marker.with_suffix(".resume")
        self._running = ""
        self._frames = self._bytes_at_start = 0
        self._bytes_before_leak: dict[str, int] = {}
        """By game. What a leak has not given back counts against that game's next run."""
        with suppress(OSError, UnicodeError):
            screen, _, game = marker.read_text().partition(" ")
            if game in machine.games.installed:
                machine.games.failures.cabinet_stopped(game, in_attract=screen == _ATTRACT)
        failures = machine.games.failures
        with suppress(OSError, ValueError):
            crashes, _, save_key = self._resume_marker.read_text().partition(" ")
            if failures.restore_crash_count(save_key, int(crashes)) and machine.shell.base.game:
                machine.shell.open_menu()  # the save that it offers is out of date
        self.close()
        failures.note_resume = self._note_resume

    def update(self) -> None:
        """Call this each frame."""
        base = self._machine.shell.base
        game = base.featured_game if base.name in (_ATTRACT, _GAME) else None
        running = f"{base.name} {game}" if game and not self._machine.shell.asleep else ""
        if running != self._running:
            self._running, self._bytes_at_start = running, memory.resident_bytes(os.getpid())
            with suppress(OSError):
                self._marker.write_text(running)
        self._frames += 1
        if game and running and self._frames % _MEMORY_CHECK_FRAMES == 0:
            baseline = self._bytes_before_leak.get(game, self._bytes_at_start)
            if memory.resident_bytes(os.getpid()) - baseline > memory.GAME_LIMIT_BYTES:
                self._bytes_before_leak[game] = baseline
                base.fail_game(GameInterrupted(memory.TOO_MUCH))

    def close(self) -> None:
        with suppress(OSError):
            self._marker.unlink()
        self._note_resume("", 0)

    def _note_resume(self, save_key: str, crashes: int) -> None:
        with suppress(OSError):
            if crashes:
                self._resume_marker.write_text(f"{crashes} {save_key}")
            else:
                self._resume_marker.unlink()
