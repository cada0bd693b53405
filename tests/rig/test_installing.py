"""`sudo make install`, `doctor` and `sudo make uninstall`, for real."""

import pytest

from tests.rig.arcade import CONFIG
from tests.rig.board import UsbArduino
from tests.rig.guest import until

pytestmark = pytest.mark.rig

NO_SOUND = ("sound", "There is no sound output, so the cabinet is silent.")


def test_the_first_install_says_what_it_did_and_to_reboot(installed):
    for words in ("dtparam=spi=on", "the profile two-sticks", "Cabinet is running", "sudo reboot"):
        assert words in installed.transcript


def test_the_doctor_finds_a_working_cabinet_well(arcade, guest):
    guest.run("systemctl reset-failed cabinet")  # which forgets the restarts
    assert arcade.doctor() == [NO_SOUND]


def test_the_doctor_finds_what_is_wrong_for_the_services_user(arcade, guest):
    library = "/usr/lib/x86_64-linux-gnu/libGL.so.1"
    guest.run(f"systemctl stop cabinet; chmod 600 /dev/gpiochip0; mv {library} /var/tmp")
    try:
        found = dict(arcade.doctor())
    finally:
        guest.run(f"chmod 660 /dev/gpiochip0; mv /var/tmp/libGL.so.1 {library}")
        arcade.restart()

    assert found.keys() == {"service", "groups", "video", "sound"}
    assert found["groups"] == "The user cabinet may not use /dev/gpiochip0."


def test_the_doctor_asks_for_sudo_when_it_cannot_see(arcade):
    found = dict(arcade.doctor("runuser -u owner --"))
    assert found["service"] == "Permission denied: /run/cabinet/control."
    assert "pins" not in found


def test_uninstalling_gives_the_login_prompt_back_and_installing_again_loses_nothing(arcade, guest):
    arcade.ask("press", "console", "coin")
    credits, config = arcade.status()["credits"], guest.run(f"cat {CONFIG}")
    guest.write(rom := "/srv/cabinet/roms/atari2600/Kept.a26", "ROM")

    # A second name for the folder saves installing every dependency again.
    guest.run("cp -al /opt/cabinet /opt/spare; make -C /share/cabinet uninstall")
    left = guest.run("find /etc /opt /usr/local /boot -name '*cabinet*' -not -path '/opt/spare/*'")
    state = guest.attempt("systemctl is-active cabinet getty@tty1").out.split()
    boot = guest.run("cat /boot/firmware/config.txt")
    guest.run("mv /opt/spare /opt/cabinet; /opt/cabinet/bin/cabinet install --profile picade")

    assert left.split() == ["/etc/cabinet", CONFIG]
    assert state == ["inactive", "active"]
    assert "Cabinet" not in boot
    assert arcade.await_status(display="kmsdrm")["credits"] == credits > 0
    assert guest.run(f"cat {CONFIG}") == config
    assert guest.run(f"cat {rom}; rm {rom}") == "ROM"


def test_an_attached_board_is_offered_the_firmware(guest):
    uno = UsbArduino(guest, "uno")
    uno.plug()
    try:
        until(lambda: guest.attempt("test -e /dev/ttyUSB0").status == 0)
        at_a_terminal = "import pty; pty.spawn(['cabinet', 'install'])"
        said = guest.run(f'python3 -c "{at_a_terminal}"', input="n\n")
    finally:
        uno.unplug()
    assert "Flash Cabinet's firmware to /dev/ttyUSB0?" in said
    assert "Cabinet is running" in said
