"""The game's colours."""

from games.kit.colours import Colour
from games.tic_tac_toe_3d.rules import Side

MARKS: dict[Side, Colour] = {Side.X: (255, 208, 56), Side.O: (150, 240, 255)}
PLANES: tuple[Colour, ...] = ((255, 72, 104), (200, 84, 255), (64, 124, 255), (28, 200, 132))
"""From the top down."""
