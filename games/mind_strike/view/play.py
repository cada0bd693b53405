"""The board during a game of either kind."""

from games.kit.canvas import Canvas
from games.kit.colours import AMBER, RED, darker
from games.kit.easing import blink, progress
from games.mind_strike import moves
from games.mind_strike.board import NOWHERE, Side, Square
from games.mind_strike.flow.hand import Hand
from games.mind_strike.flow.realtime import RealTime
from games.mind_strike.flow.table import BLAST, BURST, Table
from games.mind_strike.flow.turns import Turns
from games.mind_strike.layout import Grid
from games.mind_strike.moves import Landing
from games.mind_strike.speed import lock_ticks
from games.mind_strike.view import effects, figures, marks, palette, scoreboard, slab

_PROSPECTS = {
    Landing.CAPTURED: RED,
    Landing.DINKED: palette.EMBER,
    Landing.MELDED: (60, 150, 255),
    Landing.LOST: darker(palette.DARK_SQUARE, 0.4),
}


def draw(canvas: Canvas, table: Table, tick: int) -> None:
    blast = progress(table.age - table.ended, BLAST + 20) if table.fallen else 1.0
    slab.draw_slab(canvas, table.grid, offset=effects.shake(blast))
    if isinstance(table, Turns):
        _draw_thinking_lights(canvas, table)
    for side in Side:
        figures.draw_castle(canvas, table.grid, side, figures.cracks_at(table.health(side)))
    for hand in table.hands.values():
        if hand.active != NOWHERE:
            _draw_reach(canvas, table, hand)
    _draw_pieces(canvas, table, tick)
    scoreboard.draw(canvas, table, tick)
    _draw_overhead(canvas, table, tick)
    for side in table.fallen:
        if table.board.castle(side) != NOWHERE:
            effects.draw_explosion(canvas, table.grid, side, blast)
    if table.outcome and table.result_age >= 0:
        scoreboard.draw_result(canvas, table, table.outcome)


def _draw_thinking_lights(canvas: Canvas, turns: Turns) -> None:
    beat = turns.musing and turns.musing.beat
    if beat:
        marks.light_square(canvas, turns.grid, beat.source)
        for target in () if beat.candidate else beat.targets:
            _draw_dot(canvas, turns.grid, target, whole=False)
    elif turns.last_move:
        for square in turns.last_move[:2]:
            canvas.shade(turns.grid.area(square), 0.45, (255, 236, 150))


def _draw_reach(canvas: Canvas, table: Table, hand: Hand) -> None:
    """A large dot where the whole piece can go, a small one where only a part can."""
    grid, whole = table.grid, abs(table.pieces[hand.active])
    marks.light_square(canvas, grid, hand.active)
    if hand.side in table.computers:
        return
    for target, most in table.reach(hand.active).items():
        landing, _ = moves.land(most * hand.side, table.pieces.get(target, 0))
        if target in map(table.board.castle, Side):
            canvas.rect(grid.area(target), _PROSPECTS.get(landing, RED), edge=3)
        elif landing in _PROSPECTS:
            marks.light_square(canvas, grid, target, _PROSPECTS[landing])
        else:
            _draw_dot(canvas, grid, target, whole=most == whole)


def _draw_dot(canvas: Canvas, grid: Grid, square: Square, *, whole: bool) -> None:
    radius = grid.cell_height // (4 if whole else 8) + 1
    canvas.circle(grid.centre(square), radius + 1, palette.OUTLINE)
    canvas.circle(grid.centre(square), radius, AMBER)


def _draw_pieces(canvas: Canvas, table: Table, tick: int) -> None:
    grid = table.grid
    locks = table.battle.locks if isinstance(table, RealTime) and not table.outcome else {}
    castles = {table.board.castle(side): side for side in Side}
    resting = dict(table.pieces)
    restless = {square: resting.pop(square) for square in (*castles, *locks) if square in resting}
    figures.draw_pieces(canvas, grid, resting)
    for square, piece in restless.items():
        x, y = grid.centre(square)
        if square in castles:
            if castles[square] in table.fallen:
                continue
            y -= grid.cell_height // 4  # up on the battlements
            effects.draw_fuse(canvas, (x, y - grid.cell_height // 3), tick)
        dim = square in locks and not blink(locks[square] - table.clock, 0.4)
        figures.draw_piece(canvas, grid, piece, (x, y), dim=dim)
        if square in locks:
            left = min(1.0, (locks[square] - table.clock) / lock_ticks(abs(piece)))
            bar = (x - grid.cell_width * 0.4, y + grid.cell_height // 2 - 3)
            canvas.rect((*bar, 1 + grid.cell_width * 0.8 * left, 3), RED)


def _draw_overhead(canvas: Canvas, table: Table, tick: int) -> None:
    grid = table.grid
    if not table.outcome:
        for hand in _hands_in_sight(table):
            place = hand.cursor.column.value, hand.cursor.row.value
            marks.draw_cursor(canvas, grid, place, hand.side, tick)
    beat = table.musing.beat if isinstance(table, Turns) and table.musing else None
    if beat and beat.candidate:
        marks.draw_arrow(canvas, grid, beat.candidate)
    for flight in table.flights:
        if isinstance(table, RealTime):
            effects.draw_target(canvas, grid, flight, table.clock)
        effects.draw_flight(canvas, grid, flight, table.clock)
    for burst in table.bursts:
        effects.draw_burst(canvas, grid, burst.touchdown, progress(table.age - burst.born, BURST))
    for hand in table.hands.values():
        if hand.picked:
            _draw_picker(canvas, grid, hand)


def _hands_in_sight(table: Table) -> list[Hand]:
    if isinstance(table, RealTime):
        return list(table.hands.values())
    people = [hand for side, hand in table.hands.items() if side not in table.computers]
    return sorted(people, key=lambda hand: isinstance(table, Turns) and hand.side is table.mover)


def _draw_picker(canvas: Canvas, grid: Grid, hand: Hand) -> None:
    boxes = grid.picker(hand.cursor.square, hand.largest)
    left, top, width, height = boxes[0]
    marks.draw_plate(canvas, (left - 3, top - 3, width * len(boxes) + 6, height + 6), AMBER)
    for value, box in enumerate(boxes, 1):
        canvas.rect(box, AMBER if value == hand.picked else palette.PLATE, radius=4)
        centre = (box[0] + width // 2, top + height // 2)
        canvas.blit(figures.token(value * hand.side, 2), centre, centred=True)
