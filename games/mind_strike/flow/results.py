"""Describes a finished match for the cabinet's result screen."""

from typing import NamedTuple

from games.kit import pause_options
from games.kit.cues import COMPUTER, REMATCH, Result, Score
from games.kit.menu import Option
from games.mind_strike.flow import campaign
from games.mind_strike.rules.board import Pieces
from games.mind_strike.rules.position import EndReason, Outcome
from games.mind_strike.rules.speed_strike import Flight
from games.mind_strike.saves import MatchRecord, Origin, Variant

LEAVE = "leave"
"""The name of the choice that goes back to where the match was chosen."""
REPLAY_SECONDS = 2.6
SET_POSITION = "Set position"
"""The board name of a match that began from `Host.position`."""


class FinalMove(NamedTuple):
    """The move that decided a match, for the replay."""

    flight: Flight
    pieces: Pieces
    """The board just before the piece landed."""


class Performance(NamedTuple):
    """How well player 1 did. The first three count only after a win over the computer."""

    score: Score
    unscored: str
    """Why the settings rule out a score, or ""."""
    stars: int
    figures: tuple[tuple[str, str], ...]


def headline(outcome: Outcome) -> str:
    if outcome.reason is EndReason.ABANDONED:
        return "GAME OVER"
    return f"{outcome.winner.name} WINS" if outcome.winner else "DRAW"


def beat_computer(match: MatchRecord, outcome: Outcome) -> bool:
    return match.options.players == 1 and outcome.winner is match.side_of(1)


def describe(
    match: MatchRecord,
    outcome: Outcome,
    performance: Performance,
    *,
    rival: str,
    outro_seconds: float,
    is_typed: bool,
    can_undo: bool,
) -> Result:
    """`is_typed` means that the match was started at the prompt, where RETURN must lead back."""
    people, won = match.options.players, beat_computer(match, outcome)
    no_score = _why_no_score(match, won) or performance.unscored
    winners = [match.player_of(outcome.winner)] if outcome.winner else []
    undo = [Option(pause_options.UNDO, "Undo")] if can_undo and not won else []
    if is_typed:
        choices = [Option(LEAVE, "Yes? prompt"), Option(REMATCH, "Rematch")]
    else:
        choices = [*undo, Option(LEAVE, _leave_label(match))]
    title = headline(outcome).capitalize()
    if match.rival and outcome.winner:  # a rival is never called by its colour on screen
        title = "You win" if won else f"{rival} wins"
    return Result(
        title,
        None if no_score else performance.score,
        no_score=no_score,
        winners=tuple(n if n <= people else COMPUTER for n in winners) if people else None,
        people=people,
        rival=rival if people == 1 else "",
        stars=performance.stars * won if match.rival else None,
        figures=performance.figures,
        next_label="" if is_typed else _next_label(match, won),
        rematch_label="" if is_typed else "Rematch",
        choices=tuple(choices),
        outro_seconds=outro_seconds,
        replay_seconds=REPLAY_SECONDS,
    )


def _why_no_score(match: MatchRecord, won: bool) -> str:
    if not won:
        return "Beat the computer to score"
    if match.assisted:
        return "A hint or undo was used"
    return "" if match.ranked else "Not a built-in board"


def _next_label(match: MatchRecord, won: bool) -> str:
    if (match.options.players == 1 and not won) or match.board_name == SET_POSITION:
        return ""
    return "Next rival" if campaign.rival_above(match) else "Next board"


def _leave_label(match: MatchRecord) -> str:
    if match.origin is Origin.WORKSHOP:
        return "Options"
    is_map = match.origin is Origin.MAP and match.options.variant is Variant.MIND
    return "Map" if is_map else "Rivals"
