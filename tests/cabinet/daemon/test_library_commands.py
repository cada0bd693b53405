"""The rules for uploading ROMs and pictures, and the library's listings."""

import shutil
from pathlib import Path

import pytest

from cabinet.core import uploads
from cabinet.core.audits import count_play
from cabinet.errors import CabinetError
from cabinet.library import pictures, uploading
from cabinet.text import MEGABYTE
from tests.cabinet.library.folders import add_files, table


@pytest.fixture
def roms(tmp_path):
    return add_files(tmp_path / "roms", "Acorn.nes")


@pytest.fixture
def served(toy_game, boot, serve, roms, tmp_path):
    other = table(add_files(tmp_path / "other", "Bee.bin"), "intellivision")
    return serve(boot(extra=table(roms) + other))


def test_an_upload_goes_in_the_systems_folder_and_is_listed_after_a_rescan(served, roms):
    for name in ("Höhle\N{NO-BREAK SPACE}2.NES", "Acorn.png"):
        place = served.ask("check-upload", "nes", name, "4")
        assert place == {"path": str(roms / name), "exists": False, "reserve_bytes": 1_000_000}
        Path(place["path"]).write_bytes(b"data")
    served.ask("rescan")

    first, second = served.ask("roms", "nes")
    assert first == {"title": "Acorn", "file": "Acorn.nes", "picture": True}
    assert second["title"].startswith("Höhle")
    assert served.ask("check-upload", "nes", "Acorn.nes", "4")["exists"]
    nes, intellivision = served.ask("libraries")
    assert (nes["name"], nes["folder"], nes["games"]) == ("nes", str(roms), 2)
    assert [".cfg" in each["rom_types"] for each in (nes, intellivision)] == [False, True]
    assert uploading.MAX_PICTURE_BYTES == pictures.MAX_MEGABYTES * MEGABYTE


def test_other_types_paths_sizes_and_libraries_are_refused(served):
    for library, name, size, error in (
        ("nes", "Acorn.cfg", 4, "not a ROM or a picture"),
        ("nes", "gamelist.xml", 4, "not a ROM or a picture"),
        ("nes", "Acorn.nes.sh", 4, "not a ROM or a picture"),
        ("nes", "Acorn.rar", 4, "Unpack it first"),
        ("nes", "../Acorn.nes", 4, "cannot be called"),
        ("nes", "/tmp/Acorn.nes", 4, "cannot be called"),
        ("nes", ".nes", 4, "cannot be called"),
        ("nes", "Acorn.nes", 0, "is empty"),
        ("nes", "Acorn.nes", 256 * MEGABYTE + 1, "limit of 256 MB"),
        ("nes", "Acorn.png", 30 * MEGABYTE + 1, "limit of 30 MB"),
        ("..", "Acorn.nes", 4, "no library called"),
    ):
        with pytest.raises(CabinetError, match=error):
            served.ask("check-upload", library, name, str(size))


def test_an_upload_must_leave_the_reserve_free(served, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=uploads.RESERVE_BYTES + 100)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)

    assert served.ask("libraries")[0]["free_bytes"] == 100
    assert served.ask("check-upload", "nes", "New.nes", "100")["path"]
    with pytest.raises(CabinetError, match="There is no room for New"):
        served.ask("check-upload", "nes", "New.nes", "101")


def test_a_folder_that_has_gone_takes_no_upload(served, roms):
    shutil.rmtree(roms)

    assert served.ask("libraries")[0]["free_bytes"] == 0
    with pytest.raises(CabinetError, match="There is no folder"):
        served.ask("check-upload", "nes", "New.nes", "4")


def test_a_rom_is_deleted_with_the_files_that_only_it_uses(served, roms, tmp_path):
    add_files(roms, "Acorn.PNG", "Acorn.sav", "Acorn 2.png", "Bee.nes", "Bee.zip", "Bee.png")
    add_files(tmp_path / "other", "Bee.cfg")
    served.ask("rescan")

    def deleted(library, file):
        return [Path(path).name for path in served.ask("check-delete", library, file)["paths"]]

    assert deleted("nes", "Acorn.nes") == ["Acorn.nes", "Acorn.PNG"]
    assert deleted("nes", "Bee.zip") == ["Bee.zip"]
    assert deleted("intellivision", "Bee.bin") == ["Bee.bin", "Bee.cfg"]


def test_only_a_listed_rom_inside_the_folder_may_be_deleted(served, roms, tmp_path):
    (roms / "link").symlink_to(add_files(tmp_path / "outside", "Cave.nes"))
    add_files(roms, "Acorn.sav")
    served.ask("rescan")

    for file in ("", "Acorn.sav", "../outside/Cave.nes", str(roms / "Acorn.nes")):
        with pytest.raises(CabinetError, match="has no ROM called"):
            served.ask("check-delete", "nes", file)
    with pytest.raises(CabinetError, match="in a folder outside"):
        served.ask("check-delete", "nes", "link/Cave.nes")


def test_the_chart_counts_roms_by_system_and_programs_by_name(served):
    for name in ("nes/Acorn", "nes/Cave: Part 2", "AC/DC"):
        count_play(served.cabinet.state, name)

    plays = served.ask("plays")
    assert plays["days"][-1]["plays"] == {"nes": 2, "AC/DC": 1}
    assert plays["titles"]["nes"] == served.ask("libraries")[0]["title"]
