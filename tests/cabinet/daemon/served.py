"""A simulated cabinet on its virtual clock, behind a real control socket."""

import json
import socket
import threading
from contextlib import chdir

import msgspec

from cabinet.cli import _daemon_jobs
from cabinet.daemon import control_client
from cabinet.daemon.control_commands import ControlCommands
from cabinet.daemon.control_server import ControlServer


class Served:
    """Stands in for the frame loop: a call from a client's thread runs at once, between frames."""

    def __init__(self, cabinet, path):
        self.cabinet, self.path = cabinet, path
        self._between_frames = threading.RLock()
        self._streams = []
        self.commands = ControlCommands(cabinet.machine, self, cabinet.picture, dict)
        self._server = ControlServer(path)
        self._server.serve(self.commands)

    def call(self, function):
        with self._between_frames:
            return function()

    def wait_for_frame(self):
        self.play(lambda: self.cabinet.wait(frames=1))

    def play(self, action):
        with self._between_frames:
            action()
            self.commands.event_stream.update()

    def ask(self, *words):
        return control_client.send_command(self.path, *words)

    def upload(self, *words, data):
        return control_client.upload(self.path, *words, data=data)

    def download(self, *words):
        return control_client.download(self.path, *words)

    def open(self, *words):
        self._streams.append(Stream(self.path, words))
        return self._streams[-1]

    def close(self):
        for stream in self._streams:
            stream.close()
        self._server.close()


class Stream:
    """A connection whose first reply has been read."""

    def __init__(self, path, words):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(40)
        self.socket.connect(str(path))
        self.socket.sendall(json.dumps(words).encode() + b"\n")
        self._lines = self.socket.makefile("rb")
        self.reply = self.read()

    def read(self):
        return json.loads(self._lines.readline())

    def until(self, **fields):
        """Read up to the first message that has these fields, and return all that were read."""
        messages = [self.read()]
        while any(messages[-1].get(key) != value for key, value in fields.items()):
            messages.append(self.read())
        return messages

    def close(self):
        self._lines.close()
        self.socket.close()


def run_job_in_this_process(jobs, job, *arguments, folder=None):
    """Replaces `ChildJobs.run`, since starting a process takes a second."""
    with chdir(folder or "."):
        return msgspec.to_builtins(getattr(_daemon_jobs, job)(jobs._state_dir, *arguments))
