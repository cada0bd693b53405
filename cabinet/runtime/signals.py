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

    def __call__(self, number: int, frame: object) -> None:
        if number == signal.SIGHUP:
            self.reload = True
        else:
            self.stop = True


@contextmanager
def catch_signals() -> Iterator[Orders]:
    """Inside another, it carries on that one's orders: a command can catch before it imports."""
    outer = signal.getsignal(signal.SIGTERM)
    orders = outer if isinstance(outer, Orders) else Orders()
    before = {n: signal.signal(n, orders) for n in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)}
    try:
        yield orders
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
