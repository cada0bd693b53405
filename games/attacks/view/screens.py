"""Draws the stack of screens, and the pointer over them."""

from games.attacks.flow.context import GameContext
from games.attacks.flow.dialogs import AboutScreen, Dialog
from games.attacks.flow.editor import EditorScreen
from games.attacks.flow.name_entry import NameEntryScreen
from games.attacks.flow.play import PlayScreen
from games.attacks.flow.review import ReviewScreen
from games.attacks.flow.theme import GOLD, SIDES
from games.attacks.flow.title import SetUpScreen, TitleScreen
from games.attacks.flow.tutorial import TutorialScreen
from games.attacks.view import art, board, editor, panels, play, review, title
from games.kit import rival_view, tutorial_view, widgets
from games.kit.canvas import Canvas
from games.kit.colours import WHITE
from games.kit.ladder_screen import LadderScreen
from games.kit.screens import Screen
from games.kit.take_back import TakeBackRequest
from games.kit.tutorial import TutorialOffer


def draw_screens(canvas: Canvas, context: GameContext) -> None:
    top = context.screens.top
    for screen in context.screens.visible:
        _draw_screen(canvas, screen)
    if isinstance(top, TutorialScreen):
        panels.draw_notice(canvas, context.notice, y=339)
    else:
        panels.draw_notice(canvas, context.notice)
    if isinstance(top, PlayScreen | EditorScreen):
        panels.draw_open_menu(canvas, top.bar)
    if context.pointer is not None:
        _draw_pointer(canvas, top, context.pointer)


def _draw_screen(canvas: Canvas, screen: Screen) -> None:
    match screen:
        case PlayScreen():
            play.draw_play(canvas, screen)
        case EditorScreen():
            editor.draw_editor(canvas, screen)
        case ReviewScreen():
            review.draw_review(canvas, screen)
        case TitleScreen():
            title.draw_title(canvas, screen)
        case SetUpScreen():
            title.draw_set_up(canvas, screen)
        case LadderScreen():
            rival_view.draw_ladder(canvas, screen)
        case TutorialScreen():
            play.draw_tutorial(canvas, screen)
        case TutorialOffer():
            tutorial_view.draw_offer(canvas, screen, GOLD)
        case Dialog() | TakeBackRequest():
            widgets.draw_dialog(canvas, screen.title, screen.menu, GOLD)
        case NameEntryScreen():
            editor.draw_name_entry(canvas, screen)
        case AboutScreen():
            title.draw_about(canvas, screen.context)


def _draw_pointer(canvas: Canvas, screen: Screen, at: tuple[int, int]) -> None:
    """The pointer has the colour of the side to move, or carries the editor's brush."""
    colour = WHITE
    if isinstance(screen, PlayScreen | TutorialScreen) and not screen.state.over:
        side = screen.state.position.turn
        colour = SIDES[side]
        if screen.move_input.dragging:
            board.draw_piece(canvas, side, (at[0], at[1] + 4), art.PIECE + 2, 4)
    elif isinstance(screen, EditorScreen) and screen.bar.menu is None:
        editor.draw_badge(canvas, screen.brush, (at[0] + 12, at[1] + 12))
    canvas.blit(art.pointer(colour), (at[0] - 2, at[1] - 2))
