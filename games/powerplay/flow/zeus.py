"""Zeus's reactions, which the side panel shows when one player practises against him."""

from functools import cache
from importlib.resources import files

from games.kit.portraits import Mood
from games.kit.rivals import Rival, RivalCard, is_blinking, read_rival
from games.powerplay.flow.context import GameContext
from games.powerplay.rules.warriors import God


def rival_card(context: GameContext, tick: int) -> RivalCard | None:
    """How Zeus looks now, or None if he is not playing."""
    match = context.match
    if not match.has_zeus or len(match.human_seats) != 1:
        return None
    zeus, mood = rival(), _mood(context)
    line = zeus.line(mood, match.round)
    if mood is Mood.NEUTRAL:
        return RivalCard(zeus, line=line * (match.round == 1), blinking=is_blinking(tick))
    return RivalCard(zeus, mood, line)


def _mood(context: GameContext) -> Mood:
    match, tablet = context.match, context.tablet
    if match.turn is None and (winners := match.winners()):
        return Mood.LOST if match.human_seats[0] in winners else Mood.WON
    if tablet and tablet.judged and context.tablet_rise.target:
        reply = tablet.deciding_reply
        is_beaten = reply is not None and reply.correct and reply.seat in match.human_seats
        return Mood.WORRIED if is_beaten else Mood.PLEASED
    is_moving = match.sides[match.mover].god is God.ZEUS and context.challenge is None
    return Mood.THINKING if is_moving else Mood.NEUTRAL


@cache
def rival() -> Rival:
    return read_rival(files("games.powerplay") / "data" / "zeus.toml")
