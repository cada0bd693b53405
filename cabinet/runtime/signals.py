"""The signals that ask a long-running command to stop or to reload."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Orders:
    """Plain flags: a handler that took a lock could deadlock the thread that it interrupts."""

    stop: bool = False
    reload: bool = False


@contextmanager
def catch_signals() -> Iterator[Orders]:
    orders = Orders()

    def note(number: int, frame: object) -> None:
        if number == signal.SIGHUP:
            orders.reload = True
        else:
            orders.stop = True

    before = {n: signal.signal(n, note) for n in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)}
    try:
        yield orders
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
