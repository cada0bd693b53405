"""Creates virtual input devices, through python-evdev and /dev/uinput."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, cast

from drivers.usb.kernel import EvdevUnavailableError, import_evdev

UINPUT_PATH = "/dev/uinput"
BUS_VIRTUAL = 6

Capabilities = Mapping[int, Sequence[Any]]
"""The codes of each type of event. An axis is its code and (value, min, max, fuzz, flat)."""


class DeviceNode(Protocol):
    """A virtual device's file in /dev/input."""

    path: str


class VirtualDevice(Protocol):
    """The part of evdev.UInput that is used."""

    @property
    def device(self) -> DeviceNode | None: ...

    def write(self, kind: int, code: int, value: int, /) -> None: ...

    def syn(self) -> None: ...

    def close(self) -> None: ...


DeviceFactory = Callable[[str, Capabilities], VirtualDevice]


def create_device(name: str, capabilities: Capabilities, node: str = UINPUT_PATH) -> VirtualDevice:
    """Create a device. This waits up to two seconds for udev to make it accessible."""
    evdev = import_evdev("the wired controls cannot reach other programs")
    try:
        # With vendor ID 0, no program mistakes it for a pad that it has a built-in mapping for.
        device = evdev.UInput(
            dict(capabilities), name, 0, 0, bustype=BUS_VIRTUAL, devnode=node, phys="cabinet"
        )
    except (evdev.UInputError, OSError) as error:
        raise EvdevUnavailableError(
            f"The wired controls cannot reach other programs: {error}. Run `sudo modprobe uinput` "
            "and join the input group; `sudo make install` does both."
        ) from None
    return cast(VirtualDevice, device)
