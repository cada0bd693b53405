"""Access to the kernel's input devices, through python-evdev and sysfs."""

import fcntl
import os
import re
import struct
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from drivers.usb.codes import BUS_USB

_EVIOCSCLOCKID = 0x400445A0


class EvdevUnavailableError(Exception):
    """Input devices cannot be read or created at all. The message gives the fix."""


class EvdevEvent(NamedTuple):
    """The fields of evdev.InputEvent."""

    sec: int
    usec: int
    type: int
    code: int
    value: int


class AxisInfo(NamedTuple):
    """The fields of evdev.AbsInfo that are used."""

    value: int
    min: int
    max: int


class DeviceIds(NamedTuple):
    """The fields of evdev.DeviceInfo that are used."""

    vendor: int
    product: int
    bustype: int = BUS_USB


class EvdevDevice(Protocol):
    """The part of evdev.InputDevice that is used."""

    name: str
    phys: str
    info: DeviceIds

    def capabilities(self, *, absinfo: bool) -> Mapping[int, list[int]]: ...

    def absinfo(self, axis: int, /) -> AxisInfo: ...

    def input_props(self) -> list[int]: ...

    def active_keys(self) -> list[int]: ...

    def read(self) -> Iterable[EvdevEvent]:
        """Raises BlockingIOError when nothing is waiting."""

    def grab(self) -> None:
        """Keep the device's events from every other reader, until `ungrab` or `close`."""

    def ungrab(self) -> None: ...

    def fileno(self) -> int: ...

    def close(self) -> None: ...


class EventNode(NamedTuple):
    """One /dev/input/eventN. A replugged device may get the same number, but not the same inode."""

    number: int
    inode: int


class InputSubsystem(Protocol):
    """Lists and opens input devices. The mocks replace it."""

    def nodes(self) -> list[EventNode]: ...

    def port(self, node: EventNode) -> str | None:
        """The USB port that a device is plugged into, such as "1-1.2"."""

    def overlay_keys(self, node: EventNode) -> Mapping[str, int]:
        """A gpio-keys device's key codes, by their names in the device tree. Empty for others."""

    def open(self, node: EventNode) -> EvdevDevice:
        """Open a device, with its events timestamped on the monotonic clock."""


class LinuxInputSubsystem:
    """The real `InputSubsystem`. `root` contains /dev and /sys."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._devices = root / "dev/input"
        self._classes = root / "sys/class/input"

    def nodes(self) -> list[EventNode]:
        import_evdev()
        try:
            with os.scandir(self._devices) as entries:
                return [
                    EventNode(int(entry.name[5:]), entry.inode())
                    for entry in entries
                    if re.fullmatch(r"event\d+", entry.name)
                ]
        except FileNotFoundError:
            return []  # the folder is created with the first device
        except OSError as error:
            raise EvdevUnavailableError(describe_open_error(str(self._devices), error)) from None

    def port(self, node: EventNode) -> str | None:
        path = str((self._classes / f"event{node.number}").resolve())
        # A wireless pad's path goes through its Bluetooth adapter, whose port is not the pad's.
        interface = re.search(r"/(\d+-[\d.]+):\d+\.\d+/(?!bluetooth/)", path)
        return interface[1] if interface else None

    def overlay_keys(self, node: EventNode) -> Mapping[str, int]:
        tree = self._classes / f"event{node.number}/device/device/of_node"
        with suppress(OSError):
            return {
                code.parent.name: int.from_bytes(code.read_bytes(), "big")
                for code in tree.glob("*/linux,code")
            }
        return {}

    def open(self, node: EventNode) -> EvdevDevice:
        device = import_evdev().InputDevice(str(self._devices / f"event{node.number}"))
        try:
            # The default is wall-clock time, which jumps when a Pi finds a time server.
            fcntl.ioctl(device.fd, _EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
        except OSError:
            device.close()
            raise
        return cast(EvdevDevice, device)


def describe_open_error(path: str, error: OSError) -> str:
    if isinstance(error, PermissionError):
        return f"No permission to read {path}. Add this user to the input group, and restart."
    return f"{path} cannot be read: {error.strerror}. Plug the device in again."


def import_evdev(consequence: str = "no USB control works") -> Any:
    """Import the optional evdev package, or raise an error that says how to install it."""
    try:
        import evdev
    except ImportError:
        raise EvdevUnavailableError(
            f"The evdev package is missing, so {consequence}. "
            "Run `sudo make install`, or `pip install evdev`."
        ) from None
    return evdev
