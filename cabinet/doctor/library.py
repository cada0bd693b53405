"""Checks of the ROM library: each system's profile, emulator, core, BIOS files and ROMs."""

import os
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from msgspec import structs

from cabinet.doctor import access
from cabinet.doctor.findings import Finding, ok, problem, warning
from cabinet.doctor.snapshot import SystemSnapshot
from cabinet.emulators import compositor
from cabinet.emulators.mame_sets import check_sets
from cabinet.emulators.system import EmulatedSystem, Problem
from cabinet.library.scan import scan_system
from cabinet.library.systems import System, find_systems
from cabinet.library.titles import one_line
from drivers.events import InputKind


def check_library(snapshot: SystemSnapshot) -> Iterator[Finding]:
    """A default folder with no ROMs is left out, since the owner does not use that system."""
    findings = [
        finding
        for system in find_systems(snapshot.settings, snapshot.root)
        for finding in _check_system(snapshot, system)
    ]
    yield from findings
    if findings and not snapshot.settings.programs:  # or their check has said so
        yield from access.check_uinput(snapshot)


def _check_system(snapshot: SystemSnapshot, system: System) -> Iterator[Finding]:
    if system.emulated is None:
        fix = "Correct the profile. `cabinet config system NAME` prints a built-in one."
        yield problem(system.error, fix)
        return
    on_disk = structs.replace(system.table, folder=str(snapshot.path(system.folder)))
    scan = scan_system(replace(system, table=on_disk))
    if not (scan.roms or scan.problems or system.is_configured):
        return
    search_path = os.get_exec_path(snapshot.user.environment)
    emulated = replace(system.emulated, search_path=search_path)
    roms, title = [PurePath(rom.path) for rom in scan.roms], system.title
    findings = [problem(f"{title}: {cause}", fix) for cause, fix in emulated.problems()]
    findings += filter(None, [access.check_access(snapshot, title, _needed(emulated, roms))])
    can_run = not findings
    findings += [(warning if roms else problem)(f"{title}: {text}") for text in scan.problems]
    if not (roms or scan.problems):
        findings.append(warning(f"{title}: {system.how_to_add}"))
    warnings = [*_missing_extra_bios(snapshot, emulated, roms)]
    if can_run and roms and emulated.profile.emulator == "mame":
        warnings += _incomplete_sets(snapshot, emulated, roms)
    display = snapshot.settings.display
    if display.rotate or display.mirror:
        warnings += _missing_rotation(emulated)
    findings += [warning(one_line(f"{title}: {cause}", 500), fix) for cause, fix in warnings]
    if can_run and roms:
        yield ok(f"{title}: {_count(len(roms))} in {system.folder}, for {emulated.find_program()}.")
    yield from findings


def _needed(system: EmulatedSystem, roms: Sequence[PurePath]) -> dict[Path, int]:
    profile, folder = system.profile, Path(system.table.folder)
    files = [
        Path(system.table.profile) if system.table.profile else None,
        system.find_core(),
        *map(system.find_bios, (*profile.bios, *profile.optional_bios)),
    ]
    needed = {program: os.X_OK} if (program := system.find_program()) else {}
    folders = (folder, system.bios_folder, *(folder / rom.parent for rom in roms))
    needed |= dict.fromkeys(folders, os.R_OK | os.X_OK)
    return needed | dict.fromkeys([*filter(None, files), *(folder / rom for rom in roms)], os.R_OK)


def _missing_extra_bios(
    snapshot: SystemSnapshot, system: EmulatedSystem, roms: Sequence[PurePath]
) -> Iterator[Problem]:
    """The files that only some ROMs need, or that a wired ECS keyboard is of no use without."""
    profile, fix = system.profile, f"Copy your own to {system.bios_folder}."
    uses = Counter(name for rom in roms for name in {*profile.for_rom(rom).bios} - {*profile.bios})
    has_ecs = any(
        each.input_kind is InputKind.ECS for each in snapshot.settings.wired_inputs().values()
    )
    for name in dict.fromkeys([*uses, *(profile.optional_bios if has_ecs else ())]):
        if not system.find_bios(name):
            who = _count(uses[name]) if uses[name] else "the ECS keyboard"
            yield Problem(f"The BIOS file {name} is missing, for {who}.", fix)


def _missing_rotation(system: EmulatedSystem) -> Iterator[Problem]:
    emulator = system.emulator
    if emulator.can_rotate or system.find_compositor():
        return
    cause = f"{emulator.title} cannot rotate or mirror its picture as [display] asks"
    if emulator.runs_on_wayland:
        yield Problem(f"{cause}, since Sway is not installed.", compositor.INSTALL)
    else:
        yield Problem(f"{cause}.", "Use its own setting or the monitor's, or hide this system.")


def _incomplete_sets(
    snapshot: SystemSnapshot, system: EmulatedSystem, roms: Sequence[PurePath]
) -> list[Problem]:
    program = snapshot.path(system.find_program() or "/")
    folders = [snapshot.path(system.table.folder), snapshot.path(system.bios_folder)]
    files = [folders[0] / rom for rom in roms]
    try:
        return list(check_sets(program, files, folders, **access.process_options(snapshot)))
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = error.strerror if isinstance(error, OSError) else "it took too long"
        return [Problem(f"MAME did not check the ROMs: {reason}.", "Run `mame -verifyroms`.")]


def _count(roms: int) -> str:
    return f"{roms:,} ROM{'s' * (roms != 1)}"
