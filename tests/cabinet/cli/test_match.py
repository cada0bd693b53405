"""`cabinet match`, with scripted engines."""

import random
import shlex
import sys

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from cabinet.tools.match import GameScore, MatchScore

# Whoever moves first takes the only rival piece with a7c7.
ONE_MOVE_WIN = "x2o3/7/7/7/7/7/7 x 0 1"
SCRIPT = """
import sys
name, answer = sys.argv[1:]
for line in sys.stdin:
    words = line.split()
    if words == ["uai"]:
        print("id name", name, "\\nuaiok", flush=True)
    elif words == ["isready"]:
        print("readyok", flush=True)
    elif words[0] == "setoption":
        answer = words[-1]
    elif words[0] == "quit" or words[0] == "go" and answer == "die":
        break
    elif words[0] == "go" and answer != "silent":
        print("info depth 1\\nbestmove", words[-1] if answer == "echo" else answer, flush=True)
"""


def engine_command(name, answer):
    return shlex.join([sys.executable, "-S", "-c", SCRIPT, name, answer])


@pytest.fixture
def match(tmp_path):
    def run(one, other, *words, openings=ONE_MOVE_WIN, encoding="utf-8"):
        (path := tmp_path / "openings.txt").write_text(openings, encoding)
        words = ["match", one, other, "--games", "4", "--openings", str(path), *words]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return run


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_each_opening_is_played_with_the_colours_swapped(match, encoding):
    text = f"# Saved in Notepad\r\n\r\n{ONE_MOVE_WIN} \r\n"
    done = match(
        engine_command("A", "a7c7"), engine_command("B", "a7c7"), openings=text, encoding=encoding
    )
    assert "A against B: 2 won, 0 drawn, 2 lost: 50.0%" in done.output


def test_an_illegal_move_forfeits_the_game(match):
    done = match(engine_command("A", "a7c7"), engine_command("B", "g1"))
    assert "B forfeits a game: g1 is not a legal move" in done.output
    assert "4 won, 0 drawn, 0 lost: 100.0%" in done.output


def test_each_engine_gets_its_own_limit_and_options(match):
    words = ("--go", "depth 1", "--go", "try a7c7", "--first", "Answer=g1")
    done = match(engine_command("A", "a7c7"), engine_command("B", "echo"), *words)
    assert "0 won, 0 drawn, 4 lost" in done.output


def test_an_engine_that_dies_is_named_and_the_score_so_far_is_kept(match):
    done = match(engine_command("A", "a7c7"), engine_command("B", "die"))
    assert done.exit_code != 0
    assert "exited before it sent bestmove" in done.output
    assert "1 won, 0 drawn, 0 lost" in done.output


@pytest.mark.long
def test_an_engine_that_never_replies_times_out(match):
    done = match(engine_command("A", "silent"), engine_command("B", "a7c7"), "--patience", "2")
    assert "did not send bestmove in 2 s" in done.output


@pytest.mark.parametrize(
    ("words", "openings", "cause"),
    [
        ((), ONE_MOVE_WIN, "Cannot run '/no/such/engine'"),
        ((), f"{ONE_MOVE_WIN}\nx5o/7 x", "openings.txt, line 2: "),
        ((), "x6/7/7/7/7/7/7 x", "line 1: that game is already over"),
        ((), "# nothing", "has no positions"),
        (("--games", "3"), ONE_MOVE_WIN, "must be even"),
        (("--first", "Level"), ONE_MOVE_WIN, "NAME=VALUE"),
        (("--boards", "open"), ONE_MOVE_WIN, "not both"),
    ],
)
def test_invalid_arguments_are_explained(match, words, openings, cause):
    done = match("/no/such/engine", "/no/such/engine", *words, openings=openings)
    assert done.exit_code != 0
    assert cause in done.output


def test_the_margin_of_error_comes_from_pairs_of_games():
    # The pairs score 1, 1/2, 1/2 and 1/4: a standard deviation of 0.315, over the root of four.
    score = MatchScore([GameScore(points) for points in (1, 1, 1, 0, 0, 1, 0.5, 0)])
    assert str(score) == "4 won, 1 drawn, 3 lost: 56.2% +/- 30.8"


@pytest.mark.parametrize(
    ("answers", "games", "verdict"),
    [
        (("a7c7", "g1"), 400, "passed"),
        (("g1", "a7c7"), 400, "failed"),
        (("a7c7", "g1"), 4, "undec"),
    ],
)
def test_a_sequential_test_stops_the_match_when_it_is_decided(match, answers, games, verdict):
    commands = map(engine_command, "AB", answers)
    done = match(*commands, "--games", str(games), "--sprt", "50")
    assert f"SPRT of +50 Elo against 0: {verdict}" in done.output
    assert done.output.count("forfeits") < 30


@pytest.mark.parametrize(("chance", "truth"), [(0.5, False), (0.703, True)])
def test_a_sequential_test_is_wrong_at_most_one_time_in_twenty(chance, truth):
    rng, wrong = random.Random(1), 0
    for _ in range(100):
        score = MatchScore()
        while (verdict := score.is_stronger(150)) is None:
            score.results += [GameScore(float(rng.random() < chance)) for _ in range(2)]
        wrong += verdict is not truth
    assert wrong <= 5


def test_a_clean_sweep_still_has_a_margin_of_error():
    assert str(MatchScore([GameScore(1)] * 200)).endswith("100.0% +/- 3.0")


@pytest.mark.long
@pytest.mark.parametrize("boards", ["open", "blocked"])
def test_master_beats_good_through_the_real_commands(boards):
    engine = shlex.join([sys.executable, "-m", "cabinet", "engine", "attacks"])
    words = ("--games", "4", "--go", "nodes 2000", "--boards", boards, "--second", "Level=good")
    done = CliRunner().invoke(main, ["match", engine, engine, *words])
    assert "4 won, 0 drawn, 0 lost" in done.output
