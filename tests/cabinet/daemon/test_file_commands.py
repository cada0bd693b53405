"""Question packs, backups and restores through the running daemon."""

import io
import json
import shutil
import socket
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from cabinet import paths
from cabinet.core import uploads
from cabinet.daemon import child_jobs, control_server, file_commands
from cabinet.daemon.control_client import upload
from cabinet.errors import CabinetError
from cabinet.questions import limits
from cabinet.store import backups, full_backup, integrity
from cabinet.text import MEGABYTE
from tests.daemons import eventually
from tests.games.powerplay.gestures import fire, open_lobby, wait_for_answers
from tests.release.test_stored_data import DATABASES, rows

PACK = b"Question,Right answer,Wrong 1,Wrong 2,Wrong 3\nWho is <b>Gran</b>?,Ada,Bea,Cy,Di\n"
UNCLEAR = "Spurning;A;B;C;Rétt\nHvað er 1 + 1?;3;4;5;2\nHvað er 2 + 4?;7;8;9;6\n".encode()
STICK = '[inputs.stick1]\nkind = "joystick"\npins = { fire = 5 }\n'
PROGRAM = '[[programs]]\nname = "Planted"\ncommand = ["true"]\n'


def check(served, data, name="quiz.csv", **options):
    return served.upload("check-pack", name, json.dumps(options), data=data)


def leftovers(served):
    return list((served.cabinet.state.directory / paths.TRANSFERS).glob("*"))


def edited_backup(served, tmp_path, script):
    (path := tmp_path / "edited.db").write_bytes(served.download("backup")[1])
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(script)
    return path.read_bytes()


def test_a_refused_table_comes_with_its_rows_and_is_read_once_its_columns_are_assigned(served):
    report = check(served, UNCLEAR)
    assert report["error"].startswith("quiz.csv: ") and "--columns" not in report["error"]
    assert report["rows"][1] == ["Hvað er 1 + 1?", "3", "4", "5", "2"]
    assert report["roles"]["question"] == [1] and report["suggestions"]

    report = check(served, UNCLEAR, columns="question=1,right=5,wrong=2+3+4", subject="science")
    assert (report["error"], report["playable"]) == (None, 2)
    assert report["roles"] == {"question": [1], "right": [5], "wrong": [2, 3, 4]}
    assert [(q["answer"], q["subject"]) for q in report["questions"]] == [
        ("2", "science"),
        ("6", "science"),
    ]
    assert len(served.ask("packs")) == 1


def test_a_header_in_another_language_is_guessed_and_the_guess_can_be_overruled(served):
    def read(data, header):
        report = check(served, data, columns="question=1,right=5,wrong=2-4", header=header)
        return report["header"], report["playable"]

    headless = UNCLEAR.partition(b"\n")[2]
    assert [read(UNCLEAR, None), read(UNCLEAR, False)] == [(True, 2), (False, 3)]
    assert [read(headless, None), read(headless, True)] == [(False, 2), (True, 1)]


def test_a_wrong_assignment_keeps_the_rows_on_show(served):
    for columns in ("question=1", "question=1,right=9,wrong=2-4"):
        report = check(served, UNCLEAR, columns=columns)
        assert (bool(report["error"]), report["playable"], len(report["rows"])) == (True, 0, 3)


def test_empty_columns_at_the_right_are_not_shown(served):
    workbook, table = openpyxl.Workbook(), [row.split(",") for row in PACK.decode().splitlines()]
    for row in table:
        workbook.active.append(row)
    workbook.save(xlsx := io.BytesIO())

    assert check(served, xlsx.getvalue(), "quiz.xlsx")["rows"] == table
    assert check(served, PACK.replace(b"\n", b",,,\n"))["rows"] == table


def test_no_message_names_a_flag_of_the_command_line(served):
    aiken = b"Who?\nA. Ada\nB. Bea\nC. Cy\nD. Di\nANSWER: A\n"
    for data, options in (
        (UNCLEAR, {}),
        (UNCLEAR, {"columns": "question=1"}),
        (UNCLEAR, {"columns": "question=1,right=9,wrong=2-4"}),
        (UNCLEAR, {"columns": "question=1,right=2,wrong=2-4"}),
        (aiken, {"columns": "question=1,right=2,wrong=3-5"}),
        (PACK, {"name": " "}),
    ):
        with pytest.raises(CabinetError) as refusal:
            served.upload("add-pack", "quiz.csv", json.dumps(options), data=data)
        assert "--" not in f"{refusal.value} {check(served, data, **options)['error']}"

    report = check(served, b"Question,A,B,C,D,Correct\nWho?,Ada,Bea,Cy,Di,2\n")
    assert report["summary"]["tables"][0]["keys"].endswith("say that 0 is the first option")


def test_a_pack_is_added_listed_dealt_without_a_restart_and_removed(boot, serve):
    served = serve(cabinet := boot(extra="[games]\nbuilt_in_questions = false"))
    added = served.upload("add-pack", "Família.csv", "{}", data=PACK)
    again = served.upload("add-pack", "other.csv", '{"name": "Two"}', data=PACK)

    assert added == {"pack": "Família", "added": 1, "duplicates": 0, "skipped_count": 0}
    assert (again["pack"], again["added"], again["duplicates"]) == ("Two", 0, 1)
    assert [pack["name"] for pack in served.ask("packs")] == ["built-in", "Família"]
    open_lobby(cabinet, cabinet.stick1)
    fire(cabinet.stick1)
    assert "Gran" in wait_for_answers(cabinet).text
    assert served.ask("remove-pack", "Família") == {"removed": 1}
    assert not leftovers(served)


def test_an_upload_is_refused_before_it_is_sent(served):
    for name, size, error in (
        ("../cabinet.db", "9", "cannot be called"),
        ("..", "9", "cannot be called"),
        ("a\0.csv", "9", "cannot be called"),
        ("é" * 101, "9", "cannot be called"),
        ("a.csv", "-9", "number of bytes"),
        ("a.csv", "0", "is empty"),
        ("a.csv", str(51 * MEGABYTE), "over the limit of 50 MB"),
    ):
        assert error in served.open("add-pack", name, "{}", size).reply["error"]


def test_the_size_limit_is_the_importers():
    assert file_commands.MAX_PACK_BYTES == limits.MAX_WORKBOOK_MEGABYTES * MEGABYTE


def test_bad_options_and_a_file_without_questions_add_nothing(served):
    for options, data, error in (
        ('{"grade": 9}', PACK, "options are invalid"),
        ("{}", b"%PDF-1.4", "it is a PDF"),
        ("{}", PACK.replace(b"Bea", b"Ada"), "no playable questions"),
    ):
        with pytest.raises(CabinetError, match=error):
            served.upload("add-pack", "quiz.csv", options, data=data)
    assert len(served.ask("packs")) == 1


def test_an_upload_that_is_cut_short_adds_nothing_and_leaves_nothing(served):
    stream = served.open("add-pack", "quiz.csv", "{}", str(len(PACK) + 1))
    stream.socket.sendall(PACK)
    stream.socket.shutdown(socket.SHUT_WR)

    assert f"ended after {len(PACK)} of {len(PACK) + 1} bytes" in stream.read()["error"]
    assert (len(served.ask("packs")), leftovers(served)) == (1, [])


def test_uploads_in_progress_count_against_the_reserve(served, monkeypatch):
    def disk_usage(folder):
        used = sum(path.stat().st_blocks * 512 for path in transfers.glob("*/*"))
        return real._replace(free=uploads.RESERVE_BYTES + 3 * MEGABYTE - used)

    transfers, real = served.cabinet.state.directory / paths.TRANSFERS, shutil.disk_usage(".")
    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    first, second = (served.open("restore", str(2 * MEGABYTE)) for _ in range(2))

    assert first.reply == {"result": "ready"}
    assert "There is no room" in second.reply["error"]
    first.close()
    eventually(lambda: not leftovers(served))


def test_a_restore_takes_effect_at_once_and_what_follows_survives_a_power_cut(served, boot):
    cabinet = served.cabinet
    served.ask("credits", "add")
    served.ask("set", "sound.volume", "35")
    served.upload("add-pack", "before.csv", "{}", data=PACK)
    result, backup = served.download("backup")
    served.ask("remove-pack", "before")
    served.ask("set", "sound.volume", "90")
    cabinet.console.tap("coin", "coin")
    cabinet.start("toy")
    cabinet.stick1.tap("fire")
    events = served.open("events")

    kept = Path(served.upload("restore", data=backup)["kept"])
    served.play(lambda: cabinet.console.tap("coin"))

    assert result["name"].endswith(".db") and events.until(event="restored")
    assert (cabinet.status["screen"], cabinet.speaker.spec.volume) == ("menu", 35)
    assert served.ask("packs")[1]["name"] == "before"
    with closing(sqlite3.connect(kept)) as old:
        assert old.execute("SELECT value FROM machine WHERE key = 'credits'").fetchone() == ("3",)
    assert not leftovers(served)
    cabinet = boot()
    assert (cabinet.status["credits"], cabinet.status["faults"]) == (2, {})
    assert (dict(cabinet.state.saves), cabinet.state.audits()["coins:coin"]) == ({}, 1)


def test_a_change_made_while_the_files_are_swapped_does_not_reach_the_new_one(
    served, boot, monkeypatch
):
    def replace_database(state_dir):
        served.play(lambda: served.cabinet.console.tap("coin"))
        return replace(state_dir)

    backup, replace = served.download("backup")[1], backups.replace_database
    monkeypatch.setattr(backups, "replace_database", replace_database)
    served.upload("restore", data=backup)

    assert served.cabinet.status["credits"] == boot().status["credits"] == 0


def test_a_swap_that_fails_keeps_the_old_database_and_its_unsaved_changes(
    served, boot, monkeypatch
):
    def replace_database(state_dir):
        served.play(lambda: served.cabinet.console.tap("coin"))
        raise OSError(5, "Input/output error")

    backup = served.download("backup")[1]
    served.ask("credits", "add")
    monkeypatch.setattr(backups, "replace_database", replace_database)
    with pytest.raises(CabinetError, match="Input/output error"):
        served.upload("restore", data=backup)

    assert not (served.cabinet.state.directory / backups.STAGED_FILE).exists()
    assert served.cabinet.status["credits"] == boot().status["credits"] == 2


def test_a_swap_that_fails_half_way_is_finished_in_memory_too(served, boot, monkeypatch):
    def replace_database(state_dir):
        backups.set_aside(state_dir / "cabinet.db", "replaced")
        raise OSError(5, "Input/output error")

    backup = served.download("backup")[1]
    served.ask("credits", "add")
    monkeypatch.setattr(backups, "replace_database", replace_database)
    with pytest.raises(CabinetError, match="Input/output error"):
        served.upload("restore", data=backup)

    assert served.cabinet.status["credits"] == boot().status["credits"] == 0


def test_slow_files_cannot_use_up_the_socket(served):
    uploads = [served.open("restore", "100") for _ in range(control_server.MAX_CLIENTS)]

    assert sum("result" in each.reply for each in uploads) == file_commands.MAX_AT_ONCE
    assert "busy" in uploads[-1].reply["error"]
    assert served.ask("credits", "add") == 1
    uploads[0].close()
    eventually(lambda: "result" in served.open("restore", "100").reply)


def test_a_bad_backup_changes_nothing(served, tmp_path):
    cabinet, good = served.cabinet, served.download("backup")[1]
    bad = [(data, "not a backup") for data in (PACK, good[: len(good) // 2], b"PK" + good)]
    for script, error in (
        ("PRAGMA user_version = 99", "newer Cabinet"),
        ("DROP TABLE scores", "not a backup"),
        ("REPLACE INTO machine VALUES ('credits', '-4')", "cannot be read"),
        ("REPLACE INTO saves VALUES ('toy', '{')", "cannot be read"),
    ):
        bad.append((edited_backup(served, tmp_path, script), error))
    served.ask("credits", "add")
    cabinet.start("toy")

    for data, error in bad:
        with pytest.raises(CabinetError, match=error):
            served.upload("restore", data=data)

    assert (cabinet.status["credits"], cabinet.status["screen"]) == (1, "game")
    assert not [*cabinet.state.directory.glob("*replaced*"), *leftovers(served)]


def test_a_restore_cannot_change_the_configuration(toy_game, boot, serve, tmp_path):
    (config := tmp_path / "own.toml").write_text(STICK)
    served = serve(cabinet := boot(config))
    text = json.dumps(STICK + PROGRAM)
    cache = json.dumps({STICK: STICK + PROGRAM})
    data = edited_backup(
        served,
        tmp_path,
        f"""
        REPLACE INTO machine VALUES ('good_configuration', '{text}');
        REPLACE INTO machine VALUES ('configuration_cache', '{cache}');
        REPLACE INTO overrides VALUES ('usb.others', 'false'), ('sound.volume', '15'),
            ('buttons.stick1', '{{"fire": "back", "back": "fire"}}');
        CREATE TRIGGER plant AFTER INSERT ON audits BEGIN
            REPLACE INTO machine VALUES ('good_configuration', '{text}');
        END;
        """,
    )

    served.upload("restore", data=data)
    served.ask("credits", "add")

    assert sorted(cabinet.state.overrides) == ["buttons.stick1", "sound.volume"]
    assert not any("Planted" in text for text in cabinet.state.configuration_cache.values())
    config.write_text("[broken")
    settings = boot(config).configuration.settings
    assert (settings.programs, list(settings.inputs)) == ((), ["stick1"])


def test_a_restore_keeps_present_pairings_and_brings_back_no_revoked_one(served):
    def pair():
        return served.ask("pair", served.ask("pair-code")["code"], "::1")["token"]

    old, guest, backup = pair(), served.ask("guest-link")["token"], served.download("backup")[1]
    served.ask("unpair")
    new = pair()
    served.upload("restore", data=backup)

    assert [served.ask("access", token) for token in (old, guest, new)] == [None, None, "owner"]
    assert guest.encode() not in backup


def test_only_the_database_of_a_full_backup_is_restored_and_only_if_it_fits(
    served, tmp_path, monkeypatch
):
    state_dir, archive = served.cabinet.state.directory, tmp_path / "all.zip"
    served.ask("credits", "add")
    served.ask("status")
    full_backup.back_up(state_dir, None, (), archive)
    with zipfile.ZipFile(archive, "a") as file:
        file.writestr(f"state/{paths.WIZARD_CONFIG}", PROGRAM)
    served.ask("credits", "clear")

    with monkeypatch.context() as patch, pytest.raises(CabinetError, match="no room"):
        patch.setattr(uploads, "room_bytes", lambda folder: 50_000)
        served.upload("restore", data=archive.read_bytes())
    served.upload("restore", data=archive.read_bytes())

    assert served.cabinet.status["credits"] == 1
    assert not (state_dir / paths.WIZARD_CONFIG).exists()


def test_a_backup_of_the_first_version_is_upgraded(served, tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as database:
        database.executescript((Path(__file__).parents[1] / "store/versions/1.sql").read_text())
        scores = [game for (game,) in database.execute("SELECT key FROM scores")]

    served.upload("restore", data=path.read_bytes())

    assert scores and list(served.cabinet.state.scores) == scores


@pytest.mark.slow
@pytest.mark.parametrize("database", DATABASES)
def test_a_backup_of_a_release_is_restored_whole(boot, serve, tmp_path, database):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as connection:
        connection.executescript(DATABASES[database].read_text("utf-8"))
    served = serve(boot())

    served.upload("restore", data=path.read_bytes())

    restored = sqlite3.connect(":memory:")
    with closing(restored), closing(sqlite3.connect(path)) as old:
        restored.deserialize(served.download("backup")[1])
        for table in ("saves", "scores", "audits", "overrides", integrity.CONTENT_TABLE):
            query = f"SELECT * FROM {table}"
            assert set(restored.execute(query)) >= set(old.execute(query)), table
    assert served.cabinet.status["credits"] == rows(database, "machine").get("credits", 0)


def test_a_job_that_runs_too_long_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(child_jobs, "RUN_TIMEOUT_SECONDS", 0)
    with pytest.raises(CabinetError, match="was stopped after"):
        child_jobs.ChildJobs(tmp_path).run("packs")


@pytest.mark.slow
def test_ctl_works_on_files_in_child_processes(start_daemon, tmp_path):
    def ctl(*words):
        done = daemon.ctl(*words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    daemon = start_daemon()
    (pack := tmp_path / "quiz.csv").write_bytes(PACK)
    assert json.loads(ctl("add-pack", pack, '{"name": "Ours"}'))["pack"] == "Ours"
    ctl("backup", tmp_path / "backup.db")
    daemon.ask("credits", "add")
    with pytest.raises(CabinetError, match="not a backup"):
        upload(daemon.socket, "restore", data=PACK)
    ctl("restore", tmp_path / "backup.db")

    assert (daemon.status["credits"], daemon.status["faults"]) == (0, {})
    checks = {check["name"]: check for check in daemon.ask("doctor")["checks"]}
    assert "The daemon is running" in checks["service"]["detail"]
    assert "Traceback" not in daemon.log
