"""The doctor's checks of the ROM library, as the service's user."""

import sysconfig

import pytest

CORE = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/libretro/nestopia_libretro.so"
NES_ROM = "/srv/cabinet/roms/nes/Sub folder/Game.nes"


@pytest.fixture
def pi(pi, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(pi.root / "cache"))
    pi.write("/etc/systemd/system/cabinet.service")
    pi.write("/dev/uinput")
    return pi


def install_nes(pi):
    pi.write("/usr/bin/retroarch", mode=0o755)
    pi.write(CORE)
    pi.write(NES_ROM, "ROM")


def test_a_default_folder_is_checked_once_it_has_a_rom(pi):
    pi.write("/srv/cabinet/roms/nes/notes.txt")
    assert pi.check("library") == ""

    pi.write(NES_ROM, "ROM")
    pi.write("/bin/retroarch", mode=0o755)  # on the caller's PATH alone
    fix = "Run `sudo apt install retroarch libretro-nestopia`."
    assert pi.check("library").splitlines() == [
        f"problem: NES: The emulator retroarch is not installed. {fix}",
        f"problem: NES: The libretro core nestopia is not installed. {fix}",
    ]

    install_nes(pi)
    assert pi.check("library") == "ok: NES: 1 ROM in /srv/cabinet/roms/nes, for /usr/bin/retroarch."


@pytest.mark.parametrize("path", ["/usr/bin/retroarch", CORE, NES_ROM, NES_ROM.rpartition("/")[0]])
def test_a_file_that_the_service_may_not_use_is_named(pi, path):
    install_nes(pi)

    pi.snapshot.path(path).chmod(0o700)

    assert pi.check("library").startswith(f"problem: NES: the user cabinet may not use {path}. ")


def test_a_link_into_a_home_folder_is_reported(pi):
    install_nes(pi)

    pi.snapshot.path("/srv/cabinet/roms/nes/more").symlink_to(
        pi.write("/home/pi/a.nes", "ROM").parent
    )

    assert pi.check("library").startswith("problem: NES: the service cannot see /home/pi. Move it")


def test_missing_bios_files_and_a_rotation_that_cannot_be_followed_are_named(pi):
    install_nes(pi)
    pi.write("/usr/bin/jzintv", mode=0o755)
    pi.write("/srv/cabinet/bios/EXEC.BIN")
    for name in ("a.int", "b (ECS).int", "ecs/c.rom"):
        pi.write(f"/srv/cabinet/roms/intellivision/{name}", "ROM")
    pi.configure("[display]\nrotate = 90")

    grom, ecs, rotation, nes = pi.check("library").splitlines()

    fix = "Copy your own to /srv/cabinet/bios."
    assert grom == f"problem: Intellivision: The BIOS file grom.bin is missing. {fix}"
    assert ecs == f"warning: Intellivision: The BIOS file ecs.bin is missing, for 2 ROMs. {fix}"
    assert rotation.startswith("warning: Intellivision: jzIntv cannot rotate")
    assert rotation.endswith("Run `sudo apt install --no-install-recommends sway`.")
    assert nes.startswith("ok: NES")
    pi.write("/usr/bin/sway", mode=0o755)
    assert pi.check("library").splitlines() == [grom, ecs, nes]


def test_a_missing_folder_an_empty_one_and_a_bad_profile_are_reported(pi):
    pi.write("/usr/bin/stella", mode=0o755)
    pi.write("/usr/bin/mame", mode=0o755)
    pi.write("/srv/empty/notes.txt")
    pi.write("/etc/cabinet/snes.toml", 'title = "SNES"\ncommand = ["snes9x"]')
    pi.configure(
        '[[library]]\nsystem = "atari2600"\nfolder = "/srv/gone"\n'
        '[[library]]\nsystem = "arcade"\nfolder = "/srv/empty"\n'
        '[[library]]\nsystem = "snes"\nprofile = "/etc/cabinet/snes.toml"\n'
    )

    gone, empty, profile = pi.check("library").splitlines()

    assert gone.startswith("problem: Atari 2600: There is no folder") and "/srv/gone" in gone
    assert empty.startswith("warning: Arcade: No ROMs were found. Copy .zip or .7z files")
    assert profile.startswith("problem: ") and "snes.toml: extensions: it is missing" in profile
