"""The play screen, which routes each action to the menus or the board, and runs commands."""

from collections.abc import Callable

from games.attacks.flow import menus, result
from games.attacks.flow.context import AttacksScreen, GameContext
from games.attacks.flow.dialogs import AboutScreen
from games.attacks.flow.editor import EDITED_BOARD_NAME, EditorScreen
from games.attacks.flow.menu_bar import MenuBar
from games.attacks.flow.move_input import MoveInput
from games.attacks.flow.review import ReviewScreen
from games.attacks.flow.theme import GOLD, SIDE_ICONS, SIDES, TROPHY_ICONS
from games.attacks.rules.position import Position, Side
from games.kit import pause_options, sounds
from games.kit.actions import Action, Button, Press
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.menu import Choice, Option, cancels, confirms
from games.kit.screens import MENU_CONTROLS
from games.kit.take_back import TakeBackRequest

EDITED_GAME = "edited"
"""The name of the new game that is played on the editor's board."""

_DEMO_RESULT_TICKS = ticks(4)
_FORFEIT_WARNING = "Press again to give up the high score"


class PlayScreen(AttacksScreen):
    """The board, with the menu bar above it."""

    def __init__(
        self, context: GameContext, open_ladder: Callable[[], None], next_demo: Callable[[], None]
    ) -> None:
        super().__init__(context)
        self.move_input = MoveInput(context)
        self.bar = MenuBar(context, lambda: menus.play_menus(self.state, self.host), menus.DIGITS)
        self.move_input.reset()
        self._open_ladder, self._next_demo = open_ladder, next_demo

    @property
    def uses_escape(self) -> bool:
        return self.bar.menu is not None or self.move_input.picked is not None

    def start_on(self, board: Position, name: str) -> None:
        humans = self.state.settings.humans
        self.notice.show(f"{name}: you are {humans[0].title()}" if len(humans) == 1 else name)
        self.state.start_board(board, name)
        self.move_input.reset()

    def handle(self, action: Action) -> None:
        if self.bar.menu is None and cancels(action):
            self.move_input.cancel_or_pause()
        elif isinstance(action, Press) and action.button is Button.RESET:
            self.command("new")
        elif self._needs_warning(action):
            self.notice.show(_FORFEIT_WARNING, sounds.CHANGE)
        elif self.bar.wants(action):
            self._handle_menu_action(action)
        elif not self.state.over:
            self.move_input.handle(action)
        elif confirms(action) and self.host.finished:
            self.host.play(sounds.CHOOSE)
            self.host.show_result()
        elif confirms(action):
            self._open_menus()

    def step(self, tick: Tick) -> None:
        self.bar.step()
        self.move_input.step(tick)
        is_due = self.state.result_announced and self.state.idle_ticks >= _DEMO_RESULT_TICKS
        if is_due and self.host.mode is Mode.DEMO:
            self._next_demo()

    def controls(self, player: int) -> Controls:
        if self.bar.menu is not None:
            return MENU_CONTROLS
        humans = self.state.settings.humans
        side = humans[player - 1] if humans else Side.RED
        holding = self.move_input.picked is not None
        usable = {o.name: o for o in menus.commands(self.state, self.host) if not o.refusal}
        digits = {digit: name.title() for digit, name in menus.DIGITS.items() if name in usable}
        over = self.state.over
        waits = len(humans) == 2 and side is not self.state.position.turn
        return Controls(
            steer="" if over or waits else "Cursor",
            fire="Go on" if over else "" if waits else "Place" if holding else "Pick",
            back="Cancel" if holding else "Pause",
            point="Go on" if over else "" if waits else "Drag",
            digits={0: "Menus"} | ({} if self.context.has_keypad(player) else digits),
            keys={"M": "Menus"} | {o.shortcut: name.title() for name, o in usable.items()},
            switches={"select": "Menus", "reset": "New game"},
            title=side.title() if humans else "Watching",
            colour=SIDES[side],
        )

    def marquee(self) -> Show:
        """Whose turn it is, or the piece counts while the computer moves, or the result."""
        position = self.state.position
        if self.state.over:
            winner, text = position.leader(), self.state.headline.upper()
            return Show(text, GOLD) if winner is None else Show(text, SIDES[winner], TROPHY_ICONS)
        if self.state.computer_is_moving:
            # Short enough not to scroll on 32 columns, because the computer is usually quick.
            return Show(f"{position.count(Side.RED)}-{position.count(Side.BLUE)}", GOLD)
        side = position.turn
        return Show(f"{side.upper()} TO MOVE", SIDES[side], (SIDE_ICONS[side],))

    def options(self) -> list[Option]:
        refusals = {option.name: option.refusal for option in menus.commands(self.state, self.host)}
        return [
            pause_options.hint(refusals["hint"], scoring=self.state.can_score),
            pause_options.undo(refusals["undo"], scoring=self.state.can_score),
            pause_options.restart(),
            Option("rivals", "Rivals and modes", note="Another rival, two players or the tutorial"),
            Option("menus", "Game menus", note="New game, Backup, levels and the editor"),
        ]

    def choose(self, choice: Choice) -> bool:
        self.move_input.release()
        self.bar.close()
        match choice.name:
            case pause_options.HINT:
                self.command("hint")
            case pause_options.UNDO:
                self.command("undo")
            case result.REVIEW.name:
                self.screens.open(ReviewScreen(self.context, from_result=True))
            case result.MORE.name:
                self.host.pause()
            case "rivals":
                self._open_ladder()
            case "menus":
                self._open_menus()
        return True

    def command(self, name: str) -> None:
        """Run an option of `menus.play_menus`, or tell the player why it is unavailable."""
        if not self.bar.allows(name):
            return
        self.move_input.release()
        if ":" in name:
            self.state.change_settings(menus.with_option(self.state.settings, name))
            return
        commands: dict[str, Callable[[], None]] = {
            "new": lambda: self.host.request_new_game("new"),
            "edit": self.open_editor,
            "about": lambda: self.screens.open(AboutScreen(self.context)),
            "quit": self.host.leave,
            "backup": lambda: self._take_back(self.state.back_up, repeats=True),
            "undo": lambda: self._take_back(self.state.undo, repeats=False),
            "redo": self.state.redo,
            "force": self.state.force_computer_move,
            "abort": self.state.abort_thinking,
            "hint": self.state.ask_for_hint,
            "review": lambda: self.screens.open(ReviewScreen(self.context)),
        }
        commands[name]()

    def open_editor(self, draft: Position | None = None) -> None:
        self.state.stop_thinking()
        self.notice.clear()
        editor = EditorScreen(self.context, self._play_edited)
        editor.draft = draft or editor.draft
        self.screens.open(editor)

    def _needs_warning(self, action: Action) -> bool:
        """A shortcut shows no note, so its first press only says what it would cost."""
        option = self.bar.shortcut(action)
        if option is None or option.refusal or option.name not in ("hint", "undo"):
            return False
        return self.state.can_score and self.notice.text != _FORFEIT_WARNING

    def _handle_menu_action(self, action: Action) -> None:
        was_open = self.bar.menu is not None
        if name := self.bar.handle(action, self._first_menu):
            self.command(name)
        elif self.bar.menu is not None and not was_open:
            self._on_menu_opened()

    @property
    def _first_menu(self) -> str:
        return "Project" if self.state.over else "Commands"

    def _open_menus(self) -> None:
        self.bar.open(self._first_menu)
        self._on_menu_opened()

    def _on_menu_opened(self) -> None:
        self.move_input.release()
        if self.state.computer_is_moving:
            self.bar.highlight("abort")

    def _take_back(self, command: Callable[[], None], *, repeats: bool) -> None:
        """Of two people, the other must agree. If `repeats`, that covers further Backups."""

        def answer(is_allowed: bool) -> None:
            self.screens.close()
            if is_allowed:
                self.state.may_take_back = repeats
                command()

        if self.state.settings.computers or (repeats and self.state.may_take_back):
            command()
        elif last := self.state.history.last:
            humans = self.state.settings.humans
            sides = [(side.title(), SIDES[side]) for side in humans]
            mover = humans.index(last.before.turn) + 1
            self.screens.open(TakeBackRequest(self.host, self.notice, sides, mover, answer))

    def _play_edited(self, board: Position, name: str) -> bool:
        """An edit goes on with an unfinished game. Opening another board replaces the game."""
        played_in = self.state.score_status.played_in
        if self.host.finished or (played_in and name != EDITED_BOARD_NAME):
            self.host.request_new_game(EDITED_GAME)
            return False
        self.state.start_board(board, name)
        self.state.score_status.played_in = played_in
        self.move_input.reset()
        return True
