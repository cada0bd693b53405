"""Which systems there are, and what their emulators know about their files."""

import shutil
from unittest.mock import patch

import pytest

from cabinet import paths
from cabinet.emulators.loading import builtin_profiles
from cabinet.errors import CabinetError
from cabinet.library.watcher import LibraryWatcher
from cabinet.settings.library import builtin_systems
from cabinet.settings.loading import parse
from tests.cabinet.library.folders import add_files, names, table


def watch(text=""):
    watcher = LibraryWatcher(in_background=False, on_scan=lambda: None)
    watcher.configure(parse(text, "test.toml"), uses_default_folders=True)
    return watcher


@pytest.fixture
def default_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "ROM_FOLDERS", tmp_path / "srv")
    return tmp_path / "srv"


def test_the_configuration_knows_every_built_in_system():
    assert builtin_systems() == list(builtin_profiles())


@pytest.mark.parametrize(
    ("written", "name"), [("Game Boy", "gameboy"), ("MAME", "arcade"), ("ｎｅｓ.", "nes")]
)
def test_a_system_may_be_written_as_people_know_it(written, name):
    [library] = parse(f"[[library]]\nsystem = '{written}'", "test.toml").library

    assert (library.system, library.folder) == (name, f"/srv/cabinet/roms/{name}")


def test_a_default_folder_needs_no_table_and_is_listed_once_it_has_a_rom(default_folders):
    watcher = watch()
    assert not watcher.systems

    (default_folders / "nes").mkdir(parents=True)
    watcher.poll()
    assert not watcher.systems["nes"].is_listed

    add_files(default_folders, "nes/Cave.nes")
    watcher.poll()
    assert watcher.systems["nes"].is_listed


def test_a_folder_that_has_not_changed_is_not_scanned_again(default_folders, monkeypatch):
    monkeypatch.setattr("cabinet.library.folders.SETTLE_SECONDS", -1)
    add_files(default_folders, "nes/x/Cave.nes")
    watcher = watch()
    roms = watcher.systems["nes"].roms

    watcher.poll()
    assert watcher.systems["nes"].roms is roms

    shutil.rmtree(default_folders / "nes/x")
    watcher.poll()
    assert watcher.systems["nes"].roms.roms == []


def test_an_invalid_profile_is_reported_until_it_is_corrected(default_folders, roms, tmp_path):
    (profile := tmp_path / "toy.toml").write_text('title = "Toy"\ncommand = ["sh"]\n')
    watcher = watch(table(roms, "toy") + f'profile = "{profile}"')
    assert "toy.toml: extensions: it is missing" in watcher.systems["toy"].problems[1]

    profile.write_text(profile.read_text() + 'extensions = [".nes"]')
    watcher.poll()

    assert (watcher.systems["toy"].problems, len(watcher.systems["toy"].roms.roms)) == ((), 7)


def test_mame_gives_titles_once_and_its_bios_sets_are_left_out(tmp_path, monkeypatch):
    roms = add_files(tmp_path / "roms", "dcave.zip", "DCAVEJ.ZIP", "board.zip")
    add_files(tmp_path, "bin/mame")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    answers = {
        "-listfull": 'dcave   "Deep Cave (World)"\ndcavej  "Deep Cave (Japan)"\nboard   "Board"\n',
        "-listxml": '<machine name="board" sourcefile="board.cpp" isbios="yes">',
    }
    expected = ["Deep Cave (Japan)", "Deep Cave (World)"]

    with patch("cabinet.emulators.mame_sets.run_mame") as run_mame:
        run_mame.side_effect = lambda _, arguments, **__: answers[arguments[0]]
        assert names(roms, "arcade") == expected
        run_mame.reset_mock()
        assert names(roms, "arcade") == expected
        run_mame.assert_not_called()
        assert names(add_files(roms, "my_game.zip"), "arcade") == [*expected, "My Game"]


@pytest.mark.parametrize("key", ["bios", "profile"])
def test_what_decides_a_command_may_not_be_in_another_systems_folder(key):
    text = table("/srv/a", "arcade") + table("/srv/b") + f'{key} = "/srv/a/x"\n'

    with pytest.raises(CabinetError, match=f"{key}: it is in a folder of ROMs"):
        parse(text, "test.toml")
