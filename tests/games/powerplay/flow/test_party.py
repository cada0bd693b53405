"""Party, through the simulated hardware, and the results of every kind of game."""

import pytest

from games.powerplay.flow import results
from games.powerplay.flow.animations import Announcement
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.challenge import ReadyScreen
from games.powerplay.flow.context import MICROSECONDS_PER_SECOND
from games.powerplay.flow.menus import BetMenu
from games.powerplay.rules import notation, party
from games.powerplay.rules.courtyard import parse_square
from games.powerplay.rules.match import Match, Record, Side
from games.powerplay.rules.warriors import God
from tests.games.powerplay.gestures import (
    all_answer,
    fire,
    move,
    push,
    shorten_reading_time,
    start_party,
    wait_for_answers,
    wait_for_screen,
)

ARMIES = "apollo={} heracles@d4 / hermes={} orpheus@d5 / hecate={} maenad@c4 / aphrodite={} eros@h1"
FOUR_DEVICES = ARMIES.format("stick1", "stick2", "left", "right") + " / 1"
TWO_STICKS = ARMIES.format("stick1", "stick2", "stick1", "stick2") + " / 1"


@pytest.fixture(autouse=True)
def short_reading_time(monkeypatch):
    shorten_reading_time(monkeypatch)


def points(game):
    return [side.points for side in game.context.match.sides]


def test_everyone_answers_and_the_fastest_right_answer_steals_a_missed_question(cabinet):
    game = start_party(cabinet, FOUR_DEVICES)
    fire(cabinet.stick1)
    all_answer(cabinet, stick2=False, stick1=False, right=True, left=True)
    assert (game.context.caption, points(game)) == ("Aphrodite steals the move!", [0, 0, 5, 10])
    move(cabinet.right, 0, -1)
    assert wait_for_screen(cabinet, ChoosePieceScreen).piece.seat == 1
    assert "eros@h2,10" in game.position


def test_an_answer_is_final_and_nobody_waits_long_for_a_player_who_gives_none(cabinet):
    game = start_party(cabinet, FOUR_DEVICES)
    fire(cabinet.stick1)
    tablet = wait_for_answers(cabinet)
    for direction in ("up", "down"):
        push(cabinet.stick1, direction)
    cabinet.wait(seconds=2.5)
    assert not tablet.judged and tablet.replies[0].direction == 0
    cabinet.wait(seconds=0.8)
    assert tablet.judged and game.context.match.sides[3].record == Record(asked=1)


def test_on_two_sticks_the_two_outside_a_duel_bet_and_the_loser_only_goes_home(cabinet):
    game = start_party(cabinet, TWO_STICKS)
    fire(cabinet.stick1)
    assert all_answer(cabinet, stick1=True, stick2=False).seats == [0, 1]
    move(cabinet.stick1, 0, -1)
    assert wait_for_screen(cabinet, BetMenu).note == "Take the LEFT stick, and bet for 10 points"
    cabinet.stick1.tap("fire")
    cabinet.stick2.tap("right", "fire")
    assert wait_for_screen(cabinet, ReadyScreen).waiting_for == [0, 1]
    fire(cabinet.stick1)
    fire(cabinet.stick2)
    for _ in range(2):
        all_answer(cabinet, stick1=True, stick2=False)

    wait_for_screen(cabinet, ChoosePieceScreen)
    assert points(game) == [10 + 5 + 5 + 20, 0, 10, 0]
    assert "heracles@d5" in game.position and "orpheus@h8" in game.position
    assert {seat: held.device for seat, held in game.context.holders.channels.items()} == {
        1: "stick2",
        2: "stick1",
    }


def test_a_long_duel_is_interrupted_for_those_who_bet_on_it_and_then_goes_on(cabinet):
    context = start_party(cabinet, TWO_STICKS.replace("hecate=stick1", "hecate=stick2")).context
    fire(cabinet.stick1)
    all_answer(cabinet, stick1=True, stick2=False)
    move(cabinet.stick1, 0, -1)
    wait_for_screen(cabinet, BetMenu)
    cabinet.stick2.tap("fire", "fire", "fire")
    fire(cabinet.stick1)
    all_answer(cabinet, stick1=True, stick2=False)
    for seat in (2, 3):
        context.last_part_times[seat] -= 45 * MICROSECONDS_PER_SECOND

    assert wait_for_screen(cabinet, Announcement).title == "Bonus question"
    assert {context.control_of(seat) for seat in (2, 3)} == {"LEFT stick", "RIGHT stick"}
    assert all_answer(cabinet, stick1=True, stick2=True).points.keys() == {2, 3}
    assert wait_for_screen(cabinet, ReadyScreen).waiting_for == [0, 1]
    assert context.challenge.lead == 1


def test_two_on_one_keyboard_both_answer(cabinet):
    game = start_party(cabinet, "apollo=keyboard heracles@d4 / hermes=keyboard orpheus@h8 / 1")
    fire(cabinet.keyboard)
    push(cabinet.keyboard, "wdsa"[wait_for_answers(cabinet).correct])
    all_answer(cabinet, keyboard=True)
    assert points(game) == [10, 5]


def test_partners_share_their_points_cannot_attack_each_other_and_win_together(cabinet):
    game = start_party(cabinet, FOUR_DEVICES, teams=True)
    match = game.context.match
    match.last_round, match.first_seat, match.party.seconds_played = 1, 1, 1000
    fire(cabinet.stick1)
    all_answer(cabinet, stick1=True, stick2=True, left=True, right=False)
    assert [match.standing(seat) for seat in range(4)] == [30, 10, 30, 10], "doubled at the end"
    wait_for_screen(cabinet, MoveScreen)
    cabinet.stick1.tap("left", "fire")
    assert game.context.notice.text == "Your partner is there"
    move(cabinet.stick1, 1, 0)
    result = cabinet.wait_for_result()
    assert (result.headline, result.winners) == ("Apollo and Hecate win", (1, 3))
    assert [place.rank for place in game.screen.places] == [1, 1, 2, 2]
    first = game.screen.places[0]
    assert first.award == "Quickest wit" and first.figures[0].startswith("Fastest")
    assert first.figures[1] == "1 of 1 right"


@pytest.mark.parametrize(
    ("minutes_played", "last_round", "planned"),
    [(13, None, None), (15, None, 9), (14.9, 8, 9), (15.1, 8, 8)],
)
def test_the_clock_picks_the_final_round_and_adds_one_if_that_was_far_too_early(
    minutes_played, last_round, planned
):
    match = Match.create([Side(God.APOLLO), Side(God.HERMES)], party_minutes=17)
    match.round, match.last_round, match.party.seconds_played = 9, last_round, 60 * minutes_played
    party.plan_final_round(match)
    assert match.last_round == planned


def test_a_round_that_would_end_far_too_late_is_not_added():
    match = Match.create([Side(God.APOLLO), Side(God.HERMES)], party_minutes=17)
    match.round, match.last_round, match.party.seconds_played = 3, 2, 60 * 14
    party.plan_final_round(match)
    assert match.last_round == 2


def test_zeus_reacts_in_the_side_panel(cabinet):
    game = cabinet.start("powerplay")
    assert (game.rival_card.rival.name, game.rival_card.mood) == ("Zeus", "neutral")
    fire(cabinet.stick1)
    all_answer(cabinet, stick1=True)
    assert game.rival_card.mood == "worried"
    assert start_party(cabinet, TWO_STICKS).rival_card is None


def test_a_player_who_never_chooses_does_not_hold_up_the_rest(cabinet):
    start_party(cabinet, FOUR_DEVICES).screen.age += 15 * 60
    assert wait_for_answers(cabinet).seats == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("zeus_losses", "winner", "standings", "reason"),
    [
        (1, "Zeus", ["−1", "−1"], "Most grades gained wins, and Zeus wins a tie"),
        (2, "Apollo", ["−1", "−2"], "Most grades gained wins"),
    ],
)
def test_a_short_game_against_zeus_shows_the_rule_and_numbers_that_decide_it(
    zeus_losses, winner, standings, reason
):
    match = Match.create([Side(God.APOLLO), Side(God.ZEUS, computer=True)], short=True)
    match.pieces.remove(match.piece_at(parse_square("a1")))
    match.army(1)[0].grade -= zeus_losses
    leaders, match.round = match.leaders(), match.last_round + 1
    assert leaders == match.winners()
    assert (results.headline(match), results.reason(match)) == (f"{winner} wins", reason)
    assert [results.standing_text(match, seat) for seat in (0, 1)] == standings


def test_players_who_are_out_rank_by_how_long_they_lasted():
    match = notation.read("apollo / hermes pan@a1 / hecate / 2")
    match.sides[0].last_loss_round, match.sides[2].last_loss_round = 3, 9
    assert [place.seat for place in results.PodiumScreen(match).places] == [1, 2, 0]
