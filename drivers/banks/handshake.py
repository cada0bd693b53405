"""Finding out whether a serial port that has just been opened has a board behind it."""

from drivers.banks import protocol
from drivers.banks.serial_port import Link
from drivers.clock import MILLISECOND, Clock

_GIVE_UP = 4000 * MILLISECOND


class Handshake:
    """Waits out the bootloader, then asks once. Nothing here blocks."""

    def __init__(self, link: Link, clock: Clock) -> None:
        self._link = link
        self._clock = clock
        self._opened = clock.now()
        self._asked = False
        self._lines = protocol.LineSplitter()

    @property
    def has_failed(self) -> bool:
        return self._clock.now() - self._opened >= _GIVE_UP

    def poll(self) -> protocol.Hello | None:
        """Raises OSError if the port has gone."""
        for message in map(protocol.parse, self._lines.feed(self._link.read())):
            if isinstance(message, protocol.Hello):
                return message
        if self._clock.now() - self._opened >= protocol.BOOTLOADER and not self._asked:
            self._asked = True
            self._link.write(b"\n" + protocol.frame("?"))
        return None
