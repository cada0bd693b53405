import os

import pytest

from cabinet.library import folders
from tests.cabinet.library.folders import add_files, add_picture, names, scan


def test_roms_are_found_in_subfolders_and_any_letter_case(tmp_path):
    add_files(tmp_path, "A.nes", "B.NES", "x/y/C.Nes", "-v.nes", "notes.txt", "A.srm")

    assert [rom.path for rom in scan(tmp_path).roms] == ["A.nes", "B.NES", "x/y/C.Nes", "-v.nes"]


def test_what_other_computers_leave_behind_is_not_listed(tmp_path):
    add_files(tmp_path, "A.nes", "._A.nes", ".B.nes", ".Trash-1000/C.nes", "__MACOSX/D.nes")
    add_files(tmp_path, "$RECYCLE.BIN/E.nes", "F.nes.part", "[BIOS] Disk System.nes")
    (tmp_path / "Empty.nes").touch()
    (tmp_path / "Folder.nes").mkdir()
    os.mkfifo(tmp_path / "Pipe.nes")

    assert names(tmp_path) == ["A"]


def test_links_are_followed_to_each_folder_once(tmp_path):
    roms = add_files(tmp_path / "roms", "real/A.nes")
    (roms / "drive").symlink_to(add_files(tmp_path / "drive", "B.nes"))
    (roms / "alias").symlink_to("real")
    (roms / "real/loop").symlink_to("..")
    (roms / "self.nes").symlink_to("self.nes")
    (roms / "gone.nes").symlink_to("nowhere")

    found = scan(roms)

    assert ([rom.path for rom in found.roms], found.problems) == (["real/A.nes", "drive/B.nes"], [])


def test_a_name_that_is_not_utf_8_keeps_its_real_path(tmp_path):
    add_files(tmp_path, os.fsdecode(b"Caf\xe9.nes"), os.fsdecode(b"Caf\xe8.nes"))

    first, second = scan(tmp_path).roms

    assert (first.name, second.name) == ("Caf?", "Caf? (#2)")
    assert (tmp_path / first.path).exists()
    assert first.key.encode() != second.key.encode()


def test_a_folder_that_is_missing_or_a_file_is_named_with_the_fix(tmp_path):
    add_files(tmp_path, "A.nes")

    assert scan(tmp_path / "usb").problems == [
        f"There is no folder {tmp_path}/usb. Create it, plug in its drive, or correct [[library]]."
    ]
    assert "A.nes is not a folder" in scan(tmp_path / "A.nes").problems[0]


def test_an_unreadable_subfolder_loses_only_its_own_roms(tmp_path, monkeypatch):
    add_files(tmp_path, "A.nes", "private/B.nes", "public/C.nes")
    scandir = os.scandir

    def refuse(path):  # root can read a folder of any mode
        if str(path).endswith("private"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        found = scan(tmp_path)

    assert [rom.name for rom in found.roms] == ["A", "C"]
    assert found.problems == [
        f"{tmp_path}/private cannot be read. Let everyone read it, with chmod -R a+rX."
    ]


def test_a_whole_disk_is_not_scanned(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_ENTRIES", 3)
    add_files(tmp_path, "A.nes", "more/B.nes", "more/C.nes")

    found = scan(tmp_path)

    assert [rom.name for rom in found.roms] == ["A"]
    assert "holds over 3 files" in found.problems[0]


def test_an_intellivision_bios_is_not_a_game(tmp_path):
    add_files(tmp_path, "Deep_Cave (World) [b1].bin", "exec.bin", "GROM.BIN", "ecs.bin")

    assert names(tmp_path, "intellivision") == ["Deep Cave"]


@pytest.mark.parametrize(
    ("pictures", "chosen"),
    [
        (["x/DEEP CAVE (usa).JPG", "Deep Cave (USA).png"], "x/DEEP CAVE (usa).JPG"),
        (["x/Deep Cave (USA).nes.png"], "x/Deep Cave (USA).nes.png"),
        (["x/deep_cave.png", "x/Deep Cave 2.png"], "x/deep_cave.png"),
        (["x/Deep Cave (Japan).png", "art/Deep Cave (USA).png"], "art/Deep Cave (USA).png"),
        (["images/Deep Cave (USA)-image.png"], "images/Deep Cave (USA)-image.png"),
        (["a/wheel/Deep Cave.png", "z/covers/Deep Cave.png"], "z/covers/Deep Cave.png"),
        (["x/._Deep Cave (USA).png", "x/Deep.png"], ""),
    ],
)
def test_a_picture_is_found_by_its_name(tmp_path, pictures, chosen):
    add_files(tmp_path, "x/Deep Cave (USA).nes")
    for name in pictures:
        add_picture(tmp_path / name)

    assert scan(tmp_path).roms[0].picture == (chosen and str(tmp_path / chosen))
