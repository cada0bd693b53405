"""The computer players: how Zeus and the computer gods answer questions and choose moves."""

import random

from games.powerplay.rules.courtyard import Square, distance
from games.powerplay.rules.match import Match, Piece, Reply
from games.powerplay.rules.warriors import God

ZEUS_MIN_ROUNDS_BETWEEN_ATTACKS = 4
_ACCURACY_BY_GRADE = {0: 0.76, 1: 0.76, 2: 0.68, 3: 0.60, 4: 0.52}
"""The probability that a computer god answers correctly at level 1, by the question's grade."""
_ACCURACY_PER_LEVEL = 0.04


def choose_reply(match: Match, seat: int, grade: int, rng: random.Random) -> Reply | None:
    """How a computer player will answer a question of this grade, or None if it will not."""
    if match.sides[seat].god is God.ZEUS:
        return None if rng.random() < 0.3 else Reply(seat, rng.uniform(0.8, 0.97), correct=True)
    if rng.random() < 0.08:
        return None
    accuracy = _ACCURACY_BY_GRADE[grade] + _ACCURACY_PER_LEVEL * (match.level - 1)
    return Reply(seat, rng.uniform(0.25, 0.85), correct=rng.random() < accuracy)


def choose_move(
    match: Match, rng: random.Random, only: Piece | None = None
) -> tuple[Piece, Square | None]:
    """A piece of the player to move, or else `only`, and its target. None if it cannot move."""
    army = [only] if only else match.army(match.mover)
    allies = match.allies(army[0].seat)
    enemies = {piece.square: piece for piece in match.pieces if piece.seat not in allies}
    is_zeus = match.sides[army[0].seat].god is God.ZEUS
    moves = [
        (piece, square)
        for piece in army
        for square in match.legal_moves(piece)
        if not (is_zeus and square in enemies and not _zeus_may_attack(match, enemies[square]))
    ]
    if not moves:
        return army[0], None

    def evaluate(move: tuple[Piece, Square]) -> float:
        """Prefers idle and rested pieces, attacks on weaker ones, and closing on the enemy."""
        piece, square = move
        score = rng.uniform(0, 4 if is_zeus else 1.5) + max(0, piece.idle_turns - 5) / 2
        health = piece.strength / piece.warrior.strength
        if square in enemies:
            return score + 2 + health + (piece.strength - enemies[square].strength) / 6
        return score + health - min(distance(square, other) for other in enemies)

    return max(moves, key=evaluate)


def _zeus_may_attack(match: Match, target: Piece) -> bool:
    """Zeus plays to test the player: he attacks rarely, and never a piece below half strength."""
    waited = match.round - match.sides[match.mover].last_attack_round
    healthy = 2 * target.strength >= target.warrior.strength
    return healthy and waited >= ZEUS_MIN_ROUNDS_BETWEEN_ATTACKS
