"""Matches between players, for measuring the levels and the rivals."""

import random
from collections.abc import Callable, Iterator

from games.attacks.ai.levels import Level
from games.attacks.ai.player import Budget, ComputerPlayer
from games.attacks.rules import boards
from games.attacks.rules.position import Move, Position, Side
from games.kit.matches import MatchScore, play_match

Player = Callable[[Position, random.Random], Move]
"""Chooses a move in a position."""


def at_level(level: Level, budget: Budget | None = None) -> Player:
    return lambda position, rng: ComputerPlayer(level, rng).choose(position, budget)


def random_mover(position: Position, rng: random.Random) -> Move:
    return rng.choice(position.moves())


def beginner(position: Position, rng: random.Random) -> Move:
    """A model of a beginner. It takes the most pieces available, overlooks one move in five, and
    ignores the reply."""
    moves = position.moves()
    noticed = rng.sample(moves, len(moves) - len(moves) // 5)
    return max(noticed, key=lambda move: position.after(move).lead(position.turn))


def greedy(position: Position, rng: random.Random) -> Move:
    """A model of a novice, who always takes the most pieces available and ignores the reply."""
    moves = position.moves()
    rng.shuffle(moves)
    return max(moves, key=lambda move: position.captures(move.target).bit_count() * 2 - move.jumps)


def child(position: Position, rng: random.Random) -> Move:
    """A model of a young child, who grows at random and jumps only when there is no grow."""
    moves = position.moves()
    return rng.choice([move for move in moves if not move.jumps] or moves)


def play_game(position: Position, red: Player, blue: Player, seed: int) -> Iterator[Position]:
    """Yield every position of one game, including the first and the last."""
    rng = random.Random(seed)
    yield position
    while not position.ending():
        position = position.after((red if position.turn is Side.RED else blue)(position, rng))
        yield position


def match(player: Player, opponent: Player, games: int) -> MatchScore:
    """The totals of `player`, who takes each colour in turn on each built-in board."""
    starts = list(boards.built_in().values())

    def play(pair: int, is_red: bool, rng: random.Random) -> int:
        red, blue = (player, opponent) if is_red else (opponent, player)
        *_, last = play_game(starts[pair % len(starts)], red, blue, rng.getrandbits(32))
        return last.lead(Side.RED if is_red else Side.BLUE)

    return play_match(play, games)
