"""The game's colours."""

from games.kit.colours import RED, Colour, lighter
from games.mind_strike.rules.board import Side

SPACE_TOP: Colour = (4, 4, 18)
SPACE_BOTTOM: Colour = (14, 12, 46)
LIGHT_SQUARE: Colour = (166, 220, 228)
DARK_SQUARE: Colour = (128, 142, 164)
FACE_TOP: Colour = (52, 92, 226)
FACE_BOTTOM: Colour = (18, 28, 112)
FRAME: Colour = (64, 104, 214)
PLATE: Colour = (12, 14, 38)
OUTLINE: Colour = (6, 8, 22)
EMBER: Colour = (255, 132, 40)
ERROR: Colour = lighter(RED, 0.3)
NOTE: Colour = (196, 198, 222)

BRIGHT: dict[Side, Colour] = {Side.GREEN: (132, 255, 112), Side.WHITE: (255, 255, 255)}
BODY: dict[Side, Colour] = {Side.GREEN: (44, 214, 78), Side.WHITE: (214, 220, 240)}
DARK: dict[Side, Colour] = {Side.GREEN: (8, 72, 36), Side.WHITE: (42, 40, 92)}
LAST_MOVE: Colour = (255, 226, 110)
