"""Draws the status around the board: each god's army, the active piece, the caption and hints."""

import math

from games.kit import lettering, widgets
from games.kit.actions import DeviceKind
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, GREEN, WHITE, darker, lighter, mix
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.powerplay.flow import results
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.context import GameContext, ScriptedScreen
from games.powerplay.flow.layout import CENTRE_X
from games.powerplay.flow.theme import BRONZE, DUSK, GOLD, MIST, SEAT_COLOURS, SUBJECT_COLOURS
from games.powerplay.rules import courtyard
from games.powerplay.rules.match import MUTATION_COST, Match, Piece
from games.powerplay.rules.warriors import God, warrior
from games.powerplay.view import scenery, sprites

_PANEL_Y = 298
_RISE_THAT_HIDES_PANEL = 0.5
_BADGE_POSITIONS = ((2, 36), (378, 2), (2, 2), (378, 36))
"""By seat. Each badge is on the same side as its corner, with the back corners' on top."""
_BADGE_SIZE = (100, 32)
_LABEL = lighter(MIST, 0.35)
_HINTS = {
    DeviceKind.STICK: (
        "STICK chooses. FIRE for a question.",
        "Aim with the STICK, then FIRE.",
        "FIRE mutates. Aim and FIRE to move on.",
    ),
    DeviceKind.HAND: (
        "DISC chooses. SIDE BUTTON asks.",
        "DISC and SIDE BUTTON, or a key round 5.",
        "SIDE BUTTON mutates. Or aim to move.",
    ),
    DeviceKind.KEYPAD: (
        "4 and 6 choose. ENTER for a question.",
        "Press a key round 5.",
        "ENTER mutates. Keys round 5 move on.",
    ),
    DeviceKind.KEYBOARD: (
        "SPACE chooses. RETURN for a question.",
        "Arrows and RETURN, or a key round 5.",
        "SPACE mutates. Or aim, then RETURN.",
    ),
    DeviceKind.POINTER: (
        "Click a warrior for a question.",
        "Click a lit square.",
        "CLICK mutates. RIGHT CLICK puts it off.",
    ),
}
"""By kind of device: the hints for choosing a piece, for moving, and for a mutation offer."""


def draw(canvas: Canvas, context: GameContext, screen: ScriptedScreen) -> None:
    """Draw the badges above the board, and the panel below it."""
    match, seat = context.match, context.actor
    if context.tutorial is None:
        _draw_badges(canvas, match, seat)
        _draw_progress(canvas, match)
    if context.tablet is None or context.tablet_rise.value < _RISE_THAT_HIDES_PANEL:
        _draw_panel(canvas, context, screen)
    if isinstance(screen, MoveScreen) and screen.mutation_offered:
        _draw_mutation_offer(canvas, screen.piece, 50 if context.tutorial else 4)


def _draw_panel(canvas: Canvas, context: GameContext, screen: ScriptedScreen) -> None:
    piece = context.active_piece
    seat = piece.seat if piece else context.actor
    details = (piece.family, piece.grade, piece.wisdom, piece.strength) if piece else None
    name, (caption, hint) = context.match.sides[seat].name, _caption_and_hint(context, screen)
    canvas.blit(_panel(seat, name, caption, hint, details), (0, _PANEL_Y))
    if isinstance(screen, ChoosePieceScreen):
        subject = courtyard.subject_at(screen.piece.square)
        colour = lighter(SUBJECT_COLOURS[subject], 0.55) if subject else WHITE
        heading = subject.heading if subject else "Any subject"
        canvas.text(heading, (474, _PANEL_Y + 11), colour, size=MEDIUM, align="right")


@kept(2)
def _panel(
    seat: int, name: str, caption: str, hint: str, details: tuple[God, int, int, int] | None
) -> Canvas:
    image = picture(WIDTH, HEIGHT - _PANEL_Y)
    image.blit(panel_background(seat), (0, 0))
    if details is not None:
        _draw_piece_details(image, seat, *details)
    image.blit(sprites.token(seat, size=10), (245, 10))
    image.text(name.upper(), (261, 11), lighter(SEAT_COLOURS[seat], 0.35), size=MEDIUM, bold=True)
    size = 2 if lettering.width(caption, 2) <= 230 else MEDIUM
    image.text(caption, (246, 27), WHITE, size=size, shadow=BLACK)
    image.text(hint, (246, 48), GOLD, size=MEDIUM)
    return image


def _caption_and_hint(context: GameContext, screen: ScriptedScreen) -> tuple[str, str]:
    kind = context.device_kind(context.actor)
    choose, move, mutate = _HINTS.get(kind, _HINTS[DeviceKind.KEYBOARD])
    if not isinstance(screen, MoveScreen):
        return context.caption, choose if isinstance(screen, ChoosePieceScreen) else ""
    square = screen.aimed_square
    if square and square in screen.moves and (rival := context.match.piece_at(square)):
        odds = f"Its strength is {rival.strength}, and yours is {screen.piece.strength}."
        return f"Attack {rival.warrior.name}?", odds
    if not (screen.moves or screen.mutation_offered):
        return context.caption, context.name_buttons("{fire} ends the turn.", context.actor)
    return context.caption, mutate if screen.mutation_offered else move


def _draw_mutation_offer(canvas: Canvas, piece: Piece, top: int) -> None:
    next_warrior = warrior(piece.family, piece.grade + 1)
    widgets.draw_panel(canvas, (106, top, 268, 52), GOLD)
    sprites.stand(canvas, sprites.warrior(piece.family, piece.grade + 1), (132, top + 45))
    canvas.text(f"Become {next_warrior.name}?", (262, top + 9), GOLD, size=2, align="centre")
    cost = f"For {MUTATION_COST} wisdom: strength up to {next_warrior.strength}"
    canvas.text(cost, (262, top + 32), WHITE, size=MEDIUM, align="centre")


def _draw_badges(canvas: Canvas, match: Match, actor: int) -> None:
    is_decided_by_standing = match.party is not None or match.last_round is not None
    leaders = match.leaders() if is_decided_by_standing else []
    for seat, side in enumerate(match.sides):
        grades = tuple(piece.grade for piece in match.army(seat))
        standing = results.standing_text(match, seat) if is_decided_by_standing else ""
        label = "" if match.party is None else "points"
        if side.team is not None:
            label, standing = standing, f"Team {'AB'[side.team]}"
        is_leading = seat in leaders and len(leaders) < len(match.sides)
        image = _badge(side.god, seat, grades, standing, label, seat == actor, is_leading)
        canvas.blit(image, _BADGE_POSITIONS[seat])


def _draw_progress(canvas: Canvas, match: Match) -> None:
    """How much of the game is left, and the rule that will decide it."""
    if match.last_round is not None and match.round >= match.last_round:
        text, colour = "FINAL ROUND: DOUBLE" if match.party else "LAST TURN", GOLD
    elif match.party is not None:
        minutes = max(1, math.ceil(match.party.minutes - match.party.seconds_played / 60))
        text, colour = f"{minutes} MINUTE{'S' * (minutes > 1)} LEFT", WHITE
    elif match.last_round is not None:
        text, colour = f"TURN {match.round} OF {match.last_round}", WHITE
    else:
        return
    canvas.rect((CENTRE_X - 72, 27, 144, 32), DUSK, radius=4)
    canvas.rect((CENTRE_X - 72, 27, 144, 32), GOLD, radius=4, edge=1)
    canvas.text(text, (CENTRE_X, 31), colour, size=MEDIUM, align="centre", bold=True)
    canvas.text(results.rule(match), (CENTRE_X, 44), _LABEL, size=MEDIUM, align="centre")


@kept(16)
def _badge(
    god: God,
    seat: int,
    grades: tuple[int, ...],
    standing: str,
    label: str,
    is_acting: bool,
    is_leading: bool,
) -> Canvas:
    """A god's portrait and standing. With no `label`, a stack of bars shows each piece's grade."""
    box = (0, 0, *_BADGE_SIZE)
    image = picture(*_BADGE_SIZE, clear=True)
    colour = SEAT_COLOURS[seat] if grades else (84, 80, 104)
    image.rect(box, mix(DUSK, colour, 0.4 if is_acting else 0.12), radius=4)
    face = sprites.god(god)
    sprites.stand(image, face if grades else sprites.silhouette(face, colour), (15, 31))
    image.rect(box, WHITE if is_acting else darker(colour, 0.2), radius=4, edge=1)
    image.text(god.title(), (31, 3), WHITE if grades else MIST, size=MEDIUM)
    if not grades:
        image.text("out", (31, 18), MIST, size=MEDIUM)
        return image
    if is_leading:
        image.blit(sprites.icon("crown"), (9, 0))
    image.blit(sprites.token(seat, size=10), (85, 3))
    width = image.text(standing, (31, 18), GOLD if is_leading else WHITE, size=MEDIUM, bold=True)
    if label:
        image.text(label, (35 + width, 18), _LABEL, size=MEDIUM)
    for index, grade in enumerate(() if label else grades):
        for bar in range(grade):
            left = (56 if standing else 31) + 10 * index
            image.rect((left, 27 - 3 * bar, 8, 2), lighter(colour, 0.25))
    return image


@kept()
def panel_background(seat: int) -> Canvas:
    image, colour = picture(WIDTH, HEIGHT - _PANEL_Y), SEAT_COLOURS[seat]
    image.gradient((0, 0, WIDTH, image.height), mix(DUSK, colour, 0.2), darker(DUSK, 0.4))
    image.rect((0, 0, WIDTH, 8), darker(colour, 0.6))
    scenery.greek_key(image, 0, 1, WIDTH, colour)
    image.line((0, 7), (WIDTH, 7), BRONZE)
    image.line((238, 13), (238, 56), mix(DUSK, MIST, 0.3))
    return image


def _draw_piece_details(
    canvas: Canvas, seat: int, family: God, grade: int, wisdom: int, strength: int
) -> None:
    kind = warrior(family, grade)
    sprites.stand(canvas, sprites.on_base(family, grade, seat), (24, canvas.height - 2))
    canvas.text(kind.name, (48, 12), WHITE, size=2, shadow=BLACK)
    canvas.text(f"Grade {grade}", (232, 13), _LABEL, size=MEDIUM, align="right")
    gauges = (
        ("Wisdom", wisdom, MUTATION_COST, GOLD, 33),
        ("Strength", strength, kind.strength, GREEN, 48),
    )
    for label, value, maximum, colour, y in gauges:
        canvas.text(label, (48, y - 1), _LABEL, size=MEDIUM)
        scenery.meter(canvas, (98, y - 1, 104, 10), value / maximum, colour)
        canvas.text(str(value), (232, y - 1), colour, size=MEDIUM, align="right", bold=True)
