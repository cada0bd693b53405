"""Making input devices, through evdev and /dev/uinput."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, cast

from drivers.usb.kernel import Unavailable

NODE = "/dev/uinput"
_BUS_VIRTUAL = 6

Abilities = Mapping[int, Sequence[Any]]
"""The codes of each type of event. An axis is its code and (value, min, max, fuzz, flat)."""


class Node(Protocol):
    path: str


class VirtualDevice(Protocol):
    """The part of evdev.UInput that is used."""

    @property
    def device(self) -> Node | None: ...

    def write(self, kind: int, code: int, value: int, /) -> None: ...

    def syn(self) -> None: ...

    def close(self) -> None: ...


Maker = Callable[[str, Abilities], VirtualDevice]


def make(name: str, abilities: Abilities, node: str = NODE) -> VirtualDevice:
    """Returns once udev has let the new device be opened, which evdev gives two seconds."""
    try:
        import evdev
    except ImportError:
        raise Unavailable(
            "The evdev package is missing, so the wired controls cannot reach other programs. "
            "Run `sudo make install`, or `pip install evdev`."
        ) from None
    try:
        # With no vendor, no program mistakes it for a pad that it has a layout for.
        device = evdev.UInput(
            dict(abilities), name, 0, 0, bustype=_BUS_VIRTUAL, devnode=node, phys="cabinet"
        )
    except (evdev.UInputError, OSError) as error:
        raise Unavailable(
            f"The wired controls cannot reach other programs: {error}. Run `sudo modprobe uinput` "
            "and join the input group; `sudo make install` does both."
        ) from None
    return cast(VirtualDevice, device)
