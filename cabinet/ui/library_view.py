"""Draws a `RomBrowser`: the strip of letters, the list, and the selected ROM's picture."""

from cabinet.library.library import Library
from cabinet.library.roms import LETTERS, THUMBNAIL_SIZE, Rom
from cabinet.library.watcher import LibrarySystem
from cabinet.ui import theme
from cabinet.ui.library_art import draw_rom_picture, draw_title, fit_line, paint_card_backgrounds
from cabinet.ui.library_browser import (
    STRIP_HEIGHT,
    STRIP_TOP,
    TAB_SPANS,
    RomBrowser,
    Shortlist,
    Tab,
)
from cabinet.ui.program_poster import colour_of
from cabinet.ui.screen import ScreenContext
from games.kit import font, system_fonts
from games.kit.canvas import Canvas, picture
from games.kit.colours import AMBER, GREY, INK, NIGHT, RED, SLATE, WHITE, Colour, lighter, mix
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.preparation import prepare
from games.kit.widgets import draw_panel

LIST_BOX = (6, 71, 286, 261)
PICTURE_BOX = (302, 77, *THUMBNAIL_SIZE)
_TEXT_LEFT, _TEXT_WIDTH = 304, 164
_ROW_INK = mix(GREY, WHITE, 0.45)
_EMPTY = {
    Shortlist.FAVOURITES: "No favourites yet. Choose a game, and then Add to favourites.",
    Shortlist.RECENT: "The games that you play are listed here.",
}


def draw_browser(
    canvas: Canvas, context: ScreenContext, browser: RomBrowser, colour: Colour, age: int
) -> None:
    canvas.blit(_background(colour, frozenset(browser.tabs)), (0, 0))
    heading = browser.shortlist.value if browser.shortlist else browser.known.system.title
    _draw_heading(canvas, heading, colour)
    if (tab := browser.tab) is not None:
        left, width = TAB_SPANS[tab]
        canvas.rect((left - 1, STRIP_TOP + 1, width + 2, STRIP_HEIGHT - 2), colour, radius=4)
        _draw_tab(canvas, tab, NIGHT)
    if (rom := browser.selected) is None:
        canvas.paragraph(_why_empty(browser), (149, 130), 250, _ROW_INK, size=2, align="centre")
        return
    hidden = context.library.marks(browser.system).hidden
    _draw_rows(canvas, browser, hidden, colour)
    draw_rom_picture(canvas.part(PICTURE_BOX), rom, context.library.thumbnails, age)
    canvas.rect(PICTURE_BOX, mix(NIGHT, colour, 0.5), edge=1)
    _draw_details(canvas, browser, rom, colour)


def prepare_list(library: Library, known: LibrarySystem) -> None:
    """Ask for the pictures of a system's list, while its poster is on screen."""
    views = library.views(known)
    if views.all:
        prepare(_paint_ahead, known.system.title, frozenset((*Shortlist, *views.letters)))
        if not font.covers(title := views.all[-1].title):  # other scripts are sorted last
            system_fonts.load_in_background(title)


def _paint_ahead(title: str, tabs: frozenset[Tab]) -> None:
    colour, unseen = colour_of(title), picture(1, 1)
    _background(colour, tabs)
    _draw_heading(unseen, title, colour)
    paint_card_backgrounds()
    for shortlist in Shortlist:
        _draw_heading(unseen, shortlist.value, colour)


def _draw_heading(canvas: Canvas, text: str, colour: Colour) -> None:
    theme.draw_heading(canvas, fit_line(text.upper(), 440, 3, True), colour)


def _why_empty(browser: RomBrowser) -> str:
    if browser.shortlist:
        return _EMPTY[browser.shortlist]
    return "There are no games here." if browser.known.is_scanned else "Looking for games"


@kept(1)
def _background(colour: Colour, tabs: frozenset[Tab]) -> Canvas:
    image = picture()
    theme.draw_backdrop(image, 0)
    image.rect((6, STRIP_TOP, 470, STRIP_HEIGHT), INK, radius=5)
    for tab in TAB_SPANS:
        if tab in tabs or tab != len(LETTERS) - 1:
            _draw_tab(image, tab, _ROW_INK if tab in tabs else SLATE)
    draw_panel(image, LIST_BOX, colour)
    draw_panel(image, (296, LIST_BOX[1], 180, LIST_BOX[3]), colour)
    return image


def _draw_tab(canvas: Canvas, tab: Tab, ink: Colour) -> None:
    left, width = TAB_SPANS[tab]
    x, y = left + width // 2, STRIP_TOP + STRIP_HEIGHT // 2
    if tab is Shortlist.RECENT:
        canvas.circle((x, y), 7, ink, edge=2)
        canvas.rect((x - 1, y - 4, 2, 5), ink)
        canvas.rect((x, y - 1, 3, 2), ink)
    elif tab is Shortlist.FAVOURITES:
        canvas.text("★", (x, y - 7), ink, size=2, align="centre")
    else:
        canvas.text(LETTERS[tab], (x, y - 5), ink, size=MEDIUM, align="centre")


def _draw_rows(canvas: Canvas, browser: RomBrowser, hidden: frozenset[str], colour: Colour) -> None:
    menu = browser.menu
    bar = (menu.x, menu.y + round(menu.bar.value * menu.row_height), menu.width, menu.row_height)
    canvas.rect(bar, mix(NIGHT, colour, 0.3), radius=4)
    canvas.rect(bar, colour, radius=4, edge=1)
    for row, rom in enumerate(browser.roms[menu.first : menu.first + browser.rows_shown]):
        y, left, right = menu.y + row * menu.row_height + 4, menu.x + 17, menu.x + menu.width - 5
        ink, key = WHITE if menu.first + row == menu.index else _ROW_INK, rom.key
        if key in hidden:
            ink = mix(SLATE, ink, 0.4)
            right -= 6 + canvas.text("Hidden", (right, y), RED, size=MEDIUM, align="right")
        elif key in browser.views.favourite_keys:
            canvas.text("★", (menu.x + 4, y), AMBER, size=MEDIUM)
        if rom.variant:
            variant = fit_line(rom.variant, 96, MEDIUM)
            right -= 6 + canvas.text(variant, (right, y), GREY, size=MEDIUM, align="right")
        canvas.text(fit_line(rom.title, right - left, MEDIUM), (left, y), ink, size=MEDIUM)
    if (count := len(browser.roms)) > menu.rows:
        x, thumb = menu.x + menu.width + 2, max(10, menu.height * menu.rows // count)
        canvas.rect((x, menu.y, 3, menu.height), SLATE)
        top = menu.y + (menu.height - thumb) * menu.first // (count - menu.rows)
        canvas.rect((x, top, 3, thumb), colour)


def _draw_details(canvas: Canvas, browser: RomBrowser, rom: Rom, colour: Colour) -> None:
    middle = _TEXT_LEFT + _TEXT_WIDTH // 2
    draw_title(canvas, rom.title, (_TEXT_LEFT, 222, _TEXT_WIDTH, 42), WHITE)
    lines = [line for line in (rom.variant, *rom.details) if line][:3]
    for row, line in enumerate(lines):
        text, ink = fit_line(line, _TEXT_WIDTH, MEDIUM), lighter(colour, 0.45)
        canvas.text(text, (middle, 269 + 14 * row), ink, size=MEDIUM, align="centre")
    place = f"{browser.menu.index + 1:,} of {len(browser.roms):,}"
    canvas.text(place, (middle, 315), GREY, size=MEDIUM, align="centre")
