"""What players have made and kept: boards from 51 on, and named minds."""

import itertools
import re

from games.kit.host import Store
from games.mind_strike import boards, mind, notation
from games.mind_strike.boards import BUILT_IN, NamedBoard
from games.mind_strike.mind import Mind, Setting
from games.mind_strike.rules import Position

LONGEST_NAME = 12
_BOARD, _MIND = "board/", "mind/"


class Shelf:
    """Asking for what is not there raises ValueError, saying what is."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def board_numbers(self) -> list[int]:
        names = (key.removeprefix(_BOARD) for key in self._store.keys(_BOARD))
        own = sorted(int(name) for name in names if re.fullmatch("[1-9][0-9]{1,5}", name))
        return [*range(1, BUILT_IN + 1), *(number for number in own if number > BUILT_IN)]

    def board(self, number: int) -> NamedBoard:
        if 1 <= number <= BUILT_IN:
            return boards.built_in(number)
        numbers = self.board_numbers()
        if number not in numbers:
            raise ValueError(f"There is no board {number}. They go from 1 to {numbers[-1]}")
        try:
            start = notation.read_position(self._store.get(f"{_BOARD}{number}", str, ""))
        except ValueError as error:
            raise ValueError(f"Board {number} is damaged: {error}") from error
        if reason := boards.fault(start):
            raise ValueError(f"Board {number} is damaged. {reason}")
        return NamedBoard(number, "Your own", notation.trimmed(start))

    def board_beside(self, number: int, step: int) -> NamedBoard:
        """The next sound board either way, going round at the ends."""
        numbers = self.board_numbers()[::step]
        for other in sorted(numbers, key=lambda other: (other - number) * step <= 0):
            try:
                return self.board(other)
            except ValueError:
                continue
        return boards.built_in(1)

    def keep_board(self, start: Position, replacing: int | None = None) -> NamedBoard:
        taken = self.board_numbers()
        number = replacing or next(n for n in itertools.count(BUILT_IN + 1) if n not in taken)
        self._store.put(f"{_BOARD}{number}", notation.write_position(start))
        return self.board(number)

    def mind_names(self) -> list[str]:
        return [key.removeprefix(_MIND) for key in self._store.keys(_MIND)]

    def fresh_mind_name(self) -> str:
        names = (f"MIND {number}" for number in itertools.count(1))
        return next(name for name in names if name not in self.mind_names())

    def keep_mind(self, name: str, kept: Mind) -> None:
        if len(name) > LONGEST_NAME:
            raise ValueError(f"A name has at most {LONGEST_NAME} letters")
        self._store.put(_MIND + name, dict(kept))

    def load_mind(self, name: str) -> Mind:
        names = self.mind_names()
        if name not in names:
            kept = f"Kept: {', '.join(names)}" if names else "KEEP one first"
            raise ValueError(f"No mind is called {name}. {kept}")
        stored = self._store.get(_MIND + name, dict[Setting, tuple[int, int]], {})
        if not stored:
            raise ValueError(f"The mind {name} is damaged")
        return mind.mended(stored)
