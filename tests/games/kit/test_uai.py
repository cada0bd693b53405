import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.kit import catalogue
from games.kit.uai import Conversation

ENGINES = catalogue.offered(catalogue.ENGINES)
WORDS = (
    "position fen startpos moves setoption name value level board x o g w 0 1 -1 99 / a1 b2c3 é²"
)

pytestmark = pytest.mark.parametrize("name", ENGINES)


def talk(name, *lines):
    said = []
    Conversation(ENGINES[name].load()(), said.append).run(lines)
    return said


def test_an_endless_search_answers_isready_and_ends_at_stop(name):
    said = talk(
        name, "uai\r\n", "position startpos", "go infinite", "isready", "stop", "quit", "fen"
    )
    assert said.index("uaiok") < said.index("readyok")
    assert said[-1].startswith("bestmove ")


@pytest.mark.parametrize(
    "line",
    [
        "jump",
        "go depth",
        "go depth -1",
        "go fast",
        "perft x",
        "position",
        "position fen ?",
        "setoption",
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(name, line):
    before, complaint, after = talk(name, "fen", line, "fen")
    assert complaint.startswith("info string ")
    assert before == after


@settings(max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=6)).map(" ".join)))
def test_no_line_stops_it(name, lines):
    said = talk(name, *(f"position {line}" for line in lines), "isready", "result")
    assert said[-2] == "readyok"
