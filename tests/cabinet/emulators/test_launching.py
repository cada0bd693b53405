"""What is prepared for an emulator. tests/emulators runs the real ones."""

import io
import subprocess
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from cabinet.emulators import run_folder
from cabinet.emulators.loading import builtin_profiles, load_profile
from cabinet.emulators.system import EmulatedSystem
from cabinet.errors import CabinetError
from cabinet.programs.launch import LaunchContext
from cabinet.settings.schema import LibraryConfig
from cabinet.store import full_backup
from cabinet.store.state import State
from drivers.bridge.managed_layout import build_managed_layout

HOSTILE = "INJECTED\n\"; $(INJECTED) <a> '\udcff"


@pytest.fixture
def install(tmp_path):
    """Makes a system whose emulator, core and BIOS files exist."""

    def install(name, folder="roms"):
        profile = load_profile(name)
        for file in ("bin/core.so", f"bin/{profile.command[0]}", "bios/EXEC.BIN", "bios/grom.bin"):
            write(tmp_path / file)
        profile = structs.replace(profile, core=profile.core and str(tmp_path / "bin/core.so"))
        table = LibraryConfig(name, str(tmp_path / folder), str(tmp_path / "bios"))
        return EmulatedSystem(table, profile, search_path=[str(tmp_path / "bin")])

    return install


def write(path, data=b"ROM"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def prepare(system, name, data=b"ROM", **settings):
    rom = write(Path(system.table.folder, name), data)
    state = system.bios_folder.with_name("state") / "programs"
    context = LaunchContext(build_managed_layout({}, ()), (), state, **settings)
    return system.game(rom, "Title").prepare(context)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("windowed", [False, True])
@pytest.mark.parametrize("name", builtin_profiles())
def test_no_name_reaches_a_flag_a_variable_or_a_generated_file(install, name, windowed):
    system = install(name, folder=HOSTILE)
    file = "pacman.zip" if name == "arcade" else f"-{HOSTILE}{system.profile.extensions[0]}"

    launch = prepare(system, f"{HOSTILE}/{file}", windowed=windowed)

    *flags, game = launch.command
    generated = [path for path in Path(launch.directory).iterdir() if path.is_file()]
    texts = [*flags, *launch.environment.values(), *(path.read_text() for path in generated)]
    assert not any("INJECTED" in text for text in texts)
    assert game == "pacman" or (Path(game).read_bytes() == b"ROM" and game.startswith("/"))


@pytest.mark.parametrize("name", ["-plugin.zip", "a b.zip", "a;b.zip"])
def test_mame_is_given_nothing_but_a_short_name(install, name):
    with pytest.raises(CabinetError, match="is not the name of one of MAME's games"):
        prepare(install("arcade"), name)


def test_the_emulator_gets_the_rom_alone_and_each_game_its_own_saves(install, tmp_path):
    system = install("atari2600")
    write(tmp_path / "roms/Game.pro")
    first = Path(prepare(system, "Game.bin").directory)
    write(first / "saves/score")

    launch = prepare(system, "Hacks/Game.bin", b"HACK")

    game = Path(launch.command[-1])
    assert (list(game.parent.iterdir()), game.read_bytes()) == ([game], b"HACK")
    assert not game.is_symlink() and not (first / "saves/score").exists()
    assert (tmp_path / "state/programs/saves/atari2600/Game.bin/score").exists()
    assert (tmp_path / "bios/grom.bin").exists()


def test_a_full_backup_has_the_saves_and_not_the_rom(install, tmp_path):
    launch = prepare(install("nes"), "Game.nes")
    write(Path(launch.directory, "saves/Game.srm"))
    State(tmp_path / "state").close()

    notes = full_backup.back_up(tmp_path / "state", None, (), tmp_path / "backup.zip")

    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        names = [name for name in archive.namelist() if "Game" in name and name[-1] != "/"]
    assert ([Path(name).name for name in names], notes) == (["Game.srm"], [])


def test_a_zip_file_gives_its_rom_and_memory_map_but_cannot_load_other_files(install):
    lines = ["[mapping]", "$0000 - $1FFF = $5000", "[macro]", "p 5003 34", "[vars]", "ecs = 1"]
    loads = ['L "/etc/passwd" 10 7000 100', "load /etc/passwd 10 7000 100", "[macro] l x 8 0 1"]
    cfg = "\r\n".join([*lines[:3], *loads, *lines[3:]])
    files = {"__MACOSX/._a.bin": "fork", "read me.txt": "", "../../A.BIN": "ROM", "A.CFG": cfg}

    game = Path(prepare(install("intellivision"), "Game v1.1.ZIP", zipped(files)).command[-1])

    assert (game.name, game.read_text()) == ("Game v1_1.bin", "ROM")
    assert game.with_suffix(".cfg").read_text().splitlines() == lines


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (b"", "is empty"),
        (b"<html>", "cannot be unpacked"),
        (zipped({"a.nes": "ROM" * 99}).replace(b"\x0b", b"\xff"), "cannot be unpacked"),
        (zipped({"a.gb": "ROM"}), "holds no ROM for this system"),
        (zipped({"a.nes": bytes(1_000_001)}), "is over 1 MB"),
    ],
    ids=["empty", "not-zip", "damaged", "other-system", "large"],
)
def test_a_bad_zip_file_is_named_with_the_cause(install, monkeypatch, data, error):
    monkeypatch.setattr(run_folder, "MAX_ROM_MEGABYTES", 1)

    with pytest.raises(CabinetError, match=f"Game.zip {error}"):
        prepare(install("nes"), "Game.zip", data)


def test_each_missing_part_is_named_with_its_fix(install, tmp_path):
    system = replace(install("intellivision"), search_path=[])
    (tmp_path / "bios/grom.bin").unlink()

    problems = system.game(Path("ecs/Gone.int"), "Gone").problems()

    assert [problem.split(". ")[0] for problem in problems] == [
        "The emulator jzintv is not installed",
        "The BIOS file grom.bin is missing",
        "The BIOS file ecs.bin is missing",
        f"{tmp_path}/roms/ecs/Gone.int is missing or may not be read",
    ]
    assert "Build jzIntv" in problems[0] and f"Copy your own to {tmp_path}/bios" in problems[1]


@pytest.mark.parametrize("part", ["bin/retroarch", "bin/core.so", "bios"])
def test_nothing_that_decides_what_runs_may_lead_into_the_roms(install, tmp_path, part):
    system = install("nes")
    (tmp_path / "roms").mkdir()
    (tmp_path / part).symlink_to((tmp_path / part).rename(tmp_path / "roms/moved"))

    with pytest.raises(CabinetError, match=f"{part} is in a folder of ROMs"):
        prepare(system, "Game.nes")


def test_a_state_folder_that_cannot_be_written_is_named(install, tmp_path):
    write(tmp_path / "state")

    with pytest.raises(
        CabinetError, match=r"state/programs/saves.* cannot be used: Not a directory"
    ):
        prepare(install("nes"), "Game.nes")


@pytest.mark.parametrize("name", ["arcade", "atari2600", "nes"])
def test_volume_keys_come_back_to_where_they_started(install, name):
    system = install(name)
    change = prepare(system, f"game{system.profile.extensions[0]}").change_volume

    down = [key for volume in range(100, 10, -5) for key in change(volume, volume - 5)]

    assert set(down) == {"KEY_F9"} and change(10, 100) == ["KEY_F10"] * len(down)
    assert change(10, 0), "the lowest volume is not silence"


@pytest.mark.parametrize("name", builtin_profiles())
def test_sway_is_used_only_where_it_is_installed_and_needed(install, tmp_path, name):
    def is_under_sway(**settings):
        command = prepare(system, f"game{system.profile.extensions[0]}", **settings).command
        return str(tmp_path / "bin/sway") in command

    system, is_needed = install(name), name in ("atari2600", "intellivision")
    assert not is_under_sway(rotate=90)

    write(tmp_path / "bin/sway")

    assert not is_under_sway()
    assert is_under_sway(rotate=180) == is_under_sway(mirror=True) == is_needed


def test_a_sway_that_fails_is_named_with_its_reason(install, tmp_path):
    write(tmp_path / "bin/sway", b"#!/bin/sh\necho Found 0 GPUs >&2; exit 1").chmod(0o755)
    launch = prepare(install("intellivision"), "game.int", rotate=90)

    done = subprocess.run(launch.command, cwd=launch.directory, capture_output=True, text=True)

    assert done.returncode not in launch.normal_statuses
    assert done.stderr.splitlines() == [
        "Found 0 GPUs",
        "Sway, which rotates and mirrors the picture, did not start.",
    ]
