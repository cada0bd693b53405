"""Which USB devices are expected, and how each is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class UsbInput:
    map: str
    port: str | None = None
    """As Linux numbers it, such as "1-1.2". With none, any device that suits the map."""
    player: int | None = None
    buttons: Mapping[str, int] = field(default_factory=dict)
    """Key codes by control, which replace the map's own."""


@dataclass(frozen=True)
class UsbSpec:
    inputs: Mapping[str, UsbInput] = field(default_factory=dict)
    others: bool = True
    """Whether devices that no input claims are read too."""
    taken: frozenset[str] = frozenset()
    """The names of the wired inputs, which a device that is plugged in must not be given."""
