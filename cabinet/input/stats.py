"""Statistics about each physical control, for the switch test."""

from collections import Counter

from cabinet.input.bindings import STUCK_NS
from drivers.clock import MILLISECOND
from drivers.controls import TOGGLES
from drivers.events import ControlEvent

ControlId = tuple[str, str]
"""An input's name and a control's name."""

_DOUBLE_PRESS_NS = 30 * MILLISECOND
"""No finger presses a button twice this quickly."""
_CHATTER_DOUBLE_PRESSES = 3


class InputStats:
    """Counts presses since the daemon started, before any button mapping."""

    def __init__(self) -> None:
        self.presses: Counter[ControlId] = Counter()
        self.held: dict[ControlId, int] = {}
        """The time at which each held control was pressed."""
        self._last_press_ns: dict[ControlId, int] = {}
        self._double_presses: Counter[ControlId] = Counter()

    def record(self, event: ControlEvent) -> None:
        control = (event.input, event.control)
        if not event.pressed:
            self.held.pop(control, None)
            return
        last_ns = self._last_press_ns.get(control)
        if last_ns is not None and event.time - last_ns < _DOUBLE_PRESS_NS:
            self._double_presses[control] += 1
        self.presses[control] += 1
        self.held[control] = self._last_press_ns[control] = event.time

    def held_on(self, name: str) -> set[str]:
        return {control for input_name, control in self.held if input_name == name}

    def flag(self, control: ControlId, now: int) -> str:
        """Return "stuck", "chatters", or "" for a switch that works."""
        if self.is_stuck(control, now):
            return "stuck"
        return "chatters" if self.is_chattering(control) else ""

    def is_stuck(self, control: ControlId, now: int) -> bool:
        return control[1] not in TOGGLES and now - self.held.get(control, now) >= STUCK_NS

    def is_chattering(self, control: ControlId) -> bool:
        """Whether the switch bounces longer than the debounce time, so that one press repeats."""
        return self._double_presses[control] >= _CHATTER_DOUBLE_PRESSES
