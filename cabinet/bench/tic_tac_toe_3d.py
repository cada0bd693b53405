"""How long 3-D Tic-Tac-Toe keeps a player waiting, and how its levels compare."""

import time
from collections.abc import Iterator

from cabinet.bench import Line
from games.kit.canvas import picture
from games.kit.host import Mode, Setup
from games.kit.session import Session
from games.tic_tac_toe_3d.cartridge import CARTRIDGE
from games.tic_tac_toe_3d.ladder import match
from games.tic_tac_toe_3d.levels import LEVELS

_GAMES = 100
_PERFECT_GAMES = 20
_FRAMES = 1200


def measure() -> Iterator[Line]:
    yield from _ladder()
    yield _frame()


def _ladder() -> Iterator[Line]:
    names = list(LEVELS)
    easiest = max(match(LEVELS["1"], LEVELS["1"], _GAMES).seconds)
    for below, name in zip(names, names[2:], strict=False):
        games, limit = (_PERFECT_GAMES, 1) if LEVELS[name].proves else (_GAMES, 3)
        tally = match(LEVELS[name], LEVELS[below], games)
        score = 100 * tally.score
        yield Line(f"level {name}, score against level {below}", score, "%", 50, "an even match")
        yield Line(
            f"level {name}, slowest move", max(tally.seconds), "s", easiest, "level 1", limit
        )


def _frame() -> Line:
    """In attract mode the thinking colours, which are the dearest thing drawn, are always on."""
    session = Session("tic-tac-toe-3d", CARTRIDGE, Setup(mode=Mode.DEMO))
    canvas, blank = picture(), picture()
    drawing = copying = 0.0
    for _ in range(_FRAMES):
        session.tick()
        began = time.process_time()
        session.game.draw(canvas)
        drawn = time.process_time()
        canvas.blit(blank, (0, 0))
        drawing += drawn - began
        copying += time.process_time() - drawn
    mean = 1000 / _FRAMES
    return Line("drawing a frame", drawing * mean, "ms", copying * mean, "copying a screen")
