"""Asks MAME about ROM sets: their titles, which are not games, and which lack files."""

import logging
import re
import subprocess
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from cabinet.emulators.mame import set_name
from cabinet.emulators.system import EmulatedSystem, Problem
from cabinet.settings.errors import join_words

_TIMEOUT_SECONDS = 120
_LISTED = re.compile(r'^(\w+) +"(.*)"$', re.MULTILINE)
_NOT_A_GAME = re.compile(r'<machine name="(\w+)"[^>]* is(?:bios|device)="yes"')
_VERIFIED = re.compile(r"^romset (\w+) ", re.MULTILINE)
_NOT_FOUND = re.compile(r"^(\w+) *: (\S+).* - NOT FOUND(?: \((\w+)\))?$", re.MULTILINE)
_MAX_LISTED = 5
MISSING_FILES_FIX = (
    "Use the set for this version of MAME, with its parent's set and any BIOS set beside it."
)

log = logging.getLogger(__name__)


class RomFacts(NamedTuple):
    """What an emulator knows about a system's files."""

    titles: dict[Path, str]
    not_games: set[Path]
    """The ROMs of a BIOS or a chip, which games need but nobody plays."""


def describe_roms(system: EmulatedSystem, roms: Iterable[Path]) -> RomFacts:
    """Only MAME knows anything. It takes seconds, and if it fails then nothing is known."""
    program = system.find_program() if system.profile.emulator == "mame" else None
    names = {rom: set_name(rom) for rom in roms} if program else {}
    if not (program and names):
        return RomFacts({}, set())
    titles: dict[str, str] = {}
    others: Collection[str] = ()
    try:
        titles = list_titles(program)
        if known := sorted(titles.keys() & set(names.values())):
            others = set(_NOT_A_GAME.findall(run_mame(program, ["-listxml", *known])))
    except (OSError, subprocess.TimeoutExpired) as error:
        log.warning("%s did not list its games: %s", program, type(error).__name__)
    return RomFacts(
        {rom: titles[name] for rom, name in names.items() if name in titles},
        {rom for rom, name in names.items() if name in others},
    )


def check_sets(
    program: Path, roms: Collection[Path], folders: Sequence[Path], **options: Any
) -> Iterator[Problem]:
    """Name each set that cannot be run. `folders` hold the parents' sets and the BIOS sets."""
    known = list_titles(program, **options)
    names = {rom: name for rom in roms if (name := set_name(rom)) and name in known}
    for rom in roms:
        if rom not in names:
            fix = "Give it its short name, such as pacman.zip. `mame -listfull` lists them."
            yield Problem(f"MAME has no game called {rom.name}.", fix)
    for parent, group in groupby(sorted(names, key=lambda rom: rom.parent), lambda rom: rom.parent):
        sets = {names[rom]: rom for rom in group}
        with TemporaryDirectory() as temporary:
            (links := Path(temporary)).chmod(0o755)  # MAME may run as another user
            for name, rom in sets.items():
                (links / f"{name}{rom.suffix.lower()}").symlink_to(rom)
            for number, folder in enumerate((parent, *folders)):
                (links / f"folder-{number}").symlink_to(folder)
            path = ";".join([".", *(f"folder-{number}" for number in range(1 + len(folders)))])
            arguments = ["-rompath", path, "-verifyroms", *sets]
            report = run_mame(program, arguments, cwd=links, **options)
        for name, lack in missing_files(report, sets).items():
            yield Problem(f"{sets[name].name} {lack}.", MISSING_FILES_FIX)


def missing_files(report: str, names: Iterable[str]) -> dict[str, str]:
    """Read the output of -verifyroms, and say what each incomplete set lacks."""
    found, missing = set(_VERIFIED.findall(report)), defaultdict(list)
    for name, file, other_set in _NOT_FOUND.findall(report):
        missing[name].append(f"the set {other_set}" if other_set else file)
    lacks = {name: "has none of that game's files" for name in names if name not in found}
    for name, files in missing.items():
        listed = list(dict.fromkeys(files))
        more = [f"{len(listed) - _MAX_LISTED} more"] if len(listed) > _MAX_LISTED else []
        lacks[name] = f"lacks {join_words([*listed[:_MAX_LISTED], *more], 'and')}"
    return lacks


def list_titles(program: Path, **options: Any) -> dict[str, str]:
    """The title of every set that MAME knows, by its short name."""
    return dict(_LISTED.findall(run_mame(program, ["-listfull"], **options)))


def run_mame(program: Path, arguments: list[str], **options: Any) -> str:
    """Run one of MAME's commands, and return its output. `options` are `subprocess.run`'s."""
    done: subprocess.CompletedProcess[str] = subprocess.run(
        [program, "-noreadconfig", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=_TIMEOUT_SECONDS,
        check=False,
        **options,
    )
    return done.stdout
