"""What the checks look at: the machine, its settings, and the daemon if one is running."""

import json
import os
import pwd
import socket
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cabinet import places
from cabinet.install.files import UNIT
from cabinet.problem import Problem
from cabinet.runtime.client import ask
from cabinet.runtime.configuration import overlay
from cabinet.settings import loading
from cabinet.settings.schema import Settings
from cabinet.store import schema
from drivers.banks.hardware import Hardware

SERVICE_USER = "cabinet"
_PATIENCE = 15


@dataclass(frozen=True)
class User:
    name: str
    uid: int
    gids: frozenset[int]

    def may_use(self, device: Path) -> bool:
        """By owner, group and mode. Under sudo, trying the device would only tell of root."""
        facts = device.stat()
        if self.uid == os.geteuid():  # which counts a desktop session's ACLs too
            return os.access(device, os.R_OK | os.W_OK)
        shift = 6 if facts.st_uid == self.uid else 3 if facts.st_gid in self.gids else 0
        return facts.st_mode >> shift & 0o6 == 0o6


@dataclass
class Patient:
    state_dir: Path
    user: User
    """Whom the daemon runs as."""
    root: Path = Path("/")
    hardware: Hardware = field(default_factory=Hardware)
    config: Path | None = None
    config_error: str | None = None
    settings: Settings = field(default_factory=Settings)
    overrides: dict[str, Any] = field(default_factory=dict)
    state_error: str | None = None
    status: dict[str, Any] | None = None
    """What the running daemon says."""
    daemon_error: str | None = None
    """Why a daemon that is there could not be asked."""

    @property
    def is_installed(self) -> bool:
        return self.path(UNIT).exists()

    @property
    def faults(self) -> dict[str, str]:
        return dict(self.status["faults"]) if self.status else {}

    def path(self, name: Path | str) -> Path:
        return self.root / Path(name).relative_to("/")

    def glob(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern.lstrip("/")))

    def name_of(self, path: Path) -> Path:
        return "/" / path.relative_to(self.root)


def admit(config: Path | None, state_dir: Path, control: Path) -> Patient:
    patient = Patient(state_dir, _user(state_dir))
    try:
        patient.overrides = _overrides(state_dir / schema.FILE)
    except PermissionError:
        patient.state_error = f"{state_dir} may not be read. Run `sudo cabinet doctor`."
    except Problem as error:
        patient.state_error = str(error)
    except (sqlite3.Error, OSError, ValueError) as error:
        patient.state_error = (
            f"{state_dir / schema.FILE} cannot be read ({error}). "
            "Restart the cabinet, which then goes back to its last good copy."
        )
    with suppress(PermissionError):
        patient.config = config or places.config(state_dir)
    try:
        settings = loading.load(patient.config) if patient.config else Settings()
        patient.settings = overlay(settings, patient.overrides)
    except Problem as error:
        patient.config_error = str(error)
    try:
        patient.status = ask(control, "status", seconds=_PATIENCE) if _is_held(control) else None
    except Problem as error:
        patient.daemon_error = str(error)
    return patient


def _user(state_dir: Path) -> User:
    if state_dir == places.SERVICE_STATE:
        with suppress(KeyError):
            entry = pwd.getpwnam(SERVICE_USER)
            gids = frozenset(os.getgrouplist(SERVICE_USER, entry.pw_gid))
            return User(SERVICE_USER, entry.pw_uid, gids)
    uid = os.geteuid()
    try:
        name = pwd.getpwuid(uid).pw_name
    except KeyError:
        name = str(uid)
    return User(name, uid, frozenset({os.getegid(), *os.getgroups()}))


def _overrides(database: Path) -> dict[str, Any]:
    """Read without the store's `State`, which would create, upgrade or mend the file."""
    try:
        database.open("rb").close()
    except FileNotFoundError:
        return {}
    with closing(schema.connect_to_read(database)) as connection:
        schema.version_of(connection, database)
        rows = connection.execute("SELECT key, value FROM overrides ORDER BY key")
        return {key: json.loads(value) for key, value in rows}


def _is_held(control: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as line:
        line.setblocking(False)
        try:
            line.connect(str(control))
        except (FileNotFoundError, ConnectionRefusedError):
            return False
        except OSError:
            pass  # forbidden or full, which asking puts into words
    return True
