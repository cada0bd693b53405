"""The computer players, and the balance of the game that they show."""

import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

from games.kit.host import Host, Setup
from games.kit.thinking import InlineThinker
from games.powerplay import ai
from games.powerplay.flow.context import GameContext
from games.powerplay.flow.turn import play_turn
from games.powerplay.rules import notation
from games.powerplay.rules.match import Match, Side
from games.powerplay.rules.warriors import God
from games.powerplay.tools import measurements


def test_computer_games_end_with_one_god_left():
    for seed in range(10):
        match = measurements.play_computer_game(seed)
        assert {piece.seat for piece in match.pieces} == set(match.winners())
        assert match.round < 100


@pytest.mark.long
def test_no_family_or_corner_wins_under_20_or_over_30_percent():
    matches = [measurements.play_computer_game(seed) for seed in range(2000)]
    corners = Counter(match.winners()[0] for match in matches)
    families = Counter(match.sides[match.winners()[0]].god for match in matches)
    assert len(corners) == len(families) == 4
    assert all(400 <= wins <= 600 for wins in (*corners.values(), *families.values()))


def test_a_good_player_wins_most_challenges_with_zeus_and_a_guesser_few():
    assert sum(measurements.player_beats_zeus(seed, accuracy=0.7) for seed in range(12)) > 7
    assert sum(measurements.player_beats_zeus(seed, accuracy=0.25) for seed in range(12)) < 3


def test_zeus_attacks_at_most_one_turn_in_four():
    gaps = []
    for seed in range(20):
        match = Match.create([Side(God.APOLLO, computer=True), Side(God.ZEUS, computer=True)])
        context, attacks = (
            GameContext(Host("powerplay", Setup(seed), InlineThinker()), match),
            set(),
        )
        while not match.winners():
            attacks |= {
                match.round for _ in play_turn(context) if context.challenge and match.mover
            }
        gaps += [later - earlier for earlier, later in pairwise(sorted(attacks))]
    assert min(gaps) == 4


@pytest.mark.parametrize(("strength", "attacked"), [(5, False), (6, True)])
def test_zeus_spares_a_piece_below_half_strength(strength, attacked):
    match = notation.read(f"apollo heracles@d4,0,{strength} / zeus pan@d5 / 2")
    match.round = 9
    targets = {ai.choose_move(match, random.Random(seed))[1] for seed in range(50)}
    assert ((3, 4) in targets) == attacked


def test_zeus_answers_late_and_correctly_or_not_at_all():
    match = notation.read("apollo heracles@d4 / zeus pan@d5 / 2")
    replies = [ai.choose_reply(match, 1, 1, random.Random(seed)) for seed in range(100)]
    assert 10 < replies.count(None) < 50
    assert all(reply.correct and reply.time_used >= 0.75 for reply in replies if reply)


def test_the_rules_and_the_flow_do_not_import_pygame():
    code = "import sys, games.powerplay.flow.main_script; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
