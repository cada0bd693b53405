"""System profiles: the built-in ones, owners' copies, and their errors."""

import re
import subprocess
import sys
from pathlib import Path, PurePath

import pytest
from click.testing import CliRunner

from cabinet.cli import config
from cabinet.emulators.loading import builtin_profiles, load_profile, parse_profile
from cabinet.errors import CabinetError

NES = builtin_profiles()["nes"].read_text()


def errors_of(text):
    with pytest.raises(CabinetError) as raised:
        parse_profile(text, "my.toml")
    return str(raised.value).splitlines()


@pytest.mark.parametrize("system", builtin_profiles())
def test_the_printed_profile_is_the_built_in_one(system):
    printed = CliRunner().invoke(config.command, ["system", system.upper()]).output

    assert parse_profile(printed, "copy") == load_profile(system)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_copy_saved_on_windows_is_read_like_the_original(tmp_path, encoding):
    text = NES.replace('".nes"', '"*.NES"').replace("fire =", "Button1 =").replace('"a"', '"A"')
    (path := tmp_path / "nes.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))

    assert load_profile("mine", path) == load_profile("nes")


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("title =", "titel =", 'line 4: titel: there is no such key. Did you mean "title"?'),
        ('command = ["retroarch"]', "", "command: it is missing. Add a line such as command ="),
        ('["retroarch"]', '"retroarch -f"', "no shell runs it"),
        ('["retroarch"]', '["bin/retroarch"]', '"bin/retroarch" is a relative path'),
        ('["retroarch"]', '["retroarch", "\\u0000"]', "NUL character"),
        ('= "retroarch"', '= "retroarc"', 'Did you mean "retroarch"?'),
        ('core = "nestopia"', "", "core: it is missing"),
        ('".nes", ".unf"', '".nes .unf"', "List each one separately"),
        (
            'action = "a"',
            'action = "button1"',
            'controls.fire: there is no action "button1". Use a, b',
        ),
        ('label = "A", ', "", "controls.fire: it needs a label of 1 to 14 characters"),
        (', action = "a"', "", "controls.fire: it has no action"),
        ("fire =", "fier =", 'retroarch takes no such control. Did you mean "fire"?'),
        ("back =", "button1 =", 'it is another name for "fire"'),
        ('"D-pad"', '"D-pad", action = "a"', "controls.stick: it takes a label alone"),
        ("= false", '= "a\\"\\nb = 1"', "settings.video_smooth: RetroArch cannot read this value"),
        ("aspect_ratio = 1.3333", 'aspect_ratio = "4:3"', "Use a number from 0.25 to 4"),
        ("aspect_ratio = 1.3333", 'quit_key = "escape!"', "is not on a PC keyboard"),
        ("aspect_ratio = 1.3333", 'bios = ["../a.bin"]', '"../a.bin" is not a file name'),
    ],
)
def test_one_mistake_gives_one_error_with_its_fix(old, new, error):
    [found] = errors_of(NES.replace(old, new, 1))

    assert found.startswith("my.toml") and error in found


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("select =", "button8 =", "paid coins would be lost"),
        ('action = "coin"', 'action = "button7"', "paid coins would be lost"),
        ('action = "button6"', 'action = "coin"', "controls.button6: it would give coins"),
    ],
)
def test_an_arcade_profile_can_neither_lose_coins_nor_give_them_away(old, new, error):
    [found] = errors_of(builtin_profiles()["arcade"].read_text().replace(old, new, 1))

    assert error in found


@pytest.mark.slow
def test_the_daemon_does_not_load_the_encoding_detector_for_an_owners_profile(tmp_path):
    (path := tmp_path / "mine.toml").write_text(NES.replace('"NES"', '"Café"'), "utf-16")
    script = f"""
import sys
from cabinet.library.watcher import LibraryWatcher
from cabinet.settings.schema import LibraryConfig, Settings
watcher = LibraryWatcher(in_background=True, on_scan=lambda: None)
table = LibraryConfig("mine", "{tmp_path}/roms", profile="{path}")
watcher.configure(Settings(library=(table,)), uses_default_folders=False)
watcher.poll()
print(ascii(watcher.systems["mine"].system.title), "chardet" in sys.modules)
"""

    printed = subprocess.check_output([sys.executable, "-c", script], text=True)

    assert printed == "'Caf\\xe9' False\n"


def test_every_error_is_listed_in_the_order_of_the_file():
    found = errors_of(NES.replace('= "retroarch"', '= "stella"'))

    keys = [error.split(": ")[1] for error in found]
    assert keys == ["core", "controls.fire", "controls.back", "controls.start", "settings"]


def test_the_manuals_example_is_valid():
    page = (Path(__file__).parents[3] / "docs/owners/emulators.md").read_text()
    example = re.search(r"```toml\n(# /etc/cabinet/snes.*?)```", page, re.S)[1]

    assert parse_profile(example, "example").actions["button4"] == "x"


def test_checking_the_configuration_reports_a_bad_profile(tmp_path):
    (profile := tmp_path / "nes.toml").write_text(NES.replace("title", "titel"))
    (file := tmp_path / "a.toml").write_text(f'[[library]]\nsystem = "nes"\nprofile = "{profile}"')

    done = CliRunner().invoke(config.command, ["check", str(file)])

    assert f"Warning: {profile}, line 4: titel" in done.output


@pytest.mark.parametrize(
    ("path", "added"),
    [
        ("Specs.int", ()),
        ("ECS games/Game (Specs).int", ()),
        ("Mattel/ECS/Game.int", ("--ecs=1",)),
        ("Game (World, ecs) [PAL].int", ("--ecs=1", "--pal")),
    ],
)
def test_a_tag_is_a_whole_folder_name_or_word_in_brackets(path, added):
    profile = load_profile("intellivision")

    tagged = profile.for_rom(PurePath(path))

    assert tagged.command == profile.command + added
    assert ("ecs.bin" in tagged.bios) == bool(added)
