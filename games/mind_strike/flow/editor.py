"""The board editor, and the choice of symmetry for a new board."""

from collections.abc import Sequence
from enum import StrEnum

from games.kit import sounds as kit_sounds
from games.kit.actions import Action, Button, DeviceKind, Digit, Key, Point, Press, Release, Touch
from games.kit.colours import GREEN
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.menu import Choice, Option, cancels, confirms, step_of
from games.kit.screens import BoardCursor
from games.mind_strike.flow import layout, sounds
from games.mind_strike.flow.confirmation import Confirmation
from games.mind_strike.flow.context import ContextScreen, GameContext
from games.mind_strike.flow.move_selector import HOLD_TICKS
from games.mind_strike.rules import built_in_boards
from games.mind_strike.rules.board import NO_SQUARE
from games.mind_strike.rules.draft import SYMMETRIES, BoardDraft


class Tool(StrEnum):
    """An action on the editor's toolbar. Its value is its label."""

    SQUARE = "Square"
    ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = "1", "2", "3", "4", "5", "6", "7"
    CASTLE = "Castle"
    ABANDON = "Quit"
    DONE = "Done"


TOOL_AREAS = [*layout.split_area(9, (14, 328, 306, 26)), *layout.split_area(2, (330, 328, 136, 26))]
_TOOL_BY_KEY = {"space": Tool.SQUARE, "c": Tool.CASTLE, "return": Tool.DONE, "q": Tool.ABANDON}
_TOOL_BY_DIGIT = {n: Tool(str(n)) for n in range(1, 8)}
_TOOL_BY_DIGIT |= {8: Tool.CASTLE, 9: Tool.DONE, 0: Tool.SQUARE}
_PIECE_LABELS = dict.fromkeys(range(1, 8), "Piece")


class EditorScreen(ContextScreen):
    """Edits a draft. `number` is that of the board being changed, or 0 for a new one."""

    digits_commit = True

    def __init__(self, context: GameContext, draft: BoardDraft, number: int = 0) -> None:
        super().__init__(context)
        self.draft = draft
        self.number = number
        self.tool = Tool.SQUARE
        self.highlighted: Tool | None = None
        """The highlighted tool while the toolbar has the focus, and otherwise None."""
        self.error = ""
        self._held_ticks: int | None = None
        """How long fire has been down. A tap uses the tool, and holding it opens the toolbar."""
        board = draft.position.board
        self.grid = layout.fit_grid(board, layout.EDITOR_AREA)
        start = board.square_at(board.width // 2 - 1, board.height // 2)
        castle = board.green_castle
        self.cursor = BoardCursor(start if castle == NO_SQUARE else castle, board.coords)

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            self._handle_pointer(action)
        elif self.highlighted and not action.device.kind.types:
            self._handle_toolbar(action, self.highlighted)
        elif direction := step_of(action):
            self._release_fire()
            self.cursor.move_to(self.grid.board.neighbour(self.cursor.square, *direction))
            self.host.play(kit_sounds.STEP)
        elif isinstance(action, Key) and not action.repeat:
            tool = _TOOL_BY_KEY.get(action.name) or _TOOL_BY_KEY.get(action.text.lower())
            if tool is Tool.ABANDON and action.text != "Q":
                self._ask_to_abandon()
            elif tool:
                self._try_tool(tool)
        elif isinstance(action, Digit) and action.device.kind is not DeviceKind.KEYPAD:
            if action.number < 8 or not action.device.kind.types:
                self._try_tool(_TOOL_BY_DIGIT[action.number])
        elif isinstance(action, Press | Release):
            self._handle_button(action)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        if self._held_ticks is not None:
            self._held_ticks = None if tick.resumed else self._held_ticks + 1
        if self._held_ticks == HOLD_TICKS:
            self._open_toolbar()
        if self.context.using_keyboard:
            self.highlighted = None
        self.cursor.step()

    def marquee(self) -> Show:
        return Show("EDIT")

    def options(self) -> Sequence[Option]:
        tools = [] if self.context.using_keyboard else [Option("tools", "Choose a tool")]
        return (
            *tools,
            Option(Tool.DONE, "Finish the board"),
            Option(Tool.ABANDON, "Abandon the board"),
        )

    def choose(self, choice: Choice) -> bool:
        if choice.name == "tools":
            self._open_toolbar()
        else:
            self._try_tool(Tool(choice.name))
        return True

    def controls(self, player: int) -> Controls | None:
        if player != 1:
            return None
        if self.highlighted:
            return Controls(steer="Choose", fire="Select", back="Back", colour=GREEN)
        if self.context.using_keyboard:
            keys = {"SPACE": "Square", "C": "Castle", "Q": "Quit"}
            return Controls("Cursor", "Done", digits=_PIECE_LABELS, keys=keys, colour=GREEN)
        fire = f"Put {self.tool}" if self.tool.isdecimal() else self.tool
        digits = {number: str(tool) for number, tool in _TOOL_BY_DIGIT.items()} | _PIECE_LABELS
        return Controls("Cursor", fire, "Pause", digits=digits, colour=GREEN)

    def _handle_button(self, action: Press | Release) -> None:
        if action.button is Button.BACK and isinstance(action, Press):
            self.host.pause()
        elif action.button is Button.FIRE and not action.device.kind.types:
            self._release_fire()
            self._held_ticks = 0 if isinstance(action, Press) else None

    def _release_fire(self) -> None:
        if self._held_ticks is not None:
            self._held_ticks = None
            self._try_tool(self.tool)

    def _open_toolbar(self) -> None:
        self.highlighted, self.error, self._held_ticks = self.tool, "", None
        self.host.play(kit_sounds.CHOOSE)

    def _handle_toolbar(self, action: Action, highlighted: Tool) -> None:
        if cancels(action):
            self.highlighted = None
            self.host.play(kit_sounds.BACK)
        elif confirms(action):
            self._select_tool(highlighted)
        elif direction := step_of(action):
            tools = list(Tool)
            index = tools.index(highlighted) + (direction[0] or direction[1])
            self.highlighted = tools[index % len(tools)]
            self.host.play(kit_sounds.STEP)

    def _handle_pointer(self, point: Point) -> None:
        square = self.grid.square_under(point.x, point.y)
        index = layout.index_under(TOOL_AREAS, point.x, point.y)
        if square != NO_SQUARE:
            self.cursor.move_to(square)
            if point.touch is Touch.DOWN:
                self._try_tool(self.tool)
        elif index is not None and point.touch is Touch.DOWN:
            self._select_tool(list(Tool)[index])

    def _select_tool(self, tool: Tool) -> None:
        if tool in (Tool.DONE, Tool.ABANDON):
            self._try_tool(tool)
        else:
            self.tool, self.highlighted, self.error = tool, None, ""
            self.host.play(kit_sounds.CHANGE)

    def _ask_to_abandon(self) -> None:
        question = Confirmation(self.context, "Abandon this board?", "The changes will be lost.")
        question.ask(self.cancel)

    def _try_tool(self, tool: Tool) -> None:
        self.highlighted, self.error = None, ""
        try:
            self._apply_tool(tool)
        except ValueError as error:
            self.error = str(error)
            self.host.play(kit_sounds.REFUSE)

    def _apply_tool(self, tool: Tool) -> None:
        square = self.cursor.square
        if tool is Tool.DONE:
            self._save_board()
        elif tool is Tool.ABANDON:
            self.cancel()
        else:
            if tool is Tool.SQUARE:
                self.draft.toggle(square)
            elif tool is Tool.CASTLE:
                self.draft.place_castle(square)
            else:
                self.draft.place_piece(square, int(tool))
            self.host.play(sounds.PLACE)
            self.host.save()

    def _save_board(self) -> None:
        """Store the board and close. An edit of a built-in board is stored as a new board."""
        context, start = self.context, self.draft.finish()
        if not self.number or start != context.board.start:
            replacing = self.number if self.number > built_in_boards.BOARD_COUNT else None
            context.show_board(context.user_content.save_board(start, replacing))
            context.save_options()
        self.host.play(kit_sounds.START)
        context.screens.close()


SYMMETRY_AREAS = layout.split_area(len(SYMMETRIES), (12, 80, 456, 200))


class SymmetryScreen(ContextScreen):
    """The CREATE command's question: where the centre of the new board is."""

    uses_escape = True

    def __init__(self, context: GameContext) -> None:
        super().__init__(context)
        self.symmetry = 1
        self.error = ""

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            index = layout.index_under(SYMMETRY_AREAS, action.x, action.y)
            if index is None:
                return
            self._select(index + 1)
        if direction := step_of(action):
            self._select((self.symmetry - 1 + (direction[0] or direction[1])) % len(SYMMETRIES) + 1)
        elif isinstance(action, Digit) and action.number in SYMMETRIES:
            self._select(action.number)
        elif isinstance(action, Digit):
            self.error = f"The symmetry is a number from 1 to 4, not {action.number}"
            self.host.play(kit_sounds.REFUSE)
        elif cancels(action) or (isinstance(action, Key) and action.name == "q"):
            self.cancel()
        elif confirms(action):
            self.host.play(kit_sounds.CHOOSE)
            self.context.screens[-1] = EditorScreen(self.context, BoardDraft.blank(self.symmetry))

    def controls(self, player: int) -> Controls | None:
        if player != 1:
            return None
        digits = dict.fromkeys(SYMMETRIES, "Choose")
        return Controls(steer="Choose", fire="Create", back="Back", point="Create", digits=digits)

    def _select(self, symmetry: int) -> None:
        self.error = ""
        if symmetry != self.symmetry:
            self.symmetry = symmetry
            self.host.play(kit_sounds.STEP)
