"""Collects what the checks need: the settings, the state, and the daemon's user and status."""

import grp
import json
import os
import pwd
import shlex
import socket
import sqlite3
import struct
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from cabinet import paths
from cabinet.core.configuration import apply_overrides
from cabinet.core.faults import Fault
from cabinet.daemon.control_client import send_command
from cabinet.errors import CabinetError
from cabinet.install import files, system
from cabinet.settings import loading
from cabinet.settings.schema import Settings
from cabinet.store import schema
from drivers.banks.libraries import HardwareLibraries

_STATUS_TIMEOUT_SECONDS = 15
_SYSTEMD_DEFAULT_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin"


@dataclass(frozen=True)
class DaemonUser:
    """A user, with the environment and working directory of the daemon that it runs."""

    name: str
    uid: int
    gids: frozenset[int]
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ)
    directory: Path = field(default_factory=Path.cwd)

    def can_access(self, access: int, path: Path) -> bool:
        """Like `os.access`, but for this user. Under sudo, `os.access` would answer for root."""
        stat = path.stat()
        if self.uid == os.geteuid():  # `os.access` also honours a desktop session's ACLs
            return os.access(path, access)
        shift = 6 if stat.st_uid == self.uid else 3 if stat.st_gid in self.gids else 0
        return stat.st_mode >> shift & access == access


@dataclass
class SystemSnapshot:
    """The machine being checked. `root` holds its /proc, /sys, /dev and /etc."""

    state_dir: Path
    user: DaemonUser
    """The user that the daemon runs as, who may not be the one running this command."""
    root: Path = Path("/")
    hardware: HardwareLibraries = field(default_factory=HardwareLibraries)
    config: Path | None = None
    config_error: str | None = None
    settings: Settings = field(default_factory=Settings)
    overrides: dict[str, Any] = field(default_factory=dict)
    recent_faults: list[Fault] = field(default_factory=list)
    state_error: str | None = None
    status: dict[str, Any] | None = None
    """The daemon's status, if it is running."""
    daemon_error: str | None = None
    """Why a running daemon could not be queried."""
    word_bits: int = struct.calcsize("P") * 8
    """Python's word size. `uname` is misleading: a 32-bit Pi OS can run a 64-bit kernel."""

    @property
    def is_installed(self) -> bool:
        return self.path(files.UNIT).exists()

    @property
    def faults(self) -> dict[str, str]:
        return dict(self.status["faults"]) if self.status else {}

    def path(self, name: Path | str) -> Path:
        return self.root / Path(name).relative_to("/")

    def read(self, name: Path | str) -> str:
        """A file's text, or "" if it cannot be read."""
        try:
            return self.path(name).read_text(errors="replace")
        except OSError:
            return ""

    def glob(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern.lstrip("/")))


def take_snapshot(config: Path | None, state_dir: Path, socket_path: Path) -> SystemSnapshot:
    """Read without changing anything. Errors are recorded, for the checks to report."""
    user = service_user() if state_dir.resolve() == paths.SERVICE_STATE else None
    snapshot = SystemSnapshot(state_dir, user or _current_user())
    try:
        _read_state(snapshot)
    except PermissionError:
        snapshot.state_error = f"{state_dir} may not be read. Run `sudo cabinet doctor`."
    except CabinetError as error:
        snapshot.state_error = str(error)
    except (sqlite3.Error, OSError, ValueError) as error:
        snapshot.state_error = (
            f"{state_dir / schema.FILE} cannot be read ({error}). "
            "Restart the cabinet, which then restores its last good copy."
        )
    with suppress(PermissionError):
        snapshot.config = config or paths.config(state_dir)
    try:
        settings = loading.load(snapshot.config) if snapshot.config else Settings()
        snapshot.settings = apply_overrides(settings, snapshot.overrides)
    except CabinetError as error:
        snapshot.config_error = str(error)
    try:
        if _is_listening(socket_path):
            snapshot.status = send_command(
                socket_path, "status", timeout_seconds=_STATUS_TIMEOUT_SECONDS
            )
    except CabinetError as error:
        snapshot.daemon_error = str(error)
    return snapshot


def _current_user() -> DaemonUser:
    uid = os.geteuid()
    try:
        name = pwd.getpwuid(uid).pw_name
    except KeyError:
        name = str(uid)
    return DaemonUser(name, uid, frozenset({os.getegid(), *os.getgroups()}))


def service_user(service: str = system.SERVICE) -> DaemonUser | None:
    """The user that a unit and its drop-in files describe, or None if it does not exist."""
    names = ("User", "SupplementaryGroups", "Environment", "WorkingDirectory")
    unit = system.unit_properties(*names, unit=service)
    name = unit.get("User") or service.removesuffix(".service")
    try:
        entry = pwd.getpwuid(int(name)) if name.isdecimal() else pwd.getpwnam(name)
    except KeyError:
        return None
    gids = set(os.getgrouplist(entry.pw_name, entry.pw_gid))
    for group in unit.get("SupplementaryGroups", "").split():
        with suppress(KeyError):
            gids.add(int(group) if group.isdecimal() else grp.getgrnam(group).gr_gid)
    assignments = (word.partition("=")[::2] for word in shlex.split(unit.get("Environment", "")))
    environment = {"PATH": _SYSTEMD_DEFAULT_PATH, "HOME": entry.pw_dir} | dict(assignments)
    directory = Path("/", unit.get("WorkingDirectory", ""))
    return DaemonUser(entry.pw_name, entry.pw_uid, frozenset(gids), environment, directory)


def _read_state(snapshot: SystemSnapshot) -> None:
    """Read without the store's `State`, which would create, upgrade or repair the file."""
    database = snapshot.state_dir / schema.FILE
    try:
        database.open("rb").close()
    except FileNotFoundError:
        return
    with closing(schema.connect_to_read(database)) as connection:
        schema.version_of(connection, database)
        rows = connection.execute("SELECT key, value FROM overrides ORDER BY key")
        snapshot.overrides = {key: json.loads(value) for key, value in rows}
        for (faults,) in connection.execute("SELECT value FROM machine WHERE key='recent_faults'"):
            with suppress(msgspec.DecodeError):  # the daemon starts a new list too
                snapshot.recent_faults = msgspec.json.decode(faults, type=list[Fault])


def _is_listening(socket_path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.setblocking(False)
        try:
            connection.connect(str(socket_path))
        except (FileNotFoundError, ConnectionRefusedError):
            return False
        except OSError:
            pass  # no permission, or a full backlog: the status request will report it
    return True
