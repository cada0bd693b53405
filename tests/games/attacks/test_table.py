"""Which wins earn a high score, played straight on the table with no devices."""

import random

import pytest

from games.attacks import ladder
from games.attacks.cartridge import CARTRIDGE
from games.attacks.levels import Level
from games.attacks.match import parent_of
from games.attacks.records import Settings
from games.attacks.rules import Side
from games.kit.host import Mode, Setup
from games.kit.session import Session


def win_against_easy(meddle=None, position=None, level=Level.EASY):
    """The result of a win, with `meddle` done to the table once both sides have moved."""
    session = Session("attacks", CARTRIDGE, Setup(mode=Mode.QUICK, position=position))
    table, chance = session.game.table, random.Random(2)
    table.change(Settings(level=level))
    while not (results := session.wishes().results):
        session.tick()
        if table.over or table.computer_is_moving:
            continue
        if meddle and table.match.made >= 2:
            meddle(table)
            meddle = None
        else:
            move = ladder.at_level(Level.GOOD)(table.position, chance)
            table.move(move, parent_of(move, table.position))
    assert table.position.leader() is Side.RED
    return results[0]


def swap_and_swap_back(table):
    table.change(Settings((), Level.EASY))
    table.change(Settings(level=Level.EASY))


def test_an_unaided_win_scores_a_thousand_a_level_and_more_for_the_margin():
    score = win_against_easy().score
    assert (score.player, score.level) == (1, "Easy")
    assert 1000 < score.points <= 2000


def test_the_lowest_level_that_moved_is_the_one_that_counts():
    result = win_against_easy(lambda table: table.change(Settings(level=Level.KINDA_GOOD)))
    assert result.score.level == "Easy"


@pytest.mark.parametrize(
    "meddle",
    [
        lambda table: table.ask_for_hint(),
        lambda table: table.force(),
        lambda table: table.back_up(),
        swap_and_swap_back,
    ],
    ids=["hint", "force", "backup", "players"],
)
def test_help_forfeits_the_score(meddle):
    assert win_against_easy(meddle).score is None


def test_neither_an_edited_board_nor_tries_to_lose_gives_a_score():
    assert win_against_easy(position="xx4o/7/7/7/7/7/o5x x 0 1").score is None
    assert win_against_easy(level=Level.LOSE).score is None
