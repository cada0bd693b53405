"""The logo with its living pieces: the cabinet's poster, the title screen and About."""

import math

from games.attacks.cartridge import CARTRIDGE
from games.attacks.palette import GOLD, SIDES, STEEL
from games.attacks.rules import Side
from games.attacks.title import Title
from games.attacks.view import art, board, panels
from games.kit import widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas
from games.kit.colours import BLACK, GREY, WHITE, darker
from games.kit.easing import progress

_ABOUT = (
    "Scott Biggs wrote Attacks for the Amiga, after the arcade game Ataxx, and gave it to the "
    "public domain. This version follows his manual, with code, art and boards of its own."
)


def draw_poster(canvas: Canvas, tick: int) -> None:
    canvas.blit(art.backdrop(bar=False), ((canvas.width - WIDTH) // 2, -60))
    _draw_emblem(canvas, (canvas.width // 2, 48), 5, tick)


def _draw_emblem(canvas: Canvas, at: tuple[int, int], size: int, tick: int) -> None:
    """The logo, over a strip of board on which the sides take a piece from each other for ever."""
    x, y = at
    canvas.glow((x - 70, y + 10), 90, darker(SIDES[Side.RED], 0.6))
    canvas.glow((x + 70, y + 10), 90, darker(SIDES[Side.BLUE], 0.55))
    canvas.blit(art.logo(size), (x, y + round(2 * math.sin(tick / 25))), centred=True)
    y += 76
    canvas.rect((x - 143, y - 23, 286, 46), STEEL, radius=3)
    for column in range(-3, 4):
        canvas.blit(art.tile(False, column % 2 == 1), (x + 40 * column, y), centred=True)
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
    canvas.blit(art.backdrop(bar=False), (0, 0))
    _draw_emblem(canvas, (WIDTH // 2, 56), 8, title.stage.ticks)
    canvas.blit(panels.plate(456, 154, GOLD), (12, 184))
    widgets.draw_menu(canvas, title.menu, GOLD)
    canvas.blit(board.miniature(title.board, 18), (326, 196))
    panels.draw_footer(canvas, CARTRIDGE.credit)


def draw_about(canvas: Canvas) -> None:
    canvas.shade((0, 0, WIDTH, HEIGHT), 0.6)
    widgets.draw_panel(canvas, (50, 72, 380, 222), GOLD)
    canvas.blit(art.logo(4), (WIDTH // 2, 110), centred=True)
    for side, x in ((Side.RED, 100), (Side.BLUE, 380)):
        canvas.blit(art.piece(side, 42), (x, 110), centred=True)
    canvas.paragraph(_ABOUT, (WIDTH // 2, 152), 344, WHITE, size=2, align="centre")
    canvas.text("Fire or click to go on", (WIDTH // 2, 270), GREY, align="centre", shadow=BLACK)
