"""What every decoder is."""

from typing import Protocol

from drivers.events import ControlEvent


class Decoder(Protocol):
    """Turns one input's closed contacts into control events. It does no I/O and has no clock."""

    def update(self, time: int, closed: int) -> list[ControlEvent]:
        """Take in that these contacts were closed at this time, changed or not."""

    def deadline(self) -> int | None:
        """When an update would decide something, even if no contact moves."""

    def held(self) -> list[str]:
        """The controls reported as pressed and not yet as released."""

    def warning(self) -> str | None:
        """What looks wrong with the wiring, judging by the contacts seen so far."""
