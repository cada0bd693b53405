"""The animations beside the "how to play" pages. Each is a small cube."""

from games.kit.canvas import Canvas
from games.kit.colours import WHITE, darker
from games.kit.easing import pulse, ticks
from games.kit.lettering import MEDIUM
from games.tic_tac_toe_3d.flow.layout import HOW_TO_PLAY as VIEW
from games.tic_tac_toe_3d.flow.layout import stepped
from games.tic_tac_toe_3d.flow.theme import MARKS, PLANES
from games.tic_tac_toe_3d.rules import STRONG, Position, Side, bits, cells_of
from games.tic_tac_toe_3d.view import board

_ROWS = ((20, 21, 22, 23), (35, 38, 41, 44), (6, 22, 38, 54), (12, 29, 46, 63), (0, 21, 42, 63))
_CURSOR_STEPS = ((1, 0),) * 4 + ((0, 1),) * 5 + ((1, 1),) * 4 + ((0, 1),) * 7
_BEFORE_FORK = Position(x=bits((1, 2, 16, 32)), o=bits((15, 26, 41, 60)))


def draw_rows(canvas: Canvas, tick: int) -> None:
    number, age = divmod(tick, ticks(2.4))
    marks = bits(_ROWS[number % len(_ROWS)][: 1 + age // 15])
    board.draw_planes(canvas, VIEW)
    position = Position(o=marks) if number % 2 else Position(x=marks)
    board.draw_marks(canvas, VIEW, position, age=age - 45)


def draw_cursor(canvas: Canvas, tick: int) -> None:
    cell = 5
    for step in _CURSOR_STEPS[: tick // 30 % len(_CURSOR_STEPS)]:
        cell = stepped(cell, *step)
    board.draw_planes(canvas, VIEW)
    canvas.polygon(VIEW.outline(VIEW.centre(cell), 1.1), WHITE, edge=2)


def draw_fork(canvas: Canvas, tick: int) -> None:
    board.draw_planes(canvas, VIEW)
    played = tick % ticks(4) > ticks(1)
    if played:
        for row in ((0, 1, 2, 3), (0, 16, 32, 48)):
            board.draw_row(canvas, VIEW, bits(row), MARKS[Side.X])
    board.draw_marks(canvas, VIEW, _BEFORE_FORK.play(0) if played else _BEFORE_FORK)


def draw_strong(canvas: Canvas, tick: int) -> None:
    board.draw_planes(canvas, VIEW)
    for cell in cells_of(STRONG):
        x, y = VIEW.centre(cell)
        canvas.polygon(VIEW.outline((x, y), 0.9), darker(PLANES[cell // 16], 0.35 * pulse(tick, 2)))
        canvas.text("★", (x, y - 5), WHITE, size=MEDIUM, align="centre")
