"""Checks of `[[programs]]`: whether the service can run each, and has the files that it needs."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from cabinet import paths
from cabinet.doctor import access
from cabinet.doctor.findings import Finding, ok, problem, warning
from cabinet.doctor.snapshot import SystemSnapshot
from cabinet.emulators import mame_sets
from cabinet.emulators.loading import builtin_profiles, load_profile
from cabinet.settings.schema import Program

_SETTINGS_TYPES = (".kbd", ".cfg", ".so")
_JZINTV_BIOS_FLAG = re.compile("-[egp]|--(execimg|gromimg|rom-path)")
_JZINTV_ECS_FLAGS = {"-s", "-s1", "--ecs", "--ecs=1"}


def check_programs(snapshot: SystemSnapshot) -> Iterator[Finding]:
    if not snapshot.settings.programs:
        return
    types = [each for name in builtin_profiles() for each in load_profile(name).extensions]
    for program in snapshot.settings.programs:
        yield from _check_program(snapshot, program, (*types, *_SETTINGS_TYPES))
    yield from access.check_uinput(snapshot)


def _check_program(
    snapshot: SystemSnapshot, program: Program, file_types: tuple[str, ...]
) -> list[Finding]:
    user, name = snapshot.user, program.command[0]
    directory = user.directory / (program.directory or "")
    folders = [""] if "/" in name else os.get_exec_path(user.environment)
    candidates = [directory / folder / name for folder in folders]
    present = [path for path in candidates if snapshot.path(path).is_file()]
    if not present:
        searched = "" if "/" in name else f" in {':'.join(folders)}"
        cause = f"{program.name}: there is no program {name}{searched}."
        return [problem(cause, "Install it, or give its full path in `command`.")]
    if program.directory and not snapshot.path(directory).is_dir():
        return [problem(f"{program.name}: there is no folder {directory}.", "Check `directory`.")]

    usable = (path for path in present if not access.first_denied_part(snapshot, path, os.X_OK))
    found = next(usable, present[0])
    values = [word.partition("=")[2] if word[:1] == "-" else word for word in program.command[1:]]
    arguments = [directory / value for value in values if value]
    needed = {found: os.X_OK} | ({directory: os.X_OK} if program.directory else {})
    if denied := access.check_access(
        snapshot, program.name, dict.fromkeys(arguments, os.R_OK) | needed
    ):
        return [denied]
    # Only a warning, since the program may look elsewhere for it, or create it.
    findings = [
        warning(f"{program.name}: there is no file {path}.", "Copy it there, or correct `command`.")
        for path in arguments
        if path.name.lower().endswith(file_types) and not access.exists(snapshot, path)
    ]
    rom_folders = [paths.ROM_FOLDERS, *(Path(each.folder) for each in snapshot.settings.library)]
    findings += [
        warning(f"{program.name}: an upload of ROMs could replace {path}.", "Move it elsewhere.")
        for path in (found, *(each for each in arguments if each.suffix.lower() in _SETTINGS_TYPES))
        if any(map(path.is_relative_to, rom_folders))
    ]
    if found.name == "jzintv":
        findings += _check_jzintv_bios(snapshot, program, directory)
    elif found.name == "mame":
        findings += _check_mame_set(snapshot, program, found, directory)
    return findings or [ok(f"{program.name} runs {found}.")]


def _check_jzintv_bios(
    snapshot: SystemSnapshot, program: Program, directory: Path
) -> Iterator[Finding]:
    has_search_path = "JZINTV_ROM_PATH" in snapshot.user.environment
    if has_search_path or any(map(_JZINTV_BIOS_FLAG.match, program.command)):
        return
    has_ecs = not _JZINTV_ECS_FLAGS.isdisjoint(program.command)
    folders = (directory, Path("/usr/local/share/jzintv/rom"))
    for name in ("exec.bin", "grom.bin", *["ecs.bin"] * has_ecs):
        if not any(access.exists(snapshot, folder / name) for folder in folders):
            fix = "Copy your own to the program's `directory`."
            yield warning(f"{program.name}: the BIOS file {name} is not in {directory}.", fix)


def _check_mame_set(
    snapshot: SystemSnapshot, program: Program, mame: Path, directory: Path
) -> list[Finding]:
    """MAME checks the game that its arguments name, in the folders that they or mame.ini give."""
    options = access.process_options(snapshot)
    if snapshot.path(directory).is_dir():
        options["cwd"] = snapshot.path(directory)
    with suppress(OSError, subprocess.TimeoutExpired):
        known = mame_sets.list_titles(snapshot.path(mame), **options)
        if names := [word for word in program.command[1:] if word in known][:1]:
            folders = [
                word
                for flag, value in pairwise(program.command)
                if flag in ("-rompath", "-rp")
                for word in (flag, value)
            ]
            arguments = ["-readconfig", *folders, "-verifyroms", *names]
            report = mame_sets.run_mame(snapshot.path(mame), arguments, **options)
            return [
                problem(f"{program.name}: the ROM set {name} {lack}.", mame_sets.MISSING_FILES_FIX)
                for name, lack in mame_sets.missing_files(report, names).items()
            ]
    return []
