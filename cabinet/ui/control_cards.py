"""The panels around the game, which show each player's control card and the rival.

A wide screen has one at each side, and a vertical screen has one under the game.
"""

from collections import deque
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from cabinet.ui.card_layout import CardLayout, draw_card, lay_out
from cabinet.ui.controller_art import device_image
from cabinet.ui.screen import Card
from games.kit.actions import DeviceKind
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import INK, NIGHT, PINK, SLATE, darker, mix
from games.kit.cues import Controls
from games.kit.keeping import kept
from games.kit.preparation import should_postpone

if TYPE_CHECKING:
    from games.kit.rivals import RivalCard

SIDE_PANEL_WIDTH = 80
BOTTOM_PANEL_HEIGHT = 240
"""With the game above it, this fills a 5:4 monitor on its side, the squarest that is common."""
PAGE_TICKS = 240
"""How long each page of a card is shown."""

_LEFT, _RIGHT, _BOTTOM = range(3)
_RIVAL_HEIGHT = 200
_BOTTOM_STRIPES_Y = 146
_STRIPE_COLOURS = ((255, 190, 48), (255, 120, 72), PINK, (130, 80, 230))
_RULE_COLOUR = darker(SLATE, 0.2)

_Held = tuple[int, DeviceKind, Controls]
_Box = tuple[int, int, int, int]


class _Panel(Struct):
    """A panel's cards, and its picture for the pages that it last showed."""

    key: tuple[int, list[_Held], bool]
    cards: list[tuple[_Box, CardLayout]]
    image: Canvas
    pages: list[int] | None = None

    @property
    def cards_bottom(self) -> int:
        return max((box[1] + card.bottom for box, card in self.cards), default=0)


def draw_cards(
    canvas: Canvas,
    cards: Sequence[Card],
    default_kind: DeviceKind,
    age_ticks: int = 0,
    rival: "RivalCard | None" = None,
    badge: Canvas | None = None,
) -> None:
    """Draw both side panels: odd-numbered players on the left, even-numbered on the right.

    The rival takes a side that has no player. `age_ticks` turns the pages of long cards. The
    badge goes at the foot of a panel that has room for it.
    """
    held = _with_kinds(cards, default_kind)
    for side, left in ((_RIGHT, canvas.width - SIDE_PANEL_WIDTH), (_LEFT, 0)):
        side_cards = [card for card in held if (max(1, card[0]) - 1) % 2 == side]
        shown = None if side_cards else rival
        panel = _drawn_panel(side, side_cards, shown is not None, age_ticks)
        canvas.blit(panel.image, (left, 0))
        if badge is not None and panel.cards_bottom <= HEIGHT - badge.height:
            canvas.blit(badge, (left + 1, HEIGHT - badge.height))
            badge = None
        if shown is not None:
            canvas.blit(rival_image(shown), (left, 0))
            rival = None


def draw_bottom_panel(
    canvas: Canvas,
    cards: Sequence[Card],
    default_kind: DeviceKind,
    age_ticks: int,
    rival: "RivalCard | None",
    badge: Canvas | None = None,
) -> None:
    """Draw the cards in two columns under the game, with the rival at their right."""
    held = sorted(_with_kinds(cards, default_kind), key=lambda card: card[0])
    panel = _drawn_panel(_BOTTOM, held, rival is not None, age_ticks)
    canvas.blit(panel.image, (0, HEIGHT))
    if badge is not None and panel.cards_bottom <= BOTTOM_PANEL_HEIGHT - badge.height:
        canvas.blit(badge, (2, canvas.height - badge.height))
    if rival is not None:
        left = WIDTH - SIDE_PANEL_WIDTH - 2 if held else (WIDTH - SIDE_PANEL_WIDTH) // 2
        canvas.blit(rival_image(rival), (left, HEIGHT))


def prepare_shared_pictures() -> None:
    for kind in DeviceKind:
        device_image(kind)
    for side, has_stripes in product((_LEFT, _RIGHT), (False, True)):
        _background(side, has_stripes)


def _with_kinds(cards: Sequence[Card], default: DeviceKind) -> list[_Held]:
    """A quiz's answers are left out, so that a new question does not redraw the panel."""
    return [
        (player, device.kind if device else default, replace(card, answers=()))
        for player, device, card in cards
    ]


@kept(shared=True)
def _recent_panels() -> deque[_Panel]:
    """Newest first. A game alternates between a few, and `Controls` cannot be hashed."""
    return deque(maxlen=6)


def _drawn_panel(place: int, held: list[_Held], has_rival: bool, age_ticks: int) -> _Panel:
    recent, key = _recent_panels(), (place, held, has_rival)
    if (panel := next((panel for panel in recent if panel.key == key), None)) is None:
        if should_postpone() and (last := next((p for p in recent if p.key[0] == place), None)):
            return last
        boxes = _boxes(place, len(held), has_rival)
        cards = [(box, lay_out(*card, *box[2:])) for box, card in zip(boxes, held, strict=True)]
        background = _background(place, False)
        panel = _Panel(key, cards, picture(background.width, background.height))
    else:
        recent.remove(panel)
    recent.appendleft(panel)
    if place == _BOTTOM and len(recent) > 2:  # each is as large as four side panels
        recent.pop()
    pages = [age_ticks // PAGE_TICKS % len(card.pages) for _, card in panel.cards]
    if pages != panel.pages:
        panel.pages = pages
        lowest = panel.cards_bottom
        has_stripes = lowest < _BOTTOM_STRIPES_Y if place == _BOTTOM else not (held or has_rival)
        panel.image.blit(_background(place, has_stripes), (0, 0))
        for (box, card), page in zip(panel.cards, pages, strict=True):
            draw_card(panel.image.part(box), card, page)
    return panel


def _boxes(place: int, count: int, has_rival: bool) -> list[_Box]:
    if place != _BOTTOM:
        left, columns, width, height = 0, 1, SIDE_PANEL_WIDTH, HEIGHT
    elif has_rival or count == 1:
        left = 2 if has_rival else SIDE_PANEL_WIDTH // 2
        columns, width, height = min(2, count), WIDTH - SIDE_PANEL_WIDTH - 4, BOTTOM_PANEL_HEIGHT
    else:
        left, columns, width, height = 2, 2, WIDTH - 4, BOTTOM_PANEL_HEIGHT
    if not count:
        return []
    width, height = width // columns, height // -(-count // columns)
    return [
        (left + n % columns * width, n // columns * height, width, height) for n in range(count)
    ]


@kept(8)
def rival_image(card: "RivalCard") -> Canvas:
    # Imported here so that start-up does not pay for it.
    from games.kit.rival_view import draw_rival_card

    image = picture(SIDE_PANEL_WIDTH, _RIVAL_HEIGHT, clear=True)
    draw_rival_card(image, card)
    # A card is lowest at its middle, and one column is quick to scan.
    middle = image.surface.subsurface((image.width // 2, 0, 1, image.height))
    return image.part((0, 0, image.width, middle.get_bounding_rect().bottom))


@kept(shared=True)
def _background(place: int, has_stripes: bool) -> Canvas:
    """Stripes decorate the space that no card needs."""
    size = (WIDTH, BOTTOM_PANEL_HEIGHT) if place == _BOTTOM else (SIDE_PANEL_WIDTH, HEIGHT)
    image = picture(*size)
    image.gradient((0, 0, *size), INK, NIGHT)
    for band, colour in enumerate(_STRIPE_COLOURS if has_stripes else ()):
        image.polygon(_stripe(place, band), mix(NIGHT, colour, 0.42))
    inner_edge = (SIDE_PANEL_WIDTH - 1 if place == _LEFT else 0, 0, 1, HEIGHT)
    image.rect((0, 0, WIDTH, 1) if place == _BOTTOM else inner_edge, _RULE_COLOUR)
    return image


def _stripe(place: int, band: int) -> list[tuple[int, int]]:
    if place == _BOTTOM:
        y = _BOTTOM_STRIPES_Y + band * 12
        top = [(0, y), (WIDTH // 2, y + 42), (WIDTH, y)]
        return top + [(across, down + 7) for across, down in reversed(top)]
    x, y = 18 + band * 12, 236 + band * 6
    corners = [(x, 0), (x + 8, 0), (x + 8, y + 4), (-1, y + x + 13), (-1, y + x + 1), (x, y)]
    if place == _LEFT:
        return [(SIDE_PANEL_WIDTH - 1 - across, down) for across, down in corners]
    return corners
