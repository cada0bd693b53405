"""Mind Strike's computer players, for `cabinet engine`."""

import random
from collections.abc import Sequence

from games.kit.thinking import Thought
from games.kit.uai import Limits
from games.mind_strike import boards, mind, notation, passes, rules
from games.mind_strike.board import Side

_RESULTS = {Side.GREEN: "1-0", Side.WHITE: "0-1", None: "1/2-1/2"}
_LEVELS = ("max",)


class Engine:
    name = "Cabinet Mind Strike"
    options: Sequence[str] = (
        f"name Level type combo default {_LEVELS[-1]} var {' var '.join(_LEVELS)}",
        f"name Board type spin default 1 min 1 max {boards.BUILT_IN}",
    )

    def __init__(self) -> None:
        self._level = _LEVELS[-1]
        self._start = self._position = boards.built_in(1).start
        self._luck = random.Random(0)

    def set_option(self, name: str, value: str) -> None:
        if name == "level":
            if value not in _LEVELS:
                raise ValueError(f"Level is {' or '.join(_LEVELS)}, not {value!r}")
            self._level = value
        elif name == "board":
            if not (value.isdecimal() and 1 <= int(value) <= boards.BUILT_IN):
                raise ValueError(f"Board is a number from 1 to {boards.BUILT_IN}, not {value!r}")
            self._start = boards.built_in(int(value)).start
        else:
            raise ValueError(f"unknown option {name!r}; there are Level and Board")

    def set_position(self, fen: str | None, moves: Sequence[str]) -> None:
        position = self._start if fen is None else notation.read_position(fen)
        for text in moves:
            position = position.after(notation.read_move(position, text))
        self._position = position

    def fen(self) -> str:
        return notation.write_position(self._position, counted=True)

    def result(self) -> str:
        outcome = self._position.outcome
        return _RESULTS[outcome.winner] if outcome else "*"

    def first_player_to_move(self) -> bool:
        return self._position.side is Side.GREEN

    def perft(self, depth: int) -> int:
        return rules.perft(self._position, depth)

    def search(self, limits: Limits, thought: Thought) -> str:
        decision = passes.decide(self._position, mind.DEFAULT, self._luck)
        if decision.move is None:
            return "resign"
        text = notation.write_move(self._position, decision.move)
        outcome = self._position.after(decision.move).outcome
        if outcome and outcome.winner is self._position.side:
            thought.note(f"depth 1 score mate 1 pv {text}")
        elif decision.candidates:
            score = max(candidate.score for candidate in decision.candidates)
            thought.note(f"depth 1 score cp {score} pv {text}")
        return text
