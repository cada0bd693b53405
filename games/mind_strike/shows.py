"""What the marquee shows."""

from games.kit.colours import AMBER, CYAN, GREEN, RED, WHITE
from games.kit.cues import Show
from games.mind_strike.board import Side
from games.mind_strike.icons import FALLING_CASTLE

COLOURS = {Side.GREEN: GREEN, Side.WHITE: WHITE}


def turn(side: Side) -> Show:
    return Show(f"{side.name} TO MOVE", COLOURS[side])


def thinking(name: str, side: Side) -> Show:
    return Show(f"{name.upper()} THINKS", COLOURS[side])


def totals(green: int, white: int) -> Show:
    return Show(f"{green}-{white}", CYAN)


def countdown(side: Side, seconds: int, whole: float) -> Show:
    """For a side's castle, with a bomb on it. The gauge moves in steps that a marquee can show."""
    return Show(f"{side.name[0]} {seconds}", RED, gauge=round(whole * 32) / 32)


def result(headline: str, winner: Side | None) -> Show:
    if winner is None:
        return Show(headline, AMBER)
    return Show(headline, COLOURS[winner], FALLING_CASTLE)
