"""Asks one question, and judges who answered first. Times are in microseconds unless named."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from games.kit.actions import Action, Device, DeviceKind, Press
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.host import Mode
from games.kit.menu import confirms
from games.powerplay import ai
from games.powerplay.flow import layout, question_picker, sounds
from games.powerplay.flow.animations import Delay
from games.powerplay.flow.context import (
    MICROSECONDS_PER_SECOND,
    GameContext,
    Script,
    ScriptedScreen,
    Tablet,
)
from games.powerplay.flow.inputs import MIN_HOLD_MICROSECONDS, is_back
from games.powerplay.flow.question_picker import PickedQuestion, QuestionRequest
from games.powerplay.flow.theme import SUBJECT_COLOURS
from games.powerplay.questions import Question
from games.powerplay.rules.handicaps import Handicap, gentlest, head_start_seconds
from games.powerplay.rules.match import Reply
from games.powerplay.saves import HISTORY_PREFIX, QuestionHistory

MAX_INPUT_LATENCY_MICROSECONDS = 60_000
"""How long after one answer arrives an earlier one may still come from a slower device.

With the hold time, it also covers the 80 ms by which the cabinet may backdate a phone's press."""
_SETTLE_SECONDS = (MIN_HOLD_MICROSECONDS + MAX_INPUT_LATENCY_MICROSECONDS) / MICROSECONDS_PER_SECOND
_PARTY_PAUSE_MICROSECONDS = 300_000
"""Party shows the answers as soon as the tablet is up, and adds the reading time to the clock."""
_LAST_CALL_SECONDS = 3.0
"""In Party, how long the others have once the players whose question it is have answered."""
_LONG_ANSWERS_LETTERS = 48
_MAX_DEALS = 2
_MAX_PACK_QUESTIONS_REMEMBERED = 200


def reading_microseconds(question: Question) -> int:
    """The time that an Adult is given to read a question."""
    letters = len(question.text) + len(question.answer) + sum(map(len, question.wrong))
    return 700_000 + 28_000 * letters


def ask(
    context: GameContext, tablet: Tablet, seconds_allowed: float, principals: Sequence[int]
) -> Script["QuestionScreen"]:
    """Ask the mover or the duellists a question, and in Party everyone else who has a control."""
    match = context.match
    screen = QuestionScreen(context, tablet, seconds_allowed, principals)
    if match.turn and match.turn.deals >= _MAX_DEALS:
        # Otherwise a player could leave and resume until an easy question came.
        context.notice.show("That question was left twice")
    else:
        screen.deal()
        yield screen
    if match.turn:
        match.turn.deals = 0
    for seat in tablet.seats:
        # A duellist who is beaten to the answer has not got it wrong.
        if seat in tablet.replies or seat not in principals or tablet.deciding_reply is None:
            match.sides[seat].record.add(tablet.replies.get(seat))
        context.note_taking_part(seat)
    return screen


class QuestionScreen(ScriptedScreen):
    """Raises the tablet, shows a question and its answers, and collects the replies in `tablet`.

    `principals` are the seats whose question it is. The first answer among them decides it.
    """

    def __init__(
        self,
        context: GameContext,
        tablet: Tablet,
        seconds_allowed: float,
        principals: Sequence[int],
    ) -> None:
        self.context, self.tablet, self.principals = context, tablet, principals
        self._host, match = context.host, context.match
        tablet.seats = [
            seat
            for seat, side in enumerate(match.sides)
            if seat in principals or (match.party and (side.computer or self._has_control(seat)))
        ]
        self.human_seats = [seat for seat in tablet.seats if seat in match.human_seats]
        self.reading_seconds = 0.0
        """An Adult's reading time, once the question has arrived."""
        self._handicaps = {seat: match.sides[seat].handicap for seat in tablet.seats}
        duellists = context.challenge.pieces if context.challenge else ()
        has_child = any(match.sides[piece.seat].handicap is Handicap.CHILD for piece in duellists)
        # A slower reader would lose a duel before the head start could help.
        self._reads_on_the_clock = match.party is not None and not has_child
        self._seconds_allowed = self._clock_seconds = self._deadline_seconds = seconds_allowed
        self._clock_start: int | None = None
        """When the answers count from. None until the question has arrived."""
        self._computer_replies: dict[int, Reply] = {}
        self._is_decided = False
        self._seconds_shown = 0

    @property
    def can_end_pause(self) -> bool:
        """Whether a press would show the answers now. In a challenge it would be unfair."""
        is_reading = self._clock_start is not None and not self.tablet.answers_shown
        is_own = self.context.challenge is None and self.principals[0] in self.human_seats
        return is_reading and is_own and not self._reads_on_the_clock

    def head_start_seconds(self, seat: int) -> float:
        """How much is taken off this player's time."""
        duel = self.context.challenge
        field = [piece.seat for piece in duel.pieces] if duel else self.tablet.seats
        sides = self.context.match.sides
        return head_start_seconds(sides[seat].handicap, (sides[other].handicap for other in field))

    def may_pause(self, device: Device) -> bool:
        """Only a player whose question it is may stop its clock."""
        held = [
            self.context.device_of(seat) for seat in self.principals if seat in self.human_seats
        ]
        if not held or None in held:
            return True
        if device.kind is DeviceKind.CONSOLE:
            own_switches = {own.panel or own.player or 1 for own in held if own}
            return device.player in (0, *own_switches)
        return any(own and own.name == device.name for own in held)

    def seat_controls(self, seat: int) -> Controls:
        if seat not in self.human_seats or seat in self.tablet.replies:
            return Controls()
        if self.can_end_pause:
            return Controls(fire="Answers", point="Answers")
        return Controls(steer="Answer", point="Answer")

    def deal(self) -> None:
        """Start the job that picks a question. Its result arrives in a later tick."""
        context, host, tablet = self.context, self._host, self.tablet
        if not context.tablet_rise.target:
            context.tablet_rise.target = 1
            host.play(sounds.TABLET)
        context.tablet, context.is_counting_packs = tablet, False
        request = QuestionRequest(tablet.subject, tablet.grade, host.random.getrandbits(32))
        if self._uses_attract_questions:
            request = msgspec.structs.replace(request, histories=dict(context.attract_histories))
            host.think(question_picker.pick_attract_question, request)
        else:
            host.think(question_picker.pick_question, self._with_history(request))
        host.say(tablet.subject.upper(), SUBJECT_COLOURS[tablet.subject])

    def handle(self, action: Action) -> None:
        is_press = (isinstance(action, Press) and not is_back(action)) or confirms(action)
        if is_press and self.can_end_pause and self.context.is_actors(action.device):
            self._clock_start = action.time

    def step(self, tick: Tick) -> None:
        super().step(tick)
        if self._clock_start is None:
            if tick.answer is not None:
                self._show_question(tick.answer.read(PickedQuestion), tick.time)
        elif self.tablet.answers_shown:
            elapsed_seconds = (tick.time - self._clock_start) / MICROSECONDS_PER_SECOND
            self._count_down(elapsed_seconds)
            if self.collect_replies(tick.time) and len(self.tablet.seats) > 1:
                self._host.play(sounds.BUZZ)
            self._judge(elapsed_seconds)
        elif tick.time >= self._clock_start:
            self._clock_start, self.tablet.answers_shown = tick.time, True
            self._host.play(sounds.ANSWERS)

    def collect_replies(self, now: int) -> bool:
        """Add each player's first answer to the tablet, and return whether there was a new one."""
        start, replies = self._clock_start, self.tablet.replies
        if start is None:
            return False
        count = len(replies)
        for press in self.context.directions.presses:
            seconds = (press.start - start) / MICROSECONDS_PER_SECOND
            is_in_time = press.contact_time > start and seconds <= self._deadline_seconds
            for seat in self.human_seats if is_in_time and press.held_long_enough(now) else ():
                if seat not in replies and self.context.holders.accepts(seat, press.channel):
                    replies[seat] = self._reply(seat, seconds, press.direction)
        for seat, reply in self._computer_replies.items():
            if start + reply.seconds * MICROSECONDS_PER_SECOND <= now:
                replies[seat] = reply
        return len(replies) > count

    @property
    def _uses_attract_questions(self) -> bool:
        return self._host.mode is Mode.DEMO or self.context.tutorial is not None

    def _has_control(self, seat: int) -> bool:
        return seat in self.context.holders.channels or len(self.context.match.human_seats) == 1

    def _with_history(self, request: QuestionRequest) -> QuestionRequest:
        store, match = self._host.store, self.context.match
        histories = {
            key.removeprefix(HISTORY_PREFIX): store.get(key, QuestionHistory, QuestionHistory())
            for key in store.keys(HISTORY_PREFIX)
        }
        return msgspec.structs.replace(
            request,
            histories=histories,
            deck=match.deck,
            allows_built_in=self._host.surroundings.built_in_content,
            number=match.questions_dealt,
            recent=tuple(match.pack_questions_dealt),
        )

    def _remember(self, picked: PickedQuestion) -> None:
        match = self.context.match
        if self._uses_attract_questions:
            self.context.attract_histories |= picked.histories
        else:
            for name, history in picked.histories.items():
                self._host.store.put(HISTORY_PREFIX + name, history)
        if picked.pack:
            older = [key for key in match.pack_questions_dealt if key != picked.key]
            match.pack_questions_dealt = [*older, picked.key][-_MAX_PACK_QUESTIONS_REMEMBERED:]
        match.questions_dealt += 1
        if match.turn:
            match.turn.deals += 1
        self.context.save()

    def _show_question(self, picked: PickedQuestion, now: int) -> None:
        self._remember(picked)
        tablet, question = self.tablet, picked.question
        options = self._host.random.sample([question.answer, *question.wrong], 4)
        tablet.text, tablet.options = question.text, tuple(options)
        tablet.correct = options.index(question.answer)
        tablet.subject = question.subject or tablet.subject
        tablet.pack = "" if question.subject else picked.pack
        tablet.answers_previewed = sum(map(len, options)) > _LONG_ANSWERS_LETTERS
        tablet.answer_boxes = self.context.directions.answer_boxes = layout.answer_boxes(options)
        self.reading_seconds = reading_microseconds(question) / MICROSECONDS_PER_SECOND
        slowest = gentlest(self._handicaps[seat] for seat in self.human_seats)
        reading_seconds = self.reading_seconds * slowest.reading_factor
        self._clock_seconds += slowest.extra_seconds
        if self._reads_on_the_clock:
            self._clock_start = now + _PARTY_PAUSE_MICROSECONDS
            self._clock_seconds += reading_seconds
        else:
            self._clock_start = now + round(reading_seconds * MICROSECONDS_PER_SECOND)
        self._deadline_seconds = self._clock_seconds
        self._plan_computer_replies()

    def _plan_computer_replies(self) -> None:
        match, tablet, rng = self.context.match, self.tablet, self._host.random
        for seat in tablet.seats:
            if seat not in self.human_seats and (
                plan := ai.choose_reply(match, seat, tablet.grade, rng)
            ):
                seconds = self._reading_allowance(seat) + plan.time_used * self._seconds_allowed
                direction = (tablet.correct + (0 if plan.correct else rng.randint(1, 3))) % 4
                self._computer_replies[seat] = self._reply(seat, seconds, direction)

    def _reading_allowance(self, seat: int) -> float:
        """The seconds on the clock that a player has for reading, which cost no wisdom."""
        factor = self._handicaps[seat].reading_factor
        return self.reading_seconds * factor if self._reads_on_the_clock else 0.0

    def _reply(self, seat: int, seconds: float, direction: int) -> Reply:
        head_start = self.head_start_seconds(seat)
        time_used = (seconds - head_start - self._reading_allowance(seat)) / self._seconds_allowed
        is_correct = direction == self.tablet.correct
        return Reply(seat, min(1, max(0, time_used)), is_correct, seconds, head_start, direction)

    def _count_down(self, elapsed_seconds: float) -> None:
        left = max(0, self._deadline_seconds - elapsed_seconds)
        self.tablet.time_left = left / self._clock_seconds
        seconds = math.ceil(left)
        if seconds != self._seconds_shown and 0 < seconds <= 3:
            self._host.play(sounds.COUNTDOWN)
        self._seconds_shown = seconds
        gauge = math.ceil(32 * self.tablet.time_left) / 32
        self._host.show(Show(str(seconds), SUBJECT_COLOURS[self.tablet.subject], gauge=gauge))

    def _judge(self, elapsed_seconds: float) -> None:
        """End the question once no answer that matters can still arrive."""
        tablet = self.tablet
        waiting = [seat for seat in self.human_seats if seat not in tablet.replies]
        known = self._computer_replies | tablet.replies
        race = [known[seat] for seat in self.principals if seat in known]
        best = min((reply.race_seconds for reply in race), default=math.inf)
        if not self._is_decided:
            beatable_until = [
                best + self.head_start_seconds(seat) for seat in waiting if seat in self.principals
            ]
            decided_at = min(self._deadline_seconds, max(beatable_until, default=best))
            has_everyone = bool(self.human_seats) and not waiting
            if not has_everyone and elapsed_seconds < decided_at + _SETTLE_SECONDS:
                return
            self._is_decided = True
            # Two contacts can close within one scan of a bank. Such a tie is broken at random.
            tied = [reply for reply in race if reply.race_seconds == best]
            tablet.deciding_reply = self._host.random.choice(tied) if tied else None
            if self.context.match.party:
                self._call_last_answers(elapsed_seconds, waiting)
        is_over = elapsed_seconds >= self._deadline_seconds + _SETTLE_SECONDS
        if is_over or not waiting or self.context.match.party is None:
            tablet.replies |= self._computer_replies
            self.done = tablet.judged = True

    def _call_last_answers(self, elapsed_seconds: float, waiting: list[int]) -> None:
        """Shorten the clock, so that nobody waits long for a player who is not answering."""
        calls = (
            max(elapsed_seconds, self._reading_allowance(seat))
            + _LAST_CALL_SECONDS
            + self._handicaps[seat].extra_seconds
            for seat in waiting
        )
        self._deadline_seconds = min(self._deadline_seconds, max(calls, default=elapsed_seconds))


@dataclass
class Reveal(Delay):
    """Shows how a challenge's question went. A slower answer still counts for the margin shown."""

    question: QuestionScreen

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.question.collect_replies(tick.time)
