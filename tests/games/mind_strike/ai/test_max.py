"""Max's two passes, and the effect of each strategy setting."""

import random

import pytest

from games.mind_strike.ai import max as max_ai
from games.mind_strike.ai import strategy
from games.mind_strike.ai.strategy import DEFAULT_MIND, Setting
from games.mind_strike.rules import built_in_boards, notation
from games.mind_strike.tools import matches

BLANK = strategy.cleared(DEFAULT_MIND)


def mind_with(*commands, base=BLANK):
    for command in commands:
        name, *words = command.split()
        base = strategy.with_typed_numbers(base, Setting[name], words)
    return base


def decide(fen, settings, seed=0):
    return max_ai.decide(notation.parse_position(fen), settings, random.Random(seed))


def chosen_move(fen, settings, seed=0):
    move = decide(fen, settings, seed).move
    return notation.format_move(notation.parse_position(fen), move) if move else "resign"


def candidate_for(fen, move, settings):
    position = notation.parse_position(fen)
    candidates = decide(fen, mind_with("TIME 10", base=settings)).candidates
    return next(each for each in candidates if each.move == notation.parse_move(position, move))


SINGLE_SETTING_CASES = {
    "CAPTURE 1 0": ("G.a.3.c-W g", "e1g1"),
    "SPLIT 1 0": ("G2.-.5-aW g", "f1e1=4"),
    "SPSIZE -1 50": ("G5.-aW g", "b1c1=1"),
    "MELD 1 0": ("G.1.2.4-aW g", "e1g1"),
    "SAVE 1 0": ("G1.2.2.c-W g", "d1f1"),
    "DINK 1 0": ("G.3..g-W g", "c1f1=1"),
    "DONT 0 -10": ("G-c2.-W/1------ g", "d2e2"),
    "ADVANCE 1": ("G-.1..-/------./a-W...- g", "d3f3"),
    "THREAT 1 0": ("G.3...-W/-----.--/-----b-- g", "c3f3"),
    "YIKES -1 0": ("G-.2.-W/--c---- g", "d2e2"),
    "SAFE 1 0": ("G-.1...-W/------.7-/------.--/------a-- g", "d4g4"),
    "SUPPORT 1 0": ("G-.1.-aW/-----2-- g", "d2e2"),
    "ORY1 1 0": ("G.1...-a/-----.--/-----W-- g", "c3f3"),
    "ORY2 1 0": ("G.7..-a/----.--/----W-- g", "c3d3"),
    "HRY1 1 0": ("W.1...-a/-----.--/-----G-- g", "c3f3"),
    "HRY2 1 0": ("W.7..-a/----.--/----G-- g", "c3d3"),
    "BASE 0 1": ("a-G.1.W g", "e1g1"),
    "URGENT 0 1": ("--.--W/--1---/G...a- g", "c2b1"),
    "POINTS 1 0": ("G.1.a-aW g", "c1e1"),
    "COUNTS 1 0": ("G2.-aW g", "b1c1=1"),
}


@pytest.mark.parametrize("command", SINGLE_SETTING_CASES)
def test_one_setting_alone_decides_the_move(command):
    fen, move = SINGLE_SETTING_CASES[command]

    assert chosen_move(fen, BLANK) != move
    assert chosen_move(fen, mind_with(command)) == move


def test_random_alone_varies_the_move():
    def choices(settings):
        return {chosen_move("G1.....-aW g", settings, seed) for seed in range(30)}

    assert len(choices(BLANK)) == 1
    assert len(choices(mind_with("RANDOM 100"))) == 5


def test_time_alone_decides_whether_the_second_pass_sees_the_capture():
    fen = "G..3.b-aW g"

    assert chosen_move(fen, mind_with("POINTS 1 0", "TIME 9")) == "d1b1"
    assert chosen_move(fen, mind_with("POINTS 1 0", "TIME 10")) == "d1f1"


def test_quit_alone_decides_whether_max_resigns():
    assert chosen_move("G1.-aW g", mind_with("QUIT 0")) == "b1c1"
    assert chosen_move("G1.-aW g", mind_with("QUIT 1")) == "resign"


def test_every_setting_has_its_test():
    tested = {command.split()[0] for command in SINGLE_SETTING_CASES} | {"RANDOM", "TIME", "QUIT"}

    assert tested == set(Setting)
    assert len(Setting) == 23


def test_the_manuals_example_of_winning_rather_than_blocking():
    fen = "G.c-3.W/-7----- g"
    settings = mind_with("BASE 0 5000", "URGENT 0 1000")

    assert candidate_for(fen, "e2g2", settings).second_pass["BASE"] == 3 * 0 + 5000
    assert candidate_for(fen, "b1b2", settings).second_pass == {"URGENT": 7 * 0 + 1000}
    assert chosen_move(fen, settings) == "e2g2"


def test_the_manuals_examples_of_points_and_counts():
    """A 5, a 4 and a 2, minus the same sums for the rival's lone 1."""
    second = candidate_for(
        "G5.-4-2-aW g", "b1c1", mind_with("POINTS 3 999", "COUNTS -4 999")
    ).second_pass

    assert second == {"POINTS": 33 - 3, "COUNTS": -12 + 4}


@pytest.mark.parametrize(
    ("command", "fen", "move", "points"),
    [
        ("CAPTURE 12 50", "G5c-aW g", "b1c1", 3 * 12 + 50),
        ("SPLIT -1 -5", "G7.-aW g", "b1c1=3", 7 * -1 - 5),
        ("SPSIZE -3 0", "G7.-aW g", "b1c1=3", 3 * -3),
        ("MELD 2 10", "G42-aW g", "b1c1", 5 * 2 + 10),
        ("SAVE 2 10", "G42c-W g", "b1c1", 2 * 2 + 10),
        ("DINK 2 50", "G4g-W g", "b1c1=1", 4 * 2 + 50),
        ("DONT 2 -100", "G4g-W g", "b1c1=3", 3 * 2 - 100),
        ("DONT 2 -100", "G4g-W g", "b1c1=1", 0),
        ("ADVANCE 2", "G3...aW g", "b1e1", 3 * 3 * 2),
        ("THREAT 2 10", "G-a-W/-7.b-/--c-- g", "b2c2", (3 * 2 + 10) + (2 * 2 + 10)),
        ("THREAT 2 10", "G7.....bW g", "b1c1", 2 * 2 + 10),
        ("THREAT 2 10", "G7.....dW g", "b1c1", 0),
        ("YIKES -12 -5", "G2..g-W g", "b1c1", 2 * -12 - 5),
        ("YIKES -12 -5", "G32.cW g", "c1d1", 0),
        ("SAFE 2 10", "G22.cW g", "c1d1", 0),
        ("SAFE 2 10", "G32.cW g", "c1d1", 2 * 2 + 10),
        ("SUPPORT 1 10", "G22.-aW g", "c1d1", 0),
        ("SUPPORT 1 10", "G32.-aW g", "c1d1", 2 + 10),
        ("ORY1 4 80", "a-G7.....W g", "d1e1", 7 * 4 + 80),
        ("ORY1 4 80", "G7...a.W g", "b1c1", 0),
        ("ORY2 4 25", "a-G7.....W g", "d1e1", (7 * 4 + 25) + (6 * 4 + 25)),
        ("HRY1 2 20", "G3.-aW g", "b1c1", 3 * 2 + 20),
        ("BASE 10 0", "G3a-W g", "b1c1", 3 * 10),
    ],
)
def test_a_setting_scores_the_size_that_the_manual_names(command, fen, move, points):
    assert (
        candidate_for(fen, move, mind_with(command)).first_pass.get(command.split()[0], 0) == points
    )


def test_each_setting_counts_only_in_its_own_passes():
    generous = mind_with("TIME 10", base=dict.fromkeys(Setting, (1, 1)))
    first, second = set(), set()
    for fen, _ in SINGLE_SETTING_CASES.values():
        for candidate in decide(fen, generous).candidates:
            first.update(candidate.first_pass)
            second.update(candidate.second_pass)

    names = list(Setting)
    assert first - {max_ai.IMPATIENCE} == {*names[:18], "RANDOM"}
    assert second - {max_ai.IMPATIENCE} == set(names[8:21])


def test_the_second_pass_subtracts_the_rivals_points():
    assert candidate_for("G1.-.bW g", "b1c1", mind_with("HRY1 2 20")).second_pass == {
        "HRY1": 22 - 24
    }


def test_impatience_grows_with_quiet_turns_and_comes_with_advance():
    assert candidate_for("G3...aW g 10", "b1d1", mind_with("ADVANCE 1")).second_pass == {
        "IMPATIENCE": 3 * 2 * 5
    }
    assert candidate_for("G3...aW g 10", "b1d1", BLANK).second_pass == {}


def test_impatience_never_leaves_the_castle_open():
    fen = "G.a-----W/-.-----.-/-4.....-- g 98"
    position = notation.parse_position(fen)

    assert not can_win(position.after(decide(fen, DEFAULT_MIND).move))


def test_clear_spares_time_and_quit_and_time_is_forced_into_range():
    assert {s for s, numbers in BLANK.items() if numbers != (0, 0)} == {"TIME", "QUIT"}
    assert [len(decide("G.7...-aW g", mind_with(f"TIME {n}")).candidates) for n in (0, 500)] == [
        1,
        10,
    ]


def can_win(position):
    castle = position.board.castle(position.side.rival)
    return not position.outcome and any(
        castle in position.destinations(s) for s in position.own_squares()
    )


def test_default_max_takes_a_win_in_one_and_blocks_a_loss_in_one():
    rng, wins, blocks = random.Random(3), 0, 0
    for number in (4, 10, 21) * 8:
        position = built_in_boards.load(number).start
        while not position.outcome:
            legal = position.legal_moves()
            exposed = can_win(type(position)(position.board, position.pieces, position.side.rival))
            if can_win(position):
                wins += 1
                chosen = position.after(max_ai.decide(position, DEFAULT_MIND, rng).move)
                assert chosen.outcome.winner is position.side
                break
            if exposed and any(not can_win(position.after(move)) for move in legal):
                blocks += 1
                assert not can_win(position.after(max_ai.decide(position, DEFAULT_MIND, rng).move))
            position = position.after(rng.choice(legal))
    assert wins > 10
    assert blocks > 10


def test_max_beats_a_random_mover_and_does_not_draw_with_gus_on_small_boards():
    assert list(matches.points(matches.default_max, matches.random_mover, (10, 21))) == [1] * 4
    assert all(
        matches.winner(number, matches.default_max, matches.default_max) for number in (10, 21)
    )


@pytest.mark.long
def test_max_beats_a_random_mover_95_times_in_100():
    wins = list(matches.points(matches.default_max, matches.random_mover, range(1, 51))).count(1)

    print(f"Max won {wins} of 100")
    assert wins >= 95


@pytest.mark.long
def test_max_against_gus_ends_in_a_win_on_45_boards():
    winners = [
        matches.winner(number, matches.default_max, matches.default_max) for number in range(1, 51)
    ]

    print(f"{50 - winners.count(None)} of 50 were won")
    assert winners.count(None) <= 5
