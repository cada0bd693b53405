"""The title and the dialogue that sets up a game, by typing. A button opens the menu."""

from collections.abc import Callable, Sequence

from games.kit import sounds as kit_sounds
from games.kit.actions import Action, Button, Digit, Key, Point, Press, Step, Touch
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.easing import ticks
from games.kit.menu import Choice, Option, confirms
from games.mind_strike.flow import campaign, layout
from games.mind_strike.flow.commands import CommandInterpreter, PromptState, Stage
from games.mind_strike.flow.context import ContextScreen, GameContext
from games.mind_strike.flow.home import HomeMenu
from games.mind_strike.flow.workshop import WorkshopMenu
from games.mind_strike.saves import Variant

ANSWERS = {Stage.GAME: "12", Stage.PLAYERS: "210"}
"""What each of a question's boxes stands for, from the top."""
QUICK_START_AREA, MENU_AREA = (84, 230, 160, 46), (250, 230, 146, 46)
"""The buttons under the first question, for a player who does not want to type."""
TITLE_TIMEOUT_TICKS = ticks(6)
"""If there is no keyboard, DEMO starts after this long on the title."""
DEMO_BOARD_TICKS = ticks(2)
MAX_LINE_LENGTH = 40
_ERASE_KEYS = ("left", "down", "backspace")
_SWITCHES = {"select": "Select", "reset": "Reset"}
_MODIFIERS = ("shift", "ctl", "ctrl")


def answer_areas(stage: Stage) -> list[layout.Area]:
    """The boxes of a question's answers. Other stages have none."""
    count = len(ANSWERS.get(stage, ""))
    top, height = (78, 148) if stage is Stage.GAME else (96, 174)
    return [(84, top + row * height // count, 312, height // count - 8) for row in range(count)]


class DialogueScreen(ContextScreen):
    """The bottom screen, which edits the command line."""

    def __init__(self, context: GameContext) -> None:
        super().__init__(context)
        self.prompt = PromptState()
        self.commands = CommandInterpreter(context, self.prompt, self.open_menu)
        self.hovered: int | None = None
        """The index of the answer box under the pointer."""

    def handle(self, action: Action) -> None:
        if isinstance(action, Point):
            self.hovered = layout.index_under(answer_areas(self.prompt.stage), action.x, action.y)
        if isinstance(action, Press) and action.button is Button.SELECT:
            self._run_command(lambda: self.commands.run("SELECT"))
        elif self._asks_for_quick_start(action):
            self.context.start_match(campaign.match_on_ladder(self.context, Variant.MIND))
        elif isinstance(action, Key):
            self._handle_key(action)
        elif isinstance(action, Point) and self.hovered is not None:
            if action.touch is Touch.DOWN:
                answer, self.hovered = ANSWERS[self.prompt.stage][self.hovered], None
                self._run_command(lambda: self._submit(answer))
        elif not action.device.kind.types and _asks_for_menu(action):
            # Someone who has clicked through the questions wants to start the game that they set.
            answered = isinstance(action, Point) and self.prompt.stage is Stage.BOARD
            self.open_menu()
            if answered:
                self.context.screens[2:] = [WorkshopMenu(self.context, self.commands)]
            self.host.play(kit_sounds.CHOOSE)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        prompt = self.prompt
        prompt.age += 1
        if prompt.stage is Stage.DEMO and prompt.age % DEMO_BOARD_TICKS == 0:
            self.commands.step_board(1)
        elif prompt.stage is Stage.TITLE and prompt.age >= TITLE_TIMEOUT_TICKS:
            self.commands.demonstrate_if_unattended()

    def open_menu(self) -> None:
        self.prompt.go_to(Stage.PROMPT)
        menus, self.commands.hidden_menus = self.commands.hidden_menus, []
        self.context.screens[1:] = menus or [HomeMenu(self.context, self.commands)]
        self.context.screens.top.on_uncovered()

    def on_uncovered(self) -> None:
        self.prompt.go_to(Stage.PROMPT)
        if not self.context.using_keyboard:
            self.open_menu()

    def marquee(self) -> Show | None:
        if self.prompt.stage in (Stage.BOARD, Stage.DEMO):
            return Show(f"BOARD {self.context.board.number}")
        return None

    def options(self) -> Sequence[Option]:
        return (Option("MENU", "Game menu"),)

    def choose(self, choice: Choice) -> bool:
        self.open_menu()
        return True

    def controls(self, player: int) -> Controls | None:
        if player != 1:
            return None
        if self.prompt.stage in (Stage.TITLE, Stage.DEMO):
            return Controls(fire="Begin", point="Begin", switches=_SWITCHES)
        if not self.context.using_keyboard:
            return Controls(
                steer="Menu", fire="Menu", back="Menu", point="Select", switches=_SWITCHES
            )
        keys = {"←": "Erase", "↑": "Menu"}
        if self.prompt.stage is Stage.BOARD:
            keys["SPACE"] = "Next board"
        elif self.prompt.stage is Stage.GAME:
            keys["→"] = "Play now"
        return Controls(fire="Enter", point="Menu", keys=keys, switches=_SWITCHES)

    def _asks_for_quick_start(self, action: Action) -> bool:
        """The right arrow is used because the manual's dialogue gives it no meaning."""
        if self.prompt.stage is not Stage.GAME:
            return False
        if isinstance(action, Point):
            return confirms(action) and layout.inside(QUICK_START_AREA, action.x, action.y)
        return isinstance(action, Key) and action.name == "right" and not action.text

    def _handle_key(self, key: Key) -> None:
        prompt = self.prompt
        if any(modifier in key.name for modifier in _MODIFIERS):
            return
        if prompt.stage in (Stage.TITLE, Stage.DEMO):
            if not key.repeat:
                prompt.go_to(Stage.GAME if prompt.stage is Stage.TITLE else Stage.PROMPT)
                self.host.play(kit_sounds.CHOOSE)
        elif key.name in ("return", "keypad_enter"):
            if not key.repeat:
                line, prompt.line = prompt.line, ""
                self._run_command(lambda: self._submit(line))
        elif key.name == "up" and not key.text:
            self.open_menu()
            self.host.play(kit_sounds.CHOOSE)
        elif key.name in _ERASE_KEYS and not key.text:
            prompt.line = prompt.line[:-1]
            self.host.play(kit_sounds.TYPE)
        elif key.text == " " and not prompt.line:
            if prompt.stage is Stage.BOARD:
                self.commands.step_board(1)
            self.host.play(kit_sounds.TYPE)
        elif key.text and key.text.isprintable():
            self._type(key.text)

    def _type(self, text: str) -> None:
        prompt = self.prompt
        if len(prompt.line) >= MAX_LINE_LENGTH:
            prompt.set_reply("The line is full", is_error=True)
            self.host.play(kit_sounds.REFUSE)
            return
        if not (text == " " and prompt.line.endswith(" ")):
            prompt.line += text.upper()
        self.host.play(kit_sounds.TYPE)

    def _submit(self, line: str) -> str:
        """Answer the current question or run a command, and return the reply."""
        prompt, words = self.prompt, line.split()
        if prompt.stage is Stage.GAME:
            self.commands.set_game(words)
            speed = self.context.options.variant is Variant.SPEED
            prompt.go_to(Stage.BOARD if speed else Stage.PLAYERS)
        elif prompt.stage is Stage.PLAYERS:
            self.commands.set_players(words)
            prompt.go_to(Stage.BOARD)
        elif prompt.stage is Stage.BOARD and words:
            reply = self.commands.run(f"BOARD {line}" if words[0].isdecimal() else line)
            if prompt.stage is Stage.BOARD:
                prompt.stage = Stage.PROMPT
            return reply
        elif words:
            return self.commands.run(line)
        else:
            prompt.go_to(Stage.PROMPT)
        return ""

    def _run_command(self, command: Callable[[], str]) -> None:
        if self.commands.attempt(command) and self.context.screens.top is self:
            self.host.play(kit_sounds.CHOOSE)


def _asks_for_menu(action: Action) -> bool:
    return confirms(action) or isinstance(action, Step | Digit | Press)
