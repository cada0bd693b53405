"""Draws the winning move again, for the cabinet's result screen."""

from msgspec.structs import replace

from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import WHITE
from games.kit.easing import progress, ticks
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.flow.speed_play import SpeedPlayScreen
from games.mind_strike.rules import moves
from games.mind_strike.rules.board import NO_SQUARE, Side
from games.mind_strike.rules.moves import Move
from games.mind_strike.view import board, effects, markers, speed, sprites, status

_TAKE_OFF_TICK, _LANDING_TICK = ticks(0.4), ticks(1.1)
_FUSE_TICKS = ticks(0.6)
"""Speed Strike's fuse is replayed in this time."""
_EFFECT_TICKS = ticks(0.9)


def draw(canvas: Canvas, screen: PlayScreen, age: int) -> None:
    grid, final = screen.grid, screen.final_move
    is_speed = isinstance(screen, SpeedPlayScreen)
    blast_tick = _LANDING_TICK + _FUSE_TICKS * is_speed if final else 0
    blast = progress(age - blast_tick, _EFFECT_TICKS)
    fallen = screen.fallen_castles if age >= blast_tick else []
    fuse = progress(age - _LANDING_TICK, _FUSE_TICKS) if is_speed else 0
    board.draw_starfield(canvas, age)
    board.draw_board(canvas, grid, offset=effects.shake_offset(blast if fallen else 1))
    for side in Side:
        health = 1 - fuse if side in screen.fallen_castles else screen.castle_health(side)
        sprites.draw_castle(canvas, grid, side, 0 if side in fallen else health)
    pieces, landing = dict(final.pieces if final else screen.pieces), None
    if final and age >= _LANDING_TICK:
        landing = moves.put_down(pieces, final.flight.target, final.flight.piece)
    ruins = [castle for side in fallen if (castle := screen.board.castle(side)) != NO_SQUARE]
    sprites.draw_pieces(canvas, grid, {s: piece for s, piece in pieces.items() if s not in ruins})
    if final and final.flight.source != final.flight.target:
        markers.draw_arrow(canvas, grid, Move(final.flight.source, final.flight.target, 0))
    if final and landing is None:
        flight = replace(final.flight, start_tick=_TAKE_OFF_TICK, end_tick=_LANDING_TICK)
        effects.draw_flight(canvas, grid, flight, age)
    elif landing and age < _LANDING_TICK + _EFFECT_TICKS:
        effects.draw_landing(canvas, grid, landing, progress(age - _LANDING_TICK, _EFFECT_TICKS))
    for side in screen.fallen_castles:
        if (castle := screen.board.castle(side)) in ruins:
            effects.draw_explosion(canvas, grid, side, blast)
        elif is_speed and landing:
            speed.draw_clock(canvas, grid, castle, 3 - int(3 * fuse), pieces, age)
    if screen.outcome:
        # Large enough to be read when the result screen shows this at half size.
        caption = status.describe_outcome(screen, screen.outcome)
        canvas.text(caption, (WIDTH // 2, 332), WHITE, size=3, align="centre")
