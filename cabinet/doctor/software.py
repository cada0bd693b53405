"""Checks of the software: the configuration, the service, the kernels and external programs."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from cabinet.building import kernels
from cabinet.doctor.findings import Finding, ok, problem, warning
from cabinet.doctor.snapshot import SystemSnapshot
from cabinet.install import system
from cabinet.settings.schema import Program
from cabinet.settings.warnings import config_warnings

_FAULTS_IN_OTHER_CHECKS = {
    *("configuration", "disk", "database"),
    *("display", "display mode", "sound", "marquee", "lamps"),
}


def check_configuration(snapshot: SystemSnapshot) -> Iterator[Finding]:
    if snapshot.config_error:
        yield problem(snapshot.config_error, "Fix the file, and run `cabinet config check FILE`.")
    elif fault := snapshot.faults.get("configuration"):
        yield problem(
            f"The daemon rejected its configuration: {fault}",
            "Fix that, and run `sudo cabinet ctl reload`.",
        )
    elif snapshot.config is None:
        yield warning(
            "There is no configuration, so only USB controls work.",
            "Run `cabinet config learn`, or `sudo cabinet install --profile NAME`.",
        )
    else:
        yield ok(f"{snapshot.config} is valid.")
        yield from map(warning, config_warnings(snapshot.settings))


def check_overrides(snapshot: SystemSnapshot) -> Iterator[Finding]:
    for key, value in snapshot.overrides.items():
        yield ok(f"{key} = {json.dumps(value, ensure_ascii=False)}, which overrides the file.")
    if not snapshot.overrides and not snapshot.state_error:
        yield ok("No setting has been changed in the service menu.")


def check_service(snapshot: SystemSnapshot) -> Iterator[Finding]:
    if snapshot.daemon_error:
        yield problem(snapshot.daemon_error)
    elif snapshot.status:
        yield ok(f"The daemon is running, and shows the {snapshot.status['screen']} screen.")
        for part, fault in snapshot.faults.items():
            if part not in _FAULTS_IN_OTHER_CHECKS and part not in snapshot.status["inputs"]:
                yield warning(f"{part}: {fault}")
    elif snapshot.is_installed:
        yield problem(
            "The service is installed, but is not running.",
            "Run `sudo systemctl start cabinet`. Its log is in `journalctl -u cabinet`.",
        )
    else:
        yield warning("The service is not installed.", "On the Pi, run `sudo make install`.")
    unit = system.unit_properties("NRestarts") if snapshot.is_installed else {}
    if restarts := int(unit.get("NRestarts", 0)):
        yield warning(
            f"The daemon has been restarted {restarts} time{'s' * (restarts > 1)}.",
            "See `journalctl -b -u cabinet` for the cause.",
        )


def check_kernels(snapshot: SystemSnapshot) -> Iterator[Finding]:
    if uncompiled := kernels.find_uncompiled(kernels.ROOT):
        yield warning(
            f"Not compiled, so the AI is slow: {', '.join(map(str, uncompiled))}.",
            "Run `sudo apt install gcc python3-dev`, and install Cabinet again.",
        )
    else:
        yield ok(f"All {len(kernels.find_kernels(kernels.ROOT))} are compiled.")


def check_programs(snapshot: SystemSnapshot) -> Iterator[Finding]:
    for program in snapshot.settings.programs:
        yield _check_program(snapshot, program)
    if snapshot.settings.programs and not snapshot.path("/dev/uinput").exists():
        yield problem(
            "There is no /dev/uinput, so the controls cannot reach other programs.",
            "Run `sudo modprobe uinput`.",
        )


def _check_program(snapshot: SystemSnapshot, program: Program) -> Finding:
    """Whether the daemon, with its own user and PATH, can run it and read its arguments."""
    user, name = snapshot.user, program.command[0]
    directory = user.directory / (program.directory or "")
    folders = [""] if "/" in name else os.get_exec_path(user.environment)
    candidates = [directory / folder / name for folder in folders]
    present = [path for path in candidates if snapshot.path(path).is_file()]
    if not present:
        searched = "" if "/" in name else f" in {':'.join(folders)}"
        return problem(
            f"{program.name}: there is no program {name}{searched}.",
            "Install it, or give its full path in `command`.",
        )
    if program.directory and not snapshot.path(directory).is_dir():
        return problem(f"{program.name}: there is no folder {directory}.", "Check `directory`.")

    found = next((p for p in present if not first_denied_part(snapshot, p, os.X_OK)), present[0])
    needed = {found: os.X_OK} | ({directory: os.X_OK} if program.directory else {})
    needed = {directory / argument: os.R_OK for argument in program.command[1:]} | needed
    for path, access in needed.items():
        if snapshot.is_installed and system.is_hidden_from_service(path):
            return problem(
                f"{program.name}: the service cannot see {path}.",
                "Move it out of the home and temporary folders, to /srv for example.",
            )
        if blocked := first_denied_part(snapshot, path, access):
            return problem(
                f"{program.name}: the user {user.name} may not use {blocked}.",
                f"Run `sudo chmod {'a+rx' if access == os.X_OK else 'a+rX'} {blocked}`.",
            )
    return ok(f"{program.name} runs {found}.")


def first_denied_part(snapshot: SystemSnapshot, path: Path, access: int) -> Path | None:
    """The first part of `path` whose permissions deny the user access."""
    if not os.path.exists(snapshot.path(path)):  # noqa: PTH110 (an argument can be any text)
        return None
    steps = [*((folder, os.X_OK) for folder in reversed(path.parents[:-1])), (path, access)]
    denied = (
        step for step, mode in steps if not snapshot.user.can_access(mode, snapshot.path(step))
    )
    return next(denied, None)
