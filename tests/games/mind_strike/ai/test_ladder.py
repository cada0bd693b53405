"""The named rivals: their strength, their styles and their boards."""

import random

import pytest

from games.mind_strike.ai import ladder, strategy
from games.mind_strike.ai import max as max_ai
from games.mind_strike.rules import notation
from games.mind_strike.tools import matches, races

ALL_BOARDS = range(1, 51)
BELOW_THE_CHAMPION = matches.ladder_steps()[:-1]


def chosen_move(rival, fen):
    position = notation.parse_position(fen)
    move = max_ai.decide(position, ladder.sectors()[rival].mind, random.Random(1)).move
    return notation.format_move(position, move)


def test_the_map_holds_each_board_once_and_ends_with_default_max_and_ace():
    sectors = ladder.sectors()

    assert sorted(n for sector in sectors.values() for n in sector.boards) == list(ALL_BOARDS)
    assert [sector.mind for sector in sectors.values()][-2:] == [strategy.DEFAULT_MIND, None]


@pytest.mark.parametrize("rival", list(ladder.sectors())[:-1])
def test_every_rival_takes_an_open_castle(rival):
    assert chosen_move(rival, "G3...W/.....a g").startswith("b2f2")


@pytest.mark.parametrize(
    ("rival", "fen", "move"),
    [
        ("tusk", "G4.....-a/-------.W g", "b2f2"),
        ("chomp", "G5..b.aW/-.------ g", "b2e2"),
        ("vex", "G-1..---/-.--.-a-/----..W. g", "c3e3"),
    ],
)
def test_a_rival_shows_its_style(rival, fen, move):
    assert chosen_move(rival, fen).startswith(move)


def test_a_novice_beats_the_first_rival_on_the_first_boards():
    assert matches.play_step(*BELOW_THE_CHAMPION[0], (4, 21, 3)).wins >= 5


@pytest.mark.parametrize(("stronger", "weaker"), BELOW_THE_CHAMPION[1:3])
def test_the_first_steps_rise_on_the_smallest_board(stronger, weaker):
    assert matches.play_step(stronger, weaker, (21, 21, 21)).score > 0.6


@pytest.mark.long
@pytest.mark.parametrize(("stronger", "weaker"), BELOW_THE_CHAMPION)
def test_each_step_rises_over_all_the_boards(stronger, weaker):
    result = matches.play_step(stronger, weaker, ALL_BOARDS)

    print(
        f"{stronger} against {weaker}: {result}, {result.score:.1%} ({result.standard_error:.1%})"
    )
    assert result.wins >= 70 if stronger == matches.NOVICE else result.score >= 0.6


@pytest.mark.long
@pytest.mark.parametrize(("stronger", "weaker"), BELOW_THE_CHAMPION)
def test_each_step_rises_on_the_boards_that_its_rivals_guard(stronger, weaker):
    score = matches.play_step_in_sectors(stronger, weaker).score

    assert score >= (0.7 if stronger == matches.NOVICE else 0.6)


def test_a_slow_novice_wins_a_race_against_the_first_rival():
    assert races.play_step(*races.ladder_steps()[0], (4,)).wins == 2


@pytest.mark.long
@pytest.mark.parametrize(("stronger", "weaker"), races.ladder_steps())
def test_each_step_of_speed_strike_rises(stronger, weaker):
    result = races.play_step(stronger, weaker, races.MEASURED_BOARDS)

    assert result.wins >= 0.7 * result.games if stronger == matches.NOVICE else result.score >= 0.6
