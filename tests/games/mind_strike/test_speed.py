import random

import msgspec
import pytest

from games.kit.easing import ticks
from games.mind_strike import notation, reflex, speed
from games.mind_strike.board import Side
from games.mind_strike.moves import Move
from games.mind_strike.rules import Ending, Outcome
from games.mind_strike.speed import RUIN, Battle, Snapshot

GREEN, WHITE = Side


def battle_on(row, speeds=(8, 8)):
    start = notation.read_rows([row])
    return Battle(start.board, dict(start.pieces), dict(zip(Side, speeds, strict=True)))


def launch(battle, source, target, sent=None):
    move = Move(source, target, sent or abs(battle.pieces[source]))
    assert not battle.refusal(Side.of(battle.pieces[source]), move)
    battle.launch(move)


def run(battle, count):
    for _ in range(count):
        battle.step()


def settle(battle):
    while battle.flights:
        battle.step()
    return notation.write_rows(battle.board, battle.pieces)


def ticks_to_the_end(battle):
    began = battle.clock
    while not battle.outcome:
        battle.step()
    return battle.clock - began


@pytest.mark.parametrize(
    ("value", "setting", "seconds"), [(1, 8, 1.3), (7, 8, 3.1), (7, 1, 6.2), (5, 4, 2.5 * 11 / 7)]
)
def test_a_flight_is_longer_for_a_greater_piece_and_a_lower_speed(value, setting, seconds):
    battle = battle_on(f"G{value}.aW", (setting, 8))

    launch(battle, 1, 2)
    settle(battle)

    assert battle.clock == ticks(seconds)


def test_a_piece_is_locked_after_landing_but_what_a_split_leaves_is_not():
    battle = battle_on("G7...aW")
    launch(battle, 1, 3, sent=5)
    assert not battle.refusal(GREEN, Move(1, 2, 2))
    settle(battle)

    run(battle, ticks(2) - 1)
    assert battle.refusal(GREEN, Move(3, 4, 5)) == "That piece has only just landed"
    run(battle, 1)
    assert not battle.refusal(GREEN, Move(3, 4, 5))


def test_pieces_in_the_air_block_nothing_and_are_still_alive():
    battle = battle_on("G2.b..W")

    launch(battle, 3, 2)
    launch(battle, 1, 5)

    assert settle(battle) == "G.b..2W"
    assert battle.outcome is None


def test_a_friend_too_big_to_meld_sends_a_piece_back_to_the_nearest_free_square():
    battle = battle_on("G.16.5-aW")
    launch(battle, 5, 4)
    launch(battle, 3, 4)
    launch(battle, 2, 3)

    assert settle(battle) == "G.615.-aW"


@pytest.mark.parametrize(
    ("row", "left"),
    [("G13.caW", "G1...aW"), ("G11.gaW", "G1.f.aW"), ("G12.caW", "G1.c.aW")],
)
def test_rivals_landing_together_meet_as_equals(row, left):
    battle = battle_on(row)
    launch(battle, 4, 3)
    run(battle, battle.flights[0].end - speed.flight_ticks(battle.pieces[2]))
    launch(battle, 2, 3)

    assert settle(battle) == left


def test_both_losing_at_once_is_a_draw():
    battle = battle_on("G3.cW")
    launch(battle, 1, 2)
    launch(battle, 3, 2)
    settle(battle)

    assert battle.outcome == Outcome(None, Ending.BOTH_FELL)


@pytest.mark.parametrize(
    ("value", "setting", "seconds"), [(7, 8, 30), (4, 8, 40), (1, 8, 50), (7, 1, 15)]
)
def test_a_bomb_burns_for_its_time(value, setting, seconds):
    battle = battle_on(f"Ga{value}W", (8, setting))
    launch(battle, 2, 3)
    settle(battle)

    assert battle.seconds_left(WHITE) == seconds
    assert ticks_to_the_end(battle) == ticks(seconds)
    assert battle.outcome == Outcome(GREEN, Ending.CASTLE)


def test_damage_adds_up_over_visits():
    battle = battle_on("Ga7W")
    launch(battle, 2, 3)
    settle(battle)
    run(battle, ticks(20))
    launch(battle, 3, 2)
    run(battle, ticks(10))
    assert battle.damage[WHITE] == RUIN * 2 // 3

    launch(battle, 2, 3)
    settle(battle)

    assert ticks_to_the_end(battle) == ticks(10)


def test_an_owner_who_stays_on_the_castle_blows_it_up():
    battle = battle_on("G7.aW")
    launch(battle, 1, 0)
    settle(battle)

    assert ticks_to_the_end(battle) == ticks(30)
    assert battle.outcome.winner is WHITE


def test_two_quiet_minutes_are_a_draw_and_a_meld_starts_them_again():
    battle = battle_on("G11.aW")
    run(battle, ticks(100))
    launch(battle, 1, 2)
    settle(battle)

    assert ticks_to_the_end(battle) == ticks(120)
    assert battle.outcome == Outcome(None, Ending.QUIET)


def test_a_snapshot_keeps_everything_through_json():
    battle = battle_on("Ga.2.3W", (5, 6))
    launch(battle, 5, 6)
    settle(battle)
    launch(battle, 3, 4)
    run(battle, 20)

    saved = msgspec.json.decode(msgspec.json.encode(battle.snapshot()), type=Snapshot)

    assert Battle.restored(saved) == battle


def test_the_computer_takes_an_intruder_and_then_steps_off():
    battle = battle_on("G1-.2Wd.")
    launch(battle, 4, 5)
    settle(battle)

    battle.launch(reflex.choose(battle, WHITE, random.Random(1)))
    assert settle(battle) == "G1-..d.."
    run(battle, ticks(2))
    battle.launch(reflex.choose(battle, WHITE, random.Random(1)))

    assert battle.seconds_left(WHITE) is None


def test_the_computer_dodges():
    battle = battle_on("G-.5.b..W")
    launch(battle, 3, 5)

    battle.launch(reflex.choose(battle, WHITE, random.Random(1)))
    settle(battle)

    assert battle.total(WHITE) == 2
