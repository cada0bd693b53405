"""Whole games between computer players, to measure them."""

import random
from collections.abc import Callable, Iterable, Iterator

from games.mind_strike import boards, mind, passes
from games.mind_strike.board import Side
from games.mind_strike.moves import Move
from games.mind_strike.rules import Position

Player = Callable[[Position, random.Random], Move | None]
"""None resigns."""


def default_max(position: Position, luck: random.Random) -> Move | None:
    return passes.decide(position, mind.DEFAULT, luck).move


def random_mover(position: Position, luck: random.Random) -> Move:
    return luck.choice(position.legal_moves())


def winner(number: int, green: Player, white: Player, seed: int = 0) -> Side | None:
    """Of one game on a built-in board."""
    position, luck = boards.built_in(number).start, random.Random(f"{number} {seed}")
    while not position.outcome:
        move = (green if position.side is Side.GREEN else white)(position, luck)
        if move is None:
            return position.side.rival
        position = position.after(move)
    return position.outcome.winner


def points(player: Player, rival: Player, numbers: Iterable[int], seed: int = 0) -> Iterator[float]:
    """What `player` takes from each board, as green and then as white. A draw is a half."""
    for number in numbers:
        yield (1 + (winner(number, player, rival, seed) or 0)) / 2
        yield (1 - (winner(number, rival, player, seed) or 0)) / 2
