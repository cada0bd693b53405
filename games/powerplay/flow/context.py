"""The base class of Powerplay's screens, and the state that they and the view share."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from games.kit import legend
from games.kit.actions import Action, Device, DeviceKind, Press
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.easing import Glide, ticks
from games.kit.host import Host
from games.kit.menu import confirms
from games.kit.screens import Notice, Screen
from games.kit.tutorial import Tutorial
from games.powerplay.flow import layout, question_picker
from games.powerplay.flow.devices import (
    Holders,
    control_name,
    place_on_panel,
    playable_devices,
    seat_device,
)
from games.powerplay.flow.inputs import DirectionTracker
from games.powerplay.questions import Subject
from games.powerplay.rules import courtyard, notation, party
from games.powerplay.rules.challenge import Challenge
from games.powerplay.rules.match import Match, Piece, Reply
from games.powerplay.saves import QuestionHistory

T = TypeVar("T")

MICROSECONDS_PER_SECOND = 1_000_000


class ScriptedScreen(Screen):
    """A screen that a script yields. The script resumes once the screen sets `done`."""

    done = False

    def step(self, tick: Tick) -> None:
        """Advance by one tick, and pass its actions to `handle` until the screen is done."""
        super().step(tick)
        for action in tick.actions:
            if not self.done:
                self.handle(action)

    def seat_controls(self, seat: int) -> Controls:
        """What a seat (from 0) can do now. The game maps seats to the cabinet's player numbers."""
        return Controls()

    def uses_back(self, device: Device) -> bool:
        """Whether BACK on this device has something to do here. If not, it pauses."""
        return False


Script = Generator[ScriptedScreen, None, T]
"""A generator that yields screens in turn, and then returns a T."""


@dataclass(eq=False, repr=False)
class Tablet:
    """The state of the stone tablet that shows a question and its four answers."""

    subject: Subject
    grade: int
    text: str = ""
    options: tuple[str, ...] = ()
    """The answers: up, right, down and left."""
    correct: int = 0
    """The index of the correct answer in `options`."""
    pack: str = ""
    """The name of the question's pack, shown in place of a subject that it does not have."""
    answers_previewed: bool = False
    """Long answers can be read before the clock starts."""
    answers_shown: bool = False
    """The clock has started, and answers count."""
    time_left: float = 1.0
    """As a fraction of the time allowed."""
    seats: list[int] = field(default_factory=list)
    """Everyone who may answer."""
    replies: dict[int, Reply] = field(default_factory=dict)
    """The answers so far, by seat."""
    deciding_reply: Reply | None = None
    """The mover's answer, or the first in a challenge."""
    judged: bool = False
    """The question is over, and the correct answer is marked."""
    points: dict[int, int] = field(default_factory=dict)
    """What each seat won with it, in Party."""
    answer_boxes: tuple[layout.Box, ...] = layout.ANSWER_BOXES


@dataclass(eq=False, repr=False)
class GameContext:
    """The state that the scripts and screens change, and that the view draws."""

    host: Host
    match: Match = field(default_factory=lambda: Match([], []))
    """It has no sides until the set-up is over."""
    position: str | None = None
    saved_match: object | None = None
    """The match as of the last `save`."""
    directions: DirectionTracker = field(default_factory=DirectionTracker)
    active_piece: Piece | None = None
    """The piece that is highlighted, and described under the board."""
    caption: str = ""
    """Says what is happening, or what the player should do."""
    tablet: Tablet | None = None
    tablet_rise: Glide = field(default_factory=lambda: Glide(0, rate=0.22))
    """From 0 when the tablet is below the screen to 1 when it is fully up."""
    challenge: Challenge | None = None
    holders: Holders = field(default_factory=Holders)
    last_part_times: dict[int, int] = field(default_factory=dict)
    """By seat, the `Tick.time` of the player's last question, decision or bet."""
    contest_lead: Glide = field(default_factory=lambda: Glide(0, rate=0.12))
    """Follows the attacker's lead, as a fraction of the lead that wins."""
    attract_histories: dict[str, QuestionHistory] = field(default_factory=dict)
    """The questions that attract mode or the tutorial has asked. This is never stored."""
    pack_sizes: dict[str, int] | None = None
    """The owner's packs by name, once `count_packs` has an answer."""
    is_counting_packs: bool = False
    tutorial: Tutorial | None = None
    last_device: Device | None = None
    """The device that was used last, other than the console."""

    def __post_init__(self) -> None:
        self.notice = Notice(self.host.play, seconds=1.6)
        self._time: int | None = None
        self._attached: Sequence[Device] = ()
        self._playable: list[Device] = []

    @property
    def devices(self) -> list[Device]:
        """The attached devices that can answer a question."""
        attached = self.host.surroundings.devices
        if attached != self._attached:
            self._attached, self._playable = attached, playable_devices(self.host.surroundings)
        return self._playable

    @property
    def actor(self) -> int:
        """The seat that is acting: the player to move, or one who has stolen the move."""
        turn = self.match.turn
        piece = self.match.piece_at(turn.square) if turn and turn.square else None
        return piece.seat if piece else self.match.mover

    def device_of(self, seat: int) -> Device | None:
        """The device that a player holds now, perhaps borrowed, or None if they may use any."""
        devices, channel = self.devices, self.holders.channels.get(seat)
        held = (device for device in devices if channel and device.name == channel.device)
        return next(held, None) or seat_device(self.match, seat, devices)

    def device_kind(self, seat: int | None = None) -> DeviceKind:
        """The kind of device that a player, or by default anyone, is probably holding."""
        device = None if seat is None else self.device_of(seat)
        return device.kind if device else self.host.surroundings.in_hand()

    def control_of(self, seat: int) -> str:
        """What a player answers with, such as "LEFT stick" or "arrow keys". Empty for any."""
        if (device := self.device_of(seat)) is None:
            return ""
        if not self.holders.shares_keyboard(seat):
            return control_name(device, self.devices)
        if not self.holders.channels[seat].second_keys:
            return "arrow keys"
        return "W A S D keys" if device.kind is DeviceKind.ECS else "8 4 6 2 keys"

    def must_take_control(self, seat: int) -> bool:
        """Whether the control that a player holds now is also somebody else's."""
        if (device := self.device_of(seat)) is None:
            return False
        others = (other for other in self.match.human_seats if other != seat)
        return seat in self.holders.borrowers or any(
            seat_device(self.match, other, self.devices) == device for other in others
        )

    def place_of(self, seat: int) -> tuple[float, bool, int]:
        """Sorts players from left to right: by their controls, and then by their corners."""
        corner_x = courtyard.START_SQUARES[seat][0][0]
        device, channel = self.device_of(seat), self.holders.channels.get(seat)
        place = place_on_panel(device, self.devices) if device else 0
        # W A S D are left of the arrows, and a keypad is right of them.
        on_right = bool(device and channel and channel.second_keys != (device.kind == "ecs"))
        return place or 1.5, on_right and self.holders.shares_keyboard(seat), corner_x

    def hand_out_controls(self) -> None:
        """In Party, give each free control to the one of its players who has waited longest."""
        match, count = self.match, len(self.match.sides)
        if match.party:
            seats = sorted(
                match.human_seats,
                key=lambda seat: (self.last_part_times.get(seat, 0), (seat - match.mover) % count),
            )
            self.holders.hand_out(match, seats, self.devices)

    def note_taking_part(self, seat: int) -> None:
        self.last_part_times[seat] = self._time or 0

    def seconds_sat_out(self, seat: int) -> float:
        """The time since a player last took part in a question, a decision or a bet."""
        now = self._time or 0
        return (now - self.last_part_times.setdefault(seat, now)) / MICROSECONDS_PER_SECOND

    def name_buttons(self, text: str, seat: int | None = None) -> str:
        """Replace {fire} and {back} in a hint with their names on a player's device."""
        return legend.worded(text, self.device_kind(seat))

    def is_actors(self, device: Device) -> bool:
        """Whether a device may act for the player who is choosing or moving."""
        own = seat_device(self.match, self.actor, self.devices)
        return own is None or own.name == device.name

    def check_turn(self, action: Action) -> bool:
        """Whether an action is from the player to move. If not, a press shows whose turn it is."""
        if self.is_actors(action.device):
            return True
        if isinstance(action, Press) or confirms(action):
            name = self.match.sides[self.actor].name
            self.notice.refuse(f"{name} is playing, on the {self.control_of(self.actor)}")
        return False

    def ticks_to_decide(self, screen: ScriptedScreen) -> int | None:
        """How long a screen has left before Party moves on. None if it can wait for ever."""
        if self.match.party is None or len(self.match.human_seats) < 2:
            return None
        return max(0, ticks(party.DECISION_SECONDS) - screen.age)

    def count_packs(self) -> None:
        """Start the job that fills `pack_sizes`."""
        self.is_counting_packs = True
        self.host.think(question_picker.count_packs)

    def save(self) -> None:
        """Have the match saved as it is now. Call this before showing any result."""
        if self.tutorial is None:
            turn = self.match.turn
            self.position = turn.position if turn else notation.write(self.match)
            self.saved_match = msgspec.to_builtins(self.match)
            self.host.save()

    def step(self, tick: Tick) -> None:
        """Track input and advance the animations. Call this before the screen's `step`."""
        if tick.resumed:
            self.directions.release_all()
        for action in tick.actions:
            self.directions.handle(action)
            if action.device.kind is not DeviceKind.CONSOLE:
                self.last_device = action.device
        if self.is_counting_packs and tick.answer is not None:
            self.pack_sizes, self.is_counting_packs = tick.answer.read(dict[str, int]), False
        if self.match.party and self._time is not None:
            self.match.party.seconds_played += (tick.time - self._time) / MICROSECONDS_PER_SECOND
        self._time = tick.time
        self.notice.step()
        self.tablet_rise.step()
        self.contest_lead.step()
