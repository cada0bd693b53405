"""How a player enters a move: by dragging, or by picking a piece and then placing it."""

from games.attacks.flow import sounds
from games.attacks.flow.context import GameContext
from games.attacks.flow.layout import square_under
from games.attacks.rules.history import origin_of
from games.attacks.rules.position import Cell, Move, Side
from games.attacks.rules.squares import SIZE, coordinates, distance, square_at, squares_in
from games.kit import sounds as common
from games.kit.actions import Action, Point, Touch
from games.kit.contract import Tick
from games.kit.menu import confirms, step_of
from games.kit.screens import BoardCursor


def steer(cursor: BoardCursor, action: Action) -> bool:
    """Move a cursor as an action directs, stopping at the edge. Return whether it moved."""
    (column, row), (dx, dy) = coordinates(cursor.square), step_of(action) or (0, 0)
    column, row = max(0, min(SIZE - 1, column + dx)), max(0, min(SIZE - 1, row + dy))
    return cursor.move_to(square_at(column, row))


class MoveInput:
    """Each side's cursor, and the piece that is picked up. It plays the move when complete."""

    def __init__(self, context: GameContext) -> None:
        self.picked: int | None = None
        self.dragging = False
        self._host, self._notice, self._state = context.host, context.notice, context.state
        self._newly_picked = False
        self._followed_hint: Move | None = None
        self._cursors: dict[Side, BoardCursor] = {}

    @property
    def side(self) -> Side:
        """Whose cursor is in use. A single player keeps theirs while the computer thinks."""
        humans = self._state.settings.humans
        if self._state.computer_is_moving and len(humans) == 1:
            return humans[0]
        return self._state.position.turn

    @property
    def cursor(self) -> BoardCursor:
        return self._cursors[self.side]

    def reset(self) -> None:
        """Start each side's cursor on its topmost piece."""
        self.release()
        for side in Side:
            pieces = squares_in(self._state.position.pieces(side))
            first = min(pieces, key=lambda s: coordinates(s)[::-1], default=square_at(3, 3))
            self._cursors[side] = BoardCursor(first, coordinates)

    def release(self) -> None:
        """Forget the picked piece, with no sound."""
        self.picked, self.dragging = None, False

    def put_back(self) -> None:
        self.release()
        self._host.play(sounds.PUT_BACK)

    def cancel_or_pause(self) -> None:
        """What BACK does on the board."""
        if self.picked is None:
            self._host.pause()
        else:
            self.put_back()

    def step(self, tick: Tick) -> None:
        if (hint := self._state.hint) and hint != self._followed_hint and self.picked is None:
            self.cursor.move_to(origin_of(hint, self._state.position))
        self._followed_hint = hint
        self.cursor.step()
        if self._state.computer_is_moving or (tick.resumed and self.dragging):
            self.release()

    def handle(self, action: Action) -> None:
        if not self._may_move(action):
            if confirms(action):
                self._notice.refuse(f"It is {self.side.title()}'s turn")
        elif isinstance(action, Point):
            self._handle_pointer(action)
        elif confirms(action):
            self._select_square(self.cursor.square)
        elif steer(self.cursor, action):
            self._host.play(common.STEP)

    def _may_move(self, action: Action) -> bool:
        if self._state.settings.computers:
            return True
        return self._host.may_act(action, self._state.settings.humans.index(self.side) + 1)

    def _handle_pointer(self, point: Point) -> None:
        square = square_under(point.x, point.y)
        if square is not None:
            self.cursor.move_to(square)
        if point.touch is Touch.DOWN and square is not None:
            self._newly_picked = square != self.picked
            if self._newly_picked:
                self._select_square(square)
            self.dragging = self.picked == square
        elif point.touch is Touch.UP and self.dragging:
            self._drop(square)

    def _drop(self, square: int | None) -> None:
        """End a drag. A plain click leaves the piece picked, since a trackball is hard to drag."""
        self.dragging = False
        if square is None or (square == self.picked and not self._newly_picked):
            self.put_back()
        elif self.picked is not None and square != self.picked:
            self._place(self.picked, square)
            self.release()

    def _select_square(self, square: int) -> None:
        position = self._state.position
        if self._state.computer_is_moving:
            self._notice.refuse("Wait: the computer is moving")
        elif square == self.picked:
            self.put_back()
        elif position.cell(square) is Cell(position.turn):
            self._pick(square)
        elif self.picked is None:
            self._notice.refuse(f"First pick a {position.turn} piece")
        else:
            self._place(self.picked, square)

    def _pick(self, square: int) -> None:
        if self._state.position.targets(square):
            self.picked = square
            self._notice.clear()
            self._host.play(sounds.PICK)
        else:
            self._notice.refuse("That piece has nowhere to go")

    def _place(self, source: int, target: int) -> None:
        cell = self._state.position.cell(target)
        if cell is not Cell.EMPTY:
            state = "blocked" if cell is Cell.BLOCK else "taken"
            self._notice.refuse(f"That square is {state}")
        elif distance(source, target) > 2:
            self._notice.refuse("Too far: two squares at most")
        else:
            self.release()
            move = Move(source if distance(source, target) == 2 else target, target)
            self._state.move(move, source)
