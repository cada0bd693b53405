"""Draws whichever screen is on top."""

from games.kit.canvas import Canvas
from games.mind_strike.flow.console import Console
from games.mind_strike.flow.desk import Screen
from games.mind_strike.flow.editor import Editor
from games.mind_strike.flow.symmetry import SymmetryChooser
from games.mind_strike.flow.table import Table
from games.mind_strike.flow.tuning import Tuning
from games.mind_strike.flow.why import Why
from games.mind_strike.view import dialogue, drafting, pages, play, slab


def draw(canvas: Canvas, screen: Screen, tick: int) -> None:
    slab.draw_space(canvas, tick)
    match screen:
        case Table():
            play.draw(canvas, screen, tick)
        case Console():
            dialogue.draw(canvas, screen, tick)
        case Editor():
            drafting.draw_editor(canvas, screen, tick)
        case SymmetryChooser():
            drafting.draw_symmetries(canvas, screen)
        case Tuning():
            pages.draw_tuning(canvas, screen)
        case Why():
            pages.draw_why(canvas, screen)
