"""Guests' phones as inputs: their places, held controls, heartbeats and queue of events."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from cabinet.errors import CabinetError
from cabinet.input.phone_clock import PhoneClock
from cabinet.input.phone_messages import (
    CONTROLS,
    KEY_TEXTS,
    KINDS,
    MAX_PHONES,
    PROGRAM_CONTROLS,
    Closed,
    FromPhone,
    Hello,
    Layout,
    Pong,
    Switch,
    View,
)
from drivers.clock import MILLISECOND, SECOND, Clock
from drivers.events import ControlEvent, InputState

PING_INTERVAL_NS = 200 * MILLISECOND
SILENCE_TIMEOUT_NS = 750 * MILLISECOND
"""A phone that has sent nothing for this long is disconnected, which releases its controls."""
UNPLUG_DELAY_NS = 60 * SECOND
"""Games still list a disconnected phone for this long, so that nobody else plays for its seat."""
MAX_MESSAGES_PER_SECOND = 300
"""A thumb that circles the disc sends up to two for each frame of a 120 Hz screen."""
_SWITCH_COST = 30
"""A change of layout counts as this many messages, since it redraws the control cards."""
_NAME_PREFIX = "phone:"
"""No configured input's name has a colon."""


@dataclass(eq=False)
class Phone:
    """One phone's place. It outlives the connection, so that the phone gets its seat back."""

    number: int
    key: str
    layout: Layout
    heard_ns: int
    connection: "PhoneConnection | None" = None
    held: set[str] = field(default_factory=set)
    last_event_ns: int = 0
    events: list[ControlEvent] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{_NAME_PREFIX}{self.number}"


@dataclass(eq=False)
class PhoneConnection:
    """One connection of one phone, with what is to be sent on it."""

    phone: Phone
    clock: PhoneClock = field(default_factory=PhoneClock)
    view: View | None = None
    closed: Closed | None = None
    changed: threading.Event = field(default_factory=threading.Event)
    """Set when `view` or `closed` is."""
    second: int = 0
    message_count: int = 0
    """The messages received during `second`."""

    def show(self, view: View) -> None:
        if view != self.view:
            self.view = view
            self.changed.set()


class PhoneInputs:
    """The input source for phones. Each connection calls it on its own thread."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._phones: dict[int, Phone] = {}
        self._inputs: dict[str, InputState] = {}
        self.connections: tuple[PhoneConnection, ...] = ()
        self.intercept: Callable[[ControlEvent], None] | None = None
        """If set, it gets every event at once, and only releases are queued."""

    def connect(self, hello: Hello) -> PhoneConnection:
        """Give a phone its old place, or a new one. Raises `CabinetError` if all are in use."""
        with self._lock:
            now = self._clock.now()
            phone = next((each for each in self._phones.values() if each.key == hello.key), None)
            if phone is None:
                number = self._free_number(hello.number)
                phone = self._phones.setdefault(number, Phone(number, hello.key, hello.layout, now))
                phone.key = hello.key  # the last user's releases may still be queued
            elif phone.connection is not None:
                reason = "This controller is open in another tab."
                self._close(phone.connection, Closed(reason, retry=False))
            self._set_layout(phone, hello.layout)
            connection = phone.connection = PhoneConnection(phone)
            phone.heard_ns = now
            self.connections += (connection,)
            return connection

    def receive(self, connection: PhoneConnection, message: FromPhone) -> None:
        """Act on a message. A phone that floods, or names a control it lacks, is disconnected."""
        with self._lock:
            now, phone = self._clock.now(), connection.phone
            if connection.closed:
                return
            phone.heard_ns = now
            if connection.second != now // SECOND:
                connection.second, connection.message_count = now // SECOND, 0
            connection.message_count += _SWITCH_COST if isinstance(message, Switch) else 1
            if connection.message_count > MAX_MESSAGES_PER_SECOND:
                self._close(connection, Closed("The phone sent too many messages."))
            elif isinstance(message, Pong):
                connection.clock.measure(_to_ns(message.sent), _to_ns(message.time), now)
            elif isinstance(message, Switch):
                self._set_layout(phone, message.layout)
            elif message.control in CONTROLS[phone.layout]:
                at = connection.clock.corrected(_to_ns(message.time), now)
                self._move(phone, message.control, message.pressed, at)
            else:
                reason = f"A phone's {phone.layout} has no control named {message.control!r}."
                self._close(connection, Closed(reason))

    def disconnect(self, connection: PhoneConnection, reason: str) -> None:
        with self._lock:
            self._close(connection, Closed(reason))

    def events(self) -> list[ControlEvent]:
        """Take the queued events, oldest first, after disconnecting each phone that is silent."""
        if not self._phones:
            return []
        events: list[ControlEvent] = []
        with self._lock:
            now, self._inputs = self._clock.now(), {}
            for number, phone in sorted(self._phones.items()):
                silent_ns = now - phone.heard_ns
                if phone.connection is not None and silent_ns >= SILENCE_TIMEOUT_NS:
                    self._close(phone.connection, Closed("The phone stopped answering."))
                if silent_ns < UNPLUG_DELAY_NS:
                    self._inputs[phone.name] = InputState(KINDS[phone.layout], phone=number)
                events += phone.events
                phone.events = []
        return sorted(events, key=lambda event: event.time)

    def inputs(self) -> Mapping[str, InputState]:
        """The phones as of the last call of `events`, so that each event suits its input's kind."""
        return self._inputs

    def _free_number(self, wanted: int) -> int:
        """A number that no phone has had, or else that of the phone that left longest ago."""
        unused = [number for number in range(1, MAX_PHONES + 1) if number not in self._phones]
        if unused:
            return wanted if wanted in unused else unused[0]
        absent = [phone for phone in self._phones.values() if phone.connection is None]
        if not absent:
            raise CabinetError(f"{MAX_PHONES} phones are connected already. Wait for one to leave.")
        return min(absent, key=lambda phone: phone.heard_ns).number

    def _set_layout(self, phone: Phone, layout: Layout) -> None:
        if layout is not phone.layout:
            self._release_all(phone)
            # Releases stay, since the layout may change back before the bindings have seen this.
            phone.layout = layout
            phone.events = [event for event in phone.events if not event.pressed]

    def _close(self, connection: PhoneConnection, closed: Closed) -> None:
        if connection.closed is None:
            self._release_all(connection.phone)
            connection.phone.connection, connection.closed = None, closed
            connection.changed.set()
            self.connections = tuple(each for each in self.connections if each is not connection)

    def _release_all(self, phone: Phone) -> None:
        for control in sorted(phone.held):
            self._move(phone, control, False, self._clock.now())

    def _move(self, phone: Phone, control: str, pressed: bool, at: int) -> None:
        if pressed == (control in phone.held):
            return
        (phone.held.add if pressed else phone.held.remove)(control)
        phone.last_event_ns = at = max(at, phone.last_event_ns)
        text = KEY_TEXTS.get(control, "") if pressed else ""
        text = text.upper() if "shift" in phone.held else text
        event = ControlEvent(at, phone.name, control, pressed, text)
        if (intercept := self.intercept) is not None:
            intercept(event)
        if control not in PROGRAM_CONTROLS and not (intercept and pressed):
            phone.events.append(event)


def _to_ns(milliseconds: float) -> int:
    return round(milliseconds * MILLISECOND)
