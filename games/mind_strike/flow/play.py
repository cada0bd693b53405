"""The base class for playing a match of either game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.kit import pause_options
from games.kit import sounds as kit_sounds
from games.kit.actions import Action, Key
from games.kit.contract import Tick
from games.kit.cues import Controls, Result
from games.kit.easing import TICKS_PER_SECOND, ticks
from games.kit.host import Mode
from games.kit.menu import Choice, Option, cancels, confirms
from games.kit.rivals import Mood, Reactions, RivalCard
from games.kit.screens import Notice
from games.mind_strike.flow import campaign, layout, marquee, results, sounds
from games.mind_strike.flow.confirmation import Confirmation
from games.mind_strike.flow.context import ContextScreen, GameContext
from games.mind_strike.flow.move_selector import ZOOM_HOME, ZOOM_RIVAL, GameState, MoveSelector
from games.mind_strike.flow.results import FinalMove, Performance
from games.mind_strike.rules.board import NO_SQUARE, Side, Square
from games.mind_strike.rules.moves import Landing, LandingEvent, Move
from games.mind_strike.rules.position import EndReason, Outcome
from games.mind_strike.rules.speed_strike import Flight, total_with_flights
from games.mind_strike.saves import MatchRecord, Origin, Variant

_LANDING_EFFECT_TICKS = ticks(0.8)
EXPLOSION_TICKS = ticks(1.1)
"""How long a castle's explosion is shown before the result."""
_NOTICE_SECONDS = 3
_OUTRO_TICKS = ticks(0.6)
_ZOOM_LABELS = {ZOOM_HOME: "My castle", ZOOM_RIVAL: "Far castle"}


@dataclass(frozen=True)
class LandingEffect:
    """The animation of one landing."""

    event: LandingEvent
    start_tick: int

    def progress(self, tick: int) -> float:
        """How far the animation has run, from 0 to 1."""
        return (tick - self.start_tick) / _LANDING_EFFECT_TICKS


class PlayScreen(ContextScreen, ABC):
    """A match: each side's input and notices, the landing effects and the result.

    A subclass keeps `pieces`, `flights` and `position` up to date.
    """

    pieces: dict[Square, int]
    """The pieces on the board, without those in the air."""
    flights: list[Flight]
    position: str
    """The text for `Game.position`."""

    def __init__(self, context: GameContext, match: MatchRecord, state: GameState) -> None:
        super().__init__(context)
        self.match = match
        self.state = state
        self.board = state.board
        self.is_lesson = match.origin is Origin.TUTORIAL
        """The computer makes no moves of its own, and there is no result."""
        self.on_move: Callable[[Move], None] = lambda move: None
        """Called just before each move by a person."""
        self.has_player_moved = False
        area = layout.LESSON_AREA if self.is_lesson else layout.PLAY_AREA
        self.grid = layout.fit_grid(self.board, area)
        seated = match.options.ai_players().items()
        self.ai_players: dict[Side, str] = {match.side_of(s.player): name for s, name in seated}
        """The name of the computer player on each side that has one."""
        self.rival_side = next(iter(self.ai_players), None)
        """The side of the computer player whose portrait is shown."""
        self.reactions: Reactions | None = None
        if self.rival_side:
            key = match.rival or self.ai_players[self.rival_side].lower()
            if rival := campaign.rivals().find(key):
                self.ai_players[self.rival_side], self.reactions = rival.name, Reactions(rival)
        self.notices = {side: Notice(self.host.play, _NOTICE_SECONDS) for side in Side}
        paced = match.options.variant is Variant.SPEED
        self.selectors = {side: MoveSelector(self, side, paced=paced) for side in Side}
        is_from_menu = not context.is_at_prompt and match.board_name != results.SET_POSITION
        if (match.rival or is_from_menu) and not self.is_lesson:
            for side in set(Side) - self.ai_players.keys():
                self._point_at_best_piece(side)
        self.effects: list[LandingEffect] = []
        self.outcome: Outcome | None = None
        self.end_tick = 0
        self.final_move: FinalMove | None = None
        self.music_tempo = 1.0
        self._is_reported = False

    @property
    def clock(self) -> int:
        """The tick count that `flights` are timed by."""
        return self.age

    @abstractmethod
    def open(self) -> None:
        """Begin or resume play, once the screen is showing."""

    @abstractmethod
    def to_record(self) -> MatchRecord:
        """The match as it stands, for saving."""

    @abstractmethod
    def why_illegal(self, side: Side, move: Move) -> str:
        """Why a side cannot make a move, or "" if it can."""

    @abstractmethod
    def send(self, move: Move) -> None:
        """Make a legal move."""

    @abstractmethod
    def _handle_play(self, action: Action) -> None:
        """Handle an action while the match is in progress."""

    @abstractmethod
    def _step_play(self, tick: Tick) -> None:
        """Advance a match in progress by one tick."""

    @abstractmethod
    def _performance(self) -> Performance:
        """Player 1's score, stars and figures, once the match is decided."""

    @property
    def rival_card(self) -> RivalCard | None:
        return self.reactions.card if self.reactions else None

    @property
    def is_abandoned(self) -> bool:
        return self.outcome is not None and self.outcome.reason is EndReason.ABANDONED

    @property
    def inspected_square(self) -> Square:
        """The square of a rival piece under the cursor of a person who can move, if any."""
        for side, selector in self.selectors.items():
            square, can_move = selector.cursor.square, self.is_moving(side) and not self.outcome
            is_rival = self.pieces.get(square, 0) * side < 0 and square in self.state.pieces
            is_bomb = square in map(self.board.castle, Side)
            is_under_attack = any(flight.target == square for flight in self.flights)
            is_person = side not in self.ai_players
            if can_move and is_rival and is_person and not (is_bomb or is_under_attack):
                return square
        return NO_SQUARE

    @property
    def is_thinking(self) -> bool:
        """Whether to show the rival as thinking."""
        return False

    @property
    def can_undo(self) -> bool:
        return False

    def total_value(self, side: Side) -> int:
        return total_with_flights(self.pieces, self.flights, side)

    def is_moving(self, side: Side) -> bool:
        """Whether to show a side as able to move."""
        return True

    def name_of(self, side: Side) -> str:
        return self.ai_players.get(side, side.label)

    def why_not_activatable(self, side: Side, square: Square) -> str:
        piece = self.pieces.get(square, 0) * side
        if piece < 0:
            return f"That piece is {self.name_of(side.rival)}'s"
        return "" if piece else f"Choose a {side.label.lower()} piece"

    def refuse(self, side: Side, reason: str) -> None:
        self.notices[side].show(reason, None if side in self.ai_players else kit_sounds.REFUSE)

    @property
    def digits_commit(self) -> bool:
        return any(selector.active != NO_SQUARE for selector in self.selectors.values())

    def handle(self, action: Action) -> None:
        if self.host.mode is Mode.DEMO:
            return
        if self.outcome:
            typed = isinstance(action, Key) and action.name == "return"
            # A player may still be pressing fire as the game ends, so ignore it at first.
            if typed or ((confirms(action) or cancels(action)) and self.result_age > ticks(0.5)):
                self.host.play(kit_sounds.CHOOSE)
                self.context.screens.close()
        elif isinstance(action, Key) and action.name == "q" and not self.is_lesson:
            (self.abandon if action.text == "Q" else self._ask_to_abandon)()
        else:
            self._handle_play(action)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.effects = [effect for effect in self.effects if effect.progress(self.age) < 1]
        for notice in self.notices.values():
            notice.step()
        if self.reactions:
            self.reactions.step(self.is_thinking)
        if self.outcome:
            if self.result_age == 1 and not self.is_lesson:
                self._play_result(self.outcome)
            return
        for selector in self.selectors.values():
            if tick.resumed:
                selector.release_buttons()
            selector.step()
        self._step_play(tick)

    @property
    def fallen_castles(self) -> list[Side]:
        """The sides whose castles have been destroyed."""
        if self.outcome and self.outcome.winner and self.outcome.reason is EndReason.CASTLE:
            return [self.outcome.winner.rival]
        return []

    def castle_health(self, side: Side) -> float:
        """From 1 for an undamaged castle to 0 for a destroyed one."""
        return 0 if side in self.fallen_castles else 1

    @property
    def result_age(self) -> int:
        """Ticks since the result appeared. It is negative during an explosion."""
        return self.age - self.end_tick - (EXPLOSION_TICKS if self.fallen_castles else 0)

    @property
    def headline(self) -> str:
        return results.headline(self.outcome) if self.outcome else ""

    def abandon(self) -> None:
        if not self.outcome:
            self._end(Outcome(None, EndReason.ABANDONED))

    def options(self) -> Sequence[Option]:
        end = Option("end", "End this game", shortcut="Q", note="Give it up, and choose another")
        return () if self.outcome else (pause_options.restart(), end)

    def choose(self, choice: Choice) -> bool:
        if choice.name == "end":
            self._ask_to_abandon()
        return True

    def controls(self, player: int) -> Controls | None:
        side = self.match.side_of(player)
        if player > len(Side) or (side in self.ai_players and player > 1):
            return None
        title, colour = side.label, marquee.COLOURS[side]
        if self.outcome:
            return Controls(fire="Go on", point="Go on", title=title, colour=colour)
        if side in self.ai_players:
            return Controls(keys={"Q": "End game"})
        selector = self.selectors[side]
        active = selector.active != NO_SQUARE
        fire = "Pick size" if selector.needs_second_press else "Send" if active else "Pick up"
        parts = range(1, abs(self.pieces.get(selector.active, 0)))
        return Controls(
            steer="Size" if selector.split_value else "Cursor",
            fire=fire,
            back="Cancel" if active else "To far castle" if selector.at_home else "To my castle",
            point=fire,
            digits={**dict.fromkeys(parts, "Split off"), **_ZOOM_LABELS},
            keys={} if self.is_lesson else {"Q": "End game"},
            title=title,
            colour=colour,
        )

    def _point_at_best_piece(self, side: Side) -> None:
        """Start on the largest piece, where a newcomer can see the cursor and use it at once."""
        # A tie is broken in mirror image, so that neither side starts in a better place.
        ranked = [(piece * side, -square * side) for square, piece in self.state.pieces.items()]
        if ranked:
            self.selectors[side].cursor.jump(abs(max(ranked)[1]))

    def _ask_to_abandon(self) -> None:
        Confirmation(self.context, "End this game?", "Nobody will win it.").ask(self.abandon)

    def _take_off(self, move: Move) -> None:
        if Side.of(self.pieces[move.source]) not in self.ai_players:
            self.has_player_moved = True
            self.on_move(move)
        self.host.play(sounds.TAKE_OFFS[move.sent])
        if move.sent < abs(self.pieces[move.source]):
            self.host.play(sounds.SPLIT)

    def _show_landing(self, event: LandingEvent) -> None:
        self.effects.append(LandingEffect(event, self.age))
        self.host.play(sounds.LANDINGS[event.landing])
        if event.landing in (Landing.CAPTURED, Landing.DINKED):
            self._react_to_gain(Side.of(event.piece))
        elif event.landing is Landing.LOST:
            self._react_to_gain(Side.of(event.occupant))

    def _react_to_gain(self, side: Side) -> None:
        if self.reactions:
            self.reactions.react(Mood.PLEASED if side is self.rival_side else Mood.WORRIED)

    def _end(self, outcome: Outcome) -> None:
        self.outcome, self.end_tick = outcome, self.age
        self.host.stop_thinking()
        for side, selector in self.selectors.items():
            self.notices[side].clear()
            selector.deactivate()
        if self.fallen_castles:
            self.host.play(sounds.EXPLOSION)
        if self.reactions and outcome.winner:
            self.reactions.react(Mood.WON if outcome.winner is self.rival_side else Mood.LOST)
        self.music_tempo = 1.0
        self._report(outcome)

    def _report(self, outcome: Outcome, flight_ticks: int = 0) -> None:
        """Record the result as soon as it is decided, so that a power cut cannot undo it."""
        if self._is_reported or self.is_lesson or self.host.mode is Mode.DEMO:
            return
        self._is_reported, context = True, self.context
        if outcome.reason is EndReason.ABANDONED:
            context.was_abandoned = True
            if self.has_player_moved or not self.host.surroundings.untouched:
                self.host.finish(Result("Game over"))
            return
        performance = self._performance()
        if self.match.rival and results.beat_computer(self.match, outcome):
            campaign.record_win(context, self.match, performance.stars)
        outro_ticks = flight_ticks + EXPLOSION_TICKS * (outcome.reason is EndReason.CASTLE)
        is_typed = context.is_at_prompt and context.using_keyboard
        result = results.describe(
            self.match,
            outcome,
            performance,
            rival=self.name_of(self.match.side_of(2)),
            outro_seconds=(outro_ticks + _OUTRO_TICKS) / TICKS_PER_SECOND,
            is_typed=is_typed and self.match.origin is Origin.WORKSHOP,
            can_undo=self.can_undo and not self.host.surroundings.priced,
        )
        self.host.finish(result)

    def _play_result(self, outcome: Outcome) -> None:
        lost = self.match.options.players == 1 and outcome.winner is self.rival_side
        if lost or self.is_abandoned:
            self.host.play(kit_sounds.LOSE)
        else:
            self.host.play(kit_sounds.WIN if outcome.winner else kit_sounds.DRAW)
