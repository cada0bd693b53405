"""Describes Attacks to the cabinet. The game's code is imported when it is first needed."""

from games.attacks.flow.theme import CREDIT, LOGO
from games.kit.contract import Cartridge, Lesson
from games.kit.later import later, later_text

_VIEW = "games.attacks.view"

CARTRIDGE = Cartridge(
    contract=1,
    title="Attacks",
    tagline="Grow, jump and take over",
    credit=CREDIT,
    players=2,
    colour=LOGO.colour,
    start=later("games.attacks.game:AttacksGame"),
    poster=later(f"{_VIEW}.title:draw_poster"),
    marquee=LOGO,
    music=later_text("games.attacks", "data/music.toml"),
    prepare=later("games.attacks.view.pictures:prepare"),
    lessons=(
        Lesson(
            "Grow or jump",
            "{fire} picks a piece, then an empty square.\n\nOne square away, it grows a new "
            "piece.\n\nTwo away, it jumps there, over anything.",
            later(f"{_VIEW}.lessons:draw_moving"),
        ),
        Lesson(
            "Take over",
            "Every rival piece next to where you land turns your colour.\n\n"
            "A jump leaves a hole that your rival can land in.",
            later(f"{_VIEW}.lessons:draw_capturing"),
        ),
        Lesson(
            "Most pieces wins",
            "The game ends when the board is full or one colour is gone.\n\n"
            "{back} pauses, for a hint, undo, another rival or the editor.",
            later(f"{_VIEW}.lessons:draw_winning"),
        ),
    ),
)
