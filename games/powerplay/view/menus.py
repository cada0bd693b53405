"""Draws the set-up menus: a title above a row of cards."""

from games.kit import legend, lettering, widgets
from games.kit.actions import DeviceKind
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, CYAN, GREEN, PINK, WHITE, Colour, darker, lighter, mix
from games.kit.easing import ease_out, progress, pulse
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.powerplay.flow import layout
from games.powerplay.flow.layout import CARD_HEIGHT, CENTRE_X
from games.powerplay.flow.menus import BetMenu, Card, CardMenu, PackMenu, SetupMenu, SlotMenu
from games.powerplay.flow.theme import BRONZE, DUSK, GOLD, MARBLE, MIST, SEAT_COLOURS
from games.powerplay.rules.warriors import GRADES, God, warrior
from games.powerplay.view import announcements, scenery, sprites, temple

_CARD_MENU_HINTS = {DeviceKind.KEYPAD: "Press its number", DeviceKind.POINTER: "Click your choice"}
_KEYBOARD_HINTS = ("SPACE changes", "RETURN moves on", "ESC when done")
_SLOT_MENU_HINTS = {
    DeviceKind.KEYBOARD: _KEYBOARD_HINTS,
    DeviceKind.ECS: _KEYBOARD_HINTS,
    DeviceKind.KEYPAD: ("2 and 8 change", "4 and 6 move on", "{fire} when done"),
    DeviceKind.POINTER: ("Click to change", "{back} goes back", ""),
}
_STICK_HINTS = ("▲▼ change", "◀▶ move on", "{fire} when done")


@kept()
def background() -> Canvas:
    """The courtyard, dimmed so that text is readable over it."""
    image = picture()
    image.blit(temple.backdrop(), (0, 0))
    image.shade((0, 0, WIDTH, HEIGHT), 0.68, darker(DUSK, 0.4))
    image.rect((0, 296, WIDTH, 64), darker(DUSK, 0.5))
    scenery.greek_key(image, 0, HEIGHT - 8, WIDTH, darker(BRONZE, 0.3))
    return image


def draw_card_menu(canvas: Canvas, menu: CardMenu, tick: int) -> None:
    """Draw a menu of cards, which are numbered for a device that has number keys."""
    accent = _draw_heading(canvas, menu)
    kind = menu.context.device_kind(menu.seat if isinstance(menu, BetMenu) else None)
    has_digits = kind.types or kind in (DeviceKind.HAND, DeviceKind.KEYPAD)
    # Cards appear one per frame, so that no single frame has to render them all.
    for index, box in enumerate(menu.boxes[: menu.age]):
        card = menu.cards[index]
        colour = accent if card.seat is None else SEAT_COLOURS[card.seat]
        image = _card_image(card, box[2], colour, str(index + 1) * has_digits, card.seat or 0)
        _draw_card(canvas, menu, image, index, tick)
    prompt = legend.worded(_CARD_MENU_HINTS.get(kind, "Choose, and press {fire}"), kind)
    canvas.text(prompt, (CENTRE_X, 308), WHITE, size=2, align="centre")
    if isinstance(menu, BetMenu):
        hint = "Who will win the duel? A wrong bet costs nothing."
        canvas.text(hint, (CENTRE_X, 331), MIST, size=MEDIUM, align="centre")
        announcements.draw_decision_clock(canvas, menu.context, menu, (CENTRE_X, 338))
        return
    number_hint = "or press its number. " if kind.types or kind is DeviceKind.HAND else ""
    hint = legend.worded(number_hint + "{back} goes back.", kind)
    canvas.text(hint, (CENTRE_X, 331), MIST, size=MEDIUM, align="centre")


def draw_slot_menu(canvas: Canvas, menu: SlotMenu, tick: int) -> None:
    """Draw a menu with one card in each slot, and a Done button."""
    _draw_heading(canvas, menu)
    if (family := menu.cards[menu.choices[menu.index]].family) is not None:
        first, *middle, last = (warrior(family, grade).name for grade in GRADES)
        text = f"{first} mutates into {', then '.join(middle)}, then {last}"
        canvas.text(text, (CENTRE_X, 54), WHITE, size=MEDIUM, align="centre", shadow=BLACK)
    for index, box in enumerate(menu.boxes[: menu.age]):
        seat = index if menu.seat is None else menu.seat
        card = menu.cards[menu.choices[index]]
        image = _card_image(card, box[2], SEAT_COLOURS[seat], menu.headings[index], seat)
        _draw_card(canvas, menu, image, index, tick)
        if index == menu.index:
            x = box[0] + box[2] // 2
            for arrow, y in (("▲", box[1] - 19), ("▼", box[1] + box[3] - 4)):
                canvas.text(arrow, (x, y), WHITE, size=2, align="centre", shadow=BLACK)
    widgets.draw_panel(canvas, layout.DONE_BUTTON, GOLD)
    canvas.text("Done", (CENTRE_X, layout.DONE_BUTTON[1] + 6), WHITE, size=2, align="centre")
    kind = menu.context.device_kind()
    change, move_on, done = _SLOT_MENU_HINTS.get(kind, _STICK_HINTS)
    for hint, x in ((change, 90), (legend.worded(move_on, kind), 390)):
        size = 2 if lettering.width(hint, 2) <= 172 else MEDIUM
        canvas.text(hint, (x, 308), MARBLE, size=size, align="centre")
    canvas.text(legend.worded(done, kind), (CENTRE_X, 336), GOLD, size=MEDIUM, align="centre")


def draw_pack_menu(canvas: Canvas, screen: PackMenu) -> None:
    """Draw the list of packs, each with its number of questions."""
    menu = screen.menu
    draw_title(canvas, "Which packs?")
    widgets.draw_panel(canvas, (menu.x - 10, menu.y - 10, menu.width + 22, menu.height + 38), GOLD)
    widgets.draw_menu(canvas, menu, GOLD)
    hint = screen.context.name_buttons("{fire} ticks or unticks a pack. {back} goes back.")
    canvas.text(hint, (CENTRE_X, 331), MIST, size=MEDIUM, align="centre")


def draw_title(canvas: Canvas, text: str, accent: Colour = GOLD) -> None:
    """Draw the background and a title."""
    canvas.blit(background(), (0, 0))
    title = widgets.title(text.upper(), lighter(accent, 0.75), accent, 3)
    canvas.blit(title, (CENTRE_X, 30), centred=True)


def _draw_heading(canvas: Canvas, menu: SetupMenu) -> Colour:
    """Draw the background, the title and its note, and return the menu's accent colour."""
    accent = GOLD if menu.seat is None else SEAT_COLOURS[menu.seat]
    draw_title(canvas, menu.title, accent)
    canvas.text(menu.note, (CENTRE_X, 52), WHITE, size=2, align="centre", shadow=BLACK)
    return accent


def _draw_card(canvas: Canvas, menu: SetupMenu, image: Canvas, index: int, tick: int) -> None:
    """Draw a card sliding up into its place. The selected one is raised and outlined."""
    (x, y, width, height), selected = menu.boxes[index], index == menu.index
    y += round(24 * (1 - ease_out(progress(menu.age - x / 60, 12)))) - 5 * selected
    canvas.blit(image, (x, y))
    if selected:
        glow = mix(GOLD, WHITE, pulse(tick))
        canvas.rect((x - 2, y - 2, width + 4, height + 4), glow, radius=8, edge=3)


def card_frame(width: int, height: int, accent: Colour, art_height: int = 104) -> Canvas:
    """An empty card: a lit space for a picture, above a dark one for text."""
    image = picture(width, height, clear=True)
    image.rect((0, 0, width, height), darker(accent, 0.3), radius=6)
    image.rect((2, 2, width - 4, height - 4), DUSK, radius=5)
    image.gradient((4, 4, width - 8, art_height), darker(DUSK, 0.3), mix(DUSK, accent, 0.4))
    scenery.greek_key(image, 4, art_height + 5, width - 8, darker(accent, 0.25))
    return image


@kept(12)
def _card_image(card: Card, width: int, accent: Colour, heading: str, seat: int) -> Canvas:
    image, middle = card_frame(width, CARD_HEIGHT, accent), width // 2
    _draw_illustration(image, card, seat)
    if heading.isdigit():
        image.text(heading, (9, 9), accent, size=2, bold=True, shadow=BLACK)
    else:
        image.text(heading, (middle, 9), lighter(accent, 0.3), size=2, align="centre", shadow=BLACK)
    size = 2 if lettering.width(card.name, 2) <= width - 6 else MEDIUM
    name = lettering.shorten(card.name[0].upper() + card.name[1:], width - 6, size)
    image.text(name, (middle, 120), WHITE, size=size, align="centre")
    if card.family is not None:
        _draw_attributes(image, card.family)
    note, ink = card.refusal or card.note, lighter(MIST, 0.4)
    image.paragraph(note, (middle, 141), width - 10, ink, size=MEDIUM, align="centre")
    if card.refusal:
        image.shade((2, 2, width - 4, 136), 0.65, DUSK)
    return image


def _draw_illustration(image: Canvas, card: Card, seat: int) -> None:
    middle = image.width // 2
    if card.family is not None:
        sprites.stand(image, sprites.on_base(card.family, 1, seat, 2), (middle, 108))
    elif card.teams:
        _draw_teams(image, card.gods, card.teams)
    elif card.warrior is not None:
        sprites.stand(image, sprites.god(card.gods[0], 2), (middle - 44, 108))
        sprites.stand(image, sprites.on_base(*card.warrior, seat, 2), (middle + 28, 110))
    elif len(card.gods) == 1:
        sprites.stand(image, sprites.god(card.gods[0], 3), (middle, 108))
    elif card.gods:
        layouts = {2: ((-22, 74), (22, 108)), 3: ((0, 62), (-25, 108), (25, 108))}
        four_gods = ((-22, 76), (25, 62), (-25, 108), (25, 108))
        for god, (dx, y) in zip(card.gods, layouts.get(len(card.gods), four_gods), strict=True):
            sprites.stand(image, sprites.god(god, 2), (middle + dx, y))
    elif card.hourglass is not None:
        _draw_hourglass(image, middle, card.hourglass)
    else:
        image.blit(sprites.icon(card.icon, 4), (middle, 66), centred=True)


def _draw_attributes(image: Canvas, family: God) -> None:
    lowest = warrior(family, 1)
    gauges = (
        ("Strength", (lowest.strength - 7) / 5, GREEN),
        ("Recovery", lowest.recovery / 3, CYAN),
        ("Patience", lowest.patience_turns / 16, PINK),
    )
    for row, (label, fraction, colour) in enumerate(gauges):
        image.text(label, (7, 143 + 16 * row), lighter(MIST, 0.4), size=MEDIUM)
        scenery.meter(image, (58, 144 + 16 * row, image.width - 65, 8), fraction, colour)


def _draw_teams(image: Canvas, gods: tuple[God, ...], teams: tuple[int, ...]) -> None:
    """The gods' faces, with each team on one bar."""
    seats = sorted(range(len(teams)), key=lambda seat: teams[seat])
    middle, is_paired = image.width // 2 + 4, len(set(teams)) == 2
    for row, y in enumerate((28, 86)):
        if is_paired:
            image.rect((middle - 34, y - 17, 68, 34), darker(MARBLE, 0.55), radius=12)
        for seat, side in zip(seats[2 * row : 2 * row + 2], (-1, 1), strict=True):
            x = middle + side * (15 if is_paired else 24)
            image.blit(sprites.god(gods[seat]), (x, y), centred=True)
    image.text("against", (middle, 51), GOLD, size=MEDIUM, align="centre", bold=True)


def _draw_hourglass(image: Canvas, x: int, sand: float) -> None:
    top, waist, foot = 28, 62, 96
    bulbs = ((-19, top), (19, top), (17, 44), (2, waist), (17, 80), (19, foot))
    glass = [(x + dx, y) for dx, y in (*bulbs, (-19, foot), (-17, 80), (-2, waist), (-17, 44))]
    image.polygon(glass, mix(DUSK, CYAN, 0.22))
    for y in range(round(waist - 30 * sand**0.7), waist):
        half = min(16, 1 + (waist - y) * 15 / 18)
        image.line((x - half, y), (x + half, y), GOLD)
    image.line((x, waist), (x, foot), GOLD)
    image.polygon([(x - 12, foot), (x, foot - 7), (x + 12, foot)], GOLD)
    image.polygon(glass, MARBLE, edge=1)
    for side in (-1, 1):
        image.rect((x + side * 24 - 1, top, 3, foot - top), darker(BRONZE, 0.2))
    for y in (top - 5, foot):
        image.rect((x - 28, y, 57, 6), BRONZE, radius=2)
        image.line((x - 26, y), (x + 26, y), GOLD)
