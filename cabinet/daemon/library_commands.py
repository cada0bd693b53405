"""The control socket's verbs for the ROM library. The web service changes the files itself."""

import os
from contextlib import suppress
from typing import Any

from cabinet.core import uploads
from cabinet.library import uploading
from cabinet.library.library import Library
from cabinet.library.roms import PICTURE_TYPES
from cabinet.library.watcher import LibrarySystem
from cabinet.text import match_name

LIBRARY_VERBS = ("libraries", "roms", "check-upload", "check-delete", "rescan")
"""Each is a method of `LibraryCommands`."""
SCAN_WAIT_SECONDS = 10
"""How long a listing waits for a scan that was asked for, so that it shows a new upload."""


class LibraryCommands:
    """Its methods read the disk, and run on the client's thread."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def libraries(self) -> list[dict[str, Any]]:
        self._library.watcher.wait(SCAN_WAIT_SECONDS)
        return [_describe(known) for known in self._library.systems.values()]

    def roms(self, library: str) -> list[dict[str, Any]]:
        self._library.watcher.wait(SCAN_WAIT_SECONDS)
        return [
            {"title": rom.name, "file": rom.key, "picture": bool(rom.picture)}
            for rom in self._find(library).roms.roms
        ]

    def check_upload(self, library: str, name: str, size: str) -> dict[str, Any]:
        path = uploading.destination(self._find(library).system, name, size)
        return {
            "path": str(path),
            "exists": os.path.lexists(path),
            "reserve_bytes": uploads.RESERVE_BYTES,
        }

    def check_delete(self, library: str, file: str) -> dict[str, list[str]]:
        known = self._find(library)
        return {"paths": list(map(str, uploading.files_to_delete(known.system, known.roms, file)))}

    def rescan(self) -> None:
        self._library.rescan()

    def _find(self, name: str) -> LibrarySystem:
        if name.lower() not in self._library.systems:  # the first scan may not have begun
            self._library.watcher.wait(SCAN_WAIT_SECONDS)
        systems = self._library.systems
        return systems[match_name("library", name, systems)]


def _describe(known: LibrarySystem) -> dict[str, Any]:
    system, free_bytes = known.system, 0
    with suppress(OSError):  # its problems say why
        free_bytes = uploads.room_bytes(system.folder)
    return {
        "name": system.name,
        "title": system.title,
        "folder": str(system.folder),
        "games": len(known.roms.roms),
        "problems": known.problems,
        "rom_types": uploading.rom_types(system),
        "picture_types": PICTURE_TYPES,
        "max_rom_bytes": uploading.MAX_ROM_BYTES,
        "max_picture_bytes": uploading.MAX_PICTURE_BYTES,
        "free_bytes": free_bytes,
    }
