"""Lists the pictures that are too slow to paint in the frame that first shows them."""

from games.attacks.flow import rivals, tutorial
from games.attacks.rules import boards
from games.attacks.rules.position import Side
from games.attacks.view import art, board, play, title
from games.kit import rival_view


def prepare() -> None:
    """In the order in which a player is likely to need them."""
    standard = boards.built_in()[boards.STANDARD]
    art.backdrop()
    art.board(standard.blocks)
    for side in Side:
        art.resting_piece(side)
        art.piece(side, 42)
    for jumps in (False, True):
        art.target(jumps)
    for size in range(2, art.PIECE + 5):  # as a new board's pieces pop up
        art.shadow(min(size, art.PIECE))
        for side in Side:
            art.piece(side, size)
    tutorial.exercises()
    rival_view.prepare_ladder(rivals.ladder().rivals)
    title.scenery(*title.TITLE_SIZE)
    board.thumbnail(standard, 18)
    for size in (8, 4):
        art.logo(size)
    for winner in (*Side, None):
        play.banner(winner)
