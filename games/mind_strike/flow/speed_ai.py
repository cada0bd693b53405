"""Plays the AI's side in Speed Strike."""

from games.kit.easing import ticks
from games.kit.host import Host
from games.kit.thinking import Answer
from games.mind_strike.ai import speed_moves
from games.mind_strike.flow.move_selector import MoveSelector
from games.mind_strike.rules.board import NO_SQUARE
from games.mind_strike.rules.moves import Move
from games.mind_strike.rules.speed_strike import SpeedState

PRESS_DELAY_TICKS = ticks(0.15)


class SpeedAi:
    """Asks for a move, then makes it by moving its cursor to each square, as a person must."""

    def __init__(
        self,
        host: Host,
        state: SpeedState,
        selector: MoveSelector,
        pause_ticks: int,
        aimless_percent: int,
    ) -> None:
        self._host = host
        self._state = state
        self._selector = selector
        self._pause_ticks = pause_ticks
        self._aimless_percent = aimless_percent
        self._planned_move: Move | None = None
        self._awaiting_answer = False
        self._wait_ticks = pause_ticks

    def receive(self, answer: Answer | None) -> None:
        """Take this tick's answer from the worker, if this AI asked for it."""
        if answer and self._awaiting_answer:
            self._awaiting_answer = False
            self._planned_move = None if answer.value is None else answer.read(Move)
            self._wait_ticks = 0 if self._planned_move else self._pause_ticks

    def step(self) -> None:
        if self._wait_ticks:
            self._wait_ticks -= 1
        elif self._planned_move:
            self._step_move(self._planned_move)
        elif not self._host.thinking:  # two AIs have to share the one worker
            self._awaiting_answer = True
            seed = self._host.random.getrandbits(32)
            snapshot, side = self._state.snapshot(), self._selector.side
            self._host.think(speed_moves.think, snapshot, side, seed, self._aimless_percent)

    def _step_move(self, move: Move) -> None:
        selector = self._selector
        goal = move.source if selector.active == NO_SQUARE else move.target
        if self._state.why_illegal(selector.side, move):
            self._pause()
        elif selector.cursor.square != goal:
            selector.cursor.move_towards(goal)
        elif selector.active == NO_SQUARE:
            selector.activate()
            self._wait_ticks = PRESS_DELAY_TICKS
        else:
            selector.send(move.sent)
            self._pause()

    def _pause(self) -> None:
        self._selector.deactivate()
        self._planned_move, self._wait_ticks = None, self._pause_ticks
