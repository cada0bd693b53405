"""The playing screen: routes each action to the menus or the board, and carries out commands."""

from collections.abc import Callable

from games.attacks import boards, menus
from games.attacks.dialogs import About, Dialog, confirm
from games.attacks.editor import Editor
from games.attacks.hand import Hand
from games.attacks.menubar import MenuBar
from games.attacks.palette import SIDES
from games.attacks.review import Review
from games.attacks.rules import Position, Side
from games.attacks.stage import Screen, Stage
from games.kit import sounds
from games.kit.actions import Action, Button, Press
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.menu import CLOSE, Option, cancels, confirms

_ADMIRING = ticks(3.1)
"""How long the final board is left in view: until the cabinet has asked for any initials."""


class Play(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.table = stage.table
        self.hand = Hand(stage)
        self.bar = MenuBar(stage, lambda: menus.play_strip(stage.table, stage.host), menus.DIGITS)
        self.hand.reset()
        self._result_offered = False

    @property
    def uses_escape(self) -> bool:
        return self.bar.menu is not None or self.hand.picked is not None

    def begin(self, name: str | None = None) -> None:
        """Lay a board: by its name, or any built-in one but the last."""
        if name is None:
            others = [other for other in boards.built_in() if other != self.table.board_name]
            name = self.stage.host.random.choice(others)
        self.stage.notice.say(name, sounds.START)
        self.table.lay(boards.every(self.stage.host.store)[name], name)
        self.hand.reset()

    def handle(self, action: Action) -> None:
        if self.hand.picked is not None and self.bar.menu is None and cancels(action):
            self.hand.put_back()
        elif isinstance(action, Press) and action.button is Button.RESET:
            self.command("new")
        elif self.bar.takes(action):
            self._work_menus(action)
        elif not self.table.over:
            self.hand.handle(action)
        elif confirms(action) and self.table.concluded:
            self.stage.host.play(sounds.CHOOSE)
            self._offer_result()

    def step(self, tick: Tick) -> None:
        if tick.resumed and self.hand.dragging:
            self.hand.let_go()
        self.bar.step()
        self.hand.step()
        self._result_offered &= self.table.concluded
        if not self.table.concluded or self.table.still < _ADMIRING or self._result_offered:
            return
        if self.stage.host.mode is Mode.DEMO:
            self.begin()
        elif self.bar.menu is None and not self.table.halted:
            self._offer_result()

    def controls(self, player: int) -> Controls:
        if self.bar.menu is not None:
            return Controls(steer="Choose", fire="Select", back="Close", point="Select")
        people = self.table.settings.people
        side = people[player - 1] if people else Side.RED
        holding = self.hand.picked is not None
        usable = {o.name: o for o in menus.commands(self.table, self.stage.host) if not o.refusal}
        digits = {digit: name.title() for digit, name in menus.DIGITS.items() if name in usable}
        return Controls(
            steer="Move",
            fire="Go on" if self.table.over else "Place" if holding else "Pick",
            back="Put back" if holding else "Menus",
            point="Go on" if self.table.over else "Drag",
            digits={0: "Menus"} | ({} if self.stage.holds_keypad(player) else digits),
            keys={"M": "Menus"} | {o.shortcut: name.title() for name, o in usable.items()},
            switches={"select": "Menus", "reset": "New game"},
            title=side.title() if people else "Watching",
            colour=SIDES[side],
        )

    def command(self, name: str) -> None:
        """Carry out an option of `menus.play_strip`, or say why not."""
        # The last move may still be in the air, and its result must not be lost.
        self.table.conclude()
        if not self.bar.allows(name):
            return
        self.hand.let_go()
        if ":" in name:
            self.table.change(menus.with_option(self.table.settings, name))
            return
        commands: dict[str, Callable[[], None]] = {
            "new": self._ask_for_new_game,
            "edit": self.edit,
            "about": lambda: self.stage.open(About(self.stage)),
            "quit": self.stage.host.leave,
            "backup": self.table.back_up,
            "redo": self.table.redo,
            "force": self.table.force,
            "abort": self.table.abort,
            "hint": self.table.ask_for_hint,
            "review": lambda: self.stage.open(Review(self.stage)),
        }
        commands[name]()

    def edit(self, draft: Position | None = None) -> None:
        self.table.stop_thinking()
        self.stage.notice.clear()
        editor = Editor(self.stage, self._play_edited)
        editor.draft = draft or editor.draft
        self.stage.open(editor)

    def _work_menus(self, action: Action) -> None:
        was_open = self.bar.menu is not None
        if name := self.bar.handle(action, "Project" if self.table.over else "Commands"):
            self.command(name)
        elif self.bar.menu is not None and not was_open:
            self.hand.let_go()
            if self.table.computer_is_moving:
                self.bar.offer("abort")

    def _play_edited(self, board: Position, name: str) -> bool:
        host = self.stage.host
        played_in = self.table.standing.played_in and not host.finished
        if host.finished and not host.again():
            self.stage.notice.refuse("A new game needs a credit")
            return False
        self.table.lay(board, name)
        self.table.standing.played_in = played_in
        self.hand.reset()
        return True

    def _ask_for_new_game(self) -> None:
        if self.table.match.turns and not self.table.over:
            yes = Option("new", "New Game", note="This one will be lost")
            confirm(self.stage, "Give up this game?", yes, "Play On", self._new_game)
        else:
            self._new_game()

    def _new_game(self) -> None:
        host = self.stage.host
        if (self.table.standing.played_in or host.finished) and not host.again():
            self.stage.notice.refuse("A new game needs a credit")
        else:
            self.begin()

    def _offer_result(self) -> None:
        self._result_offered = True
        strip = menus.play_strip(self.table, self.stage.host)
        known = {option.name: option for options in strip.values() for option in options}
        second = "review" if self.table.match.made else "edit"
        options = [known["new"], known[second], Option(CLOSE.name, "See the Board"), known["quit"]]
        self.stage.open(ResultDialog(self, options))


class ResultDialog(Dialog):
    """What next, once a game is over. The shortcuts still work under it."""

    def __init__(self, play: Play, options: list[Option]) -> None:
        super().__init__(play.stage, play.table.headline, options, play.command)
        self._play = play

    def handle(self, action: Action) -> None:
        if self._play.bar.takes(action) and not cancels(action):
            self.close()
            self._play.handle(action)
        else:
            super().handle(action)
