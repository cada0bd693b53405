"""What happens on the cabinet, for the readers of `cabinet ctl events`."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

MAX_EVENTS = 1000
"""A reader that falls further behind than this misses the oldest."""

Event = dict[str, Any]


def make_event(name: str, **fields: Any) -> Event:
    return {"event": name, "time": round(time.time(), 3), **fields}


class EventLog:
    """The latest events, in one buffer that all readers share. Any thread may use it.

    Each reader keeps its own position, so publishing never waits for one, and one that is stuck
    takes no memory.
    """

    def __init__(self) -> None:
        self._events: deque[Event] = deque(maxlen=MAX_EVENTS)
        self._changed = threading.Condition()
        self.reader_count = 0
        self.position = 0
        """How many events have been published."""

    def publish(self, name: str, **fields: Any) -> None:
        if self.reader_count:
            with self._changed:
                self._events.append(make_event(name, **fields))
                self.position += 1
                self._changed.notify_all()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Events are only kept while there is a reader."""
        with self._changed:
            self.reader_count += 1
        try:
            yield
        finally:
            with self._changed:
                self.reader_count -= 1

    def read(self, position: int, timeout_seconds: float) -> tuple[list[Event], int, int]:
        """Wait for events after `position`. Returns them, the number missed, and a new position."""
        with self._changed:
            self._changed.wait_for(lambda: self.position > position, timeout_seconds)
            skip = len(self._events) - (self.position - position)
            return list(islice(self._events, max(0, skip), None)), max(0, -skip), self.position
