"""The table of settings, for those who have no keyboard to type them on."""

from games.kit import sounds as common
from games.kit.actions import Action, Point, Step, Touch
from games.kit.cues import Controls
from games.kit.menu import cancels, confirms, step_of
from games.mind_strike import layout, mind
from games.mind_strike.flow.desk import Desk, Screen
from games.mind_strike.layout import Area
from games.mind_strike.mind import Setting

ROWS = 12
AMOUNTS = (-100, -10, -1, 1, 10, 100)
BUTTONS = layout.row_of(len(AMOUNTS) + 1, (16, 324, 448, 24))
"""One for each amount, and one that leaves."""
_RUSH = 10
"""After so many repeats a held stick counts ten times as fast."""

Cell = tuple[Setting, int]


def row_area(setting: Setting) -> Area:
    half, row = divmod(list(Setting).index(setting), ROWS)
    return 16 + 232 * half, 41 + 20 * row, 216, 20


def cell_area(setting: Setting, column: int) -> Area:
    left, top, _, height = row_area(setting)
    return (left + 144, top, 72, height) if column else (left + 96, top, 46, height)


CELLS = {(s, column): cell_area(s, column) for s in Setting for column in s.columns}


class Tuning(Screen):
    uses_escape = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.cell: Cell = (Setting.CAPTURE, 0)
        self.changing = False
        self._repeats = 0

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            self._point(action)
        elif cancels(action) and not self.changing:
            self._leave()
        elif confirms(action) or cancels(action):
            self.changing = not self.changing
            self.host.play(common.CHOOSE)
        elif (way := step_of(action)) and self.changing:
            self._repeats = self._repeats + 1 if isinstance(action, Step) and action.repeat else 0
            self._add((-way[1] or 10 * way[0]) * (10 if self._repeats > _RUSH else 1))
        elif way:
            self._select(self._beside(*way))

    def controls(self, player: int) -> Controls | None:
        if player != 1:
            return None
        if self.changing:
            return Controls(steer="More/less", fire="Done", back="Done", point="Change")
        return Controls(steer="Choose", fire="Change", back="Leave", point="Choose")

    def _beside(self, dx: int, dy: int) -> Cell:
        """The nearest cell that way, keeping to the row or column where it can."""
        left, top, *_ = CELLS[self.cell]

        def ahead(cell: Cell) -> int:
            return (CELLS[cell][1] - top) * dy if dy else (CELLS[cell][0] - left) * dx

        def cost(cell: Cell) -> int:
            across, down = abs(CELLS[cell][0] - left), abs(CELLS[cell][1] - top)
            return across + down * (4 if dy else 12)

        return min((cell for cell in CELLS if ahead(cell) > 0), key=cost, default=self.cell)

    def _point(self, point: Point) -> None:
        if point.touch is not Touch.DOWN:
            return
        button = layout.index_under(BUTTONS, point.x, point.y)
        if button == len(AMOUNTS):
            self._leave()
        elif button is not None:
            self._add(AMOUNTS[button])
        for cell, area in CELLS.items():
            if layout.inside(area, point.x, point.y):
                self._select(cell)

    def _select(self, cell: Cell) -> None:
        self.cell = cell
        self.host.play(common.STEP)

    def _add(self, amount: int) -> None:
        options, (setting, column) = self.desk.options, self.cell
        before = options.mind_of(options.current)
        after = mind.with_number(before, setting, column, before[setting][column] + amount)
        options.set_mind(after)
        self.desk.keep_options()
        self.host.play(common.REFUSE if after == before else common.CHANGE)

    def _leave(self) -> None:
        self.host.play(common.BACK)
        self.desk.close()
