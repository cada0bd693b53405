"""One player's hand: turns any device's actions into moves."""

from collections import deque
from typing import TYPE_CHECKING

from games.kit import sounds as common
from games.kit.actions import Action, Button, DeviceKind, Digit, Point, Press, Release, Touch
from games.kit.easing import ticks
from games.kit.menu import step_of
from games.mind_strike import layout, sounds
from games.mind_strike.board import NOWHERE, Side, Square
from games.mind_strike.flow.cursor import Cursor
from games.mind_strike.moves import Move

if TYPE_CHECKING:
    from games.mind_strike.flow.table import Table

ZOOM_HOME, ZOOM_RIVAL = 8, 9
HOLD = ticks(0.35)
"""Holding fire this long on a destination opens the picker."""
_MOST_CLICKS = 6


class Hand:
    def __init__(self, table: "Table", side: Side, *, paced: bool) -> None:
        self.side = side
        self.cursor = Cursor(table.board, max(0, table.board.castle(side)), paced=paced)
        self.active: Square = NOWHERE
        self.picked = 0
        """The value lit in the split picker, or 0 while that is closed."""
        self.has_keys = False
        """A hand controller has keys to split with, so its side button sends the whole piece."""
        self._table = table
        self._play = table.host.play
        self._held: int | None = None
        """How long fire has been down on a destination."""
        self._steered = False
        self._hover: Square | None = None
        self._clicks: deque[tuple[Square, Touch]] = deque()
        """A paced cursor has to get to a click before it counts."""

    @property
    def largest(self) -> int:
        """The most that the active piece can send to the cursor."""
        if self.active == NOWHERE:
            return 0
        return self._table.reach(self.active).get(self.cursor.square, 0)

    @property
    def at_home(self) -> bool:
        return self.cursor.square == self._table.board.castle(self.side)

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            self._point(action)
        elif way := step_of(action):
            self._steer(way)
        elif isinstance(action, Digit) and action.device.kind is not DeviceKind.KEYPAD:
            self._digit(action.number)
        elif isinstance(action, Press) and action.button is Button.FIRE:
            self.has_keys = action.device.kind is DeviceKind.HAND
            self._press()
        elif isinstance(action, Release) and action.button is Button.FIRE:
            self._release()
        elif isinstance(action, Press) and action.button is Button.BACK:
            self._back()

    def step(self) -> None:
        self.check()
        if self._held is not None:
            self._held += 1
            if self._held == HOLD and self.largest > 1:
                self.picked, self._steered = self.largest, False
                self._play(common.CHANGE)
        self._follow_pointer()
        self.cursor.step()

    def check(self) -> None:
        """In Speed Strike the board changes under a hand."""
        if self.active != NOWHERE and self._table.pieces.get(self.active, 0) * self.side <= 0:
            self.drop()
        if self.picked:
            self.picked = min(self.picked, self.largest)

    def activate(self) -> None:
        if reason := self._table.cannot_activate(self.side, self.cursor.square):
            self._table.refuse(self.side, reason)
        else:
            self.active = self.cursor.square
            self._table.hush(self.side)
            self._play(sounds.ACTIVATE)

    def send(self, value: int) -> None:
        move = Move(self.active, self.cursor.square, value)
        self.picked, self._held = 0, None
        if reason := self._table.refusal(self.side, move):
            hint = f". Send a {self.largest}" if 0 < self.largest < value else ""
            self._table.refuse(self.side, reason + hint)
        else:
            self.drop()
            self._table.hush(self.side)
            self._table.send(self.side, move)

    def drop(self) -> None:
        self.active, self.picked, self._held = NOWHERE, 0, None

    def let_go(self) -> None:
        """After a pause nothing is still held."""
        self._held = None
        self._clicks.clear()

    def _press(self) -> None:
        if self.picked:
            self.send(self.picked)
        elif self.active == NOWHERE:
            self.activate()
        elif self.active == self.cursor.square:
            self._back()
        elif self.has_keys:
            self.send(abs(self._table.pieces[self.active]))
        elif self.largest:
            self._held = 0
        else:
            self.send(1)  # refused, and for the reason that holds for every part

    def _release(self) -> None:
        if self._held is None:
            return
        self._held = None
        if not self.picked:
            self.send(self.largest or 1)
        elif self._steered:
            self.send(self.picked)

    def _back(self) -> None:
        if self.picked:
            self.picked, self._held = 0, None
            self._play(common.BACK)
        elif self.active != NOWHERE:
            self.drop()
            self._play(sounds.DEACTIVATE)
        else:
            self._zoom(self.side.rival if self.at_home else self.side)

    def _digit(self, number: int) -> None:
        if number in (ZOOM_HOME, ZOOM_RIVAL):
            self._zoom(self.side if number == ZOOM_HOME else self.side.rival)
        elif number and self.active == NOWHERE:
            self._table.refuse(self.side, "Activate a piece first")
        elif number:
            self.send(number)

    def _zoom(self, side: Side) -> None:
        self.picked, self._held, self._hover = 0, None, None
        self.cursor.jump(self._table.board.castle(side))
        self._play(sounds.ZOOM)

    def _steer(self, way: tuple[int, int]) -> None:
        if self.picked:
            self._pick(self.picked + (way[0] or -way[1]))
            return
        self._release()  # a quick player steers on before the button is up
        before, self._hover = self.cursor.square, None
        self.cursor.steer(way)
        if self.cursor.square != before:
            self._play(common.STEP)

    def _pick(self, value: int) -> None:
        if value != self.picked and 1 <= value <= self.largest:
            self.picked, self._steered = value, True
            self._play(common.STEP)

    def _point(self, point: Point) -> None:
        if self.picked:
            self._point_at_picker(point)
            return
        square = self._table.grid.under(point.x, point.y)
        if square != NOWHERE:
            self._hover = square
        if point.touch is Touch.UP or (point.touch is Touch.DOWN and square != NOWHERE):
            self._clicks.append((square, point.touch))
        if len(self._clicks) > _MOST_CLICKS:
            self._clicks.popleft()
        self._follow_pointer()

    def _point_at_picker(self, point: Point) -> None:
        boxes = self._table.grid.picker(self.cursor.square, self.largest)
        index = layout.index_under(boxes, point.x, point.y)
        if index is not None:
            self._steered = True
            self._pick(index + 1)
        if point.touch is Touch.UP:
            self._release()
        elif point.touch is Touch.DOWN and index is None:
            self._back()
        elif point.touch is Touch.DOWN:
            self.send(self.picked)

    def _follow_pointer(self) -> None:
        while self._clicks:
            square, touch = self._clicks[0]
            if touch is Touch.UP:
                self._release()
            else:
                self.cursor.head_for(square)
                if self.cursor.square != square:
                    return
                self.has_keys = False
                self._press()
            self._clicks.popleft()
        if self._hover is not None and self._held is None and not self.picked:
            self.cursor.head_for(self._hover)
