"""The logo and messages that the game shows on the marquee."""

from games.kit.colours import AMBER, CYAN, GREEN, RED, WHITE
from games.kit.cues import Show
from games.mind_strike.rules.board import Side

FALLING_CASTLE = (
    "#.#.#.# ####### .#####. .##.##. .#####. .##.##. ###.###",
    "#...#.# ###.### .##.##. .#..##. .##.##. .##..#. ###.###",
    "....... #...#.. ......# .#.#... ....##. .##.##. #######",
)
LIT_BOMB = (
    ".....#. ....#.# ...#... .####.. ######. ######. .####..",
    "....#.# .....#. ...##.# .####.. ######. ######. .####..",
)

LOGO = Show("MIND STRIKE", CYAN, FALLING_CASTLE)
SPEED_LOGO = Show("SPEED STRIKE", AMBER, LIT_BOMB)

COLOURS = {Side.GREEN: GREEN, Side.WHITE: WHITE}


def turn(side: Side) -> Show:
    return Show(f"{side.name} TO MOVE", COLOURS[side])


def danger(side: Side) -> Show:
    return Show(f"{side.name} TO MOVE", RED, FALLING_CASTLE[:1])


def thinking(name: str, side: Side) -> Show:
    return Show(f"{name.upper()} THINKS", COLOURS[side])


def totals(green: int, white: int) -> Show:
    return Show(f"{green}-{white}", CYAN)


def countdown(side: Side, seconds: int, health: float) -> Show:
    """The seconds left for a castle, with its health rounded to steps that a marquee can show."""
    return Show(f"{side.name[0]} {seconds}", RED, gauge=round(health * 32) / 32)


def result(headline: str, winner: Side | None) -> Show:
    if winner is None:
        return Show(headline, AMBER)
    return Show(headline, COLOURS[winner], FALLING_CASTLE)
