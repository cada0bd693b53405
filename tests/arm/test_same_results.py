"""The compiled kernels give the same results on aarch64 as on this machine."""

import re
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path

import pytest

pytestmark = pytest.mark.arm

CABINET = Path(sys.executable).with_name("cabinet")
# For each engine: the depth of perft, then its games as (options, limits, most moves).
# No limit is a time, and no level is one that draws unseeded random numbers.
MATCHES = {
    "attacks": (4, [({"Level": "master"}, "nodes 5000", 30)]),
    "mind-strike": (
        2,
        [({"Level": "ace"}, "nodes 20000", 12), ({"Level": "max", "Board": 17}, "", 6)],
    ),
    "tic-tac-toe-3d": (
        2,
        [({"Level": 6, "Seed": 1}, "", 40), ({"Level": "perfect", "Seed": 2}, "nodes 20000", 8)],
    ),
}
SOUND_DIGESTS = """
import hashlib
from games.kit.sound import Sound, Tone, Wave, melody
for wave in Wave:
    tones = (*melody("C4 E5 - G6:2", 0.05, wave), Tone(900, 0.2, wave, slide_to=80, decay=5))
    print(wave.name, hashlib.sha256(Sound("test", tones).samples()).hexdigest())
"""


def play_on_this_machine(game):
    """Have the engine play itself. Return the lines that it was sent, and its replies."""
    sent, replies = [], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([CABINET, "engine", game], text=True, **pipes) as engine:

        def send(line, until=None):
            sent.append(line)
            print(line, file=engine.stdin, flush=True)
            while until:
                replies.append(reply := engine.stdout.readline().strip())
                assert reply and not reply.startswith("info string"), (line, reply)
                if reply.startswith(until):
                    return reply.split()[1]
            return None

        perft_depth, games = MATCHES[game]
        for options, limits, most_moves in games:
            for name, value in options.items():
                send(f"setoption name {name} value {value}")
            send("uainewgame")
            send(f"perft {perft_depth}", until="nodes")
            moves = []
            while len(moves) < most_moves and send("result", until="result") == "*":
                moves.append(send(f"go {limits}", until="bestmove"))
                send(f"position startpos moves {' '.join(moves)}")
            send("fen", until="fen")
            send(f"perft {perft_depth}", until="nodes")
    return sent, replies


def without_times(lines):
    return [re.sub(r" (time|nps) \d+", "", line) for line in lines]


def test_python_and_every_kernel_are_compiled_for_aarch64(arm):
    script = """
import importlib, importlib.metadata, os, platform
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
print(platform.machine())
for file in importlib.metadata.files("cabinet"):
    if file.suffix == ".py" and file.read_text().startswith("# cython:"):
        print(importlib.import_module(".".join(file.with_suffix("").parts)).__file__)
"""
    machine, *kernels = arm.run("python", "-c", script).splitlines()

    assert machine == "aarch64"
    assert len(kernels) >= len(MATCHES)
    assert [name for name in kernels if not name.endswith("-aarch64-linux-gnu.so")] == []


@pytest.mark.parametrize("game", sorted(entry_points(group="cabinet.engines").names))
def test_an_engine_gives_the_same_perft_moves_scores_and_node_counts(arm, game):
    sent, expected = play_on_this_machine(game)
    for field in (r"^nodes [1-9]", r"^bestmove ", r" score ", r"^info .* nodes [1-9]"):
        assert any(re.search(field, line) for line in expected), field

    replies = arm.run("cabinet", "engine", game, input="\n".join(sent)).splitlines()

    assert without_times(replies) == without_times(expected)


def test_the_synthesiser_gives_the_same_samples(arm):
    expected = subprocess.check_output([sys.executable, "-c", SOUND_DIGESTS], text=True)

    assert arm.run("python", "-c", SOUND_DIGESTS) == expected
