"""Draws what surrounds the board: the menu bar, the message line and the players' columns."""

import math

from games.attacks.flow.layout import BAR_HEIGHT, LEFT, LEFT_PANEL, RIGHT_PANEL, TOP, Area
from games.attacks.flow.menu_bar import MenuBar
from games.attacks.flow.theme import GOLD, NAVY, SIDES, STEEL
from games.attacks.rules.position import Side
from games.attacks.view import art
from games.kit import lettering, rival_view, widgets
from games.kit.canvas import WIDTH, Canvas, picture
from games.kit.colours import BLACK, GREY, RED, WHITE, Colour, darker, lighter, mix
from games.kit.easing import ease_out, progress, pulse
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.rivals import RivalCard
from games.kit.screens import Notice

_COLUMNS = {Side.RED: LEFT_PANEL, Side.BLUE: RIGHT_PANEL}
_MESSAGE_Y = 28
_GAUGE_TOP, _GAUGE_HEIGHT = 140, 144


def draw_bar(canvas: Canvas, bar: MenuBar, caption: str) -> None:
    for title, (x, y, width, height) in bar.tabs.items():
        if title == bar.title:
            canvas.rect((x, y, width, height + 4), GOLD, radius=3)
        canvas.text(title, (x + 10, y + 2), NAVY if title == bar.title else WHITE, size=2)
    room = WIDTH - 16 - max(x + width for x, _, width, _ in bar.tabs.values())
    draw_caption(canvas, lettering.shorten(caption, room, MEDIUM))


def draw_caption(canvas: Canvas, caption: str) -> None:
    canvas.text(caption, (WIDTH - 8, 5), lighter(STEEL, 0.7), size=MEDIUM, align="right")


def draw_open_menu(canvas: Canvas, bar: MenuBar) -> None:
    if menu := bar.menu:
        notes = filter(None, (option.refusal or option.note for option in menu.options))
        note_lines = max((len(lettering.wrap(n, menu.width, MEDIUM)) for n in notes), default=0)
        box = (
            menu.x - 6,
            BAR_HEIGHT + 1,
            menu.width + 12,
            menu.height + (14 + 13 * note_lines + 4 * bool(note_lines)),
        )
        widgets.draw_panel(canvas, box, GOLD)
        # A line separates each group of check marks from the next.
        subjects = [o.checked is not None and o.name.partition(":")[0] for o in menu.options]
        for row in range(1, len(subjects)):
            if subjects[row] != subjects[row - 1]:
                y = menu.y + row * menu.row_height
                canvas.line((menu.x + 4, y), (menu.x + menu.width - 4, y), darker(STEEL, 0.2))
        widgets.draw_menu(canvas, menu, GOLD)


def draw_message(canvas: Canvas, text: str, colour: Colour) -> None:
    ink = lighter(colour, 0.3)
    canvas.text(text, (WIDTH // 2, _MESSAGE_Y), ink, size=2, align="centre", shadow=BLACK)


def draw_notice(canvas: Canvas, notice: Notice, y: int = _MESSAGE_Y) -> None:
    """Draw a notice over the message line. A refusal shakes from side to side."""
    if not notice.text:
        return
    settling = 1 - ease_out(progress(notice.age, 18))
    shake = round(7 * settling * math.sin(notice.age)) if notice.is_refusal else 0
    colour = RED if notice.is_refusal else GOLD
    width = max(WIDTH - 182, lettering.width(notice.text, 2) + 24)
    box = ((WIDTH - width) // 2 + shake, y - 5, width, 24)
    canvas.rect(box, darker(colour, 0.75), radius=5)
    canvas.rect(box, colour, radius=5, edge=1)
    canvas.text(notice.text, (WIDTH // 2 + shake, y), WHITE, size=2, align="centre")


def draw_footer(canvas: Canvas, text: str) -> None:
    canvas.text(text, (WIDTH // 2, 347), lighter(GREY), size=MEDIUM, align="centre")


def draw_side_panel(canvas: Canvas, area: Area, heading: str, heading_top: int) -> None:
    x, y, width, _ = area
    widgets.draw_panel(canvas, area, STEEL)
    canvas.text(heading, (x + width // 2, y + heading_top), GOLD, size=2, align="centre")


@kept(1)
def background(blocks: int, roles: tuple[str, ...]) -> Canvas:
    """The static part of the play screen: the board, and both players' columns unlit."""
    image = picture()
    art.draw_backdrop_with_bar(image)
    image.blit(art.board(blocks), (LEFT - art.FRAME, TOP - art.FRAME))
    for side, role in zip(Side, roles, strict=True):
        _draw_column(image, _COLUMNS[side], side, role, lit=False)
    return image


def draw_player(
    canvas: Canvas, side: Side, role: str, count: int, share: float, tick: int | None
) -> None:
    """Draw a side's column over the `background`. With a `tick`, it is lit and its piece bobs."""
    x, y, width, _ = _COLUMNS[side]
    middle = x + width // 2
    if tick is not None:
        canvas.blit(_lit_column(side, role), (x, y))
    bob = 0 if tick is None else round(4 * pulse(tick)) - 2
    canvas.blit(art.piece(side, 42), (middle, y + 54 + bob), centred=True)
    canvas.text(str(count), (middle, y + 104), WHITE, size=4, align="centre", shadow=BLACK)
    level = round(_GAUGE_HEIGHT * (1 - share))
    filled = (0, level, 32, _GAUGE_HEIGHT)
    canvas.surface.blit(_gauge(SIDES[side]).surface, (middle - 16, y + _GAUGE_TOP + level), filled)


def draw_rival(canvas: Canvas, side: Side, card: RivalCard) -> None:
    """Draw a rival's face in its side's column, with a small piece to show the side's marking."""
    x, y, width, _ = _COLUMNS[side]
    rival_view.draw_rival_badge(canvas, card, (x + width // 2 - 26, y + 28))
    canvas.blit(art.piece(side, 20), (x + width - 15, y + 72), centred=True)


@kept(2)
def _lit_column(side: Side, role: str) -> Canvas:
    x, y, width, height = _COLUMNS[side]
    image = picture(width + 2, height + 3)
    image.blit(art.backdrop(), (-x, -y))
    _draw_column(image, (0, 0, width, height), side, role, lit=True)
    return image


def _draw_column(canvas: Canvas, area: Area, side: Side, role: str, lit: bool) -> None:
    """Its gauge fills with the side's share of the board. Passing the half-way mark wins."""
    x, y, width, _ = area
    colour, middle = SIDES[side], x + width // 2
    widgets.draw_panel(canvas, area, colour if lit else darker(colour, 0.6))
    if lit:
        canvas.glow((middle, y + 54), 36, darker(colour, 0.25))
    ink = lighter(colour, 0.3)
    canvas.text(side.upper(), (middle, y + 10), ink, size=2, align="centre", bold=True)
    canvas.text(role, (middle, y + 84), lighter(GREY, 0.7), size=MEDIUM, align="centre")
    canvas.blit(_gauge(mix(NAVY, colour, 0.14)), (middle - 16, y + _GAUGE_TOP))
    for left in (middle - 25, middle + 18):
        canvas.rect((left, y + _GAUGE_TOP + _GAUGE_HEIGHT // 2 - 1, 7, 2), GOLD)


@kept(4)
def _gauge(colour: Colour) -> Canvas:
    image = picture(32, _GAUGE_HEIGHT, clear=True)
    image.rect((0, 0, 32, _GAUGE_HEIGHT), darker(colour, 0.35), radius=9)
    image.rect((2, 2, 23, _GAUGE_HEIGHT - 4), colour, radius=8)
    image.rect((6, 7, 3, _GAUGE_HEIGHT - 14), lighter(colour, 0.3), radius=2)
    for y in range(12, _GAUGE_HEIGHT, 12):
        image.line((25, y), (30, y), STEEL)
    image.rect((0, 0, 32, _GAUGE_HEIGHT), STEEL, radius=9, edge=1)
    return image
