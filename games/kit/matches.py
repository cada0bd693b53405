"""Seeded matches between two computer players, for measuring a ladder."""

import math
import random
from collections.abc import Callable

from msgspec import Struct


class MatchScore(Struct, frozen=True):
    """The totals of a match, for the player who is being measured."""

    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        """How many games were played."""
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """The share of the points, from 0 to 1. A draw is half a point."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def standard_error(self) -> float:
        """The standard error of `score`."""
        mean_square = (self.wins + self.draws / 4) / self.games
        return math.sqrt(max(0.0, mean_square - self.score**2) / self.games)


def play_match(
    play_game: Callable[[int, bool, random.Random], int], games: int, seed: int = 0
) -> MatchScore:
    """Play games in pairs, in which the measured player moves first and then second.

    `play_game(pair, moves_first, rng)` plays one, and returns a number above 0 if that player won,
    0 for a draw, and below 0 for a loss. `pair` counts from 0, for choosing a board. Each game has
    its own seed, so a short match is the beginning of a longer one.
    """
    results = [
        play_game(game // 2, game % 2 == 0, random.Random(f"{seed}/{game}"))
        for game in range(games)
    ]
    wins, draws = sum(result > 0 for result in results), results.count(0)
    return MatchScore(wins, draws, games - wins - draws)
