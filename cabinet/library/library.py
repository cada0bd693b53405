"""The library as the screens use it: the systems, and the favourite, recent and hidden ROMs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from cabinet.core.configuration import Configuration
from cabinet.errors import CabinetError
from cabinet.library.roms import Rom, letter_places
from cabinet.library.thumbnails import Thumbnails
from cabinet.library.watcher import LibrarySystem, LibraryWatcher
from cabinet.store.state import State
from cabinet.text import match_name

MAX_RECENT = 20
SCAN_WAIT_SECONDS = 25
_GROUP = "library"


class RomMarks(msgspec.Struct, frozen=True, omit_defaults=True):
    """What is stored for one system, by `Rom.key`. It is kept when a ROM or its drive is absent."""

    favourites: dict[str, bool] = {}
    """False overrides a gamelist.xml."""
    recent: tuple[str, ...] = ()
    """The latest first."""
    hidden: frozenset[str] = frozenset()


class RomViews(NamedTuple):
    """The lists that players see of one system. None has a hidden ROM."""

    all: Sequence[Rom]
    favourites: Sequence[Rom]
    recent: Sequence[Rom]
    favourite_keys: frozenset[str]
    letters: Mapping[int, int]
    """The `letter_places` of `all`."""


class Library:
    """Use it on the frame loop's thread, except where a method says otherwise.

    With `in_background`, nothing is read until `start`, and no method waits for a disk.
    """

    def __init__(
        self, state: State, configuration: Configuration, in_background: bool = False
    ) -> None:
        self._state, self._configuration = state, configuration
        self.thumbnails = Thumbnails(in_background)
        self.watcher = LibraryWatcher(in_background, on_scan=self.thumbnails.forget_changed)
        self._marks: dict[str, RomMarks] = {}
        self._views: dict[str, tuple[LibrarySystem, RomMarks, RomViews]] = {}

    @property
    def systems(self) -> Mapping[str, LibrarySystem]:
        """Every system by name, even one that is empty or switched off. Any thread may read it."""
        return self.watcher.systems

    @property
    def offered(self) -> dict[str, LibrarySystem]:
        """The systems in the menu."""
        off, systems = self._configuration.settings.games.off, self.systems.items()
        return {name: known for name, known in systems if known.is_listed and name not in off}

    def titles(self) -> dict[str, str]:
        """The title of each listed system, whether it is on or off."""
        return {name: known.system.title for name, known in self.systems.items() if known.is_listed}

    def apply_settings(self) -> None:
        configuration = self._configuration
        self.watcher.configure(configuration.settings, not configuration.simulated)

    def reload_state(self) -> None:
        """Forget the marks, since a backup has been restored."""
        self._marks.clear()

    def rescan(self) -> None:
        """Scan every folder again. Any thread may call it."""
        self.watcher.rescan()

    def close(self) -> None:
        self.watcher.close()
        self.thumbnails.close()

    def find(self, text: str) -> tuple[str, Rom | None] | None:
        """The system that "nes" names and the ROM in "nes/Deep Cave", or None for no such system.

        It waits for a scan, so the frame loop must not call it.
        """
        name, _, rom = text.partition("/")
        is_current = self.watcher.wait(SCAN_WAIT_SECONDS)
        if rom:
            match_name("system", name, self.systems)
        if (known := self.systems.get(name := name.lower())) is None:
            return None
        if not rom:
            return name, None
        if not (known.is_scanned or is_current):
            raise CabinetError(f"{known.system.folder} is still being scanned. Try again soon.")
        if known.problems and not known.roms.roms:
            raise CabinetError(" ".join(known.problems))
        return name, known.roms.find(rom)

    def views(self, known: LibrarySystem) -> RomViews:
        """The same object is returned until the ROMs or their marks change."""
        name = known.system.name
        marks, cached = self.marks(name), self._views.get(name)
        if cached is None or cached[0] is not known or cached[1] is not marks:
            self._views[name] = cached = known, marks, _make_views(known, marks)
        return cached[2]

    def marks(self, system: str) -> RomMarks:
        if system not in self._marks:
            try:
                stored = self._state.group(_GROUP).get(system, {})
                self._marks[system] = msgspec.convert(stored, RomMarks)
            except msgspec.ValidationError:
                self._marks[system] = RomMarks()
        return self._marks[system]

    def set_favourite(self, system: str, rom: Rom, is_favourite: bool) -> None:
        marks = self.marks(system)
        favourites = marks.favourites | {rom.key: is_favourite}
        if not (is_favourite or rom.is_favourite):
            del favourites[rom.key]
        self._store(system, replace(marks, favourites=favourites))

    def toggle_hidden(self, system: str, rom: Rom) -> None:
        marks = self.marks(system)
        self._store(system, replace(marks, hidden=marks.hidden ^ {rom.key}))

    def record_play(self, system: str, rom: Rom) -> None:
        self._state.count(f"systems:{system}")
        marks = self.marks(system)
        recent = tuple(dict.fromkeys((rom.key, *marks.recent)))[:MAX_RECENT]
        self._store(system, replace(marks, recent=recent))

    def _store(self, system: str, marks: RomMarks) -> None:
        self._marks[system] = marks
        self._state.change_group(_GROUP, system, msgspec.to_builtins(marks))


def _make_views(known: LibrarySystem, marks: RomMarks) -> RomViews:
    roms, hidden = known.roms, marks.hidden
    marked = dict.fromkeys(roms.favourites, True) | marks.favourites
    keys = {key for key, is_favourite in marked.items() if is_favourite and key in roms.places}
    return RomViews(
        all=(visible := roms.without(hidden)),
        letters=letter_places(visible),
        favourites=roms.select(sorted(keys - hidden, key=roms.places.__getitem__)),
        recent=roms.select(key for key in marks.recent if key not in hidden),
        favourite_keys=frozenset(keys),
    )
