"""Registers Mind Strike and Speed Strike with the cabinet: titles, posters, logos and lessons."""

from games.kit.colours import AMBER, GREEN
from games.kit.contract import Cartridge, Lesson
from games.kit.later import later, later_text
from games.mind_strike.flow.marquee import LOGO, SPEED_LOGO

_CREDIT = "After Mattel Electronics' game for the Intellivision ECS, 1982"
_ATTACK = Lesson(
    "Attack",
    "A piece takes an equal or smaller one. Against a larger one it is lost.\n\n"
    "But a 1 that attacks a 7 dinks it down to a 6.",
    later("games.mind_strike.view.lessons:draw_attacking"),
)
_SPLIT = Lesson(
    "Split and meld",
    "A part of a piece flies further. On the square, press its number. With no keypad, "
    "hold the button.\n\nLand on your own piece to meld: the sum, at most 8, less 1.",
    later("games.mind_strike.view.lessons:draw_splitting"),
)

CARTRIDGE = Cartridge(
    contract=1,
    title="Mind Strike",
    tagline="Split, meld and storm the castle",
    credit=_CREDIT,
    players=2,
    colour=GREEN,
    start=later("games.mind_strike.game:MindStrikeGame"),
    poster=later("games.mind_strike.view.title:draw"),
    marquee=LOGO,
    music=later_text("games.mind_strike", "data/music.toml"),
    prepare=later("games.mind_strike.view.pictures:prepare"),
    lessons=(
        Lesson(
            "Storm the castle",
            "Land on the rival castle, or take every piece.\n\nA piece flies straight, up to 8 "
            "less its number, never over a piece or a hole.\n\n"
            "{fire} on a piece, then on a square.",
            later("games.mind_strike.view.lessons:draw_moving"),
        ),
        _ATTACK,
        _SPLIT,
        Lesson(
            "Guard your castle",
            "Any piece can send a 1 seven squares, so a clear line to a castle wins.\n\n"
            "A red line warns you. Block it, or take the piece.",
            later("games.mind_strike.view.lessons:draw_defending"),
        ),
        Lesson(
            "Speed Strike",
            "Both move at once, so dodge what is in the air.\n\nA piece on a castle is a time "
            "bomb. A 7 needs 30 seconds and a 1 needs 50. Take it, then step off, or you blow "
            "yourself up.",
            later("games.mind_strike.view.lessons:draw_speed_strike"),
        ),
    ),
)

SPEED_CARTRIDGE = Cartridge(
    contract=1,
    title="Speed Strike",
    tagline="No turns: dodge, bomb and beat the fuse",
    credit=_CREDIT,
    players=2,
    colour=AMBER,
    start=later("games.mind_strike.game:SpeedStrikeGame"),
    poster=later("games.mind_strike.view.title:draw_speed"),
    marquee=SPEED_LOGO,
    music=later_text("games.mind_strike", "data/speed-strike-music.toml"),
    prepare=later("games.mind_strike.view.pictures:prepare"),
    lessons=(
        Lesson(
            "Both move at once",
            "{fire} on a piece, then on a square. It flies straight, up to 8 less its number.\n\n"
            "A closing ring or square shows where a piece will land. Dodge it!",
            later("games.mind_strike.view.lessons:draw_dodging"),
        ),
        Lesson(
            "Bomb the castle",
            "A piece on a castle is a time bomb. A 7 needs 30 seconds and a 1 needs 50.\n\n"
            "Take a bomb on yours, then step off, or you blow yourself up.",
            later("games.mind_strike.view.lessons:draw_bombing"),
        ),
        _ATTACK,
        _SPLIT,
    ),
)
