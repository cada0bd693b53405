"""The control socket: one line of JSON in, one line of JSON out, and a thread per client."""

import logging
import socket
import stat
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from cabinet.daemon.control_connection import Connection
from cabinet.errors import CabinetError
from cabinet.store.lock import exclusive_lock, open_lock_file

MAX_CLIENTS = 32
MAX_STREAMS = 48
"""Streams are counted apart from other clients, so that they cannot lock those out."""
LAST_REPLIES_TIMEOUT_SECONDS = 0.25
"""How long closing waits for replies to be sent, such as the one to `power off`."""

Handler = Callable[[str, list[str], Connection], Any]
"""Takes a verb, its arguments, and the connection, on which it may reply by itself."""

log = logging.getLogger(__name__)


class ControlServer:
    """Binds the socket when created. Clients that connect early wait until `serve` is called."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._reading: dict[socket.socket, None] = {}
        """The clients that are still sending their request, oldest first."""
        self._client_slots = threading.BoundedSemaphore(MAX_CLIENTS)
        self._stream_slots = threading.BoundedSemaphore(MAX_STREAMS)
        try:
            with ExitStack() as cleanup:
                self._listener = _listen(path, cleanup)
                self._cleanup = cleanup.pop_all()
        except OSError as error:
            raise CabinetError(
                f"Cannot open the control socket {path}: {error.strerror or error}. "
                "Name another with --socket."
            ) from error

    def serve(self, handler: Handler) -> None:
        threading.Thread(target=self._accept, args=(handler,), name="control", daemon=True).start()

    def close(self) -> None:
        self._path.unlink(missing_ok=True)
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        deadline = time.monotonic() + LAST_REPLIES_TIMEOUT_SECONDS
        for _ in range(MAX_CLIENTS):
            self._client_slots.acquire(timeout=max(0, deadline - time.monotonic()))
        self._cleanup.close()

    def _accept(self, handler: Handler) -> None:
        while True:
            try:
                client, _ = self._listener.accept()
            except OSError:
                if not self._path.exists() or self._listener.fileno() < 0:
                    return
                time.sleep(0.1)  # probably out of file descriptors
                continue
            if not self._client_slots.acquire(blocking=False):
                self._drop_oldest_reader()
                self._client_slots.acquire()
            self._reading[client] = None
            threading.Thread(target=self._serve_client, args=(client, handler), daemon=True).start()

    def _drop_oldest_reader(self) -> None:
        for client in list(self._reading)[:1]:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def _serve_client(self, client: socket.socket, handler: Handler) -> None:
        with client, suppress(OSError), ExitStack() as slot:
            slot.callback(self._client_slots.release)
            connection = Connection(client, lambda: self._change_to_stream(slot))
            try:
                words = connection.read_request()
            finally:
                del self._reading[client]
            reply = _reply(words, handler, connection)
            if not connection.has_replied:
                connection.send(reply)

    def _change_to_stream(self, slot: ExitStack) -> None:
        if not self._stream_slots.acquire(blocking=False):
            raise CabinetError(f"{MAX_STREAMS} streams are open already. Close one first.")
        slot.close()
        slot.callback(self._stream_slots.release)


def _listen(path: Path, cleanup: ExitStack) -> socket.socket:
    path.parent.mkdir(mode=0o750, parents=True, exist_ok=True)
    # The lock settles a race between two daemons, and proves that an old socket is stale.
    lock = open_lock_file(path.with_name(path.name + ".lock"))
    busy = f"A cabinet is already running on {path}. Stop it, or name another --socket."
    cleanup.enter_context(exclusive_lock(lock, busy))
    if path.exists() and not stat.S_ISSOCK(path.stat().st_mode):
        raise CabinetError(f"{path} exists and is not a socket. Name another with --socket.")
    path.unlink(missing_ok=True)
    listener = cleanup.enter_context(socket.socket(socket.AF_UNIX))
    listener.bind(str(path))
    path.chmod(0o660)  # nobody can connect before `listen`
    listener.listen(socket.SOMAXCONN)
    return listener


def _reply(words: Any, handler: Handler, connection: Connection) -> dict[str, Any]:
    if not (words and isinstance(words, list) and all(isinstance(word, str) for word in words)):
        return {"error": 'A request is a JSON list of strings, such as ["status"], under 64 kB.'}
    try:
        return {"result": handler(words[0], words[1:], connection)}
    except CabinetError as error:
        return {"error": str(error)}
    except (ConnectionError, TimeoutError):
        return {"error": "The connection stalled or was closed. Try again."}
    except Exception as error:
        log.exception("The request %r failed.", words[0])
        return {"error": f"The request failed: {error!r}. See the daemon's log."}
