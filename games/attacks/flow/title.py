"""The title screen, and the set-up screen for choosing the players, the level and the board."""

from collections.abc import Callable

from games.attacks.flow import menus, rivals
from games.attacks.flow.context import AttacksScreen, GameContext
from games.attacks.flow.theme import LOGO
from games.attacks.rules import boards
from games.attacks.rules.position import Position
from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.menu import CLOSE, Choice, Menu, Option, cancels
from games.kit.screens import MENU_CONTROLS

RANDOM = "Random"
OTHER_GAMES = (
    Option("two", "Two players", note="Play a friend, on a board drawn at random"),
    Option("tutorial", "Tutorial", note="Learn by playing five moves"),
    Option("custom", "Custom game", note="Choose the players, the level and the board"),
)
"""The alternatives to a rival, on the title and on the ladder."""


class TitleScreen(AttacksScreen):
    """The game's first menu."""

    def __init__(self, context: GameContext, on_choice: Callable[[Choice], None]) -> None:
        super().__init__(context)
        self._on_choice = on_choice
        ladder, progress = rivals.ladder(), self.host.progress
        self.next_rival = rival = ladder.next_rival(progress)
        beaten = sum(bool(ladder.stars(progress, each)) for each in ladder)
        options = (
            Option("play", f"Play {rival.name}", note=rival.style),
            Option("rivals", "Choose a rival", note=f"{beaten} of {len(ladder.rivals)} beaten"),
            *OTHER_GAMES,
        )
        self.menu = Menu(self.host.play, options, x=26, y=194, width=290)

    def marquee(self) -> Show:
        return LOGO

    def handle(self, action: Action) -> None:
        if cancels(action):
            self.host.pause()
        elif choice := self.menu.handle(action):
            self._on_choice(choice)

    def step(self, tick: Tick) -> None:
        self.menu.step()

    def controls(self, player: int) -> Controls:
        return Controls(steer="Choose", fire="Select", back="Pause", point="Select")


class SetUpScreen(AttacksScreen):
    """The set-up menu. `on_start` is called with the board's name, or None for a random one."""

    uses_escape = True

    def __init__(self, context: GameContext, on_start: Callable[[str | None], None]) -> None:
        super().__init__(context)
        self.board_name = RANDOM
        self._boards = dict(boards.built_in()) | boards.saved(self.host.store)
        self._on_start = on_start
        self.menu = Menu(self.host.play, self._menu_options(), x=26, y=194, width=290)

    @property
    def board(self) -> Position:
        """The board to preview. While the choice is Random, it cycles through the built-in ones."""
        if self.board_name != RANDOM:
            return self._boards[self.board_name]
        starts = list(boards.built_in().values())
        return starts[self.context.ticks // 50 % len(starts)]

    def marquee(self) -> Show:
        return LOGO

    def handle(self, action: Action) -> None:
        choice = self.menu.handle(action)
        if choice is None:
            return
        if choice == CLOSE:
            self.screens.close()
        elif choice.name == "start":
            self._on_start(None if self.board_name == RANDOM else self.board_name)
        elif choice.name == "board":
            names = [RANDOM, *self._boards]
            self.board_name = names[(names.index(self.board_name) + choice.step) % len(names)]
        else:
            self.state.change_settings(menus.with_setting(self.state.settings, choice))
        self.menu.options = self._menu_options()

    def step(self, tick: Tick) -> None:
        self.menu.options = self._menu_options()
        self.menu.step()

    def controls(self, player: int) -> Controls:
        return MENU_CONTROLS

    def _menu_options(self) -> list[Option]:
        return [
            Option("start", "Start", note="Red moves first"),
            *menus.setting_options(self.state.settings),
            Option("board", "Board", self.board_name),
        ]
