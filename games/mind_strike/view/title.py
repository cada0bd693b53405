"""Draws each game's title picture, which is also its poster on the cabinet's menu."""

from functools import partial

from games.kit import widgets
from games.kit.canvas import Canvas, Place, picture
from games.kit.colours import AMBER, CYAN, RED, WHITE, mix
from games.kit.easing import arc, between
from games.kit.keeping import kept
from games.mind_strike.rules.board import Side
from games.mind_strike.view import board, effects, palette, sprites

_COLUMNS, _ROWS = 9, 4
_JUMP_TICKS = 110
_SPEED_FLIGHTS = ((-2, 7.0, 2.0, 1.5, 30), (3, 1.5, 6.5, 2.6, 0), (-5, 7.5, 4.5, 3.5, 70))
"""Each piece, its first and last columns, its row, and its head start in ticks."""
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


def draw(canvas: Canvas, tick: int, *, large: bool = False) -> None:
    """Fill a canvas of 300 x 170, or the whole screen if `large`."""
    width, height, scale = canvas.width, canvas.height, 4 if large else 2
    canvas.blit(_background(width, height, large, is_speed=False), (0, 0))
    jump, t = divmod(tick % (2 * _JUMP_TICKS) / _JUMP_TICKS, 1)
    t = min(1.0, t * 1.6)
    for column, row, piece in ((2.2, 1.5, 3), (1.5, 3.5, 7), (6.8, 1.5, -6), (7.5, 3.5, -4)):
        x, y = _project(width, height, large, column, row)
        canvas.blit(sprites.piece_sprite(piece, scale), (x, y - 3 * scale), centred=True)
    for side, column in ((Side.GREEN, 3.6), (Side.WHITE, 5.4)):
        rows = (3.5, 2.5) if (jump == 0) is (side is Side.GREEN) else (2.5, 3.5)
        x, y = _project(width, height, large, column, between(*rows, t))
        canvas.ellipse((x - 4 * scale, y - scale, 8 * scale, 3 * scale), palette.DARK[Side.WHITE])
        at = (x, y - 3 * scale - arc(t) * (6 if side is Side.GREEN else 9) * scale)
        canvas.blit(sprites.piece_sprite(5 if side is Side.GREEN else -2, scale), at, centred=True)


def draw_speed(canvas: Canvas, tick: int) -> None:
    """Speed Strike: pieces cross in the air, while a bomb counts down on White's castle."""
    width, height = canvas.width, canvas.height
    canvas.blit(_background(width, height, False, is_speed=True), (0, 0))
    for piece, start, end, row, delay in _SPEED_FLIGHTS:
        age = (tick + delay) % _JUMP_TICKS / _JUMP_TICKS
        for lag in range(5, -1, -1):
            t = max(0.0, min(1.0, age * 1.3 - 0.035 * lag))
            x, y = _project(width, height, False, between(start, end, t), row)
            at = (x, y - 6 - 22 * arc(t))
            if lag:
                canvas.circle(at, 8 - lag, mix(palette.BODY[Side.of(piece)], AMBER, lag / 5))
            else:
                canvas.blit(sprites.piece_sprite(piece, 2), at, centred=True)
    x, y = _project(width, height, False, _COLUMNS - 0.6, 1.9)
    effects.draw_fuse(canvas, (x, y - 44), tick)
    canvas.blit(sprites.piece_sprite(7, 2), (x, y - 34), centred=True)
    seconds = widgets.title(str(9 - tick // 60 % 9), WHITE, RED, 4)
    canvas.blit(seconds, (x + 20, y - 70), centred=True)


def _project(width: int, height: int, large: bool, column: float, row: float) -> Place:
    """The pixel for a column and row on a board seen in perspective."""
    far, near = (0.57 * height, 0.79 * height) if large else (0.64 * height, 0.92 * height)
    nearness = (1 / between(1.5, 1, row / _ROWS) - 1 / 1.5) * 3
    span = width * between(0.62, 0.93, nearness)
    return width / 2 + span * (column / _COLUMNS - 0.5), between(far, near, nearness)


@kept(4)
def _background(width: int, height: int, large: bool, *, is_speed: bool) -> Canvas:
    image = picture(width, height)
    image.blit(board.starfield(), ((width - board.starfield().width) // 2, 0))
    image.glow(
        (width // 2, height * 0.55), width // 2, (130, 34, 20) if is_speed else (16, 40, 110)
    )
    project = partial(_project, width, height, large)
    scale = 4 if large else 2
    (left, front), (right, _) = project(0, _ROWS), project(_COLUMNS, _ROWS)
    image.gradient((left, front, right - left, 4 * scale), palette.FACE_TOP, palette.FACE_BOTTOM)
    for row in range(_ROWS):
        for column in range(_COLUMNS):
            colour = palette.DARK_SQUARE if (row + column) % 2 else palette.LIGHT_SQUARE
            corners = [project(column + dx, row + dy) for dx, dy in _CORNERS]
            image.polygon(corners, mix(colour, palette.FACE_BOTTOM, 0.36 - 0.12 * row))
    for side, across in ((Side.GREEN, 0.6), (Side.WHITE, _COLUMNS - 0.6)):
        castle, (x, y) = sprites.castle_sprite(side, scale + 1), project(across, 1.9)
        image.blit(castle, (x - castle.width / 2, y - castle.height))
    size, top = (8, 54) if large else (5, 28)
    first = widgets.title("MIND", palette.BRIGHT[Side.GREEN], (20, 160, 70), size, size - 2)
    if is_speed:
        first = widgets.title("SPEED", (255, 240, 120), palette.EMBER, size, size - 2)
        for row, length in enumerate((46, 64, 38, 56)):
            for sign in (-1, 1):
                x, y = width // 2 + sign * (84 + 4 * row), top - 12 + 8 * row
                image.line(
                    (x, y), (x + sign * length * (1 if sign < 0 else 0.4), y), palette.EMBER, 2
                )
    strike = widgets.title("STRIKE", WHITE, mix(CYAN, palette.FRAME, 0.4), size, size - 2)
    image.blit(first, (width // 2, top), centred=True)
    image.blit(strike, (width // 2, top + 8.6 * size), centred=True)
    return image
