"""Finds the ROMs of one system, with their titles and pictures. It can take seconds."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cabinet.library import gamelist, titles
from cabinet.library.folders import FolderListing, list_folder
from cabinet.library.gamelist import GamelistEntry
from cabinet.library.known_titles import known_titles
from cabinet.library.picture_search import PictureSearch, endings, folded
from cabinet.library.roms import PICTURE_TYPES, Rom
from cabinet.library.stamps import Stamp, stamp_of
from cabinet.library.systems import System
from cabinet.text import UnreadableFileError

MAX_PROBLEMS = 20
_OTHER_MACHINE = re.compile(r"/|~|\.\./|%|[A-Za-z]:/")
"""The start of a path that is not relative to its gamelist.xml."""


class Scan(NamedTuple):
    """What a system's folder held."""

    roms: list[Rom]
    """In the order of the menu."""
    problems: list[str]
    """Each names a folder or a file that could not be read, and the fix."""
    stamps: dict[str, Stamp]
    """The scan is out of date once any of these paths has another stamp."""
    is_settled: bool
    """False if files were still changing."""


def scan_system(system: System) -> Scan:
    """List a system's ROMs. Nothing in its folder is written, and no ROM is opened."""
    root, rom_types = str(system.folder), system.rom_types
    types = (*rom_types, *PICTURE_TYPES)
    listing = list_folder(
        root, lambda name: name.lower().endswith(types) or name.lower() == gamelist.FILE_NAME
    )
    files = [file for file in listing.files if file.lower().endswith(rom_types)]
    known = known_titles(system.emulated, files) if system.emulated else {}
    files = [file for file in files if file in known]
    entries = _read_gamelists(root, listing, files)
    pictures = PictureSearch(
        root, (file for file in listing.files if file.lower().endswith(PICTURE_TYPES))
    )
    roms = titles.with_variants(
        _describe(file, known[file], entries.get(file), pictures)
        for file in files
        if file not in entries or not entries[file].is_hidden
    )
    roms.sort(key=titles.sort_key)
    problems = [titles.one_line(problem, 500) for problem in listing.problems[:MAX_PROBLEMS]]
    return Scan(roms, problems, listing.stamps, listing.is_settled)


def _describe(
    file: str, known_title: str, entry: GamelistEntry | None, pictures: PictureSearch
) -> tuple[Rom, Sequence[str]]:
    """Return the ROM, and the tags that may tell it apart from another of its title."""
    stem = file.rpartition("/")[2].rpartition(".")[0]
    # EmulationStation stores the file's own name for a game that was not scraped.
    name = entry.name if entry and entry.name != stem else ""
    title = titles.tidy_title(name or known_title or stem)
    tags = titles.tags_of(name) or titles.tags_of(known_title or stem)
    named = (pictures.named(written, entry.folder) for written in entry.pictures) if entry else ()
    picture = next(filter(None, named), "") or pictures.for_rom(file)
    rom = Rom(file, title, letter=titles.letter_of(title), picture=picture)
    if entry:
        rom = rom._replace(details=entry.details, is_favourite=entry.is_favourite)
    return rom, tags


def _read_gamelists(
    root: str, listing: FolderListing, roms: Sequence[str]
) -> dict[str, GamelistEntry]:
    """The entry of each ROM that has one. A list in a subfolder overrides one above it."""
    exact = set(roms)
    by_path = {folded(rom): rom for rom in roms}
    entries: dict[str, GamelistEntry] = {}
    moved: dict[str, GamelistEntry] = {}
    for file in listing.files:
        folder, _, name = file.rpartition("/")
        if name.lower() != gamelist.FILE_NAME:
            continue
        path = f"{root}/{file}"
        listing.stamps[path] = stamp_of(path)
        try:
            for entry in gamelist.read_gamelist(Path(path), folder):
                relative = str(Path(folder, entry.path))
                is_elsewhere = _OTHER_MACHINE.match(entry.path)
                spellings = endings(entry.path) if is_elsewhere else [folded(relative)]
                if relative in exact:
                    entries[relative] = entry
                elif rom := next(filter(None, map(by_path.get, spellings)), None):
                    moved[rom] = entry
        except UnreadableFileError as error:
            listing.problems.append(f"{path}: {error}")
    return moved | entries
