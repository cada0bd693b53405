"""The script of a challenge: assigning devices, asking the questions, and the loser's fall."""

from games.kit import sounds as kit_sounds
from games.kit.actions import Action, Device, DeviceKind
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.menu import confirms
from games.powerplay import ai
from games.powerplay.flow import bonus, sounds
from games.powerplay.flow.animations import Delay, Falling
from games.powerplay.flow.context import GameContext, Script, ScriptedScreen, Tablet
from games.powerplay.flow.devices import Holders, assign_challenge_devices
from games.powerplay.flow.inputs import InputChannel, is_back
from games.powerplay.flow.menus import BetMenu, Card
from games.powerplay.flow.question_screen import Reveal, ask
from games.powerplay.flow.theme import GOLD, SEAT_COLOURS
from games.powerplay.questions import Subject
from games.powerplay.rules import party
from games.powerplay.rules.challenge import CHALLENGE_TIME_FRACTION, Challenge
from games.powerplay.rules.match import ANSWER_SECONDS, DuelScore, Piece, Reply

_READY_SCREEN_SECONDS = 3.0
_PARTY_READY_SCREEN_SECONDS = 1.0
_ATTRACT_QUESTIONS_SHOWN = 1
"""Attract mode shows the tablet for only this many of a challenge's questions."""


class ReadyScreen(ScriptedScreen):
    """Tells the two players their controls. If one must change hands, both press when ready."""

    waiting_for: list[int]
    """The seats that have not yet pressed to say that they are ready."""

    def __init__(self, context: GameContext, seats: list[int]) -> None:
        self._context = context
        self.seats = seats
        is_party = context.match.party is not None
        self._ticks = ticks(_PARTY_READY_SCREEN_SECONDS if is_party else _READY_SCREEN_SECONDS)
        self._assign_devices()

    @property
    def can_take_turns(self) -> bool:
        """Whether BACK would give up borrowing a control."""
        return any(seat in self.waiting_for for seat in self._context.holders.borrowers)

    def instruction(self, seat: int) -> str:
        """The text that tells a player what to answer with."""
        context = self._context
        side, control = context.match.sides[seat], context.control_of(seat)
        if side.computer:
            return f"{side.name} is the computer"
        if context.holders.take_turns:
            return f"{side.name}, answer every other question"
        if not control:
            return f"{side.name}, use any control"
        return f"{side.name}, {'take' if context.must_take_control(seat) else 'use'} the {control}"

    def seat_controls(self, seat: int) -> Controls:
        if seat not in self.waiting_for:
            return Controls()
        return Controls(fire="Ready", point="Ready", back="Cancel" if self.can_take_turns else "")

    def uses_back(self, device: Device) -> bool:
        return self.can_take_turns

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self._reassign_if_devices_changed()
        is_ready = not self.waiting_for and self.age >= self._end_age
        self.done = is_ready or self._context.ticks_to_decide(self) == 0

    def handle(self, action: Action) -> None:
        self._reassign_if_devices_changed()
        if not self.waiting_for or action.device.kind is DeviceKind.CONSOLE:
            return
        if is_back(action):
            # A spare device may be attached but out of reach, or broken.
            self._context.holders = Holders(take_turns=True)
            self._context.host.play(kit_sounds.BACK)
            self.waiting_for, self._end_age = [], self.age + ticks(_READY_SCREEN_SECONDS)
        elif confirms(action):
            self._mark_ready(InputChannel(action.device.name))

    def _reassign_if_devices_changed(self) -> None:
        if _device_names(self._context) != self._attached:
            self._assign_devices()

    def _assign_devices(self) -> None:
        context = self._context
        self._attached = _device_names(context)
        holders = assign_challenge_devices(context.match, self.seats, context.devices)
        context.holders = holders
        changes_hands = holders.borrowers or (context.match.turn and context.match.turn.duel.bets)
        held = [seat for seat in self.seats if seat in holders.channels]
        self.waiting_for = held if changes_hands else []
        self._end_age = self.age + self._ticks

    def _mark_ready(self, channel: InputChannel) -> None:
        """A press on a spare device also gives it to a player who is still to borrow one."""
        holders = self._context.holders
        borrowers = [seat for seat in holders.borrowers if seat in self.waiting_for]
        if channel not in holders.channels.values() and borrowers:
            holders.channels[borrowers[0]] = channel
        ready = [s for s in self.waiting_for if holders.channels[s].device == channel.device]
        if not ready:
            self._context.notice.refuse("That control is taken")
            return
        for seat in ready:
            self._context.note_taking_part(seat)
        self.waiting_for = [seat for seat in self.waiting_for if seat not in ready]
        self._context.host.play(kit_sounds.CHOOSE)
        self._end_age = self.age + self._ticks // 3


def play_challenge(
    context: GameContext, attacker: Piece, defender: Piece, score: DuelScore
) -> Script[None]:
    """Play a challenge from `score` to its end, and demote or eliminate the loser."""
    host, match = context.host, context.match
    challenge = Challenge(match, attacker, defender, score)
    seats = [attacker.seat, defender.seat]
    humans = [seat for seat in seats if seat in match.human_seats]
    if match.party and score.questions_asked == 0:
        yield from _take_bets(context, challenge)
    context.challenge, context.caption = challenge, challenge.site
    context.contest_lead.jump(score.lead / challenge.winning_lead)
    context.holders, known_devices = Holders(), None
    if not humans:
        yield Delay(1.0)
    while (loser := challenge.loser()) is None:
        is_briefed = known_devices == _device_names(context)
        if (yield from _bonus_before_question(context, challenge, is_briefed)) or not is_briefed:
            context.holders, known_devices = Holders(), None
        if humans and known_devices is None:
            context.tablet_rise.target, context.caption = 0, challenge.site
            yield ReadyScreen(context, seats)
            known_devices = _device_names(context)
            challenge.set_taking_turns(context.holders.take_turns)
            context.contest_lead.target = score.lead / challenge.winning_lead
        if not context.holders.take_turns:
            context.hand_out_controls()
        demo = host.mode is Mode.DEMO and score.questions_asked < _ATTRACT_QUESTIONS_SHOWN
        if humans or demo or match.party:
            yield from ask_question(context, challenge)
        else:
            yield from _simulate_question(context, challenge)
    yield from finish(context, challenge, loser)
    context.challenge, context.holders = None, Holders()


def _device_names(context: GameContext) -> set[str]:
    return {device.name for device in context.devices}


def _bonus_before_question(
    context: GameContext, challenge: Challenge, is_briefed: bool
) -> Script[bool]:
    """A long duel is interrupted for any who have been left out of it for too long."""
    taking_part = [piece.seat for piece in challenge.pieces]
    if not is_briefed:
        context.holders = assign_challenge_devices(context.match, taking_part, context.devices)
    if not context.holders.take_turns:
        context.hand_out_controls()
    seconds = party.question_seconds(context.match) * CHALLENGE_TIME_FRACTION
    seconds += 0 if is_briefed else party.DECISION_SECONDS
    return bonus.ask_any_overdue(context, [*taking_part, *context.holders.channels], seconds)


def _take_bets(context: GameContext, challenge: Challenge) -> Script[None]:
    """Players who will have no control during the duel each back one side of it."""
    match, seats = context.match, [piece.seat for piece in challenge.pieces]
    holders = context.holders = assign_challenge_devices(match, seats, context.devices)
    if not holders.take_turns:
        context.hand_out_controls()
    taking_part = {*seats, *holders.channels, *challenge.score.bets}
    pieces = sorted(challenge.pieces, key=lambda piece: context.place_of(piece.seat))
    cards = [_bet_card(challenge, piece) for piece in pieces]
    humans = sorted(match.human_seats, key=context.seconds_sat_out, reverse=True)
    for seat in humans if len(humans) > 1 else ():
        if seat not in taking_part:
            yield from bonus.ask_any_overdue(context, [seat], party.DECISION_SECONDS)
            context.holders = Holders()
            title = f"{match.sides[seat].name}: place a bet"
            partner = int(pieces[1].seat in match.allies(seat))
            context.host.play(sounds.YOUR_TURN)
            prize = party.BET_POINTS * party.multiplier(match)
            note = f"Take the {context.control_of(seat)}, and bet for {prize} points"
            yield (menu := BetMenu(context, title, cards, seat, partner, note=note))
            challenge.score.bets[seat] = pieces[menu.index].seat
            context.note_taking_part(seat)
            context.save()


def _bet_card(challenge: Challenge, piece: Piece) -> Card:
    side = challenge.match.sides[piece.seat]
    role = "Attacks" if piece is challenge.attacker else "Defends"
    note = f"{role} with {piece.warrior.name}\nGrade {piece.grade}, strength {piece.strength}\n"
    note += f"{side.record.right} of {side.record.asked} right so far" * bool(side.record.asked)
    return Card(side.name, note, (side.god,), warrior=(piece.family, piece.grade), seat=piece.seat)


def ask_question(context: GameContext, challenge: Challenge) -> Script[None]:
    """Ask and score one question of a challenge."""
    host, match, seats = context.host, context.match, challenge.answerers
    context.caption = "First to answer!"
    if challenge.takes_turns:
        context.caption = f"For {match.sides[seats[0]].name} alone"
    tablet = Tablet(host.random.choice(list(Subject)), challenge.question_grade)
    seconds = ANSWER_SECONDS[match.level] * CHALLENGE_TIME_FRACTION
    question = yield from ask(context, tablet, seconds, seats)
    reply = tablet.deciding_reply
    host.play(sounds.TIMEOUT if not reply else sounds.CORRECT if reply.correct else sounds.WRONG)
    if match.party:
        tablet.points = party.reward_answers(match, tablet.replies, None)
    if reply is None and challenge.takes_turns:
        _score_question(context, challenge, Reply(seats[0], 1, correct=False, seconds=seconds))
        context.caption = f"{match.sides[seats[0]].name} is too late"
    else:
        _score_question(context, challenge, reply)
    yield Reveal(1.4 if match.party else 1.7, question)


def _simulate_question(context: GameContext, challenge: Challenge) -> Script[None]:
    """Two computer gods are not shown a real question, which saves both time and questions."""
    match, grade, rng = context.match, challenge.question_grade, context.host.random
    context.tablet_rise.target = 0
    replies = (ai.choose_reply(match, piece.seat, grade, rng) for piece in challenge.pieces)
    first = min(filter(None, replies), key=lambda reply: reply.time_used, default=None)
    if first is not None:
        match.sides[first.seat].record.add(first)
    _score_question(context, challenge, first)
    context.host.play(sounds.SEESAW)
    yield Delay(0.5)


def _score_question(context: GameContext, challenge: Challenge, reply: Reply | None) -> None:
    """Score a question, and show the outcome in the caption, the contest and the marquee."""
    winner = challenge.score_question(reply)
    context.save()
    if reply is None:
        context.caption = f"{winner.warrior.name} is stronger" if winner else "Evenly matched"
    else:
        name = context.match.sides[reply.seat].name
        context.caption = f"{name} is {'right' if reply.correct else 'wrong'}!"
    context.contest_lead.target = challenge.lead / challenge.winning_lead
    if challenge.lead:
        leader = challenge.attacker if challenge.lead > 0 else challenge.defender
        context.host.say(f"+{abs(challenge.lead)}", SEAT_COLOURS[leader.seat])
    else:
        context.host.say("LEVEL", GOLD)


def finish(context: GameContext, challenge: Challenge, loser: Piece) -> Script[None]:
    """Show the loser's fall, and then apply it. The saved score has already decided it."""
    match, winner = context.match, challenge.opponent(loser)
    fate = "drops a grade" if loser.grade > 1 else "is no more"
    if match.party:
        fate = "drops a grade and goes home" if loser.grade > 1 else "goes home"
    cause = "No strength left: " * (loser.strength <= 0 and not match.party)
    context.caption = f"{cause}{loser.warrior.name} {fate}"
    context.tablet_rise.target = 0
    context.host.play(sounds.FALL)
    context.host.say(f"{winner.warrior.name.upper()} WINS", SEAT_COLOURS[winner.seat])
    yield Falling(1.6 if match.party else 2.2, loser)
    for seat, points in party.duel_rewards(challenge, loser).items():
        party.add_points(match, seat, points)
    challenge.finish(loser)
