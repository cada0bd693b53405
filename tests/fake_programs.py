"""Stand-ins for external programs: real processes that report how they were started."""

import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.daemons import eventually

SCRIPT = """
import json, os, signal, sys, time
from pathlib import Path

def save(*_):
    while "slow" in sys.argv and not os.path.exists("may-finish"):
        time.sleep(0.01)
    Path("saved").touch()
    os._exit(0)

child = pad = 0
signal.signal(signal.SIGTERM, signal.SIG_IGN if "stubborn" in sys.argv else save)
if not (child := os.fork()):
    time.sleep(200)
    os._exit(0)
facts = {"pids": [os.getpid(), child], "words": sys.argv[1:], "environment": dict(os.environ)}
Path("facts.new").write_text(json.dumps(facts))
os.rename("facts.new", "facts")
for _ in range(20_000):
    if os.path.exists("pad") and not pad:
        pad = open("pad")
    if os.path.exists("status"):
        os._exit(int(Path("status").read_text()))
    time.sleep(0.01)
"""


def table(name, command, directory=None):
    """A `[[programs]]` table for the configuration."""
    place = f"directory = {json.dumps(str(directory))}\n" if directory else ""
    return f"[[programs]]\nname = {json.dumps(name)}\ncommand = {json.dumps(command)}\n{place}"


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class FakeProgram:
    """A program that starts a child process. With the argument "stubborn", both ignore SIGTERM.

    With "slow", they go on saving until the file may-finish exists.
    """

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def command(self, *words):
        return [sys.executable, "-IS", "-c", SCRIPT, *words]

    def table(self, *words, name="Guest"):
        return table(name, self.command(*words), self.folder)

    @property
    def has_started(self):
        return (self.folder / "facts").exists()

    @property
    def facts(self):
        """Its process IDs, arguments and environment, once it has started."""
        eventually(lambda: self.has_started)
        return json.loads((self.folder / "facts").read_text())

    @property
    def survivors(self):
        return [pid for pid in self.facts["pids"] if is_alive(pid)]

    @property
    def has_saved(self):
        return (self.folder / "saved").exists()

    def quit(self, status):
        """The first process exits, and leaves its child behind."""
        leader = self.facts["pids"][0]
        (self.folder / "status.new").write_text(str(status))
        (self.folder / "status.new").rename(self.folder / "status")
        eventually(lambda: not is_alive(leader))

    def close(self):
        for pid in self.survivors if self.has_started else ():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
