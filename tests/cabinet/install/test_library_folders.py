"""The ROM folders that the installer creates, and those that it opens to the web service."""

import os
import re
import shutil
import subprocess

import pytest

from cabinet.emulators.loading import builtin_profiles
from tests.cabinet.install.raspberry_pi import RaspberryPi
from tests.cabinet.install.test_install_under_root import CONFIG, cabinet, contents, write

DROP_IN = "etc/systemd/system/cabinet-web.service.d/libraries.conf"
TMPFILES = "etc/tmpfiles.d/cabinet.conf"
DEFAULTS = {f"/srv/cabinet/roms/{system}" for system in builtin_profiles()}
OTHER_DEFAULTS = DEFAULTS - {"/srv/cabinet/roms/nes"}
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")


def install(root, folder, more=""):
    write(root / CONFIG, f"[[library]]\nsystem = 'nes'\nfolder = '{folder}'\n{more}")
    return cabinet("install", root)


def writable(root):
    folders = re.findall('^ReadWritePaths="-(.*)"$', (root / DROP_IN).read_text(), re.M)
    assert len(re.findall("^z", (root / TMPFILES).read_text(), re.M)) == len(folders)
    return set(folders)


def test_each_built_in_system_gets_a_folder_with_no_configuration(tmp_path):
    output = cabinet("install", tmp_path)

    assert writable(tmp_path) == DEFAULTS
    for name in (*DEFAULTS, "/srv/cabinet/bios"):
        assert f"Created {name}" in output
        assert (tmp_path / name[1:]).stat().st_mode & 0o777 == 0o755


@needs_root
def test_new_folders_belong_to_whoever_ran_sudo_and_others_keep_their_owner(tmp_path, monkeypatch):
    (old := tmp_path / "srv/cabinet/roms/arcade").mkdir(parents=True)
    monkeypatch.setenv("SUDO_UID", "1234")
    RaspberryPi(tmp_path).install(monkeypatch)
    assert (old.with_name("nes").stat().st_uid, old.stat().st_uid) == (1234, 0)


@pytest.mark.skipif(not shutil.which("systemd-tmpfiles"), reason="needs systemd-tmpfiles")
def test_systemd_adds_the_groups_permissions_to_that_folder_alone(tmp_path):
    folder, lookalike = tmp_path / "srv/100% NES [é]*", tmp_path / "srv/100% NES é2"
    for each in (folder, folder / "private", lookalike):
        each.mkdir(0o700, parents=True)
    install(tmp_path, "/srv/100% NES [é]*")
    write(tmp_path / "etc/group", f"cabinet:x:{os.getegid()}:\n")

    subprocess.run(["systemd-tmpfiles", "--create", f"--root={tmp_path}"], check=True)

    modes = [each.stat().st_mode & 0o7777 for each in (folder, folder / "private", lookalike)]
    assert modes == [0o2770, 0o700, 0o700]
    assert "/srv/100%% NES [é]*" in writable(tmp_path)
    assert "up to date" in cabinet("install", tmp_path)


@pytest.mark.parametrize(
    ("folder", "cause"),
    [
        *((name, "system's own") for name in ("/", "/srv", "/etc/roms", "/opt/cabinet")),
        ("/srv/../usr/bin", "system's own"),
        ("/var/lib/cabinet", "system's own"),
        ("/srv/link", "system's own"),
        ("/home/pi/roms", "home folders"),
        ("/srv/cabinet", "every system"),
        ("/srv/cabinet/bios", "what the cabinet runs"),
        ("/srv/file", "not a folder"),
        ('/srv/a" "/etc', "quotation mark"),
    ],
)
def test_a_folder_that_was_named_by_mistake_is_left_alone(tmp_path, folder, cause):
    write(tmp_path / "srv/file", "")
    (tmp_path / "srv/link").symlink_to("../etc")

    output = install(tmp_path, folder)

    assert re.search(f"Warning: .* takes no uploads, since .*{cause}", output)
    assert writable(tmp_path) == OTHER_DEFAULTS
    assert not any((tmp_path / name).exists() for name in ("home", "opt", "etc/roms"))


@needs_root
def test_another_services_folder_is_left_alone(tmp_path):
    (tmp_path / "srv/www").mkdir(parents=True)
    os.chown(tmp_path / "srv/www", 33, 33)
    assert "belongs to another service" in install(tmp_path, "/srv/www")
    assert writable(tmp_path) == OTHER_DEFAULTS


@pytest.mark.parametrize(
    ("keys", "is_writable"),
    [
        ("command = ['/srv/nes/run.sh']", False),
        ("command = ['sh', 'run.sh']\ndirectory = '/srv/nes'", False),
        ("command = ['/srv/link.sh']", False),
        ("command = ['nestopia', '-f', 'Cave.NES']\ndirectory = '/srv/nes'", True),
    ],
)
def test_a_folder_with_a_programs_files_takes_uploads_only_if_they_are_roms(
    tmp_path, keys, is_writable
):
    for name in ("run.sh", "Cave.NES"):
        write(tmp_path / "srv/nes" / name, "")
    (tmp_path / "srv/link.sh").symlink_to("nes/run.sh")
    install(tmp_path, "/srv/nes", f"[[programs]]\nname = 'Cave'\n{keys}")
    assert ("/srv/nes" in writable(tmp_path)) == is_writable


def test_a_default_folder_may_be_a_link_to_a_drive(tmp_path):
    for name in ("mnt/usb/nes", "srv/cabinet/roms"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "srv/cabinet/roms/nes").symlink_to("../../../mnt/usb/nes")
    cabinet("install", tmp_path)
    assert writable(tmp_path) == {"/mnt/usb/nes", *OTHER_DEFAULTS}


def test_the_folder_of_a_drive_that_is_not_mounted_is_not_created(tmp_path):
    assert "Mount its drive" in install(tmp_path, "/media/usb/nes")
    assert not (tmp_path / "media").exists()


def test_uninstalling_keeps_roms_and_removes_the_empty_folders(tmp_path):
    cabinet("install", tmp_path)
    write(tmp_path / "srv/cabinet/roms/nes/Cave.nes", "ROM")

    assert "Kept /srv/cabinet" in cabinet("uninstall", tmp_path)

    assert contents(tmp_path) == {"srv/cabinet/roms/nes/Cave.nes": b"ROM"}
    assert [path.name for path in (tmp_path / "srv/cabinet/roms").iterdir()] == ["nes"]
    assert not (tmp_path / DROP_IN).parent.exists()
