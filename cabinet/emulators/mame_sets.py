"""Asks MAME about ROM sets: their titles, which are not games, and which lack files."""

import logging
import re
import subprocess
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from cabinet.emulators.mame import set_name
from cabinet.emulators.system import EmulatedSystem

_TIMEOUT_SECONDS = 120
_LISTED = re.compile(r'^(\w+) +"(.*)"$', re.MULTILINE)
_NOT_A_GAME = re.compile(r'<machine name="(\w+)"[^>]* is(?:bios|device)="yes"')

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


def list_titles(program: Path, **options: Any) -> dict[str, str]:
    """The title of every set that MAME knows, by its short name."""
    return dict(_LISTED.findall(run_mame(program, ["-listfull"], **options)))


def run_mame(program: Path, arguments: list[str], **options: Any) -> str:
    """Run one of MAME's commands, and return its output. `options` are `subprocess.run`'s."""
    return subprocess.run(
        [program, "-noreadconfig", *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=_TIMEOUT_SECONDS,
        check=False,
        **options,
    ).stdout
