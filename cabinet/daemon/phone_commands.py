"""The control socket's verbs for guests' phones, which the web service relays."""

import threading
from contextlib import suppress

import msgspec

from cabinet.core.web_links import WebLinks
from cabinet.daemon.control_connection import Connection
from cabinet.daemon.machine import Machine
from cabinet.errors import CabinetError
from cabinet.input.phone_messages import FromPhone, Hello, Ping
from cabinet.input.phones import PING_INTERVAL_NS, PhoneConnection
from drivers.clock import MILLISECOND, SECOND

PHONE_VERBS = ("phone", "web-links")
"""Each is a method of `PhoneCommands`."""
_LAST_MESSAGE_TIMEOUT_SECONDS = 1


class PhoneCommands:
    """Both verbs are streams. They run on the client's thread, and never wait for a frame."""

    def __init__(self, machine: Machine) -> None:
        self._operator = machine.operator
        self._phones, self._clock = machine.input.phones, machine.hardware.clock

    def phone(self, hello: str, connection: Connection) -> None:
        """Carry one phone's messages. Its controls are released when the stream ends."""
        try:
            phone = self._phones.connect(msgspec.json.decode(hello, type=Hello))
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise CabinetError(f"The phone's first message is invalid: {error}.") from None
        sender = threading.Thread(
            target=self._send_to, args=(phone, connection), name="phone", daemon=True
        )
        reason = "The phone sent a message that is not JSON."
        try:
            connection.start_stream()
            sender.start()
            for message in connection.messages():
                self._phones.receive(phone, msgspec.convert(message, FromPhone))
                if phone.closed:
                    break
        except (msgspec.ValidationError, UnicodeError) as error:
            reason = f"The phone sent an invalid message: {error}."
        finally:
            self._phones.disconnect(phone, reason)
        sender.join(_LAST_MESSAGE_TIMEOUT_SECONDS)

    def web_links(self, connection: Connection) -> None:
        """Take the web service's addresses and QR codes, and forget them when the stream ends."""
        connection.start_stream()
        links = None
        try:
            for message in connection.messages():
                links = self._operator.web_links = msgspec.convert(message, WebLinks)
        except msgspec.ValidationError as error:
            connection.send({"error": f"The links are invalid: {error}."})
        finally:
            if self._operator.web_links is links:
                self._operator.web_links = WebLinks()

    def _send_to(self, phone: PhoneConnection, connection: Connection) -> None:
        """Runs on a thread of its own, so that a phone that does not read delays nobody."""
        shown, ping_due_ns = None, 0
        with suppress(OSError):
            while True:
                phone.changed.clear()
                if phone.closed:
                    return connection.send(msgspec.to_builtins(phone.closed))
                if (now := self._clock.now()) >= ping_due_ns:
                    connection.send(msgspec.to_builtins(Ping(now / MILLISECOND)))
                    ping_due_ns = now + PING_INTERVAL_NS
                if phone.view is not shown:
                    connection.send(msgspec.to_builtins(shown := phone.view))
                phone.changed.wait((ping_due_ns - now) / SECOND)
