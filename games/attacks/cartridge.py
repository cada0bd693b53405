"""Attacks, as it plugs into the cabinet."""

from games.attacks import marquee
from games.attacks.flow import Attacks
from games.attacks.palette import SIDES
from games.attacks.rules import Side
from games.attacks.view import lessons, poster
from games.kit.contract import Cartridge, Lesson

CARTRIDGE = Cartridge(
    contract=1,
    title="Attacks",
    tagline="Grow, jump and take over",
    credit="After the Amiga game by Scott Biggs",
    players=2,
    colour=SIDES[Side.RED],
    start=Attacks,
    poster=poster.draw_poster,
    marquee=marquee.LOGO,
    lessons=(
        Lesson(
            "Grow or jump",
            "Pick a piece, then an empty square.\n\nOne square away, it grows a new piece.\n\n"
            "Two away, it jumps there, over anything.",
            lessons.moving,
        ),
        Lesson(
            "Take over",
            "Every rival piece next to where you land turns your colour.\n\n"
            "A jump leaves a hole that your rival can land in.",
            lessons.capturing,
        ),
        Lesson(
            "Most pieces wins",
            "The game ends when the board is full or one colour is gone.\n\n"
            "Back opens the menus: backup, hints, levels and the board editor.",
            lessons.winning,
        ),
    ),
)
