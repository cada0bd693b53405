"""Turns the cabinet's credits into coins in an arcade game.

A real coin only ever buys the cabinet's credits. The game gets one coin for each charge, in the
frame of that charge, so a credit that the game has not received is still on the cabinet.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cabinet.core.credits import Credits
from cabinet.programs.taps import Tapper
from drivers.bridge.bridge import Bridge
from drivers.bridge.managed_layout import pad_effects
from drivers.clock import MILLISECOND, SECOND

_COIN_PULSE_NS = 100 * MILLISECOND
"""About as long as a falling coin closes its switch. Some games treat a longer pulse as a jam."""
_COIN_GAP_NS = 300 * MILLISECOND
_COUNTING_NS = 100 * MILLISECOND
"""A coin can be seen here a frame before the cabinet has counted it."""
_PLAYING_BUTTONS = ("start", "fire", "back", *(f"button{number}" for number in range(3, 9)))
"""Any of them takes the launch's coin, since a game that needs no START would cost nothing."""
_UP = ("up", "disc_n")
_LOADING_POLL_NS = 250 * MILLISECOND
_LONGEST_LOADING_NS = 30 * SECOND
"""A game that reads only the keyboard never opens a pad."""


class BootTimer:
    """Times a game's self-test from when it has loaded, which takes long from a slow card."""

    def __init__(self, started_ns: int, boot_ns: int, has_loaded: Callable[[], bool]) -> None:
        self._boot_ns, self._has_loaded = boot_ns, has_loaded
        self._next_poll_ns, self._give_up_ns = started_ns, started_ns + _LONGEST_LOADING_NS
        self._booted_ns: int | None = None

    def has_booted(self, now: int) -> bool:
        if self._booted_ns is None and now >= self._next_poll_ns:
            self._next_poll_ns = now + _LOADING_POLL_NS
            if now >= self._give_up_ns or self._has_loaded():
                self._booted_ns = now + self._boot_ns
        return self._booted_ns is not None and now >= self._booted_ns


class _CoinRequest(NamedTuple):
    """One coin to give, if it can be paid for when its turn comes."""

    player: int
    due_ns: int
    then_start: bool = False


class CoinFeeder:
    """Feeds one run of one game. The launch has paid for the first coin."""

    def __init__(self, bridge: Bridge, credits: Credits, console_keys: bool, boot: BootTimer):
        self.owes_first_coin = True
        self.charged = 0
        """The credits taken for the coins after the first."""
        self._credits, self._console_keys, self._boot = credits, console_keys, boot
        self._tapper = Tapper(bridge, _COIN_PULSE_NS, _COIN_GAP_NS)
        self._requests: deque[_CoinRequest] = deque()
        self._held: set[tuple[int, str]] = set()

    def feed(self, player: int, control: str, pressed: bool, now: int) -> None:
        """Take note of a control of a player's pad."""
        if control in ("coin", "select") and not self._credits.price:
            return  # on free play these reach the game as they are
        if not pressed:
            if (player, control) in self._held:
                self._held.remove((player, control))
                self._on_tap(player, control, now)
        elif control == "select" or control in _PLAYING_BUTTONS:
            # Each acts on release, so that holding buttons to leave does not spend a credit.
            self._held.add((player, control))
        elif control == "coin":
            count = 2 if self.owes_first_coin and not self._requests else 1
            self._requests += [_CoinRequest(player, now + _COUNTING_NS)] * count
        elif control in _UP and (player, "start") in self._held:
            self._on_tap(player, "select", now)

    def _on_tap(self, player: int, control: str, now: int) -> None:
        if self._requests or not self._tapper.is_idle(now):
            return  # so that impatient presses do not spend every credit
        has_booted, is_start = self._boot.has_booted(now), control == "start"
        if control == "select" or (self.owes_first_coin and (is_start or has_booted)):
            self._requests.append(_CoinRequest(player, now, is_start and has_booted))

    def update(self, now: int) -> None:
        is_due = self._boot.has_booted(now) and self._requests and now >= self._requests[0].due_ns
        if is_due and self._tapper.is_idle(now):
            request = self._requests.popleft()
            if self._pay():
                for control in ("coin", "start") if request.then_start else ("coin",):
                    self._tapper.tap(*pad_effects(request.player, control, self._console_keys))
        self._tapper.update(now)

    def _pay(self) -> bool:
        if self.owes_first_coin:
            self.owes_first_coin = False
        elif self._credits.can_pay:
            self.charged += self._credits.charge()
        else:
            return False
        return True
