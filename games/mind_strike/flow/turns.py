"""A game of Mind Strike, turn by turn."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from games.kit.actions import Action, Key
from games.kit.contract import Tick
from games.kit.cues import Controls, Score, Show
from games.kit.easing import ticks
from games.kit.later import later
from games.kit.menu import Choice, Option, confirms
from games.mind_strike import mind, moves, notation, passes, shows
from games.mind_strike.board import Pieces, Side, Square
from games.mind_strike.flow.desk import Desk, Thoughts
from games.mind_strike.flow.musing import Musing
from games.mind_strike.flow.table import Match, Table
from games.mind_strike.flow.why import Why
from games.mind_strike.moves import PASS, Move
from games.mind_strike.options import Computer
from games.mind_strike.passes import Decision
from games.mind_strike.rules import Ending, Outcome
from games.mind_strike.speed import Flight, Touchdown

_PASSING = ticks(1.2)
_BREATH = ticks(0.2)
_ACE = later("games.mind_strike.ace:think")
"""Only the thinker's process loads the search."""


def leap_ticks(value: int) -> int:
    return ticks(0.36 + 0.08 * value)


class Turns(Table):
    def __init__(self, desk: Desk, match: Match) -> None:
        self.state = notation.read_position(match.fen)
        """After the last move, even while that is still in the air."""
        super().__init__(desk, match, self.state.board)
        self.turns = match.turns
        self.last_move: Move | None = None
        self.musing: Musing | None = None
        self._fen = notation.write_position(self.state)
        self._ground = dict(self.state.pieces)
        self._totals: dict[Side, int] = {}
        """As the turn began: a piece in the air still counts."""
        self._flight: Flight | None = None
        self._passing = False
        self._ready = 0
        """When the turn that has begun may go on."""
        self._skipping = False
        self._begin_turn()

    @property
    def pieces(self) -> Pieces:
        return self._ground

    @property
    def flights(self) -> Sequence[Flight]:
        return [self._flight] if self._flight else []

    @property
    def clock(self) -> int:
        return self.age

    @property
    def position(self) -> str:
        return self._fen

    @property
    def mover(self) -> Side:
        """Whose turn it looks to be."""
        return Side.of(self._flight.piece) if self._flight else self.state.side

    @property
    def _shows_thinking(self) -> bool:
        return self.computers.get(self.state.side) in (Computer.MAX, Computer.GUS)

    def saved(self) -> Match:
        fen = notation.write_position(self.state, counted=True)
        return replace(self.match, fen=fen, turns=self.turns)

    def total(self, side: Side) -> int:
        return self._totals[side]

    def reach(self, source: Square) -> Mapping[Square, int]:
        return self.state.reach(source)

    def cannot_activate(self, side: Side, square: Square) -> str:
        if self._flight:
            return "Wait for the piece to land"
        if side is not self.state.side:
            return f"It is {self.name_of(side.rival)}'s turn"
        return super().cannot_activate(side, square)

    def refusal(self, side: Side, move: Move) -> str:
        return self.state.refusal(move)

    def send(self, side: Side, move: Move) -> None:
        self._take_off(move, abs(self._ground[move.source]))
        piece = moves.lift(self._ground, move)
        end = self.age + leap_ticks(move.sent)
        self._flight = Flight(piece, move.source, move.target, self.age, end)
        self.last_move = move
        self._commit(move)

    def marquee(self) -> Show:
        if self.outcome:
            return shows.result(self.headline, self.outcome.winner)
        side = self.state.side
        if side in self.computers and not self.state.outcome:
            return shows.thinking(self.computers[side], side)
        return shows.turn(self.mover if self.state.outcome else side)

    def controls(self, player: int) -> Controls | None:
        card = super().controls(player)
        if card and self._shows_thinking and not self.outcome:
            return replace(card, fire="Hurry", point="Hurry")
        return card

    def options(self) -> Sequence[Option]:
        thoughts = self.desk.thoughts
        why = [Option("why", f"Why, {thoughts.thinker}?", shortcut="W")] if thoughts else []
        return [*why, *super().options()]

    def choose(self, choice: Choice) -> None:
        if choice.name == "why":
            self._explain()
        else:
            super().choose(choice)

    def _explain(self) -> None:
        if self.desk.thoughts:
            self.desk.open(Why(self.desk, self.desk.thoughts))
        else:
            self.refuse(Side.GREEN, "Max has no move to explain yet")

    def _end(self, outcome: Outcome) -> None:
        self.musing = None
        super()._end(outcome)

    def uncovered(self) -> None:
        """An answer that came while the game was covered has gone to another screen."""
        for hand in self.hands.values():
            hand.let_go()
        if not (self.outcome or self._flight or self.musing):
            self._begin_turn()

    def _act(self, action: Action) -> None:
        side = self.state.side
        if isinstance(action, Key) and action.name == "w":
            self._explain()
        elif self._shows_thinking and confirms(action):
            self._skipping = True
        elif self.match.options.players == 1:
            self.hands[Side.GREEN].handle(action)
        elif self.match.options.players == 2:
            actor = side if self.host.may_act(action, side.player) else side.rival
            self.hands[actor].handle(action)

    def _advance(self, tick: Tick) -> None:
        if tick.answer:
            self._hear(tick.answer.read(Decision))
        if self._flight:
            if self.age >= self._flight.end:
                self._land(self._flight)
        elif self._passing:
            if self.age >= self._ready:
                self._commit(PASS)
                self._begin_turn()
        elif self.musing and (self._skipping or self.age >= self._ready):
            self.musing.step()
            if self.musing.done or self._skipping:
                self._obey(self.musing.decision)

    def _commit(self, move: Move) -> None:
        self.state = self.state.after(move)
        self._fen = notation.write_position(self.state)
        self._skipping = False
        self.turns += 1

    def _land(self, flight: Flight) -> None:
        there = self._ground.get(flight.target, 0)
        landing, self._ground[flight.target] = moves.land(flight.piece, there)
        self._flight = None
        self._touch_down(Touchdown(flight.target, flight.piece, there, landing))
        self._begin_turn()

    def _begin_turn(self) -> None:
        side = self.state.side
        self._totals = {each: moves.total(self._ground, each) for each in Side}
        self._passing = self.state.must_pass
        self._ready = self.age + (_PASSING if self._passing else _BREATH)
        if self.state.outcome:
            self._end(self.state.outcome)
        elif self._passing:
            self.refuse(side, f"{self.name_of(side)} has no move, and passes")
        elif side in self.computers:
            self._think(self.computers[side])

    def _think(self, computer: Computer) -> None:
        fen = notation.write_position(self.state, counted=True)
        seed = self.host.random.getrandbits(32)
        if computer is Computer.ACE:
            self.host.think(_ACE, fen, seed)
        else:
            self.host.think(passes.think, fen, dict(self.match.options.mind_of(computer)), seed)

    def _hear(self, decision: Decision) -> None:
        self.musing = Musing(self.state, decision, self.host.play)

    def _obey(self, decision: Decision) -> None:
        side, self.musing = self.state.side, None
        if decision.candidates:
            self.desk.thoughts = Thoughts(self.computers[side], self.state, decision)
        if decision.move is None:
            self._end(Outcome(side.rival, Ending.RESIGNED))
        else:
            self.send(side, decision.move)

    def _score(self) -> Score | None:
        rival = self.computers[Side.WHITE]
        if rival is not Computer.ACE and self.match.options.mind_of(rival) != mind.DEFAULT:
            return None
        points = max(100, 1000 + 40 * self.total(Side.GREEN) - 5 * self.turns)
        return Score(1, points * (5 if rival is Computer.ACE else 1), rival)
