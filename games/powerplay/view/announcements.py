"""Draws what must not be missed: whose turn it is, who takes which control, and a clock."""

import math

from games.kit import widgets
from games.kit.canvas import WIDTH, Canvas, Place
from games.kit.colours import BLACK, RED, WHITE, Colour, darker, lighter
from games.kit.easing import TICKS_PER_SECOND, ease_out, progress, ticks
from games.kit.lettering import MEDIUM
from games.powerplay.flow.animations import Announcement
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.context import GameContext, ScriptedScreen
from games.powerplay.flow.layout import CENTRE_X
from games.powerplay.flow.theme import GOLD, SEAT_COLOURS
from games.powerplay.rules.warriors import God
from games.powerplay.view import scenery, sprites

_HAND_OVER_TICKS = ticks(1.3)
_SLIDE_TICKS = 12
_RIBBON_TOP, _RIBBON_HEIGHT = 150, 66
_CLOCK_SHOWN_SECONDS = 5


def draw(canvas: Canvas, context: GameContext, screen: ScriptedScreen) -> None:
    """Draw any announcement that goes over the courtyard."""
    match = context.match
    if isinstance(screen, Announcement):
        _draw_control_changes(canvas, context, screen)
        slide = _slide(screen.age, ticks(screen.seconds))
        _draw_ribbon(canvas, God.ZEUS, screen.title, screen.detail, GOLD, slide)
    elif isinstance(screen, ChoosePieceScreen) and len(match.human_seats) > 1:
        _draw_control_changes(canvas, context, screen)
        if screen.age < _HAND_OVER_TICKS and not screen.has_begun:
            side, colour = match.sides[match.mover], SEAT_COLOURS[match.mover]
            verb = "Take" if context.must_take_control(match.mover) else "On"
            control = context.control_of(match.mover)
            detail = f"Your turn. {verb} the {control}" if control else "Your turn"
            slide = _slide(screen.age, _HAND_OVER_TICKS)
            _draw_ribbon(canvas, side.god, side.name, detail, colour, slide)
    if isinstance(screen, ChoosePieceScreen | MoveScreen):
        draw_decision_clock(canvas, context, screen, (CENTRE_X, 282))


def draw_decision_clock(
    canvas: Canvas, context: GameContext, screen: ScriptedScreen, centre: Place
) -> None:
    """Count down the last seconds in which a Party player can decide."""
    left = context.ticks_to_decide(screen)
    if left is not None and left <= ticks(_CLOCK_SHOWN_SECONDS):
        widgets.draw_notice(canvas, f"Hurry: {math.ceil(left / TICKS_PER_SECOND)}", centre, RED)


def _slide(age: int, length: int) -> float:
    """The x offset of a ribbon that comes in from the left and leaves to the right."""
    entering = 1 - ease_out(progress(age, _SLIDE_TICKS))
    leaving = progress(age - length + _SLIDE_TICKS, _SLIDE_TICKS) ** 2
    return WIDTH * (leaving - entering)


def _draw_ribbon(
    canvas: Canvas, god: God, title: str, detail: str, colour: Colour, left: float
) -> None:
    top, left = _RIBBON_TOP, round(left)
    canvas.rect((left, top, WIDTH, _RIBBON_HEIGHT), darker(colour, 0.72))
    for y in (top + 1, top + _RIBBON_HEIGHT - 6):
        scenery.greek_key(canvas, left, y, WIDTH, colour)
    sprites.stand(canvas, sprites.god(god, 3), (left + 52, top + _RIBBON_HEIGHT - 7))
    letters = widgets.title(title.upper(), lighter(colour, 0.75), colour, 3)
    canvas.blit(letters, (left + 280, top + 24), centred=True)
    canvas.text(detail, (left + 280, top + 42), WHITE, size=2, align="centre", shadow=BLACK)


def _draw_control_changes(canvas: Canvas, context: GameContext, screen: ScriptedScreen) -> None:
    """Between the badges, tell each player who shares a control to take it."""
    seats = [seat for seat in context.holders.channels if context.must_take_control(seat)]
    if not seats:
        return
    height = 12 + 15 * len(seats)
    top = 60 - height if len(seats) > 2 else 20
    top -= round(60 * (1 - ease_out(progress(screen.age, _SLIDE_TICKS))))
    widgets.draw_panel(canvas, (124, max(top, -height), 232, max(height, 42)), GOLD)
    top += (max(height, 42) - height) // 2
    for row, seat in enumerate(sorted(seats, key=context.place_of)):
        text = f"{context.match.sides[seat].name}, take the {context.control_of(seat)}"
        colour = lighter(SEAT_COLOURS[seat], 0.45)
        at = (CENTRE_X, top + 8 + 15 * row)
        canvas.text(text, at, colour, size=MEDIUM, align="centre", bold=True)
