"""A person making a move: by dragging, or by picking a piece and then placing it."""

from games.attacks import sounds
from games.attacks.cursor import Cursor
from games.attacks.layout import square_under
from games.attacks.rules import Cell, Move, Side
from games.attacks.squares import distance, members, place_of, square_at
from games.attacks.stage import Stage
from games.kit import sounds as common
from games.kit.actions import Action, Point, Touch
from games.kit.menu import confirms, step_of


class Hand:
    def __init__(self, stage: Stage) -> None:
        self.picked: int | None = None
        self.dragging = False
        self._stage = stage
        self._table = stage.table
        self._picked_anew = False
        self._cursors: dict[Side, Cursor] = {}

    @property
    def side(self) -> Side:
        """Whose cursor is in use. A lone player keeps theirs while the computer thinks."""
        people = self._table.settings.people
        if self._table.computer_is_moving and len(people) == 1:
            return people[0]
        return self._table.position.turn

    @property
    def cursor(self) -> Cursor:
        return self._cursors[self.side]

    def reset(self) -> None:
        """Start each side's cursor on its topmost piece."""
        self.let_go()
        for side in Side:
            pieces = members(self._table.position.pieces(side))
            first = min(pieces, key=lambda s: place_of(s)[::-1], default=square_at(3, 3))
            self._cursors[side] = Cursor(first)

    def let_go(self) -> None:
        self.picked, self.dragging = None, False

    def put_back(self) -> None:
        self.let_go()
        self._stage.host.play(sounds.PUT_BACK)

    def step(self) -> None:
        self.cursor.step()
        if self._table.computer_is_moving:
            self.let_go()

    def handle(self, action: Action) -> None:
        if not self._has_the_turn(action):
            if confirms(action):
                self._stage.notice.refuse(f"It is {self.side.title()}'s turn")
        elif isinstance(action, Point):
            self._point(action)
        elif confirms(action):
            self._choose(self.cursor.square)
        elif step_of(action) and self.cursor.steer(action):
            self._stage.host.play(common.STEP)

    def _has_the_turn(self, action: Action) -> bool:
        if self._table.settings.computers:
            return True
        return self._stage.host.may_act(action, 1 if self.side is Side.RED else 2)

    def _point(self, point: Point) -> None:
        square = square_under(point.x, point.y)
        if square is not None:
            self.cursor.go_to(square)
        if point.touch is Touch.DOWN and square is not None:
            self._picked_anew = square != self.picked
            if self._picked_anew:
                self._choose(square)
            self.dragging = self.picked == square
        elif point.touch is Touch.UP and self.dragging:
            self._drop(square)

    def _drop(self, square: int | None) -> None:
        """A click leaves the piece picked, for those who find dragging a trackball hard."""
        self.dragging = False
        if square is None or (square == self.picked and not self._picked_anew):
            self.put_back()
        elif self.picked is not None and square != self.picked:
            self._place(self.picked, square)
            self.let_go()

    def _choose(self, square: int) -> None:
        position = self._table.position
        if self._table.computer_is_moving:
            self._stage.notice.refuse("Wait: the computer is moving")
        elif square == self.picked:
            self.put_back()
        elif position.cell(square) is Cell(position.turn):
            self._pick(square)
        elif self.picked is None:
            self._stage.notice.refuse(f"First pick a {position.turn} piece")
        else:
            self._place(self.picked, square)

    def _pick(self, square: int) -> None:
        if self._table.position.targets(square):
            self.picked = square
            self._stage.notice.clear()
            self._stage.host.play(sounds.PICK)
        else:
            self._stage.notice.refuse("That piece has nowhere to go")

    def _place(self, source: int, target: int) -> None:
        cell = self._table.position.cell(target)
        if cell is not Cell.EMPTY:
            state = "blocked" if cell is Cell.BLOCK else "taken"
            self._stage.notice.refuse(f"That square is {state}")
        elif distance(source, target) > 2:
            self._stage.notice.refuse("Too far: two squares at most")
        else:
            self.let_go()
            move = Move(source if distance(source, target) == 2 else target, target)
            self._table.move(move, source)
