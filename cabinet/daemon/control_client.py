"""The client side of the daemon's control socket."""

import json
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedRWPair
from pathlib import Path
from typing import Any

from cabinet.errors import CabinetError

TIMEOUT_SECONDS = 60
JOB_TIMEOUT_SECONDS = 600
"""For a verb that works on a file. A large question pack takes minutes on a Pi."""
MAX_REQUEST_BYTES = 65_536
MAX_REPLY_BYTES = 16_000_000
"""The largest reply is a screenshot, of under 2 MB."""
READY = "ready"
"""The first result of a verb that takes a file, after which the client sends the file's bytes."""


def send_command(path: Path, *words: str, timeout_seconds: float = TIMEOUT_SECONDS) -> Any:
    """Send a verb and its arguments, and return the result. Raises `CabinetError` on failure."""
    with _explain_errors(path, timeout_seconds), _request(path, words, timeout_seconds) as stream:
        return _read_result(stream)


def read_stream(path: Path, *words: str) -> Iterator[Any]:
    """Send a verb that streams, and yield each message until the daemon stops."""
    with _explain_errors(path, None), _request(path, words, None) as stream:
        _read_result(stream)
        while (line := stream.readline(MAX_REPLY_BYTES)).endswith(b"\n"):
            yield json.loads(line)


def upload(path: Path, *words: str, data: bytes) -> Any:
    """Send a verb that takes a file, and then the file. Returns the result."""
    request = (*words, str(len(data)))
    with _explain_errors(path, JOB_TIMEOUT_SECONDS), _request(path, request) as stream:
        _read_result(stream)
        stream.write(data)
        stream.flush()
        return _read_result(stream)


def download(path: Path, *words: str) -> tuple[Any, bytes]:
    """Send a verb that gives a file. Returns the result, and the file's bytes."""
    with _explain_errors(path, JOB_TIMEOUT_SECONDS), _request(path, words) as stream:
        result = _read_result(stream)
        if len(data := stream.read(result["size"])) < result["size"]:
            raise ConnectionResetError
        return result, data


@contextmanager
def _request(
    path: Path, words: Sequence[str], timeout_seconds: float | None = JOB_TIMEOUT_SECONDS
) -> Iterator[BufferedRWPair]:
    request = json.dumps(words).encode()
    if len(request) > MAX_REQUEST_BYTES:
        raise CabinetError("The request is over 64 kB. Send less text at a time.")
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(timeout_seconds)
        connection.connect(str(path))
        connection.sendall(request + b"\n")
        with connection.makefile("rwb") as stream:
            yield stream


def _read_result(stream: BufferedRWPair) -> Any:
    if not (answer := stream.readline(MAX_REPLY_BYTES)):
        raise ConnectionResetError
    if "error" in (reply := json.loads(answer)):
        raise CabinetError(reply["error"])
    return reply["result"]


@contextmanager
def _explain_errors(path: Path, timeout_seconds: float | None) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, ConnectionRefusedError):
        raise CabinetError(
            f"No cabinet is running on {path}. Start one with `cabinet run` or `cabinet play`, "
            "or name its --socket."
        ) from None
    except PermissionError:
        raise CabinetError(f"Permission denied: {path}. Join its group, or use sudo.") from None
    except ConnectionResetError:
        raise CabinetError(
            f"The cabinet on {path} stopped before it answered. See its log."
        ) from None
    except TimeoutError:
        raise CabinetError(
            f"The cabinet on {path} timed out after {timeout_seconds:.0f} s."
        ) from None
    except (OSError, ValueError) as error:
        raise CabinetError(f"The cabinet on {path} did not answer: {error}. See its log.") from None
