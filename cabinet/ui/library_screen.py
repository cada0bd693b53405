"""The players' screens for one system: its list, a ROM's options, and what is missing."""

from cabinet.errors import CabinetError
from cabinet.input.requests import Request, RequestKind
from cabinet.library.roms import Rom
from cabinet.library.titles import one_line
from cabinet.library.watcher import LibrarySystem
from cabinet.ui import theme
from cabinet.ui.library_art import draw_title
from cabinet.ui.library_browser import PHONE_LETTERS, STEER_HINT, RomBrowser, Shortlist
from cabinet.ui.library_view import LIST_BOX, PICTURE_BOX, draw_browser, prepare_list
from cabinet.ui.program_poster import colour_of
from cabinet.ui.program_screen import start_program
from cabinet.ui.screen import Screen, ScreenContext
from games.kit import lettering, sounds
from games.kit.actions import Action, Button, DeviceKind, Digit, Point, Press
from games.kit.canvas import Canvas, line_pitch
from games.kit.colours import AMBER, GREY, WHITE
from games.kit.cues import Controls, Show
from games.kit.lettering import MEDIUM
from games.kit.menu import CLOSE, Menu, Option, cancels, confirms, step_of
from games.kit.widgets import draw_menu, draw_panel

_PROBLEM_LINES = 12


def open_library(
    context: ScreenContext,
    known: LibrarySystem,
    rom: Rom | None = None,
    shortlist: Shortlist | None = None,
) -> "LibraryScreen":
    """Show a system's list: at a shortlist, at a ROM, or else at the ROM that was last played."""
    context.navigator.open_menu(known.system.name)
    screen = LibraryScreen(context, known)
    if shortlist:
        screen.browser.open_tab(shortlist)
    elif rom := rom or next(iter(screen.browser.views.recent), None):
        screen.browser.select(rom)
    context.navigator.replace_all(screen)
    return screen


def launch_rom(context: ScreenContext, system: str, rom: Rom | None) -> None:
    """Start a ROM without spending a credit. With no ROM, show the system's list."""
    if not (known := (context.library.systems if rom else context.library.offered).get(system)):
        raise CabinetError(f"{system} is not in the menu. Copy in a ROM, or switch the system on.")
    screen = open_library(context, known, rom)
    if rom:
        screen.play(rom, free=True)


class LibraryScreen(Screen):
    """The list of a system's ROMs."""

    has_heading = True

    def __init__(self, context: ScreenContext, known: LibrarySystem) -> None:
        super().__init__(context)
        self.browser = RomBrowser(context, known)
        self.menu = self.browser.menu
        self.colour = colour_of(known.system.title)

    def play(self, rom: Rom, free: bool = False) -> None:
        """Start a ROM, and come back to this list afterwards."""
        system = self.browser.known.system
        if rom.key not in self.browser.known.roms.places:
            self.feedback.refuse("That game is no longer in its folder")
            return
        start_program(
            self.context,
            system.launchable(rom),
            free,
            back=lambda: self,
            on_start=lambda: self.context.library.record_play(system.name, rom),
        )

    def is_favourite(self, rom: Rom) -> bool:
        return rom.key in self.context.library.views(self.browser.known).favourite_keys

    def toggle_favourite(self, rom: Rom) -> None:
        is_added = not self.is_favourite(rom)
        self.context.library.set_favourite(self.browser.system, rom, is_added)
        self.feedback.notify("Added to favourites" if is_added else "Removed from favourites")

    def handle_action(self, action: Action) -> None:
        rom = self.browser.selected
        if rom and _toggles_favourite(action):
            self.feedback.play(sounds.CHANGE)
            self.toggle_favourite(rom)
        elif (choice := self.browser.handle(action)) == CLOSE:
            self.navigator.open_menu(self.browser.system)
        elif (choice or _is_picture_click(action)) and (rom := self.browser.selected):
            self.navigator.push(RomOptions(self, rom))

    def handle_request(self, request: Request) -> None:
        if request.kind is RequestKind.START and (rom := self.browser.selected):
            self.play(rom)
        else:
            super().handle_request(request)

    def close(self) -> None:
        self.browser.rows_shown = 0  # its cached text is dropped while an emulator runs

    def tick(self) -> None:
        super().tick()
        self.browser.tick()
        if self.browser.system not in self.context.library.offered:
            self.navigator.open_menu()

    def draw(self, canvas: Canvas) -> None:
        draw_browser(canvas, self.context, self.browser, self.colour, self.age_ticks)
        self.draw_footer(canvas)

    def prepare(self) -> None:
        prepare_list(self.context.library, self.browser.known)

    @property
    def featured_game(self) -> str:
        return self.browser.system

    @property
    def marquee(self) -> Show:
        return Show(self.browser.known.system.title, self.colour)

    def controls(self) -> Controls:
        digits = {0: "Star"}
        if self.context.device_kind is DeviceKind.HAND:
            digits |= {1: "Lists", **PHONE_LETTERS}
        return Controls(
            steer=STEER_HINT,
            fire="Select" if self.browser.selected else "",
            back="Back",
            point="Select",
            digits={} if self.context.device_kind.types else digits,
            keys={"A-Z": "Find"},
            switches={"select": "Favourite"},
        )


def _toggles_favourite(action: Action) -> bool:
    if isinstance(action, Digit):
        return action.number == 0 and not action.device.kind.types
    return isinstance(action, Press) and action.button in (Button.SELECT, Button.BUTTON3)


def _is_picture_click(action: Action) -> bool:
    if not (isinstance(action, Point) and confirms(action)):
        return False
    left, top, width, height = PICTURE_BOX
    return 0 <= action.x - left < width and 0 <= action.y - top < height


class RomOptions(Screen):
    """Offers to play the chosen ROM, or to change whether it is a favourite."""

    has_heading = True

    def __init__(self, library: LibraryScreen, rom: Rom) -> None:
        super().__init__(library.context)
        self._library, self._rom = library, rom
        favourite = "Remove favourite" if library.is_favourite(rom) else "Add to favourites"
        options = [Option("play", "Play"), Option("favourite", favourite), Option("", "Back")]
        self.menu = Menu(self.feedback.play, options, x=28, y=214, width=242)

    def handle_action(self, action: Action) -> None:
        if (choice := self.menu.handle(action)) is None:
            return
        if choice.name == "play":
            self._library.play(self._rom)
            return
        if choice.name == "favourite":
            self._library.toggle_favourite(self._rom)
        self.navigator.pop()

    def tick(self) -> None:
        super().tick()
        self._library.tick()
        self.menu.step()

    def on_uncover(self) -> None:
        self.navigator.pop()  # the operator may have hidden the ROM

    def draw(self, canvas: Canvas) -> None:
        library = self._library
        draw_browser(canvas, self.context, library.browser, library.colour, library.age_ticks)
        draw_panel(canvas, LIST_BOX, library.colour)
        draw_title(canvas, self._rom.title, (20, 96, 258, 64), WHITE)
        file = theme.truncate_lines(one_line(self._rom.path, 200), 258, 2, MEDIUM)
        canvas.paragraph(file, (149, 168), 258, GREY, size=MEDIUM, align="centre")
        draw_menu(canvas, self.menu, library.colour)
        self.draw_footer(canvas)

    @property
    def marquee(self) -> Show:
        return Show(self._rom.title, self._library.colour)


class ProblemsScreen(Screen):
    """Says what a system lacks and how to fix it, a page at a time. It closes once all is fixed."""

    has_heading = True

    def __init__(self, context: ScreenContext, system: str) -> None:
        super().__init__(context)
        self._system, self._page = system, 0

    @property
    def pages(self) -> list[list[str]]:
        """The lines of each page. A problem is split only if it needs more than a page."""
        known = self.context.library.systems.get(self._system)
        pages: list[list[str]] = []
        for problem in known.problems if known else ():
            lines = lettering.wrap(problem, 424, 2)
            if pages and len(pages[-1]) + len(lines) < _PROBLEM_LINES:
                pages[-1] += ["", *lines]
            else:
                starts = range(0, len(lines), _PROBLEM_LINES)
                pages += [list(lines[start : start + _PROBLEM_LINES]) for start in starts]
        return pages

    def handle_action(self, action: Action) -> None:
        step = sum(step_of(action) or (int(confirms(action)),))
        if cancels(action) or (confirms(action) and self._page + 1 >= len(self.pages)):
            self.go_back()
        elif step and 0 <= self._page + step < len(self.pages):
            self._page += step
            self.feedback.play(sounds.CHANGE)

    def tick(self) -> None:
        super().tick()
        if not self.pages:
            self.navigator.pop()

    def draw(self, canvas: Canvas) -> None:
        theme.draw_backdrop(canvas, self.age_ticks)
        theme.draw_heading(canvas, "What to fix")
        draw_panel(canvas, (14, 52, 452, 274), AMBER)
        self.draw_footer(canvas)
        pages = self.pages or [[]]
        page = min(self._page, len(pages) - 1)
        for row, line in enumerate(pages[page]):
            canvas.text(line, (28, 66 + row * line_pitch(2)), WHITE, size=2)
        if len(pages) > 1:
            theme.draw_page_dots(canvas, page, len(pages), y=314)

    @property
    def marquee(self) -> Show:
        return Show("What to fix")

    def controls(self) -> Controls:
        has_more = self._page + 1 < len(self.pages)
        return Controls(fire="Next" if has_more else "Close", back="Back")
