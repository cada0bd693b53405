"""The computer player's levels."""

from dataclasses import dataclass

from games.tic_tac_toe_3d.rules import ANY_LENGTH


@dataclass(frozen=True)
class Level:
    """How far one level looks ahead, and how carelessly it plays."""

    attack: int
    """It never misses a forced win of up to this many of its own moves."""
    defence: int = 0
    """Where it can, it leaves the opponent no forced win of up to this many moves."""
    noise: int = 4
    """The largest random amount that is added to a cell's rating."""
    width: int = 0
    """How many safe moves it follows through all the opponent's replies."""
    block_chance: float = 1.0
    """The probability that it blocks a three."""
    sees_across_planes: bool = True
    """If not, it never blocks a three that runs through all four planes."""
    block_values: tuple[int, ...] = (0, 4, 9, 0)
    """The value of entering an opponent's open row, by the number of marks already there."""
    avoids_traps: bool = False
    """It also avoids moves that let the opponent win by a quiet move and then threes."""
    proves: bool = False
    """It uses the opening book, and tries to prove a win where the book has nothing."""


LEVELS = {
    "1": Level(attack=1, noise=16, block_chance=0.75, block_values=(0, 1, 0, 0)),
    "2": Level(attack=2, noise=16, block_values=(0, 2, 3, 0)),
    "3": Level(attack=3, defence=2, noise=14),
    "4": Level(attack=4, defence=3, noise=12),
    "5": Level(attack=5, defence=4, noise=10),
    "6": Level(attack=6, defence=5, noise=8),
    "7": Level(attack=9, defence=6, noise=8, width=2),
    "8": Level(attack=9, defence=7, width=16, avoids_traps=True),
    "perfect": Level(ANY_LENGTH, ANY_LENGTH, width=16, avoids_traps=True, proves=True),
}
"""The manual's levels, and Perfect."""

RIVAL_LEVELS = {
    "twinkle": Level(attack=1, noise=200, block_chance=0.1, block_values=(0, 0, 0, 0)),
    "flapjack": Level(attack=1, noise=65, sees_across_planes=False, block_values=(0, 1, 0, 0)),
    "wisp": LEVELS["1"],
    "mason": Level(attack=1, noise=16, block_values=(0, 1, 0, 0)),
    "otto": LEVELS["2"],
    "luna": LEVELS["4"],
    "tess": LEVELS["7"],
    "perfect": LEVELS["perfect"],
}
"""How each rival on the ladder plays, weakest first."""
