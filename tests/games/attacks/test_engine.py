import subprocess
import sys
from pathlib import Path

import ataxx
import ataxx.uai
import pytest

from games.attacks.ai.engine import Engine
from games.attacks.ai.levels import Level
from games.attacks.rules.notation import START
from games.kit.uai import Conversation

COMMAND = [sys.executable, "-m", "cabinet", "engine", "attacks"]


def table(name):
    lines = (Path(__file__).parent / "data" / name).read_text().splitlines()
    return [line.split("; ") for line in lines if not line.startswith("#")]


def ask(*lines):
    answers = []
    Conversation(Engine(), answers.append).run(lines)
    return answers


def run(lines):
    done = subprocess.run(COMMAND, input="\n".join(lines), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.mark.parametrize("most", [200_000_000, pytest.param(10**10, marks=pytest.mark.long)])
def test_the_command_matches_every_published_perft_count(most):
    lines, expected = [], []
    for fen, counts in table("perft.txt"):
        for depth, count in enumerate(map(int, counts.split())):
            if count <= most:
                lines += [f"position fen {fen}", f"perft {depth}"]
                expected.append(f"nodes {count}")
    assert "nodes 141865520" in expected
    assert run(lines) == expected


def test_the_command_matches_every_published_result():
    results = table("results.txt")
    lines = [line for fen, _ in results for line in (f"position fen {fen}", "result")]
    assert len(results) == 78
    assert run(lines) == [f"result {result}" for _, result in results]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:line buffering")
@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_the_ataxx_packages_client_plays_whole_games_against_it():
    games = [
        (START, "master", {"nodes": 2000}),
        (ataxx.FEN_4SIDES, "master", {"movetime": 2}),
        (ataxx.FEN_4CORNERS, "good", {"times": (60, 60, 1, 1)}),
    ]
    client = ataxx.uai.Engine(COMMAND)
    try:
        client.uai()
        client.isready()
        assert client.name == "Cabinet Attacks"
        for fen, level, limit in games:
            client.uainewgame()
            client.setoption("Level", level)
            board = ataxx.Board(fen)
            while not board.gameover():
                client.position(fen, " ".join(map(str, board.main_line())))
                move = ataxx.Move.from_san(client.go(**limit, maxwait=60)[0])
                assert move in board.legal_moves()
                board.makemove(move)
            client.position(board.get_fen())
            assert client.go(depth=1, maxwait=60)[0] == "0000"
    finally:
        client.quit()


def test_a_win_on_the_hundredth_quiet_ply_is_a_win():
    fen = "position fen x2o3/7/7/7/7/7/7 x 99 1"
    assert ask(f"{fen} moves a7c7", "result") == ["result 1-0"]
    assert " score mate 1 " in ask(fen, "go depth 3")[-2]


def test_a_mere_lead_on_the_hundredth_is_a_draw_which_the_leader_avoids_and_the_other_seeks():
    board = "position fen xxx3o/xxx4/7/7/7/7/7"
    assert ask(f"{board} x 99 1 moves a6a4", "result") == ["result 1/2-1/2"]
    assert len(ask(f"{board} x 99 1", "go depth 4")[-1].split()[1]) == 2
    *_, info, best = ask(f"{board} o 99 1", "go depth 4")
    assert " score cp 0 " in info
    assert len(best.split()[1]) == 4


def test_it_passes_when_blocked_and_the_pass_counts_towards_the_quiet_ply_limit():
    fen = "position fen xxxxxxx/-------/-------/o6/7/7/7 x 99 1"
    assert ask(fen, "go depth 2")[-1] == "bestmove 0000"
    assert ask(f"{fen} moves 0000", "result") == ["result 1/2-1/2"]


def test_a_mate_is_counted_in_the_winners_own_moves():
    walled = "position fen x2----/-------/-------/-------/-------/-------/------o"
    assert " score mate 2 " in ask(f"{walled} x", "go depth 8")[-2]
    assert " score mate -2 " in ask(f"{walled} o", "go depth 8")[-2]


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("limit", ["depth 0", "nodes 0", "movetime 0", "depth 2", "infinite"])
def test_every_level_gives_a_legal_move_under_any_limit(level, limit):
    best = ask(f"setoption name Level value {level}", f"go {limit}", "stop")[-1]
    assert best.removeprefix("bestmove ") in map(str, ataxx.Board().legal_moves())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("position startpos moves b6 b6", "b6 is not a legal move"),
        ("position startpos moves 0000", "0000 is not a legal move"),
        ("position startpos moves h9", "'h9' is not a move"),
        ("position fen x6/7/7/7/7/7/7 x moves b6", "after the end of the game"),
        ("position fen x5o/7 x", "7 rows"),
        ("setoption name Level value best", "no level 'best'"),
        ("setoption name Colour value red", "no option 'colour'"),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(line, cause):
    complaint, fen = ask("position startpos moves f2", line, "fen")
    assert complaint.startswith("info string")
    assert cause in complaint
    assert fen == "fen x5o/7/7/7/7/5x1/o5x o 0 1"
