"""The computer at Speed Strike. It has to carry its cursor to each square, as a person does."""

from games.kit.easing import ticks
from games.kit.host import Host
from games.kit.thinking import Answer
from games.mind_strike import reflex
from games.mind_strike.board import NOWHERE
from games.mind_strike.flow.hand import Hand
from games.mind_strike.moves import Move
from games.mind_strike.reflex import Reflex
from games.mind_strike.speed import Battle

_PRESS = ticks(0.15)


class Pilot:
    def __init__(self, host: Host, battle: Battle, hand: Hand, level: Reflex) -> None:
        self._host = host
        self._battle = battle
        self._hand = hand
        self._level = level
        self._plan: Move | None = None
        self._asked = False
        self._wait = level.pause

    def hear(self, answer: Answer | None) -> None:
        if answer and self._asked:
            self._asked = False
            self._plan = None if answer.value is None else answer.read(Move)
            self._wait = 0 if self._plan else self._level.pause

    def step(self) -> None:
        if self._wait:
            self._wait -= 1
        elif self._plan:
            self._carry_out(self._plan)
        elif not self._host.thinking:  # there is one thinker, even for two computers
            self._asked = True
            seed = self._host.random.getrandbits(32)
            self._host.think(reflex.think, self._battle.snapshot(), self._hand.side, seed)

    def _carry_out(self, move: Move) -> None:
        hand = self._hand
        goal = move.source if hand.active == NOWHERE else move.target
        if self._battle.refusal(hand.side, move):
            self._rest()
        elif hand.cursor.square != goal:
            hand.cursor.head_for(goal)
        elif hand.active == NOWHERE:
            hand.activate()
            self._wait = _PRESS
        else:
            hand.send(move.sent)
            self._rest()

    def _rest(self) -> None:
        self._hand.drop()
        self._plan, self._wait = None, self._level.pause
