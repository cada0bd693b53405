"""The screen that edits the strategy settings without a keyboard."""

from functools import cache

from games.kit import sounds as kit_sounds
from games.kit.actions import Action, Point, Step, Touch
from games.kit.cues import Controls
from games.kit.menu import cancels, confirms, step_of
from games.mind_strike.ai import strategy
from games.mind_strike.ai.strategy import Setting
from games.mind_strike.flow import layout
from games.mind_strike.flow.context import ContextScreen, GameContext
from games.mind_strike.flow.layout import Area

ROWS = 12
AMOUNTS = (-100, -10, -1, 1, 10, 100)
BUTTON_AREAS = layout.split_area(len(AMOUNTS) + 1, (16, 324, 448, 24))
"""One button for each of `AMOUNTS`, then the Done button."""
_FAST_AFTER_REPEATS = 10
"""After this many repeats, a held stick changes a number ten times as fast."""

Cell = tuple[Setting, int]
"""A setting and one of its columns."""


@cache
def row_area(setting: Setting) -> Area:
    half, row = divmod(list(Setting).index(setting), ROWS)
    return 16 + 232 * half, 41 + 20 * row, 216, 20


def cell_area(setting: Setting, column: int) -> Area:
    left, top, _, height = row_area(setting)
    return (left + 144, top, 72, height) if column else (left + 96, top, 46, height)


CELL_AREAS = {(s, column): cell_area(s, column) for s in Setting for column in s.columns}


class SettingsScreen(ContextScreen):
    """The SHOW table, with a cursor. Fire switches between choosing a number and editing it."""

    uses_escape = True

    def __init__(self, context: GameContext) -> None:
        super().__init__(context)
        self.cell: Cell = (Setting.CAPTURE, 0)
        self.editing = False
        self._repeats = 0

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            self._handle_pointer(action)
        elif cancels(action) and not self.editing:
            self.cancel()
        elif confirms(action) or cancels(action):
            self.editing = not self.editing
            self.host.play(kit_sounds.CHOOSE)
        elif (direction := step_of(action)) and self.editing:
            self._repeats = self._repeats + 1 if isinstance(action, Step) and action.repeat else 0
            factor = 10 if self._repeats > _FAST_AFTER_REPEATS else 1
            self._add((-direction[1] or 10 * direction[0]) * factor)
        elif direction:
            self._select(self._nearest_cell(*direction))

    def controls(self, player: int) -> Controls | None:
        if player != 1:
            return None
        if self.editing:
            return Controls(steer="More/less", fire="Done", back="Done", point="Change")
        return Controls(steer="Choose", fire="Change", back="Back", point="Choose")

    def _nearest_cell(self, dx: int, dy: int) -> Cell:
        """The nearest cell in a direction, preferring the same row or column."""
        left, top, *_ = CELL_AREAS[self.cell]

        def ahead(cell: Cell) -> int:
            return (CELL_AREAS[cell][1] - top) * dy if dy else (CELL_AREAS[cell][0] - left) * dx

        def cost(cell: Cell) -> int:
            across, down = abs(CELL_AREAS[cell][0] - left), abs(CELL_AREAS[cell][1] - top)
            return across + down * (4 if dy else 12)

        return min((cell for cell in CELL_AREAS if ahead(cell) > 0), key=cost, default=self.cell)

    def _handle_pointer(self, point: Point) -> None:
        if point.touch is not Touch.DOWN:
            return
        button = layout.index_under(BUTTON_AREAS, point.x, point.y)
        if button == len(AMOUNTS):
            self.cancel()
        elif button is not None:
            self._add(AMOUNTS[button])
        for cell, area in CELL_AREAS.items():
            if layout.inside(area, point.x, point.y):
                self._select(cell)

    def _select(self, cell: Cell) -> None:
        self.cell = cell
        self.host.play(kit_sounds.STEP)

    def _add(self, amount: int) -> None:
        options, (setting, column) = self.context.options, self.cell
        before = options.selected_mind
        after = strategy.with_number(before, setting, column, before[setting][column] + amount)
        options.set_mind(after)
        self.context.save_options()
        self.host.play(kit_sounds.REFUSE if after == before else kit_sounds.CHANGE)
