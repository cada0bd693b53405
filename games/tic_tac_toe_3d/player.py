"""The computer player: each level is a few limits on the same way of choosing a move."""

import random
from dataclasses import dataclass
from itertools import islice

from msgspec import Struct

from games.kit.thinking import Thought
from games.tic_tac_toe_3d.rules import Position, cells_of, open_cells
from games.tic_tac_toe_3d.tactics import SPOILING, block_of, escapes, ratings
from games.tic_tac_toe_3d.threats import NO_LIMIT, Threats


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
    spoiling: tuple[int, ...] = SPOILING


LEVELS = {
    "1": Level(attack=1, whim=16, blocks=0.75, spoiling=(0, 1, 0, 0)),
    "2": Level(attack=2, whim=16, spoiling=(0, 2, 3, 0)),
    "3": Level(attack=3, defence=2, whim=14),
    "4": Level(attack=4, defence=3, whim=12),
    "5": Level(attack=5, defence=4, whim=10),
    "6": Level(attack=6, defence=5, whim=8),
    "7": Level(attack=9, defence=6, whim=6, width=4),
    "8": Level(attack=9, defence=7, width=16),
}
_WIDE_NODES = 2_000_000
"""The budget for following moves through their replies, which no promise of a level rests on."""


class Move(Struct, frozen=True):
    cell: int
    wins_in: int | None = None
    """Own moves to a proved win, this one included."""
    nodes: int = 0


def think(thought: Thought, position: str, level: str, seed: int) -> Move:
    """The job that the game hands to the thinker."""
    return choose(Position.parse(position), LEVELS[level], random.Random(seed), thought)


def choose(
    position: Position,
    level: Level,
    chance: random.Random,
    thought: Thought | None = None,
    nodes: int = NO_LIMIT,
) -> Move:
    """A move in an unfinished game. Stopped early, it still takes a win or blocks a three."""
    threats = Threats((thought or Thought()).stopped)
    threats.limit = nodes
    mine, theirs = position.mine, position.theirs
    if line := threats.win(mine, theirs, level.attack):
        return Move(line[0], (len(line) + 1) // 2, threats.nodes)
    worth = ratings(mine, theirs, level.spoiling)
    ranked = sorted(worth, key=lambda cell: -worth[cell] - chance.uniform(0, level.whim))
    gaps = open_cells(theirs, mine, 3)
    if not gaps:
        cell = _Quiet(threats, mine, theirs, level).best(ranked)
    elif chance.random() < level.blocks:
        cell = chance.choice(list(cells_of(gaps)))
    else:
        cell = next((cell for cell in ranked if not gaps >> cell & 1), ranked[0])
    return Move(cell, nodes=threats.nodes)


@dataclass
class _Quiet:
    """The choice of a move when there is no win to take and no three to block."""

    threats: Threats
    mine: int
    theirs: int
    level: Level

    def best(self, ranked: list[int]) -> int:
        if not self.level.defence:
            return ranked[0]
        threes = open_cells(self.mine, self.theirs, 2)
        quiet = [cell for cell in ranked if not threes >> cell & 1]
        safe = (cell for cell in quiet if not self._danger(cell))
        if shortlist := list(islice(safe, max(1, self.level.width))):
            return self._tightest(shortlist) if self.level.width else shortlist[0]
        # A three puts the danger off for a move, and may end it: the block can spoil a row.
        delays = [cell for cell in ranked if threes >> cell & 1 and not self._danger(cell)]
        if delays:
            return next((cell for cell in delays if self._frees(cell)), delays[0])
        return max(ranked, key=self._danger)

    def _danger(self, cell: int) -> int:
        """The length of the rival's forced win after this move, or 0."""
        return len(self.threats.win(self.theirs, self.mine | 1 << cell, self.level.defence))

    def _frees(self, cell: int) -> bool:
        """Whether some move is safe after this three is blocked."""
        mine = self.mine | 1 << cell
        block = block_of(self.theirs, mine)
        assert block is not None
        return bool(escapes(self.threats, self.theirs | 1 << block, mine, self.level.defence, 1))

    def _tightest(self, shortlist: list[int]) -> int:
        """The move that leaves the rival fewest ways out of a forced win."""
        threats, most = self.threats, self.level.attack
        threats.limit = min(threats.limit, threats.nodes + _WIDE_NODES)
        best, fewest = shortlist[0], 64
        for cell in shortlist:
            mine = self.mine | 1 << cell
            if threats.win(mine, self.theirs, most):
                ways = len(escapes(threats, mine, self.theirs, most, fewest))
                if ways < fewest and not threats.win(self.theirs, mine, most):
                    best, fewest = cell, ways
        return best
