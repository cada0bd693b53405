"""The board editor."""

from collections.abc import Sequence
from enum import StrEnum

from games.kit import sounds as common
from games.kit.actions import Action, Button, DeviceKind, Digit, Key, Point, Press, Touch
from games.kit.colours import GREEN
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.menu import Choice, Option, cancels, confirms, step_of
from games.mind_strike import layout, sounds
from games.mind_strike.board import NOWHERE
from games.mind_strike.boards import BUILT_IN
from games.mind_strike.draft import Draft
from games.mind_strike.flow.cursor import Cursor
from games.mind_strike.flow.desk import Desk, Screen


class Tool(StrEnum):
    """What fire does, for those with no keys."""

    SQUARE = "Square"
    ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = "1", "2", "3", "4", "5", "6", "7"
    CASTLE = "Castle"
    ABANDON = "Quit"
    DONE = "Done"


TOOL_AREAS = [*layout.row_of(9, (14, 328, 306, 26)), *layout.row_of(2, (330, 328, 136, 26))]
_KEYS = {"space": Tool.SQUARE, "c": Tool.CASTLE, "return": Tool.DONE, "q": Tool.ABANDON}
_DIGITS = {**{n: Tool(str(n)) for n in range(1, 8)}, 8: Tool.CASTLE, 9: Tool.DONE, 0: Tool.SQUARE}
_PIECE_KEYS = dict.fromkeys(range(1, 8), "Piece")


class Editor(Screen):
    def __init__(self, desk: Desk, draft: Draft, number: int = 0) -> None:
        """`number` is that of the board being changed, if any."""
        super().__init__(desk)
        self.draft = draft
        self.number = number
        self.tool = Tool.SQUARE
        self.offered: Tool | None = None
        """The tool under the cursor, while back has opened the row of tools."""
        self.complaint = ""
        board = draft.shape.board
        self.grid = layout.fit(board, layout.EDITOR_AREA)
        start = board.at(board.width // 2 - 1, board.height // 2)
        self.cursor = Cursor(board, start if board.green_castle == NOWHERE else board.green_castle)

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            self._point(action)
        elif self.offered and not action.device.kind.types:
            self._choose_tool(action, self.offered)
        elif way := step_of(action):
            self.cursor.steer(way)
            self.host.play(common.STEP)
        elif isinstance(action, Key) and not action.repeat:
            tool = _KEYS.get(action.name) or _KEYS.get(action.text.lower())
            if tool:
                self._use(tool)
        elif isinstance(action, Digit) and action.device.kind is not DeviceKind.KEYPAD:
            if action.number < 8 or not action.device.kind.types:
                self._use(_DIGITS[action.number])
        elif isinstance(action, Press) and not action.device.kind.types:
            if action.button is Button.FIRE:
                self._use(self.tool)
            elif action.button is Button.BACK:
                self.offered, self.complaint = self.tool, ""
                self.host.play(common.CHOOSE)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        if self.desk.typing:
            self.offered = None
        self.cursor.step()

    def marquee(self) -> Show:
        return Show("EDIT")

    def options(self) -> Sequence[Option]:
        return Option(Tool.DONE, "Finish the board"), Option(Tool.ABANDON, "Abandon the board")

    def choose(self, choice: Choice) -> None:
        self._use(Tool(choice.name))

    def controls(self, player: int) -> Controls | None:
        if player != 1:
            return None
        if self.offered:
            return Controls(steer="Choose", fire="Select", back="Close", colour=GREEN)
        if self.desk.typing:
            keys = {"SPACE": "Square", "C": "Castle", "Q": "Quit"}
            return Controls("Cursor", "Done", digits=_PIECE_KEYS, keys=keys, colour=GREEN)
        fire = f"Put {self.tool}" if self.tool.isdecimal() else self.tool
        digits = {number: str(tool) for number, tool in _DIGITS.items()} | _PIECE_KEYS
        return Controls("Cursor", fire, "Tools", digits=digits, colour=GREEN)

    def _choose_tool(self, action: Action, offered: Tool) -> None:
        if cancels(action):
            self.offered = None
            self.host.play(common.BACK)
        elif confirms(action):
            self._take(offered)
        elif way := step_of(action):
            tools = list(Tool)
            self.offered = tools[(tools.index(offered) + (way[0] or way[1])) % len(tools)]
            self.host.play(common.STEP)

    def _point(self, point: Point) -> None:
        square = self.grid.under(point.x, point.y)
        index = layout.index_under(TOOL_AREAS, point.x, point.y)
        if square != NOWHERE:
            self.cursor.jump(square)
            if point.touch is Touch.DOWN:
                self._use(self.tool)
        elif index is not None and point.touch is Touch.DOWN:
            self._take(list(Tool)[index])

    def _take(self, tool: Tool) -> None:
        if tool in (Tool.DONE, Tool.ABANDON):
            self._use(tool)
        else:
            self.tool, self.offered, self.complaint = tool, None, ""
            self.host.play(common.CHANGE)

    def _use(self, tool: Tool) -> None:
        self.offered, self.complaint = None, ""
        try:
            self._apply(tool)
        except ValueError as error:
            self.complaint = str(error)
            self.host.play(common.REFUSE)

    def _apply(self, tool: Tool) -> None:
        square = self.cursor.square
        if tool is Tool.DONE:
            self._keep()
        elif tool is Tool.ABANDON:
            self.host.play(common.BACK)
            self.desk.close()
        else:
            if tool is Tool.SQUARE:
                self.draft.toggle(square)
            elif tool is Tool.CASTLE:
                self.draft.place_castle(square)
            else:
                self.draft.place_piece(square, int(tool))
            self.host.play(sounds.PLACE)
            self.host.save()

    def _keep(self) -> None:
        """A built-in board is never changed: the edit becomes a board of the player's own."""
        desk, start = self.desk, self.draft.finished()
        if not self.number or start != desk.board.start:
            own = self.number if self.number > BUILT_IN else None
            desk.show_board(desk.shelf.keep_board(start, own))
            desk.keep_options()
        self.host.play(common.START)
        desk.close()
