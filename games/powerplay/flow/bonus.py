"""Party's bonus questions, which keep players who share a control from sitting out a minute."""

from collections.abc import Collection

from games.kit.actions import Device
from games.powerplay.flow import sounds
from games.powerplay.flow.animations import Announcement, Delay
from games.powerplay.flow.context import GameContext, Script, Tablet
from games.powerplay.flow.devices import Holders, seat_device
from games.powerplay.flow.question_screen import ask
from games.powerplay.questions import Subject
from games.powerplay.rules import party
from games.powerplay.rules.match import ANSWER_SECONDS


def ask_any_overdue(
    context: GameContext, taking_part: Collection[int], stage_seconds: float
) -> Script[bool]:
    """Before a stage, ask those left out of it who could not wait until it is over.

    Returns whether there was a question. If so, the controls must be handed out again.
    """
    match, has_asked = context.match, False
    controls = _controls_in_use(context) if match.party else []
    for _ in match.human_seats if controls else ():
        waits = {seat: context.seconds_sat_out(seat) for seat in match.human_seats}
        seats = party.overdue_seats(match, waits, taking_part, stage_seconds, len(controls))
        if not seats:
            break
        yield from _ask(context, seats, controls)
        has_asked = True
    return has_asked


def _controls_in_use(context: GameContext) -> list[Device]:
    """Only these are lent, since a spare device may be out of reach."""
    match, devices = context.match, context.devices
    owned = [seat_device(match, seat, devices) for seat in match.human_seats]
    return [device for device in devices if device in owned]


def _ask(context: GameContext, seats: list[int], controls: list[Device]) -> Script[None]:
    """A question for the first of `seats`, and for as many more as there are controls."""
    host, match, seat = context.host, context.match, seats[0]
    holders = context.holders = Holders()
    first = seats[: len(controls)]
    holders.hand_out(match, first, context.devices)
    for other in first:
        if other not in holders.channels and any(holders.take(other, each) for each in controls):
            holders.borrowers.append(other)
    context.hand_out_controls()
    interrupted = context.active_piece, context.challenge
    side, piece = match.sides[seat], match.last_used(seat)
    context.active_piece, context.challenge, context.caption = piece, None, ""
    context.tablet_rise.target = 0
    host.play(sounds.YOUR_TURN)
    yield Announcement(2.0, "Bonus question", f"For {side.name}, who has waited")
    context.caption = f"A bonus for {side.name}"
    tablet = Tablet(host.random.choice(list(Subject)), side.handicap.question_grade(1))
    yield from ask(context, tablet, ANSWER_SECONDS[match.level], [seat])
    tablet.points = party.reward_answers(match, tablet.replies, piece)
    context.save()
    context.caption = f"{side.name} {'is right!' if seat in tablet.points else 'misses it'}"
    host.play(sounds.CORRECT if seat in tablet.points else sounds.WRONG)
    yield Delay(1.5)
    context.tablet_rise.target, context.caption = 0, ""
    context.active_piece, context.challenge = interrupted
