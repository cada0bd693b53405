"""The moving pictures of how to play. Each is a few boards of one row."""

from games.kit.canvas import Canvas
from games.kit.colours import GREY
from games.kit.easing import progress
from games.mind_strike import moves, notation
from games.mind_strike.board import Side, Square
from games.mind_strike.layout import Grid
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
    _draw(canvas, tick)
    _draw_dodge(canvas, _place(canvas, "Dodge in time", 0, 2), tick % _LOOP)
    _draw_bomb(canvas, _place(canvas, "Hold the castle", 1, 2), tick % (2 * _LOOP))


def _draw(canvas: Canvas, tick: int, *examples: Example) -> None:
    canvas.blit(slab.space(), (-140, -60))
    for number, (caption, row, move) in enumerate(examples):
        top = _place(canvas, caption, number, len(examples))
        _draw_example(canvas, row, move, top, (tick - 20 * number) % _LOOP)


def _place(canvas: Canvas, caption: str, number: int, count: int) -> int:
    """Write one example's caption, and return where its board goes."""
    pitch = canvas.height // count
    top = number * pitch + (pitch - 76) // 2
    canvas.text(caption, (canvas.width // 2, top + 57), GREY, size=2, align="centre")
    return top + 22


def _laid_out(canvas: Canvas, row: str, top: int) -> tuple[Grid, dict[Square, int]]:
    start = notation.read_rows([row])
    grid = Grid(start.board, (canvas.width - 24 * len(row)) // 2 - 2, top, 24, 22)
    return grid, dict(start.pieces)


def _draw_dodge(canvas: Canvas, top: int, tick: int) -> None:
    grid, _ = _laid_out(canvas, ".......", top)
    flights = (Flight(5, 0, 3, 30, 130), Flight(-2, 3, 6, 80, 140))
    flying = [flight for flight in flights if flight.start <= tick < flight.end]
    resting = (flight for flight in flights if flight not in flying)
    figures.draw_set(
        canvas, grid, {f.source if tick < f.start else f.target: f.piece for f in resting}
    )
    for flight in flying:
        effects.draw_target(canvas, grid, flight, tick)
        effects.draw_flight(canvas, grid, flight, tick)


def _draw_bomb(canvas: Canvas, top: int, tick: int) -> None:
    row, move = "..6.W.", Move(2, 4, 6)
    if not _LANDING <= tick < _LANDING + _LOOP:
        _draw_example(canvas, row, move, top, tick % _LOOP)
        return
    grid, _ = _laid_out(canvas, row, top)
    x, y = grid.centre(move.target)
    slab.draw_slab(canvas, grid)
    figures.draw_castle(canvas, grid, Side.WHITE, figures.cracks_at(1 - (tick - _LANDING) / _LOOP))
    figures.draw_piece(canvas, grid, move.sent, (x, y - 12))
    effects.draw_fuse(canvas, (x, y - 20), tick)


def _draw_example(canvas: Canvas, row: str, move: Move, top: int, tick: int) -> None:
    grid, pieces = _laid_out(canvas, row, top)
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
    if move.target == grid.board.white_castle:
        slab.draw_slab(canvas, grid)
        figures.draw_castle(canvas, grid, Side.WHITE, figures.RUBBLE)
        effects.draw_explosion(canvas, grid, Side.WHITE, t)
        return
    figures.draw_set(canvas, grid, pieces)
    if t < 1:
        effects.draw_burst(canvas, grid, Touchdown(move.target, piece, there, landing), t)
