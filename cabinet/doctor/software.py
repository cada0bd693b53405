"""Checks of Cabinet itself: its settings, its service and its compiled parts."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from importlib import resources
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from cabinet.doctor.findings import Finding, ok, problem, warning
from cabinet.doctor.patient import Patient
from cabinet.install import system
from cabinet.settings.cautions import doubts

# Faults that another check reports.
_ELSEWHERE = {"configuration", "display", "sound", "marquee", "lamps", "disk", "database"}


def configuration(patient: Patient) -> Iterator[Finding]:
    if patient.config_error:
        yield problem(patient.config_error, "Mend the file. `cabinet config check FILE` tries it.")
    elif patient.config is None:
        yield warning(
            "There is no configuration, so only USB controls work.",
            "Run `cabinet config learn`, or `sudo cabinet install --profile NAME`.",
        )
    else:
        yield ok(f"{patient.config} is valid.")
        for doubt in doubts(patient.settings):
            yield warning(doubt, "If it misbehaves, move it to another pin.")


def overrides(patient: Patient) -> Iterator[Finding]:
    for key, value in patient.overrides.items():
        yield ok(f"{key} = {json.dumps(value, ensure_ascii=False)}, whatever the file says.")
    if not patient.overrides and not patient.state_error:
        yield ok("None has been changed in the service menu.")


def service(patient: Patient) -> Iterator[Finding]:
    if patient.daemon_error:
        yield problem(patient.daemon_error)
    elif patient.status:
        yield ok(f"The daemon is running, and shows the {patient.status['screen']} screen.")
        for part, fault in patient.faults.items():
            if part not in _ELSEWHERE and part not in patient.status["inputs"]:
                yield warning(f"{part}: {fault}")
    elif patient.is_installed:
        yield problem(
            "The service is installed, but is not running.",
            "Start it with `sudo systemctl start cabinet`. `journalctl -u cabinet` is its log.",
        )
    else:
        yield warning("The service is not installed.", "On the Pi, run `sudo make install`.")
    if patient.is_installed and (restarts := _restarts()):
        yield warning(
            f"The daemon has had to be restarted {restarts} time{'s' * (restarts > 1)}.",
            "`journalctl -b -u cabinet` says why.",
        )


def kernels(patient: Patient) -> Iterator[Finding]:
    games = Path(str(resources.files("games")))
    sources = [path for path in sorted(games.rglob("*.py")) if _is_kernel(path)]
    plain = [
        str(source.relative_to(games))
        for source in sources
        if not any(source.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)
    ]
    if plain:
        yield warning(
            f"Not compiled, so the computer thinks slowly: {', '.join(plain)}.",
            "Run `sudo apt install gcc python3-dev`, and install Cabinet again.",
        )
    else:
        yield ok(f"All {len(sources)} are compiled.")


def programs(patient: Patient) -> Iterator[Finding]:
    for program in patient.settings.programs:
        word = program.command[0]
        found = shutil.which(Path(program.directory or "", word) if "/" in word else word)
        named = [found or word, program.directory or "", *program.command[1:]]
        hidden = [name for name in named if system.is_hidden_from_service(Path(name))]
        if found is None:
            yield problem(
                f"{program.name}: there is no program {word}.",
                "Install it, or give its whole path in `command`.",
            )
        elif hidden and patient.is_installed:
            yield problem(
                f"{program.name}: the service cannot see {hidden[0]}.",
                "Move it out of the home and temporary folders, to /srv for example.",
            )
        else:
            yield ok(f"{program.name} runs {found}.")
    if patient.settings.programs and not patient.path("/dev/uinput").exists():
        yield problem(
            "There is no /dev/uinput, so the controls cannot reach other programs.",
            "Run `sudo modprobe uinput`.",
        )


def _is_kernel(path: Path) -> bool:
    with path.open("rb") as source:
        return source.readline().startswith(b"# cython:")


def _restarts() -> int:
    if not shutil.which("systemctl"):
        return 0
    asked = ["systemctl", "show", "--value", "--property=NRestarts", system.SERVICE]
    answer = subprocess.run(asked, capture_output=True, text=True).stdout.strip()
    return int(answer) if answer.isdecimal() else 0
