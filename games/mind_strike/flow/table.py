"""What a game of either kind has: hands, messages, things in the air, and a result."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from games.kit import sounds as common
from games.kit.actions import Action, Key
from games.kit.contract import Tick
from games.kit.cues import Controls, Result, Score
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.menu import Choice, Option, confirms
from games.mind_strike import layout, shows, sounds
from games.mind_strike.board import NOWHERE, Board, Pieces, Side, Square
from games.mind_strike.flow.desk import Desk, Screen
from games.mind_strike.flow.hand import ZOOM_HOME, ZOOM_RIVAL, Hand
from games.mind_strike.moves import Move
from games.mind_strike.options import Options, Variant
from games.mind_strike.rules import Ending, Outcome
from games.mind_strike.speed import Flight, Snapshot, Touchdown

BURST = ticks(0.8)
BLAST = ticks(1.1)
"""How long a castle's explosion has the screen before the result comes."""
_MESSAGE = ticks(3)
_SEATS = {side.player: side for side in Side}
_ZOOMS = {ZOOM_HOME: "Zoom home", ZOOM_RIVAL: "Zoom rival"}


class Match(Struct, frozen=True):
    """A game as it starts, or as it is saved."""

    options: Options
    name: str
    """The board's."""
    ranked: bool
    """It began on a built-in board."""
    fen: str = ""
    battle: Snapshot | None = None
    turns: int = 0


@dataclass(frozen=True)
class Burst:
    touchdown: Touchdown
    born: int


@dataclass(frozen=True)
class Message:
    text: str
    until: int


class Table(Screen):
    def __init__(self, desk: Desk, match: Match, board: Board) -> None:
        super().__init__(desk)
        self.match = match
        self.board = board
        self.grid = layout.fit(board, layout.PLAY_AREA)
        self.computers = match.options.computers()
        paced = match.options.variant is Variant.SPEED
        self.hands = {side: Hand(self, side, paced=paced) for side in Side}
        self.bursts: list[Burst] = []
        self.messages: dict[Side, Message] = {}
        self.outcome: Outcome | None = None
        self.ended = 0

    @property
    @abstractmethod
    def pieces(self) -> Pieces:
        """Those on the ground."""

    @property
    @abstractmethod
    def flights(self) -> Sequence[Flight]: ...

    @property
    @abstractmethod
    def clock(self) -> int:
        """What `flights` are timed by."""

    @property
    @abstractmethod
    def position(self) -> str: ...

    @abstractmethod
    def saved(self) -> Match: ...

    @abstractmethod
    def total(self, side: Side) -> int: ...

    @abstractmethod
    def reach(self, source: Square) -> Mapping[Square, int]: ...

    @abstractmethod
    def refusal(self, side: Side, move: Move) -> str: ...

    @abstractmethod
    def send(self, side: Side, move: Move) -> None: ...

    @abstractmethod
    def _act(self, action: Action) -> None: ...

    @abstractmethod
    def _advance(self, tick: Tick) -> None: ...

    @abstractmethod
    def _score(self) -> Score | None:
        """For green's win over the computer, if it was an honest one."""

    def name_of(self, side: Side) -> str:
        return self.computers.get(side, side.label)

    def cannot_activate(self, side: Side, square: Square) -> str:
        piece = self.pieces.get(square, 0) * side
        if piece < 0:
            return f"That piece is {side.rival.label}'s"
        return "" if piece else f"Choose a {side.label.lower()} piece"

    def refuse(self, side: Side, reason: str) -> None:
        self.tell(side, reason)
        if side not in self.computers:
            self.host.play(common.REFUSE)

    def tell(self, side: Side, text: str) -> None:
        self.messages[side] = Message(text, self.age + _MESSAGE)

    def hush(self, side: Side) -> None:
        self.messages.pop(side, None)

    def handle(self, action: Action) -> None:
        if self.host.mode is Mode.DEMO:
            return
        if self.outcome:
            typed = isinstance(action, Key) and action.name == "return"
            # Fire may still be hammered as the game ends, so it waits for the result to show.
            if typed or (confirms(action) and self.result_age > ticks(0.5)):
                self.host.play(common.CHOOSE)
                self.desk.close()
        elif isinstance(action, Key) and action.name == "q":
            self.abandon()
        else:
            self._act(action)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.bursts = [burst for burst in self.bursts if self.age - burst.born < BURST]
        self.messages = {side: m for side, m in self.messages.items() if m.until > self.age}
        if self.outcome:
            if self.result_age == 1:
                self._sound_result(self.outcome)
            return
        for hand in self.hands.values():
            if tick.resumed:
                hand.let_go()
            hand.step()
        self._advance(tick)

    @property
    def fallen(self) -> list[Side]:
        """The sides whose castles have blown up."""
        if self.outcome and self.outcome.winner and self.outcome.ending is Ending.CASTLE:
            return [self.outcome.winner.rival]
        return []

    def health(self, side: Side) -> float:
        """Of a side's castle, from 1 down to 0."""
        return 0 if side in self.fallen else 1

    @property
    def result_age(self) -> int:
        """Ticks since the result came on the screen. It is negative during an explosion."""
        return self.age - self.ended - (BLAST if self.fallen else 0)

    @property
    def headline(self) -> str:
        if self.outcome is None or self.outcome.ending is Ending.ABANDONED:
            return "GAME OVER"
        return f"{self.outcome.winner.name} WINS" if self.outcome.winner else "DRAW"

    def abandon(self) -> None:
        if not self.outcome:
            self._end(Outcome(None, Ending.ABANDONED))

    def options(self) -> Sequence[Option]:
        return () if self.outcome else (Option("end", "End this game", shortcut="Q"),)

    def choose(self, choice: Choice) -> None:
        if choice.name == "end":
            self.abandon()

    def controls(self, player: int) -> Controls | None:
        side = _SEATS.get(player)
        if side is None or (side in self.computers and player > 1):
            return None
        title, colour = side.label, shows.COLOURS[side]
        if self.outcome:
            return Controls(fire="Go on", point="Go on", title=title, colour=colour)
        if side in self.computers:
            return Controls(keys={"Q": "End game"})
        hand = self.hands[side]
        active = hand.active != NOWHERE
        parts = range(1, abs(self.pieces.get(hand.active, 0)))
        return Controls(
            steer="Size" if hand.picked else "Cursor",
            fire="Send" if active else "Activate",
            back="Cancel" if active else "Zoom rival" if hand.at_home else "Zoom home",
            point="Send" if active else "Activate",
            digits={**dict.fromkeys(parts, "Split off"), **_ZOOMS},
            keys={"Q": "End game"},
            title=title,
            colour=colour,
        )

    def _take_off(self, move: Move, whole: int) -> None:
        self.host.play(sounds.LEAPS[move.sent])
        if move.sent < whole:
            self.host.play(sounds.SPLIT)

    def _touch_down(self, touchdown: Touchdown) -> None:
        self.bursts.append(Burst(touchdown, self.age))
        self.host.play(sounds.LANDINGS[touchdown.landing])

    def _end(self, outcome: Outcome) -> None:
        self.outcome, self.ended = outcome, self.age
        self.host.stop_thinking()
        self.messages.clear()
        for hand in self.hands.values():
            hand.drop()
        if self.fallen:
            self.host.play(sounds.EXPLOSION)
        if self.host.mode is not Mode.DEMO:
            beaten = self.match.options.players == 1 and outcome.winner is Side.GREEN
            score = self._score() if beaten and self.match.ranked else None
            self.host.finish(Result(self.headline.capitalize(), score))

    def _sound_result(self, outcome: Outcome) -> None:
        lost = self.match.options.players == 1 and outcome.winner is Side.WHITE
        if lost or outcome.ending is Ending.ABANDONED:
            self.host.play(common.LOSE)
        else:
            self.host.play(common.WIN if outcome.winner else common.DRAW)
