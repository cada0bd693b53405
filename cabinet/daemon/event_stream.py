"""Notices what changes on the cabinet, and streams it to the readers of `cabinet ctl events`."""

from collections.abc import Mapping
from typing import Any

from cabinet.core.events import Event, make_event
from cabinet.daemon.control_connection import Connection
from cabinet.daemon.machine import Machine
from cabinet.daemon.main_thread import MainThreadQueue

_CONNECTION_CHECK_SECONDS = 1.0


class EventStream:
    """Coins, results and revocations are published where they happen. This adds the rest."""

    def __init__(self, machine: Machine, main_thread: MainThreadQueue) -> None:
        self._machine, self._main_thread = machine, main_thread
        self._log = machine.operator.events
        self._states: dict[str, dict[str, Any]] = {}
        self._faults: Mapping[str, str] = {}

    def update(self) -> None:
        """Publish what has changed. Call it each frame."""
        if not self._log.reader_count:
            return
        machine = self._machine
        states = {
            "screen": machine.activity(),
            "marquee": {"text": machine.shell.marquee.text.upper()},
            "credits": {"credits": machine.operator.credits.balance},
        }
        for name, fields in states.items():
            if fields != self._states.get(name):
                self._log.publish(name, **fields)
        faults = machine.shell.frame.faults
        for part, text in self._faults.items():
            if part not in faults:
                self._log.publish("fault", part=part, text=text, active=False)
        for part, text in faults.items():
            if text != self._faults.get(part):
                self._log.publish("fault", part=part, text=text, active=True)
        self._states, self._faults = states, faults

    def events(self, connection: Connection) -> None:
        """The verb. A reader that has missed events is told so, and given the state again."""
        with self._log.reading():
            events, position = self._main_thread.call(self._snapshot)
            connection.start_stream()
            while connection.is_connected():
                for event in events:
                    connection.send(event)
                events, missed, position = self._log.read(position, _CONNECTION_CHECK_SECONDS)
                if missed:
                    states, latest = self._main_thread.call(self._snapshot)
                    count = missed + len(events) + latest - position
                    events, position = [make_event("missed", count=count), *states], latest

    def _snapshot(self) -> tuple[list[Event], int]:
        self.update()
        events = [make_event(name, **fields) for name, fields in self._states.items()]
        for part, text in self._faults.items():
            events.append(make_event("fault", part=part, text=text, active=True))
        return events, self._log.position
