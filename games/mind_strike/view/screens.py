"""Picks the view for each open screen."""

from games.kit import rival_view, tutorial_view, widgets
from games.kit.canvas import Canvas
from games.kit.ladder_screen import LadderScreen
from games.kit.screens import Screen
from games.kit.tutorial import TutorialOffer
from games.mind_strike.flow.board_map import BoardMapScreen
from games.mind_strike.flow.confirmation import Confirmation
from games.mind_strike.flow.context import GameContext
from games.mind_strike.flow.dialogue import DialogueScreen
from games.mind_strike.flow.editor import EditorScreen, SymmetryScreen
from games.mind_strike.flow.explanation import ExplanationScreen
from games.mind_strike.flow.menus import MenuScreen
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.flow.settings import SettingsScreen
from games.mind_strike.flow.tutorial import TutorialScreen
from games.mind_strike.view import board, board_map, dialogue, editor, menus, pages, play


def draw(canvas: Canvas, context: GameContext, tick: int) -> None:
    board.draw_starfield(canvas, tick)
    for screen in context.screens.visible:
        _draw_screen(canvas, screen, tick)


def _draw_screen(canvas: Canvas, screen: Screen, tick: int) -> None:
    match screen:
        case PlayScreen():
            play.draw_play(canvas, screen, tick)
        case TutorialScreen():
            play.draw_lesson(canvas, screen, tick)
        case DialogueScreen():
            dialogue.draw_dialogue(canvas, screen, tick)
        case MenuScreen():
            menus.draw(canvas, screen, tick)
        case BoardMapScreen():
            board_map.draw(canvas, screen, tick)
        case LadderScreen():
            rival_view.draw_ladder(canvas, screen)
        case TutorialOffer():
            tutorial_view.draw_offer(canvas, screen)
        case Confirmation():
            widgets.draw_dialog(canvas, screen.question, screen.menu)
        case _:
            _draw_workshop_screen(canvas, screen, tick)


def _draw_workshop_screen(canvas: Canvas, screen: Screen, tick: int) -> None:
    match screen:
        case EditorScreen():
            editor.draw_editor(canvas, screen, tick)
        case SymmetryScreen():
            editor.draw_symmetries(canvas, screen)
        case SettingsScreen():
            pages.draw_settings_screen(canvas, screen)
        case ExplanationScreen():
            pages.draw_explanation(canvas, screen)
