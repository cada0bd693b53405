"""The board editor."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from games.attacks.flow import sounds
from games.attacks.flow.context import AttacksScreen, GameContext
from games.attacks.flow.dialogs import Dialog, OnChoice, confirm
from games.attacks.flow.layout import BRUSHES, inside, square_under
from games.attacks.flow.menu_bar import MenuBar
from games.attacks.flow.menus import MenuSet
from games.attacks.flow.move_input import steer
from games.attacks.flow.name_entry import NameEntryScreen
from games.attacks.flow.theme import GOLD
from games.attacks.rules import boards
from games.attacks.rules.position import Cell, Position, Side
from games.attacks.rules.squares import ALL, coordinates, square_at
from games.kit import sounds as common
from games.kit.actions import Action, Button, Point, Press, Touch
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.menu import CLOSE, Choice, Option, cancels, confirms
from games.kit.screens import BoardCursor

EDITED_BOARD_NAME = "Your board"
_DIGITS = {2: Cell.EMPTY, 4: Cell.RED, 5: Cell.BLOCK, 6: Cell.BLUE}


class EditorScreen(AttacksScreen):
    """Edits a copy of the current position, `draft`, and saves, opens and deletes boards."""

    def __init__(self, context: GameContext, on_exit: Callable[[Position, str], bool]) -> None:
        """`on_exit` gets a changed board and its name, and returns whether the editor may close."""
        super().__init__(context)
        self.original = self.draft = self.state.position
        self.brush = Cell.EMPTY
        self._store = self.host.store
        self.cursor = BoardCursor(square_at(3, 3), coordinates)
        shortcuts = {digit: f"build:{cell}" for digit, cell in _DIGITS.items()}
        self.bar = MenuBar(context, self._menus, shortcuts | {8: "exit"})
        self._on_exit = on_exit
        self._painting = False

    @property
    def uses_escape(self) -> bool:
        return self.bar.menu is not None

    def handle(self, action: Action) -> None:
        if self.bar.wants(action):
            self._painting = False
            if name := self.bar.handle(action, "Build"):
                self.command(name)
        elif cancels(action):
            self.host.pause()
        elif isinstance(action, Point):
            self._handle_pointer(action)
        elif confirms(action):
            self._build()
        elif isinstance(action, Press) and action.button is Button.BUTTON3:
            self._select_brush(self._brush_after(1))
        elif steer(self.cursor, action):
            self.host.play(common.STEP)

    def step(self, tick: Tick) -> None:
        self._painting &= not tick.resumed
        self.bar.step()
        self.cursor.step()

    def controls(self, player: int) -> Controls:
        digits = {digit: cell.title() for digit, cell in _DIGITS.items()} | {8: "Exit"}
        return Controls(
            steer="Move",
            fire="Build",
            back="Pause",
            point="Build",
            digits={0: "Menus"} | ({} if self.context.has_keypad(player) else digits),
            keys={"M": "Menus", "K": "Keep", "O": "Open", "X": "Exit"},
            title="Editor",
            colour=GOLD,
        )

    def marquee(self) -> Show:
        return Show("EDIT BOARD", GOLD)

    def options(self) -> list[Option]:
        return [
            Option("build", "Build", self.brush.title(), note="The kind of square that you place"),
            Option("menus", "Editor menus", note="Keep, open or clear a board"),
            Option("exit", "Exit edit mode", note="Play on this board"),
        ]

    def choose(self, choice: Choice) -> bool:
        if choice.name == "build":
            self.brush = self._brush_after(choice.step)
        elif choice.name == "menus":
            self.bar.open("Build")
        else:
            self.command(choice.name)
        return choice.name != "build"

    def command(self, name: str) -> None:
        match name.split(":"):
            case ["build", cell]:
                self._select_brush(Cell(cell))
            case ["turn", side]:
                self.draft = replace(self.draft, turn=Side(side))
            case ["cancel"]:
                self._replace_all(self.original)
            case ["all", cell]:
                blocks = ALL if cell == Cell.BLOCK else 0
                self._replace_all(replace(self.draft, red=0, blue=0, blocks=blocks))
            case ["keep"]:
                self.screens.open(NameEntryScreen(self.context, self._free_name(), self._save_as))
            case ["open"]:
                self._ask_for_board("Open a board", boards.all_boards(self._store), self._open)
            case ["delete"]:
                self._ask_for_board("Delete a board", boards.saved(self._store), self._delete)
            case ["exit"]:
                if self.draft == self.original or self._on_exit(self.as_start, self.board_name):
                    self.screens.close()

    @property
    def as_start(self) -> Position:
        """The draft as the first position of a game."""
        return replace(self.draft, quiet_plies=0, move_number=1)

    @property
    def board_name(self) -> str:
        """The name of the saved or built-in board that the draft equals, or a general one."""
        known = boards.all_boards(self._store).items()
        return next((name for name, board in known if board == self.as_start), EDITED_BOARD_NAME)

    def _menus(self) -> MenuSet:
        none_saved = "" if boards.any_saved(self._store) else "No board has been kept"
        return {
            "Project": (
                Option("exit", "Exit Edit Mode", shortcut="X", note="Play on this board"),
                Option("keep", "Keep Board…", shortcut="K", note="Store it under a name"),
                Option("open", "Open Board…", shortcut="O", note="A kept or a built-in one"),
                Option("delete", "Delete Board…", refusal=none_saved),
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

    def _handle_pointer(self, point: Point) -> None:
        square = square_under(point.x, point.y)
        if point.touch is not Touch.MOVE:
            self._painting = point.touch is Touch.DOWN and square is not None
        if square is not None:
            self.cursor.move_to(square)
            differs = self.draft.cell(square) is not self.brush
            if self._painting and (differs or point.touch is Touch.DOWN):
                self._build()
        for cell, area in BRUSHES.items():
            if point.touch is Touch.DOWN and inside(area, point.x, point.y):
                self._select_brush(cell)

    def _build(self) -> None:
        if self.draft.cell(self.cursor.square) is self.brush:
            what = "a block" if self.brush is Cell.BLOCK else self.brush
            self.notice.refuse(f"That square is {what} already")
        else:
            self.draft = self.draft.with_cell(self.cursor.square, self.brush)
            self.notice.clear()
            self.host.play(sounds.BUILD)

    def _brush_after(self, steps: int) -> Cell:
        return list(Cell)[(list(Cell).index(self.brush) + steps) % len(Cell)]

    def _select_brush(self, cell: Cell) -> None:
        self.brush = cell
        self.host.play(sounds.PICK)

    def _replace_all(self, board: Position) -> None:
        self.draft = board
        self.host.play(sounds.SWEEP)

    def _free_name(self) -> str:
        saved = boards.saved(self._store)
        return next(name for n in count(1) if (name := f"BOARD {n}") not in saved)

    def _save_as(self, name: str) -> None:
        def save() -> None:
            boards.save(self._store, name, self.as_start)
            self.notice.show(f"Kept as {name}", common.CHOOSE)

        if name in boards.saved(self._store):
            yes = Option("replace", "Replace it", note=name)
            confirm(self.context, "That name is taken", yes, "Leave it", save)
        else:
            save()

    def _ask_for_board(self, title: str, names: Iterable[str], on_choice: OnChoice) -> None:
        options = [*(Option(name, name) for name in names), Option(CLOSE.name, "Cancel")]
        self.screens.open(Dialog(self.context, title, options, on_choice))

    def _open(self, name: str) -> None:
        self._replace_all(boards.all_boards(self._store)[name])

    def _delete(self, name: str) -> None:
        def delete() -> None:
            boards.delete(self._store, name)
            self.notice.show(f"Deleted {name}", sounds.SWEEP)

        yes = Option("delete", "Delete it", note=name)
        confirm(self.context, "Delete this board?", yes, "Keep it", delete)
