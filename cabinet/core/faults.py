"""The history of hardware faults and game crashes, kept across restarts."""

import time
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from cabinet.store.state import State

MAX_FAULTS = 40
_MAX_LENGTH = 1000
_STARTING_SUFFIX = " is starting."
"""Every board reports this at every boot, so it is not recorded."""


class Fault(msgspec.Struct, frozen=True):
    """One problem with one part, or with several parts whose names are joined by commas."""

    part: str
    text: str
    when: int
    """The Unix time at which it last began."""
    times: int = 1


class FaultHistory:
    """Records each fault when it begins, and counts repeats."""

    def __init__(self, state: State) -> None:
        self._state = state
        try:
            self.faults = msgspec.convert(state.recent_faults, list[Fault])
            """Newest first."""
        except msgspec.ValidationError:
            self.faults = []
        self._active: Mapping[str, str] = {}

    def record(self, active: Mapping[str, str]) -> None:
        """Record any new faults, given the text of all the active ones by part."""
        if active == self._active:
            return
        new = {part: text for part, text in active.items() if self._active.get(part) != text}
        self._active = active
        # A disconnected board reports the same fault on each of its inputs.
        for text in dict.fromkeys(new.values()):
            if not text.endswith(_STARTING_SUFFIX):
                self._add(", ".join(part for part in new if new[part] == text), text[:_MAX_LENGTH])

    def record_event(self, part: str, text: str) -> None:
        """Record a fault that is already over, such as a game's crash."""
        self._add(part, text[:_MAX_LENGTH])

    def is_active(self, fault: Fault) -> bool:
        texts = (self._active.get(part, "") for part in fault.part.split(", "))
        return any(text[:_MAX_LENGTH] == fault.text for text in texts)

    def clear(self) -> None:
        """Forget the faults that are no longer active."""
        self.faults = [fault for fault in self.faults if self.is_active(fault)]
        self.save()

    def save(self) -> None:
        self._state.recent_faults = msgspec.to_builtins(self.faults)

    def _add(self, part: str, text: str) -> None:
        now = int(time.time())
        same = next((f for f in self.faults if (f.part, f.text) == (part, text)), None)
        fault = replace(same, when=now, times=same.times + 1) if same else Fault(part, text, now)
        self.faults = [fault, *(old for old in self.faults if old is not same)][:MAX_FAULTS]
        # A loose plug can fail all day. To spare the SD card, repeats are stored at shutdown.
        if same is None:
            self.save()
