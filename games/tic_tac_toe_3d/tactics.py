"""What the threat search says about quiet moves, and a rough rating of them."""

from games.tic_tac_toe_3d.rules import CUBE, ROWS, cells_of, open_cells
from games.tic_tac_toe_3d.threats import Threats, zone

# By the marks already in an open row. A third mark of one's own counts for little: it is blocked
# at once, and spends a pair that a forced win might have needed.
BUILDING = (2, 7, -6, 0)
SPOILING = (0, 4, 9, 0)

_ROW_CELLS = [(row, tuple(cells_of(row))) for row in ROWS]


def ratings(mine: int, theirs: int, spoiling: tuple[int, ...] = SPOILING) -> dict[int, int]:
    """How promising each empty cell looks. The strong cells lead, since more rows meet there."""
    worth = [0] * 64
    for row, cells in _ROW_CELLS:
        if not row & theirs:
            value = BUILDING[(row & mine).bit_count()]
        elif not row & mine:
            value = spoiling[(row & theirs).bit_count()]
        else:
            continue
        for cell in cells:
            worth[cell] += value
    return {cell: worth[cell] for cell in cells_of(CUBE ^ (mine | theirs))}


def escapes(threats: Threats, mine: int, theirs: int, most: int, enough: int = 64) -> list[int]:
    """The rival's moves after which `mine` has no forced win of up to `most` moves.

    It stops at `enough` of them. A move that the search gave up on counts as an escape.
    """
    untried = CUBE ^ (mine | theirs)
    if line := threats.win(mine, theirs, most):
        untried &= zone(mine, theirs, line)
    found: list[int] = []
    while untried and len(found) < enough:
        reply = untried & -untried
        untried ^= reply
        if line := threats.win(mine, theirs | reply, most):
            untried &= zone(mine, theirs | reply, line)
        else:
            found.append(reply.bit_length() - 1)
    return found


def block_of(mine: int, theirs: int) -> int | None:
    """The cell that `mine` has to take, if the rival has a three."""
    return next(cells_of(open_cells(theirs, mine, 3)), None)
