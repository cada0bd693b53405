"""The colours of Attacks."""

from games.attacks.rules import Side
from games.kit.colours import Colour

SIDES: dict[Side, Colour] = {Side.RED: (240, 56, 60), Side.BLUE: (48, 128, 255)}
SQUARE: Colour = (204, 207, 216)
BLOCK: Colour = (62, 65, 80)
STEEL: Colour = (96, 104, 138)
DEEP: Colour = (14, 15, 30)
GOLD: Colour = (255, 200, 56)
GROW: Colour = (20, 150, 84)
JUMP: Colour = (214, 112, 8)
