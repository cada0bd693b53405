"""The client side of the daemon's control socket."""

import json
import socket
from pathlib import Path
from typing import Any

from cabinet.errors import CabinetError

TIMEOUT_SECONDS = 60
MAX_REQUEST_BYTES = 65_536
MAX_REPLY_BYTES = 16_000_000
"""The largest reply is a screenshot, of under 2 MB."""


def send_command(path: Path, *words: str, timeout_seconds: float = TIMEOUT_SECONDS) -> Any:
    """Send a verb and its arguments, and return the result. Raises `CabinetError` on failure."""
    request = json.dumps(words).encode()
    if len(request) > MAX_REQUEST_BYTES:
        raise CabinetError("The request is over 64 kB. Send less text at a time.")
    try:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(timeout_seconds)
            connection.connect(str(path))
            connection.sendall(request + b"\n")
            answer = connection.makefile("rb").readline(MAX_REPLY_BYTES)
        if not answer:
            raise ConnectionResetError
        reply = json.loads(answer)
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
    if "error" in reply:
        raise CabinetError(reply["error"])
    return reply["result"]
