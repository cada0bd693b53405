"""Checks of the software: the configuration, the service and the kernels."""

import json
from collections.abc import Iterator

from cabinet.building import kernels
from cabinet.doctor.findings import Finding, ok, problem, warning
from cabinet.doctor.snapshot import SystemSnapshot
from cabinet.install import system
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
