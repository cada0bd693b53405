"""Chooses each ROM's picture from the pictures under its system's folder."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator

from cabinet.library.roms import PICTURE_TYPES
from cabinet.library.titles import search_text, tidy_title

_SCRAPER_SUFFIX = re.compile(r"-(image|thumb|thumbnail|boxart|titleshot|marquee)$", re.IGNORECASE)
_PREFERRED = re.compile(r"image|cover|box|snap|screenshot")
_LAST_RESORT = re.compile(r"marquee|wheel|logo|back|bezel|fanart")


def folded(path: str) -> str:
    """A path as Windows and macOS compare it."""
    return unicodedata.normalize("NFC", path.casefold())


def endings(path: str) -> Iterator[str]:
    """The folded path, and then what remains as each leading folder is removed.

    A gamelist.xml from another machine has that machine's absolute paths.
    """
    parts = folded(os.path.normpath(path)).split("/")
    return ("/".join(parts[start:]) for start in range(len(parts)))


class PictureSearch:
    """`files` are the pictures' paths relative to `root`. The results are absolute, or ""."""

    def __init__(self, root: str, files: Iterable[str]) -> None:
        self._root = root
        self._by_path: dict[str, str] = {}
        self._by_stem: dict[tuple[str | None, str], str] = {}
        """By the folder, or None for any, and the folded name without its extension."""
        self._by_title: dict[str, str] = {}
        for file in sorted(files, key=_preference):
            folder, _, name = file.rpartition("/")
            stem = _SCRAPER_SUFFIX.sub("", name.rpartition(".")[0])
            self._by_path.setdefault(folded(file), file)
            self._by_stem.setdefault((folder, folded(stem)), file)
            self._by_stem.setdefault((None, folded(stem)), file)
            self._by_title.setdefault(_title_key(stem), file)
        self._by_title.pop("", None)

    def named(self, written: str, folder: str) -> str:
        """The picture that a gamelist.xml in `folder`, relative to the root, names."""
        path = os.path.normpath(os.path.join(self._root, folder, written))  # noqa: PTH118
        if path.lower().endswith(PICTURE_TYPES) and os.path.isfile(path):  # noqa: PTH113
            return path
        found = self._first(map(self._by_path.get, endings(path)))
        if not found and written.startswith(("/", "~")):  # it was copied to another folder
            stem = _SCRAPER_SUFFIX.sub("", written.rpartition("/")[2].rpartition(".")[0])
            return self._first([self._by_stem.get((None, folded(stem)))])
        return found

    def for_rom(self, path: str) -> str:
        """One of the ROM's name beside it, or else in any folder, or else one of its title."""
        folder, _, name = path.rpartition("/")
        stem = name.rpartition(".")[0]
        keys = ((place, folded(each)) for place in (folder, None) for each in (name, stem))
        found = self._first(map(self._by_stem.get, keys))
        return found or self._first([self._by_title.get(_title_key(stem))])

    def _first(self, files: Iterable[str | None]) -> str:
        return next((f"{self._root}/{file}" for file in files if file), "")


def _title_key(stem: str) -> str:
    return search_text(tidy_title(stem)).replace(" ", "")


def _preference(file: str) -> tuple[bool, bool, str]:
    """Scrapers say what a picture shows in its folder's name, or after its own."""
    folder, _, name = file.lower().rpartition("/")
    suffix = _SCRAPER_SUFFIX.search(name.rpartition(".")[0])
    kind = suffix[1] if suffix else folder
    return bool(_LAST_RESORT.search(kind)), bool(kind) and not _PREFERRED.search(kind), file
