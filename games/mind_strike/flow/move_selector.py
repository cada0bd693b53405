"""Turns one player's input, from any device, into moves."""

from collections import deque
from typing import Protocol

from games.kit import sounds as kit_sounds
from games.kit.actions import Action, Button, DeviceKind, Digit, Point, Press, Release, Touch
from games.kit.easing import ticks
from games.kit.host import Host
from games.kit.menu import step_of
from games.kit.screens import BoardCursor, Notice
from games.mind_strike.flow import layout, sounds
from games.mind_strike.rules.board import NO_SQUARE, Board, Side, Square
from games.mind_strike.rules.moves import Landing, Move, land
from games.mind_strike.rules.position import Position
from games.mind_strike.rules.speed_strike import SpeedState

ZOOM_HOME, ZOOM_RIVAL = 8, 9
HOLD_TICKS = ticks(0.35)
"""Holding fire for this long on a destination opens the split picker."""
_MAX_QUEUED_CLICKS = 6
CURSOR_STEP_TICKS = ticks(0.1)
"""Ten squares a second, which is the repeat rate of a held stick or disc."""

GameState = Position | SpeedState


class PacedCursor(BoardCursor):
    """A board cursor that, if `paced`, follows a mouse or the AI no faster than a stick."""

    def __init__(self, board: Board, square: Square, *, paced: bool) -> None:
        super().__init__(square, board.coords)
        self._board = board
        self._paced = paced
        self._goal = square
        self._wait_ticks = 0

    def jump(self, square: Square) -> bool:
        """Go to a square at once. Return False if it was already there."""
        self._goal = square
        return self.move_to(square)

    def move_towards(self, square: Square) -> None:
        """Go to a square: one step at a time if paced, and otherwise at once."""
        self._goal = square
        if not self._paced:
            self.move_to(square)

    def step(self) -> None:
        self._wait_ticks = max(0, self._wait_ticks - 1)
        if not self._wait_ticks and self._goal != self.square:
            pairs = zip(*map(self._board.coords, (self.square, self._goal)), strict=True)
            direction = ((goal > here) - (goal < here) for here, goal in pairs)
            self.move_to(self._board.neighbour(self.square, *direction))
            self._wait_ticks = CURSOR_STEP_TICKS
        super().step()


class MoveReceiver(Protocol):
    """What a `MoveSelector` needs from the play screen."""

    host: Host
    state: GameState
    board: Board
    grid: layout.Grid
    pieces: dict[Square, int]
    notices: dict[Side, Notice]

    def why_not_activatable(self, side: Side, square: Square) -> str:
        """Why a side cannot activate the piece on a square, or "" if it can."""

    def why_illegal(self, side: Side, move: Move) -> str:
        """Why a side cannot make a move, or "" if it can."""

    def refuse(self, side: Side, reason: str) -> None:
        """Tell a side why its action was refused."""

    def send(self, move: Move) -> None:
        """Make a legal move."""


class MoveSelector:
    """One side's cursor, activated piece and split picker."""

    def __init__(self, screen: MoveReceiver, side: Side, *, paced: bool) -> None:
        self.side = side
        self.cursor = PacedCursor(screen.board, max(0, screen.board.castle(side)), paced=paced)
        self.active: Square = NO_SQUARE
        """The square of the activated piece, or `NO_SQUARE`."""
        self.split_value = 0
        """The value selected in the split picker, or 0 while that is closed."""
        self.has_keypad = False
        """A hand controller splits with its keypad, so its side button sends the whole piece."""
        self.pointer: tuple[int, int] | None = None
        """Where the mouse last was."""
        self.is_dragging = False
        """The mouse button went down on the active piece, and is still down."""
        self._click_cancels = False
        self._screen = screen
        self._play = screen.host.play
        self._held_ticks: int | None = None
        """How long fire has been held on a destination, or None if it is not held."""
        self._picker_used = False
        self._hover: Square | None = None
        self._clicks: deque[tuple[Square, Touch]] = deque()
        """Mouse clicks that are waiting for a paced cursor to reach them."""

    @property
    def max_sendable(self) -> int:
        """The largest value that the active piece can send to the cursor's square, or 0."""
        if self.active == NO_SQUARE:
            return 0
        return self._screen.state.destinations(self.active).get(self.cursor.square, 0)

    def landing_of(self, value: int) -> Landing:
        """What would happen to a value that was sent to the cursor's square now."""
        return land(value * self.side, self._screen.pieces.get(self.cursor.square, 0))[0]

    @property
    def needs_second_press(self) -> bool:
        """Whether fire would open the picker, because the part that it sends would be lost."""
        if self.split_value or self.has_keypad or not self.max_sendable:
            return False
        return self.landing_of(self.max_sendable) is Landing.LOST

    @property
    def at_home(self) -> bool:
        return self.cursor.square == self._screen.board.castle(self.side)

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            self._handle_pointer(action)
        elif direction := step_of(action):
            self._steer(direction)
        elif isinstance(action, Digit) and action.device.kind is not DeviceKind.KEYPAD:
            self._handle_digit(action.number)
        elif isinstance(action, Press) and action.button is Button.FIRE:
            self.has_keypad = action.device.kind is DeviceKind.HAND
            self._press()
        elif isinstance(action, Release) and action.button is Button.FIRE:
            self._release()
        elif isinstance(action, Press) and action.button is Button.BACK:
            self._back()

    def step(self) -> None:
        self.revalidate()
        if self._held_ticks is not None:
            self._held_ticks += 1
            if self._held_ticks == HOLD_TICKS and self.max_sendable > 1:
                self._open_picker()
        self._follow_pointer()
        self.cursor.step()

    def revalidate(self) -> None:
        """Adjust the selection to the board, which in Speed Strike can change at any time."""
        if self.active != NO_SQUARE and self._screen.pieces.get(self.active, 0) * self.side <= 0:
            self.deactivate()
        if self.split_value:
            self.split_value = min(self.split_value, self.max_sendable)

    def activate(self) -> None:
        if reason := self._screen.why_not_activatable(self.side, self.cursor.square):
            self._screen.refuse(self.side, reason)
        else:
            self.active = self.cursor.square
            self._screen.notices[self.side].clear()
            self._play(sounds.ACTIVATE)

    def send(self, value: int) -> None:
        """Send `value` from the active piece to the cursor's square, or show why it cannot go."""
        move = Move(self.active, self.cursor.square, value)
        self.split_value, self._held_ticks = 0, None
        if reason := self._screen.why_illegal(self.side, move):
            hint = f". Send a {self.max_sendable}" if 0 < self.max_sendable < value else ""
            self._screen.refuse(self.side, reason + hint)
        else:
            self.deactivate()
            self._screen.notices[self.side].clear()
            self._screen.send(move)

    def deactivate(self) -> None:
        self.active, self.split_value, self._held_ticks = NO_SQUARE, 0, None
        self.is_dragging = False

    def release_buttons(self) -> None:
        """Forget held buttons and queued clicks, because a release may be missed during a pause."""
        self._held_ticks, self.is_dragging = None, False
        self._clicks.clear()

    def _open_picker(self) -> None:
        """Select the largest part, or the dink if that part would only be lost."""
        is_lost = self.landing_of(self.max_sendable) is Landing.LOST
        can_dink = is_lost and self.landing_of(1) is Landing.DINKED
        self.split_value, self._picker_used = 1 if can_dink else self.max_sendable, False
        self._play(sounds.WARNING if is_lost else kit_sounds.CHANGE)

    def _press(self) -> None:
        if self.split_value:
            self.send(self.split_value)
        elif self.active == NO_SQUARE:
            self.activate()
        elif self.active == self.cursor.square:
            self._back()
        elif self.has_keypad:
            self.send(abs(self._screen.pieces[self.active]))
        elif self.max_sendable:
            self._held_ticks = 0
        elif self._screen.pieces.get(self.cursor.square, 0) * self.side > 0:
            self.activate()
        else:
            self.send(1)  # refused, with a reason that applies to every split too

    def _release(self) -> None:
        if self._held_ticks is None:
            return
        self._held_ticks = None
        if self.split_value:
            if self._picker_used:
                self.send(self.split_value)
        elif self.needs_second_press:
            self._open_picker()
        else:
            self.send(self.max_sendable or 1)

    def _back(self) -> None:
        if self.split_value:
            self.split_value, self._held_ticks = 0, None
            self._play(kit_sounds.BACK)
        elif self.active != NO_SQUARE:
            self.deactivate()
            self._play(sounds.DEACTIVATE)
        else:
            self._zoom(self.side.rival if self.at_home else self.side)

    def _handle_digit(self, number: int) -> None:
        if number in (ZOOM_HOME, ZOOM_RIVAL):
            self._zoom(self.side if number == ZOOM_HOME else self.side.rival)
        elif number and self.active == NO_SQUARE:
            self._screen.refuse(self.side, "Pick up a piece first")
        elif number:
            self.send(number)

    def _zoom(self, side: Side) -> None:
        self.split_value, self._held_ticks, self._hover = 0, None, None
        self.cursor.jump(self._screen.board.castle(side))
        self._play(sounds.ZOOM)

    def _steer(self, direction: tuple[int, int]) -> None:
        if self.split_value:
            self._set_split_value(self.split_value + (direction[0] or -direction[1]))
            return
        self._release()  # a fast player moves on before releasing the button
        self._hover = None
        if not self.split_value and self.cursor.jump(
            self._screen.board.neighbour(self.cursor.square, *direction)
        ):
            self._play(kit_sounds.STEP)

    def _set_split_value(self, value: int) -> None:
        if value != self.split_value and 1 <= value <= self.max_sendable:
            self.split_value, self._picker_used = value, True
            self._play(kit_sounds.STEP)

    def _handle_pointer(self, point: Point) -> None:
        self.pointer = point.x, point.y
        if self.split_value:
            self._handle_picker_pointer(point)
            return
        square = self._screen.grid.square_under(point.x, point.y)
        if square != NO_SQUARE:
            self._hover = square
        if point.touch is Touch.UP or (point.touch is Touch.DOWN and square != NO_SQUARE):
            self._clicks.append((square, point.touch))
        if len(self._clicks) > _MAX_QUEUED_CLICKS:
            self._clicks.popleft()
        self._follow_pointer()

    def _handle_picker_pointer(self, point: Point) -> None:
        boxes = self._screen.grid.picker_boxes(self.cursor.square, self.max_sendable)
        index = layout.index_under(boxes, point.x, point.y)
        if index is not None:
            self._picker_used = True
            self._set_split_value(index + 1)
        if point.touch is Touch.UP:
            self._release()
        elif point.touch is Touch.DOWN and index is None:
            self._back()
        elif point.touch is Touch.DOWN:
            self.send(self.split_value)

    def _follow_pointer(self) -> None:
        while self._clicks:
            square, touch = self._clicks[0]
            is_drop = touch is Touch.UP and self.is_dragging and square != NO_SQUARE
            if touch is Touch.DOWN or is_drop:
                self.cursor.move_towards(square)
                if self.cursor.square != square:
                    return
            self._clicks.popleft()
            self.has_keypad = self.is_dragging = False
            if touch is Touch.DOWN:
                self._click()
            elif is_drop and (square != self.active or self._click_cancels):
                self._press()
            if touch is Touch.UP:
                self._release()
        if self._hover is not None and self._held_ticks is None and not self.split_value:
            self.cursor.move_towards(self._hover)

    def _click(self) -> None:
        """A click on the active piece cancels it only when released, since it may begin a drag."""
        self._click_cancels = self.cursor.square == self.active
        if not self._click_cancels:
            self._press()
        self.is_dragging = self.cursor.square == self.active
