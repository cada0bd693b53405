"""Simulated families play whole games, through the real game code, on the virtual clock."""

from statistics import fmean

import pytest

from games.powerplay.flow import estimates
from games.powerplay.rules import party
from games.powerplay.tools import measurements
from games.powerplay.tools.measurements import PARTY_TABLES, party_table


def check_parties(games):
    assert all(15 <= game.seconds / 60 <= 20 for game in games)
    assert max(game.longest_out_seconds for game in games) <= 60
    assert sum(game.questions_with_idle_control for game in games) == 0
    assert fmean(game.waiting_share for game in games) < 0.3
    assert fmean(game.saw_top_grade for game in games) > 0.5


def test_a_party_for_four_on_two_sticks_keeps_everyone_playing():
    check_parties([PARTY_TABLES["two adults and two children on two sticks"](0).play()])


@pytest.mark.long
@pytest.mark.parametrize("table", PARTY_TABLES)
def test_parties_keep_everyone_playing(table):
    check_parties([PARTY_TABLES[table](seed).play() for seed in range(20)])


@pytest.mark.long
def test_games_with_every_tick_run_agree_with_the_fast_simulation():
    exact = [party_table(seed).play(stride_ticks=1) for seed in range(4)]
    fast = [party_table(seed).play() for seed in range(12)]
    check_parties(exact)
    for figure in (lambda game: game.seconds, lambda game: game.waiting_share):
        assert fmean(map(figure, exact)) == pytest.approx(fmean(map(figure, fast)), rel=0.07)
    assert all(
        game.match.party.seconds_played == pytest.approx(game.seconds, 0.01) for game in exact
    )


@pytest.mark.long
@pytest.mark.parametrize("minutes", party.LENGTHS_MINUTES)
@pytest.mark.parametrize("people", [2, 4])
def test_a_party_lasts_as_long_as_its_card_says(minutes, people):
    table = measurements.FOUR_ADULTS[:people]
    games = [party_table(seed, table, people, minutes).play() for seed in range(4)]
    assert fmean(game.seconds for game in games) / 60 == pytest.approx(minutes, abs=1)
    rate = fmean(60 * game.questions / game.seconds for game in games)
    assert rate == pytest.approx(estimates.QUESTIONS_PER_MINUTE, abs=1)


@pytest.mark.long
@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize(("people", "computers"), estimates.CLASSIC_MINUTES)
def test_classic_lasts_as_long_as_its_card_says(people, computers, short):
    games = [measurements.play_classic(seed, people, computers, short) for seed in range(10)]
    card = estimates.classic_minutes(people, computers, short)
    assert fmean(game.seconds for game in games) / 60 == pytest.approx(card, rel=0.2)


def test_the_handicap_turns_a_hopeless_duel_into_a_close_one():
    assert 8 <= sum(measurements.child_wins_duel(seed, is_party=True) for seed in range(30)) <= 19
    assert sum(measurements.child_wins_duel(seed, False, handicap=False) for seed in range(15)) <= 1


@pytest.mark.long
@pytest.mark.parametrize("is_party", [False, True])
@pytest.mark.parametrize(("level", "controls"), [(1, 2), (4, 2), (1, 1)])
def test_a_child_wins_35_to_50_percent_of_duels(is_party, level, controls):
    wins = [measurements.child_wins_duel(seed, is_party, level, controls) for seed in range(600)]
    assert 0.35 <= fmean(wins) <= 0.5
