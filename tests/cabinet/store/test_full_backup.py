"""`cabinet backup --full` and `restore`, between two folders that stand in for two cards."""

import json
import os
import random
import shutil
import stat
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from cabinet import paths
from cabinet.cli import main
from cabinet.core.configuration import Configuration
from cabinet.store import archive, backups
from cabinet.store.content import ContentStore, Entry
from cabinet.store.lock import lock_state_dir
from cabinet.store.state import State

pytestmark = pytest.mark.slow

STICK = '[inputs.{}]\nkind = "joystick"\npins = {{ fire = 5 }}\n'
SAVE = ".config/retroarch/saves/Zoë’s game.srm"


def run(*words, code=0):
    done = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done.output


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def files_under(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def running_cabinet(state_dir, config=None):
    with closing(State(state_dir)) as state:
        configuration = Configuration(config, state, simulated=False)
        return state.credits, list(configuration.settings.inputs), configuration.error


@pytest.fixture(autouse=True)
def no_system_wide_sync(monkeypatch):
    monkeypatch.setattr(os, "sync", lambda: None)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Switches to a card on which the service is installed, with or without a file of its own."""

    def install(card, own=None, wizard=None, credits=0):
        monkeypatch.setattr(paths, "SERVICE_STATE", tmp_path / card / "var/lib/cabinet")
        monkeypatch.setattr(paths, "SERVICE_CONFIG", tmp_path / card / "etc/cabinet/cabinet.toml")
        with closing(State(paths.SERVICE_STATE)) as state:
            state.credits = credits
        if own:
            write(paths.SERVICE_CONFIG, STICK.format(own))
        else:
            paths.SERVICE_CONFIG.parent.mkdir(parents=True)
            paths.SERVICE_CONFIG.symlink_to("../../var/lib/cabinet/cabinet.toml")
        if wizard:
            write(paths.SERVICE_STATE / "cabinet.toml", STICK.format(wizard))
        return paths.SERVICE_STATE

    return install


@pytest.fixture
def backup(install, tmp_path):
    state_dir = install("old", own="own", wizard="learnt", credits=4)
    write(state_dir / SAVE, "level 9")
    run("backup", "--full", tmp_path / "all.zip")
    return tmp_path / "all.zip"


@pytest.mark.parametrize("new", [{}, {"own": "profile"}, {"wizard": "again"}], ids=str)
@pytest.mark.parametrize("old", [{"own": "mine"}, {"wizard": "mine"}], ids=str)
def test_a_new_card_becomes_the_same_cabinet(install, tmp_path, old, new):
    state_dir = install("old", credits=4, **old)
    ContentStore(state_dir, "quiz").add("Pub", [Entry("easy", "a", 1)])
    write(state_dir / SAVE, "level 9")
    with lock_state_dir(state_dir), closing(State(state_dir)):
        run("backup", "--full", tmp_path / "all.zip")

    state_dir = install("new", **new)
    said = run("restore", tmp_path / "all.zip")

    assert running_cabinet(state_dir) == (4, ["mine"], None)
    assert (state_dir / SAVE).read_text() == "level 9"
    assert ContentStore(state_dir, "quiz").packs() == {"Pub": {"easy": 1}}
    assert paths.is_wizard_config(paths.SERVICE_CONFIG, state_dir) == ("wizard" in old)
    assert "sudo cabinet install" in said
    kept = files_under(tmp_path / "new").values()
    assert all(STICK.format(name).encode() in kept for name in new.values())


def test_a_users_own_cabinet_and_a_named_configuration(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "all.zip"
    write(tmp_path / "mine.toml", STICK.format("mine"))
    State(old).close()
    run("backup", "--full", file, "--state-dir", old, "--config", tmp_path / "mine.toml")

    assert "Name it with --config" in run(
        "restore", file, "--state-dir", new, "--config", tmp_path / "a/b.toml"
    )
    assert running_cabinet(new, tmp_path / "a/b.toml") == (0, ["mine"], None)
    assert str(paths.user_config()) in run("restore", file, "--state-dir", new)
    assert running_cabinet(new) == (0, ["mine"], None)


def test_a_plain_backup_on_a_card_with_no_wiring_still_starts_the_wizard(install, tmp_path):
    running_cabinet(install("old", wizard="mine", credits=4))
    run("backup", tmp_path / "plain.db")
    state_dir = install("new")
    run("restore", tmp_path / "plain.db")
    assert running_cabinet(state_dir) == (4, [], None)


def test_it_holds_no_copies_replays_caches_or_links(install, tmp_path, monkeypatch):
    state_dir = install("old", wizard="learnt")
    for name in ("replays/000001-a.json", ".cache/shaders", "cabinet.damaged-1.db", "nvram/pac"):
        write(state_dir / name, "x")
    (state_dir / "roms").symlink_to(tmp_path)
    os.mkfifo(state_dir / "pipe")
    monkeypatch.chdir(state_dir)

    said = run("backup", "--full")

    [file] = state_dir.glob("cabinet-*.zip")
    with zipfile.ZipFile(file) as opened:
        assert set(opened.namelist()) == {
            *(
                "manifest.json",
                "cabinet.db",
                "state/cabinet.toml",
                "state/nvram/",
                "state/nvram/pac",
            )
        }
    assert "roms is left out" in said and "pipe is left out" in said
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "already exists" in run("backup", "--full", file, code=1)


def test_the_service_owns_what_is_restored_and_nothing_is_setuid(install, tmp_path):
    state_dir = install("old", own="own")
    write(state_dir / "bin/launch", "#!/bin/sh\n")
    (state_dir / "bin/launch").chmod(0o6777)
    run("backup", "--full", tmp_path / "all.zip")
    state_dir = install("new")
    shutil.rmtree(state_dir)
    state_dir.mkdir()
    owner = (990, 991) if os.geteuid() == 0 else (os.getuid(), os.getgid())
    os.chown(state_dir, *owner)

    run("restore", tmp_path / "all.zip")

    assert {(path.stat().st_uid, path.stat().st_gid) for path in state_dir.rglob("*")} == {owner}
    modes = (state_dir / "bin", state_dir / "bin/launch", paths.SERVICE_CONFIG)
    assert [stat.S_IMODE(path.stat().st_mode) for path in modes] == [0o750, 0o750, 0o644]
    assert paths.SERVICE_CONFIG.stat().st_uid == os.getuid()


def test_missing_plug_ins_are_named_with_their_commands(install, tmp_path, monkeypatch):
    install("old", own="own")
    info = tmp_path / "site" / "cabinet_nim-1.2.dist-info"
    write(info / "METADATA", "Name: cabinet-nim\nVersion: 1.2\n")
    write(info / "entry_points.txt", "[cabinet.games]\nnim = nim:CARTRIDGE\n")
    with monkeypatch.context() as installed:
        installed.syspath_prepend(info.parent)
        assert "Plug-ins: cabinet-nim" in run("backup", "--full", tmp_path / "all.zip")
        assert "cabinet-nim" not in run("restore", tmp_path / "all.zip")

    assert "/bin/pip install cabinet-nim==1.2" in run("restore", tmp_path / "all.zip")


def test_a_link_on_the_card_is_replaced_and_not_followed(backup, install, tmp_path):
    state_dir = install("new")
    (tmp_path / "outside").mkdir()
    (state_dir / ".config").symlink_to(tmp_path / "outside")

    run("restore", backup)

    assert (list((tmp_path / "outside").iterdir()), (state_dir / SAVE).exists()) == ([], True)
    assert (state_dir / "files.replaced-1/.config").is_symlink()


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def lzma(name):
    member = zipfile.ZipInfo(name)
    member.compress_type = zipfile.ZIP_LZMA
    return member


BAD_MEMBERS = {
    "parent": ("state/../../escaped", "", "outside a backup's folders"),
    "absolute": ("{tmp}/escaped", "", "outside a backup's folders"),
    "unknown": ("escaped", "", "outside a backup's folders"),
    "link": (link("state/up"), "..", "is a link"),
    "lzma": (lzma("state/a"), "", "Deflate"),
    "file as folder": ("state/cabinet.toml/a", "", "one name"),
    "own file": ("state/cabinet.db-wal", "", "cabinet's own files"),
    "large configuration": ("configuration.toml", "#" * 1_000_001, "over 1 MB"),
    "database": ("cabinet.db", "a shopping list" * 99, "not a database"),
    "manifest": ("manifest.json", "[", "damaged or not a backup"),
    "newer": ("manifest.json", json.dumps({"format": 2}), "newer Cabinet"),
}


@pytest.mark.parametrize(("member", "content", "cause"), BAD_MEMBERS.values(), ids=BAD_MEMBERS)
def test_a_bad_archive_changes_nothing(backup, install, tmp_path, member, content, cause):
    install("new", own="profile", credits=1)
    with zipfile.ZipFile(backup) as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name in sorted(set(good.namelist()) - {member}):
            bad.writestr(name, good.read(name))
        bad.writestr(member.format(tmp=tmp_path) if isinstance(member, str) else member, content)
    before = files_under(tmp_path)

    assert cause in run("restore", tmp_path / "bad.zip", code=1)

    assert files_under(tmp_path) == before


@pytest.mark.parametrize(
    ("module", "name", "value", "cause"),
    [
        (archive, "MAX_FILES", 5, "over 5 files"),
        (archive, "_MAX_LISTING_BYTES", 200, "lists over"),
        (archive, "MAX_MEGABYTES", 0, "unpacks to over"),
        (backups, "MAX_DATABASE_MEGABYTES", 0, "database is over"),
        (shutil, "disk_usage", lambda path: SimpleNamespace(free=9), "0 MB free"),
    ],
)
def test_an_archive_past_a_limit_is_refused(backup, monkeypatch, module, name, value, cause):
    before = files_under(backup.parent)
    monkeypatch.setattr(module, name, value)
    assert cause in run("restore", backup, code=1)
    assert files_under(backup.parent) == before


def test_a_damaged_archive_is_refused_or_restores_the_same(backup, install, tmp_path):
    state_dir, rng, data = install("new"), random.Random(1), backup.read_bytes()
    for number in range(20):
        at = rng.randrange(len(data))
        flipped = data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
        backup.write_bytes(flipped if number % 5 else data[:at])
        before = files_under(tmp_path)
        done = CliRunner().invoke(main, ["restore", str(backup)], catch_exceptions=False)
        if done.exit_code:
            assert "all.zip" in done.output and files_under(tmp_path) == before
        else:
            assert (state_dir / SAVE).read_text() == "level 9"


@pytest.mark.parametrize("new", [{"own": "profile"}, {"wizard": "again"}], ids=str)
def test_a_failure_half_way_is_undone(backup, install, tmp_path, monkeypatch, new):
    write(install("new", **new) / SAVE, "level 1")
    before = files_under(tmp_path)

    def fail(state_dir):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(backups, "replace_database", fail)

    assert "Nothing was changed" in run("restore", backup, code=1)
    assert files_under(tmp_path) == before


def test_it_is_not_restored_under_a_running_cabinet(backup):
    with lock_state_dir(paths.SERVICE_STATE):
        assert "running cabinet" in run("restore", backup, code=1)
