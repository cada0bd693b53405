"""What the service can see and use, with its own user and its sandbox."""

import os
from collections.abc import Mapping
from pathlib import Path
from shlex import quote
from typing import Any

from cabinet.doctor.findings import Finding, problem
from cabinet.doctor.snapshot import SystemSnapshot
from cabinet.install import system
from cabinet.text import escape_controls


def check_access(
    snapshot: SystemSnapshot, owner: str, needed: Mapping[Path, int]
) -> Finding | None:
    """The first path that the service cannot use with the access that `owner` needs."""
    for path, access in needed.items():
        target = _follow_links(snapshot, path)
        for each in dict.fromkeys((path, target)):
            if snapshot.is_installed and system.is_hidden_from_service(each):
                return problem(
                    escape_controls(f"{owner}: the service cannot see {each}."),
                    "Move it out of the home and temporary folders, to /srv for example.",
                )
            if blocked := first_denied_part(snapshot, each, access):
                name = escape_controls(str(blocked))
                return problem(
                    f"{owner}: the user {snapshot.user.name} may not use {name}.",
                    f"Run `sudo chmod {'a+rx' if access == os.X_OK else 'a+rX'} {quote(name)}`.",
                )
    return None


def first_denied_part(snapshot: SystemSnapshot, path: Path, access: int) -> Path | None:
    """The first part of `path` whose permissions deny the user access."""
    if not exists(snapshot, path):
        return None
    steps = [*((folder, os.X_OK) for folder in reversed(path.parents[:-1])), (path, access)]
    denied = (
        step for step, mode in steps if not snapshot.user.can_access(mode, snapshot.path(step))
    )
    return next(denied, None)


def exists(snapshot: SystemSnapshot, path: Path) -> bool:
    return os.path.exists(snapshot.path(path))  # noqa: PTH110 (an argument can be any text)


def process_options(snapshot: SystemSnapshot) -> dict[str, Any]:
    """Options of `subprocess.run`, so that under sudo an emulator does not read ROMs as root."""
    user = snapshot.user
    options: dict[str, Any] = {"env": user.environment}
    if os.geteuid() == 0 and user.uid != 0:
        groups = sorted(user.gids) or [user.uid]
        options |= {"user": user.uid, "group": groups[-1], "extra_groups": groups}
    return options


def check_uinput(snapshot: SystemSnapshot) -> list[Finding]:
    cause = "There is no /dev/uinput, so the controls cannot reach other programs."
    is_present = exists(snapshot, Path("/dev/uinput"))
    return [] if is_present else [problem(cause, "Run `sudo modprobe uinput`.")]


def _follow_links(snapshot: SystemSnapshot, path: Path) -> Path:
    target, root = Path(os.path.realpath(snapshot.path(path))), snapshot.root.resolve()
    return "/" / target.relative_to(root) if target.is_relative_to(root) else path
