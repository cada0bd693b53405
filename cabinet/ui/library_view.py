"""Draws a `RomBrowser`: the strip of letters, the list, and the selected ROM's picture."""

from cabinet.library.roms import LETTERS, THUMBNAIL_SIZE, Rom
from cabinet.ui import theme
from cabinet.ui.library_art import draw_rom_picture, draw_title, fit_line
from cabinet.ui.library_browser import STRIP_HEIGHT, STRIP_TOP, TAB_SPANS, RomBrowser, Shortlist
from cabinet.ui.screen import ScreenContext
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, GREY, INK, NIGHT, RED, SLATE, WHITE, Colour, lighter, mix
from games.kit.lettering import MEDIUM
from games.kit.widgets import draw_panel

_PANEL_TOP, _PANEL_HEIGHT = 71, 261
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
    theme.draw_backdrop(canvas, age)
    heading = browser.shortlist.value if browser.shortlist else browser.known.system.title
    theme.draw_heading(canvas, fit_line(heading.upper(), 440, 3, True), colour)
    _draw_strip(canvas, browser, colour)
    draw_panel(canvas, (6, _PANEL_TOP, 286, _PANEL_HEIGHT), colour)
    draw_panel(canvas, (296, _PANEL_TOP, 180, _PANEL_HEIGHT), colour)
    if (rom := browser.selected) is None:
        canvas.paragraph(_why_empty(browser), (149, 130), 250, _ROW_INK, size=2, align="centre")
        return
    hidden = context.library.marks(browser.system).hidden
    _draw_rows(canvas, browser, hidden, colour)
    draw_rom_picture(canvas.part(PICTURE_BOX), rom, context.library.thumbnails, age)
    canvas.rect(PICTURE_BOX, mix(NIGHT, colour, 0.5), edge=1)
    _draw_details(canvas, browser, rom, colour)


def _why_empty(browser: RomBrowser) -> str:
    if browser.shortlist:
        return _EMPTY[browser.shortlist]
    return "There are no games here." if browser.known.is_scanned else "Looking for games"


def _draw_strip(canvas: Canvas, browser: RomBrowser, colour: Colour) -> None:
    canvas.rect((6, STRIP_TOP, 470, STRIP_HEIGHT), INK, radius=5)
    tabs, current, middle_y = set(browser.tabs), browser.tab, STRIP_TOP + STRIP_HEIGHT // 2
    for tab, (left, width) in TAB_SPANS.items():
        ink, x = NIGHT if tab == current else _ROW_INK if tab in tabs else SLATE, left + width // 2
        if tab == current:
            canvas.rect((left - 1, STRIP_TOP + 1, width + 2, STRIP_HEIGHT - 2), colour, radius=4)
        if tab is Shortlist.RECENT:
            canvas.circle((x, middle_y), 7, ink, edge=2)
            canvas.rect((x - 1, middle_y - 4, 2, 5), ink)
            canvas.rect((x, middle_y - 1, 3, 2), ink)
        elif tab is Shortlist.FAVOURITES:
            canvas.text("★", (x, middle_y - 7), ink, size=2, align="centre")
        elif tab in tabs or LETTERS[tab].isascii():
            canvas.text(LETTERS[tab], (x, middle_y - 5), ink, size=MEDIUM, align="centre")


def _draw_rows(canvas: Canvas, browser: RomBrowser, hidden: frozenset[str], colour: Colour) -> None:
    menu = browser.menu
    bar = (menu.x, menu.y + round(menu.bar.value * menu.row_height), menu.width, menu.row_height)
    canvas.rect(bar, mix(NIGHT, colour, 0.3), radius=4)
    canvas.rect(bar, colour, radius=4, edge=1)
    for row, rom in enumerate(browser.roms[menu.first : menu.first + menu.rows]):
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
