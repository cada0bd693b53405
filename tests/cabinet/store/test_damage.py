"""Whatever happens to one file, the cabinet starts, keeps the next coin and keeps a good copy."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import threading
from collections import Counter
from contextlib import closing

import pytest

from cabinet.core.configuration import Configuration
from cabinet.core.credits import Credits
from cabinet.core.events import EventLog
from cabinet.core.faults import FaultHistory
from cabinet.daemon.control_server import ControlServer
from cabinet.errors import CabinetError
from cabinet.store import backups, database, database_file, integrity, recovery, schema
from cabinet.store.content import ContentStore, Entry, FaultTolerantContentStore
from cabinet.store.state import HighScore, SavedGame, State
from tests.daemons import eventually
from tests.fuzz.mutation import rounds
from tests.harness import Cabinet

DB, WAL, GOOD, WIRING = "cabinet.db", "cabinet.db-wal", "cabinet.good.db", "cabinet.toml"
PAGE_BYTES = 4096
DOOR = '[inputs.console]\nkind = "switches"\npins = { coin = 17 }\n[coins]\nprice = 1\n'
ENTRIES = [Entry("easy", f"{n:03}", {"text": f"Où est {n}?" * 9}) for n in range(60)]
COPIED_CREDITS, CREDITS = 5, 7
COIN_KEYS = {"credits", "credits bought", "coins:coin"}


def start(folder):
    state = State(folder)
    configuration = Configuration(None, state, simulated=False)
    FaultHistory(state)
    return state, configuration


def insert_coin(state, configuration):
    Credits(state, configuration, EventLog()).accept_coin("coin")
    state.commit()
    assert state.database.flush(), state.database.fault


def settle(state):
    """Wait for the check and the good copy that follow a start."""
    for _ in range(2):
        state.database.submit(lambda: None)
        state.database.flush()
    for thread in threading.enumerate():
        if thread.name == "good copy":
            thread.join()


def cut_power(state, copy):
    """Copy the files as they are now. Opening them in this process would release SQLite's locks."""
    settle(state)
    shutil.rmtree(copy, ignore_errors=True)
    subprocess.run(["cp", "-r", state.directory, copy], check=True)
    return copy


def checked_rows(path):
    """Uses none of the checks that are under test."""
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for (item,) in connection.execute("SELECT item FROM shelves"):
            json.loads(item)
        query = "SELECT key, value FROM {}"
        return {
            (table, key): json.loads(value)
            for table in schema.TABLES
            for key, value in connection.execute(query.format(table))
        }


def credits_in(path):
    return checked_rows(path)["machine", "credits"]


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    """One cabinet after a clean stop, and after a power cut that left its good copy behind."""
    root = tmp_path_factory.mktemp("cards")
    stopped = root / "stopped"
    ContentStore(stopped, "quiz").add("Pub", ENTRIES)
    (stopped / WIRING).write_text(DOOR)
    with closing(State(stopped)) as state:
        configuration = Configuration(stopped / WIRING, state, simulated=False)
        for _ in range(COPIED_CREDITS):
            Credits(state, configuration, EventLog()).accept_coin("coin")
        state.saves["quiz"] = SavedGame(1, {"moves": list(range(1500))}, "a1", paid=1)
        state.scores["attacks"] = tuple(HighScore("ZOE", n, "Good") for n in range(10, 0, -1))
        state.change_game_data("quiz", {f"board/{n}": "x" * 80 for n in range(60)})
        state.overrides["sound.volume"] = 35
    with closing(State(stopped)) as state:
        configuration = Configuration(stopped / WIRING, state, simulated=False)
        settle(state)
        while state.credits < CREDITS:
            insert_coin(state, configuration)
        cut_power(state, root / "cut")
    return root


@pytest.fixture
def folder(cards, tmp_path):
    return shutil.copytree(cards / "stopped", tmp_path / "state")


def damage(path, kind, rng):
    """Damage a file in place. Most of a small database is padding, which few flips are spent on."""
    size = path.stat().st_size
    child = ["dd", f"of={path}", "bs=1", "conv=notrunc", "status=none"]
    if kind == "truncation" or not size:
        os.truncate(path, rng.randrange(size or 1))
        return
    data = subprocess.run(["cat", path], capture_output=True, check=True).stdout
    if kind == "zeroed page":
        at = rng.randrange(0, size, PAGE_BYTES)
        patch = bytes(min(PAGE_BYTES, size - at))
    else:
        page = rng.choice((0, *range(0, size, PAGE_BYTES)))
        header = range(page, min(page + (120 if page == 0 else 20), size))
        used = [n for n in range(page, min(page + PAGE_BYTES, size)) if data[n]]
        at = rng.choice(rng.choice((header, used or header, used or header)))
        patch = bytes([data[at] ^ 1 << rng.randrange(8)])
    subprocess.run([*child, f"seek={at}"], input=patch, check=True)


def is_one_letter_apart(first, second):
    first, second = first.encode(), second.encode()
    return len(first) == len(second) and sum(map(int.__ne__, first, second)) == 1


@rounds(12, 3000)
def test_seeded_flips_zeroed_pages_and_truncations(cards, tmp_path, rounds):
    counts = Counter()
    with closing(State(shutil.copytree(cards / "stopped", tmp_path / "reference"))) as reference:
        newest = reference.database.rows
    for seed in range(rounds):
        rng = random.Random(seed)
        when = ("stopped", "cut", "running")[seed % 3]
        kind = rng.choice(("bit flip",) * 3 + ("zeroed page", "truncation"))
        name = rng.choice((DB,) * 6 + (GOOD, WIRING) + (WAL,) * (0 if when == "stopped" else 2))
        case = (seed, when, kind, name)
        folder = tmp_path / "state"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(cards / ("cut" if when == "cut" else "stopped"), folder)

        if when != "running":
            damage(folder / name, kind, rng)
        state, configuration = start(folder)
        with closing(state):
            loaded, credits = state.database.rows, state.credits
            if when == "running":
                settle(state)
                insert_coin(state, configuration)
                damage(folder / name, kind, rng)
                configuration.reload()
            insert_coin(state, configuration)
            after_cut = cut_power(state, tmp_path / "after")
        with closing(State(after_cut)) as restarted:
            assert restarted.credits == state.credits > credits, case
        assert credits_in(folder / GOOD) == credits_in(folder / DB) == state.credits, case
        assert len(FaultTolerantContentStore(folder, "quiz").entries()) == len(ENTRIES), case

        assert all(loaded[table].keys() == newest[table].keys() for table in newest), case
        changed = [
            (key, loaded[table][key], text)
            for table in newest
            for key, text in newest[table].items()
            if loaded[table][key] != text
        ]
        outcome = "nothing lost"
        if when == "cut" and changed and {key for key, _, _ in changed} <= COIN_KEYS:
            assert COPIED_CREDITS <= credits <= CREDITS or kind == "bit flip", case
            outcome = "back to the last checkpoint or copy"
        elif changed:
            [(_, text, original)] = changed
            assert kind == "bit flip" and is_one_letter_apart(text, original), case
            outcome = "one character of one value changed"
        if name != WIRING:
            assert (configuration.error, configuration.settings.coins.price) == (None, 1), case
        is_read_at_boot = any("board/" not in key and key != "quiz" for key, _, _ in changed)
        if (is_read_at_boot and outcome.startswith("one")) or seed % 100 == 99:
            cabinet = Cabinet(folder, folder / WIRING)
            cabinet.picture()
            cabinet.close()
        counts.update([kind, name, when, outcome])
        counts["rebuilt"] += bool(state.database.recovery_message)
    print(dict(counts))
    assert counts["rebuilt"] >= rounds // 6


def replace_bytes(path, old, new, occurrence=0):
    data, at = path.read_bytes(), -1
    for _ in range(occurrence + 1):
        at = data.index(old, at + 1)
    path.write_bytes(data[:at] + new + data[at + len(old) :])


def set_byte(path, at, value):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(bytes([value]))


def edit(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def swap_for(make):
    return lambda path: (path.unlink(missing_ok=True), make(path))


DAMAGE = {
    "schema text": (
        DB,
        lambda db: replace_bytes(db, b"CREATE TABLE saves", b"CREATE T\xc1BLE saves"),
    ),
    "column name": (DB, lambda db: replace_bytes(db, b"value TEXT", b"valve TEXT")),
    "index entry": (DB, lambda db: replace_bytes(db, b"credits", b"cbedits", occurrence=1)),
    "read-only flag": (DB, lambda db: set_byte(db, 18, 6)),
    "version": (DB, lambda db: set_byte(db, 61, 1)),
    "credits as text": (DB, lambda db: edit(db, "UPDATE machine SET value = '\"7\"'")),
    "pack item": (DB, lambda db: replace_bytes(db, "Où".encode(), b"O\xff\xff")),
    "folder": (DB, swap_for(os.mkdir)),
    "pipe": (DB, swap_for(os.mkfifo)),
    "log is a pipe": (WAL, os.mkfifo),
    "copy is a folder": (GOOD, swap_for(os.mkdir)),
    "copy is newer": (GOOD, lambda good: set_byte(good, 61, 1)),
    "replays is a file": ("replays", lambda path: path.touch()),
}


@pytest.mark.parametrize(("name", "spoil"), DAMAGE.values(), ids=DAMAGE)
def test_each_kind_of_damage_is_repaired_with_nothing_lost(folder, name, spoil):
    before = checked_rows(folder / DB)
    spoil(folder / name)

    state, configuration = start(folder)
    with closing(state):
        assert state.credits == CREDITS
        insert_coin(state, configuration)

    for path in (folder / DB, folder / GOOD):
        rows = checked_rows(path)
        assert rows["machine", "credits"] == CREDITS + 1
        assert (rows["saves", "quiz"], rows.keys() >= before.keys()) == (before["saves", "quiz"], 1)
    assert ContentStore(folder, "quiz").entries() == ENTRIES


def test_a_damaged_pack_costs_no_coin_and_no_pack_that_came_after_the_good_copy(folder):
    ContentStore(folder, "quiz").add("New", [Entry("hard", "a", 1)])
    edit(folder / DB, "UPDATE machine SET value = '9' WHERE key = 'credits'")
    edit(folder / DB, "UPDATE shelves SET item = '{' WHERE key = '007'")

    State(folder).close()

    assert credits_in(folder / GOOD) == 9
    assert ContentStore(folder, "quiz").entries() == [*ENTRIES, Entry("hard", "a", 1)]


def test_a_good_copy_of_the_previous_version_is_upgraded(folder):
    edit(folder / GOOD, "INSERT INTO game_data VALUES ('tic-tac-toe-3d:solved', '[1]')")
    edit(folder / GOOD, "PRAGMA user_version = 1")
    (folder / DB).write_bytes(b"")

    with closing(State(folder)) as state:
        assert state.game_data("tic-tac-toe-3d+progress") == {"solved": [1]}


def test_a_newer_release_is_not_taken_for_a_flipped_bit(folder):
    for name in (DB, GOOD):
        edit(folder / name, f"PRAGMA user_version = {schema.VERSION | 256}")
    with pytest.raises(CabinetError, match="newer Cabinet"):
        State(folder)


def test_a_damaged_database_is_never_copied(folder):
    good = (folder / GOOD).read_bytes()
    DAMAGE["index entry"][1](folder / DB)

    with pytest.raises(integrity.DamageError, match="index"):
        backups.copy(folder / DB, folder / GOOD)

    assert (folder / GOOD).read_bytes() == good


def test_start_up_does_not_read_the_packs(folder):
    def count_steps():
        steps = []
        with closing(schema.connect(folder / DB)) as connection:
            integrity.read_rows(connection)
            connection.set_progress_handler(lambda: steps.append(1), 1)
            integrity.read_rows(connection)
        return len(steps)

    before = count_steps()
    ContentStore(folder, "quiz").add("Big", (Entry("a", str(n), n) for n in range(5000)))
    assert count_steps() < before * 1.1


def test_a_database_that_is_deleted_while_running_comes_back_whole(folder, tmp_path):
    state, configuration = start(folder)
    with closing(state):
        insert_coin(state, configuration)
        settle(state)
        (folder / DB).unlink()
        insert_coin(state, configuration)
        assert credits_in(cut_power(state, tmp_path / "after") / DB) == CREDITS + 2
    assert ContentStore(folder, "quiz").entries() == ENTRIES


def test_the_good_copy_catches_up_with_the_last_coin_of_the_day(folder, monkeypatch):
    monkeypatch.setattr(database, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(database_file, "COPY_INTERVAL_SECONDS", (0.05, 0.05))
    state, configuration = start(folder)
    with closing(state):
        insert_coin(state, configuration)
        eventually(lambda: credits_in(folder / GOOD) == CREDITS + 1)


def test_a_failing_card_does_not_fill_up_with_damaged_files(folder):
    for number in range(recovery.MAX_DAMAGED_FILES + 2):
        (folder / DB).write_text(f"damage {number}" * 99)
        State(folder).close()

    kept = sorted(folder.glob("*.damaged-*.db"))
    assert [file.read_text()[:8] for file in kept] == [f"damage {n}" for n in (0, 1, 2, 3, 6)]


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo, lambda path: path.write_bytes(bytes(99))])
def test_a_damaged_lock_file_still_locks(start_daemon, make):
    make(start_daemon.folder / "control.lock")
    socket = start_daemon.folder / "control"
    with closing(ControlServer(socket)), pytest.raises(CabinetError, match="already running"):
        ControlServer(socket)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "is empty"), (bytes(512), "only NUL"), (None, "is missing")]
)
def test_a_wiped_configuration_leaves_the_last_good_settings(folder, content, cause):
    start(folder)[0].close()
    (folder / WIRING).unlink() if content is None else (folder / WIRING).write_bytes(content)

    for _ in range(2):
        state, configuration = start(folder)
        with closing(state):
            assert cause in configuration.error and not configuration.needs_wizard
            settings = configuration.settings
            assert (list(settings.inputs), settings.coins.price) == (["console"], 1)
            assert state.good_configuration == DOOR


def test_the_error_for_a_deleted_configuration_says_how_to_start_afresh(folder):
    start(folder)[0].close()
    (folder / WIRING).unlink()
    state, configuration = start(folder)
    state.close()
    assert f'save only "#" in {folder / WIRING}' in configuration.error

    (folder / WIRING).write_text("#")

    state, configuration = start(folder)
    with closing(state):
        assert configuration.needs_wizard and configuration.settings.coins.price == 0


def test_a_first_empty_configuration_is_valid_and_so_is_a_lone_comment(tmp_path):
    for text in ("", "", DOOR, "# The defaults.\n"):
        (tmp_path / WIRING).write_text(text)
        state, configuration = start(tmp_path)
        with closing(state):
            assert (configuration.error, state.good_configuration) == (None, text)


def test_a_flip_in_the_cached_configuration_does_not_change_a_setting(folder):
    edit(folder / DB, "UPDATE machine SET value = replace(value, 'price = 1', 'price = 3')")
    state, configuration = start(folder)
    with closing(state):
        assert configuration.settings.coins.price == 1
