"""Chooses and draws the ROMs that attract mode shows."""

from random import Random

from cabinet.library.library import Library
from cabinet.library.roms import THUMBNAIL_SIZE, Rom
from cabinet.library.watcher import LibrarySystem
from cabinet.ui.library_art import draw_rom_picture, draw_title, fit_line
from cabinet.ui.program_poster import colour_of
from games.kit.canvas import Canvas, picture
from games.kit.colours import BLACK, CYAN, WHITE, lighter
from games.kit.easing import overshoot, progress
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.widgets import draw_panel

ROMS_PER_SYSTEM = 3


def playable_system(library: Library, name: str) -> LibrarySystem | None:
    """The system, if it is in the menu and has something to play."""
    known = library.offered.get(name)
    return known if known and not known.missing and library.views(known).all else None


def choose_roms(library: Library, known: LibrarySystem, rng: Random) -> list[Rom]:
    """A favourite, then ROMs that have a picture, then any others. None is hidden."""
    views, hidden = library.views(known), library.marks(known.system.name).hidden
    pools = (views.favourites, 1), (known.roms.with_pictures, 9), (views.all, ROMS_PER_SYSTEM)
    drawn = (rom for pool, count in pools for rom in rng.sample(pool, min(count, len(pool))))
    return list(dict.fromkeys(rom for rom in drawn if rom.key not in hidden))[:ROMS_PER_SYSTEM]


def draw_rom_page(canvas: Canvas, library: Library, system: str, rom: Rom, age: int) -> None:
    """`system` is the system's title."""
    colour = colour_of(system)
    left = 30 + round(450 * (1 - overshoot(progress(age, 36))))
    draw_panel(canvas, (left, 46, 420, 164), colour)
    image = _picture_buffer()
    draw_rom_picture(image, rom, library.thumbnails, age)
    canvas.blit(image, (left + 12, 58))
    lines = rom.details[:3]
    height = 140 - 16 * len(lines)
    draw_title(canvas, rom.title, (left + 192, 58, 216, height), WHITE)
    for row, line in enumerate(lines):
        at, ink = (left + 300, 58 + height + 16 * row), lighter(colour, 0.45)
        canvas.text(fit_line(line, 216, MEDIUM), at, ink, size=MEDIUM, align="centre")
    canvas.text(fit_line(system, 460, 2), (240, 252), CYAN, size=2, align="centre", shadow=BLACK)


@kept()
def _picture_buffer() -> Canvas:
    return picture(*THUMBNAIL_SIZE)
