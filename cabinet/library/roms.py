"""A ROM as the menu lists it, and the sorted list of a system's ROMs."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import attrgetter
from string import ascii_uppercase
from typing import NamedTuple

from cabinet.errors import CabinetError
from cabinet.text import did_you_mean, escape_controls

PICTURE_TYPES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
LETTERS = f"#{ascii_uppercase}…"
"""The groups of a list, in order: digits and symbols, the Latin letters, and other scripts."""
THUMBNAIL_SIZE = (168, 140)


class Thumbnail(NamedTuple):
    """A decoded picture that fits `THUMBNAIL_SIZE`."""

    size: tuple[int, int]
    bgra: bytes
    """In the byte order that the screen blends fastest."""


class Rom(NamedTuple):
    """One game in a system's folder."""

    path: str
    """Relative to the folder."""
    title: str
    variant: str = ""
    """What tells it apart from others of the same title, such as "Europe"."""
    letter: int = 0
    """Its place in `LETTERS`."""
    picture: str = ""
    """The absolute path of its picture, if it has one."""
    details: tuple[str, ...] = ()
    """Short lines from gamelist.xml, such as "1983 · Maze"."""
    is_favourite: bool = False
    """Whether gamelist.xml marks it as a favourite."""

    @property
    def name(self) -> str:
        """Unique in its system."""
        return f"{self.title} ({self.variant})" if self.variant else self.title

    @property
    def key(self) -> str:
        """Its path in a form that can be stored, even if the file's name is not UTF-8."""
        return escape_controls(self.path)


class RomList:
    """The ROMs of one system in the order of their titles, with look-ups that need no loop."""

    def __init__(self, roms: Iterable[Rom] = ()) -> None:
        self.roms: list[Rom] = []
        self.places: dict[str, int] = {}
        """By `Rom.key`."""
        self.favourites: list[str] = []
        self.with_pictures: list[Rom] = []
        # One pass, so that the work is spread out if the ROMs arrive in batches.
        for rom in roms:
            self.places[key := rom.key] = len(self.roms)
            self.roms.append(rom)
            if rom.is_favourite:
                self.favourites.append(key)
            if rom.picture:
                self.with_pictures.append(rom)

    def select(self, keys: Iterable[str]) -> list[Rom]:
        """The ROMs with these keys, in the keys' order. Those that have gone are left out."""
        return [self.roms[self.places[key]] for key in keys if key in self.places]

    def without(self, keys: Iterable[str]) -> list[Rom]:
        places = sorted((self.places[key] for key in keys if key in self.places), reverse=True)
        roms = self.roms.copy() if places else self.roms
        for place in places:
            del roms[place]
        return roms

    def find(self, text: str) -> Rom:
        """The ROM with this path, title or file name, in any letter case."""
        wanted = text.strip().casefold()
        for name_of in (attrgetter("path"), attrgetter("name"), attrgetter("title"), _file_name):
            found = [rom for rom in self.roms if name_of(rom).casefold() == wanted]
            found = [rom for rom in found if name_of(rom) == text] or found
            if len(found) == 1:
                return found[0]
            if found:
                choices = ", ".join(f'"{rom.name}"' for rom in found[:10])
                raise CabinetError(f"{len(found)} ROMs are called {text!r}. Name one: {choices}.")
        similar = (rom.name for rom in self.roms if rom.name[:1].casefold() == wanted[:1])
        hint = did_you_mean(text, similar)
        raise CabinetError(
            f"There is no ROM called {text!r}. {hint or 'Give its title or its file name.'}"
        )


def letter_places(roms: Sequence[Rom]) -> dict[int, int]:
    """The place, in a sorted list, of the first ROM under each letter that has one."""
    places, place = {}, 0
    while place < len(roms):
        letter = roms[place].letter
        places[letter] = place
        place = bisect_left(roms, letter + 1, place, key=attrgetter("letter"))
    return places


def _file_name(rom: Rom) -> str:
    return rom.path.rpartition("/")[2]
