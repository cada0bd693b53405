"""The shared look of the cabinet's own screens: backdrop, headings, footer, icons, posters."""

import logging
import random
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files

from cachetools import LRUCache

from cabinet.core.credits import Credits
from cabinet.core.game_failures import describe
from cabinet.ui import controller_art
from cabinet.ui.program_poster import ProgramListing
from games.kit import legend, lettering, widgets
from games.kit.actions import DeviceKind
from games.kit.canvas import HEIGHT, WIDTH, Canvas, Place, picture, sprite
from games.kit.colours import (
    AMBER,
    BLACK,
    CYAN,
    GREY,
    NIGHT,
    PINK,
    SLATE,
    WHITE,
    Colour,
    darker,
    lighter,
    mix,
)
from games.kit.contract import Cartridge
from games.kit.cues import Controls
from games.kit.easing import pulse
from games.kit.guard import GameInterrupted, call_game
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.preparation import kept_when_ready, prepare

HORIZON_Y = 236
HEADING_BOTTOM = 44
POSTER_SIZE = (300, 170)
SIDE_POSTER_DIM = 0.65
"""How much the posters beside the selected one are dimmed."""
MAX_SIDE_POSTERS = 7
"""How many of their stills are cached."""
_REHEARSED_AGES = (0, 70, 230, 500)
_LEGEND_WIDTH = 236
"""The room in the footer between the price and the credits."""
_DUSK: Colour = (64, 20, 84)
_FLOOR: Colour = (14, 8, 34)

Draw = Callable[[Canvas, int], None]
Listing = Cartridge | ProgramListing
"""An entry in the game menu."""

log = logging.getLogger(__name__)
_failed_draws: set[Draw] = set()
_unreported_hangs: dict[Draw, GameInterrupted] = {}


def draw_backdrop(canvas: Canvas, age: int) -> None:
    canvas.blit(_backdrop(), (0, 0))
    for line in range(9):
        depth = ((line + age % 90 / 90) / 9) ** 2.2
        y = HORIZON_Y + round((HEIGHT - HORIZON_Y) * depth)
        canvas.rect((0, y, WIDTH, 1), mix(_DUSK, PINK, 0.08 + depth * 0.3))


def draw_heading(canvas: Canvas, text: str, colour: Colour = AMBER) -> None:
    if image := heading(text.upper(), colour, 3):
        canvas.blit(image, (WIDTH // 2, 26), centred=True)


@kept_when_ready(4)
def heading(text: str, colour: Colour, size: int) -> Canvas:
    return widgets.title(text, lighter(colour, 0.6), colour, size=size, depth=2)


def draw_footer(canvas: Canvas, credits: Credits, age: int) -> None:
    canvas.rect((0, HEIGHT - 22, WIDTH, 22), NIGHT)
    canvas.rect((0, HEIGHT - 23, WIDTH, 1), darker(PINK))
    y = HEIGHT - 18
    if credits.can_pay:
        price = f"{credits.price} a game" if credits.price else "FREE PLAY"
        canvas.text(price, (10, y), CYAN, size=2)
    else:
        canvas.text("INSERT COIN", (10, y), mix(GREY, AMBER, pulse(age, 1.4)), size=2)
    if credits.price or credits.balance:
        canvas.text(balance_text(credits), (WIDTH - 10, y), WHITE, size=2, align="right")


def balance_text(credits: Credits) -> str:
    """A balance that is short of a price of several credits is shown out of that price."""
    if credits.price > 1 and not credits.can_pay:
        return f"CREDIT {credits.balance}/{credits.price}"
    return f"CREDITS {credits.balance}"


def draw_legend(canvas: Canvas, kind: DeviceKind, controls: Controls) -> None:
    """Draw the button hints in the footer, for a display with no room for side panels."""
    names = legend.names(kind)
    rows = (
        (names.fire, controller_art.FIRE, controls.fire),
        (names.back, controller_art.BACK, controls.back),
    )
    used = [row for row in rows if row[2]]
    room = _LEGEND_WIDTH - sum(lettering.width(row[0], MEDIUM, True) + 14 for row in used)
    parts = []
    for index, (name, colour, label) in enumerate(used):
        # A short label leaves its share of the room to the other.
        reserved = sum(min(room // 2, lettering.width(row[2], MEDIUM)) for row in used[index + 1 :])
        shown = lettering.shorten(label, room - reserved, MEDIUM)
        room -= lettering.width(shown, MEDIUM)
        parts.append((name, lighter(colour, 0.2), shown))
    x = (WIDTH - _LEGEND_WIDTH + room) // 2 + 5
    for name, colour, label in parts:
        x += canvas.text(name, (x, HEIGHT - 16), colour, size=MEDIUM, bold=True) + 4
        x += canvas.text(label, (x, HEIGHT - 16), lighter(GREY, 0.6), size=MEDIUM) + 10


def truncate_lines(text: str, width: int, max_lines: int, size: float = 1) -> str:
    """Wrap text, and shorten the last line if there would be too many."""
    lines, last = lettering.wrap(text, width, size), max_lines - 1
    return "\n".join((*lines[:last], lettering.shorten(" ".join(lines[last:]), width, size)))


def draw_page_dots(canvas: Canvas, current: int, count: int, y: int) -> None:
    for index in range(count):
        x = 240 + (2 * index - count + 1) * 7
        canvas.circle((x, y), 3, WHITE if index == current else SLATE)


def draw_icon(canvas: Canvas, name: str, colour: Colour, centre: Place, size: int = 4) -> None:
    if image := icon(name, colour, size):
        canvas.blit(image, centre, centred=True)


@kept_when_ready(8)
def icon(name: str, colour: Colour, size: int) -> Canvas:
    """Return an embossed icon from data/icons.txt, about 13 x `size` pixels square."""
    shape = sprite(_icon_shapes()[name], {"#": (255, 255, 255)})
    return widgets.raised(shape, lighter(colour, 0.65), colour, size, depth=size // 2 + 1)


@cache
def _icon_shapes() -> dict[str, list[str]]:
    """Each shape gets a transparent border, so that its corners can be rounded."""
    shapes = {}
    for block in (files(__package__) / "data" / "icons.txt").read_text("utf-8").split("\n\n"):
        for name, *rows in zip(*map(str.split, block.splitlines()), strict=True):
            shapes[name] = [".", *(f".{row}." for row in rows), "."]
    return shapes


def draw_guarded(draw: Draw, canvas: Canvas, age: int, what: str) -> bool:
    """Run a game's drawing function, catching any exception. Returns False if it has failed."""
    if draw not in _failed_draws:
        try:
            call_game(lambda: draw(canvas, age))
        except Exception as error:
            log.exception("%s could not be drawn: %s", what, describe(error))
            _failed_draws.add(draw)
            if isinstance(error, GameInterrupted):
                _unreported_hangs[draw] = error
        canvas.surface.set_clip(None)
    return draw not in _failed_draws


def take_hang(draw: Draw) -> GameInterrupted | None:
    """Return the error if this drawing function has hung, but only once."""
    return _unreported_hangs.pop(draw, None)


def draw_poster(
    canvas: Canvas, listing: Listing, left: int, top: int, age: int, dim: float = 0
) -> None:
    """Draw a framed poster, which may be partly off screen. Side posters are not animated.

    Until its pictures have been prepared, any poster looks like a side poster.
    """
    details = (listing.poster, listing.title, listing.colour)
    if dim == SIDE_POSTER_DIM or not prepare_picture(listing, listing.poster, POSTER_SIZE):
        image = side_poster(listing)
    else:
        image = _paint_poster(_poster_buffer(), *details, age, dim)
    frame = (left - 4, top - 4, POSTER_SIZE[0] + 8, POSTER_SIZE[1] + 8)
    canvas.rect(frame, BLACK, radius=5, edge=5)
    canvas.blit(image, (left, top))
    canvas.rect(frame, mix(listing.colour, NIGHT, dim), radius=5, edge=2)


def _paint_poster(
    image: Canvas, draw: Draw, title: str, colour: Colour, age: int, dim: float
) -> Canvas:
    image.fill(BLACK)
    if not draw_guarded(draw, image, age, f"The poster of {title}"):
        image.text(title, (150, 74), colour, size=3, align="centre")
    if dim:
        image.shade((0, 0, *POSTER_SIZE), dim, NIGHT)
    return image


def prepare_picture(listing: Listing, draw: Draw, size: tuple[int, int]) -> bool:
    """Ask for an animation, such as a poster, to be rehearsed. Returns whether it can be drawn."""
    return not _can_be_rehearsed(listing) or prepare(_rehearse, draw, size)


def side_poster(listing: Listing) -> Canvas:
    """A still of a poster, or only its title until that has been prepared."""
    stills, draw = _side_posters(), listing.poster
    if draw in stills:
        return stills[draw]
    if _can_be_rehearsed(listing) and not prepare(_prepare_side_poster, draw):
        image = _poster_buffer()
        image.fill(NIGHT)
        ink = mix(listing.colour, NIGHT, SIDE_POSTER_DIM)
        image.text(listing.title, (150, 78), ink, size=2, align="centre")
        return image
    image = stills[draw] = picture(*POSTER_SIZE)
    return _paint_poster(image, draw, listing.title, listing.colour, 0, SIDE_POSTER_DIM)


def prepare_menu(listings: Iterable[Listing]) -> None:
    """Ask for the stills of these posters."""
    for listing in listings:
        if _can_be_rehearsed(listing) and listing.poster not in _side_posters():
            prepare(_prepare_side_poster, listing.poster)


def _can_be_rehearsed(listing: Listing) -> bool:
    return not isinstance(listing, Cartridge) or listing.prepare is not None


def _rehearse(draw: Draw, size: tuple[int, int]) -> None:
    image = picture(*size)
    for age in _REHEARSED_AGES:
        draw(image, age)


def _prepare_side_poster(draw: Draw) -> None:
    image = picture(*POSTER_SIZE)
    draw(image, 0)
    image.shade((0, 0, *POSTER_SIZE), SIDE_POSTER_DIM, NIGHT)
    _side_posters()[draw] = image


@kept(shared=True)
def _side_posters() -> LRUCache[Draw, Canvas]:
    return LRUCache(MAX_SIDE_POSTERS)


@kept()
def _poster_buffer() -> Canvas:
    return picture(*POSTER_SIZE)


@kept(shared=True)
def _backdrop() -> Canvas:
    backdrop = picture()
    backdrop.gradient((0, 0, WIDTH, HORIZON_Y), NIGHT, _DUSK)
    backdrop.gradient((0, HORIZON_Y, WIDTH, HEIGHT - HORIZON_Y), _FLOOR, NIGHT)
    rng = random.Random(7)
    for _ in range(110):
        x, y = rng.randrange(WIDTH), int(rng.random() ** 1.5 * (HORIZON_Y - 30))
        backdrop.rect((x, y, 1, 1), mix(_DUSK, WHITE, rng.uniform(0.15, 0.8)))
    ridge = [(x, HORIZON_Y - rng.randrange(3, 9 + abs(x - 240) // 6)) for x in range(0, 481, 20)]
    backdrop.polygon([(0, HORIZON_Y), *ridge, (WIDTH, HORIZON_Y)], mix(_FLOOR, _DUSK, 0.3))
    for lane in range(-14, 15):
        start, end = (240 + lane * 17, HORIZON_Y), (240 + lane * 84, HEIGHT)
        backdrop.line(start, end, mix(_FLOOR, PINK, 0.22))
    backdrop.rect((0, HORIZON_Y, WIDTH, 1), mix(_DUSK, PINK, 0.6))
    return backdrop
