"""Nothing is written that cannot be read back, a bad row harms no other, and version 1 upgrades."""

import sqlite3
from contextlib import closing

import pytest

from cabinet.core.profiles import GUEST, Profiles
from cabinet.core.scores import HighScores
from cabinet.store import schema
from cabinet.store.state import HighScore, SavedGame, State
from games.kit.cues import Score
from games.kit.host import Setup
from games.kit.session import Session
from tests import toy
from tests.release.test_stored_data import DATABASES, FIRST, GAMES, game_data, rows


def with_rows(folder, table, **values):
    with closing(schema.connect(folder / schema.FILE)) as connection:
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", values.items())
    return closing(State(folder))


def test_a_fractional_score_is_stored_as_a_whole_number(tmp_path):
    with closing(State(tmp_path)) as state:
        HighScores(state).add("toy", Score(1, 100 / 2, 3))
    with closing(State(tmp_path)) as state:
        assert state.scores["toy"] == (HighScore("???", 50, "3"),)


@pytest.mark.parametrize("points", ["many", None, float("nan"), float("inf")])
def test_a_score_that_is_no_number_is_refused(points):
    with pytest.raises(TypeError, match="points are a number"):
        Score(1, points)


def test_a_numeric_position_is_saved_as_text(monkeypatch):
    monkeypatch.setattr(toy.Toy, "position", 15)
    assert Session("toy", toy.CARTRIDGE, Setup()).save().position == "15"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("toy", SavedGame(1, None, 15)),
        ("toy", SavedGame(1, "\udc80", "")),
        ("toy", SavedGame(1, object(), "")),
        ("\udc80", SavedGame(1, None, "")),
    ],
    ids=["position", "surrogate", "object", "key"],
)
def test_a_value_that_cannot_be_read_back_is_refused_and_the_old_one_kept(tmp_path, key, value):
    with closing(State(tmp_path)) as state:
        state.saves["toy"] = good = SavedGame(1, [2], "2")
        with pytest.raises(ValueError, match="cannot be stored in saves"):
            state.saves[key] = value
    with closing(State(tmp_path)) as state:
        assert dict(state.saves) == {"toy": good}


def test_a_bad_score_never_drops_its_neighbours(tmp_path):
    table = (
        '[{"initials":"ANN","points":90},{"initials":"BOB","points":50.0,"level":3},'
        '{"initials":"BAD","points":null},7,{"points":3},{"initials":"CY","points":1}]'
    )
    with with_rows(tmp_path, "scores", toy=table, top="7") as state:
        kept = (HighScore("ANN", 90), HighScore("BOB", 50, "3"), HighScore("CY", 1))
        assert dict(state.scores) == {"toy": kept}


def test_a_stored_save_with_a_numeric_position_opens(tmp_path):
    with with_rows(tmp_path, "saves", toy='{"version":1,"state":2,"position":2}', top="[") as state:
        assert dict(state.saves) == {"toy": SavedGame(1, 2, "2")}


def test_a_released_database_becomes_the_guests_and_its_options_the_defaults(tmp_path):
    with closing(sqlite3.connect(tmp_path / schema.FILE)) as connection:
        connection.executescript(DATABASES[FIRST].read_text("utf-8"))

    with closing(State(tmp_path)) as state:
        profiles = Profiles(state)
        for game in GAMES:
            before = game_data(FIRST, game)
            state.change_game_data(game, {"options": "changed by a visitor"})
            profiles.reset_guest_options([game])
            assert profiles.store(game, GUEST) | profiles.progress(game, GUEST) == before
            assert profiles.store(game, "NEW")["options"] == before["options"]
            assert state.saves[game].state == rows(FIRST, "saves")[game]["state"]
        assert profiles.progress("tic-tac-toe-3d", GUEST) == {"solved": [0]}
        assert profiles.progress("tic-tac-toe-3d", "NEW") == {}
        assert state.audits()["credits bought"] == state.credits == 2


def test_the_upgrade_balances_the_books(tmp_path):
    audits = {"credits spent": 9, "credits cleared": 1, "service credits": 3, "credits refunded": 2}
    with closing(sqlite3.connect(tmp_path / schema.FILE)) as connection, connection:
        connection.executescript(DATABASES[FIRST].read_text("utf-8"))
        connection.executemany("INSERT INTO audits VALUES (?, ?)", audits.items())
    with closing(State(tmp_path)) as state:
        assert state.audits()["credits bought"] + 3 + 2 == 2 + 9 + 1
