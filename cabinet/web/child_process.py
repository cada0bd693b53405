"""Runs `cabinet web` beside a daemon, for `cabinet play --web`."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cabinet.web.address import ListenAddress

_EXIT_TIMEOUT_SECONDS = 5


@contextmanager
def web_service(socket: Path, address: ListenAddress) -> Iterator[None]:
    """The service exits when its standard input closes, so it cannot outlive this process."""
    address.open().close()  # so that a port in use stops the command, before a window opens
    options = ["--socket", os.fspath(socket), "--listen", str(address), "--stop-at-eof"]
    command = [sys.executable, "-P", "-m", "cabinet", "web", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as process:
        try:
            yield
        finally:
            process.terminate()
            try:
                process.wait(_EXIT_TIMEOUT_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
