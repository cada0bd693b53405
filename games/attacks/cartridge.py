"""Attacks, as it plugs into the cabinet. The game itself is loaded when it is started."""

from games.kit.contract import Cartridge, Lesson
from games.kit.cues import Show
from games.kit.later import later

_VIEW = "games.attacks.view"
_RED = (240, 56, 60)
_BUDDING = (
    "........... ........... .###....... #####...... #####...... #####...... .###.......",
    "........... ........... .###....... #######.... ########... #######.... .###.......",
    "........... ........... .###...###. #####.##### ########### #####.##### .###...###.",
)

CARTRIDGE = Cartridge(
    contract=1,
    title="Attacks",
    tagline="Grow, jump and take over",
    credit="After the Amiga game by Scott Biggs",
    players=2,
    colour=_RED,
    start=later("games.attacks.flow:Attacks"),
    poster=later(f"{_VIEW}.poster:draw_poster"),
    marquee=Show("ATTACKS", _RED, _BUDDING),
    lessons=(
        Lesson(
            "Grow or jump",
            "{fire} picks a piece, then an empty square.\n\nOne square away, it grows a new "
            "piece.\n\nTwo away, it jumps there, over anything.",
            later(f"{_VIEW}.lessons:moving"),
        ),
        Lesson(
            "Take over",
            "Every rival piece next to where you land turns your colour.\n\n"
            "A jump leaves a hole that your rival can land in.",
            later(f"{_VIEW}.lessons:capturing"),
        ),
        Lesson(
            "Most pieces wins",
            "The game ends when the board is full or one colour is gone.\n\n"
            "{back} opens the menus: backup, hints, levels and the board editor.",
            later(f"{_VIEW}.lessons:winning"),
        ),
    ),
)
