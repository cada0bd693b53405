"""Draws each screen, and the replay of the last move for the result screen."""

import math
from itertools import product

import pygame

from games.kit import legend, rival_view, tutorial, tutorial_view, widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, GREEN, GREY, RED, WHITE, mix
from games.kit.easing import ticks
from games.kit.keeping import kept
from games.kit.ladder_screen import LadderScreen
from games.kit.lettering import MEDIUM
from games.kit.screens import ScreenStack
from games.kit.take_back import TakeBackRequest
from games.tic_tac_toe_3d.flow.choosing import LogoMenuScreen, PuzzlesScreen
from games.tic_tac_toe_3d.flow.layout import PLAY, RESULT
from games.tic_tac_toe_3d.flow.screens import BoardScreen, SwitchesScreen
from games.tic_tac_toe_3d.flow.search import FADE_TICKS
from games.tic_tac_toe_3d.flow.state import GameState, Phase
from games.tic_tac_toe_3d.flow.theme import PLANES
from games.tic_tac_toe_3d.flow.tutorial import TutorialScreen
from games.tic_tac_toe_3d.rules import Position, Side
from games.tic_tac_toe_3d.view import art, board, panels
from games.tic_tac_toe_3d.view.cube_model import draw_model
from games.tic_tac_toe_3d.view.poster import draw_logo
from games.tic_tac_toe_3d.view.puzzles import draw_puzzles

_TILE_HEIGHT = 240
"""The height after which the thinking colours repeat."""
_TILE_WIDTH = WIDTH // 5
_MODEL_PLACE, _MODEL_UNIT = (37, 288), 11
_TUTORIAL_BANNER = (2, 326, WIDTH - 4, 34)
_REPLAY_LEAD_TICKS = ticks(0.5)
"""How long the replay shows the cube before the last move."""


def draw_screens(canvas: Canvas, screens: ScreenStack, now: int) -> None:
    for screen in screens.visible:
        match screen:
            case BoardScreen():
                _draw_play(canvas, screen)
            case TutorialScreen():
                _draw_tutorial(canvas, screen)
            case SwitchesScreen():
                widgets.draw_dialog(canvas, "SWITCHES", screen.menu)
            case TakeBackRequest():
                widgets.draw_dialog(canvas, screen.title, screen.menu)
            case LogoMenuScreen():
                _draw_logo_menu(canvas, screen, now, has_menu=screen is screens.top)
            case LadderScreen():
                rival_view.draw_ladder(canvas, screen)
            case PuzzlesScreen():
                draw_puzzles(canvas, screen)
            case tutorial.TutorialOffer():
                tutorial_view.draw_offer(canvas, screen, PLANES[1])


def draw_replay(canvas: Canvas, state: GameState, age: int) -> None:
    position, last, age = state.position, state.last_move, age - _REPLAY_LEAD_TICKS
    if age < 0 and last is not None:
        position, last = position.put(last, None), None
    canvas.blit(art.backdrop(lit=RESULT), (0, 0))
    panels.draw_players(canvas, state)
    board.draw_planes(canvas, RESULT)
    board.draw_marks(canvas, RESULT, position, last, age)


def prepare_model() -> None:
    """Paint the marks of the small cube beside the board."""
    draw_model(picture(), Position(x=1, o=2), _MODEL_PLACE, _MODEL_UNIT, 0)


def _draw_play(canvas: Canvas, screen: BoardScreen) -> None:
    state, position, phase = screen.state, screen.state.position, screen.state.phase
    canvas.blit(art.backdrop(lit=PLAY), (0, 0))
    if screen.glow:
        _draw_thinking_colours(canvas, screen.glow / FADE_TICKS, state.now)
    panels.draw_panels(canvas, state)
    draw_model(canvas, position, _MODEL_PLACE, _MODEL_UNIT, state.now)
    board.draw_planes(canvas, PLAY)
    is_demo = state.is_computer(Side.X)
    if phase is not Phase.OVER:
        if state.console.coach and phase is not Phase.THINKING:
            board.draw_rows_through(canvas, position, screen.cursor.square)
        if not is_demo:
            _draw_cursor(canvas, screen)
        if state.shows_threes or is_demo:
            board.draw_threes(canvas, position, state.now)
    board.draw_marks(canvas, PLAY, position, state.last_move, state.now - state.changed_at)
    if state.hint:
        _point_at(canvas, state.hint.cell, state.now)
    panels.draw_status(canvas, state)


def _draw_cursor(canvas: Canvas, screen: BoardScreen) -> None:
    state, cursor = screen.state, screen.cursor
    colour = RED if state.notice.text else GREY if state.phase is Phase.THINKING else WHITE
    can_place = state.phase is Phase.CHOOSING and not state.position.at(cursor.square)
    board.draw_cursor(canvas, cursor, colour, state.position.turn if can_place else None)


def _draw_tutorial(canvas: Canvas, screen: TutorialScreen) -> None:
    lesson, position = screen.tutorial, screen.position
    asking = lesson.phase is tutorial.Phase.ASKING
    canvas.blit(art.backdrop(lit=PLAY), (0, 0))
    draw_model(canvas, position, _MODEL_PLACE, _MODEL_UNIT, screen.age)
    board.draw_planes(canvas, PLAY)
    if asking:
        side = None if position.at(screen.cursor.square) else Side.X
        board.draw_cursor(canvas, screen.cursor, WHITE, side)
    if not position.over:
        board.draw_open_rows(canvas, position, screen.guide_rows, screen.age)
    board.draw_marks(canvas, PLAY, position, screen.last_move, lesson.age)
    if asking and screen.target is not None:
        _point_at(canvas, screen.target, screen.age)
    kind = screen.host.surroundings.in_hand()
    skip = legend.worded("To skip, pause with {back}" if asking else "{fire}\nto go on", kind)
    canvas.paragraph(skip, (WIDTH - 34, 10), 62, WHITE, size=MEDIUM, align="centre")
    tutorial_view.draw_banner(canvas, lesson, kind, _TUTORIAL_BANNER)


def _point_at(canvas: Canvas, cell: int, now: int) -> None:
    """Over the top row there is no room for the arrow, so it overlaps the square."""
    x, y = PLAY.centre(cell)
    tutorial_view.draw_arrow(canvas, (x, max(21, y - 7)), now, GREEN)


def _draw_logo_menu(canvas: Canvas, screen: LogoMenuScreen, now: int, has_menu: bool) -> None:
    menu = screen.menu
    canvas.blit(art.backdrop(), (0, 0))
    draw_logo(canvas, (WIDTH // 2, 90), now)
    if has_menu:
        box = (menu.x - 12, menu.y - 8, menu.width + 24, menu.height + 46)
        widgets.draw_panel(canvas, box, PLANES[1])
        widgets.draw_menu(canvas, menu)


def _draw_thinking_colours(canvas: Canvas, strength: float, now: int) -> None:
    """Tiling an additive strip is much faster than blending the whole screen."""
    strip = _strip(round(255 * strength)).surface
    tops = range(-(now % _TILE_HEIGHT), HEIGHT, _TILE_HEIGHT)
    for place in product(range(0, WIDTH, _TILE_WIDTH), tops):
        canvas.surface.blit(strip, place, special_flags=pygame.BLEND_RGB_ADD)


@kept(1)
def _strip(shade: int) -> Canvas:
    column = picture(1, _TILE_HEIGHT)
    column.surface.fill((shade, shade, shade))
    column.surface.blit(_bands().surface, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return column.scaled(_TILE_WIDTH, _TILE_HEIGHT)


@kept(1)
def _bands() -> Canvas:
    """Soft bars in the planes' colours. One passes any spot each second, so nothing strobes."""
    image = picture(1, _TILE_HEIGHT)
    for y in range(0, _TILE_HEIGHT, 3):
        bar, across = divmod(y * len(PLANES) / _TILE_HEIGHT, 1)
        shine = 0.06 + 0.32 * math.sin(math.pi * across) ** 2
        image.rect((0, y, 1, 3), mix(BLACK, PLANES[int(bar)], shine))
    return image
