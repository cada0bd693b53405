"""Reports games that fail, and decides which are left out of attract mode."""

import logging
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from cabinet.store.state import State
from games.kit.guard import GameError, GameInterrupted

MAX_DEMO_HANGS = 2
"""A game that hangs or stops the cabinet this many times in a row is left out of attract mode."""

log = logging.getLogger(__name__)


def describe(error: Exception) -> str:
    """One sentence on what a game did wrong. A job's error is a traceback, which ends with it."""
    lines = str(error).strip().splitlines() or [""]
    kind = "" if isinstance(error, GameError) else f"{type(error).__name__}: "
    return f"{kind}{lines[-1][:300]}".encode(errors="replace").decode().rstrip(".: ") + "."


class GameFailures:
    """A demo that fails is skipped until the next start. Hangs are also counted across starts."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._failed_demos: set[str] = set()
        self._reports: list[tuple[str, str]] = []
        self.note_resume: Callable[[str, int], None] = lambda save_key, crashes: None
        """Keeps a save's crash count in RAM, where it outlives a daemon that dies before the
        count has reached the disk. A count of 0 withdraws it."""

    def report(self, game: str, text: str, error: Exception | None = None) -> None:
        """Log a failure, and queue it for the fault history."""
        log.error("%s: %s", game, text, exc_info=error)
        self._reports.append((game, text))

    def take_reports(self) -> list[tuple[str, str]]:
        taken, self._reports = self._reports, []
        return taken

    def may_demo(self, game: str) -> bool:
        return game not in self._failed_demos and not self.is_left_out(game)

    def is_left_out(self, game: str) -> bool:
        return self._state.demo_hangs.get(game, 0) >= MAX_DEMO_HANGS

    def demo_failed(self, game: str, error: Exception) -> None:
        self._failed_demos.add(game)
        text = f"Its demo failed in attract mode: {describe(error)}"
        if isinstance(error, GameInterrupted):
            text += self._count_hang(game)
        self.report(game, text, error)

    def cabinet_stopped(self, game: str, in_attract: bool) -> None:
        """Record that the last daemon was killed, or crashed, while it ran this game."""
        if in_attract:
            self.report(game, "The cabinet stopped during its demo." + self._count_hang(game))
        else:
            log.warning("The cabinet stopped unexpectedly during a game of %s.", game)

    def restore_crash_count(self, save_key: str, crashes: int) -> bool:
        """Apply the last daemon's `note_resume`, and return whether the disk had missed it."""
        saved = self._state.saves.get(save_key)
        if saved is None or saved.crashes >= crashes:
            return False
        self._state.saves[save_key] = replace(saved, crashes=crashes)
        return True

    def forgive(self, games: Iterable[str]) -> None:
        """Forget the hangs of games whose demo has worked, or that the owner has turned off."""
        forgiven = set(games)
        hangs = self._state.demo_hangs.items()
        self._state.demo_hangs = {game: count for game, count in hangs if game not in forgiven}

    def _count_hang(self, game: str) -> str:
        hangs = self._state.demo_hangs
        self._state.demo_hangs = hangs | {game: hangs.get(game, 0) + 1}
        advice = " It is now left out of attract mode, until it is turned off and on in Settings."
        return advice if self.is_left_out(game) else ""
