"""The computer's choice of move in Speed Strike. Its hand is as slow as a person's."""

import random
from enum import IntEnum

from games.kit.easing import ticks
from games.kit.thinking import Thought
from games.mind_strike import moves, speed, survey
from games.mind_strike.board import Side, Square
from games.mind_strike.moves import Landing, Move
from games.mind_strike.speed import Battle, Snapshot

_POINT = 40
"""What one point of value is worth, beside one point moved one square forward."""
_CASTLE = 3000


class Reflex(IntEnum):
    SLOW = 1
    BRISK = 2
    SHARP = 3

    @property
    def pause(self) -> int:
        """The ticks between one move and looking for the next."""
        return ticks({Reflex.SLOW: 3.0, Reflex.BRISK: 1.3, Reflex.SHARP: 0.3}[self])


def think(thought: Thought, snapshot: Snapshot, side: Side, seed: int) -> Move | None:
    return choose(Battle.restored(snapshot), side, random.Random(seed))


def choose(battle: Battle, side: Side, luck: random.Random) -> Move | None:
    """None if it is best to wait."""
    own = (square for square, piece in battle.pieces.items() if piece * side > 0)
    sources = sorted(square for square in own if square not in battle.locks)
    best, most = None, 0.0
    for source in sources:
        for target, largest in battle.reach(source).items():
            for sent in range(1, largest + 1):
                move = Move(source, target, sent)
                worth = _leaving(battle, side, move) + _arriving(battle, side, move)
                worth += luck.random() * 3
                if worth > most:
                    best, most = move, worth
    return best


def _leaving(battle: Battle, side: Side, move: Move) -> float:
    whole = abs(battle.pieces[move.source])
    if move.source == battle.board.castle(side):
        return _CASTLE if move.sent == whole else 0
    if move.source == battle.board.castle(-side):
        return -_CASTLE
    if _incoming(battle, -side, move.source) >= whole:
        return 2 * _POINT * move.sent
    return -6 if move.sent < whole else 0


def _arriving(battle: Battle, side: Side, move: Move) -> float:
    board, target, sent = battle.board, move.target, move.sent
    there = battle.pieces.get(target, 0)
    landing, _ = moves.land(sent * side, there)
    if landing is Landing.LOST or _incoming(battle, side, target):
        return -2 * _CASTLE
    if target == board.castle(side):
        return _defending(battle, side, move)
    worth = 2.0 * sent * board.closer(side, move.source, target)
    if target == board.castle(-side) and landing is not Landing.DINKED:
        worth += 4 * _POINT + _POINT * sent
    if landing is Landing.CAPTURED:
        # A piece that is still locked when the attack lands cannot dodge.
        lands = battle.clock + speed.flight_ticks(sent, battle.speeds[side])
        worth += _POINT * abs(there) * (2 if battle.locks.get(target, 0) > lands else 1)
    elif landing is not Landing.SETTLED:
        worth -= _POINT
    attack = survey.look(board, battle.pieces, target, sent * side).attack
    if max(attack, _incoming(battle, -side, target)) >= sent:
        # Caution wears off as a draw comes nearer.
        patience = max(0.0, 1 - 8 * (battle.clock - battle.changed) / speed.QUIET_TICKS)
        worth -= 0.6 * _POINT * sent * patience
    return worth


def _defending(battle: Battle, side: Side, move: Move) -> float:
    """His own castle is worth landing on only to take an intruder."""
    intruder = -side * battle.pieces.get(move.target, 0)
    return _CASTLE - move.sent if 0 < intruder <= move.sent else -2 * _CASTLE


def _incoming(battle: Battle, side: int, square: Square) -> int:
    """The largest piece of a side that is flying to a square."""
    bound = (flight.piece * side for flight in battle.flights if flight.target == square)
    return max((0, *bound))
