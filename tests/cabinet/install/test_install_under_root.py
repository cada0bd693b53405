"""`cabinet install --root` and `cabinet uninstall --root`. The rig tests a real install."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from cabinet.errors import CabinetError
from cabinet.install import system
from cabinet.settings.loading import profile_paths

UNIT = "etc/systemd/system/cabinet.service"
WEB_UNIT = "etc/systemd/system/cabinet-web.service"
WEB_ENABLED = "var/lib/cabinet/web-enabled"
CONFIG = "etc/cabinet/cabinet.toml"
BOOT = "boot/firmware/config.txt"
STOCK = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n\n[all]\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def contents(root):
    return {
        str(path.relative_to(root)): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in root.rglob("*")
        if path.is_symlink() or path.is_file()
    }


def cabinet(verb, root, *words, status=0):
    umask = os.umask(0o077)
    try:
        result = CliRunner().invoke(
            main, [verb, "--root", str(root), *words], catch_exceptions=False
        )
    finally:
        os.umask(umask)
    assert result.exit_code == status, result.output
    return result.output


def analyze(*words):
    if not shutil.which("systemd-analyze"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs systemd-analyze")
    return subprocess.run(["systemd-analyze", *words], capture_output=True, text=True)


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "pi" / BOOT, STOCK)
    return tmp_path / "pi"


def test_it_names_every_file_that_it_changes_and_runs_nothing(root, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: pytest.fail(f"ran {command}"))
    output = cabinet("install", root, "--profile", "two-sticks")

    assert [name for name in contents(root) if f"/{name}" not in output] == []
    assert (root / CONFIG).read_bytes() == profile_paths()["two-sticks"].read_bytes()
    wanted = root / "etc/systemd/system/multi-user.target.wants/cabinet.service"
    assert wanted.readlink() == Path("/", UNIT)


def test_the_service_can_read_its_configuration_whatever_the_umask(root):
    cabinet("install", root, "--profile", "mega")
    assert (root / CONFIG).stat().st_mode & 0o777 == 0o644
    assert (root / CONFIG).parent.stat().st_mode & 0o777 == 0o755


def test_systemd_accepts_the_unit_and_finds_it_hardened(root):
    cabinet("install", root)
    verified = analyze("verify", "--recursive-errors=no", *root.glob("etc/*/*/*.service"))
    assert verified.returncode == 0, verified.stderr
    scored = analyze("security", "--offline=true", "--threshold=30", root / UNIT)
    assert scored.returncode == 0, scored.stdout
    scored = analyze("security", "--offline=true", "--threshold=20", root / WEB_UNIT)
    assert scored.returncode == 0, scored.stdout


def test_the_web_service_is_off_until_it_is_turned_on_and_an_upgrade_keeps_the_choice(root):
    def is_on_after(*words):
        output = cabinet("install", root, *words)
        is_on = (root / WEB_ENABLED).exists()
        assert f"The web service is {'on' if is_on else 'off'}." in output
        return is_on

    steps = [[], ["--web"], [], ["--no-web"], []]
    assert [is_on_after(*words) for words in steps] == [False, True, True, False, False]
    assert f"\nConditionPathExists=/{WEB_ENABLED}\n" in (root / WEB_UNIT).read_text()


@pytest.mark.parametrize(
    ("variables", "options"), [([], []), (["WEB=1"], ["--web"]), (["WEB=0"], ["--no-web"])]
)
def test_the_makefile_passes_the_web_option_on(variables, options):
    show = ["make", "--eval=show:;@echo $(WEB_OPTION)", "--silent", "show", *variables]
    project = Path(__file__).parents[3]
    assert subprocess.check_output(show, cwd=project, text=True).split() == options


def test_every_group_of_the_unit_and_the_rules_is_given_to_the_user(root):
    cabinet("install", root)
    joined = re.findall(
        r"^m cabinet (\w+)", (root / "etc/sysusers.d/cabinet.conf").read_text(), re.M
    )
    unit = re.search("SupplementaryGroups=(.*)", (root / UNIT).read_text())[1].split()
    rules = re.findall(r'GROUP="(\w+)"', (root / "etc/udev/rules.d/71-cabinet.rules").read_text())
    assert set(rules) < set(unit) == set(joined)


def test_an_image_with_cabinet_in_opt_runs_that_copy(root):
    write(root / "opt/cabinet/bin/cabinet", "")
    cabinet("install", root)
    assert "\nExecStart=/opt/cabinet/bin/cabinet run\n" in (root / UNIT).read_text()


def test_installing_again_changes_nothing(root):
    cabinet("install", root, "--profile", "arcade-bonnet")
    before = contents(root)
    assert "up to date" in cabinet("install", root, "--profile", "arcade-bonnet")
    assert contents(root) == before


def test_an_upgrade_replaces_our_files_and_keeps_the_owners(root):
    cabinet("install", root, "--profile", "two-sticks")
    write(root / CONFIG, (root / CONFIG).read_text() + "[coins]\nprice = 2\n")
    write(root / "var/lib/cabinet/cabinet.db", "scores")
    before = contents(root)
    write(root / UNIT, "an older unit")

    output = cabinet("install", root, "--profile", "picade")

    assert contents(root) == before
    assert "move that file away first" in output


def test_uninstalling_leaves_only_what_is_the_owners(root):
    write(root / CONFIG, '[marquee]\nkind = "ws2812"\nwidth = 64\n')
    write(root / "var/lib/cabinet/cabinet.db", "scores")
    before = contents(root)
    cabinet("install", root, "--web")

    assert "Kept /var/lib/cabinet" in cabinet("uninstall", root)
    assert contents(root) == before
    assert "was not installed" in cabinet("uninstall", root)


def test_a_long_ws2812_marquee_gets_an_spi_buffer_for_a_whole_frame(root):
    write(root / CONFIG, '[marquee]\nkind = "ws2812"\nwidth = 64\nheight = 8\n')
    cabinet("install", root)
    size = re.search(r"bufsiz=(\d+)", (root / "etc/modprobe.d/cabinet.conf").read_text())[1]
    assert int(size) >= 64 * 8 * 12 + 121


def test_the_wizards_wiring_is_used_when_there_is_no_other(root):
    write(
        root / "var/lib/cabinet/cabinet.toml", '[inputs.a]\nkind = "joystick"\npins = { up = 8 }\n'
    )
    cabinet("install", root)
    assert "dtparam=spi=off" in (root / BOOT).read_text()
    assert (root / CONFIG).is_symlink()


def test_config_txt_is_not_created_on_other_computers(tmp_path):
    assert "There is no /boot/firmware/config.txt" in cabinet("install", tmp_path / "new")
    assert not (tmp_path / "new/boot").exists()


def test_an_unknown_profile_changes_nothing(root):
    assert "two-sticks" in cabinet("install", root, "--profile", "three-sticks", status=1)
    assert list(contents(root)) == [BOOT]


def test_an_invalid_configuration_changes_nothing(root):
    write(root / CONFIG, "[coins]\nprize = 2\n")
    assert "prize" in cabinet("install", root, status=1)
    assert sorted(contents(root)) == [BOOT, CONFIG]


@pytest.mark.parametrize("name", ["etc", "usr/local", BOOT])
def test_a_link_out_of_the_root_is_not_followed(root, tmp_path, name):
    outside = tmp_path / "outside"
    write(outside / "config.txt", STOCK)
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).unlink(missing_ok=True)
    (root / name).symlink_to(outside / "config.txt" if name == BOOT else outside)
    before = contents(tmp_path)

    assert "leads out of" in cabinet("install", root, status=1)
    assert contents(tmp_path) == before


def test_a_root_that_cannot_be_written_is_named(root):
    write(root / "etc", "a file in the way")
    assert "cabinet.service cannot be written" in cabinet("install", root, status=1)


def test_without_root_it_says_to_use_sudo(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(CabinetError, match="sudo make install"):
        system.require_root_and_systemd("install")


def test_a_copy_that_the_service_could_not_see_is_refused():
    with pytest.raises(CabinetError, match="under /opt"):
        system.require_visible_to_service(Path("/home/pi/cabinet/.venv/bin/cabinet"))
