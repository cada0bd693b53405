"""The two ladders, the stars that a player has earned, and which match comes next."""

from functools import cache
from importlib.resources import files
from typing import TypeVar

from msgspec.structs import replace

from games.kit.host import Store
from games.kit.rivals import MAX_STARS, Ladder
from games.mind_strike.ai import ladder
from games.mind_strike.flow.context import GameContext
from games.mind_strike.rules import built_in_boards
from games.mind_strike.saves import MatchRecord, Options, Origin, Variant, new_match

T = TypeVar("T")

STAR_RULES = {
    Variant.MIND: ("Win", "With no hint or undo", "And keep half your points"),
    Variant.SPEED: ("Win", "Keep half your castle", "Take no damage"),
}
"""What earns each star. A star needs those before it."""
_BOARD_STARS_KEY = "boards"


class _SpeedProgress(Store):
    """Speed Strike's progress when it is played inside Mind Strike, under keys of its own."""

    def __init__(self, whole: Store) -> None:
        super().__init__({}, {})
        self._whole = whole

    def get(self, key: str, kind: type[T], default: T) -> T:
        return self._whole.get(f"speed-{key}", kind, default)

    def put(self, key: str, value: object) -> None:
        self._whole.put(f"speed-{key}", value)


def progress(context: GameContext, variant: Variant) -> Store:
    """The player's stars in one of the games, and whether they have seen its tutorial."""
    whole = context.host.progress
    return whole if variant is context.own_variant else _SpeedProgress(whole)


def rivals(variant: Variant = Variant.MIND) -> Ladder:
    return _read_rivals(variant)


@cache
def _read_rivals(variant: Variant) -> Ladder:
    if variant is Variant.MIND:
        return Ladder.read(files("games.mind_strike") / "data/rivals", list(ladder.sectors()))
    racers = ladder.racers()
    return Ladder([replace(r, style=racers[r.key].style) for r in rivals() if r.key in racers])


def board_stars(context: GameContext) -> dict[int, int]:
    """The player's best result on each built-in board, from 0 to 3."""
    stored = context.host.progress.get(_BOARD_STARS_KEY, dict[int, int], {})
    return {number: max(0, min(MAX_STARS, stored.get(number, 0))) for number in ladder.route()}


def record_win(context: GameContext, match: MatchRecord, stars: int) -> None:
    """Keep the stars for a win over a rival on the ladder, unless the player has done better."""
    variant, number = match.options.variant, match.options.board
    if rival := rivals(variant).find(match.rival):
        rivals(variant).record(progress(context, variant), rival, stars)
    best = board_stars(context)
    if variant is Variant.MIND and stars > best.get(number, MAX_STARS):
        earned = {board: count for board, count in best.items() if count}
        context.host.progress.put(_BOARD_STARS_KEY, earned | {number: stars})


def next_board(context: GameContext, rival: str = "") -> int:
    """Where to play a rival, by default the next one.

    That is its first board until the player has passed it, because a guest's stars may be a
    stranger's. After that it is the first with the fewest stars.
    """
    steps, store = rivals(), context.host.progress
    chosen = steps.find(rival) or steps.next_rival(store)
    boards = ladder.sectors()[chosen.key].boards
    if not steps.has_passed(store, chosen):
        return boards[0]
    return min(boards, key=board_stars(context).__getitem__)


def match_on_map(number: int, origin: Origin = Origin.MAP) -> MatchRecord:
    """A match against the rival who guards a board."""
    return new_match(Options(), built_in_boards.load(number), ladder.route()[number].rival, origin)


def match_on_ladder(context: GameContext, variant: Variant, rival: str = "") -> MatchRecord:
    """A match against a rival, by default the player's next one."""
    key = rival or rivals(variant).next_rival(progress(context, variant)).key
    if variant is Variant.MIND:
        return match_on_map(next_board(context, key), Origin.LADDER)
    return new_match(Options(variant), context.board, key, Origin.LADDER)


def rival_above(match: MatchRecord) -> str:
    """The key of the rival who follows a match from the ladder, or "" if there is none."""
    steps = rivals(match.options.variant)
    rival = steps.find(match.rival) if match.origin is Origin.LADDER else None
    return above.key if rival and (above := steps.after(rival)) else ""


def match_after(context: GameContext, match: MatchRecord) -> MatchRecord:
    """The match that the result screen's Next leads to: a higher rival, or the next board."""
    options = match.options
    if above := rival_above(match):
        return match_on_ladder(context, options.variant, above)
    if match.rival and options.variant is Variant.MIND:
        route = list(ladder.route())
        return match_on_map(route[(route.index(options.board) + 1) % len(route)])
    context.show_board(context.user_content.adjacent_board(options.board, 1))
    return new_match(options, context.board, match.rival, match.origin)
