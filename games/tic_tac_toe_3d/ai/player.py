"""The computer player. Every level chooses moves in the same way, within different limits.

A "three" is a row with three marks of one side and an empty cell. A "quiet" move makes no three.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice

from msgspec import Struct

from games.kit.thinking import JobContext
from games.tic_tac_toe_3d.ai.book import BOOK_EXIT_NODES, look_up
from games.tic_tac_toe_3d.ai.levels import LEVELS, Level
from games.tic_tac_toe_3d.ai.prover import Prover
from games.tic_tac_toe_3d.ai.tactics import cell_ratings, escapes, forced_block
from games.tic_tac_toe_3d.ai.threats import NO_LIMIT, ThreatSearch, line_length
from games.tic_tac_toe_3d.rules import (
    CUBE,
    Position,
    bits,
    cells_of,
    is_flat,
    open_cells,
    open_rows,
)

_LOOKAHEAD_NODES = 2_000_000
"""The budget for following moves through their replies. No level's guarantees depend on it."""
_RANK_PENALTY = 2
"""Each place down the ratings counts as this many more escapes, so that moves also build."""

_STAGE_NODES = 3_000_000
"""Perfect's budget for each of a forced win, its defence and a proof."""
_DANGER_NODES = 200_000
_PROOF_POSITIONS = 80


class ChosenMove(Struct, frozen=True):
    """A move, with what the search found out about it."""

    cell: int
    wins_in: int | None = None
    """Own moves to a proved win, including this: the fewest by threes, or else the most needed."""
    nodes: int = 0


def choose(
    position: Position,
    level: Level,
    rng: random.Random,
    context: JobContext | None = None,
    nodes: int = NO_LIMIT,
) -> ChosenMove:
    """Choose a move in an unfinished game. Even if stopped, it takes a win or blocks a three."""
    stopped = (context or JobContext()).stopped
    mine, theirs = position.mine, position.theirs
    if level.proves:
        return _choose_perfectly(position, level, rng, stopped, nodes)
    threats = ThreatSearch(stopped)
    threats.max_nodes = nodes
    if line := threats.find_win(mine, theirs, level.attack):
        return ChosenMove(line[0], line_length(line), threats.nodes)
    return ChosenMove(_choose_without_win(threats, mine, theirs, level, rng), nodes=threats.nodes)


def _choose_without_win(
    threats: ThreatSearch, mine: int, theirs: int, level: Level, rng: random.Random
) -> int:
    ratings = cell_ratings(mine, theirs, level.block_values)
    ranked = sorted(ratings, key=lambda cell: -ratings[cell] - rng.uniform(0, level.noise))
    gaps = open_cells(theirs, mine, 3)
    if not gaps:
        return _QuietMoveChooser(threats, mine, theirs, level).best(ranked)
    seen = list(cells_of(gaps if level.sees_across_planes else _flat_gaps(theirs, mine)))
    if seen and rng.random() < level.block_chance:
        return rng.choice(seen)
    return next((cell for cell in ranked if not gaps >> cell & 1), ranked[0])


def _flat_gaps(mine: int, theirs: int) -> int:
    """The empty cells of the threes that lie on one plane."""
    return bits(
        (row & ~mine).bit_length() - 1 for row in open_rows(mine, theirs, 3) if is_flat(row)
    )


def _choose_perfectly(
    position: Position, level: Level, rng: random.Random, stopped: Callable[[], bool], nodes: int
) -> ChosenMove:
    mine, theirs = position.mine, position.theirs
    if entry := look_up(mine, theirs, rng):
        return ChosenMove(*entry)

    # Being stopped early must not lose a win that the book guarantees.
    attack: ThreatSearch = ThreatSearch(lambda: attack.nodes > BOOK_EXIT_NODES and stopped())
    attack.max_nodes = min(nodes, _STAGE_NODES)
    if line := attack.find_win(mine, theirs, level.attack):
        return ChosenMove(line[0], line_length(line), attack.nodes)

    # The defence comes first, so that a slow machine runs out of time only for the proof.
    threats = ThreatSearch(stopped)
    threats.max_nodes = min(nodes - attack.nodes, _STAGE_NODES)
    threats.nodes_per_search = _DANGER_NODES
    cell = _choose_without_win(threats, mine, theirs, level, rng)

    def should_continue(expanded: int) -> bool:
        return expanded < _PROOF_POSITIONS and threats.nodes < threats.max_nodes and not stopped()

    threats.max_nodes = min(nodes - attack.nodes, threats.nodes + _STAGE_NODES)
    # With fewer than two marks, no proof is short enough to find.
    proved = Prover(threats, should_continue).prove(mine, theirs) if mine.bit_count() >= 2 else None
    spent = attack.nodes + threats.nodes
    return ChosenMove(*proved, spent) if proved else ChosenMove(cell, nodes=spent)


@dataclass
class _QuietMoveChooser:
    """Chooses a move when there is no win to take and no three to block."""

    threats: ThreatSearch
    mine: int
    theirs: int
    level: Level

    def best(self, ranked: list[int]) -> int:
        """`ranked` is all the empty cells, the most promising first."""
        if not self.level.defence:
            return ranked[0]
        threes = open_cells(self.mine, self.theirs, 2)
        quiet = [cell for cell in ranked if not threes >> cell & 1]
        safe = (cell for cell in quiet if not self._loses_in(cell))
        if shortlist := list(islice(safe, max(1, self.level.width))):
            return self._most_restrictive(shortlist) if self.level.width else shortlist[0]
        # A three delays the danger for a move, and may end it: the block can spoil a row.
        delays = [cell for cell in ranked if threes >> cell & 1 and not self._loses_in(cell)]
        if (saving_move := next(filter(self._ends_danger, delays), None)) is not None:
            return saving_move
        if self.level.proves:
            # The game is lost to best play, so play on as if the opponent saw only the short wins.
            return replace(self, level=LEVELS["8"]).best(ranked)
        return delays[0] if delays else max(ranked, key=self._loses_in)

    def _loses_in(self, cell: int) -> int:
        """The length of the opponent's forced win after this move, or 0."""
        return len(self.threats.find_win(self.theirs, self.mine | 1 << cell, self.level.defence))

    def _ends_danger(self, cell: int) -> bool:
        """Whether some quiet move is safe after this three is blocked."""
        mine = self.mine | 1 << cell
        block = forced_block(self.theirs, mine)
        assert block is not None
        theirs = self.theirs | 1 << block
        replies = escapes(self.threats, theirs, mine, self.level.defence)
        return bool(bits(replies) & ~open_cells(mine, theirs, 2))

    def _most_restrictive(self, shortlist: list[int]) -> int:
        """The move that leaves the opponent fewest escapes from a forced win."""
        self.threats.max_nodes = min(self.threats.max_nodes, self.threats.nodes + _LOOKAHEAD_NODES)
        replies = {cell: self._escapes_after(cell) for cell in shortlist}
        cost = {cell: len(replies[cell]) + _RANK_PENALTY * n for n, cell in enumerate(shortlist)}
        ranked = sorted(shortlist, key=lambda cell: cost[cell])
        safe = (cell for cell in ranked if not self._allows_trap(cell, replies[cell]))
        return next(safe, ranked[0]) if self.level.avoids_traps else ranked[0]

    def _escapes_after(self, cell: int) -> list[int]:
        mine, depth = self.mine | 1 << cell, self.level.attack
        find_win = self.threats.find_win
        if find_win(mine, self.theirs, depth) and not find_win(self.theirs, mine, depth):
            return escapes(self.threats, mine, self.theirs, depth)
        return list(cells_of(CUBE ^ (mine | self.theirs)))

    def _allows_trap(self, cell: int, replies: list[int]) -> bool:
        """Whether, after this move, one of the replies leaves no escape from a forced win."""
        mine, depth = self.mine | 1 << cell, self.level.attack
        return any(
            self.threats.find_win(self.theirs | 1 << reply, mine, depth)
            and not escapes(self.threats, self.theirs | 1 << reply, mine, depth, 1)
            for reply in replies
        )
