"""The ladder's strength, its stars, and the ways onto it."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from games.attacks.ai.levels import Level
from games.attacks.ai.opponents import BY_LEVEL, LADDER
from games.attacks.cartridge import CARTRIDGE
from games.attacks.flow import rivals
from games.attacks.flow.launcher import demo_positions
from games.attacks.rules import boards
from games.attacks.rules.position import Side
from games.attacks.saves import Settings
from games.attacks.tools import ladder
from games.kit.cues import COMPUTER, NEXT, REMATCH
from games.kit.easing import ticks
from games.kit.host import OPTIONS, Mode, Setup
from games.kit.rivals import Mood
from games.kit.session import Session
from games.kit.thinking import Answer
from tests.games.attacks.gestures import play_move

SIZES = [4, pytest.param(240, marks=pytest.mark.long)]


@pytest.mark.parametrize("games", SIZES)
@pytest.mark.parametrize("novice", [ladder.greedy, ladder.child])
def test_a_novice_beats_the_first_rival_seven_times_in_ten(novice, games):
    assert ladder.match(novice, LADDER[0].choose, games).wins >= 0.7 * games


@pytest.mark.parametrize("games", SIZES)
@pytest.mark.parametrize(("lower", "higher"), [*pairwise(LADDER[:-1])], ids=lambda rival: rival.key)
def test_each_rival_scores_sixty_percent_against_the_one_before(lower, higher, games):
    games = 2 if games == 4 and higher.points >= 4000 else games
    assert ladder.match(higher.choose, lower.choose, games).score >= 0.6


def test_every_level_has_a_rival_who_plays_it_for_the_same_points():
    assert [BY_LEVEL[level].points for level in Level] == [1000 * level.rank for level in Level]
    assert [rivals.rival(BY_LEVEL[level].key).name for level in Level][-1] == "Master"


def last_move_against(key, position, **status):
    """A game against a rival, from a position that stands in for the end of an unaided one."""
    session = Session("attacks", CARTRIDGE, Setup(mode=Mode.PLAY))
    session.new_game(key)
    saved = session.game.save()
    standing = replace(saved.score_status, lowest_rival=key, **status)
    saved = replace(saved, start=position, score_status=standing)
    return Session("attacks", CARTRIDGE, Setup(saved=Answer.of(saved).value))


def finish(session, move="d7"):
    play_move(session.game.state, move)
    (result,) = session.wishes().results
    return result


def full_board(red):
    """A board of 49 squares that Red fills at d7 with no capture, to end with `red` pieces."""
    cells = "xxx1xxx" + "x" * (red - 7) + "o" * (49 - red)
    return "/".join(cells[n : n + 7] for n in range(0, 49, 7)) + " x 0 1"


@pytest.mark.parametrize(("red", "stars"), [(24, 0), (25, 1), (29, 1), (30, 2), (34, 2), (35, 3)])
def test_stars_follow_the_margin(red, stars):
    session = last_move_against("pinch", full_board(red))

    result = finish(session)

    assert (result.stars, result.winners) == (stars, (1,) if stars else (COMPUTER,))
    assert rivals.ladder().stars(session.host.progress, rivals.rival("pinch")) == stars
    assert (bool(result.next_label), bool(result.score)) == (stars > 0, stars > 0)


@pytest.mark.parametrize(
    ("command", "stars", "reason"),
    [
        ("ask_for_hint", 1, "A hint was used"),
        ("force_computer_move", 0, "The computer was forced to move"),
    ],
)
def test_a_hint_leaves_one_star_and_playing_with_the_computers_moves_none(command, stars, reason):
    session = last_move_against("sprout", full_board(40))
    getattr(session.game.state, command)()

    result = finish(session)

    assert (result.stars, result.score, result.no_score) == (stars, None, reason)


def test_a_loss_that_is_undone_and_won_earns_no_star():
    session = last_move_against("sprout", "x1o4/7/7/7/7/7/7 x 99 60")
    state = session.game.state
    assert finish(session, "a7a5").winners == ()

    state.undo()

    assert finish(session, "b7").stars == 0


def test_stars_go_to_the_weakest_rival_who_moved():
    session = last_move_against("hopper", full_board(30))
    session.game.state.change_settings(Settings(level=Level.MASTER))

    finish(session)

    assert session.host.progress.get("ladder", dict, {}) == {"hopper": 2}


def test_next_climbs_the_ladder_and_a_rematch_swaps_sides_on_the_same_board():
    session = last_move_against("hoot", full_board(30))
    state = session.game.state
    finish(session)

    session.new_game(NEXT)
    start = state.position
    assert (state.settings.rival, state.settings.humans) == ("dusk", (Side.RED,))
    assert start in boards.built_in().values()
    session.new_game(REMATCH)

    assert (state.settings.rival, state.settings.humans) == ("dusk", (Side.BLUE,))
    assert state.position == start
    assert session.host.store.keys(OPTIONS) == []


def test_the_champion_has_no_next_rival():
    assert finish(last_move_against("master", full_board(30))).next_label == ""


def test_a_rival_is_worried_by_a_big_capture_and_sad_to_lose():
    session = last_move_against("vixen", "x1o4/2o4/2o4/7/7/7/6o x 0 1")
    play_move(session.game.state, "b6")
    for _ in range(30):
        session.tick()
    assert session.game.rival_card.mood is Mood.WORRIED

    session = last_move_against("vixen", full_board(30))
    finish(session)
    for _ in range(40):
        session.tick()
    assert (session.game.rival_card.rival.name, session.game.rival_card.mood) == ("Vixen", "lost")


def test_a_save_from_before_the_ladder_scores_at_its_lowest_level():
    saved = {
        "board": "Open Field",
        "start": full_board(30),
        "moves": [],
        "made": 0,
        "settings": {"computers": ["blue"], "level": "master"},
        "standing": {"honest": True, "lowest_level": "good", "played_in": True},
        "halted": False,
    }

    score = finish(Session("attacks", CARTRIDGE, Setup(saved=saved))).score

    assert (score.level, score.points) == ("Good", 3000 + 1000 * 11 // 49)


@pytest.mark.parametrize("seeds", [3, pytest.param(100, marks=pytest.mark.long)])
def test_the_demo_reaches_a_win_well_within_its_25_seconds(seeds):
    for seed in range(seeds):
        session = Session("attacks", CARTRIDGE, Setup(seed=seed, mode=Mode.DEMO))
        state = session.game.state
        while not state.result_announced and session.ticks < ticks(22):
            session.tick()
        assert state.result_announced
        assert state.position.leader()


def test_each_demo_is_on_the_board_that_it_names():
    for name, position in demo_positions():
        assert position.blocks == boards.built_in()[name].blocks
