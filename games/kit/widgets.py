"""Standard panels, menus and titles, so that games match the look of the cabinet."""

import pygame

from games.kit import font, lettering, pixels
from games.kit.canvas import Box, Canvas, Place, line_pitch, picture
from games.kit.colours import (
    AMBER,
    BLACK,
    GREY,
    INK,
    NIGHT,
    RED,
    SLATE,
    WHITE,
    Colour,
    darker,
    lighter,
    mix,
)
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.menu import Menu, Option
from games.kit.preparation import checkpoint

_ARROW = ((0, 0), (0, 12), (3, 9), (5, 14), (7, 13), (5, 8), (9, 8))
_NOTE_INK = mix(GREY, WHITE, 0.45)


def draw_panel(canvas: Canvas, box: Box, accent: Colour = SLATE) -> None:
    """Draw a framed panel with a drop shadow, to put text or a menu on."""
    checkpoint()
    x, y, width, height = box
    if not pixels.stretch(canvas.surface, _small_panel(accent), (x, y, width + 2, height + 3)):
        _paint_panel(canvas, box, accent)


@kept(32, shared=True)
def _small_panel(accent: Colour) -> pygame.Surface:
    image = picture(21, 21, clear=True)
    _paint_panel(image, (0, 0, 19, 18), accent)
    return image.surface


def _paint_panel(canvas: Canvas, box: Box, accent: Colour) -> None:
    x, y, width, height = box
    canvas.rect((x + 2, y + 3, width, height), BLACK, radius=7)
    canvas.rect(box, mix(INK, accent, 0.06), radius=6)
    canvas.rect(box, accent, radius=6, edge=2)
    canvas.rect((x + 2, y + 2, width - 4, height - 4), darker(accent, 0.7), radius=4, edge=1)


def draw_menu(canvas: Canvas, menu: Menu, accent: Colour = AMBER) -> None:
    """Draw a menu's rows, and below them the selected option's note or refusal."""
    if not menu.options:
        return
    bar = (menu.x, menu.y + round(menu.bar.value * menu.row_height), menu.width, menu.row_height)
    canvas.rect(bar, mix(NIGHT, accent, 0.3), radius=4)
    canvas.rect(bar, accent, radius=4, edge=1)
    has_checks = any(option.checked is not None for option in menu.options)
    for row, option in enumerate(menu.options[menu.first : menu.first + menu.rows]):
        _draw_option(canvas, menu, option, row, accent, has_checks)
    if len(menu.options) > menu.rows:
        _draw_scroll_bar(canvas, menu, accent)
    selected = menu.selected
    canvas.paragraph(
        selected.refusal or selected.note,
        (menu.x + menu.width // 2, menu.y + menu.height + 6),
        menu.width,
        lighter(RED, 0.3) if selected.refusal else _NOTE_INK,
        size=MEDIUM,
        align="centre",
    )


def draw_dialog(canvas: Canvas, title: str, menu: Menu, accent: Colour = AMBER) -> None:
    """Dim the screen, and draw a menu on a titled panel.

    The panel extends 38 pixels above the menu and 36 below, or more for notes of over two lines.
    """
    canvas.shade((0, 0, canvas.width, canvas.height), 0.6)
    notes = (option.refusal or option.note for option in menu.options)
    note_lines = max((len(lettering.wrap(note, menu.width, MEDIUM)) for note in notes), default=0)
    height = 38 + menu.height + 10 + max(2, note_lines) * line_pitch(MEDIUM)
    draw_panel(canvas, (menu.x - 12, menu.y - 38, menu.width + 24, height), accent)
    middle = (menu.x + menu.width // 2, menu.y - 26)
    canvas.text(title, middle, accent, size=2, align="centre", bold=True, shadow=BLACK)
    draw_menu(canvas, menu, accent)


def draw_notice(canvas: Canvas, text: str, centre: Place, accent: Colour = AMBER) -> None:
    """Draw text on its own panel: in large letters if they fit, and wrapped only if it must be.

    `centre` is the middle of the first line.
    """
    room = canvas.width - 30
    size = 2 if lettering.width(text, 2) <= room - 10 else MEDIUM
    lines = (text,) if size == 2 else lettering.wrap(text, room, size)
    width = max(lettering.width(line, size) for line in lines) + 22
    first_height = lettering.capital_height(size) + 16
    top, height = centre[1] - first_height // 2, first_height + (len(lines) - 1) * line_pitch(size)
    draw_panel(canvas, (centre[0] - width // 2, top, width, height), accent)
    for row, line in enumerate(lines):
        at = (centre[0], top + 7 + row * line_pitch(size))
        canvas.text(line, at, WHITE, size=size, align="centre")


def draw_pointer(canvas: Canvas, at: Place, colour: Colour = WHITE) -> None:
    """Draw a mouse pointer with its tip at `at`."""
    corners = [(at[0] + x, at[1] + y) for x, y in _ARROW]
    canvas.polygon(corners, colour)
    canvas.polygon(corners, BLACK, edge=1)


@kept(32)
def title(text: str, top: Colour, bottom: Colour, size: int = 4, depth: int = 3) -> Canvas:
    """A cached picture of logo text: rounded, outlined, and shaded from `top` to `bottom`.

    `size` is the scale of the font, and `depth` the thickness of its 3-D edge in pixels.
    """
    letters = Canvas(lettering.render(f" {text} ", (255, 255, 255), 1, True))
    # Empty margins would cost as much to enlarge as the letters do.
    used = letters.surface.get_bounding_rect().inflate(2, 2).clip(letters.surface.get_rect())
    above = min(used.top, font.ABOVE)
    letters = letters.part((used.left, above, used.width, used.bottom - above))
    return raised(letters, top, bottom, size, depth, shaded=(font.ABOVE - above, font.CAPITAL))


def raised(
    white: Canvas,
    top: Colour,
    bottom: Colour,
    size: int,
    depth: int,
    shaded: tuple[int, int] | None = None,
) -> Canvas:
    """Render any white shape in the style of `title`.

    `shaded` is the first row and the height of the gradient, in the shape's own pixels.
    """
    width, height = white.width * size, white.height * size
    above, shading = shaded or (0, white.height)
    rounded = pygame.transform.scale2x(pygame.transform.scale2x(white.surface))
    enlarged = pygame.transform.scale(rounded, (width, height))
    checkpoint()
    shape = pygame.mask.from_surface(enlarged)
    image = picture(width + 4, height + depth + 4, clear=True)

    def stamp(colour: Colour, places: list[tuple[int, int]]) -> None:
        checkpoint()
        spread = pygame.Mask((image.width, image.height))
        for x, y in places:
            spread.draw(shape, (2 + x, 2 + y))
        spread.to_surface(image.surface, setcolor=colour, unsetcolor=None)

    stamp(BLACK, [(x, y) for x in (-2, 0, 2) for y in range(-2, depth + 3)])
    stamp(darker(bottom, 0.55), [(0, y) for y in range(1, depth + 1)])
    stamp(lighter(top, 0.7), [(0, -1)])
    face = picture(width, height, clear=True)
    face.fill(bottom)
    face.rect((0, 0, width, above * size), top)
    face.gradient((0, above * size, width, shading * size), top, bottom)
    face.surface.blit(enlarged, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    image.blit(face, (2, 2))
    return Canvas(image.surface.subsurface(image.surface.get_bounding_rect()).copy())


def _draw_scroll_bar(canvas: Canvas, menu: Menu, accent: Colour) -> None:
    """A track with a thumb, and an arrowhead at each end beyond which there are more options."""
    x, top, bottom = menu.x + menu.width + 4, menu.y + 6, menu.y + menu.height - 6
    share = (bottom - top) / len(menu.options)
    canvas.rect((x - 1, top, 3, bottom - top), SLATE)
    canvas.rect((x - 1, top + menu.first * share, 3, max(3, menu.rows * share)), accent)
    if menu.first:
        canvas.polygon(((x - 3, top - 3), (x, top - 6), (x + 3, top - 3)), accent)
    if menu.first + menu.rows < len(menu.options):
        canvas.polygon(((x - 3, bottom + 2), (x, bottom + 5), (x + 3, bottom + 2)), accent)


def _draw_option(
    canvas: Canvas, menu: Menu, option: Option, row: int, accent: Colour, has_checks: bool
) -> None:
    size = menu.size
    selected = menu.first + row == menu.index
    y = menu.y + row * menu.row_height + (menu.row_height - lettering.capital_height(size)) // 2
    left, right = menu.x + 8, menu.x + menu.width - 8
    ink = WHITE if selected else mix(GREY, WHITE, 0.35)
    if option.refusal:
        ink = GREY if selected else mix(SLATE, GREY, 0.4)
    if has_checks:
        if option.checked:
            canvas.text("✓", (left, y), accent, size=size)
        left += int(10 * size)
    if option.value is not None:
        arrows = accent if selected else SLATE
        start, end = menu.value_span(option)
        canvas.text("▶", (right, y), arrows, size=size, align="right")
        tone = ink if option.refusal else lighter(accent, 0.3)
        value = lettering.shorten(option.value, end - start, size)
        canvas.text(value, (start + (end - start) // 2, y), tone, size=size, align="centre")
        gap = int(3 * size)
        right = start - gap
        right -= canvas.text("◀", (right, y), arrows, size=size, align="right") + gap
    elif option.shortcut:
        small = min(size, MEDIUM)
        at = (right, y + (lettering.capital_height(size) - lettering.capital_height(small)) // 2)
        right -= canvas.text(option.shortcut, at, _NOTE_INK, size=small, align="right") + 6
    if size > MEDIUM and lettering.width(option.label, size) > right - left:
        y += (lettering.capital_height(size) - lettering.capital_height(MEDIUM)) // 2
        size = MEDIUM
    canvas.text(lettering.shorten(option.label, right - left, size), (left, y), ink, size=size)
