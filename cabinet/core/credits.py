"""Coins and credits."""

from cabinet.core.configuration import Configuration
from cabinet.core.events import EventLog
from cabinet.store.state import State


class Credits:
    """The only class that changes the credit balance. Every change is audited.

    So carried over + bought + given + refunded = held + spent + cleared, at all times.
    """

    def __init__(self, state: State, configuration: Configuration, events: EventLog) -> None:
        self._events = events
        self._state = state
        self._configuration = configuration

    @property
    def price(self) -> int:
        """Credits per game; 0 is free play."""
        return self._configuration.settings.coins.price

    @property
    def balance(self) -> int:
        return self._state.credits

    @property
    def can_pay(self) -> bool:
        return self.balance >= self.price

    def accept_coin(self, slot: str) -> None:
        self._change(self._configuration.settings.coins.values.get(slot, 1), "credits bought")
        self._state.count(f"coins:{slot}")
        self._events.publish("coin", slot=slot, credits=self.balance)

    def charge(self) -> int:
        """Take the price of a game, and return the credits taken."""
        return self._change(-min(self.price, self.balance), "credits spent")

    def refund(self, credits: int) -> None:
        self._change(credits, "credits refunded")

    def add_service_credit(self) -> None:
        self._change(1, "service credits")

    def clear(self) -> None:
        self._change(-self.balance, "credits cleared")

    def carry_over(self) -> None:
        """After the audits have been cleared, record the credits that are still held."""
        if self.balance:
            self._state.count("credits carried over", self.balance)

    def _change(self, difference: int, audit: str) -> int:
        if difference:
            self._state.credits += difference
            self._state.count(audit, abs(difference))
        return abs(difference)
