"""The base classes of the game's menus."""

from abc import ABC, abstractmethod

from games.kit.actions import Action, Button, Key, Press
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import CLOSE, Choice, Menu, Option
from games.mind_strike.flow.commands import CommandInterpreter, Page, Stage
from games.mind_strike.flow.context import ContextScreen, GameContext


class MenuScreen(ContextScreen, ABC):
    """A column of options on the left, beside a picture."""

    title = ""
    top = 56
    """The y of the first row."""
    row_height = 22
    uses_escape = True

    def __init__(self, context: GameContext) -> None:
        super().__init__(context)
        self.menu = Menu(self.host.play, self.rows(), x=16, y=self.top, width=222, rows=11)
        self.menu.row_height = self.row_height

    @abstractmethod
    def rows(self) -> list[Option]:
        """The options as they stand now."""

    @abstractmethod
    def pick(self, choice: Choice) -> None:
        """Act on one of `rows`."""

    @property
    def is_outermost(self) -> bool:
        """Whether there is nothing to go back to, so that BACK pauses."""
        return False

    def handle(self, action: Action) -> None:
        if (choice := self.menu.handle(action)) is None:
            return
        if choice != CLOSE:
            self.pick(choice)
            self.menu.options = self.rows()
        elif self.is_outermost:
            self.host.pause()
        else:
            self.context.screens.close()

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.menu.step()

    def on_uncovered(self) -> None:
        self.menu.options = self.rows()

    def controls(self, player: int) -> Controls | None:
        back = "Pause" if self.is_outermost else "Back"
        card = Controls(steer="Choose", fire="Select", back=back, point="Select")
        return card if player == 1 else None


class CommandMenu(MenuScreen):
    """A menu over the typed dialogue. Typing a letter goes back to the prompt."""

    def __init__(self, context: GameContext, commands: CommandInterpreter) -> None:
        self.commands = commands
        commands.prompt.set_reply("")
        super().__init__(context)

    def handle(self, action: Action) -> None:
        if isinstance(action, Press) and action.button is Button.SELECT:
            self.run("SELECT")
        elif isinstance(action, Key) and action.text.isalnum():
            del self.context.screens[1:]
            self.commands.prompt.go_to(Stage.PROMPT)
            self.context.screens.top.handle(action)
        else:
            super().handle(action)

    def run(self, *lines: str) -> None:
        """Run commands, and make way for the dialogue if they leave something to see there."""
        commands, screens = self.commands, self.context.screens
        commands.attempt(lambda: [commands.run(line) for line in lines][-1])
        self.menu.options = self.rows()
        if commands.prompt.stage is not Stage.PROMPT or commands.prompt.page is not Page.BOARD:
            commands.hidden_menus = [] if commands.prompt.stage is Stage.TITLE else screens[1:]
            del screens[1:]
