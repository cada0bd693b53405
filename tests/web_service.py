"""Starts a real `cabinet web` process on loopback."""

import http.client
import json
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import NamedTuple

import aiohttp

from tests.daemons import CABINET, Daemon, environment

SIMULATED = Path(__file__).parents[1] / "config" / "simulated.toml"
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec_WebSocket_Version": "13",
    "Sec_WebSocket_Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


class WebService:
    """A `cabinet web` process on a free port, for the daemon on `socket`."""

    def __init__(self, socket, *options, port=0):
        log, self._log = tempfile.mkstemp(".log", dir=socket.parent)
        command = [CABINET, "web", "--socket", socket, "--listen", f"127.0.0.1:{port}", *options]
        with os.fdopen(log):
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, env=environment(), text=True
            )
        line = self.process.stdout.readline()
        assert line, self.log
        self.url = line.split()[-1]

    @property
    def log(self):
        return Path(self._log).read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Site:
    """A real daemon and its web service, for a module's tests to share. It has one library."""

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="cabinet"))  # a socket's path must be short
        self.roms = self.folder / "roms"
        self.roms.mkdir()
        library = f'[[library]]\nsystem = "nes"\nfolder = "{self.roms}"\n'
        self.config = self.folder / "cabinet.toml"
        self.config.write_text(f"{SIMULATED.read_text()}\n{library}")

    def __enter__(self):
        with ExitStack() as self._cleanup:
            self._cleanup.callback(shutil.rmtree, self.folder)
            self.service = WebService(self.folder / "control")
            self._cleanup.callback(self.service.kill)
            self.start_daemon()
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *error):
        with self._cleanup:
            assert "Traceback" not in self.service.log, self.service.log

    def start_daemon(self):
        self.daemon = Daemon(self.folder, "run", "--simulate", "--config", self.config)
        self._cleanup.callback(self.daemon.kill)
        self.daemon.await_ready()

    def stranger(self):
        return Client(self.service)

    def guest(self):
        return Client(self.service, guest=self.daemon.ask("guest-link")["token"])

    def owner(self):
        return Client(self.service, owner=owner_token(self.daemon))


def owner_token(daemon):
    return daemon.ask("pair", daemon.ask("pair-code")["code"], "::1")["token"]


def guest_path(daemon):
    return f"/join/{daemon.ask('guest-link')['token']}"


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Client:
    """Sends what a page of the service would. A header that is None is left out."""

    def __init__(self, service, address="127.0.0.1", **cookies):
        self.url, self._source = service.url, (address, 0)
        cookie = "; ".join(f"cabinet_{role}={token}" for role, token in cookies.items())
        self.headers = {"Origin": self.url, "Cookie": cookie or None}

    def request(self, method, path, body=None, **headers):
        if isinstance(body, dict):
            body = json.dumps(body)
        with closing(self._connect()) as connection:
            connection.request(method, path, body, self._headers(headers))
            return self.answer(connection)

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def post(self, path, body=None, **headers):
        return self.request("POST", path, body, **headers)

    def begin_upload(self, path, size, first_bytes):
        """Return a connection on which the rest of the file is still to be sent."""
        connection = self._connect()
        connection.request("POST", path, first_bytes, self._headers({"Content_Length": str(size)}))
        return connection

    def raw_websocket(self, path):
        """Return the socket after the handshake, for a peer that does not follow the protocol."""
        connection = self._connect()
        connection.request("GET", path, headers=self._headers(UPGRADE))
        assert connection.sock.recv(12) == b"HTTP/1.1 101"
        return connection.sock

    @asynccontextmanager
    async def websocket(self, path, **headers):
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(self.url + path, headers=self._headers(headers)) as websocket,
        ):
            yield websocket

    @staticmethod
    def answer(connection):
        with closing(connection):
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def _connect(self):
        host = self.url.removeprefix("http://")
        return http.client.HTTPConnection(host, timeout=120, source_address=self._source)

    def _headers(self, changes):
        headers = self.headers | {name.replace("_", "-"): value for name, value in changes.items()}
        return {name: value for name, value in headers.items() if value is not None}
