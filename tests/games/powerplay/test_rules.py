"""The warriors, the courtyard, turns, challenges and the position notation."""

import random
from collections import Counter
from itertools import permutations

import pytest

from games.powerplay.flow import layout
from games.powerplay.rules import courtyard, notation
from games.powerplay.rules.challenge import Challenge
from games.powerplay.rules.match import SHORT_GAME_ROUNDS, Match, Reply, Side, wisdom_for
from games.powerplay.rules.warriors import FAMILIES, GRADES, God, warrior


def test_the_families_are_the_manuals():
    assert [" ".join(warrior(f, g).name for g in GRADES) for f in FAMILIES] == [
        "Heracles Atlas Cyclops Minotaur",
        "Orpheus Prometheus Talos Pan",
        "Maenad Neriad Siren Scylla",
        "Persephone Pandora Eros Iris",
    ]


def test_each_warrior_has_different_attributes():
    attributes = {
        (w.strength, w.recovery, w.patience_turns)
        for f in FAMILIES
        for g in GRADES
        if (w := warrior(f, g))
    }
    assert len(attributes) == 16
    assert all(1 <= recovery <= 3 and patience >= 8 for _, recovery, patience in attributes)
    for family in FAMILIES:
        first = warrior(family, 1).strength
        assert 9 <= first <= 12
        assert [warrior(family, g).strength - first for g in GRADES] == [0, 3, 6, 9]


def test_no_family_is_as_good_as_another_at_everything():
    def totals(family):
        traits = ("strength", "recovery", "patience_turns")
        return [sum(getattr(warrior(family, g), trait) for g in GRADES) for trait in traits]

    for one, other in permutations(FAMILIES, 2):
        assert any(a < b for a, b in zip(totals(one), totals(other), strict=True))


def test_the_courtyard_is_the_same_from_every_corner():
    for x, y in courtyard.SQUARES:
        assert courtyard.subject_at((x, y)) == courtyard.subject_at((7 - y, x))
    assert len(courtyard.TELEPORTS) == 4
    assert min(Counter(map(courtyard.subject_at, courtyard.SQUARES)).most_common(4))[1] >= 12
    for home in courtyard.START_SQUARES:
        assert len({courtyard.subject_at(square) for square in home} - {None}) == 4


def test_a_click_lands_on_the_square_that_is_drawn_there():
    for x, y in courtyard.SQUARES:
        for dx, dy in ((0.1, 0.1), (0.9, 0.9)):
            assert layout.square_at(*map(round, layout.project(x + dx, y + dy))) == (x, y)
    assert layout.square_at(5, 100) is layout.square_at(240, 20) is None


def test_a_piece_moves_one_square_but_not_off_the_board_or_onto_its_own_side():
    match = notation.read("apollo heracles@a1 atlas@a2 / hermes pan@b2 / 1")
    assert sorted(map(courtyard.square_name, match.legal_moves(match.pieces[0]))) == ["b1", "b2"]


@pytest.mark.parametrize(
    ("time_used", "wisdom"), [(0, 10), (0.09, 10), (0.5, 5), (0.95, 1), (1, 1)]
)
def test_wisdom_falls_from_ten_to_one(time_used, wisdom):
    match = notation.read("apollo heracles@a1 / hermes pan@b2 / 1")
    match.add_wisdom(match.pieces[0], wisdom_for(time_used))
    assert match.pieces[0].wisdom == wisdom


def test_only_a_piece_with_enough_wisdom_below_the_top_grade_may_mutate():
    match = notation.read("apollo heracles@a1,24 cyclops@a2,25 / hermes pan@b2,99 / 1")
    assert [piece.can_mutate for piece in match.pieces] == [False, True, False]


def test_a_teleport_leads_to_any_free_one_or_back_to_itself():
    arrivals = set()
    for seed in range(40):
        match = notation.read("apollo heracles@a5 / hermes pan@e8 / 1")
        match.teleport(match.pieces[0], random.Random(seed))
        arrivals.add(courtyard.square_name(match.pieces[0].square))
    assert arrivals == {"a5", "d1", "h4"}


def test_a_turn_skips_those_who_are_out_and_restores_strength():
    match = notation.read("apollo atlas@a1,0,4 / hermes / hecate pan@c3,0,4 iris@d4,0,17 / 1")
    match.end_turn()
    assert (
        notation.write(match) == "apollo atlas@a1,0,4 / hermes / hecate pan@c3,0,7 iris@d4,0,18 / 3"
    )


def test_irritation_costs_no_turn_before_the_eighth_and_never_two_in_a_row():
    match = Match.create([Side(God.HECATE), Side(God.ZEUS)])
    rng, lost = random.Random(1), {0: [], 1: []}
    while match.round < 300:
        if match.pick_irritated_piece(rng):
            lost[match.mover].append(match.round)
        match.end_turn()
    assert lost[0][0] > 8 and len(lost[0]) > 30
    assert not any(turn + 1 in lost[0] for turn in lost[0])
    assert not lost[1], "Zeus's pieces never get irritated"


@pytest.mark.parametrize(
    ("position", "winners"),
    [
        ("apollo heracles@a1,20 eros@a2 / hermes talos@h8,50 / 1", [0]),
        ("apollo atlas@a1,3 / hermes orpheus@h8,2 orpheus@h7,2 / 1", [1]),
        ("apollo atlas@a1 / hermes pandora@h8 / 1", [0, 1]),
        ("apollo pan@a1 atlas@a2 / zeus pan@h8 iris@h7 scylla@h6 minotaur@h5 / 1", [0]),
        ("apollo pan@a1,9 / zeus pan@h8 iris@h7 scylla@h6 minotaur@h5 / 1", [1]),
    ],
)
def test_a_short_game_goes_to_the_most_grades_and_then_wisdom(position, winners):
    match = notation.read(position)
    match.last_round = match.round = SHORT_GAME_ROUNDS
    match.end_turn()
    assert not match.winners()
    match.end_turn()
    assert match.winners() == winners


def test_computer_gods_do_not_play_on_once_the_humans_are_out():
    assert notation.read("apollo / hermes* pan@a1 / hecate* maenad@h8 / 2").winners() == [1]
    assert notation.read("apollo / hermes* pan@a1 / hecate maenad@h8 / 2").winners() == []


def position_after(attacker, defender, results):
    """The position after questions won by the attacker (a) or defender (d), or unanswered (-)."""
    match = notation.read(f"apollo {attacker} / hermes {defender} / 1")
    challenge = Challenge(match, *match.pieces)
    for result in results:
        assert challenge.loser() is None
        challenge.score_question(None if result == "-" else Reply("ad".index(result), 0, True))
    challenge.finish(challenge.loser())
    return notation.write(match).removeprefix("apollo ").removesuffix(" / 1")


@pytest.mark.parametrize(
    ("attacker", "defender", "results", "after"),
    [
        ("heracles@d4", "orpheus@d5", "aaa", "heracles@d5,0,9 / hermes"),
        ("heracles@d4", "orpheus@d5", "adddd", "/ hermes orpheus@d5,0,5"),
        ("heracles@d4", "pan@d5,7", "aaa", "heracles@d4,0,9 / hermes talos@d5,7,16"),
        ("heracles@d4", "orpheus@d5", "---", "heracles@d5,0,9 / hermes"),
        ("atlas@d4,0,2", "orpheus@d5", "aa", "heracles@d4,0,4 / hermes orpheus@d5,0,8"),
        ("heracles@d4,0,3", "orpheus@d5,0,3", "ada", "heracles@d5,0,4 / hermes"),
        ("heracles@d4,0,4", "orpheus@d5,0,4", "----", "/ hermes orpheus@d5,0,4"),
        ("heracles@d4,0,3", "orpheus@d5", "aaa", "heracles@d5,0,4 / hermes"),
    ],
)
def test_how_a_challenge_ends(attacker, defender, results, after):
    assert position_after(attacker, defender, results) == after


def test_a_challenge_with_zeus_is_at_the_players_grade():
    match = notation.read("apollo atlas@d4 / zeus pan@d5 / 1")
    assert Challenge(match, *match.pieces).question_grade == 2


def test_a_position_reads_back_as_it_was_written():
    sides = [Side(god, computer=god is God.HERMES) for god in FAMILIES]
    text = notation.write(Match.create(sides))
    assert notation.write(notation.read(text)) == text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "two to four sides"),
        ("apollo thor@a1 / hermes pan@a2 / 1", "no warrior called 'thor'"),
        ("apollo pan@z9 / hermes pan@a2 / 1", "no square called 'z9'"),
        ("apollo pan@a2 / hermes pan@a2 / 1", "one square"),
        ("apollo pan@a1,0,99 / hermes pan@a2 / 1", "strength"),
        ("apollo pan@a1 / hermes pan@a2 / 3", "has no pieces"),
    ],
)
def test_a_bad_position_says_what_is_wrong(text, reason):
    with pytest.raises(ValueError, match=reason):
        notation.read(text)
