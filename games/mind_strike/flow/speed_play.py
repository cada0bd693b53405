"""Plays a match of Speed Strike."""

import math
import re

from msgspec.structs import replace

from games.kit.actions import Action, DeviceKind
from games.kit.contract import Tick
from games.kit.cues import Controls, Score, Show
from games.kit.easing import TICKS_PER_SECOND, ticks
from games.kit.host import Mode
from games.kit.menu import cancels, confirms
from games.mind_strike.ai import ladder
from games.mind_strike.flow import marquee, sounds
from games.mind_strike.flow.context import GameContext
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.flow.results import SET_POSITION, FinalMove, Performance
from games.mind_strike.flow.speed_ai import SpeedAi
from games.mind_strike.flow.speed_start import SpeedStart
from games.mind_strike.rules import notation
from games.mind_strike.rules.board import Side, Square
from games.mind_strike.rules.moves import Move
from games.mind_strike.rules.speed_strike import MAX_DAMAGE, MAX_SPEED, SpeedState
from games.mind_strike.saves import MatchRecord, Options, Origin, Variant

_ALARM_SECONDS = 10
_TEMPO_STEPS = 10
"""The music speeds up in this many steps, from 1 to 1.5, as a bombed castle is destroyed."""
_DAMAGE_FIELDS = {
    side: re.compile(f" {castle}:([0-9]{{1,2}})%")
    for side, castle in notation.CASTLE_LETTERS.items()
}


class SpeedPlayScreen(PlayScreen):
    """A real-time match, in which both sides' input is live at once."""

    state: SpeedState

    def __init__(self, context: GameContext, match: MatchRecord) -> None:
        state = SpeedState.from_snapshot(match.snapshot) if match.snapshot else _new_state(match)
        super().__init__(context, match, state)
        self.pieces, self.flights = state.pieces, state.flights  # `state` updates both in place
        self._racer = ladder.racers().get(match.rival)
        racer, reflex = self._racer, match.options.reflex
        pause_ticks = ticks(racer.pause_seconds) if racer else reflex.pause_ticks
        aimless_percent = racer.aimless_percent if racer else 0
        self._speed_ais = [
            SpeedAi(self.host, self.state, self.selectors[side], pause_ticks, aimless_percent)
            for side in self.ai_players
            if not self.is_lesson
        ]
        self.position = _format_state(self.state)
        self.start = SpeedStart(self.host)
        self._countdowns: dict[Side, int] = {}
        self._castle_landings: dict[Square, FinalMove] = {}

    def open(self) -> None:
        match = self.match
        if self.is_lesson or self.host.mode is Mode.DEMO or match.board_name == SET_POSITION:
            return
        is_new_duel = match.options.players == 2 and not self.state.clock
        self.start.ask(Side if is_new_duel else ())

    def on_uncovered(self) -> None:
        """Give the players time to get their hands back on the controls."""
        if not (self.is_lesson or self.outcome):
            self.start.count_down()
        for selector in self.selectors.values():
            selector.release_buttons()

    @property
    def clock(self) -> int:
        return self.state.clock

    @property
    def fallen_castles(self) -> list[Side]:
        return [side for side in Side if self.state.damage[side] >= MAX_DAMAGE]

    def to_record(self) -> MatchRecord:
        return replace(self.match, snapshot=self.state.snapshot())

    def castle_health(self, side: Side) -> float:
        return 1 - self.state.damage[side] / MAX_DAMAGE

    def why_not_activatable(self, side: Side, square: Square) -> str:
        if self.start.holds_clock:
            return "Wait for GO"
        return super().why_not_activatable(side, square) or self.state.why_locked(square)

    def why_illegal(self, side: Side, move: Move) -> str:
        return "Wait for GO" if self.start.holds_clock else self.state.why_illegal(side, move)

    def send(self, move: Move) -> None:
        self._take_off(move)
        self.state.launch(move)
        self.position = _format_state(self.state)

    def marquee(self) -> Show:
        if self.outcome:
            return marquee.result(self.headline, self.outcome.winner)
        if countdowns := self.state.countdowns():
            side, seconds = min(countdowns.items(), key=lambda pair: pair[1])
            return marquee.countdown(side, seconds, self.castle_health(side))
        if self.start.waiting or self.start.word:
            return Show(self.start.word or "READY?")
        return marquee.totals(*(self.total_value(self.match.side_of(n)) for n in (1, 2)))

    def controls(self, player: int) -> Controls | None:
        controls = super().controls(player)
        if controls is None or self.outcome or not self.start.waiting:
            return controls
        side = self.match.side_of(player)
        if self.start.has_one_control and player > 1:
            return None
        fire = "Play computer" if self._may_call_computer(side) else ""
        fire = fire or ("Ready" if side in self.start.waiting else "")
        card = Controls(fire=fire, back="Back", point=fire)
        return replace(card, title=controls.title, colour=controls.colour)

    def _may_call_computer(self, side: Side) -> bool:
        start = self.start
        return start.offers_computer and (start.has_one_control or side not in start.waiting)

    def _handle_play(self, action: Action) -> None:
        if not self.match.options.players:
            return
        side = self._side_of(action)
        if not self.start.waiting:
            self.selectors[side].handle(action)
        elif cancels(action):
            self.cancel()
        elif confirms(action) and self._may_call_computer(side):
            self._play_computer_instead()
        elif confirms(action) and side in self.start.waiting:
            self.start.set_ready(side)

    def _play_computer_instead(self) -> None:
        match = self.match.restarted(swap=self.match.swapped)
        options, easiest = (
            Options(Variant.SPEED, board=match.options.board),
            next(iter(ladder.racers())),
        )
        self.context.start_match(
            replace(match, options=options, rival=easiest, origin=Origin.LADDER)
        )

    def _side_of(self, action: Action) -> Side:
        """A keyboard or mouse takes a seat that is not in use. With both free, the mouse is 2."""
        if self.match.options.players == 1:
            return self.match.side_of(1)
        free = [player for player in (1, 2) if player not in self.context.seats_in_use] or [1]
        shared = free[-1 if action.device.kind is DeviceKind.POINTER else 0]
        return self.match.side_of(action.device.player or shared)

    def _step_play(self, tick: Tick) -> None:
        if tick.resumed and self.state.clock:
            self.on_uncovered()
        for speed_ai in self._speed_ais:
            speed_ai.receive(tick.answer)
        self.start.step()
        if self.start.holds_clock:
            return
        for speed_ai in self._speed_ais:
            speed_ai.step()
        self._remember_landings()
        for event in self.state.step():
            self._show_landing(event)
            self.position = _format_state(self.state)
        for selector in self.selectors.values():
            selector.revalidate()
        self._play_countdowns()
        if self.state.outcome:
            for side in self.fallen_castles:
                self.final_move = self._castle_landings.get(self.board.castle(side))
            self._end(self.state.outcome)
        elif self.state.clock % TICKS_PER_SECOND == 0:
            self.host.save()

    def _remember_landings(self) -> None:
        """Keep the flights that are about to land, in case one of them decides the match."""
        for flight in self.flights:
            if flight.end_tick <= self.state.clock + 1:
                self.final_move = FinalMove(flight, dict(self.pieces))
                stays = abs(flight.piece) >= abs(self.pieces.get(flight.target, 0))
                if stays and flight.target in map(self.board.castle, Side):
                    self._castle_landings[flight.target] = self.final_move

    def _play_countdowns(self) -> None:
        previous, self._countdowns = self._countdowns, self.state.countdowns()
        for side, seconds in self._countdowns.items():
            if seconds != previous.get(side):
                urgent = seconds <= _ALARM_SECONDS or side not in previous
                self.host.play(sounds.ALARM if urgent else sounds.FUSE)
            if side not in previous:
                self._react_to_gain(side.rival)
        damage = max((1 - self.castle_health(side) for side in self._countdowns), default=0)
        self.music_tempo = 1 + 0.5 * math.ceil(damage * _TEMPO_STEPS) / _TEMPO_STEPS

    def _performance(self) -> Performance:
        options, side, racer = self.match.options, self.match.side_of(1), self._racer
        health = self.castle_health(side)
        points = round(500 * health) + 20 * self.total_value(side)
        percent = racer.score_percent if racer else 100 * options.reflex
        level = self.name_of(side.rival) if racer else options.reflex.name.capitalize()
        unscored = "" if options.speeds == (MAX_SPEED, MAX_SPEED) else "The speeds were changed"
        minutes, seconds = divmod(self.state.clock // TICKS_PER_SECOND, 60)
        figures = [("Time", f"{minutes}:{seconds:02}")]
        if options.players == 1:
            figures.append(("Your castle", f"{math.floor(100 * health)}%"))
        stars = 1 + (health >= 0.5) + (health == 1)
        return Performance(
            Score(1, points * percent // 100, level), unscored, stars, tuple(figures)
        )


def _new_state(match: MatchRecord) -> SpeedState:
    """The state at the start of a match.

    A field such as `W=7` puts a piece on a castle, and one such as `W:60%` sets its damage.
    """
    start = notation.parse_position(match.fen)
    pieces = dict(start.pieces)
    for side, castle in notation.CASTLE_LETTERS.items():
        for letter, piece in notation.PIECE_BY_LETTER.items():
            if f"{castle}={letter}" in match.fen.split():
                pieces[start.board.castle(side)] = piece
    speeds = {side: match.options.speeds[match.player_of(side) - 1] for side in Side}
    state = SpeedState(start.board, pieces, speeds)
    for side in Side:
        if found := _DAMAGE_FIELDS[side].search(match.fen):
            state.damage[side] = MAX_DAMAGE * int(found[1]) // 100
    return state


def _format_state(state: SpeedState) -> str:
    """The pieces on the board as text. One on a castle follows as a field, such as `W=7`."""
    castles = {state.board.castle(side): letter for side, letter in notation.CASTLE_LETTERS.items()}
    ground = {square: piece for square, piece in state.pieces.items() if square not in castles}
    bombs = [
        f"{letter}={notation.LETTER_BY_PIECE[state.pieces[square]]}"
        for square, letter in castles.items()
        if square in state.pieces
    ]
    return " ".join([notation.format_rows(state.board, ground), "g", "speed", *bombs])
