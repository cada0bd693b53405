"""Draws the animated examples for the how-to-play pages. Each is a board of one row."""

from games.kit.canvas import Canvas
from games.kit.colours import GREY, RED
from games.kit.easing import progress
from games.mind_strike.flow.layout import Grid
from games.mind_strike.rules import moves, notation
from games.mind_strike.rules.board import Side, Square
from games.mind_strike.rules.moves import Move
from games.mind_strike.rules.speed_strike import Flight
from games.mind_strike.view import board, effects, sprites, targets

_LOOP_TICKS, _TAKE_OFF_TICK, _LANDING_TICK = 220, 50, 100
_STARFIELD_OFFSET = (-140, -60)

Example = tuple[str, str, Move]
"""A caption, a row of squares and the move made on it."""


_MOVING = [
    ("A 7 flies 1", "7.......", Move(0, 1, 7)),
    ("A 4 flies 4", "4.......", Move(0, 4, 4)),
    ("A 1 flies 7", "1......W", Move(0, 7, 1)),
]
_ATTACKING = [
    ("5 takes 4", ".5..d.", Move(1, 4, 5)),
    ("3 is lost to 4", ".3..d.", Move(1, 4, 3)),
    ("1 dinks 7", ".1..g.", Move(1, 4, 1)),
]
_SPLITTING = [
    ("7 sends a 3", ".7......", Move(1, 6, 3)),
    ("4 + 2 makes 5", ".4..2.", Move(1, 4, 4)),
]


def draw_moving(canvas: Canvas, tick: int) -> None:
    _draw_examples(_MOVING, canvas, tick)


def draw_attacking(canvas: Canvas, tick: int) -> None:
    _draw_examples(_ATTACKING, canvas, tick)


def draw_splitting(canvas: Canvas, tick: int) -> None:
    _draw_examples(_SPLITTING, canvas, tick)


def draw_defending(canvas: Canvas, tick: int) -> None:
    canvas.blit(board.starfield(), _STARFIELD_OFFSET)
    for number, (caption, row) in enumerate((("In danger", "G....c."), ("Blocked", "G.5..c."))):
        grid, pieces = _lay_out_row(canvas, row, _draw_caption(canvas, caption, number, 2))
        sprites.draw_position(canvas, grid, pieces)
        if not number:
            targets.draw_attack_line(canvas, grid, row.index("c"), 0, tick)


def draw_dodging(canvas: Canvas, tick: int) -> None:
    canvas.blit(board.starfield(), _STARFIELD_OFFSET)
    _draw_dodge(canvas, _draw_caption(canvas, "Dodge in time", 0, 1), tick % _LOOP_TICKS)


def draw_bombing(canvas: Canvas, tick: int) -> None:
    canvas.blit(board.starfield(), _STARFIELD_OFFSET)
    _draw_bomb(canvas, _draw_caption(canvas, "Hold the castle", 0, 1), tick % (2 * _LOOP_TICKS))


def draw_speed_strike(canvas: Canvas, tick: int) -> None:
    canvas.blit(board.starfield(), _STARFIELD_OFFSET)
    _draw_dodge(canvas, _draw_caption(canvas, "Dodge in time", 0, 2), tick % _LOOP_TICKS)
    _draw_bomb(canvas, _draw_caption(canvas, "Hold the castle", 1, 2), tick % (2 * _LOOP_TICKS))


def _draw_examples(examples: list[Example], canvas: Canvas, tick: int) -> None:
    canvas.blit(board.starfield(), _STARFIELD_OFFSET)
    for number, (caption, row, move) in enumerate(examples):
        top = _draw_caption(canvas, caption, number, len(examples))
        _draw_example(canvas, row, move, top, (tick - 20 * number) % _LOOP_TICKS)


def _draw_caption(canvas: Canvas, caption: str, number: int, count: int) -> int:
    """Draw one example's caption, and return the y of its board."""
    pitch = canvas.height // count
    top = number * pitch + (pitch - 76) // 2
    canvas.text(caption, (canvas.width // 2, top + 57), GREY, size=2, align="centre")
    return top + 22


def _lay_out_row(canvas: Canvas, row: str, top: int) -> tuple[Grid, dict[Square, int]]:
    start = notation.parse_rows([row])
    grid = Grid(start.board, (canvas.width - 24 * len(row)) // 2 - 2, top, 24, 22)
    return grid, dict(start.pieces)


def _draw_dodge(canvas: Canvas, top: int, tick: int) -> None:
    grid, _ = _lay_out_row(canvas, ".......", top)
    flights = (Flight(5, 0, 3, 30, 130), Flight(-2, 3, 6, 80, 140))
    flying = [flight for flight in flights if flight.start_tick <= tick < flight.end_tick]
    resting = (flight for flight in flights if flight not in flying)
    pieces = {f.source if tick < f.start_tick else f.target: f.piece for f in resting}
    sprites.draw_position(canvas, grid, pieces)
    for flight in flying:
        effects.draw_target(canvas, grid, flight, tick)
        effects.draw_flight(canvas, grid, flight, tick)


def _draw_bomb(canvas: Canvas, top: int, tick: int) -> None:
    row, move = "..6.W.", Move(2, 4, 6)
    if not _LANDING_TICK <= tick < _LANDING_TICK + _LOOP_TICKS:
        _draw_example(canvas, row, move, top, tick % _LOOP_TICKS)
        return
    grid, _ = _lay_out_row(canvas, row, top)
    x, y = grid.centre(move.target)
    board.draw_board(canvas, grid)
    sprites.draw_castle(canvas, grid, Side.WHITE, health=1 - (tick - _LANDING_TICK) / _LOOP_TICKS)
    sprites.draw_piece(canvas, grid, move.sent, (x, y - 12))
    effects.draw_fuse(canvas, (x, y - 20), tick)
    seconds = 1 + (_LANDING_TICK + _LOOP_TICKS - tick) // 60
    canvas.text(str(seconds), (x + 30, y - 34), RED, size=3, bold=True)


def _draw_example(canvas: Canvas, row: str, move: Move, top: int, tick: int) -> None:
    grid, pieces = _lay_out_row(canvas, row, top)
    piece = moves.lift(pieces, move) if tick >= _TAKE_OFF_TICK else 0
    if tick < _LANDING_TICK:
        sprites.draw_position(canvas, grid, pieces)
        if piece:
            flight = Flight(piece, move.source, move.target, _TAKE_OFF_TICK, _LANDING_TICK)
            effects.draw_flight(canvas, grid, flight, tick)
        return
    event = moves.put_down(pieces, move.target, piece)
    t = progress(tick - _LANDING_TICK, 60)
    if move.target == grid.board.white_castle:
        board.draw_board(canvas, grid)
        sprites.draw_castle(canvas, grid, Side.WHITE, health=0)
        effects.draw_explosion(canvas, grid, Side.WHITE, t)
        return
    sprites.draw_position(canvas, grid, pieces)
    if t < 1:
        effects.draw_landing(canvas, grid, event, t)
