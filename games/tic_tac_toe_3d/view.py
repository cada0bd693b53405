"""Draws a whole screen."""

import math
from itertools import product
from typing import TYPE_CHECKING

import pygame

from games.kit import widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, GREY, RED, Colour, darker, lighter, mix
from games.kit.keeping import kept
from games.kit.menu import Menu
from games.tic_tac_toe_3d import art, signs
from games.tic_tac_toe_3d.board_view import draw_board, draw_still_board
from games.tic_tac_toe_3d.model import draw_model
from games.tic_tac_toe_3d.opponent import FADE
from games.tic_tac_toe_3d.palette import PLANES
from games.tic_tac_toe_3d.panels import draw_panels
from games.tic_tac_toe_3d.poster import draw_logo
from games.tic_tac_toe_3d.table import Table

if TYPE_CHECKING:
    from games.tic_tac_toe_3d.flow import TicTacToe

_BANDS = 240
"""The height after which the thinking colours repeat."""
_STRIP = WIDTH // 5


def draw(canvas: Canvas, game: "TicTacToe") -> None:
    table = game.table
    if game.menu is None:
        _draw_play(canvas, game)
    elif game.on_title:
        _draw_title(canvas, game.menu, table.now)
    else:
        _draw_switches(canvas, game.menu, table)


def _draw_play(canvas: Canvas, game: "TicTacToe") -> None:
    table = game.table
    canvas.blit(art.backdrop(staged=True), (0, 0))
    if game.colours:
        _draw_colours(canvas, game.colours / FADE, table.now)
    draw_panels(canvas, table)
    draw_model(canvas, table.position, (62, 263), 19, table.now)
    draw_board(canvas, table, game.cursor)
    _draw_status(canvas, table)


def _draw_switches(canvas: Canvas, menu: Menu, table: Table) -> None:
    """The dialog dims or hides the rest, so nothing behind it moves."""
    canvas.fill(BLACK)
    draw_panels(canvas, table)
    draw_still_board(canvas, table.position)
    _draw_status(canvas, table)
    widgets.draw_dialog(canvas, "SWITCHES", menu)


def _draw_title(canvas: Canvas, menu: Menu, now: int) -> None:
    canvas.blit(art.backdrop(), (0, 0))
    draw_logo(canvas, (WIDTH // 2, 94), now)
    widgets.draw_panel(
        canvas, (menu.x - 12, menu.y - 10, menu.width + 24, menu.height + 34), PLANES[1]
    )
    widgets.draw_menu(canvas, menu)


def _draw_colours(canvas: Canvas, strength: float, now: int) -> None:
    """Adding a dimmed strip all across is much cheaper than blending the screen."""
    strip = _strip(round(255 * strength)).surface
    for place in product(range(0, WIDTH, _STRIP), range(-(now % _BANDS), HEIGHT, _BANDS)):
        canvas.surface.blit(strip, place, special_flags=pygame.BLEND_RGB_ADD)


@kept(1)
def _strip(shade: int) -> Canvas:
    column = picture(1, _BANDS)
    column.surface.fill((shade, shade, shade))
    column.surface.blit(_bands().surface, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return column.scaled(_STRIP, _BANDS)


@kept(1)
def _bands() -> Canvas:
    """Soft bars in the planes' colours. One passes any spot each second, so nothing strobes."""
    image = picture(1, _BANDS)
    for y in range(0, _BANDS, 3):
        bar, across = divmod(y * len(PLANES) / _BANDS, 1)
        shine = 0.06 + 0.32 * math.sin(math.pi * across) ** 2
        image.rect((0, y, 1, 3), mix(BLACK, PLANES[int(bar)], shine))
    return image


def _draw_status(canvas: Canvas, table: Table) -> None:
    text, colour = (
        (table.notice.upper(), lighter(RED, 0.2)) if table.notice else signs.status(table)
    )
    canvas.blit(_status_bar(text, colour, signs.prompt(table)), (0, HEIGHT - 32))


@kept(4)
def _status_bar(text: str, colour: Colour, prompt: str) -> Canvas:
    image = picture(WIDTH, 32)
    image.gradient((0, 0, WIDTH, 32), darker(colour, 0.8), BLACK)
    image.rect((0, 0, WIDTH, 1), darker(colour, 0.4))
    top = 5 if prompt else 9
    image.text(text, (WIDTH // 2, top), colour, size=2, align="centre", bold=True, shadow=BLACK)
    if prompt:
        image.text(prompt, (WIDTH // 2, 22), lighter(GREY, 0.3), align="centre")
    return image
