"""Default locations of the configuration file, the state directory and the control socket.

Each is the system service's if that is installed, and otherwise the current user's.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

SERVICE_CONFIG = Path("/etc/cabinet/cabinet.toml")
SERVICE_STATE = Path("/var/lib/cabinet")
SERVICE_SOCKET = Path("/run/cabinet/control")
WEB_UNIT = Path("/etc/systemd/system/cabinet-web.service")
WEB_ENABLED = SERVICE_STATE / "web-enabled"
"""Exists while the owner has the web service turned on. Its unit starts only then."""
ROM_FOLDERS = Path("/srv/cabinet/roms")
"""The installer makes a folder in it for each built-in system."""
BIOS_FOLDER = Path("/srv/cabinet/bios")
WIZARD_CONFIG = "cabinet.toml"
"""In the state directory. `SERVICE_CONFIG` is a link to it, unless the owner has a file there."""
TRANSFERS = ".transfers"
"""In the state directory. It holds files on their way to or from the control socket."""
REBOOT_PENDING = Path("/run/cabinet-reboot-pending")
"""Exists from when the installer changes config.txt until the next boot."""


def state_dir() -> Path:
    """The default state directory."""
    return SERVICE_STATE if SERVICE_STATE.is_dir() else user_state_dir()


def user_state_dir() -> Path:
    """The current user's state directory."""
    return platformdirs.user_state_path("cabinet")


def user_config() -> Path:
    """The current user's configuration file, which need not exist."""
    return platformdirs.user_config_path("cabinet") / "cabinet.toml"


def socket() -> Path:
    """The default control socket."""
    # systemd makes this folder when it starts the service, and removes it afterwards.
    return SERVICE_SOCKET if SERVICE_SOCKET.parent.is_dir() else user_socket()


def user_socket() -> Path:
    """The control socket of a daemon that the current user runs."""
    runtime_dir = os.environ.get("XDG_RUNTIME_DIR")
    if runtime_dir and Path(runtime_dir).is_dir():
        return Path(runtime_dir, "cabinet", "control")
    # A socket's whole path must fit in 107 bytes.
    if len(os.fsencode(path := user_state_dir() / "control")) < 100:
        return path
    return Path(tempfile.gettempdir(), f"cabinet-{os.getuid()}", "control")


def config(state: Path) -> Path | None:
    """The configuration file that every command reads by default, if there is one."""
    return next((path for path in _config_candidates(state) if path.exists()), None)


def config_to_write(state: Path) -> Path:
    """The configuration file in use or, if there is none, the wizard's."""
    return config(state) or state / WIZARD_CONFIG


def is_wizard_config(path: Path, state: Path) -> bool:
    """Whether this is the file that the on-screen wizard writes, or a link to it."""
    return os.path.realpath(path) == os.path.realpath(state / WIZARD_CONFIG)


def _config_candidates(state: Path) -> Iterator[Path]:
    is_service = state == SERVICE_STATE
    # A wizard's file belongs to its own state directory, even if `SERVICE_CONFIG` links to it.
    if is_service or not is_wizard_config(SERVICE_CONFIG, SERVICE_STATE):
        yield SERVICE_CONFIG
    # The service cannot see the user's home, so a command that works on its state must not either.
    if not is_service:
        yield user_config()
    yield state / WIZARD_CONFIG


def copy_permissions(original: Path, replacement: Path) -> None:
    """Give a file the mode and owner of the one that it will replace, if there is one.

    Otherwise a file that root rewrites could become unreadable to the service.
    """
    # Only root can give a file away, and the boot partition's FAT has neither modes nor owners.
    with suppress(FileNotFoundError, PermissionError):
        shutil.copymode(original, replacement)
        os.chown(replacement, original.stat().st_uid, original.stat().st_gid)
