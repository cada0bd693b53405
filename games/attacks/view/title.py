"""Draws the animated logo, and what shows it: the poster, the title screen and About."""

import math

from games.attacks.flow.context import GameContext
from games.attacks.flow.theme import BLOCK, CREDIT, GOLD, NAVY, SIDES, SQUARE, STEEL
from games.attacks.flow.title import SetUpScreen, TitleScreen
from games.attacks.rules.position import Side
from games.attacks.view import art, board, panels
from games.kit import rival_view, widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, GREY, WHITE, darker, lighter, mix
from games.kit.easing import progress
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.menu import Menu
from games.kit.rivals import RivalCard, is_blinking

_ABOUT = (
    "Scott Biggs wrote Attacks for the Amiga, after the arcade game Ataxx, and gave it to the "
    "public domain. This version follows his manual, with code, art and boards of its own."
)
TITLE_SIZE = (WIDTH, 180)
_FLOOR_HEIGHT = 76
"""The height in pixels of the board that lies in perspective under the logo."""
_ROWS = ("...........", "xxx-x.o-ooo", "xxxxxo.oooo", "x-xxx.ooo-o")
"""That board's pieces, from the front row, which is left empty for the animation."""


def draw_poster(canvas: Canvas, tick: int) -> None:
    _draw_animated_logo(canvas, canvas.height, 5, tick)


def _on_floor(size: tuple[int, int], column: float, depth: float) -> tuple[float, float, float]:
    """The screen position of a point on the perspective board, and the scale there."""
    scale, farthest = 1 / (1 + 0.28 * depth), 1 / (1 + 0.28 * len(_ROWS))
    rise = _FLOOR_HEIGHT * (1 - scale) / (1 - farthest)
    return size[0] / 2 + 46 * column * scale, size[1] - 4 - rise, scale


@kept(2)
def scenery(width: int, height: int) -> Canvas:
    """A board receding into the dark, with both sides' pieces on it."""
    image, size = picture(width, height), (width, height)
    image.blit(art.backdrop(), ((width - WIDTH) // 2, -60))
    for side, middle in ((Side.RED, width // 4), (Side.BLUE, 3 * width // 4)):
        image.glow((middle, height - _FLOOR_HEIGHT - 14), 100, darker(SIDES[side], 0.35))
    image.rect((0, height - 4, width, 4), darker(STEEL, 0.3))
    for depth in reversed(range(len(_ROWS))):
        for column in range(-11, 12):
            edges = ((-0.5, 0), (0.5, 0), (0.5, 1), (-0.5, 1))
            corners = [_on_floor(size, column + dx, depth + dy)[:2] for dx, dy in edges]
            darkness = 0.17 * depth + 0.005 * column**2 + 0.06 * ((column + depth) % 2)
            face = BLOCK if _piece_at(column, depth) == "-" else SQUARE
            image.polygon(corners, mix(face, NAVY, darkness))
            image.polygon(corners, mix(STEEL, NAVY, darkness), edge=1)
    for depth in reversed(range(len(_ROWS))):
        for column in range(-11, 12):
            if (letter := _piece_at(column, depth)) in "xo":
                x, y, scale = _on_floor(size, column, depth + 0.4)
                ball = art.piece(Side.RED if letter == "x" else Side.BLUE, round(38 * scale))
                shadow = (x - 17 * scale, y - 5 * scale, 36 * scale, 10 * scale)
                image.ellipse(shadow, darker(STEEL))
                image.blit(ball, (x, y - 16 * scale), centred=True)
    return image


def _piece_at(column: int, depth: int) -> str:
    row = _ROWS[depth]
    return row[min(len(row) - 1, max(0, column + len(row) // 2))]


def _draw_animated_logo(canvas: Canvas, height: int, size: int, tick: int) -> None:
    """The logo, over a board on whose front row the sides take turns to capture a piece."""
    x, y = canvas.width // 2, height - 26
    canvas.blit(scenery(canvas.width, height), (0, 0))
    canvas.blit(art.logo(size), (x, 44 + round(2 * math.sin(tick / 25))), centred=True)
    round_number, time = divmod(tick, 150)
    side = list(Side)[round_number % 2]
    direction = 1 if side is Side.RED else -1

    def pixel(column: int) -> tuple[int, int]:
        return x + 40 * column * direction, y

    for column, owner in ((-3, side), (3, side.opponent)):
        board.draw_piece(canvas, owner, pixel(column), art.PIECE)
    fading = round(art.PIECE / 2 * min(progress(time, 10), progress(150 - time, 10))) * 2
    if time < 10 or time > 140:
        for column in (1,) if time < 10 else (0, 1):
            board.draw_piece(canvas, side.opponent if time < 10 else side, pixel(column), fading)
        return
    board.draw_flip(canvas, side, pixel(1), progress(time - 86, 14))
    if time < 60:
        board.draw_grow(canvas, side, pixel(-3), pixel(-2), progress(time - 16, 24))
    else:
        board.draw_jump(canvas, side, pixel(-2), pixel(0), progress(time - 62, 24))


def draw_title(canvas: Canvas, title: TitleScreen) -> None:
    _draw_title_menu(canvas, title.menu, title.context.ticks)
    rival = title.next_rival
    card = RivalCard(rival, blinking=is_blinking(title.context.ticks))
    canvas.text("Next rival", (392, 200), lighter(GREY), size=MEDIUM, align="centre")
    rival_view.draw_portrait(canvas, card, (354, 217), 3)
    canvas.text(rival.name, (392, 302), rival.colour, size=2, align="centre", bold=True)


def draw_set_up(canvas: Canvas, screen: SetUpScreen) -> None:
    _draw_title_menu(canvas, screen.menu, screen.context.ticks)
    canvas.blit(board.thumbnail(screen.board, 18), (326, 198))


def _draw_title_menu(canvas: Canvas, menu: Menu, tick: int) -> None:
    canvas.part((0, 180, WIDTH, HEIGHT - 180)).blit(art.backdrop(), (0, -180))
    _draw_animated_logo(canvas, TITLE_SIZE[1], 8, tick)
    widgets.draw_panel(canvas, (12, 186, 456, 154), GOLD)
    widgets.draw_menu(canvas, menu, GOLD)
    panels.draw_footer(canvas, CREDIT)


def draw_about(canvas: Canvas, context: GameContext) -> None:
    canvas.shade((0, 0, WIDTH, HEIGHT), 0.6)
    widgets.draw_panel(canvas, (50, 72, 380, 222), GOLD)
    canvas.blit(art.logo(4), (WIDTH // 2, 110), centred=True)
    for side, x in ((Side.RED, 100), (Side.BLUE, 380)):
        canvas.blit(art.piece(side, 42), (x, 110), centred=True)
    canvas.paragraph(_ABOUT, (WIDTH // 2, 152), 344, WHITE, size=2, align="centre")
    hint = context.name_controls("{fire} to go on")
    canvas.text(hint, (WIDTH // 2, 272), lighter(GREY), size=MEDIUM, align="centre", shadow=BLACK)
