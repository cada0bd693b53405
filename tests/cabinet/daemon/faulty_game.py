"""A plug-in that misbehaves in the way that the variable MISTAKE names."""

import ctypes
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import pygame
from msgspec.structs import replace

from cabinet.daemon import hangs, memory
from cabinet.store.database_file import DatabaseFile
from cabinet.ui.attract import AttractPage
from tests import toy

hangs.HANG_SECONDS = 1
memory.GAME_LIMIT_BYTES = 40 * memory.MEGABYTE
AttractPage.seconds = property(lambda page: 60 if page is AttractPage.DEMO else 0.05)
if os.environ.get("SLOW_DISK"):
    commit = DatabaseFile.commit
    DatabaseFile.commit = lambda file, changes: time.sleep(2) or commit(file, changes)


class FaultyGame(toy.Toy):
    never_freed = b""

    def __init__(self, host):
        super().__init__(host)
        self.leaked = []
        if os.environ["MISTAKE"] == "die_on_resume" and self.count:
            os._exit(1)

    def tick(self, tick):
        getattr(self, os.environ["MISTAKE"])()

    def loop(self):
        while True:
            with suppress(Exception):
                self.count += 1

    def quit_pygame(self):
        pygame.quit()
        sys.exit()

    def interrupt(self):
        raise KeyboardInterrupt

    def die_on_resume(self):
        """Makes a save, which `__init__` dies on."""
        self.count = 1

    def leak(self):
        self.leaked.append(b"x" * 2_000_000)

    def leak_for_good(self):
        FaultyGame.never_freed = (FaultyGame.never_freed, b"x" * 2_000_000)

    def block_in_c(self):
        """Once the test has made a file."""
        while Path("block").exists():
            print("blocked", flush=True)
            ctypes.CDLL(None).sigwait(bytes(128), bytes(4))  # no signal is in the set


CARTRIDGE = replace(toy.CARTRIDGE, title="Faulty", start=FaultyGame)
