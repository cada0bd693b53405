"""The board editor."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from games.attacks import boards, sounds
from games.attacks.cursor import Cursor
from games.attacks.dialogs import Dialog, confirm
from games.attacks.layout import BRUSHES, inside, square_under
from games.attacks.menubar import MenuBar, Strip
from games.attacks.naming import Naming
from games.attacks.palette import GOLD
from games.attacks.rules import Cell, Position, Side
from games.attacks.squares import ALL, square_at
from games.attacks.stage import Screen, Stage
from games.kit import sounds as common
from games.kit.actions import Action, Button, Point, Press, Touch
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import CLOSE, Option, confirms

EDITED = "Your board"
_DIGITS = {2: Cell.EMPTY, 4: Cell.RED, 5: Cell.BLOCK, 6: Cell.BLUE}


class Editor(Screen):
    def __init__(self, stage: Stage, changed: Callable[[Position, str], bool]) -> None:
        """`changed` gets the board and its name on exit, and says whether play can go on."""
        super().__init__(stage)
        self.entry = self.draft = stage.table.position
        self.brush = Cell.EMPTY
        self._store = stage.host.store
        self.cursor = Cursor(square_at(3, 3))
        shortcuts = {digit: f"build:{cell}" for digit, cell in _DIGITS.items()}
        self.bar = MenuBar(stage, self._strip, shortcuts | {8: "exit"})
        self._changed = changed
        self._painting = False

    @property
    def uses_escape(self) -> bool:
        return self.bar.menu is not None

    def handle(self, action: Action) -> None:
        if self.bar.takes(action):
            self._painting = False
            if name := self.bar.handle(action, "Build"):
                self.command(name)
        elif isinstance(action, Point):
            self._point(action)
        elif confirms(action):
            self._build()
        elif isinstance(action, Press) and action.button is Button.BUTTON3:
            cells = list(Cell)
            self._take_brush(cells[(cells.index(self.brush) + 1) % len(cells)])
        elif self.cursor.steer(action):
            self.stage.host.play(common.STEP)

    def step(self, tick: Tick) -> None:
        self._painting &= not tick.resumed
        self.bar.step()
        self.cursor.step()

    def controls(self, player: int) -> Controls:
        digits = {digit: cell.title() for digit, cell in _DIGITS.items()} | {8: "Exit"}
        return Controls(
            steer="Move",
            fire="Build",
            back="Menus",
            point="Build",
            digits={0: "Menus"} | ({} if self.stage.holds_keypad(player) else digits),
            keys={"M": "Menus", "K": "Keep", "O": "Open", "X": "Exit"},
            title="Editor",
            colour=GOLD,
        )

    def command(self, name: str) -> None:
        match name.split(":"):
            case ["build", cell]:
                self._take_brush(Cell(cell))
            case ["turn", side]:
                self.draft = replace(self.draft, turn=Side(side))
            case ["cancel"]:
                self._replace_all(self.entry)
            case ["all", cell]:
                blocks = ALL if cell == Cell.BLOCK else 0
                self._replace_all(replace(self.draft, red=0, blue=0, blocks=blocks))
            case ["keep"]:
                self.stage.open(Naming(self.stage, self._suggestion(), self._keep))
            case ["open"]:
                self._list("Open a board", boards.every(self._store), self._open)
            case ["delete"]:
                self._list("Delete a board", boards.kept(self._store), self._delete)
            case ["exit"]:
                if self.draft == self.entry or self._changed(self._fresh, self._name or EDITED):
                    self.close()

    @property
    def _fresh(self) -> Position:
        return replace(self.draft, quiet=0, number=1)

    @property
    def _name(self) -> str | None:
        known = boards.every(self._store).items()
        return next((name for name, board in known if board == self._fresh), None)

    def _strip(self) -> Strip:
        none_kept = "" if boards.any_kept(self._store) else "No board has been kept"
        return {
            "Project": (
                Option("exit", "Exit Edit Mode", shortcut="X", note="Play on this board"),
                Option("keep", "Keep Board…", shortcut="K", note="Store it under a name"),
                Option("open", "Open Board…", shortcut="O", note="A kept or a built-in one"),
                Option("delete", "Delete Board…", refusal=none_kept),
            ),
            "Player": [
                Option(f"turn:{side}", f"{side.title()} to Move", checked=side is self.draft.turn)
                for side in Side
            ],
            "Build": [
                Option(f"build:{cell}", cell.title(), checked=cell is self.brush) for cell in Cell
            ],
            "Major": (
                Option("cancel", "Cancel All", note="The board as it was when editing began"),
                Option(f"all:{Cell.EMPTY}", "All Empty"),
                Option(f"all:{Cell.BLOCK}", "All Blocks"),
            ),
        }

    def _point(self, point: Point) -> None:
        square = square_under(point.x, point.y)
        if point.touch is not Touch.MOVE:
            self._painting = point.touch is Touch.DOWN and square is not None
        if square is not None:
            self.cursor.go_to(square)
            fresh = self.draft.cell(square) is not self.brush
            if self._painting and (fresh or point.touch is Touch.DOWN):
                self._build()
        for cell, area in BRUSHES.items():
            if point.touch is Touch.DOWN and inside(area, point.x, point.y):
                self._take_brush(cell)

    def _build(self) -> None:
        if self.draft.cell(self.cursor.square) is self.brush:
            what = "a block" if self.brush is Cell.BLOCK else self.brush
            self.stage.notice.refuse(f"That square is {what} already")
        else:
            self.draft = self.draft.with_cell(self.cursor.square, self.brush)
            self.stage.notice.clear()
            self.stage.host.play(sounds.BUILD)

    def _take_brush(self, cell: Cell) -> None:
        self.brush = cell
        self.stage.host.play(sounds.PICK)

    def _replace_all(self, board: Position) -> None:
        self.draft = board
        self.stage.host.play(sounds.SWEEP)

    def _suggestion(self) -> str:
        taken = boards.kept(self._store)
        return next(name for n in count(1) if (name := f"BOARD {n}") not in taken)

    def _keep(self, name: str) -> None:
        def keep() -> None:
            boards.keep(self._store, name, self._fresh)
            self.stage.notice.say(f"Kept as {name}", common.CHOOSE)

        if name in boards.kept(self._store):
            yes = Option("replace", "Replace it", note=name)
            confirm(self.stage, "That name is taken", yes, "Leave it", keep)
        else:
            keep()

    def _list(self, title: str, names: Iterable[str], chosen: Callable[[str], None]) -> None:
        options = [*(Option(name, name) for name in names), Option(CLOSE.name, "Cancel")]
        self.stage.open(Dialog(self.stage, title, options, chosen))

    def _open(self, name: str) -> None:
        self._replace_all(boards.every(self._store)[name])

    def _delete(self, name: str) -> None:
        def delete() -> None:
            boards.forget(self._store, name)
            self.stage.notice.say(f"Deleted {name}", sounds.SWEEP)

        yes = Option("delete", "Delete it", note=name)
        confirm(self.stage, "Delete this board?", yes, "Keep it", delete)
