"""Ace and his search kernel."""

import random

import pytest
from hypothesis import given

from games.mind_strike.ai import ace, search, search_input
from games.mind_strike.rules import built_in_boards, notation
from games.mind_strike.rules.moves import PASS
from games.mind_strike.rules.position import perft
from games.mind_strike.tools import matches
from tests.games.mind_strike.random_positions import examples, positions
from tests.kernels import import_uncompiled

UNCOMPILED = import_uncompiled("games.mind_strike.ai.search")


def ace_with_nodes(nodes):
    return lambda position, rng: ace.choose_move(position, nodes=nodes)


def search_reports(fen, **limits):
    found = []
    ace.choose_move(notation.parse_position(fen), report=found.append, **limits)
    return found


def wins_within(position, moves):
    """Whether the side to move can force a win, by brute force."""
    side = position.side

    def forced(after):
        if after.outcome:
            return after.outcome.winner is side
        replies = map(after.after, after.legal_moves())
        return moves > 1 and all(
            r.outcome.winner is side if r.outcome else wins_within(r, moves - 1) for r in replies
        )

    return any(forced(position.after(move)) for move in position.legal_moves())


@examples
@given(positions(5, 2))
def test_the_kernel_agrees_with_the_rules_and_with_its_uncompiled_form(position):
    built, source = (
        kernel.Search(search_input.from_position(position)) for kernel in (search, UNCOMPILED)
    )

    assert built.perft(2) == source.perft(2) == perft(position, 2)
    for depth in (1, 2, 3):
        assert built.search_to_depth(depth, 300) == source.search_to_depth(depth, 300)
        assert (built.best, built.nodes) == (source.best, source.nodes)


@examples
@given(positions(5, 2))
def test_aces_move_is_legal_even_when_stopped_and_a_win_in_two_is_found(position):
    assert not position.why_illegal(ace.choose_move(position, lambda: True, nodes=1))
    if not position.must_pass:
        last = search_reports(notation.format_position(position), depth=4)[-1]
        assert (last.wins_in in (1, 2)) == wins_within(position, 2)


def test_a_win_in_three_is_found_and_proved():
    fen = "G1...---/-----.--/a----W-- g"

    assert search_reports(fen, depth=6)[-1].wins_in == 3


def test_a_win_that_can_be_defended_is_not_proved():
    position = notation.parse_position("G-1--b/--...W g")

    assert not ace.is_forced_win(position, notation.parse_move(position, "c2c1"), 3, lambda: False)


def test_many_captures_do_not_use_up_the_nodes_at_depth_one():
    fen = (
        "-7.a....f-/67..--..gf/7..6....fg/G7......g./.7......gW/7......f.a/67..--..gf/-7....f.a- g"
    )

    assert search_reports(fen, nodes=20_000)[-1].depth >= 2


def test_ace_passes_when_stuck():
    assert ace.choose_move(notation.parse_position("G1-.aW g")) == PASS


def test_the_same_node_budget_gives_the_same_search():
    fen = notation.format_position(built_in_boards.load(2).start)

    assert search_reports(fen, nodes=5000) == search_reports(fen, nodes=5000)
    assert search_reports(fen, nodes=5000)[-1].nodes <= 5000


def test_the_random_seed_varies_the_opening():
    start = built_in_boards.load(1).start

    assert len({ace.choose_move(start, depth=2, rng=random.Random(seed)) for seed in range(8)}) > 1


def test_ace_beats_max_on_small_boards():
    assert list(matches.points(ace_with_nodes(5000), matches.default_max, (10, 21))) == [1] * 4


@pytest.mark.long
def test_ace_scores_95_points_in_100_against_max():
    points = sum(matches.points(ace_with_nodes(50_000), matches.default_max, range(1, 51)))

    print(f"Ace took {points} of 100")
    assert points >= 95
