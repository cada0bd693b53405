"""Plays 3-D Tic-Tac-Toe through a simulated cabinet's devices."""

import random

from games.kit.host import Mode
from games.tic_tac_toe_3d.ai.levels import LEVELS
from games.tic_tac_toe_3d.ai.player import choose
from games.tic_tac_toe_3d.flow.layout import PLAY
from games.tic_tac_toe_3d.flow.state import Phase
from games.tic_tac_toe_3d.flow.theme import MARKS

GAME = "tic-tac-toe-3d"


def steer(stick, cell):
    here = stick.cabinet.game.screens.top.cursor.square
    down = (cell // 4 - here // 4) % 16
    stick.tap(*(["down"] * down if down <= 8 else ["up"] * (16 - down)))
    return stick.tap(*["right"] * ((cell - here) % 4))


def place(stick, cell):
    steer(stick, cell).tap("fire")


def play(cabinet, cell):
    """Make X's move, and wait for the computer's."""
    place(cabinet.stick1, cell)
    cabinet.wait_until(lambda: cabinet.game.state.phase is not Phase.THINKING)


def play_well(cabinet):
    """Play X as level 8 would, until the game is over."""
    state, rng = cabinet.game.state, random.Random(0)
    while state.phase is not Phase.OVER:
        play(cabinet, choose(state.position, LEVELS["8"], rng).cell)


def select(cabinet, game):
    while cabinet.game.state.console.game != game:
        cabinet.console.tap("select")


def pick(cabinet, label):
    """Choose a line of the game's own menu."""
    menu = cabinet.game.screens.top.menu
    labels = [option.label for option in menu.options]
    cabinet.stick1.tap(*["down"] * ((labels.index(label) - menu.index) % len(labels)), "fire")


def open_title(cabinet):
    return cabinet.start(GAME, mode=Mode.PLAY)


def start_first_rival(cabinet):
    """As a first-time player who declines the tutorial."""
    game = open_title(cabinet)
    pick(cabinet, "Play Twinkle")
    pick(cabinet, "Skip and play")
    return game


def open_puzzle(cabinet):
    """Start the first unsolved puzzle."""
    game = open_title(cabinet)
    cabinet.stick1.tap("up", "fire", "fire")
    return game


def shows(cabinet, side, cell):
    """Whether a cell has a mark's own colour in it."""
    x, y = PLAY.centre(cell)
    picture = cabinet.picture(wide=False)
    pixels = (picture.get_at((int(x) + dx, int(y) - 1))[:3] for dx in range(-19, 20))
    return MARKS[side] in pixels
