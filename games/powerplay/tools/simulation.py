"""Simulated people who play the real game: they see its screens, and work its controls.

Nothing here knows how long an animation or a reading pause lasts. Those times come from the flow
itself, so the only assumptions are the `Person` models.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from games.kit.actions import EIGHT_WAYS, Action, Aim, Button, Device, DeviceKind, Key, Press
from games.kit.easing import TICKS_PER_SECOND
from games.kit.host import Setup, Surroundings
from games.kit.session import Session
from games.kit.thinking import Thinker
from games.powerplay import ai
from games.powerplay.cartridge import CARTRIDGE
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.challenge import ReadyScreen
from games.powerplay.flow.context import MICROSECONDS_PER_SECOND, ScriptedScreen
from games.powerplay.flow.menus import BetMenu
from games.powerplay.flow.question_screen import QuestionScreen
from games.powerplay.game import PowerplayGame
from games.powerplay.rules.handicaps import Handicap
from games.powerplay.rules.match import Match
from games.powerplay.rules.warriors import TOP_GRADE

FAST_STRIDE_TICKS = 6
"""Answers are judged by their timestamps, so a simulation can skip ticks with little error."""
_HOLD_MICROSECONDS = 150_000
_HAND_OVER_SECONDS = 1.5
"""Added to a decision when a shared control has to change hands."""


@dataclass(frozen=True)
class Person:
    """A model of a player. Each range of seconds is sampled evenly."""

    handicap: Handicap
    accuracy: tuple[float, ...]
    """The probability of a right answer, by the question's grade from 0."""
    answer_seconds: tuple[float, float]
    """From when the answers are shown and the person has read the question."""
    reading_factor: float
    """How long reading takes, as a multiple of the time that the game gives an Adult."""
    decision_seconds: tuple[float, float]
    """To choose a warrior, to move, to mutate, to bet or to get ready."""


ADULT = Person(Handicap.ADULT, (0.9, 0.9, 0.8, 0.7, 0.55), (1.5, 3.5), 1.0, (1.5, 3.5))
CHILD = Person(Handicap.CHILD, (0.75, 0.6, 0.45, 0.3, 0.25), (2.5, 6.0), 1.5, (2.0, 5.0))


def sticks(count: int) -> tuple[Device, ...]:
    """A panel of joysticks."""
    return tuple(Device(f"stick{n}", DeviceKind.STICK, n, panel=n) for n in range(1, count + 1))


@dataclass
class Evening:
    """What one simulated game was like for its players."""

    match: Match
    seconds: float = 0.0
    waiting_seconds: float = 0.0
    """While nobody could do anything: animations, results, reading pauses and computers' turns."""
    active_seconds: float = 0.0
    """The mean, over the people, of the time in which each had something to do."""
    longest_out_seconds: float = 0.0
    """The longest time that anyone went without a question, a decision or a bet."""
    questions: int = 0
    questions_with_idle_control: int = 0
    """Those in which some player's control was not answering."""
    saw_top_grade: bool = False

    @property
    def waiting_share(self) -> float:
        return self.waiting_seconds / self.seconds

    @property
    def active_share(self) -> float:
        return self.active_seconds / self.seconds

    @property
    def idle_share(self) -> float:
        return self.questions_with_idle_control / self.questions


class Table:
    """Plays a match with a simulated person in each human seat, dealt round the devices."""

    def __init__(
        self,
        match: Match,
        people: Sequence[Person],
        devices: Sequence[Device],
        seed: int,
        thinker: Thinker | None = None,
    ) -> None:
        self._people: Mapping[int, Person] = dict(zip(match.human_seats, people, strict=True))
        for index, (seat, person) in enumerate(self._people.items()):
            match.sides[seat].handicap = person.handicap
            match.sides[seat].device = devices[index % len(devices)].name
        saved, surroundings = msgspec.to_builtins(match), Surroundings(tuple(devices))
        setup = Setup(seed, saved=saved, surroundings=surroundings)
        self.session = Session("powerplay", CARTRIDGE, setup, thinker)
        assert isinstance(self.session.game, PowerplayGame)
        self.game, self._context = self.session.game, self.session.game.context
        self.evening = Evening(self._context.match)
        self._devices, self._rng = devices, random.Random(-seed)
        self._planned: list[Action] = []
        self._planned_for: ScriptedScreen | None = None
        self._question_time = 0
        self._last_involved_seconds: dict[int, float] = {}

    def play(self, stride_ticks: int = FAST_STRIDE_TICKS, one_turn: bool = False) -> Evening:
        """Play to the end, or for one turn. A stride of 1 runs every tick, as a cabinet does."""
        match, mover = self._context.match, self._context.match.mover
        while not (self.session.host.finished or (one_turn and match.mover != mover)):
            self.step(stride_ticks)
        return self.evening

    def step(self, stride_ticks: int = 1) -> None:
        """Let the people see the screen and act, and run the game for some ticks."""
        session, screen = self.session, self.game.screen
        if screen is not self._planned_for:
            self._plan(screen, session.time)
        self._measure(screen, stride_ticks / TICKS_PER_SECOND)
        session.ticks += stride_ticks - 1
        screen.age += stride_ticks - 1
        due = [action for action in self._planned if action.time <= session.time]
        if due:
            self._planned = [action for action in self._planned if action.time > session.time]
        session.tick(due)
        session.host.wishes.sounds.clear()

    def _plan(self, screen: ScriptedScreen, now: int) -> None:
        """Decide what everyone will do on a new screen, and when."""
        match = self._context.match
        if isinstance(screen, QuestionScreen) and not screen.tablet.answers_shown:
            self._question_time = self._question_time if screen.tablet.text else now
            return
        self._planned_for = screen
        # An answer that came too late is still given, but not carried into the next decision.
        if self._seats_acting(screen):
            releases = (Aim(device, now, None) for device in self._devices)
            self._planned = list(releases)
        if isinstance(screen, QuestionScreen):
            self._plan_answers(screen, now)
        elif isinstance(screen, ChoosePieceScreen):
            army, piece = match.army(match.mover), ai.choose_move(match, self._rng)[0]
            device, time = self._device(match.mover), self._decide(match.mover, now, screen)
            steps = (army.index(piece) - army.index(screen.piece)) % len(army)
            self._planned += [
                *[Key(device, time, "space")] * steps,
                Press(device, time, Button.FIRE),
            ]
        elif isinstance(screen, MoveScreen):
            piece = screen.piece
            device, time = self._device(piece.seat), self._decide(piece.seat, now, screen)
            target = ai.choose_move(match, self._rng, only=piece)[1]
            if target and not screen.mutation_offered:
                way = (target[0] - piece.square[0], target[1] - piece.square[1])
                self._planned.append(Aim(device, time, 2 * EIGHT_WAYS.index(way)))
                self._planned.append(Aim(device, time + _HOLD_MICROSECONDS, None))
            self._planned.append(Press(device, time, Button.FIRE))
        else:
            for seat in self._seats_acting(screen):
                time = self._decide(seat, now, screen)
                self._planned.append(Press(self._device(seat), time, Button.FIRE))
        self.evening.saw_top_grade |= any(piece.grade == TOP_GRADE for piece in match.pieces)

    def _plan_answers(self, screen: QuestionScreen, now: int) -> None:
        rng, tablet, evening = self._rng, screen.tablet, self.evening
        for seat in screen.human_seats:
            person, device = self._people[seat], self._device(seat)
            reading = screen.reading_seconds * person.reading_factor * MICROSECONDS_PER_SECOND
            time = max(now, self._question_time + round(reading))
            time += round(rng.uniform(*person.answer_seconds) * MICROSECONDS_PER_SECOND)
            offset = 0 if rng.random() < person.accuracy[tablet.grade] else rng.randint(1, 3)
            self._planned.append(Aim(device, time, 4 * ((tablet.correct + offset) % 4)))
            self._planned.append(Aim(device, time + _HOLD_MICROSECONDS, None))
        owned = {self._context.match.sides[seat].device for seat in self._people}
        answering = {self._device(seat).name for seat in screen.human_seats}
        evening.questions += 1
        evening.questions_with_idle_control += not owned <= answering

    def _decide(self, seat: int, now: int, screen: ScriptedScreen) -> int:
        """When a decision will be made."""
        seconds = self._rng.uniform(*self._people[seat].decision_seconds)
        if not isinstance(screen, MoveScreen) and self._context.must_take_control(seat):
            seconds += _HAND_OVER_SECONDS
        return now + round(seconds * MICROSECONDS_PER_SECOND)

    def _device(self, seat: int) -> Device:
        return self._context.device_of(seat) or self._devices[0]

    def _seats_acting(self, screen: ScriptedScreen) -> Sequence[int]:
        """The people who have a part in a screen."""
        if isinstance(screen, QuestionScreen):
            return screen.human_seats
        if isinstance(screen, ChoosePieceScreen | MoveScreen):
            return [screen.piece.seat]
        if isinstance(screen, BetMenu) and screen.seat is not None:
            return [screen.seat]
        return screen.waiting_for if isinstance(screen, ReadyScreen) else ()

    def _measure(self, screen: ScriptedScreen, seconds: float) -> None:
        evening, seats = self.evening, self._seats_acting(screen)
        evening.seconds += seconds
        if isinstance(screen, QuestionScreen):
            seats = [seat for seat in seats if seat not in screen.tablet.replies]
        can_act = not isinstance(screen, QuestionScreen) or screen.tablet.answers_shown
        evening.waiting_seconds += 0 if can_act and seats else seconds
        evening.active_seconds += can_act * seconds * len(seats) / len(self._people)
        involved = self._last_involved_seconds
        for seat in seats:
            involved[seat] = evening.seconds
        earliest = min(involved.get(seat, 0.0) for seat in self._people)
        evening.longest_out_seconds = max(evening.longest_out_seconds, evening.seconds - earliest)
