"""Draws the stack of screens, and the pointer over them."""

from games.attacks.dialogs import About, Dialog
from games.attacks.editor import Editor
from games.attacks.naming import Naming
from games.attacks.palette import GOLD, SIDES
from games.attacks.play import Play
from games.attacks.review import Review
from games.attacks.stage import Screen, Stage
from games.attacks.title import Title
from games.attacks.view import art, board, editing, panels, playing, poster, reviewing
from games.kit import widgets
from games.kit.canvas import Canvas
from games.kit.colours import WHITE


def draw_stage(canvas: Canvas, stage: Stage) -> None:
    lowest = max(index for index, screen in enumerate(stage.screens) if screen.covers_all)
    for screen in stage.screens[lowest:]:
        _draw_screen(canvas, screen)
    panels.draw_notice(canvas, stage.notice)
    if isinstance(stage.top, Play | Editor):
        panels.draw_pulled_down(canvas, stage.top.bar)
    if stage.pointer is not None:
        _draw_pointer(canvas, stage.top, stage.pointer)


def _draw_screen(canvas: Canvas, screen: Screen) -> None:
    match screen:
        case Play():
            playing.draw_play(canvas, screen)
        case Editor():
            editing.draw_editor(canvas, screen)
        case Review():
            reviewing.draw_review(canvas, screen)
        case Title():
            poster.draw_title(canvas, screen)
        case Dialog():
            widgets.draw_dialog(canvas, screen.title, screen.menu, GOLD)
        case Naming():
            editing.draw_naming(canvas, screen)
        case About():
            poster.draw_about(canvas, screen.stage)


def _draw_pointer(canvas: Canvas, screen: Screen, at: tuple[int, int]) -> None:
    """It has the colour of the side to move, or carries what the editor builds."""
    colour = WHITE
    if isinstance(screen, Play) and not screen.table.over:
        side = screen.table.position.turn
        colour = SIDES[side]
        if screen.hand.dragging:
            board.draw_piece(canvas, side, (at[0], at[1] + 4), art.PIECE + 2, 4)
    elif isinstance(screen, Editor) and screen.bar.menu is None:
        editing.draw_badge(canvas, screen.brush, (at[0] + 12, at[1] + 12))
    canvas.blit(art.pointer(colour), (at[0] - 2, at[1] - 2))
