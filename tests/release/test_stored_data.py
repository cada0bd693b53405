"""What a release stored opens whole. Each database is the SQL dump of a `cabinet backup`."""

import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from games.kit import catalogue
from games.kit.host import Mode, Setup, Store
from games.kit.session import Session
from games.kit.thinking import Answer
from games.mind_strike.rules.board import Side
from games.powerplay.flow.board_screens import ChoosePieceScreen
from tests.games.attacks.gestures import Person
from tests.games.mind_strike.playing import Player, at_the_prompt
from tests.games.powerplay import gestures as powerplay
from tests.release.recordings import RELEASES, lost

DATABASES = {f"{path.parts[-3]}/{path.stem}": path for r in RELEASES for path in r.glob("*/*.sql")}
GAMES = ("attacks", "mind-strike", "powerplay", "tic-tac-toe-3d")
FIRST = "101cf6a/games"


def rows(database, table):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(DATABASES[database].read_text("utf-8"))
        found = connection.execute(f"SELECT key, value FROM {table}")
        return {key: json.loads(value) for key, value in found}


def game_data(database, game):
    keys = ((key.partition(":"), value) for key, value in rows(database, "game_data").items())
    return {name: value for (owner, _, name), value in keys if owner == game}


def run(*words):
    done = CliRunner().invoke(main, list(map(str, words)))
    assert done.exit_code == 0, done.output
    return done.stdout


@pytest.fixture
def restore(boot, tmp_path):
    """Boots a cabinet from a released backup."""

    def restore(database=FIRST):
        with closing(sqlite3.connect(tmp_path / "backup.db")) as connection:
            connection.executescript(DATABASES[database].read_text("utf-8"))
        run("restore", tmp_path / "backup.db", "--state-dir", tmp_path / "state")
        return boot()

    return restore


def resume(cabinet, game):
    cabinet.shell.open_menu(game)
    cabinet.choose("Continue")
    return cabinet.game


@pytest.mark.parametrize("database", DATABASES)
@pytest.mark.parametrize("game", GAMES)
def test_a_save_is_read_whole(database, game):
    saved, cartridge = rows(database, "saves")[game], catalogue.load_all()[0][game]
    state = cartridge.upgraded(saved["state"], saved["version"])

    again = Session(game, cartridge, Setup(saved=state, store=game_data(database, game))).save()

    assert lost(state, again.state) == []
    assert again.position == saved["position"]


@pytest.mark.parametrize("database", DATABASES)
def test_each_save_continues_from_the_menu_for_no_credit(restore, database):
    cabinet = restore(database)
    for game, saved in rows(database, "saves").items():
        assert resume(cabinet, game).position == saved["position"]
        cabinet.picture()
    assert cabinet.status["credits"] == 2


@pytest.mark.parametrize("game", GAMES)
def test_options_are_read_whole(restore, monkeypatch, game):
    # Store.get gives the default for a value that it cannot read, so nothing else would notice.
    read, get = {}, Store.get
    monkeypatch.setattr(
        Store, "get", lambda self, key, *more: read.setdefault(key, get(self, key, *more))
    )

    restore().start(game)

    assert lost(game_data(FIRST, game)["options"], Answer.of(read["options"]).value) == []


def test_the_game_in_progress_is_offered_and_deals_on_from_where_it_was(restore):
    cabinet = restore()
    assert (cabinet.status["screen"], cabinet.status["game"]) == ("menu", "powerplay")

    cabinet.stick1.tap("fire")
    for stick in (cabinet.stick1, cabinet.stick2):
        powerplay.wait_for_screen(cabinet, ChoosePieceScreen)
        stick.tap("fire" if stick.name == "stick1" else "back")  # stick2's buttons are swapped
        powerplay.answer(stick, right=False)

    before = game_data(FIRST, "powerplay")["asked-history-1"]
    after = cabinet.state.game_data("powerplay")["asked-history-1"]
    assert after["seed"] == before["seed"]
    assert after["reached"][""] > before["reached"][""]


def test_the_board_games_play_on(restore):
    cabinet = restore()
    attacks = resume(cabinet, "attacks")
    Person(cabinet).fire_at("a7", "a6")
    cabinet.wait_until(lambda: attacks.position.endswith(" 4"))

    cube = resume(cabinet, "tic-tac-toe-3d")
    cabinet.stick1.tap("right", "fire")
    cabinet.wait_until(lambda: cube.position.count("o") == 3 and cube.position.startswith("xx"))

    mind_strike = resume(cabinet, "mind-strike")
    Player(cabinet.left, Side.GREEN).move("d4", "e4")
    cabinet.wait_until(lambda: mind_strike.position.endswith(" w"))


def test_a_piece_in_flight_lands_in_speed_strike(restore):
    cabinet = restore("101cf6a/speed-strike")
    game = resume(cabinet, "mind-strike")
    row = game.position.split("/")[3]
    assert "7" not in row

    cabinet.wait(seconds=10)

    assert "7" in game.position.split("/")[3]


def test_an_edited_attacks_board_is_offered(restore):
    cabinet = restore()
    game = cabinet.start("attacks", mode=Mode.PLAY)

    cabinet.stick1.tap("up", "fire", "up", "left", "down", "fire")

    assert game.position == "x5o/7/7/3-3/7/7/o5x x 0 1"


def test_an_edited_mind_strike_board_is_played_against_a_stored_mind(restore):
    cabinet, stored = restore(), game_data(FIRST, "mind-strike")
    game = at_the_prompt(cabinet)

    cabinet.keyboard.type("clear\nload bold\nboard 51\nstart\n")

    assert game.position == stored["board/51"]
    options = cabinet.state.game_data("mind-strike")["options"]
    assert options["minds"]["Max"] == stored["mind/BOLD"]


def test_a_solved_puzzle_stays_solved(restore):
    cabinet = restore()
    game = cabinet.start("tic-tac-toe-3d", mode=Mode.PLAY)

    cabinet.stick1.tap("up", "fire", "fire")

    assert game.position == rows("101cf6a/editors", "saves")["tic-tac-toe-3d"]["position"]


def test_a_pack_is_listed_exported_and_recognised_when_added_again(restore, tmp_path):
    restore()
    state, file = ("--state-dir", tmp_path / "state"), tmp_path / "family.csv"

    run("questions", "export", file, "--pack", "family", *state)
    listed = run("questions", "list", *state)
    run("questions", "add", file, *state)

    assert '"Zürich","Genève","Bern","Basel"' in file.read_text("utf-8")
    assert "family" in listed
    assert run("questions", "list", *state) == listed


def test_scores_audits_faults_and_settings_are_in_force(restore):
    cabinet = restore()

    scores = {game: Answer.of(table).value for game, table in cabinet.state.scores.items()}
    assert lost(rows(FIRST, "scores"), scores) == []
    assert lost(rows(FIRST, "audits"), dict(cabinet.state.audits())) == []
    faults = Answer.of(cabinet.machine.fault_history.faults).value
    assert lost(rows(FIRST, "machine")["recent_faults"], faults) == []
    settings = Answer.of(cabinet.configuration.settings).value
    for name, value in rows(FIRST, "overrides").items():
        table, _, key = name.partition(".")
        assert table == "buttons" or settings[table][key] == value


def test_counters_go_on_under_their_released_names(restore):
    cabinet, before = restore(), rows(FIRST, "audits")

    cabinet.console.tap("coin")
    cabinet.start("attacks")
    cabinet.wait(seconds=1)

    for name in ("coins:coin", "games:attacks", "seconds:attacks"):
        assert cabinet.state.audits()[name] == before[name] + 1
