"""The title screen, where the players, the level and the board are chosen."""

from collections.abc import Callable

from games.attacks import boards, menus
from games.attacks.rules import Position
from games.attacks.stage import Screen, Stage
from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import CLOSE, Menu, Option

RANDOM = "Random"


class Title(Screen):
    def __init__(self, stage: Stage, begin: Callable[[str | None], None]) -> None:
        """`begin` gets the board's name, or None for any."""
        super().__init__(stage)
        self.board_name = RANDOM
        self._boards = dict(boards.built_in()) | boards.kept(stage.host.store)
        self._begin = begin
        self.menu = Menu(stage.host.play, self._options(), x=26, y=198, width=290)

    @property
    def board(self) -> Position:
        """The one to show: each in turn, while none is chosen."""
        if self.board_name != RANDOM:
            return self._boards[self.board_name]
        starts = list(boards.built_in().values())
        return starts[self.stage.ticks // 50 % len(starts)]

    @property
    def uses_escape(self) -> bool:
        return False

    def handle(self, action: Action) -> None:
        choice = self.menu.handle(action)
        if choice is None or choice == CLOSE:
            return
        if choice.name == "start":
            self.close()
            self._begin(None if self.board_name == RANDOM else self.board_name)
        elif choice.name == "board":
            names = [RANDOM, *self._boards]
            self.board_name = names[(names.index(self.board_name) + choice.step) % len(names)]
        else:
            self.stage.table.change(menus.with_dial(self.stage.table.settings, choice))
        self.menu.options = self._options()

    def step(self, tick: Tick) -> None:
        self.menu.options = self._options()
        self.menu.step()

    def controls(self, player: int) -> Controls:
        return Controls(steer="Choose", fire="Select", point="Select")

    def _options(self) -> list[Option]:
        return [
            Option("start", "Start", note="Red moves first"),
            *menus.dials(self.stage.table.settings),
            Option("board", "Board", self.board_name),
        ]
