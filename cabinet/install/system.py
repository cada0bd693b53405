"""Queries and controls the running system through systemd and udev. Not used with --root."""

import os
import subprocess
from pathlib import Path

from cabinet import paths
from cabinet.errors import CabinetError
from cabinet.install import files, library_folders

SERVICE = files.UNIT.name
WEB_SERVICE = paths.WEB_UNIT.name
_FOLDERS_HIDDEN_FROM_SERVICE = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")


def require_root_and_systemd(verb: str) -> None:
    if os.geteuid() != 0:
        raise CabinetError(f"This changes the system, and needs root: sudo make {verb}")
    if not Path("/run/systemd/system").is_dir():
        raise CabinetError("systemd is not running here. To work on an image, give --root DIR.")


def sudo_uid() -> int | None:
    """The user who ran sudo, if anyone did."""
    uid = os.environ.get("SUDO_UID", "")
    return int(uid) if uid.isdecimal() else None


def is_hidden_from_service(path: Path) -> bool:
    """Whether the unit's ProtectHome or PrivateTmp setting hides this path."""
    return any(path.is_relative_to(folder) for folder in _FOLDERS_HIDDEN_FROM_SERVICE)


def require_visible_to_service(program: Path) -> None:
    if is_hidden_from_service(program):
        raise CabinetError(
            f"The service could not run {program}, since home and temporary folders are hidden "
            "from it. Run `sudo make install`, which puts Cabinet under /opt."
        )


def apply_install() -> None:
    """Apply the users, folder permissions, modules and udev rules. The services are stopped."""
    _run("systemd-sysusers", str(files.SYSUSERS))
    # The games work if either of these fails, and `cabinet doctor` reports it.
    try_run("systemd-tmpfiles", "--create", str(library_folders.TMPFILES))
    try_run("systemctl", "restart", "systemd-modules-load.service")
    _run("udevadm", "control", "--reload")
    subsystems = ("gpio", "spidev", "i2c-dev", "misc", "input")
    _run("udevadm", "trigger", "--settle", *(f"--subsystem-match={name}" for name in subsystems))
    _run("systemctl", "daemon-reload")
    stop_services()


def start_service() -> None:
    """Start the daemon, and the web service if it is turned on."""
    if try_run("systemctl", "start", SERVICE, WEB_SERVICE).returncode:
        raise CabinetError(
            "Cabinet is installed, but its service did not start. "
            "See `sudo cabinet doctor` and `journalctl -u cabinet`."
        )


def stop_services() -> None:
    for unit in (WEB_SERVICE, SERVICE):
        if unit_properties("LoadState", unit=unit).get("LoadState") == "loaded":
            _run("systemctl", "stop", unit)


def apply_uninstall() -> None:
    """Reload systemd and udev after the files are removed, and restore the login prompt."""
    _run("systemctl", "daemon-reload")
    _run("udevadm", "control", "--reload")
    try_run("systemctl", "start", "getty@tty1.service")


def has_desktop() -> bool:
    """Whether a display manager is running, which keeps Cabinet off the screen."""
    return try_run("systemctl", "is-active", "display-manager.service").returncode == 0


def is_on_tty1() -> bool:
    """Whether starting the service would hang up the terminal that this was typed at."""
    # sudo runs its command on a terminal of its own, so check every ancestor process.
    pid = "self"
    try:
        while pid != "0":
            fields = Path("/proc", pid, "stat").read_text().rpartition(")")[2].split()
            if int(fields[4]) == os.makedev(4, 1):
                return True
            pid = fields[1]
    except OSError:
        pass
    return False


def unit_properties(*names: str, unit: str = SERVICE) -> dict[str, str]:
    """A unit's properties, from `systemctl show`. Empty if there is no systemd."""
    output = try_run("systemctl", "show", f"--property={','.join(names)}", unit).stdout
    return dict(line.partition("=")[::2] for line in output.splitlines())


def try_run(*command: str, seconds: float | None = None) -> subprocess.CompletedProcess[str]:
    """Run a command. If it cannot start, or times out after `seconds`, the result is a failure."""
    try:
        return subprocess.run(command, capture_output=True, errors="replace", timeout=seconds)
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, 127, "", f"{error}.")


def _run(*command: str) -> None:
    if (result := try_run(*command)).returncode:
        raise CabinetError(f"`{' '.join(command)}` failed: {result.stderr.strip()}")
