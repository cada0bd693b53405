"""`cabinet web`: serves the owner's pages and the phone controller."""

import os
import signal
import threading
from pathlib import Path

import click

from cabinet.cli import _options
from cabinet.web.address import ListenAddress
from cabinet.web.application import serve


@click.command("web")
@_options.socket
@click.option(
    "--listen",
    metavar="ADDRESS",
    default=str(ListenAddress()),
    show_default=True,
    help="IP address, port, or both. 0.0.0.0 opens it to your network.",
)
@click.option(
    "--host-name",
    "host_names",
    metavar="NAME",
    multiple=True,
    help="Another name to answer to, besides this machine's own and its IP addresses.",
)
@click.option("--stop-at-eof", is_flag=True, hidden=True)
def command(socket: Path, listen: str, host_names: tuple[str, ...], stop_at_eof: bool) -> None:
    """Serve the owner's pages and the phone controller.

    This is plain HTTP, for a home network. Pair with the code from `cabinet ctl pair-code`.
    """
    _options.log_to_stderr()
    if stop_at_eof:
        threading.Thread(target=_stop_at_eof, daemon=True).start()
    serve(socket, ListenAddress.parse(listen), host_names)


def _stop_at_eof() -> None:
    while os.read(0, 4096):
        pass
    os.kill(os.getpid(), signal.SIGTERM)
