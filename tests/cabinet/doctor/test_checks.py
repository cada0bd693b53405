"""Each check, on a folder that stands for a Pi. The rig runs the doctor on a real kernel."""

import grp
import os
import shutil
from types import SimpleNamespace

import pytest

from cabinet.doctor import CHECKS, examine, outputs, software
from cabinet.doctor.patient import Patient, User
from cabinet.install import boot
from cabinet.settings import loading, translate
from drivers.clock import MonotonicClock
from drivers.mocks.hardware import MockHardware
from drivers.mocks.timeline import Timeline

STICK = '[inputs.stick1]\nkind = "joystick"\npins = { up = 5, fire = 26 }\n'
STRANGER = 54_321


class Pi:
    def __init__(self, root):
        self.root = root
        self.patient = Patient(root / "state", User("cabinet", STRANGER, frozenset()), root)

    def put(self, name, text="", mode=0o666):
        path = self.patient.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(mode)
        return path

    def configure(self, text):
        self.patient.config = self.put("/etc/cabinet/cabinet.toml", text)
        self.patient.settings = loading.parse(text, "")
        wiring = translate.wiring(self.patient.settings)
        self.patient.hardware = MockHardware(wiring, Timeline(MonotonicClock()))

    def running(self, **status):
        usual = {"screen": "menu", "display": "kmsdrm", "inputs": {}, "faults": {}}
        self.patient.status = usual | status

    def check(self, name):
        found = CHECKS[name](self.patient)
        return "\n".join(f"{f.status}: {f.detail} {f.cure or ''}".strip() for f in found)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """Its commands are those in its own /bin."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for variable in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(outputs, "KMSDRM_LIBRARIES", {})
    monkeypatch.setattr("pygame.IS_CE", True, raising=False)
    return Pi(tmp_path)


def test_a_device_of_a_group_that_the_user_lacks(pi):
    device = pi.put("/dev/gpiochip0", mode=0o660)
    if os.geteuid() == 0:
        os.chown(device, -1, next(group.gr_gid for group in grp.getgrall() if group.gr_gid))
    assert "may not use /dev/gpiochip0" in pi.check("groups")
    assert f"usermod -aG {device.group()} cabinet" in pi.check("groups")

    pi.patient.user = User("cabinet", STRANGER, frozenset({device.stat().st_gid}))
    assert pi.check("groups").startswith("ok")


def test_a_device_with_no_group_needs_the_rules(pi):
    pi.put("/dev/uinput", mode=0o600)
    assert "sudo cabinet install" in pi.check("groups")


@pytest.mark.parametrize("backend", ["gpiod", "rpi-gpio"])
def test_a_pin_held_by_another_program_is_named(pi, backend):
    pi.configure(STICK)
    assert pi.check("pins") == "ok: Working: stick1."
    (chip,) = pi.patient.hardware.chips.values()
    assert chip.consumers == {}

    chip.consumers[26] = "retrogame"
    pi.patient.settings = loading.parse(f'[boards.pi]\nbackend = "{backend}"\n{STICK}', "")
    assert pi.check("pins").startswith("problem: GPIO26 is held by retrogame.")


def test_a_missing_board_is_reported_once_with_the_drivers_cure(pi):
    pi.configure(loading.ready_made()["mega"].read_text())
    pi.patient.hardware.wires["panel"].plugged = False
    assert pi.check("pins").count("No USB serial port is present. Plug the board in.") == 1


def test_a_running_daemon_is_asked_and_its_pins_left_alone(pi):
    pi.configure(STICK + '[inputs.b]\nkind = "switches"\npins = { coin = 4 }')
    pi.patient.hardware = None
    inputs = {"stick1": "ok", "b": "lost", "keyboard@1-1": "ok"}
    pi.running(inputs=inputs, faults={"b": "It is gone. Bring it back.", "stick1.up": "Stuck."})

    assert pi.check("pins") == "problem: It is gone. Bring it back.\nok: Working: stick1."
    assert pi.check("usb") == "ok: Working: keyboard@1-1."
    assert "warning: stick1.up: Stuck." in pi.check("service")


def test_the_screen_needs_a_driver_a_cable_and_its_libraries(pi, monkeypatch):
    assert "vc4-kms-v3d" in pi.check("video")
    pi.put("/dev/dri/card1")
    pi.put("/sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")
    assert "No screen is plugged in" in pi.check("video")
    pi.put("/sys/class/drm/card1-HDMI-A-2/status", "connected\n")
    assert pi.check("video").startswith("ok")

    pi.running()
    monkeypatch.setattr(outputs, "KMSDRM_LIBRARIES", {"libabsent.so.1": "libgl1"})
    assert "sudo apt install libgl1" in pi.check("video")


def test_a_driver_that_shows_nothing_is_no_picture(pi):
    pi.running(display="offscreen")
    assert pi.check("video").startswith("warning: The video driver is offscreen")


def test_upstream_pygame_has_no_kmsdrm(pi, monkeypatch):
    monkeypatch.delattr("pygame.IS_CE")
    assert "pygame-ce" in pi.check("video")


def test_sound(pi):
    assert "no sound output" in pi.check("sound")
    pi.put("/dev/snd/pcmC0D0p")
    assert pi.check("sound").startswith("ok")
    pi.configure("[sound]\nvolume = 0")
    assert "The volume is 0" in pi.check("sound")


def test_a_marquee_needs_spi(pi):
    pi.configure('[marquee]\nkind = "max7219"\nspi_device = 1')
    assert "no /dev/spidev0.1" in pi.check("marquee")


@pytest.mark.parametrize(
    ("alarm", "throttled", "expected"),
    [
        (None, None, "ok: Not measured"),
        ("0", None, "ok: There is no under-voltage now"),
        ("1", None, "problem: The supply's voltage is too low"),
        ("0", "0x0", "ok: There has been no under-voltage"),
        ("0", "0x50005", "problem: The supply's voltage is too low"),
        ("0", "0x50000", "warning: There has been under-voltage"),
        ("0", "0x80000", "warning: The Pi has slowed down for heat"),
    ],
)
def test_the_supply(pi, alarm, throttled, expected):
    pi.put("/sys/class/hwmon/hwmon0/name", "cpu_thermal\n")
    if alarm:
        pi.put("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
        pi.put("/sys/class/hwmon/hwmon1/in0_lcrit_alarm", f"{alarm}\n")
    if throttled:
        pi.put("/bin/vcgencmd", f"#!/bin/sh\necho throttled={throttled}\n", 0o755)
    assert expected in pi.check("power")


def test_an_uncompiled_kernel_is_named(pi, monkeypatch):
    pi.put("/games/a/search.py", "# cython: language_level=3\n")
    pi.put("/games/a/rules.py", "import cython\n")
    monkeypatch.setattr(software.resources, "files", lambda package: pi.root / package)
    assert "thinks slowly: a/search.py." in pi.check("kernels")
    pi.put(f"/games/a/search{software.EXTENSION_SUFFIXES[0]}")
    assert pi.check("kernels") == "ok: All 1 are compiled."


def test_wiring_that_changed_since_the_install(pi):
    pi.put("/etc/systemd/system/cabinet.service")
    lines = boot.lines_for(pi.patient.settings)
    pi.put("/boot/firmware/config.txt", boot.with_block(b"", lines).decode())
    assert pi.check("boot").startswith("ok")
    pi.configure(loading.ready_made()["picade"].read_text())
    assert "set up for other wiring" in pi.check("boot")
    assert "picade.dtbo" in pi.check("boot")


def test_a_service_that_is_down_or_keeps_dying(pi):
    pi.put("/etc/systemd/system/cabinet.service")
    pi.put("/bin/systemctl", "#!/bin/sh\necho 7\n", 0o755)
    assert "installed, but is not running" in pi.check("service")
    assert "restarted 7 times" in pi.check("service")


def test_programs_that_the_service_could_not_run(pi):
    pi.put("/etc/systemd/system/cabinet.service")
    pi.configure(
        '[[programs]]\nname = "A"\ncommand = ["jzintv"]\n'
        '[[programs]]\nname = "B"\ncommand = ["/bin/sh", "/home/pi/game.rom"]\n'
    )
    found = pi.check("programs")
    assert "A: there is no program jzintv" in found
    assert "B: the service cannot see /home/pi/game.rom" in found
    assert "modprobe uinput" in found


def test_a_disk_that_is_nearly_full(pi, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=3_000_000))
    assert "only 3 MB free" in pi.check("disk")


def test_a_check_that_fails_does_not_stop_the_rest(pi):
    pi.configure("[usb]\nothers = false")
    pi.put("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    findings = dict(examine(pi.patient))
    assert "could not be checked" in findings["power"].detail
    assert "disk" in findings
