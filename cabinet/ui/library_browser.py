"""Moves through one system's ROMs, from any device. `library_view` draws it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

from cabinet.library import titles
from cabinet.library.library import RomViews
from cabinet.library.roms import LETTERS, Rom, letter_places
from cabinet.library.watcher import LibrarySystem
from cabinet.ui.screen import ScreenContext
from games.kit import sounds
from games.kit.actions import Action, DeviceKind, Digit, Key, Point, Press, Step
from games.kit.menu import Choice, Menu, Option, confirms, step_of

ROWS = 13
NEW_ROWS_PER_TICK = 4
"""After a jump the rows appear in turn, since a page of new text is too much for one frame."""
STRIP_TOP, STRIP_HEIGHT = 47, 20
TYPING_MICROSECONDS = 1_200_000
"""Keys that follow each other this closely spell one title."""
REPEATS_BEFORE_PAGING = 20
"""A stick that is held for this many steps then moves a page at a time."""
STEER_HINT = "▲▼ Game\n◀▶ Letter"
PHONE_LETTERS = dict(enumerate(("ABC", "DEF", "GHI", "JKL", "MNO", "PQRS", "TUV", "WXYZ"), 2))


class Shortlist(Enum):
    """A list that comes before the letters."""

    FAVOURITES = "Favourites"
    RECENT = "Recently played"


Tab = Shortlist | int
"""A shortlist, or a place in `LETTERS`."""

TAB_SPANS: dict[Tab, tuple[int, int]] = {
    Shortlist.FAVOURITES: (14, 26),
    Shortlist.RECENT: (40, 26),
    **{letter: (74 + 14 * letter, 14) for letter in range(len(LETTERS))},
}
"""The left edge and the width of each tab in the strip."""


class _RomOptions(Sequence[Option]):
    """Makes an option only when the menu reads it."""

    def __init__(self, roms: Sequence[Rom]) -> None:
        self._roms = roms

    def __len__(self) -> int:
        return len(self._roms)

    def __getitem__(self, index: Any) -> Any:
        return Option(self._roms[index].key, self._roms[index].name)


class RomBrowser:
    """A list with a strip of tabs. Up and down choose a ROM, and left and right a tab.

    For the operator, it lists hidden ROMs too, and has no shortlists.
    """

    def __init__(
        self, context: ScreenContext, known: LibrarySystem, for_operator: bool = False
    ) -> None:
        self._library, self._play = context.library, context.feedback.play
        self.system, self.for_operator = known.system.name, for_operator
        self.menu = Menu(self._play, x=14, y=78, width=268, rows=ROWS)
        self.menu.row_height = 19
        self.shortlist: Shortlist | None = None
        self.known = known
        self.views: RomViews = self._library.views(self.known)
        self.roms: Sequence[Rom] = ()
        self.letters: Mapping[int, int] = {}
        """The place of the first ROM under each letter that has one."""
        self._typed, self._typed_microseconds = "", -TYPING_MICROSECONDS
        self._repeats = 0
        self.rows_shown = 0
        self._shown_from: tuple[Shortlist | None, int] = None, 0
        self._load()

    @property
    def selected(self) -> Rom | None:
        return self.roms[self.menu.index] if self.roms else None

    @property
    def tab(self) -> Tab | None:
        return self.shortlist or (self.selected.letter if self.selected else None)

    @property
    def tabs(self) -> list[Tab]:
        return [*(() if self.for_operator or not self.letters else Shortlist), *self.letters]

    def tick(self) -> None:
        self.known = self._library.systems.get(self.system, self.known)
        if (views := self._library.views(self.known)) is not self.views:
            self.views = views
            self._load()
        self.menu.step()
        shortlist, first = self._shown_from
        if shortlist is not self.shortlist or abs(self.menu.first - first) > NEW_ROWS_PER_TICK:
            self.rows_shown = 0
        self._shown_from = self.shortlist, self.menu.first
        self.rows_shown = min(ROWS, self.rows_shown + NEW_ROWS_PER_TICK)
        if self.roms:
            nearby = (self.roms[(self.menu.index + step) % len(self.roms)] for step in (0, 1, -1))
            self._library.thumbnails.request([rom.picture for rom in nearby])

    def handle(self, action: Action) -> Choice | None:
        """Return the menu's choice, if the action makes one."""
        dx, dy = step_of(action) or (0, 0)
        if isinstance(action, Step):
            self._repeats = self._repeats + 1 if action.repeat else 0
        is_held = isinstance(action, Step) and action.repeat
        if isinstance(action, Key) and self._handle_key(action):
            return None
        if isinstance(action, Press) and self._typed[-1:] == " " and self._is_typing(action, 1):
            return None  # the space bar is also FIRE
        if isinstance(action, Digit) and action.device.kind is DeviceKind.HAND:
            self._open_phone_letter(action.number)
        elif isinstance(action, Point) and 0 <= action.y - STRIP_TOP < STRIP_HEIGHT:
            for tab in self.tabs if confirms(action) else ():
                if 0 <= action.x - TAB_SPANS[tab][0] < TAB_SPANS[tab][1]:
                    self._change_tab(tab)
        elif dx and not dy:
            self._step_tab(dx, wraps=not is_held)
        elif dy and is_held:
            self._move_by(dy * (ROWS if self._repeats > REPEATS_BEFORE_PAGING else 1))
        else:
            return self.menu.handle(action)
        return None

    def open_tab(self, tab: Tab) -> None:
        self.shortlist = tab if isinstance(tab, Shortlist) else None
        self._set_roms()
        self._show_at_top(0 if isinstance(tab, Shortlist) else self.letters.get(tab, 0))

    def select(self, rom: Rom) -> bool:
        """Select a ROM if the current list has it, and return whether it does."""
        if self.shortlist:
            place = next((n for n, each in enumerate(self.roms) if each.path == rom.path), None)
        else:
            place = self._place_among_all(rom)
        if place is not None:
            row = self.menu.index - self.menu.first
            self._show_at_top(max(0, place - row))
            self.menu.index = place
            self.menu.select(place)
            self.menu.bar.jump(self.menu.bar.target)
        return place is not None

    def _place_among_all(self, rom: Rom) -> int | None:
        places = self.known.roms.places
        if (wanted := places.get(rom.key)) is None:
            return None
        place = bisect_left(self.roms, wanted, key=lambda each: places[each.key])
        return place if self.roms[place : place + 1] and self.roms[place].path == rom.path else None

    def _load(self) -> None:
        """Take the latest lists, and keep the selection if its ROM is still there."""
        selected = self.selected
        self.letters = letter_places(self._everything) if self.for_operator else self.views.letters
        self._set_roms()
        if selected:
            self.select(selected)

    @property
    def _everything(self) -> Sequence[Rom]:
        return self.known.roms.roms if self.for_operator else self.views.all

    def _set_roms(self) -> None:
        lists = {Shortlist.FAVOURITES: self.views.favourites, Shortlist.RECENT: self.views.recent}
        self.roms = lists[self.shortlist] if self.shortlist else self._everything
        self.menu.options = _RomOptions(self.roms)

    def _show_at_top(self, place: int) -> None:
        self.menu.index = self.menu.first = place
        self.menu.select(place)
        self.menu.bar.jump(self.menu.bar.target)

    def _change_tab(self, tab: Tab) -> None:
        self.open_tab(tab)
        self._play(sounds.CHANGE)

    def _step_tab(self, step: int, wraps: bool) -> None:
        if (tabs := self.tabs) and self.tab in tabs:
            place = tabs.index(self.tab) + step
            if wraps or 0 <= place < len(tabs):
                self._change_tab(tabs[place % len(tabs)])

    def _move_by(self, rows: int) -> None:
        """It stops at the ends, so that a held stick does not overshoot them."""
        place = min(max(self.menu.index + rows, 0), len(self.roms) - 1)
        if self.roms and place != self.menu.index:
            self.menu.select(place)
            self._play(sounds.STEP)

    def _open_phone_letter(self, digit: int) -> None:
        """Each press goes to the next of the key's letters that has a ROM."""
        groups = PHONE_LETTERS.get(digit, "")
        tabs: list[Tab] = list(Shortlist) if digit == 1 else [*map(LETTERS.index, groups)]
        if tabs := [tab for tab in tabs if tab in self.tabs]:
            after = tabs.index(self.tab) + 1 if self.tab in tabs else 0
            self._change_tab(tabs[after % len(tabs)])

    def _handle_key(self, key: Key) -> bool:
        count = len(self.roms)
        moves = {"page_up": -ROWS, "page_down": ROWS, "home": -count, "end": count}
        if key.name in moves:
            self._move_by(moves[key.name])
            return True
        is_typing = self._is_typing(key, TYPING_MICROSECONDS)
        if key.repeat or not (key.text.isalnum() or (key.text == " " and is_typing)):
            return False
        self._typed = (self._typed if is_typing else "") + key.text
        self._typed_microseconds = key.time
        if everything := self._everything:
            self.shortlist = None
            self._set_roms()
            self._show_at_top(
                min(titles.place_of_title(everything, self._typed), len(everything) - 1)
            )
            self._play(sounds.TYPE)
        return True

    def _is_typing(self, action: Action, within_microseconds: int) -> bool:
        return action.time - self._typed_microseconds < within_microseconds
