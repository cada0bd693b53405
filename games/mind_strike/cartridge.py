"""Mind Strike, as it plugs into the cabinet. The game itself is loaded when it is started."""

from collections.abc import Callable

from games.kit.canvas import Canvas
from games.kit.contract import Cartridge, Game, Lesson
from games.kit.host import Host
from games.mind_strike import shows
from games.mind_strike.moves import Move


def _start(host: Host) -> Game:
    from games.mind_strike.game import MindStrike

    return MindStrike(host)


def _poster(canvas: Canvas, tick: int) -> None:
    from games.mind_strike.view import logo

    logo.draw(canvas, tick)


def _examples(*examples: tuple[str, str, Move]) -> Callable[[Canvas, int], None]:
    def illustrate(canvas: Canvas, tick: int) -> None:
        from games.mind_strike.view import lessons

        lessons.draw(canvas, tick, examples)

    return illustrate


CARTRIDGE = Cartridge(
    contract=1,
    title="Mind Strike",
    tagline="Split, meld and storm the castle",
    credit="After Mattel Electronics' game for the Intellivision ECS, 1982",
    players=2,
    colour=(92, 226, 122),
    start=_start,
    poster=_poster,
    marquee=shows.LOGO,
    lessons=(
        Lesson(
            "Storm the castle",
            "Land on the rival castle, or take every piece.\n\nA piece flies straight, up to 8 "
            "less its number, never over a piece or a hole.\n\nFire on a piece, then on a square.",
            _examples(
                ("A 7 flies 1", "7.......", Move(0, 1, 7)),
                ("A 4 flies 4", "4.......", Move(0, 4, 4)),
                ("A 1 flies 7", "1......W", Move(0, 7, 1)),
            ),
        ),
        Lesson(
            "Attack",
            "A piece takes an equal or smaller one. Against a larger one it is lost.\n\n"
            "But a 1 that attacks a 7 dinks it down to a 6.",
            _examples(
                ("5 takes 4", ".5..d.", Move(1, 4, 5)),
                ("3 is lost to 4", ".3..d.", Move(1, 4, 3)),
                ("1 dinks 7", ".1..g.", Move(1, 4, 1)),
            ),
        ),
        Lesson(
            "Split and meld",
            "A part of a piece flies further. On the square, press its number, or hold fire to "
            "pick it.\n\nLand on your own piece to meld: the sum, at most 8, less 1.",
            _examples(
                ("7 sends a 3", ".7......", Move(1, 6, 3)),
                ("4 + 2 makes 5", ".4..2.", Move(1, 4, 4)),
            ),
        ),
        Lesson(
            "Speed Strike",
            "Both move at once, so dodge what is in the air.\n\nA piece on a castle is a time "
            "bomb: 30 s for a 7, 50 s for a 1. Take it, then step off, or you blow yourself up.",
            _examples(("Hold the castle", "..6.W.", Move(2, 4, 6))),
        ),
    ),
)
