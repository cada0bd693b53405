"""Matches between players, for measuring the levels."""

import random
from collections.abc import Callable, Iterator

from games.attacks import boards
from games.attacks.computer import Budget, Computer
from games.attacks.levels import Level
from games.attacks.rules import Move, Position, Side

Player = Callable[[Position, random.Random], Move]


def at_level(level: Level, budget: Budget | None = None) -> Player:
    return lambda position, chance: Computer(level, chance).choose(position, budget)


def random_mover(position: Position, chance: random.Random) -> Move:
    return chance.choice(position.moves())


def beginner(position: Position, chance: random.Random) -> Move:
    """A model of a newcomer: takes the most pieces in sight, overlooks one move in five, and
    never thinks about the reply."""
    moves = position.moves()
    noticed = chance.sample(moves, len(moves) - len(moves) // 5)
    return max(noticed, key=lambda move: position.after(move).lead(position.turn))


def play_out(position: Position, red: Player, blue: Player, seed: int) -> Iterator[Position]:
    """Every position of one game, the first and the last among them."""
    chance = random.Random(seed)
    yield position
    while not position.ending():
        position = position.after((red if position.turn is Side.RED else blue)(position, chance))
        yield position


def wins(player: Player, rival: Player, games: int) -> int:
    """How many games `player` wins, taking each colour in turn on each built-in board."""
    starts = list(boards.built_in().values())
    won = 0
    for game in range(games):
        side = list(Side)[game % 2]
        red, blue = (player, rival) if side is Side.RED else (rival, player)
        *_, last = play_out(starts[game // 2 % len(starts)], red, blue, seed=game)
        won += last.leader() is side
    return won
