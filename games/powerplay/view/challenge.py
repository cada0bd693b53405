"""Draws a challenge: its site and contest, the two players, and who was first to answer."""

from games.kit import legend, widgets
from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import GREEN, RED, WHITE, darker, lighter, mix
from games.kit.easing import pulse
from games.kit.lettering import MEDIUM
from games.powerplay.flow.animations import Falling
from games.powerplay.flow.challenge import ReadyScreen
from games.powerplay.flow.context import GameContext, ScriptedScreen, Tablet
from games.powerplay.flow.layout import CENTRE_X
from games.powerplay.flow.theme import BRONZE, DUSK, GOLD, SEAT_COLOURS
from games.powerplay.rules import party
from games.powerplay.rules.challenge import Challenge
from games.powerplay.rules.handicaps import head_start_seconds
from games.powerplay.rules.match import Piece
from games.powerplay.view import announcements, contests, scenery, sites, sprites, tablet

_SCROLL_Y = 62
"""The scene moves up this far to make room for the tablet."""
_PLATE_WIDTH = 168


def pieces_from_left(context: GameContext, challenge: Challenge) -> tuple[Piece, Piece]:
    """Each stands on the side of their own control, whoever attacked."""
    left, right = sorted(challenge.pieces, key=lambda piece: context.place_of(piece.seat))
    return left, right


def race_summary(challenge: Challenge, question: Tablet) -> tuple[str, str] | None:
    """Who was first and by how much, such as ("Apollo first", "by 0.31 s")."""
    first = question.deciding_reply
    if first is None or not question.judged or challenge.takes_turns:
        return None
    (other,) = (piece.seat for piece in challenge.pieces if piece.seat != first.seat)
    who = f"{challenge.match.sides[first.seat].name} first"
    if (second := question.replies.get(other)) is None:
        return who, f"in {first.seconds:.2f} s"
    if second.seconds < first.seconds:
        who = f"{challenge.match.sides[first.seat].name} ahead"  # only by the head start
    margin = abs(second.race_seconds - first.race_seconds)
    return who, f"by {margin:.3f} s" if margin < 0.1 else f"by {margin:.2f} s"


def draw(
    canvas: Canvas, context: GameContext, challenge: Challenge, screen: ScriptedScreen, tick: int
) -> None:
    """Draw the whole screen, including the tablet and the caption."""
    top, pieces = (
        -round(_SCROLL_Y * context.tablet_rise.value),
        pieces_from_left(context, challenge),
    )
    attacker_side = -1 if pieces[0] is challenge.attacker else 1
    loser, fall = 0, 0.0
    if isinstance(screen, Falling):
        loser, fall = -1 if screen.piece is pieces[0] else 1, screen.progress
    lead = attacker_side * context.contest_lead.value
    scene = tablet.uncovered(canvas, context)
    sites.draw_site(scene, challenge.site, top, tick)
    contests.draw(scene, challenge.site, contests.Contest(pieces, lead, top, tick, loser, fall))
    question = context.tablet if context.tablet_rise.target else None
    if context.tutorial is None:
        for piece, left in zip(pieces, (4, WIDTH - 4 - _PLATE_WIDTH), strict=True):
            _draw_nameplate(canvas, context, piece, left)
            _draw_time(canvas, challenge, question, piece, left)
        _draw_lead(canvas, challenge, pieces, attacker_side)
    if question and question.deciding_reply and (summary := race_summary(challenge, question)):
        colour, y = SEAT_COLOURS[question.deciding_reply.seat], 50 if context.tutorial else 34
        widgets.draw_panel(canvas, (CENTRE_X - 62, y, 124, 42), colour)
        ink = lighter(colour, 0.4)
        canvas.text(summary[0], (CENTRE_X, y + 6), ink, size=MEDIUM, align="centre", bold=True)
        canvas.text(summary[1], (CENTRE_X, y + 20), WHITE, size=2, align="centre")
    if isinstance(screen, ReadyScreen):
        _draw_ready_panels(canvas, context, screen, pieces)
    elif isinstance(screen, Falling):
        _draw_rewards(canvas, challenge, screen.piece)
    caption_y = min(tablet.draw(canvas, context, screen) - 13, 340)
    widgets.draw_notice(canvas, context.caption, (CENTRE_X, caption_y), GOLD)


def _draw_nameplate(canvas: Canvas, context: GameContext, piece: Piece, left: int) -> None:
    """The piece's god, name and strength."""
    widgets.draw_panel(canvas, (left, 3, _PLATE_WIDTH, 39), SEAT_COLOURS[piece.seat])
    sprites.stand(canvas, sprites.god(context.match.sides[piece.seat].god), (left + 20, 36))
    canvas.text(piece.warrior.name, (left + 39, 8), WHITE, size=2)
    colour = RED if piece.strength <= 3 else GREEN
    scenery.meter(canvas, (left + 39, 28, 100, 8), piece.strength / piece.warrior.strength, colour)
    strength = str(piece.strength)
    canvas.text(strength, (left + 161, 26), colour, size=MEDIUM, align="right", bold=True)


def _draw_time(
    canvas: Canvas, challenge: Challenge, question: Tablet | None, piece: Piece, left: int
) -> None:
    """Under a nameplate: the time of the player's answer, and any head start."""
    handicaps = {each.seat: challenge.match.sides[each.seat].handicap for each in challenge.pieces}
    head_start = head_start_seconds(handicaps[piece.seat], handicaps.values())
    parts = []
    if question and (reply := question.replies.get(piece.seat)):
        parts.append(f"In at {reply.seconds:.2f} s")
    if head_start and len(set(handicaps.values())) > 1 and not challenge.takes_turns:
        parts.append(f"{head_start:g} s head start")
    if parts:
        canvas.rect((left + 2, 44, _PLATE_WIDTH - 4, 16), DUSK, radius=4)
        at = (left + _PLATE_WIDTH / 2, 47)
        canvas.text(", ".join(parts), at, GOLD, size=MEDIUM, align="centre")


def _draw_lead(
    canvas: Canvas, challenge: Challenge, pieces: tuple[Piece, Piece], attacker_side: int
) -> None:
    """A row of lamps on each side of the middle. The first to light them all wins."""
    rule = {1: "Sudden death", 2: "Best of three", 3: "Lead by three"}[challenge.winning_lead]
    if challenge.match.party and challenge.takes_turns:
        rule = "One question each"
    canvas.rect((CENTRE_X - 50, 34, 100, 16), DUSK, radius=4)
    canvas.text(rule, (CENTRE_X, 37), WHITE, size=MEDIUM, align="centre")
    half = 9 + 17 * challenge.winning_lead
    canvas.rect((CENTRE_X - half, 8, 2 * half, 22), DUSK, radius=11)
    canvas.rect((CENTRE_X - half, 8, 2 * half, 22), BRONZE, radius=11, edge=1)
    canvas.rect((CENTRE_X - 1, 12, 2, 14), GOLD)
    for piece, side in zip(pieces, (-1, 1), strict=True):
        for lamp in range(1, challenge.winning_lead + 1):
            at, colour = (CENTRE_X + side * (17 * lamp - 4), 19), SEAT_COLOURS[piece.seat]
            lit = side * attacker_side * challenge.lead >= lamp
            canvas.circle(at, 7, colour if lit else darker(colour, 0.75))
            canvas.circle(at, 7, WHITE if lit else darker(colour, 0.3), edge=1)


def _draw_ready_panels(
    canvas: Canvas, context: GameContext, screen: ReadyScreen, pieces: tuple[Piece, Piece]
) -> None:
    for piece, middle in zip(pieces, (122, 358), strict=True):
        seat, side = piece.seat, context.match.sides[piece.seat]
        widgets.draw_panel(canvas, (middle - 114, 250, 228, 70), SEAT_COLOURS[seat])
        device = context.device_of(seat)
        icon = sprites.icon(device.kind, 2) if device else sprites.god(side.god)
        canvas.blit(icon, (middle - 88, 278), centred=True)
        text = screen.instruction(seat)
        canvas.paragraph(text, (middle + 22, 259), 176, WHITE, size=2, align="centre")
        at = (middle + 22, 303)
        if seat not in screen.waiting_for:
            canvas.text("✓ Ready", at, GREEN, size=MEDIUM, align="centre", bold=True)
        else:
            prompt = f"{legend.names(context.device_kind(seat)).fire} when ready"
            ink = mix(GOLD, WHITE, pulse(screen.age))
            canvas.text(prompt, at, ink, size=MEDIUM, align="centre", bold=True)
    lines = ["The first to answer takes the question if right, and loses it if wrong."]
    if context.holders.take_turns:
        is_party = context.match.party is not None
        lines = ["The quicker wins a tie." if is_party else "Be wrong or late, and you lose it."]
    if screen.can_take_turns:
        lines.append(context.name_buttons("No control to borrow? Press {back} to take turns."))
    canvas.rect((50, 64, 380, 8 + 14 * len(lines)), DUSK, radius=4)
    for row, line in enumerate(lines):
        canvas.text(line, (CENTRE_X, 70 + 14 * row), WHITE, size=MEDIUM, align="centre")
    announcements.draw_decision_clock(canvas, context, screen, (CENTRE_X, 110))


def _draw_rewards(canvas: Canvas, challenge: Challenge, loser: Piece) -> None:
    """The points of a Party duel's winner, and of those who bet on it."""
    match = challenge.match
    for row, (seat, points) in enumerate(party.duel_rewards(challenge, loser).items()):
        text = f"{match.sides[seat].name} +{points * party.multiplier(match)}"
        text += " for the bet" if row else ""
        widgets.draw_notice(canvas, text, (CENTRE_X, 68 + 32 * row), SEAT_COLOURS[seat])
