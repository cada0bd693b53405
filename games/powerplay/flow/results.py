"""The end of a game: the result that the cabinet is given, and the places on the podium."""

from collections.abc import Callable
from dataclasses import dataclass

from games.kit.contract import Tick
from games.kit.cues import COMPUTER, Result, Score
from games.kit.menu import Option
from games.powerplay.flow.context import GameContext, ScriptedScreen
from games.powerplay.questions import Mix
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.match import Match, Record

NEW_GAME = Option("new", "New game", note="Change the players or the set-up.")

_AWARDS: dict[str, Callable[[Record], float]] = {
    "Champion duellist": lambda record: record.duels_won,
    "Quickest wit": lambda record: 1 / record.fastest_seconds if record.fastest_seconds else 0,
    "Surest answers": lambda record: record.right / max(1, record.asked),
    "Master thief": lambda record: record.steals,
    "Longest streak": lambda record: record.best_streak,
}
"""Each title, and the figure that its holder has most of."""


@dataclass(frozen=True)
class Place:
    """One player on the podium."""

    seat: int
    rank: int
    """From 1. Partners, and players who tie, have the same rank."""
    award: str
    figures: tuple[str, ...]


class PodiumScreen(ScriptedScreen):
    """The finished game. The cabinet's result screen shows it, and offers what comes next."""

    ticks_shown: int | None = None
    """Set in attract mode, which has no result screen, to move on after a time."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.headline = headline(match)
        seats = range(len(match.sides))
        keys = sorted({match.ranking_key(seat) for seat in seats}, reverse=True)
        ranks = [1 + keys.index(match.ranking_key(seat)) for seat in seats]
        awards = _awards(match, sorted(seats, key=lambda seat: -ranks[seat]))
        self.places = [
            Place(seat, ranks[seat], awards[seat], _figures(match.sides[seat].record, awards[seat]))
            for seat in sorted(seats, key=lambda seat: ranks[seat])
        ]

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.done = self.age == self.ticks_shown


def rule(match: Match) -> str:
    """What decides a game that ends with several players still in. It describes `standing`."""
    if match.party:
        return "Most points wins"
    return "Most grades gained wins" if match.has_zeus else "Most grades wins"


def reason(match: Match) -> str:
    """Why the winner won."""
    winners, still_in = match.winners(), {piece.seat for piece in match.pieces}
    if len(still_in) == 1:
        return "The last god with a warrior"
    best = match.standing(winners[0])
    if any(match.standing(seat) == best for seat in still_in.difference(winners)):
        return f"{rule(match)}, and {'Zeus wins' if match.has_zeus else 'wisdom breaks'} a tie"
    return rule(match)


def standing_text(match: Match, seat: int) -> str:
    """A player's `standing`, as it is shown."""
    standing = match.standing(seat)
    return f"{standing:+}".replace("-", "−") if match.has_zeus and standing else str(standing)


def headline(match: Match) -> str:
    """Such as "Apollo wins"."""
    winners = match.winners()
    if winners != match.allies(winners[0]):
        return "The honours are shared"
    names = " and ".join(match.sides[seat].name for seat in winners)
    return f"{names} {'win' if len(winners) > 1 else 'wins'}"


def result(context: GameContext) -> Result:
    """The result for the cabinet."""
    match = context.match
    winners, humans = match.winners(), match.human_seats
    # The cabinet's profiles go with its own player numbers, which sharers of a device do not have.
    numbers = [device.player if (device := context.device_of(seat)) else 0 for seat in humans]
    if sorted(numbers) != list(range(1, len(humans) + 1)):
        numbers = list(range(1, len(humans) + 1))
    is_draw = winners != match.allies(winners[0])
    people = tuple(number for number, seat in zip(numbers, humans, strict=True) if seat in winners)
    computers = [side.name for side in match.sides if side.computer]
    no_score = _why_no_score(match)
    return Result(
        headline(match),
        None if no_score else Score(1, match.score(winners[0]), f"Level {match.level}"),
        no_score,
        winners=() if is_draw else people or (COMPUTER,),
        people=len(humans),
        rival=computers[0] if len(computers) == 1 else "The gods" if computers else "",
        choices=(NEW_GAME,),
        outro_seconds=0.1,
        replay_seconds=2.5,
        large_picture=True,
    )


def _why_no_score(match: Match) -> str:
    humans = match.human_seats
    reasons = (
        (match.party is not None, "Party games are not ranked"),
        (len(humans) != 1, "Only one-player games count"),
        (match.winners() != humans, "Win to earn a high score"),
        (not match.can_set_high_score, "The game began from a position"),
        (any(side.handicap is Handicap.CHILD for side in match.sides), "A handicap was used"),
        (match.deck.mix is Mix.PACKS_ONLY, "Only chosen packs were asked"),
    )
    return next((text for applies, text in reasons if applies), "")


def _awards(match: Match, seats: list[int]) -> dict[int, str]:
    """A title for each player who is best at something. The first of `seats` chooses first."""
    awards = dict.fromkeys(seats, "")
    for seat in seats:
        for title, figure in _AWARDS.items():
            best = max(figure(side.record) for side in match.sides)
            if title not in awards.values() and figure(match.sides[seat].record) == best > 0:
                awards[seat] = title
                break
    return awards


def _figures(record: Record, award: str) -> tuple[str, ...]:
    """The figure that won the award comes first, since a low step has no room for them all."""
    duels, steals, fastest = record.duels_won, record.steals, record.fastest_seconds
    figures = {
        "Surest answers": f"{record.right} of {record.asked} right" if record.asked else "",
        "Quickest wit": "" if fastest is None else f"Fastest {fastest:.2f} s",
        "Champion duellist": f"{duels} duel{'s' * (duels > 1)} won" if duels else "",
        "Master thief": f"{steals} steal{'s' * (steals > 1)}" if steals else "",
        "Longest streak": f"{record.best_streak} right in a row" if record.best_streak > 1 else "",
    }
    return tuple(filter(None, (figures.pop(award, ""), *figures.values())))
