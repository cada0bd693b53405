"""Chooses the AI's moves in Speed Strike. `flow.speed_ai` then plays them with a cursor."""

import random
from enum import IntEnum

from games.kit.easing import ticks
from games.kit.thinking import JobContext
from games.mind_strike.ai import features
from games.mind_strike.rules import moves, speed_strike
from games.mind_strike.rules.board import Side, Square
from games.mind_strike.rules.moves import Landing, Move
from games.mind_strike.rules.speed_strike import SpeedSnapshot, SpeedState

_POINT_SCORE = 40
"""The score for one point of value. Advancing a point by one step scores 2."""
_CASTLE_SCORE = 3000


class Reflex(IntEnum):
    """The AI's reaction speed, set by the REFLEX command."""

    SLOW = 1
    BRISK = 2
    SHARP = 3

    @property
    def pause_ticks(self) -> int:
        """The wait between making one move and choosing the next."""
        return ticks({Reflex.SLOW: 3.0, Reflex.BRISK: 1.3, Reflex.SHARP: 0.3}[self])


def think(
    context: JobContext, snapshot: SpeedSnapshot, side: Side, seed: int, aimless_percent: int = 0
) -> Move | None:
    """`choose_move`, as a `Host.think` job."""
    state = SpeedState.from_snapshot(snapshot)
    return choose_move(state, side, random.Random(seed), aimless_percent)


def movable_squares(state: SpeedState, side: Side) -> list[Square]:
    """The squares of a side's pieces that are not locked."""
    own = (square for square, piece in state.pieces.items() if piece * side > 0)
    return sorted(square for square in own if square not in state.locks)


def choose_move(
    state: SpeedState, side: Side, rng: random.Random, aimless_percent: int = 0
) -> Move | None:
    """The move with the best score, or None if it is better to wait.

    `aimless_percent` is the chance of moving to any empty square instead.
    """
    sources = movable_squares(state, side)
    if aimless_percent and rng.randrange(100) < aimless_percent:
        return _aimless_move(state, sources, rng)
    best, best_score = None, 0.0
    for source in sources:
        for target, largest in state.destinations(source).items():
            for sent in range(1, largest + 1):
                move = Move(source, target, sent)
                score = _source_score(state, side, move) + _target_score(state, side, move)
                score += rng.random() * 3
                if score > best_score:
                    best, best_score = move, score
    return best


def _aimless_move(state: SpeedState, sources: list[Square], rng: random.Random) -> Move | None:
    avoided = {*state.pieces, *map(state.board.castle, Side)}
    choices = [
        Move(source, target, largest)
        for source in sources
        for target, largest in state.destinations(source).items()
        if target not in avoided
    ]
    return rng.choice(choices) if choices else None


def _source_score(state: SpeedState, side: Side, move: Move) -> float:
    """The score for leaving the source square."""
    whole = abs(state.pieces[move.source])
    if move.source == state.board.castle(side):
        return _CASTLE_SCORE if move.sent == whole else 0
    if move.source == state.board.castle(-side):
        return -_CASTLE_SCORE
    if _largest_incoming(state, -side, move.source) >= whole:
        return 2 * _POINT_SCORE * move.sent
    return -6 if move.sent < whole else 0


def _target_score(state: SpeedState, side: Side, move: Move) -> float:
    """The score for landing on the target square."""
    board, target, sent = state.board, move.target, move.sent
    occupant = state.pieces.get(target, 0)
    landing, _ = moves.land(sent * side, occupant)
    if landing is Landing.LOST or _largest_incoming(state, side, target):
        return -2 * _CASTLE_SCORE
    if target == board.castle(side):
        return _defence_score(state, side, move)
    score = 2.0 * sent * board.steps_gained(side, move.source, target)
    if target == board.castle(-side) and landing is not Landing.DINKED:
        score += 4 * _POINT_SCORE + _POINT_SCORE * sent
    if landing is Landing.CAPTURED:
        # A piece that is still locked when the attack lands cannot dodge.
        landing_tick = state.clock + speed_strike.flight_ticks(sent, state.speeds[side])
        cannot_dodge = state.locks.get(target, 0) > landing_tick
        score += _POINT_SCORE * abs(occupant) * (2 if cannot_dodge else 1)
    elif landing is not Landing.MOVED:
        score -= _POINT_SCORE
    attack = features.contacts_at(board, state.pieces, target, sent * side).attack
    if max(attack, _largest_incoming(state, -side, target)) >= sent:
        # Take more risks as a no-progress draw gets nearer.
        caution = max(0.0, 1 - 8 * state.quiet_ticks / speed_strike.QUIET_TICK_LIMIT)
        score -= 0.6 * _POINT_SCORE * sent * caution
    return score


def _defence_score(state: SpeedState, side: Side, move: Move) -> float:
    """The score for landing on the AI's own castle, which is useful only to capture an intruder."""
    intruder = -side * state.pieces.get(move.target, 0)
    return _CASTLE_SCORE - move.sent if 0 < intruder <= move.sent else -2 * _CASTLE_SCORE


def _largest_incoming(state: SpeedState, side: int, square: Square) -> int:
    """The value of a side's largest piece in flight to a square, or 0."""
    incoming = (flight.piece * side for flight in state.flights if flight.target == square)
    return max((0, *incoming))
