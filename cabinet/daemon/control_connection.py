"""One client of the control socket: its request, and any stream or file that follows."""

import json
import select
import socket
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from cabinet.daemon.control_client import MAX_REQUEST_BYTES, READY
from cabinet.errors import CabinetError

CLIENT_TIMEOUT_SECONDS = 5
"""The time a client has to send its request, and again to read the reply."""
TRANSFER_TIMEOUT_SECONDS = 60
"""How long a file may stall. It may be on its way to or from a phone."""
_CHUNK_BYTES = 65_536


class Connection:
    """A verb gets this if it has a parameter called `connection`. Its methods block.

    They raise `ConnectionError` or `TimeoutError` when the client has gone, which ends the verb.
    """

    def __init__(self, client: socket.socket, reserve_stream: Callable[[], None]) -> None:
        self._client = client
        self._reserve_stream = reserve_stream
        self._received = b""
        self._sending = threading.Lock()
        self.has_replied = False

    @property
    def socket_path(self) -> str:
        return str(self._client.getsockname())

    def is_connected(self) -> bool:
        """A client that has only closed its sending side, as socat does, still counts."""
        poll = select.poll()
        poll.register(self._client, select.POLLHUP)
        return not poll.poll(0)

    def read_request(self) -> Any:
        """Return the first line's JSON, or None if it is invalid or too long."""
        line = self._read_line(time.monotonic() + CLIENT_TIMEOUT_SECONDS)
        self._client.settimeout(CLIENT_TIMEOUT_SECONDS)
        return _decode(line or b"")

    def send(self, message: object) -> None:
        """Send one line of JSON. Any thread may call this."""
        line = json.dumps(message).encode() + b"\n"
        with self._sending:
            self._client.sendall(line)

    def start_stream(self, result: object = None) -> None:
        """Reply now, and keep the connection, with no timeout, until the verb returns."""
        self._reserve_stream()
        self._client.settimeout(None)
        self._reply(result)

    def messages(self) -> Iterator[Any]:
        """Yield each line of a stream until the client closes it or sends one that is not JSON."""
        while (line := self._read_line()) and (message := _decode(line)) is not None:
            yield message

    def send_bytes(self, result: dict[str, Any], data: memoryview) -> None:
        """Reply with `result` and the data's size, followed by the data."""
        self._reply(result | {"size": data.nbytes})
        self._client.sendall(data)

    def send_file(self, result: dict[str, Any], path: Path) -> None:
        """The same as `send_bytes`, for a file."""
        self._client.settimeout(TRANSFER_TIMEOUT_SECONDS)
        with path.open("rb") as file:
            self._reply(result | {"size": path.stat().st_size})
            self._client.sendfile(file)

    def receive_file(self, file: BinaryIO, size: int) -> None:
        """Tell the client to send its file, and copy exactly `size` bytes of it."""
        self._client.settimeout(TRANSFER_TIMEOUT_SECONDS)
        self.send({"result": READY})
        chunk, self._received, left = self._received, b"", size
        while (left := left - file.write(chunk[:left])) > 0:
            if not (chunk := self._client.recv(min(left, _CHUNK_BYTES))):
                raise CabinetError(
                    f"The file ended after {size - left:,} of {size:,} bytes. Nothing was changed."
                )

    def _reply(self, result: object) -> None:
        self.has_replied = True
        self.send({"result": result})

    def _read_line(self, deadline: float | None = None) -> bytes | None:
        """Return None if the line is too long. The last one needs no newline."""
        while b"\n" not in self._received and len(self._received) <= MAX_REQUEST_BYTES:
            if deadline is not None:
                self._client.settimeout(max(0.001, deadline - time.monotonic()))
            if not (more := self._client.recv(4096)):
                break
            self._received += more
        line, _, self._received = self._received.partition(b"\n")
        return line if len(line) <= MAX_REQUEST_BYTES else None


def _decode(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
