"""The doctor's checks of external programs, as the service's user."""

import grp
import pwd
import re
from dataclasses import replace
from pathlib import Path

import pytest

from cabinet.doctor.snapshot import service_user
from tests.fake_programs import table

UNIT = Path(__file__).parents[3] / "systemd/cabinet.service"


@pytest.fixture
def pi(pi):
    pi.write("/etc/systemd/system/cabinet.service")
    pi.write("/dev/uinput")
    return pi


def install_systemctl(pi, **properties):
    lines = "".join(f"echo '{name}={value}'\n" for name, value in properties.items())
    pi.write("/bin/systemctl", f"#!/bin/sh\n{lines}", 0o755)


def test_the_service_has_the_units_user_groups_and_environment(pi, monkeypatch):
    monkeypatch.setenv("AUDIODEV", "the caller's")
    environment = '"NOTE=two words" A=b=c'
    install_systemctl(pi, User="nobody", SupplementaryGroups="audio none", Environment=environment)

    user = service_user()

    assert user.uid == pwd.getpwnam("nobody").pw_uid
    assert grp.getgrnam("audio").gr_gid in user.gids
    assert user.environment.keys() == {"PATH", "HOME", "NOTE", "A"}
    assert (user.environment["NOTE"], user.environment["A"]) == ("two words", "b=c")


def test_debians_games_are_on_the_units_path_but_not_on_systemds_or_the_callers(pi):
    pi.write("/usr/games/mame", mode=0o755)
    pi.write("/bin/jzintv", mode=0o755)  # on the caller's PATH
    pi.configure(table("A", ["mame"]) + table("B", ["jzintv"]))

    def check_with(environment):
        install_systemctl(pi, User="nobody", Environment=environment)
        pi.snapshot.user = replace(pi.snapshot.user, environment=service_user().environment)
        return pi.check("programs")

    assert "A: there is no program mame in /usr/local/sbin:" in check_with("")
    found = check_with(" ".join(re.findall("^Environment=(.*)", UNIT.read_text(), re.M)))
    assert "ok: A runs /usr/games/mame." in found
    assert "B: there is no program jzintv" in found


@pytest.mark.parametrize(
    ("name", "mode"),
    [("/srv/game/run", 0o744), ("/srv/game", 0o750), ("/srv/game/a.rom", 0o600), ("/srv", 0o700)],
)
def test_a_path_that_the_services_user_cannot_access_is_named(pi, name, mode):
    pi.write("/srv/game/run", mode=0o755)
    pi.write("/srv/game/a.rom")
    pi.configure(table("A", ["./run", "--long=" + "x" * 300, "a.rom"], "/srv/game"))
    assert pi.check("programs") == "ok: A runs /srv/game/run."

    pi.snapshot.path(name).chmod(mode)
    assert pi.check("programs").startswith(f"problem: A: the user cabinet may not use {name}. ")


def test_hidden_and_missing_paths_are_reported(pi):
    pi.write("/usr/bin/jzintv", mode=0o755)
    pi.snapshot.path("/dev/uinput").unlink()
    pi.configure(table("A", ["jzintv", "/home/pi/game.rom"]) + table("B", ["jzintv"], "/srv/gone"))
    found = pi.check("programs")
    assert "A: the service cannot see /home/pi/game.rom" in found
    assert "B: there is no folder /srv/gone" in found
    assert "modprobe uinput" in found


def test_a_settings_file_that_an_upload_could_replace_is_named(pi):
    folder = "/srv/cabinet/roms/intellivision"
    pi.write("/usr/bin/retroarch", mode=0o755)
    pi.write(f"{folder}/my.cfg")
    pi.write(f"{folder}/Game.bin")
    pi.configure(table("A", ["retroarch", "--appendconfig", "my.cfg", "Game.bin"], folder))

    [found] = pi.check("programs").splitlines()

    assert found.startswith(f"warning: A: an upload of ROMs could replace {folder}/my.cfg.")


def test_a_missing_rom_keymap_and_bios_are_named(pi):
    pi.write("/usr/bin/jzintv", mode=0o755)
    pi.write("/srv/intv/exec.bin")
    pi.configure(table("A", ["jzintv", "-s1", "--kbdhackfile=my.kbd", "Game.ROM"], "/srv/intv"))

    assert [line.split(". ")[0] for line in pi.check("programs").splitlines()] == [
        "warning: A: there is no file /srv/intv/my.kbd",
        "warning: A: there is no file /srv/intv/Game.ROM",
        "warning: A: the BIOS file grom.bin is not in /srv/intv",
        "warning: A: the BIOS file ecs.bin is not in /srv/intv",
    ]
