"""The marquee's pictures and logo."""

from games.kit.colours import CYAN
from games.kit.cues import Show

FALLING_CASTLE = (
    "#.#.#.# ####### .#####. .##.##. .#####. .##.##. ###.###",
    "#...#.# ###.### .##.##. .#..##. .##.##. .##..#. ###.###",
    "....... #...#.. ......# .#.#... ....##. .##.##. #######",
)

LOGO = Show("MIND STRIKE", CYAN, FALLING_CASTLE)
