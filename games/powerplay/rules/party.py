"""The rules that Party adds: everyone answers, points decide, and the clock ends the game."""

from collections.abc import Collection, Mapping

from games.powerplay.rules.challenge import Challenge
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.match import Match, Piece, Reply, wisdom_for
from games.powerplay.rules.warriors import TOP_GRADE

LENGTHS_MINUTES = (8, 17, 30)
STANDARD_MINUTES = 17
MUTATION_POINTS = 10
DUEL_POINTS = 20
BET_POINTS = 10
_MAX_SECONDS_EARLY = 120
_MAX_SECONDS_LATE = 120
_LATE_TURN_SECONDS = 40
"""Kept for each turn that is still to come in a round, when deciding if a full duel fits."""
_MAX_SECONDS_OUT = 55
"""A minute, less the announcement of a bonus question and a margin."""
_USUAL_SHARE_OF_LIMIT = 0.75
_BONUS_SECONDS = 10
"""The usual length of a bonus question, for a player who is queueing behind it."""
DECISION_SECONDS = 15
"""The time allowed to choose, move, bet or get ready, so that one player cannot hold up the rest.
"""


def multiplier(match: Match) -> int:
    """Points are doubled in the final round."""
    return 2 if match.round == match.last_round else 1


def add_points(match: Match, seat: int, points: int) -> int:
    """Add to a player's points, doubled in the final round. Returns how many were added."""
    points *= multiplier(match)
    match.sides[seat].points += points
    return points


def reward_answers(
    match: Match, replies: Mapping[int, Reply], mover: Piece | None
) -> dict[int, int]:
    """Give wisdom and points for every right answer, and return the points by seat.

    `mover` is the piece that will move. Its player scores the wisdom as points, and the others half
    of it. A Child scores double.
    """
    points = {}
    for seat, reply in replies.items():
        if reply.correct:
            wisdom, moves = wisdom_for(reply.time_used), mover is not None and mover.seat == seat
            match.add_wisdom(mover if mover and moves else _learner(match, seat), wisdom)
            factor = 2 if match.sides[seat].handicap is Handicap.CHILD else 1
            points[seat] = add_points(
                match, seat, factor * (wisdom if moves else (wisdom + 1) // 2)
            )
    return points


def fastest_right(replies: Mapping[int, Reply]) -> int | None:
    """The seat that steals a missed question, if anyone was right."""
    right = [reply for reply in replies.values() if reply.correct]
    return min(right, key=lambda reply: reply.race_seconds).seat if right else None


def duel_rewards(challenge: Challenge, loser: Piece) -> dict[int, int]:
    """The points by seat for a duel's winner and its backers, before any doubling."""
    if challenge.match.party is None:
        return {}
    winner = challenge.opponent(loser).seat
    backers = (seat for seat, backed in challenge.score.bets.items() if backed == winner)
    return {winner: DUEL_POINTS} | dict.fromkeys(backers, BET_POINTS)


def question_seconds(match: Match) -> float:
    """The longest that a built-in question can last at level 1, with its result."""
    return 22 if any(side.handicap is Handicap.CHILD for side in match.sides) else 17


def overdue_seats(
    match: Match,
    seconds_out: Mapping[int, float],
    taking_part: Collection[int],
    stage_seconds: float,
    controls: int,
) -> list[int]:
    """The queue for a bonus question, longest wait first. Empty if all can wait through a stage.

    `stage_seconds` is its time limit. With one control, or a queue for one, only its usual length
    is allowed for, or there would be more bonus questions than turns.
    """
    seats = sorted(seconds_out, key=lambda seat: -seconds_out[seat])
    left_out = [seat for seat in seats if seat not in taking_part]
    for place, seat in enumerate(left_out):
        queue_seconds = place // controls * _BONUS_SECONDS
        share = _USUAL_SHARE_OF_LIMIT if queue_seconds or controls == 1 else 1
        ahead_seconds = share * stage_seconds + queue_seconds
        if seconds_out[seat] + ahead_seconds > _MAX_SECONDS_OUT:
            # The bonus question would itself delay the players of the stage.
            patience_seconds = _MAX_SECONDS_OUT - question_seconds(match)
            return [s for s in seats if s in left_out or seconds_out[s] > patience_seconds]
    return []


def is_out_of_time(match: Match) -> bool:
    """Once the time left is needed for the rest of the round, one question settles each duel."""
    if (clock := match.party) is None:
        return False
    turns_to_come = (match.first_seat - match.mover - 1) % len(match.sides)
    return clock.seconds_played + _LATE_TURN_SECONDS * turns_to_come >= 60 * clock.minutes


def plan_final_round(match: Match) -> None:
    """At the start of a round, make it the last if that ends the game nearest to its length.

    Rounds vary, so this errs towards ending early. A game that would end far too early goes on.
    """
    if (clock := match.party) is None or match.round == 1:
        return
    seconds_left = 60 * clock.minutes - clock.seconds_played
    round_seconds = clock.seconds_played / (match.round - 1)
    if match.last_round is None:
        if seconds_left <= 1.6 * round_seconds:
            match.last_round = match.round
    elif not clock.has_extra_round and seconds_left > max(
        _MAX_SECONDS_EARLY, round_seconds - _MAX_SECONDS_LATE
    ):
        match.last_round, clock.has_extra_round = match.round, True


def _learner(match: Match, seat: int) -> Piece:
    """The piece that gains wisdom out of turn: the last one used that can still mutate."""
    return min(match.army(seat), key=lambda piece: (piece.grade == TOP_GRADE, piece.idle_turns))
