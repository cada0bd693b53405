"""Draws the lobby: four seats, what will be played, and a row of buttons."""

import math

from games.kit import lettering, widgets
from games.kit.canvas import Box, Canvas
from games.kit.colours import BLACK, CYAN, WHITE, Colour, darker, lighter, mix
from games.kit.easing import TICKS_PER_SECOND, blink, pulse
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.tutorial import is_first_time
from games.powerplay.flow.layout import CENTRE_X, LOBBY_BUTTON_BOXES, LOBBY_SEAT_BOXES
from games.powerplay.flow.lobby import BUTTONS, LobbyButton, LobbyScreen
from games.powerplay.flow.plan import MAX_PLAYERS
from games.powerplay.flow.setup import HANDICAP_NOTES
from games.powerplay.flow.theme import BRONZE, DUSK, GOLD, MIST, SEAT_COLOURS
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.warriors import God
from games.powerplay.view import menus, sprites, title_screens

_BUTTON_NOTES = {
    LobbyButton.PLAY: "All in? {fire} to play",
    LobbyButton.GAME: "Party or Classic, teams and length",
    LobbyButton.QUESTIONS: "Choose from the owner's packs",
    LobbyButton.SET_UP: "Opponents, speed, gods, controls and armies",
    LobbyButton.TUTORIAL: "Learn by playing, in about a minute",
}
_LOGO_SIZE = 4
_ART_HEIGHT = 92


def draw(canvas: Canvas, screen: LobbyScreen, tick: int) -> None:
    """Draw the whole screen."""
    plan = screen.plan
    canvas.blit(menus.background(), (0, 0))
    canvas.blit(title_screens.logo(_LOGO_SIZE), (CENTRE_X, 30), centred=True)
    for seat, box in enumerate(LOBBY_SEAT_BOXES):
        if seat < len(plan.players):
            player = plan.players[seat]
            card = _seat_card(seat, player.god, player.handicap, *screen.control_of(seat))
            canvas.blit(card, box[:2])
        else:
            _draw_empty_seat(canvas, screen, seat, tick)
        if (team := plan.team_of(seat)) is not None:
            _draw_team(canvas, box, team, is_computer=seat >= len(plan.players))
        if seat == screen.seat:
            _draw_cursor(canvas, box, tick)
    canvas.text(plan.describe_game(), (CENTRE_X, 236), GOLD, size=2, align="centre", shadow=BLACK)
    questions = plan.describe_questions()
    canvas.text(questions, (CENTRE_X, 257), WHITE, size=MEDIUM, align="centre", shadow=BLACK)
    if screen.countdown_ticks is not None:
        _draw_countdown(canvas, screen, screen.countdown_ticks)
        return
    for button, box in zip(BUTTONS, LOBBY_BUTTON_BOXES, strict=True):
        _draw_button(canvas, screen, button, box, tick)
    note, hint = (screen.context.name_buttons(text) for text in _note_and_hint(screen))
    size = 2 if lettering.width(note, 2) <= 468 else MEDIUM
    canvas.text(note, (CENTRE_X, 313), WHITE, size=size, align="centre")
    canvas.text(hint, (CENTRE_X, 336), lighter(MIST, 0.35), size=MEDIUM, align="centre")


def _draw_team(canvas: Canvas, box: Box, team: int, is_computer: bool) -> None:
    middle, top = box[0] + box[2] // 2, box[1] + _ART_HEIGHT - 4
    text = f"Team {'AB'[team]}{': computer' * is_computer}"
    width = lettering.width(text, MEDIUM) + 10
    canvas.rect((middle - width / 2, top, width, 15), (GOLD, CYAN)[team], radius=4)
    canvas.text(text, (middle, top + 2), DUSK, size=MEDIUM, align="centre")


def _note_and_hint(screen: LobbyScreen) -> tuple[str, str]:
    players, seat = screen.plan.players, screen.seat
    if not players:
        return "Everyone press {fire} to join", "One to four can play, and controls can be shared."
    if seat is None:
        hint = "▲ to add a player who shares a control, or to choose Child, Adult or Expert."
        if len(players) == MAX_PLAYERS:
            hint = "▲ to choose Child, Adult or Expert for each player."
        return _BUTTON_NOTES[screen.button], hint
    if seat < len(players):
        handicap = players[seat].handicap
        return HANDICAP_NOTES[handicap], "{fire} changes: Adult, Child, Expert.  ▼ when done."
    return (
        "{fire} adds a player who shares a control",
        "◀ to choose Child, Adult or Expert.  ▼ when done.",
    )


def prepare() -> None:
    """Paint the pictures that every lobby has."""
    title_screens.logo(_LOGO_SIZE)
    for seat in range(len(LOBBY_SEAT_BOXES)):
        _empty_card(seat)


@kept(8)
def _seat_card(seat: int, god: God, handicap: Handicap, icon: str, control: str) -> Canvas:
    _, _, width, height = LOBBY_SEAT_BOXES[seat]
    colour, middle = SEAT_COLOURS[seat], width // 2
    image = menus.card_frame(width, height, colour, _ART_HEIGHT)
    sprites.stand(image, sprites.god(god, 3), (middle, _ART_HEIGHT + 4))
    image.blit(sprites.token(seat, str(seat + 1)), (6, 6))
    image.blit(sprites.icon(icon), (width - 16, 15), centred=True)
    image.text(god.title(), (middle, 107), WHITE, size=2, align="centre")
    control = lettering.shorten(control[0].upper() + control[1:], width - 8, MEDIUM)
    image.text(control, (middle, 127), lighter(colour, 0.5), size=MEDIUM, align="centre")
    image.rect((8, 141, width - 16, 20), darker(colour, 0.6), radius=4)
    image.blit(sprites.icon(handicap), (24, 151), centred=True)
    image.text(handicap.title(), (middle + 10, 146), WHITE, size=MEDIUM, align="centre", bold=True)
    return image


def _draw_empty_seat(canvas: Canvas, screen: LobbyScreen, seat: int, tick: int) -> None:
    x, y, width, _ = LOBBY_SEAT_BOXES[seat]
    canvas.blit(_empty_card(seat), (x, y))
    context, plan, middle = screen.context, screen.plan, x + width // 2
    if seat != len(plan.players):
        return
    free = [device for device in context.devices if not plan.sharers(device.name)]
    if seat == screen.seat or (plan.players and not free):
        text = "Add a player who shares a control"
    else:
        text = "Press {fire} on a free control to join" if plan.players else "Press {fire} to join"
    colour = mix(GOLD, WHITE, pulse(tick))
    text = context.name_buttons(text)
    canvas.paragraph(text, (middle, y + 112), width - 12, colour, size=MEDIUM, align="centre")


@kept()
def _empty_card(seat: int) -> Canvas:
    _, _, width, height = LOBBY_SEAT_BOXES[seat]
    colour = mix(SEAT_COLOURS[seat], DUSK, 0.6)
    image = menus.card_frame(width, height, colour, _ART_HEIGHT)
    shape = sprites.silhouette(sprites.god(list(God)[seat], 3), darker(DUSK, 0.3))
    sprites.stand(image, shape, (width // 2, _ART_HEIGHT + 4))
    image.text("+", (width // 2, 48), lighter(colour, 0.3), size=3, align="centre", bold=True)
    return image


def _draw_button(
    canvas: Canvas, screen: LobbyScreen, button: LobbyButton, box: Box, tick: int
) -> None:
    x, y, width, _ = box
    is_selected = bool(screen.plan.players) and screen.seat is None and button is screen.button
    is_offered = button is LobbyButton.TUTORIAL and is_first_time(screen.context.host.progress)
    accent: Colour = GOLD if is_selected else CYAN if is_offered else BRONZE
    widgets.draw_panel(canvas, box, accent)
    middle = x + width / 2
    if is_offered:
        ink = CYAN if blink(tick, 1.2) else WHITE
        canvas.text("New here?", (middle, y + 4), ink, size=MEDIUM, align="centre")
    if button is LobbyButton.PLAY:
        canvas.text(button, (middle, y + 7), WHITE, size=2, align="centre", bold=True)
    else:
        at = (middle, y + (16 if is_offered else 10))
        canvas.text(button, at, WHITE, size=MEDIUM, align="centre", bold=True)
    if is_selected:
        _draw_cursor(canvas, box, tick)


def _draw_cursor(canvas: Canvas, box: Box, tick: int) -> None:
    x, y, width, height = box
    glow = mix(GOLD, WHITE, pulse(tick))
    canvas.rect((x - 3, y - 3, width + 6, height + 6), glow, radius=8, edge=3)


def _draw_countdown(canvas: Canvas, screen: LobbyScreen, ticks_left: int) -> None:
    seconds = max(1, math.ceil(ticks_left / TICKS_PER_SECOND))
    title = widgets.title(f"GET READY: {seconds}", WHITE, GOLD, 4)
    canvas.blit(title, (CENTRE_X, 292), centred=True)
    rule = "Answer to move your warrior, and move onto a rival to start a duel."
    if screen.plan.is_party:
        rule = (
            "Everyone answers, for points. Miss your own question and a rival can steal the move."
        )
    canvas.text(rule, (CENTRE_X, 320), GOLD, size=MEDIUM, align="centre")
    hint = screen.context.name_buttons("Push towards your answer.  Not all in? {back} cancels.")
    canvas.text(hint, (CENTRE_X, 336), WHITE, size=MEDIUM, align="centre")
