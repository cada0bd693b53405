"""What is written round a game: who has what, what to do next, and the result."""

from games.kit import lettering, widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import AMBER, CYAN, GREY, RED, SLATE, WHITE, Colour, darker, lighter, mix
from games.kit.easing import TICKS_PER_SECOND, ease_out, overshoot, progress, pulse
from games.kit.keeping import kept
from games.mind_strike import moves
from games.mind_strike.board import NOWHERE, Side
from games.mind_strike.flow.hand import Hand
from games.mind_strike.flow.realtime import RealTime
from games.mind_strike.flow.table import Table
from games.mind_strike.flow.turns import Turns
from games.mind_strike.moves import Landing
from games.mind_strike.rules import QUIET_TURNS, Ending, Outcome
from games.mind_strike.speed import QUIET_TICKS
from games.mind_strike.view import figures, marks, palette, slab

_PLATE = 142
_FOOT = 338
_WARN_TURNS, _WARN_SECONDS = 30, 30


def draw(canvas: Canvas, table: Table, tick: int) -> None:
    for side in Side:
        _draw_side(canvas, table, side, tick)
    heading = _heading(table.match.name, table.match.options.variant, _warning(table))
    canvas.blit(heading, ((WIDTH - heading.width) // 2, 0))
    if len(table.messages) == len(Side):
        for side, y in zip(Side, (_FOOT - 13, _FOOT + 4), strict=True):
            marks.draw_line(canvas, table.messages[side].text, y, palette.BRIGHT[side])
    elif table.messages:
        marks.draw_line(canvas, next(iter(table.messages.values())).text, _FOOT, lighter(RED, 0.3))
    elif not table.outcome:
        text, colour = _advice(table)
        marks.draw_line(canvas, text, _FOOT, colour)


def draw_result(canvas: Canvas, table: Table, outcome: Outcome) -> None:
    t = progress(table.result_age, 24)
    # The banner keeps clear of the castle that has just fallen.
    rows = [table.grid.centre(max(0, table.board.castle(side)))[1] for side in table.fallen]
    middle = 268 if rows and rows[0] < 215 else 110 if rows else HEIGHT // 2
    height = round(46 * ease_out(t)) * 2
    accent = palette.BODY[outcome.winner] if outcome.winner else AMBER
    canvas.shade((0, middle - height // 2, WIDTH, height), 0.88, palette.PLATE)
    for y in (middle - height // 2 - 2, middle + height // 2):
        canvas.rect((0, y, WIDTH, 2), accent)
    words = widgets.title(table.headline, lighter(accent, 0.6), accent, 5)
    canvas.blit(words, (WIDTH // 2 + 400 * (1 - overshoot(t)), middle - 13), centred=True)
    if t == 1:
        marks.draw_line(canvas, _reason(table, outcome), middle + 21, WHITE)
        if table.host.finished:
            prompt = table.desk.worded("{fire} to go on")
            marks.draw_line(canvas, prompt, _FOOT, mix(GREY, WHITE, pulse(table.age, 1.4)))


def _reason(table: Table, outcome: Outcome) -> str:
    loser = table.name_of(outcome.winner.rival) if outcome.winner else ""
    quiet = "Two minutes" if isinstance(table, RealTime) else f"{QUIET_TURNS} turns"
    return {
        Ending.CASTLE: f"{loser}'s castle has fallen",
        Ending.LAST_PIECE: f"{loser} has no piece left",
        Ending.RESIGNED: f"{loser} resigns",
        Ending.QUIET: f"{quiet} with nothing lost",
        Ending.BOTH_FELL: "Both sides fell at once",
        Ending.ABANDONED: "Nobody wins",
    }[outcome.ending]


def _draw_side(canvas: Canvas, table: Table, side: Side, tick: int) -> None:
    left = 4 if side is Side.GREEN else WIDTH - 4 - _PLATE
    moving = not table.outcome and (not isinstance(table, Turns) or table.mover is side)
    cracks, bombs = figures.cracks_at(table.health(side)), isinstance(table, RealTime)
    canvas.blit(
        _plate(side, table.name_of(side), table.total(side), cracks, moving, bombs), (left, 3)
    )
    if isinstance(table, RealTime):
        burning = table.battle.seconds_left(side) is not None
        colour = mix(RED, AMBER, pulse(tick, 0.5)) if burning else palette.BODY[side]
        canvas.rect((left + 33, 25, round((_PLATE - 39) * table.health(side)), 6), colour)


@kept(1)
def _heading(name: str, variant: str, warning: str) -> Canvas:
    image = picture(184, 36, clear=True)
    name = lettering.shorten(name, 180, 2)
    image.text(name, (92, 7), CYAN, size=2, align="centre", shadow=palette.OUTLINE)
    image.text(warning or variant.upper(), (92, 26), AMBER if warning else GREY, align="centre")
    return image


@kept(8)
def _plate(side: Side, name: str, total: int, cracks: int, lit: bool, gauged: bool) -> Canvas:
    image = picture(_PLATE, 34)
    ink = palette.BRIGHT[side] if lit else mix(palette.BODY[side], SLATE, 0.45)
    marks.draw_plate(image, (0, 0, _PLATE, 32), ink if lit else SLATE)
    image.blit(figures.castle(side, 2, cracks), (4, 3))
    y = 4 if gauged else 9
    image.text(name.upper(), (33, y), ink, size=2, bold=True)
    image.text(str(total), (_PLATE - 5, y), ink, size=2, align="right")
    if gauged:
        image.rect((33, 22, _PLATE - 39, 6), darker(RED, 0.7))
    elif lit:
        image.rect((6, 31, _PLATE - 12, 3), ink, radius=1)
    return slab.stencil(image)


def _warning(table: Table) -> str:
    """How near a draw is, once it is near."""
    if isinstance(table, Turns) and (left := QUIET_TURNS - table.state.quiet) <= _WARN_TURNS:
        return f"DRAW IN {left} QUIET TURNS"
    if isinstance(table, RealTime):
        left = (QUIET_TICKS - table.clock + table.battle.changed) // TICKS_PER_SECOND
        return f"DRAW IN {left} QUIET SECONDS" if left <= _WARN_SECONDS else ""
    return ""


def _advice(table: Table) -> tuple[str, Colour]:
    if isinstance(table, RealTime):
        fuses = [(side, left) for side in Side if (left := table.battle.seconds_left(side))]
        if len(fuses) == 1:
            return f"{fuses[0][0].label}'s castle blows up in {fuses[0][1]}", AMBER
        if fuses:
            return "   ".join(f"{side.label}'s castle: {left}" for side, left in fuses), AMBER
        return "Both move at once. Bomb the castle!", GREY
    assert isinstance(table, Turns)
    side = table.mover
    if table.flights:
        return "", WHITE
    if side in table.computers:
        beat = table.musing and table.musing.beat
        return f"{table.name_of(side)} {beat.caption if beat else 'is thinking'}", AMBER
    return _prospect(table, table.hands[side]), palette.BRIGHT[side]


def _prospect(table: Table, hand: Hand) -> str:
    """What the move under the cursor would do."""
    if hand.active == NOWHERE:
        return f"{hand.side.label}: choose a piece"
    whole, sent = abs(table.pieces[hand.active]), hand.picked or hand.largest
    if not sent:
        how = "A number splits" if hand.has_keys else "Hold to split"
        return f"Choose a square. {how}" if whole > 1 else "Choose a square"
    if hand.has_keys and sent < whole:
        return f"Only a part can: press {'1' if sent == 1 else f'1 to {sent}'}"
    there = table.pieces.get(hand.cursor.square, 0)
    landing, left = moves.land(sent * hand.side, there)
    storms = hand.cursor.square == table.board.castle(hand.side.rival)
    deed = {
        Landing.SETTLED: "takes the castle" if storms else "moves here",
        Landing.CAPTURED: f"takes the {abs(there)}",
        Landing.LOST: f"is lost to the {abs(there)}",
        Landing.DINKED: "dinks the 7",
        Landing.MELDED: f"melds into a {abs(left)}",
    }[landing]
    return f"The {whole} {deed}" if sent == whole else f"Split: a {sent} {deed}"
