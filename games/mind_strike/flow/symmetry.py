"""CREATE's first question: where the centre of the new board falls."""

from games.kit import sounds as common
from games.kit.actions import Action, Digit, Key, Point
from games.kit.cues import Controls
from games.kit.menu import cancels, confirms, step_of
from games.mind_strike import layout
from games.mind_strike.draft import SYMMETRIES, Draft
from games.mind_strike.flow.desk import Desk, Screen
from games.mind_strike.flow.editor import Editor

SYMMETRY_AREAS = layout.row_of(len(SYMMETRIES), (12, 80, 456, 200))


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
