"""The logo with its living pieces: the cabinet's poster, the title screen and About."""

import math

from games.attacks.cartridge import CARTRIDGE
from games.attacks.palette import BLOCK, DEEP, GOLD, SIDES, SQUARE, STEEL
from games.attacks.rules import Side
from games.attacks.stage import Stage
from games.attacks.title import Title
from games.attacks.view import art, board, panels
from games.kit import widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, GREY, WHITE, darker, mix
from games.kit.easing import progress
from games.kit.keeping import kept

_ABOUT = (
    "Scott Biggs wrote Attacks for the Amiga, after the arcade game Ataxx, and gave it to the "
    "public domain. This version follows his manual, with code, art and boards of its own."
)
_FLOOR = 76
"""The height of the board as it lies under the logo."""
_ROWS = ("...........", "xxx-x.o-ooo", "xxxxxo.oooo", "x-xxx.ooo-o")
"""From the front, where the live pieces play."""


def draw_poster(canvas: Canvas, tick: int) -> None:
    _draw_emblem(canvas, canvas.height, 5, tick)


def _on_floor(size: tuple[int, int], column: float, depth: float) -> tuple[float, float, float]:
    """Where a point of the board is seen, and its scale there."""
    scale, farthest = 1 / (1 + 0.28 * depth), 1 / (1 + 0.28 * len(_ROWS))
    rise = _FLOOR * (1 - scale) / (1 - farthest)
    return size[0] / 2 + 46 * column * scale, size[1] - 4 - rise, scale


@kept(1)
def _scenery(width: int, height: int) -> Canvas:
    """A board running away into the dark, with the two armies drawn up on it."""
    image, size = picture(width, height), (width, height)
    image.blit(art.backdrop(bar=False), ((width - WIDTH) // 2, -60))
    for side, middle in ((Side.RED, width // 4), (Side.BLUE, 3 * width // 4)):
        image.glow((middle, height - _FLOOR - 14), 100, darker(SIDES[side], 0.35))
    image.rect((0, height - 4, width, 4), darker(STEEL, 0.3))
    for depth in reversed(range(len(_ROWS))):
        for column in range(-11, 12):
            edges = ((-0.5, 0), (0.5, 0), (0.5, 1), (-0.5, 1))
            corners = [_on_floor(size, column + dx, depth + dy)[:2] for dx, dy in edges]
            gloom = 0.17 * depth + 0.005 * column**2 + 0.06 * ((column + depth) % 2)
            image.polygon(
                corners, mix(BLOCK if _stands(column, depth) == "-" else SQUARE, DEEP, gloom)
            )
            image.polygon(corners, mix(STEEL, DEEP, gloom), edge=1)
    for depth in reversed(range(len(_ROWS))):
        for column in range(-11, 12):
            if (letter := _stands(column, depth)) in "xo":
                x, y, scale = _on_floor(size, column, depth + 0.4)
                ball = art.piece(Side.RED if letter == "x" else Side.BLUE, round(38 * scale))
                image.ellipse(
                    (x - 17 * scale, y - 5 * scale, 36 * scale, 10 * scale), darker(STEEL)
                )
                image.blit(ball, (x, y - 16 * scale), centred=True)
    return image


def _stands(column: int, depth: int) -> str:
    row = _ROWS[depth]
    return row[min(len(row) - 1, max(0, column + len(row) // 2))]


def _draw_emblem(canvas: Canvas, height: int, size: int, tick: int) -> None:
    """The logo, over a board on whose front row the sides take a piece from each other for ever."""
    x, y = canvas.width // 2, height - 26
    canvas.blit(_scenery(canvas.width, height), (0, 0))
    canvas.blit(art.logo(size), (x, 44 + round(2 * math.sin(tick / 25))), centred=True)
    round_number, time = divmod(tick, 150)
    side = list(Side)[round_number % 2]
    way = 1 if side is Side.RED else -1

    def spot(column: int) -> tuple[int, int]:
        return x + 40 * column * way, y

    for column, owner in ((-3, side), (3, side.rival)):
        board.draw_piece(canvas, owner, spot(column), art.PIECE)
    fading = round(art.PIECE / 2 * min(progress(time, 10), progress(150 - time, 10))) * 2
    if time < 10 or time > 140:
        for column in (1,) if time < 10 else (0, 1):
            board.draw_piece(canvas, side.rival if time < 10 else side, spot(column), fading)
        return
    board.draw_flip(canvas, side, spot(1), progress(time - 86, 14))
    if time < 60:
        board.draw_grow(canvas, side, spot(-3), spot(-2), progress(time - 16, 24))
    else:
        board.draw_jump(canvas, side, spot(-2), spot(0), progress(time - 62, 24))


def draw_title(canvas: Canvas, title: Title) -> None:
    canvas.part((0, 180, WIDTH, HEIGHT - 180)).blit(art.backdrop(bar=False), (0, -180))
    _draw_emblem(canvas, 180, 8, title.stage.ticks)
    canvas.blit(panels.plate(456, 154, GOLD), (12, 186))
    widgets.draw_menu(canvas, title.menu, GOLD)
    canvas.blit(board.miniature(title.board, 18), (326, 198))
    panels.draw_footer(canvas, CARTRIDGE.credit)


def draw_about(canvas: Canvas, stage: Stage) -> None:
    canvas.shade((0, 0, WIDTH, HEIGHT), 0.6)
    widgets.draw_panel(canvas, (50, 72, 380, 222), GOLD)
    canvas.blit(art.logo(4), (WIDTH // 2, 110), centred=True)
    for side, x in ((Side.RED, 100), (Side.BLUE, 380)):
        canvas.blit(art.piece(side, 42), (x, 110), centred=True)
    canvas.paragraph(_ABOUT, (WIDTH // 2, 152), 344, WHITE, size=2, align="centre")
    canvas.text(
        stage.worded("{fire} to go on"), (WIDTH // 2, 270), GREY, align="centre", shadow=BLACK
    )
