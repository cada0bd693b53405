"""Lists the pictures that are too slow to paint in the frame that first shows them."""

from games.kit import rival_view
from games.tic_tac_toe_3d.flow import rivals, tutorial
from games.tic_tac_toe_3d.flow.layout import PLAY, RESULT
from games.tic_tac_toe_3d.rules import Side
from games.tic_tac_toe_3d.view import art, board, panels, puzzles, screens


def prepare() -> None:
    """In the order in which a player is likely to need them."""
    art.backdrop(lit=PLAY)
    board.planes(PLAY)
    screens.prepare_model()
    for side in Side:
        art.hollow_mark(side)
        panels.prepare_player(side)
    rival_view.prepare_ladder(rivals.ladder().rivals)
    tutorial.exercises()
    puzzles.grid()
    rival_view.portrait_picture(rivals.computer())
    art.backdrop(lit=RESULT)
    board.planes(RESULT)
