import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from cabinet.errors import CabinetError
from cabinet.store import backups, database, recovery, schema
from cabinet.store.content import ContentStore, Entry
from cabinet.store.lock import lock_state_dir
from cabinet.store.state import HighScore, State
from tests.daemons import eventually


def store_credits(folder, credits):
    with closing(State(folder)) as state:
        state.credits = credits
        state.commit()
        state.database.flush()


def credits_in(folder):
    with closing(State(folder)) as state:
        return state.credits


@pytest.mark.parametrize("version", range(1, schema.VERSION + 1))
def test_a_file_of_each_version_opens_whole(boot, tmp_path, version):
    (tmp_path / "state").mkdir()
    with closing(sqlite3.connect(tmp_path / "state" / schema.FILE)) as connection:
        connection.executescript((Path(__file__).parent / f"versions/{version}.sql").read_text())

    cabinet = boot()
    offered = cabinet.status["position"]
    cabinet.stick1.tap("fire")

    assert offered.startswith("x") and cabinet.game.position == offered
    assert cabinet.status["credits"] == cabinet.state.audits()["coins:coin"] == 2
    assert cabinet.state.scores["attacks"] == (HighScore("ZOE", 1200, "Good"),)
    assert cabinet.state.game_data("attacks") == {"note": "é"}
    assert cabinet.speaker.spec.volume == 35
    assert ContentStore(tmp_path / "state", "example").item("shelf", "key") == ["Où?"]


def test_a_newer_file_is_refused_untouched(tmp_path):
    path = tmp_path / schema.FILE
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {schema.VERSION + 1}")
    before = path.read_bytes()

    with pytest.raises(CabinetError, match="newer Cabinet"):
        State(tmp_path)

    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.parametrize(
    "damage",
    [
        lambda good: b"not a database" * 99,
        lambda good: good[:4096] + bytes(len(good) - 4096),
        lambda good: good[:9000],
        lambda good: b"",
    ],
)
def test_a_damaged_file_is_set_aside_and_the_good_copy_restored(tmp_path, damage):
    store_credits(tmp_path, 7)
    path = tmp_path / schema.FILE
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)

    with closing(State(tmp_path)) as state:
        assert (state.credits, state.database.fault) == (7, None)
        assert "last good copy" in state.database.recovery_message
    assert (tmp_path / "cabinet.damaged-1.db").read_bytes() == damaged


def test_what_a_full_disk_refused_is_written_once_there_is_room(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(database, "RETRY_SECONDS", 0.01)
    connect, pages = schema.connect, [1]

    def connect_with_limit(path):
        connection = connect(path)
        connection.execute(f"PRAGMA max_page_count = {pages[0]}")
        return connection

    monkeypatch.setattr(schema, "connect", connect_with_limit)
    with closing(State(tmp_path)) as state:
        state.credits = 3
        state.change_game_data("game", {"large": "x" * 100_000})
        state.commit()
        state.database.flush()
        assert "disk is full" in state.database.fault
        state.credits = 4
        state.commit()

        pages[0] = 10_000

        eventually(lambda: state.database.fault is None)
    with closing(State(tmp_path)) as state:
        assert (state.credits, len(state.game_data("game")["large"])) == (4, 100_000)
    assert caplog.text.count("not being saved") == 1


def test_a_read_only_disk_is_still_read(tmp_path, monkeypatch):
    store_credits(tmp_path, 5)

    def refuse(path):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(schema, "connect", refuse)
    with closing(State(tmp_path)) as state:
        assert state.credits == 5
        assert "Read-only" in state.database.fault


def test_counters_wait_for_a_write_that_is_due_anyway(tmp_path):
    with closing(State(tmp_path)) as state:
        written = []
        state.database.write = lambda changes: written.append(dict(changes))
        state.count("seconds")
        state.commit()
        assert (written, state.audits()["seconds"]) == ([], 1)
        state.commit(counters=True)
        assert written == [{("audits", "seconds"): "1"}]


def test_a_pack_goes_in_whole_or_not_at_all_and_only_once(tmp_path):
    shelves = ContentStore(tmp_path, "quiz")

    def breaking():
        yield Entry("easy", "a", 1)
        raise ValueError("half way")

    with pytest.raises(ValueError, match="half way"):
        shelves.add("pack", breaking())
    assert shelves.packs() == {}
    entries = [Entry("easy", "a", 1), Entry("hard", "b", 2)]
    assert [shelves.add("pack", entries) for _ in range(2)] == [2, 0]
    assert (shelves.entries("pack"), ContentStore(tmp_path, "other").entries()) == (entries, [])


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def test_backup_works_while_the_cabinet_runs_and_restore_waits_for_it_to_stop(tmp_path):
    folder, backup = tmp_path / "state", tmp_path / "backup.db"
    with lock_state_dir(folder), closing(State(folder)) as state:
        state.credits = 9
        state.commit()
        state.database.flush()
        assert run("backup", backup, "--state-dir", folder).exit_code == 0
        assert "already exists" in run("backup", backup, "--state-dir", folder).output
        assert "running cabinet" in run("restore", backup, "--state-dir", folder).output
    store_credits(folder, 1)

    assert run("restore", backup, "--state-dir", folder).exit_code == 0

    assert credits_in(folder) == 9
    assert (folder / "cabinet.replaced-1.db").exists()


@pytest.mark.parametrize("content", [b"", b"a shopping list" * 100])
def test_restoring_a_file_that_is_not_a_backup_changes_nothing(tmp_path, content):
    store_credits(tmp_path, 2)
    (tmp_path / "list.txt").write_bytes(content)

    done = run("restore", tmp_path / "list.txt", "--state-dir", tmp_path)

    assert (done.exit_code, "not a backup" in done.output) == (1, True)
    assert credits_in(tmp_path) == 2


def test_the_good_copy_is_used_though_there_is_no_room_to_copy_it(tmp_path, monkeypatch):
    store_credits(tmp_path, 7)
    (tmp_path / schema.FILE).write_bytes(b"not a database" * 99)

    def no_room(path, rows):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(recovery, "rebuild", no_room)
        assert credits_in(tmp_path) == 7
    assert credits_in(tmp_path) == 7


def test_a_power_cut_during_recovery_does_not_lose_the_good_copy(tmp_path, monkeypatch):
    store_credits(tmp_path, 7)
    path = tmp_path / schema.FILE
    path.write_bytes(b"not a database" * 99)
    set_aside = backups.set_aside

    def cut(*arguments):
        set_aside(*arguments)
        raise SystemExit

    with monkeypatch.context() as failing, pytest.raises(SystemExit):
        failing.setattr(backups, "set_aside", cut)
        State(tmp_path)

    assert credits_in(tmp_path) == 7


def test_a_lost_database_is_rebuilt_and_deleting_the_good_copy_too_resets_the_state(tmp_path):
    store_credits(tmp_path, 7)
    (tmp_path / schema.FILE).unlink()
    assert credits_in(tmp_path) == 7
    (tmp_path / schema.FILE).unlink()
    (tmp_path / backups.GOOD_COPY_FILE).unlink()
    assert credits_in(tmp_path) == 0


def test_a_journal_left_by_a_deleted_database_does_not_spoil_a_restore(tmp_path):
    folder, backup = tmp_path / "state", tmp_path / "backup.db"
    store_credits(folder, 9)
    run("backup", backup, "--state-dir", folder)
    with closing(State(folder)) as state:
        state.credits = 1
        state.commit()
        state.database.flush()
        journal = (folder / "cabinet.db-wal").read_bytes()
    (folder / schema.FILE).unlink()
    (folder / "cabinet.db-wal").write_bytes(journal)

    assert run("restore", backup, "--state-dir", folder).exit_code == 0

    assert credits_in(folder) == 9


def test_backup_names_a_missing_folder(tmp_path):
    store_credits(tmp_path, 1)
    done = run("backup", tmp_path / "usb" / "a.db", "--state-dir", tmp_path)
    assert (done.exit_code, "No such file or directory" in done.output) == (1, True)


def test_a_path_that_the_system_refuses_is_explained(tmp_path):
    done = run("backup", "--state-dir", tmp_path / ("x" * 300))
    assert (done.exit_code, "File name too long" in done.output) == (1, True)


def test_on_a_read_only_disk_the_good_copy_stands_in_for_a_damaged_file(tmp_path, monkeypatch):
    store_credits(tmp_path, 5)
    (tmp_path / schema.FILE).write_bytes(b"not a database" * 99)

    def refuse(path, rows):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(recovery, "rebuild", refuse)
    assert credits_in(tmp_path) == 5
