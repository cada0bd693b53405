"""Starts a real `cabinet web` process on loopback."""

import subprocess

from tests.daemons import CABINET, environment


class WebService:
    """A `cabinet web` process on a free port, for the daemon on `socket`."""

    def __init__(self, socket, *options, port=0):
        self._log = socket.with_name("web.log")
        command = [CABINET, "web", "--socket", socket, "--listen", f"127.0.0.1:{port}", *options]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, env=environment(), text=True
            )
        line = self.process.stdout.readline()
        assert line, self.log
        self.url = line.split()[-1]

    @property
    def log(self):
        return self._log.read_text()

    def kill(self):
        self.process.kill()
        self.process.communicate()


def owner_token(daemon):
    return daemon.ask("pair", daemon.ask("pair-code")["code"])["token"]


def guest_path(daemon):
    return f"/join/{daemon.ask('guest-link')['token']}"
