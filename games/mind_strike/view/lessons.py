"""The moving pictures of how to play. Each is a few one-row boards that play one move."""

from games.kit.canvas import Canvas
from games.kit.colours import GREY
from games.kit.easing import progress
from games.mind_strike import layout, moves, notation
from games.mind_strike.board import Side
from games.mind_strike.moves import Move
from games.mind_strike.speed import Flight, Touchdown
from games.mind_strike.view import effects, figures, slab

_LOOP, _TAKE_OFF, _LANDING = 220, 50, 100

Example = tuple[str, str, Move]
"""A caption, a row of squares and the move made on it."""


def flying(canvas: Canvas, tick: int) -> None:
    _draw(
        canvas,
        tick,
        ("A 7 flies 1", "7.......", Move(0, 1, 7)),
        ("A 4 flies 4", "4.......", Move(0, 4, 4)),
        ("A 1 flies 7", "1......W", Move(0, 7, 1)),
    )


def attacking(canvas: Canvas, tick: int) -> None:
    _draw(
        canvas,
        tick,
        ("5 takes 4", ".5..d.", Move(1, 4, 5)),
        ("3 is lost to 4", ".3..d.", Move(1, 4, 3)),
        ("1 dinks 7", ".1..g.", Move(1, 4, 1)),
    )


def splitting(canvas: Canvas, tick: int) -> None:
    _draw(
        canvas,
        tick,
        ("7 sends a 3", ".7......", Move(1, 6, 3)),
        ("4 + 2 makes 5", ".4..2.", Move(1, 4, 4)),
    )


def bombing(canvas: Canvas, tick: int) -> None:
    _draw(canvas, tick, ("Hold the castle", "..6.W.", Move(2, 4, 6)))


def _draw(canvas: Canvas, tick: int, *examples: Example) -> None:
    canvas.blit(slab.space(), (-140, -60))
    pitch = canvas.height // len(examples)
    for number, (caption, row, move) in enumerate(examples):
        top = number * pitch + (pitch - 76) // 2
        canvas.text(caption, (canvas.width // 2, top + 57), GREY, size=2, align="centre")
        _draw_example(canvas, row, move, top + 22, (tick - 20 * number) % _LOOP)


def _draw_example(canvas: Canvas, row: str, move: Move, top: int, tick: int) -> None:
    start = notation.read_rows([row])
    grid = layout.Grid(start.board, (canvas.width - 24 * len(row)) // 2 - 2, top, 24, 22)
    pieces = dict(start.pieces)
    piece = moves.lift(pieces, move) if tick >= _TAKE_OFF else 0
    if tick < _LANDING:
        figures.draw_set(canvas, grid, pieces)
        if piece:
            flight = Flight(piece, move.source, move.target, _TAKE_OFF, _LANDING)
            effects.draw_flight(canvas, grid, flight, tick)
        return
    there = pieces.get(move.target, 0)
    landing, pieces[move.target] = moves.land(piece, there)
    t = progress(tick - _LANDING, 60)
    if move.target == start.board.white_castle:
        slab.draw_slab(canvas, grid)
        figures.draw_castle(canvas, grid, Side.WHITE, figures.RUBBLE)
        effects.draw_explosion(canvas, grid, Side.WHITE, t)
        return
    figures.draw_set(canvas, grid, pieces)
    if t < 1:
        effects.draw_burst(canvas, grid, Touchdown(move.target, piece, there, landing), t)
