"""The computer player, which chooses a move at a given level by iterative deepening."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from games.attacks.ai import network
from games.attacks.ai.evaluation import INFINITY, MAX_DEPTH, PIECE, PROVED
from games.attacks.ai.levels import Level, LevelProfile
from games.attacks.ai.master import Master
from games.attacks.ai.search import Search
from games.attacks.rules.position import PASS, Move, Position
from games.attacks.rules.squares import NEAR, squares_in

StopCheck = Callable[[], bool]
"""Returns True once a search must stop."""

_MARGIN = 100
"""The score for each piece of a final lead. On the cabinet this outweighs any delay, so that a
losing computer captures what it can and does not prolong the game."""
_NODES_PER_SECOND = 2_000_000
"""A rough figure, used only to size the transposition table."""


@dataclass(frozen=True)
class Budget:
    """The limits of one search."""

    depth: int = MAX_DEPTH
    nodes: int = 1 << 62
    seconds: float | None = None

    @property
    def table_bits(self) -> int:
        """The base-2 logarithm of a suitable number of transposition table entries."""
        expected = min(self.nodes, 6**self.depth)
        if self.seconds is not None:
            expected = min(expected, int(self.seconds * _NODES_PER_SECOND))
        return max(8, min(20, expected.bit_length() - 2))

    def with_deadline(self, stopped: StopCheck) -> StopCheck:
        """Wrap `stopped` so that it is also true once `seconds` have passed from now."""
        deadline = float("inf") if self.seconds is None else time.monotonic() + self.seconds
        return lambda: stopped() or time.monotonic() >= deadline


@dataclass(frozen=True)
class SearchResult:
    """The best move found so far, with its score for the side that makes it."""

    move: Move
    score: int
    depth: int
    nodes: int


@dataclass(frozen=True)
class ComputerPlayer:
    """Chooses moves at one level. `rng` breaks ties, and adds the weaker levels' errors."""

    level: Level
    rng: random.Random
    quiet_draws: bool = False
    """Play by the engines' rule, under which the 100th quiet ply is a draw whoever leads."""
    master: Master | None = None
    """A search to reuse, with its table, between moves. By default each move has a new one."""
    profile: LevelProfile | None = None
    """Replaces the level's own depth, evaluation and errors."""

    def choose(
        self, position: Position, budget: Budget | None = None, stopped: StopCheck = lambda: False
    ) -> Move:
        *_, last = self.search_results(position, budget, stopped)
        return last.move

    def search_results(
        self, position: Position, budget: Budget | None = None, stopped: StopCheck = lambda: False
    ) -> Iterator[SearchResult]:
        """Yield the result at each depth, for an unfinished game. There is always at least one."""
        profile = self._profile
        budget = budget or Budget(profile.depth, seconds=profile.seconds)
        deepen = self._search_with_network if self.level is Level.MASTER else self._search_exactly
        is_forced = budget.seconds is not None and _is_forced(position)
        for result in deepen(position, budget, stopped):
            yield result
            if (is_forced and result.depth >= 4) or _is_decided(result):
                return

    def _search_with_network(
        self, position: Position, budget: Budget, stopped: StopCheck
    ) -> Iterator[SearchResult]:
        out_of_time = budget.with_deadline(stopped)
        master = self.master or Master(
            network.load_default(), budget.table_bits, self._margin, self.quiet_draws
        )
        master.begin(position, budget.nodes, out_of_time, self.rng.getrandbits(12))
        for depth in range(1, max(1, budget.depth) + 1):
            master.deepen(depth)
            move = PASS if master.move < 0 else Move(*divmod(master.move, 64))
            yield SearchResult(move, master.value, depth - master.interrupted, master.nodes)
            if master.interrupted:
                return

    def _search_exactly(
        self, position: Position, budget: Budget, stopped: StopCheck
    ) -> Iterator[SearchResult]:
        search = self.search(position, budget, stopped)
        moves = position.moves()
        self.rng.shuffle(moves)
        roots = [_RootMove(move, position.after(move), self._noise()) for move in moves]
        if self.level is Level.LOSE:
            yield _worst_move(search, roots)
            return
        for depth in range(1, max(1, min(budget.depth, self._profile.depth)) + 1):
            result = _search_root(search, roots, depth)
            if result is None:
                return
            yield result
            if search.interrupted:
                return

    def search(self, position: Position, budget: Budget, stopped: StopCheck) -> Search:
        """The exact search, which every level except Master uses."""
        return Search(
            position.blocks,
            self._profile.evaluation(),
            max_nodes=budget.nodes,
            stopped=budget.with_deadline(stopped),
            table_bits=budget.table_bits,
            margin=self._margin,
            quiet_draws=self.quiet_draws,
        )

    @property
    def _profile(self) -> LevelProfile:
        return self.profile or self.level.profile

    @property
    def _margin(self) -> int:
        return 0 if self.quiet_draws else _MARGIN

    def _noise(self) -> int:
        limit = round(self._profile.noise_pieces * PIECE)
        return self.rng.randint(-limit, limit)


def _is_forced(position: Position) -> bool:
    # Listing the moves costs as much as a hundred nodes, so first look for two grows.
    mine, empty = position.mine, position.empty
    grows = (square for square in squares_in(empty) if NEAR[square] & mine)
    return len(list(islice(grows, 2))) < 2 and len(position.moves()) == 1


def _is_decided(result: SearchResult) -> bool:
    """Whether the result is proved, and the search has looked well past it for a better one."""
    return abs(result.score) > PROVED and result.depth >= plies_to_end(result.score) + 4


def plies_to_end(score: int) -> int:
    """Decode a proved score. `WON` and the margin are whole hundreds, and plies are under 100."""
    return -abs(score) % _MARGIN


@dataclass(frozen=True)
class _RootMove:
    """A legal move, the position after it, and the random error added to its score."""

    move: Move
    position: Position
    noise: int


def _worst_move(search: Search, roots: list[_RootMove]) -> SearchResult:
    scores = [-search.score(root.position, 0, -INFINITY, INFINITY) for root in roots]
    return SearchResult(roots[scores.index(min(scores))].move, min(scores), 1, search.nodes)


def _search_root(search: Search, roots: list[_RootMove], depth: int) -> SearchResult | None:
    """Search every move to one depth, and sort them best first for the next depth."""
    best: tuple[_RootMove, int] | None = None
    scores: dict[Move, int] = {}
    expected = roots[0]
    for root in roots:
        needed = -INFINITY if best is None else best[1] + best[0].noise - root.noise
        score = INFINITY
        if best is not None and depth > 1:
            score = -search.score(root.position, depth - 1, -needed - 1, -needed)
        if score > needed:
            score = -search.score(root.position, depth - 1, -INFINITY, -needed)
        # At depth 1 nothing is searched, so nothing is interrupted.
        if search.interrupted and depth > 1:
            # A partial pass is used only if it found a better move, which does not lose.
            if best is None or best[0] is expected or best[1] < -PROVED:
                return None
            break
        scores[root.move] = score + root.noise
        if score > needed:
            best = (root, score)
    assert best is not None
    roots.sort(key=lambda root: -scores.get(root.move, -INFINITY))
    return SearchResult(best[0].move, best[1], depth, search.nodes)
