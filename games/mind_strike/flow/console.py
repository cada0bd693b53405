"""The title and the dialogue that sets up a game: typed, or through its menu."""

from collections.abc import Callable, Sequence

from games.kit import sounds as common
from games.kit.actions import Action, Button, Digit, Key, Press, Step
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.easing import ticks
from games.kit.menu import CLOSE, Choice, Menu, Option, confirms
from games.mind_strike.flow import command_menu
from games.mind_strike.flow.commands import Commands
from games.mind_strike.flow.desk import Desk, Screen
from games.mind_strike.flow.terminal import LONGEST_LINE, Page, Stage, Terminal
from games.mind_strike.flow.tuning import Tuning
from games.mind_strike.icons import LOGO
from games.mind_strike.options import Variant

TITLE_TICKS = ticks(6)
"""With no keyboard to answer it, the title gives way to DEMO after this."""
DEMO_TICKS = ticks(2)
_ERASERS = ("left", "down", "backspace")
_SWITCHES = {"select": "Select", "reset": "Reset"}
_MODIFIERS = ("shift", "ctl", "ctrl")


class Console(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.terminal = Terminal()
        self.menu: Menu | None = None
        self.commands = Commands(desk, self.terminal, self.open_menu)
        self._main = Menu(self.host.play, x=18, y=62, width=200, rows=11)

    def handle(self, action: Action) -> None:
        typed = isinstance(action, Key) and action.text.isalnum()
        if isinstance(action, Press) and action.button is Button.SELECT:
            self._choose(Choice("SELECT"))
        elif self.menu and not typed:
            if choice := self.menu.handle(action):
                self._choose(choice)
        elif isinstance(action, Key):
            self.menu = None
            self._key(action)
        elif not action.device.kind.types and _asks_for_menu(action):
            self.open_menu()
            self.host.play(common.CHOOSE)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        terminal, around = self.terminal, self.host.surroundings
        terminal.age += 1
        self.uses_escape = self.menu is not None
        if self.menu:
            self.menu.step()
        elif terminal.stage is Stage.DEMO and terminal.age % DEMO_TICKS == 0:
            self.commands.turn_board(1)
        elif terminal.stage is Stage.TITLE and terminal.age >= TITLE_TICKS:
            keyboard = any(device.kind.types for device in around.devices)
            if not keyboard and not around.priced:
                terminal.enter(Stage.DEMO)

    def open_menu(self) -> None:
        if self.terminal.stage is not Stage.PROMPT:
            self._main.select(0)
        self.terminal.enter(Stage.PROMPT)
        self.menu = self._main
        self.menu.options = command_menu.main_options(self.desk)

    def reset(self) -> None:
        self._choose(Choice("RESET"))

    def uncovered(self) -> None:
        self.terminal.enter(Stage.PROMPT)
        self.menu = None
        if not self.desk.typing:
            self.open_menu()

    def marquee(self) -> Show:
        if self.terminal.stage in (Stage.BOARD, Stage.DEMO):
            return Show(f"BOARD {self.desk.board.number}")
        return LOGO

    def options(self) -> Sequence[Option]:
        return () if self.menu else (Option("MENU", "Command menu"),)

    def choose(self, choice: Choice) -> None:
        self.open_menu()

    def controls(self, player: int) -> Controls | None:
        if player != 1:
            return None
        if self.menu:
            return Controls(steer="Choose", fire="Select", back="Close", point="Select")
        if self.terminal.stage in (Stage.TITLE, Stage.DEMO):
            return Controls(fire="Begin", point="Begin", switches=_SWITCHES)
        if not self.desk.typing:
            return Controls(steer="Menu", fire="Menu", back="Menu", switches=_SWITCHES)
        keys = {"←": "Erase"}
        if self.terminal.stage is Stage.BOARD:
            keys["SPACE"] = "Next board"
        return Controls(fire="Enter", point="Menu", keys=keys, switches=_SWITCHES)

    def _key(self, key: Key) -> None:
        terminal = self.terminal
        if any(modifier in key.name for modifier in _MODIFIERS):
            return
        if terminal.stage in (Stage.TITLE, Stage.DEMO):
            if not key.repeat:
                terminal.enter(Stage.GAME if terminal.stage is Stage.TITLE else Stage.PROMPT)
                self.host.play(common.CHOOSE)
        elif key.name in ("return", "keypad_enter"):
            if not key.repeat:
                line, terminal.line = terminal.line, ""
                self._attempt(lambda: self._enter(line))
        elif key.name in _ERASERS and not key.text:
            terminal.line = terminal.line[:-1]
            self.host.play(common.TYPE)
        elif key.text == " " and not terminal.line:
            if terminal.stage is Stage.BOARD:
                self.commands.turn_board(1)
            self.host.play(common.TYPE)
        elif key.text and key.text.isprintable():
            self._type(key.text)

    def _type(self, text: str) -> None:
        terminal = self.terminal
        if len(terminal.line) >= LONGEST_LINE:
            terminal.answer("The line is full", refused=True)
            self.host.play(common.REFUSE)
            return
        if not (text == " " and terminal.line.endswith(" ")):
            terminal.line += text.upper()
        self.host.play(common.TYPE)

    def _enter(self, line: str) -> str:
        terminal, words = self.terminal, line.split()
        if terminal.stage is Stage.GAME:
            self.commands.game(words)
            speed = self.desk.options.variant is Variant.SPEED
            terminal.enter(Stage.BOARD if speed else Stage.PLAYERS)
        elif terminal.stage is Stage.PLAYERS:
            self.commands.players(words)
            terminal.enter(Stage.BOARD)
        elif terminal.stage is Stage.BOARD and words:
            reply = self.commands.run(f"BOARD {line}" if words[0].isdecimal() else line)
            if terminal.stage is Stage.BOARD:
                terminal.stage = Stage.PROMPT
            return reply
        elif words:
            return self.commands.run(line)
        else:
            terminal.enter(Stage.PROMPT)
        return ""

    def _attempt(self, command: Callable[[], str]) -> None:
        try:
            self.terminal.answer(command())
        except ValueError as error:
            self.terminal.answer(str(error), refused=True)
            self.host.play(common.REFUSE)
        else:
            self.desk.keep_options()
            if self.desk.screen is self and not self.menu:
                self.host.play(common.CHOOSE)

    def _choose(self, choice: Choice) -> None:
        desk, terminal, main = self.desk, self.terminal, self._main
        if choice == CLOSE:
            self.menu = None if self.menu is main else main
        elif choice.name == command_menu.TUNE:
            desk.open(Tuning(desk))
        elif choice.name == command_menu.MINDS:
            minds = command_menu.kept_minds(desk)
            self.menu = Menu(self.host.play, minds, x=main.x, y=main.y, width=main.width, rows=11)
        else:
            lines = command_menu.lines_for(desk, choice)
            self._attempt(lambda: [self.commands.run(line) for line in lines][-1])
            main.options = command_menu.main_options(desk)
            at_prompt = terminal.stage is Stage.PROMPT and terminal.page is Page.BOARD
            self.menu = main if at_prompt else None


def _asks_for_menu(action: Action) -> bool:
    return confirms(action) or isinstance(action, Step | Digit | Press)
