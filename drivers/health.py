"""Which wired inputs work, for the operator's screen and the log."""

import logging
import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace

from drivers.events import InputState
from drivers.wiring import WiredInput

log = logging.getLogger(__name__)


class Health:
    """Logs each fault once, however often the board is retried. Safe from any thread."""

    def __init__(self, inputs: Mapping[str, WiredInput]) -> None:
        self.states: Mapping[str, InputState] = {
            name: InputState(wired.kind, wired.player, f"Board {wired.board} is starting.")
            for name, wired in inputs.items()
        }
        """Replaced whole at each change, so it can be read without the lock."""
        self._boards = {name: wired.board for name, wired in inputs.items()}
        self._logged: dict[str, set[str]] = {}
        self._lock = threading.Lock()

    def fault(self, board: str, inputs: Iterable[str], why: str) -> None:
        message = f"Board {board}: {why}"
        with self._lock:
            for name in inputs:
                self._set(name, replace(self.states[name], fault=message, warning=None))
            logged = self._logged.setdefault(board, set())
            if why not in logged:
                logged.add(why)
                log.warning("%s", message)

    def working(self, board: str, name: str) -> None:
        with self._lock:
            self._set(name, replace(self.states[name], fault=None))
            neighbours = (other for other, its in self._boards.items() if its == board)
            if board in self._logged and not any(self.states[n].fault for n in neighbours):
                del self._logged[board]
                log.info("Board %s is working.", board)

    def warn(self, name: str, warning: str | None) -> None:
        if warning == self.states[name].warning:
            return
        with self._lock:
            self._set(name, replace(self.states[name], warning=warning))
        if warning:
            log.warning("Input %s: %s", name, warning)

    def _set(self, name: str, state: InputState) -> None:
        self.states = {**self.states, name: state}
