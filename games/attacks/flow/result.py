"""What a finished game is worth: its headline, its score and its stars."""

from games.attacks.ai.levels import Level
from games.attacks.ai.opponents import Opponent
from games.attacks.flow import rivals
from games.attacks.flow.animation import MoveAnimation
from games.attacks.rules.history import MoveHistory
from games.attacks.rules.position import Position, Side
from games.attacks.saves import ScoreStatus, Settings
from games.kit.cues import COMPUTER, Result, Score
from games.kit.easing import TICKS_PER_SECOND, ticks
from games.kit.host import Store
from games.kit.menu import Option

STAR_RULE = "★ Win    ★★ By 10 pieces, with no help    ★★★ By 20, or take them all"
BANNER_TICKS = ticks(1.4)
"""How long the winner's banner crosses the final board."""
REVIEW = Option("review", "Review", note="Step through the moves, and see where the game turned")
MORE = Option("more", "More", note="Undo, other rivals, two players and the game menus")

_PIECES_PER_STAR = 10


def headline(position: Position, winner_wins: str = "") -> str:
    """Such as "Red wins 30 to 19". `winner_wins` replaces the first two words."""
    winner = position.leader()
    if winner is None:
        return f"A draw, {position.count(Side.RED)} each"
    counts = f"{position.count(winner)} to {position.count(winner.opponent)}"
    return f"{winner_wins or winner.title() + ' wins'} {counts}"


def conclude(
    history: MoveHistory, settings: Settings, status: ScoreStatus, progress: Store
) -> Result:
    """The result of a game that has just ended. Any stars are recorded in `progress`."""
    position, humans = history.position, settings.humans
    winner = position.leader()
    seat = humans.index(winner) + 1 if winner in humans else COMPUTER
    rival = rivals.rival(settings.opponent.key) if len(humans) == 1 else None
    beaten = status.weakest_opponent if rival and winner in humans else None
    stars = _record_stars(position, status, beaten, progress)
    has_next = rival in rivals.ladder().rivals[:-1] and winner in humans
    no_score = _why_no_score(position, settings, status)
    assert history.last is not None
    return Result(
        headline(position, "" if rival is None else "You win" if seat else f"{rival.name} wins"),
        None if no_score or beaten is None else _score(position, settings, beaten),
        no_score=no_score,
        winners=None if not humans else () if winner is None else (seat,),
        people=len(humans),
        rival=rival.name if rival else "",
        stars=stars if rival in rivals.ladder().rivals else None,
        figures=_figures(history, humans),
        next_label="Next rival" if has_next else "",
        choices=(REVIEW, MORE),
        outro_seconds=(MoveAnimation(history.last).length + BANNER_TICKS) / TICKS_PER_SECOND,
    )


def _record_stars(
    position: Position, status: ScoreStatus, beaten: Opponent | None, progress: Store
) -> int:
    rival = rivals.ladder().find(beaten.key) if beaten else None
    if rival is None or not (status.ranked or status.earns_one_star):
        return 0
    margin = abs(position.lead(Side.RED))
    stars = min(3, 1 + margin // _PIECES_PER_STAR) if position.red and position.blue else 3
    stars = stars if status.ranked else 1
    rivals.ladder().record(progress, rival, stars)
    return stars


def _why_no_score(position: Position, settings: Settings, status: ScoreStatus) -> str:
    if len(settings.humans) != 1:
        return "Scores are for beating a rival"
    if position.leader() not in settings.humans:
        return "Win the game to set a score"
    if not status.ranked or status.weakest_opponent is None:
        return status.unranked_reason or "The game was played with help"
    return "Dozy was trying to lose" if status.weakest_opponent.level is Level.LOSE else ""


def _score(position: Position, settings: Settings, beaten: Opponent) -> Score:
    pieces = position.count(Side.RED) + position.count(Side.BLUE)
    points = beaten.points + 1000 * abs(position.lead(Side.RED)) // pieces
    return Score(1, points, rivals.rival(beaten.key).name if settings.rival else beaten.label)


def _figures(history: MoveHistory, humans: tuple[Side, ...]) -> tuple[tuple[str, str], ...]:
    turns = history.turns[: history.played_count]
    own = [turn for turn in turns if turn.before.turn in (humans or Side)]
    most = max((turn.before.captures(turn.move.target).bit_count() for turn in own), default=0)
    return ("Moves", str(len(own))), ("Best capture", str(most))
