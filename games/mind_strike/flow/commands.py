"""The `Yes?` prompt: its state, and the commands that can be typed at it."""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from games.kit import sounds as kit_sounds
from games.kit.screens import Screen
from games.mind_strike.ai import strategy
from games.mind_strike.ai.speed_moves import Reflex
from games.mind_strike.ai.strategy import Setting
from games.mind_strike.flow.context import GameContext
from games.mind_strike.flow.editor import EditorScreen, SymmetryScreen
from games.mind_strike.flow.explanation import ExplanationScreen
from games.mind_strike.rules.draft import BoardDraft
from games.mind_strike.rules.speed_strike import MAX_SPEED
from games.mind_strike.saves import AiPlayer, Options, Variant, new_match


class Stage(Enum):
    """The steps of the opening dialogue. Each of GAME, PLAYERS and BOARD asks one question."""

    TITLE = auto()
    GAME = auto()
    PLAYERS = auto()
    BOARD = auto()
    PROMPT = auto()
    DEMO = auto()


class Page(Enum):
    """What is shown above the prompt."""

    BOARD = auto()
    SETTINGS = auto()
    HELP = auto()


@dataclass
class PromptState:
    """The dialogue's stage, the line being typed, and the reply to the last command."""

    stage: Stage = Stage.TITLE
    page: Page = Page.BOARD
    line: str = ""
    reply: str = ""
    is_error: bool = False
    age: int = 0
    """Ticks spent in this stage."""

    def go_to(self, stage: Stage) -> None:
        self.stage, self.page, self.line, self.age = stage, Page.BOARD, "", 0
        self.set_reply("")

    def set_reply(self, reply: str, *, is_error: bool = False) -> None:
        self.reply, self.is_error = reply, is_error


HELP = {
    "START": "Play this board",
    "BOARD x": "Show board x",
    "NEXT": "The next board",
    "RETURN": "The last board shown",
    "EDIT": "Change this board",
    "CREATE": "Make a new board",
    "DEMO": "Roll through the boards",
    "GAME x": "1 Mind, 2 Speed Strike",
    "PLAYERS x": "2, 1 or 0 people",
    "RIVAL name": "Play MAX or ACE",
    "SPEED p x": "Player p's speed, 1-8",
    "REFLEX x": "Computer's speed, 1-3",
    "SELECT": "Choose the game again",
    "SHOW": "The strategy settings",
    "CAPTURE x y": "Set one, by its name",
    "MAX": "Work on Max's mind",
    "GUS": "Work on Gus's mind",
    "COPY": "Copy the other's into it",
    "CLEAR": "Set its settings to zero",
    "KEEP name": "Store this mind",
    "LOAD name": "Bring it back",
    "WHY": "Explain his last move",
    "MENU": "All this as a menu",
    "RESET": "Erase settings, restart",
    "ECS": "Leave Mind Strike",
    "HELP": "This page",
}


def parse_number(words: Sequence[str], minimum: int, maximum: int, what: str) -> int:
    """Parse `words` as one number in a range. The ValueError for anything else names `what`."""
    if len(words) != 1 or not words[0].isdecimal() or not minimum <= int(words[0]) <= maximum:
        given = f", not {' '.join(words)}" if words else ""
        raise ValueError(f"{what} is a number from {minimum} to {maximum}{given}")
    return int(words[0])


class CommandInterpreter:
    """Runs command lines, whether typed or chosen from the menu."""

    def __init__(
        self, context: GameContext, prompt: PromptState, open_menu: Callable[[], None]
    ) -> None:
        self._context = context
        self.prompt = prompt
        self.hidden_menus: list[Screen] = []
        """The menus that were closed to show the prompt, and that a button brings back."""
        self._without_arguments: dict[str, Callable[[], str | None]] = {
            "START": self.start,
            "NEXT": lambda: self.step_board(1),
            "RETURN": self._return_to_board,
            "EDIT": self._edit,
            "CREATE": lambda: context.screens.open(SymmetryScreen(context)),
            "DEMO": lambda: prompt.go_to(Stage.DEMO),
            "SELECT": lambda: prompt.go_to(Stage.GAME),
            "SHOW": self._show_settings,
            "MAX": lambda: self._select_ai(AiPlayer.MAX),
            "GUS": lambda: self._select_ai(AiPlayer.GUS),
            "COPY": self._copy_mind,
            "CLEAR": self._clear_mind,
            "WHY": self._explain,
            "MENU": open_menu,
            "RESET": self.reset,
            "ECS": context.host.leave,
            "HELP": self._show_help,
        }
        self._with_arguments: dict[str, Callable[[list[str]], str]] = {
            "BOARD": self._show_board,
            "GAME": self.set_game,
            "PLAYERS": self.set_players,
            "RIVAL": self._set_rival,
            "SPEED": self._set_speed,
            "REFLEX": self._set_reflex,
            "KEEP": self._keep_mind,
            "LOAD": self._load_mind,
        }

    def attempt(self, command: Callable[[], str]) -> bool:
        """Run a command, show its reply or its error, and return whether it was valid."""
        try:
            self.prompt.set_reply(command())
        except ValueError as error:
            self.prompt.set_reply(str(error), is_error=True)
            self._context.host.play(kit_sounds.REFUSE)
            return False
        self._context.save_options()
        return True

    def run(self, line: str) -> str:
        """Run a non-blank line and return the reply. Raises ValueError if it is invalid."""
        name, *words = line.upper().split()
        if name in self._with_arguments:
            return self._with_arguments[name](words)
        if name in Setting.__members__:
            return self._change_setting(Setting[name], words)
        if name not in self._without_arguments:
            close = difflib.get_close_matches(name, [*self.names, *Setting], n=1)
            raise ValueError(f"{name} is not a command. Try {close[0] if close else 'HELP'}")
        if words:
            raise ValueError(f"{name} takes nothing after it")
        return self._without_arguments[name]() or ""

    @property
    def names(self) -> list[str]:
        return [*self._without_arguments, *self._with_arguments]

    @property
    def _options(self) -> Options:
        return self._context.options

    def set_game(self, words: list[str]) -> str:
        variant = list(Variant)[parse_number(words, 1, 2, "The game") - 1]
        self._options.variant = variant
        self.prompt.page = Page.BOARD
        if variant is Variant.SPEED:
            self._options.players = 2
        return self._options.summary

    def set_players(self, words: list[str]) -> str:
        self._options.players = parse_number(words, 0, 2, "Players")
        return self._options.summary

    def step_board(self, step: int) -> None:
        self._context.show_board(self._context.adjacent_board(step))
        self.prompt.page = Page.BOARD

    def demonstrate_if_unattended(self) -> bool:
        """Start DEMO, as the original does with no keyboard, unless the game was paid for."""
        surroundings = self._context.host.surroundings
        if surroundings.priced or any(device.kind.types for device in surroundings.devices):
            return False
        self.prompt.go_to(Stage.DEMO)
        return True

    def reset(self) -> None:
        self._context.options = Options()
        self._context.last_decision = None
        self.hidden_menus = []
        self._context.show_board(self._context.user_content.board(1))
        self.prompt.go_to(Stage.TITLE)
        self._context.save_options()

    def start(self) -> None:
        self.prompt.page = Page.BOARD
        self._context.start_match(new_match(self._options, self._context.board))

    def _show_board(self, words: list[str]) -> str:
        number = parse_number(words, 1, self._context.user_content.board_numbers()[-1], "The board")
        self._context.show_board(self._context.user_content.board(number))
        self.prompt.page = Page.BOARD
        return ""

    def _return_to_board(self) -> None:
        """Show the board again, or the previous board if this one is already showing."""
        if self.prompt.page is Page.BOARD:
            self._context.show_board(self._context.previous_board)
        self.prompt.page = Page.BOARD

    def _edit(self) -> None:
        draft = BoardDraft.from_position(self._context.board.start)
        self._context.screens.open(EditorScreen(self._context, draft, self._context.board.number))

    def _show_help(self) -> None:
        self.prompt.page = Page.HELP

    def _show_settings(self) -> str:
        if self._options.variant is Variant.SPEED:
            raise ValueError("SHOW does not work in Speed Strike")
        self.prompt.page = Page.SETTINGS
        return "Type a name and its numbers to change it"

    def _explain(self) -> None:
        if self._context.last_decision is None:
            raise ValueError("Max has no move to explain yet")
        self._context.screens.open(ExplanationScreen(self._context, self._context.last_decision))

    def _set_rival(self, words: list[str]) -> str:
        if words not in (["MAX"], ["ACE"]):
            raise ValueError("RIVAL takes a name: MAX or ACE")
        self._options.rival = AiPlayer[words[0]]
        return f"With one player, the rival is {self._options.rival}"

    def _set_speed(self, words: list[str]) -> str:
        if len(words) != 2:
            raise ValueError("SPEED takes a player and a speed, as in SPEED 1 6")
        player = parse_number(words[:1], 1, 2, "The player")
        speed = parse_number(words[1:], 1, MAX_SPEED, "The speed")
        green, white = self._options.speeds
        self._options.speeds = (speed, white) if player == 1 else (green, speed)
        return f"Player {player} has speed {speed}"

    def _set_reflex(self, words: list[str]) -> str:
        self._options.reflex = Reflex(parse_number(words, 1, len(Reflex), "REFLEX"))
        return f"The computer is {self._options.reflex.name.lower()} at Speed Strike"

    def _select_ai(self, ai_player: AiPlayer) -> str:
        self._options.selected_ai = ai_player
        return f"Settings are now {ai_player}'s"

    def _change_setting(self, setting: Setting, words: list[str]) -> str:
        mind = strategy.with_typed_numbers(self._options.selected_mind, setting, words)
        self._options.set_mind(mind)
        return f"{self._options.selected_ai}: {strategy.format_command(mind, setting)}"

    def _copy_mind(self) -> str:
        self._options.set_mind(self._options.mind_of(self._options.other_ai))
        return f"{self._options.selected_ai} now thinks like {self._options.other_ai}"

    def _clear_mind(self) -> str:
        self._options.set_mind(strategy.cleared(self._options.selected_mind))
        return f"{self._options.selected_ai}'s settings are zero, except TIME and QUIT"

    def _keep_mind(self, words: list[str]) -> str:
        if not words:
            raise ValueError("KEEP takes a name, as in KEEP BOLD")
        name = " ".join(words)
        replaced = name in self._context.user_content.mind_names()
        self._context.user_content.save_mind(name, self._options.selected_mind)
        return f"{self._options.selected_ai} is kept as {name}{' (replaced)' if replaced else ''}"

    def _load_mind(self, words: list[str]) -> str:
        if not words:
            kept = ", ".join(self._context.user_content.mind_names()) or "none yet"
            raise ValueError(f"LOAD takes a name. Kept: {kept}")
        self._options.set_mind(self._context.user_content.load_mind(" ".join(words)))
        return f"{self._options.selected_ai} now thinks like {' '.join(words)}"
