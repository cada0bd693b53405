"""Draws the text around a match: each side's total, the status line and the result."""

from games.kit import legend, lettering, rival_view, widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import AMBER, CYAN, GREY, RED, SLATE, WHITE, darker, lighter, mix
from games.kit.easing import TICKS_PER_SECOND, ease_out, overshoot, progress, pulse
from games.kit.host import Mode
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.mind_strike.flow.context import GameContext
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.flow.speed_play import SpeedPlayScreen
from games.mind_strike.rules.board import Side
from games.mind_strike.rules.position import QUIET_TURN_LIMIT, Outcome, Position
from games.mind_strike.rules.speed_strike import QUIET_TICK_LIMIT
from games.mind_strike.view import markers, palette, sprites, status

_PLATE_WIDTH = 142
_FOOTER_Y = 338
_WARN_TURNS, _WARN_SECONDS = 30, 30


def draw_header(canvas: Canvas, screen: PlayScreen, tick: int) -> None:
    for side in Side:
        _draw_side(canvas, screen, side, tick)
    match = screen.match
    verb = "Bomb" if isinstance(screen, SpeedPlayScreen) else "Land on"
    goal = f"{verb} {screen.name_of(match.side_of(2))}'s castle"
    subtitle = goal if match.rival else match.options.variant
    heading = _heading(match.board_name, subtitle, _warning(screen))
    canvas.blit(heading, ((WIDTH - heading.width) // 2, 0))


def draw_footer(canvas: Canvas, screen: PlayScreen) -> None:
    notices = {side: notice.text for side, notice in screen.notices.items() if notice.text}
    if len(notices) == len(Side):
        for side, text in notices.items():
            at, ink = (
                (WIDTH * (2 * screen.match.player_of(side) - 1) // 4, 334),
                palette.BRIGHT[side],
            )
            canvas.paragraph(text, at, WIDTH // 2 - 12, ink, size=MEDIUM, align="centre")
    elif notices:
        markers.draw_caption(canvas, next(iter(notices.values())), _FOOTER_Y, palette.ERROR)
    else:
        text, colour = status.status_line(screen)
        markers.draw_caption(canvas, screen.context.name_buttons(text), _FOOTER_Y, colour)


def draw_skip_note(canvas: Canvas, context: GameContext) -> None:
    note = f"{legend.names(context.host.surroundings.in_hand()).pause} to skip"
    canvas.text(note, (WIDTH - 8, 53), palette.NOTE, size=MEDIUM, align="right")


def draw_result(canvas: Canvas, screen: PlayScreen, outcome: Outcome) -> None:
    t = progress(screen.result_age, 24)
    # Place the banner so that it does not hide the destroyed castle.
    rows = [screen.grid.centre(max(0, screen.board.castle(s)))[1] for s in screen.fallen_castles]
    middle = 268 if rows and rows[0] < 215 else 110 if rows else HEIGHT // 2
    height = round(46 * ease_out(t)) * 2
    accent = palette.BODY[outcome.winner] if outcome.winner else AMBER
    canvas.shade((0, middle - height // 2, WIDTH, height), 0.88, palette.PLATE)
    for y in (middle - height // 2 - 2, middle + height // 2):
        canvas.rect((0, y, WIDTH, 2), accent)
    words = widgets.title(screen.headline, lighter(accent, 0.6), accent, 5)
    canvas.blit(words, (WIDTH // 2 + 400 * (1 - overshoot(t)), middle - 13), centred=True)
    if t == 1:
        markers.draw_caption(canvas, status.describe_outcome(screen, outcome), middle + 21, WHITE)
        if screen.is_abandoned:
            hint = screen.context.name_buttons("{fire} to go on")
            markers.draw_caption(canvas, hint, _FOOTER_Y, mix(GREY, WHITE, pulse(screen.age, 1.4)))


def _draw_side(canvas: Canvas, screen: PlayScreen, side: Side, tick: int) -> None:
    left = 4 if screen.match.player_of(side) == 1 else WIDTH - 4 - _PLATE_WIDTH
    lit = not screen.outcome and screen.is_moving(side)
    health, has_gauge = screen.castle_health(side), isinstance(screen, SpeedPlayScreen)
    name, total = screen.name_of(side), screen.total_value(side)
    canvas.blit(_plate(side, name, total, sprites.damage_stage(health), lit, has_gauge), (left, 3))
    if side is screen.rival_side and (card := screen.rival_card):
        rival_view.draw_portrait(canvas, card, (left + 2, 5), 1)
    if isinstance(screen, SpeedPlayScreen):
        burning = screen.state.seconds_left(side) is not None
        colour = mix(RED, AMBER, pulse(tick, 0.5)) if burning else palette.BODY[side]
        canvas.rect((left + 33, 25, round((_PLATE_WIDTH - 39) * health), 6), colour)


@kept(1)
def _heading(name: str, subtitle: str, warning: str) -> Canvas:
    image = picture(184, 36, clear=True)
    name = lettering.shorten(name, 180, 2)
    image.text(name, (92, 4), CYAN, size=2, align="centre", shadow=palette.OUTLINE)
    ink = AMBER if warning else palette.NOTE
    image.text(warning or subtitle, (92, 24), ink, size=MEDIUM, align="centre")
    return image


@kept(8)
def _plate(side: Side, name: str, total: int, damage: int, lit: bool, has_gauge: bool) -> Canvas:
    image = picture(_PLATE_WIDTH, 34, clear=True)
    ink = palette.BRIGHT[side] if lit else mix(palette.BODY[side], SLATE, 0.45)
    markers.draw_plate(image, (0, 0, _PLATE_WIDTH, 32), ink if lit else SLATE)
    image.blit(sprites.castle_sprite(side, 2, damage), (4, 3))
    y = 4 if has_gauge else 9
    image.text(name.upper(), (33, y), ink, size=2, bold=True)
    size, drop = (2, 0) if total < 100 else (MEDIUM, 2)
    image.text(str(total), (_PLATE_WIDTH - 5, y + drop), ink, size=size, align="right")
    if has_gauge:
        image.rect((33, 22, _PLATE_WIDTH - 39, 6), darker(RED, 0.7))
    elif lit:
        image.rect((6, 31, _PLATE_WIDTH - 12, 3), ink, radius=1)
    return image


def _warning(screen: PlayScreen) -> str:
    """How near a no-progress draw is. If it is not near, any notice that Max is changed."""
    if isinstance(screen.state, Position):
        left = QUIET_TURN_LIMIT - screen.state.quiet_turns
        changed = "" if screen.host.mode is Mode.DEMO else screen.match.options.changed_notice
        return f"Draw in {left} quiet turns" if left <= _WARN_TURNS else changed
    left = (QUIET_TICK_LIMIT - screen.state.quiet_ticks) // TICKS_PER_SECOND
    return f"Draw in {left} quiet seconds" if left <= _WARN_SECONDS else ""
