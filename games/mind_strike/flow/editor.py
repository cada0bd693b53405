"""EDIT and CREATE."""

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
from games.mind_strike.draft import SYMMETRIES, Draft
from games.mind_strike.flow.cursor import Cursor
from games.mind_strike.flow.desk import Desk, Screen


class Tool(StrEnum):
    """What fire does, for those with no keys. Back takes the next."""

    SQUARE = "Square"
    ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = "1", "2", "3", "4", "5", "6", "7"
    CASTLE = "Castle"
    ABANDON = "Quit"
    DONE = "Done"


TOOL_AREAS = [*layout.row_of(9, (14, 328, 306, 26)), *layout.row_of(2, (330, 328, 136, 26))]
SYMMETRY_AREAS = layout.row_of(len(SYMMETRIES), (12, 80, 456, 200))
_KEYS = {"space": Tool.SQUARE, "c": Tool.CASTLE, "return": Tool.DONE, "q": Tool.ABANDON}
_DIGITS = {**{n: Tool(str(n)) for n in range(1, 8)}, 8: Tool.CASTLE, 9: Tool.DONE, 0: Tool.SQUARE}


class Editor(Screen):
    def __init__(self, desk: Desk, draft: Draft, number: int = 0) -> None:
        """`number` is that of the board being changed, if any."""
        super().__init__(desk)
        self.draft = draft
        self.number = number
        self.tool = Tool.SQUARE
        self.complaint = ""
        board = draft.shape.board
        self.grid = layout.fit(board, layout.EDITOR_AREA)
        start = board.at(board.width // 2 - 1, board.height // 2)
        self.cursor = Cursor(board, start if board.green_castle == NOWHERE else board.green_castle)

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            self._point(action)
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
                tools = list(Tool)
                self._take(tools[(tools.index(self.tool) + 1) % len(tools)])

    def step(self, tick: Tick) -> None:
        super().step(tick)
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
        return Controls(
            steer="Cursor",
            fire=f"Put {self.tool}" if self.tool.isdecimal() else self.tool,
            back="Next tool",
            point="Use tool",
            digits={number: str(tool) for number, tool in _DIGITS.items()},
            keys={"SPACE": "Square", "1-7": "Piece", "C": "Castle", "RETURN": "Done", "Q": "Quit"},
            colour=GREEN,
        )

    def _point(self, point: Point) -> None:
        square = self.grid.under(point.x, point.y)
        index = layout.index_under(TOOL_AREAS, point.x, point.y)
        if square != NOWHERE:
            self.cursor.jump(square)
            if point.touch is Touch.DOWN:
                self._use(self.tool)
        elif index is not None and point.touch is Touch.DOWN:
            tool = list(Tool)[index]
            (self._use if tool in (Tool.DONE, Tool.ABANDON) else self._take)(tool)

    def _take(self, tool: Tool) -> None:
        self.tool, self.complaint = tool, ""
        self.host.play(common.CHANGE)

    def _use(self, tool: Tool) -> None:
        self.complaint = ""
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


class SymmetryChooser(Screen):
    uses_escape = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.symmetry = 1
        self.complaint = ""

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            index = layout.index_under(SYMMETRY_AREAS, action.x, action.y)
            if index is None:
                return
            self._select(index + 1)
        if way := step_of(action):
            self._select((self.symmetry - 1 + (way[0] or way[1])) % len(SYMMETRIES) + 1)
        elif isinstance(action, Digit) and action.number in SYMMETRIES:
            self._select(action.number)
        elif isinstance(action, Digit):
            self.complaint = f"The symmetry is a number from 1 to 4, not {action.number}"
            self.host.play(common.REFUSE)
        elif cancels(action) or (isinstance(action, Key) and action.name == "q"):
            self.host.play(common.BACK)
            self.desk.close()
        elif confirms(action):
            self.host.play(common.CHOOSE)
            self.desk.screens[-1] = Editor(self.desk, Draft.blank(self.symmetry))

    def controls(self, player: int) -> Controls | None:
        if player != 1:
            return None
        digits = dict.fromkeys(SYMMETRIES, "Choose")
        return Controls(steer="Choose", fire="Create", back="Leave", point="Create", digits=digits)

    def _select(self, symmetry: int) -> None:
        self.complaint = ""
        if symmetry != self.symmetry:
            self.symmetry = symmetry
            self.host.play(common.STEP)
