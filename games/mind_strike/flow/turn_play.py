"""Plays a match of Mind Strike."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.kit import pause_options
from games.kit.actions import Action, Key
from games.kit.contract import Tick
from games.kit.cues import Controls, Score, Show
from games.kit.easing import ticks
from games.kit.menu import Choice, Option, confirms
from games.kit.rivals import Mood
from games.mind_strike.ai import ace, features, ladder
from games.mind_strike.ai import max as max_ai
from games.mind_strike.ai.max import Decision
from games.mind_strike.ai.strategy import Mind
from games.mind_strike.flow import marquee, sounds
from games.mind_strike.flow.confirmation import Confirmation
from games.mind_strike.flow.context import DecisionRecord, GameContext
from games.mind_strike.flow.explanation import ExplanationScreen
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.flow.results import FinalMove, Performance
from games.mind_strike.flow.thinking_animation import Phase, ThinkingAnimation
from games.mind_strike.rules import moves, notation
from games.mind_strike.rules.board import Side, Square
from games.mind_strike.rules.moves import PASS, Move
from games.mind_strike.rules.position import EndReason, Outcome, Position
from games.mind_strike.rules.speed_strike import Flight
from games.mind_strike.saves import AiPlayer, MatchRecord

_PASS_DELAY_TICKS = ticks(1.2)
_TURN_DELAY_TICKS = ticks(0.2)
_HINT_NODES = 60_000
_MAX_UNDOS = 30


def _flight_ticks(value: int) -> int:
    return ticks(0.36 + 0.08 * value)


class TurnPlayScreen(PlayScreen):
    """A turn-based match, between people, AIs or one of each."""

    state: Position
    """The position after the last move, even while that piece is still in the air."""

    def __init__(self, context: GameContext, match: MatchRecord) -> None:
        super().__init__(context, match, notation.parse_position(match.fen))
        self.turns = match.turns
        self.last_move: Move | None = None
        self.thinking: ThinkingAnimation | None = None
        self.hint: Move | None = None
        self.awaits_hint = False
        self.follows_undo = False
        """Whether an undo led to this position."""
        self.attackers: list[Square] = []
        """The pieces that could take the castle of the side to move."""
        self.position = notation.format_position(self.state)
        self.pieces = dict(self.state.pieces)
        self.flights = []
        self._passing = False
        self._ready_tick = 0
        """When to pass, or to start the thinking animation."""
        self._skip_thinking = False

    def open(self) -> None:
        self._begin_turn()

    @property
    def moving_side(self) -> Side:
        """Whose turn to show. A turn lasts until its piece has landed."""
        return Side.of(self.flights[0].piece) if self.flights else self.state.side

    @property
    def thinking_phase(self) -> Phase | None:
        return self.thinking.phase if self.thinking else None

    @property
    def _shows_thinking(self) -> bool:
        return self.ai_players.get(self.state.side, AiPlayer.ACE) != AiPlayer.ACE

    @property
    def is_thinking(self) -> bool:
        return self.moving_side is self.rival_side and not (self.flights or self.is_lesson)

    @property
    def can_undo(self) -> bool:
        return self.match.options.players == 1 and bool(self.match.history)

    @property
    def previewed_attackers(self) -> list[Square]:
        """The pieces that could take the mover's castle after the move under the cursor."""
        side = self.state.side
        selector = self.selectors[side]
        if not (sent := selector.split_value or selector.max_sendable):
            return []
        after = self.state.after(Move(selector.active, selector.cursor.square, sent))
        return [] if after.outcome else _attackers(after, side)

    def is_moving(self, side: Side) -> bool:
        return side is self.moving_side

    def to_record(self) -> MatchRecord:
        fen = notation.format_position(self.state, with_quiet_turns=True)
        return replace(self.match, fen=fen, turns=self.turns)

    def why_not_activatable(self, side: Side, square: Square) -> str:
        if self.flights:
            return "Wait for the piece to land"
        if side is not self.state.side:
            return f"It is {self.name_of(side.rival)}'s turn"
        return super().why_not_activatable(side, square)

    def why_illegal(self, side: Side, move: Move) -> str:
        return self.state.why_illegal(move)

    def send(self, move: Move) -> None:
        self._take_off(move)
        if self.state.side not in self.ai_players:
            history = (*self.match.history, (self.to_record().fen, self.turns))
            self.match = replace(self.match, history=history[-_MAX_UNDOS:])
            self.host.stop_thinking()
        piece = moves.lift(self.pieces, move)
        flight_ticks = _flight_ticks(move.sent)
        flight = Flight(piece, move.source, move.target, self.age, self.age + flight_ticks)
        self.flights.append(flight)
        self.last_move, self.final_move = move, FinalMove(flight, dict(self.pieces))
        self._commit(move)
        if self.state.outcome:
            self._report(self.state.outcome, flight_ticks)

    def marquee(self) -> Show:
        if self.outcome:
            return marquee.result(self.headline, self.outcome.winner)
        side = self.state.side
        if side in self.ai_players and not self.state.outcome:
            return marquee.thinking(self.ai_players[side], side)
        if self.attackers:
            return marquee.danger(side)
        return marquee.turn(self.moving_side if self.state.outcome else side)

    def controls(self, player: int) -> Controls | None:
        controls = super().controls(player)
        if controls and self._shows_thinking and not (self.outcome or self.is_lesson):
            return replace(controls, fire="Hurry", point="Hurry")
        return controls

    def options(self) -> Sequence[Option]:
        record = self.context.last_decision
        why = []
        if record:
            note = f"See how {record.ai_player} chose the last move"
            why = [Option("why", f"Why, {record.ai_player}?", shortcut="W", note=note)]
        if self.outcome or not self.match.options.players:
            return [*why, *super().options()]
        match, waiting = self.match, self.flights or self.state.side in self.ai_players
        scoring = match.options.players == 1 and match.ranked and not match.assisted
        hint = pause_options.hint("Wait for your turn" if waiting else "", scoring=scoring)
        undo = pause_options.undo("" if match.history else "No move to undo", scoring=scoring)
        aids = [hint, undo]
        if scoring and match.rival:
            aids = [replace(aid, note=f"{aid.note} and two stars") for aid in aids]
        return [*aids, *why, *super().options()]

    def choose(self, choice: Choice) -> bool:
        if choice.name == "why":
            self._explain()
        elif choice.name == pause_options.HINT:
            self.match, self.awaits_hint = replace(self.match, assisted=True), True
            self._think_of_hint()
        elif choice.name == pause_options.UNDO and self.match.history:
            self._ask_to_undo()
        return super().choose(choice)

    def _think_of_hint(self) -> None:
        self.host.think(ace.think, self.to_record().fen, self.turns, _HINT_NODES)

    def _show_hint(self, move: Move | None) -> None:
        self.hint, self.awaits_hint = None if move == PASS else move, False
        if self.hint:
            selector = self.selectors[self.state.side]
            selector.deactivate()
            selector.cursor.jump(self.hint.source)
            self.host.play(sounds.HINT)

    def _ask_to_undo(self) -> None:
        """With two people, the one who did not make the move has to agree."""
        if self.match.options.players == 1:
            self._undo()
            return
        mover = notation.parse_position(self.match.history[-1][0]).side
        question, note = f"{mover.rival.label}: allow an undo?", f"{mover.label} will move again."
        Confirmation(self.context, question, note, self.match.player_of(mover.rival)).ask(
            self._undo
        )

    def _undo(self) -> None:
        """Go back to just before the last move by a person."""
        if not self.host.reopen():
            return
        *earlier, (fen, turns) = self.match.history
        match = replace(self.match, fen=fen, turns=turns, history=tuple(earlier), assisted=True)
        self.host.play(sounds.UNDO)
        self.context.open_match(match)
        if screen := self.context.screens.find(TurnPlayScreen):
            screen.follows_undo = True
            if screen.reactions:
                screen.reactions.react(Mood.NEUTRAL, "")  # one greeting is enough

    def _explain(self) -> None:
        if self.context.last_decision:
            self.context.screens.open(ExplanationScreen(self.context, self.context.last_decision))
        else:
            self.refuse(self.match.side_of(1), "There is no move to explain yet")

    def _end(self, outcome: Outcome) -> None:
        self.thinking, self.hint, self.attackers = None, None, []
        super()._end(outcome)

    def on_uncovered(self) -> None:
        """Restart the turn, because an AI's answer may have gone to the screen that covered it."""
        for selector in self.selectors.values():
            selector.release_buttons()
        if self.awaits_hint:
            self._think_of_hint()
        elif not (self.outcome or self.flights or self.thinking):
            self._begin_turn()

    def _handle_play(self, action: Action) -> None:
        side = self.state.side
        if isinstance(action, Key) and action.name == "w":
            self._explain()
        elif self._shows_thinking and confirms(action):
            self._skip_thinking = True
        elif self.match.options.players == 1:
            self.selectors[self.match.side_of(1)].handle(action)
        elif self.match.options.players == 2:
            is_mover = self.context.acts_for(action, self.match.player_of(side))
            self.selectors[side if is_mover else side.rival].handle(action)

    def _step_play(self, tick: Tick) -> None:
        if tick.answer and self.awaits_hint:
            self._show_hint(tick.answer.read(Decision).move)
        elif tick.answer:
            self.thinking = ThinkingAnimation(self.state, tick.answer.read(Decision), self.host)
        if self.flights:
            if self.age >= self.flights[0].end_tick:
                flight = self.flights.pop()
                self._show_landing(moves.put_down(self.pieces, flight.target, flight.piece))
                self._begin_turn()
        elif self._passing:
            if self.age >= self._ready_tick:
                self._commit(PASS)
                self._begin_turn()
        elif self.thinking and (self._skip_thinking or self.age >= self._ready_tick):
            self.thinking.step()
            if self.thinking.phase is None or self._skip_thinking:
                self._play_decision(self.thinking.decision)

    def _commit(self, move: Move) -> None:
        self.state = self.state.after(move)
        self.position = notation.format_position(self.state)
        self._skip_thinking = self.awaits_hint = self.follows_undo = False
        self.hint, self.attackers = None, []
        self.turns += 1

    def _begin_turn(self) -> None:
        side = self.state.side
        self._passing = self.state.must_pass
        self._ready_tick = self.age + (_PASS_DELAY_TICKS if self._passing else _TURN_DELAY_TICKS)
        if self.state.outcome:
            self._end(self.state.outcome)
            return
        self._warn_of_attackers()
        if self._passing:
            self.refuse(side, f"{self.name_of(side)} has no move, and passes")
        elif side in self.ai_players and not self.is_lesson:
            self._start_thinking(side)

    def _warn_of_attackers(self) -> None:
        side, known = self.state.side, self.attackers
        self.attackers = _attackers(self.state, side)
        if self.attackers and not known:
            self._react_to_gain(side.rival)
            if side not in self.ai_players:
                self.host.play(sounds.WARNING)

    def _mind_of(self, side: Side) -> Mind | None:
        """The settings of a side's computer player, or None for Ace."""
        if self.match.rival:
            return ladder.sectors()[self.match.rival].mind
        ai_player = AiPlayer(self.ai_players[side])
        return None if ai_player is AiPlayer.ACE else self.match.options.mind_of(ai_player)

    def _start_thinking(self, side: Side) -> None:
        fen, seed = self.to_record().fen, self.host.random.getrandbits(32)
        if (mind := self._mind_of(side)) is None:
            self.host.think(ace.think, fen, seed)
        else:
            self.host.think(max_ai.think, fen, dict(mind), seed)

    def _play_decision(self, decision: Decision) -> None:
        side, self.thinking = self.state.side, None
        if decision.candidates:
            self.context.last_decision = DecisionRecord(self.ai_players[side], self.state, decision)
        if decision.move is None:
            self._end(Outcome(side.rival, EndReason.RESIGNED))
        else:
            self.send(decision.move)

    def _performance(self) -> Performance:
        match, side = self.match, self.match.side_of(1)
        total = moves.total_value(self.state.pieces, side)
        at_start = moves.total_value(notation.parse_position(match.opening).pieces, side)
        name = self.name_of(side.rival)
        sector = ladder.sectors().get(match.rival or name.lower())
        points = max(100, 1000 + 40 * total - 5 * self.turns)
        score = Score(1, points * sector.score_percent // 100 if sector else 0, name)
        stars = 1 if match.assisted else 3 if 2 * total >= at_start else 2
        figures = [("Moves", str((self.turns + 1) // 2))]
        if match.options.players == 1:
            figures.append(("Points kept", f"{total}/{at_start}"))
        return Performance(score, match.options.changed_notice, stars, tuple(figures))


def _attackers(position: Position, side: Side) -> list[Square]:
    """The pieces that could land on a side's castle."""
    return features.castle_rays(position.board)[side].attackers(position.pieces, -side)
