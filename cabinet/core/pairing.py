"""Who may use the web service: owners, who pair with a code, and guests, who have a link."""

import os
import time
from collections import deque
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from cabinet.core.events import EventLog
from cabinet.errors import CabinetError
from cabinet.store.pairings import PairingFile
from cabinet.store.state import State
from drivers.clock import SECOND, Clock

CODE_DIGITS = 6
CODE_LIFETIME_NS = 300 * SECOND
ATTEMPT_WINDOW_NS = 60 * SECOND
ATTEMPTS_PER_DEVICE = 5
"""Wrong codes in any window. It is well under the total, so one device cannot lock out another."""
ATTEMPTS_IN_ALL = 20
"""However many addresses a guesser has, it finds a code with a chance of 1 in 10,000."""
MAX_PAIRINGS = 20
"""A further pairing replaces the oldest."""
NEW_DAY_HOUR = 6
"""A guest link lasts until this hour of the next morning, local time."""
PARTY_PAUSE_SECONDS = 3600
"""After that hour, it lasts until nobody has played for this long."""
_EXTENSION_SECONDS = 600
"""Play extends the link in steps of this length, to spare the SD card."""


class Role(StrEnum):
    """What a token allows. A guest gets play controls only."""

    OWNER = "owner"
    GUEST = "guest"


class PairingCode(NamedTuple):
    """The code that pairs one device. The field names are JSON keys."""

    code: str
    seconds_left: int


class Pairing:
    """Issues and checks tokens. Call it on the frame loop's thread."""

    def __init__(self, state: State, clock: Clock, events: EventLog) -> None:
        self._clock, self._events = clock, events
        self.file = PairingFile(state.directory, state.database.submit)
        self._code, self._code_expires_ns = "", 0
        self._wrong_codes: deque[tuple[int, str]] = deque(maxlen=ATTEMPTS_IN_ALL)
        """The time and the device of the latest ones."""

    # Owners

    @property
    def count(self) -> int:
        """How many devices are paired."""
        return len(self.file.value.owners)

    def code(self) -> PairingCode:
        """Return the current code. A new one is made once it has been used, or has expired."""
        if self._clock.now() >= self._code_expires_ns:
            self._code = f"{int.from_bytes(os.urandom(8)) % 10**CODE_DIGITS:0{CODE_DIGITS}}"
            self._code_expires_ns = self._clock.now() + CODE_LIFETIME_NS
        return PairingCode(self._code, self._seconds_until(self._code_expires_ns))

    def pair(self, code: str, device: str = "") -> str:
        """Exchange the code for an owner's token. Wrong ones are limited by device and in all."""
        self._check_lockout(device)
        is_current = self._clock.now() < self._code_expires_ns
        if not is_current or _digest("".join(code.split()).replace("-", "")) != _digest(self._code):
            self._wrong_codes.append((self._clock.now(), device))
            self._check_lockout(device)
            raise CabinetError(
                "That code is wrong, used or expired. Get one from the service menu, or from "
                "`cabinet ctl pair-code`."
            )
        self._wrong_codes.clear()
        self._code_expires_ns = 0
        token = os.urandom(32).hex()
        if self.count >= MAX_PAIRINGS:
            self._events.publish("revoked", role=Role.OWNER)
        self.file.change(owners=(*self.file.value.owners, _digest(token))[-MAX_PAIRINGS:])
        return token

    def revoke(self, token: str) -> None:
        """Unpair the one device that has this token, if any has."""
        owners = self.file.value.owners
        self.file.change(owners=tuple(owner for owner in owners if owner != _digest(token)))
        self._events.publish("revoked", role=Role.OWNER)

    def revoke_all(self) -> None:
        """Unpair every device, and withdraw the code and the guest link, which they could see."""
        self._code_expires_ns = 0
        self.file.change(owners=())
        self._events.publish("revoked", role=Role.OWNER)
        self._end_guest_link()

    # Guests

    def guest_token(self) -> str:
        """Return the token of the current guest link, making one if there is none."""
        self.update(is_playing=False)
        if not self.file.value.guest:
            self.file.change(guest=os.urandom(8).hex(), guest_expires=_next_morning(time.time()))
        return self.file.value.guest

    def renew_guest_token(self) -> str:
        self._end_guest_link()
        return self.guest_token()

    def update(self, is_playing: bool) -> None:
        """End a guest link that has expired, or extend it while somebody is at the controls."""
        if not self.file.value.guest:
            return
        seconds_left = self.file.value.guest_expires - time.time()
        if seconds_left <= 0:
            self._end_guest_link()
        elif is_playing and seconds_left < PARTY_PAUSE_SECONDS:
            self.file.change(guest_expires=time.time() + PARTY_PAUSE_SECONDS + _EXTENSION_SECONDS)

    # Both

    def role_of(self, token: str) -> Role | None:
        """Only digests are compared, so the time taken reveals nothing about a valid token."""
        self.update(is_playing=False)
        stored, digest = self.file.value, _digest(token)
        if digest in stored.owners:
            return Role.OWNER
        return Role.GUEST if stored.guest and digest == _digest(stored.guest) else None

    def _end_guest_link(self) -> None:
        self.file.change(guest="", guest_expires=0)
        self._events.publish("revoked", role=Role.GUEST)

    def _check_lockout(self, device: str) -> None:
        own = [at for at, sender in self._wrong_codes if sender == device]
        everyones = [at for at, _ in self._wrong_codes]
        for times, limit in ((own, ATTEMPTS_PER_DEVICE), (everyones, ATTEMPTS_IN_ALL)):
            seconds = len(times) >= limit and self._seconds_until(times[-limit] + ATTEMPT_WINDOW_NS)
            if seconds > 0:
                raise CabinetError(f"Too many wrong codes. Try again in {seconds} s.")

    def _seconds_until(self, time_ns: int) -> int:
        return -((self._clock.now() - time_ns) // SECOND)


def _digest(token: str) -> str:
    import hashlib  # it loads OpenSSL, which a cabinet with no web service need not hold

    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _next_morning(now: float) -> float:
    local = datetime.fromtimestamp(now)
    morning = local.replace(hour=NEW_DAY_HOUR, minute=0, second=0, microsecond=0)
    return (morning if local < morning else morning + timedelta(days=1)).timestamp()
