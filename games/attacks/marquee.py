"""What the marquee shows."""

from games.attacks.palette import GOLD, SIDES
from games.attacks.rules import Side
from games.attacks.table import Table
from games.kit.cues import Show

_BUDDING = (
    "........... ........... .###....... #####...... #####...... #####...... .###.......",
    "........... ........... .###....... #######.... ########... #######.... .###.......",
    "........... ........... .###...###. #####.##### ########### #####.##### .###...###.",
)
_CUP = (
    "####### ####### .#####. ..###.. ...#... ...#... .#####.",
    "####### #.###.# .#####. ..###.. ...#... ...#... .#####.",
)

LOGO = Show("ATTACKS", SIDES[Side.RED], _BUDDING)
EDITING = Show("EDIT BOARD", GOLD)
REVIEW = Show("REVIEW", GOLD)


def during(table: Table) -> Show:
    """Whose turn it is, over a gauge of Red's share of the pieces; at the end, the result."""
    position = table.position
    if table.over:
        winner = position.leader()
        if winner is None:
            return Show(table.headline.upper(), GOLD)
        return Show(table.headline.upper(), SIDES[winner], _CUP)
    share = position.count(Side.RED) / (position.count(Side.RED) + position.count(Side.BLUE))
    return Show(f"{position.turn.upper()} TO MOVE", SIDES[position.turn], gauge=share)
