"""Asking what is on a serial port."""

import select
import time
from contextlib import closing
from pathlib import Path

from drivers.banks import protocol
from drivers.banks.serial_port import Link
from drivers.firmware.toolchain import USB_IDS

_BOOTLOADER = 2.5
_ANSWER = 2.0


def model_on(port: str) -> str | None:
    """The model that the port's USB identity gives away, if it does."""
    from serial.tools.list_ports import comports

    device = Path(port).resolve()
    found = (usb for usb in comports() if Path(usb.device) == device)
    return next((USB_IDS.get((usb.vid or 0, usb.pid or 0)) for usb in found), None)


def await_hello(link: Link) -> protocol.Hello | None:
    """The greeting of the board on a port that has just been opened. Closes the port."""
    with closing(link):
        if hello := _listen(link, _BOOTLOADER):
            return hello
        link.write(b"\n" + protocol.frame("?"))
        return _listen(link, _ANSWER)


def _listen(link: Link, seconds: float) -> protocol.Hello | None:
    lines = protocol.LineSplitter()
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        select.select([link], [], [], left)
        for message in map(protocol.parse, lines.feed(link.read())):
            if isinstance(message, protocol.Hello):
                return message
    return None
