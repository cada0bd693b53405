"""What the marquee shows."""

from games.attacks.palette import GOLD, SIDES
from games.attacks.rules import Side
from games.attacks.table import Table
from games.kit.cues import Show

_CUP = (
    "####### ####### .#####. ..###.. ...#... ...#... .#####.",
    "####### #.###.# .#####. ..###.. ...#... ...#... .#####.",
)
_PIECES = {
    Side.RED: "..###.. .#####. ##...## ##...## ##...## .#####. ..###..",
    Side.BLUE: "...#... ...#... ..###.. ####### ..###.. ...#... ...#...",
}

EDITING = Show("EDIT BOARD", GOLD)
REVIEW = Show("REVIEW", GOLD)


def during(table: Table) -> Show:
    """Whose turn it is, or the count while the computer moves; at the end, the result."""
    position = table.position
    if table.over:
        winner = position.leader()
        if winner is None:
            return Show(table.headline.upper(), GOLD)
        return Show(table.headline.upper(), SIDES[winner], _CUP)
    if table.computer_is_moving:
        # Short enough to stand still on 32 columns, since the computer is seldom long.
        return Show(f"{position.count(Side.RED)}-{position.count(Side.BLUE)}", GOLD)
    return Show(f"{position.turn.upper()} TO MOVE", SIDES[position.turn], (_PIECES[position.turn],))
