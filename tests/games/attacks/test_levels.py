from itertools import pairwise

import pytest

from games.attacks.ai.levels import Level
from games.attacks.ai.player import Budget
from games.attacks.tools.ladder import at_level, beginner, match, random_mover


def player(level):
    return at_level(level, Budget(nodes=50_000) if level is Level.MASTER else None)


@pytest.mark.slow
@pytest.mark.parametrize(("lower", "higher"), list(pairwise(Level)))
@pytest.mark.parametrize("thorough", [False, pytest.param(True, marks=pytest.mark.long)])
def test_each_level_beats_the_one_before_three_games_in_four(lower, higher, thorough):
    few, many = {Level.MASTER: (1, 96), Level.VERY_GOOD: (4, 240)}.get(higher, (12, 240))
    games = many if thorough else few
    assert match(player(higher), player(lower), games).wins >= games * 3 / 4


def test_tries_to_lose_loses_to_a_random_mover():
    assert match(random_mover, player(Level.LOSE), 12).wins >= 11


def test_a_beginner_can_beat_kinda_good_but_not_every_time():
    assert 6 <= match(beginner, player(Level.KINDA_GOOD), 24).wins <= 18
