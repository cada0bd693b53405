"""What each level of the computer player can see."""

from dataclasses import dataclass

from games.tic_tac_toe_3d.rules import ANY_LENGTH


@dataclass(frozen=True)
class Level:
    attack: int
    """It never misses a forced win of up to this many of its own moves."""
    defence: int = 0
    """Where it can, it leaves the rival no forced win of up to this many."""
    whim: int = 4
    """The most that chance adds to a cell's rating."""
    width: int = 0
    """How many safe moves it follows through all the rival's replies."""
    blocks: float = 1.0
    """How often it blocks a three."""
    spoiling: tuple[int, ...] = (0, 4, 9, 0)
    """What it is worth to enter a rival's open row, by the marks already there."""
    wary: bool = False
    """It also avoids moves that let the rival win by a quiet move and then threes."""
    proves: bool = False
    """It has the book, and tries to prove a win where the book has nothing."""


LEVELS = {
    "1": Level(attack=1, whim=16, blocks=0.75, spoiling=(0, 1, 0, 0)),
    "2": Level(attack=2, whim=16, spoiling=(0, 2, 3, 0)),
    "3": Level(attack=3, defence=2, whim=14),
    "4": Level(attack=4, defence=3, whim=12),
    "5": Level(attack=5, defence=4, whim=10),
    "6": Level(attack=6, defence=5, whim=8),
    "7": Level(attack=9, defence=6, whim=8, width=2),
    "8": Level(attack=9, defence=7, width=16, wary=True),
    "perfect": Level(ANY_LENGTH, ANY_LENGTH, width=16, wary=True, proves=True),
}
