"""The high-score tables."""

from msgspec.structs import replace

from cabinet.store.state import HighScore, State
from games.kit.cues import Score

TABLE_SIZE = 10
NO_INITIALS = "???"


class HighScores:
    """Keeps each game's best scores. A `place` is an index into the game's table."""

    def __init__(self, state: State) -> None:
        self._tables = state.scores
        self.awaiting_initials = False
        """While set, rows must not be deleted: the initials go to a fixed place."""

    def table(self, game: str) -> tuple[HighScore, ...]:
        return self._tables.get(game, ())

    def add(self, game: str, score: Score, initials: str = "") -> int | None:
        """Store a score, and return its place, or None if it is too low."""
        table = self.table(game)
        place = sum(entry.points >= score.points for entry in table)
        self.awaiting_initials = place < TABLE_SIZE and score.points > 0
        if not self.awaiting_initials:
            return None
        entry = HighScore(initials or NO_INITIALS, score.points, score.level)
        self._tables[game] = (*table[:place], entry, *table[place:])[:TABLE_SIZE]
        return place

    def set_initials(self, game: str, place: int, initials: str) -> None:
        table = list(self.table(game))
        table[place] = replace(table[place], initials=initials or NO_INITIALS)
        self._tables[game] = tuple(table)

    def delete(self, game: str, place: int | None) -> None:
        """Delete one score, or the whole table if `place` is None."""
        rows = enumerate(self.table(game))
        self._tables[game] = tuple(entry for index, entry in rows if place not in (index, None))
