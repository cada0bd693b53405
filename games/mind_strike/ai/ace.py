"""Ace, the AI that searches: iterative deepening over the kernel, and checks of claimed wins."""

import itertools
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from games.kit.thinking import JobContext
from games.mind_strike.ai import features, search_input
from games.mind_strike.ai.max import Decision
from games.mind_strike.ai.search import Search
from games.mind_strike.ai.search_input import MATE, MATE_THRESHOLD
from games.mind_strike.rules import notation
from games.mind_strike.rules.moves import PASS, Move
from games.mind_strike.rules.position import Position

MAX_NODES = 600_000
TIME_LIMIT_SECONDS = 2.5
"""In a game, the search stops at whichever of these two limits comes first."""
MAX_DEPTH = 40
_FIRST_DEPTH_NODES = 200_000
_MAX_PROOF_STEPS = 30_000
_MAX_REPORTED_SCORE = 30_000

StopCheck = Callable[[], bool]


@dataclass(frozen=True)
class SearchReport:
    """The result of one completed search depth."""

    move: Move
    depth: int
    nodes: int
    score: int
    """About 100 for each point of piece value."""
    wins_in: int | None = None
    """The number of Ace's moves to a win, if it has been proved against every defence."""


def think(context: JobContext, fen: str, seed: int, nodes: int = MAX_NODES) -> Decision:
    """Choose a move within the time limit. This runs as a `Host.think` job."""
    deadline = time.monotonic() + TIME_LIMIT_SECONDS

    def stopped() -> bool:
        return context.stopped() or time.monotonic() > deadline

    position = notation.parse_position(fen)
    return Decision(choose_move(position, stopped, nodes=nodes, rng=random.Random(seed)))


def choose_move(
    position: Position,
    stopped: StopCheck = lambda: False,
    *,
    nodes: int = MAX_NODES,
    depth: int = MAX_DEPTH,
    rng: random.Random | None = None,
    report: Callable[[SearchReport], None] | None = None,
) -> Move:
    """Choose a move in an unfinished game. Depth 1 is searched whatever the limits."""
    if position.must_pass:
        return PASS
    depth_done = 0
    search = Search(search_input.from_position(position), lambda: depth_done > 0 and stopped())
    if rng:
        search.shuffle(rng)
    for depth_done in range(max(1, min(depth, MAX_DEPTH))):
        budget = nodes if depth_done else max(nodes, _FIRST_DEPTH_NODES)
        score = search.search_to_depth(depth_done + 1, budget)
        if search.aborted:
            break
        if report:
            move = _best_move(position, search)
            wins_in = _prove_win(position, move, score, stopped)
            clamped = min(_MAX_REPORTED_SCORE, max(-_MAX_REPORTED_SCORE, score))
            report(SearchReport(move, depth_done + 1, search.nodes, clamped, wins_in))
        if MATE - abs(score) <= depth_done + 1:
            break
    return _best_move(position, search)


def _best_move(position: Position, search: Search) -> Move:
    """The kernel's choice. It makes none if every move loses at once, so then any legal move."""
    if not search.best:
        return position.legal_moves()[0]
    return search_input.decode_move(position.board, search.best)


def _prove_win(position: Position, move: Move, score: int, stopped: StopCheck) -> int | None:
    """If `score` claims a win and that can be proved, the number of moves that it takes."""
    moves, steps = (MATE - score + 1) // 2, itertools.count()

    def should_stop() -> bool:
        return next(steps) > _MAX_PROOF_STEPS or stopped()

    proved = score > MATE_THRESHOLD and is_forced_win(position, move, moves, should_stop)
    return moves if proved else None


def is_forced_win(position: Position, move: Move, moves: int, should_stop: StopCheck) -> bool:
    """Whether `move` wins within `moves` of the mover's turns. False may mean only unproved.

    This tries every defence using the Python rules, because the kernel prunes some.
    """
    after = position.after(move)
    if after.outcome:
        return after.outcome.winner is position.side
    return moves > 1 and all(
        not should_stop() and _has_forced_win(after.after(reply), moves - 1, should_stop)
        for reply in after.legal_moves()
    )


def _has_forced_win(position: Position, moves: int, should_stop: StopCheck) -> bool:
    side = position.side
    if position.outcome:
        return position.outcome.winner is side
    castle = features.castle_rays(position.board)[-side]
    if castle.is_open_to(position.pieces, side):
        return True
    # Only threats to the castle are tried, unless the rival is down to a last piece.
    one_rival_left = sum(piece * side < 0 for piece in position.pieces.values()) == 1
    return (moves > 1 or one_rival_left) and any(
        not should_stop()
        and (one_rival_left or castle.is_open_to(position.after(move).pieces, side))
        and is_forced_win(position, move, moves, should_stop)
        for move in position.legal_moves()
    )
