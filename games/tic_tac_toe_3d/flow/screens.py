"""The screens during play: the board, and the menu of switches."""

from games.kit import pause_options
from games.kit.actions import Action, Button, Digit, Key, Point, Press, Touch
from games.kit.contract import Tick
from games.kit.cues import Controls, Show
from games.kit.easing import ticks
from games.kit.host import Host
from games.kit.menu import CLOSE, Choice, Menu, Option, confirms, step_of
from games.kit.screens import BoardCursor, Screen, ScreenStack
from games.kit.take_back import TakeBackRequest
from games.tic_tac_toe_3d.flow import layout, menus, sounds, status
from games.tic_tac_toe_3d.flow.search import FADE_TICKS
from games.tic_tac_toe_3d.flow.state import GameState, Phase
from games.tic_tac_toe_3d.flow.theme import MARKS
from games.tic_tac_toe_3d.rules import Side

_FIRE_REPEAT_TICKS = ticks(0.5)
_KEY_SHORTCUTS = {"h": pause_options.HINT, "u": pause_options.UNDO, "c": "coach", "g": "select"}
_DIGIT_SHORTCUTS = {0: pause_options.UNDO, 5: "coach"}


class CubeCursor(BoardCursor):
    """A cursor that every device can steer over the four planes."""

    def __init__(self, host: Host, cell: int) -> None:
        super().__init__(cell, layout.PLAY.centre, longest_glide=110)
        self._host = host

    def handle(self, action: Action) -> bool:
        """Follow a step or the pointer. Return True if the action chooses the cursor's cell."""
        if isinstance(action, Point):
            cell = layout.PLAY.cell_under(action)
        else:
            cell = layout.stepped(self.square, *(step_of(action) or (0, 0)))
        if cell is not None and self.move_to(cell):
            self._host.play(sounds.STEPS[cell // 16])
        return cell is not None and confirms(action)


def asks_to_pause(action: Action) -> bool:
    """BACK does, since there is never anything to cancel, and so does a click on the status bar."""
    if isinstance(action, Point):
        return action.touch is Touch.DOWN and action.y >= layout.STATUS_TOP
    return isinstance(action, Press) and action.button is Button.BACK


class PlayingScreen(Screen):
    """A screen during play: the marquee shows the game, and the pause menu has its options."""

    def __init__(self, state: GameState, screens: ScreenStack) -> None:
        self.state, self.screens, self.host = state, screens, state.host

    def marquee(self) -> Show:
        return status.marquee(self.state)

    def options(self) -> list[Option]:
        return menus.pause_menu(self.state)

    def choose(self, choice: Choice) -> bool:
        if closes := menus.apply_choice(self.state, choice):
            del self.screens[1:]
        if choice.name == menus.SWITCHES.name:
            self.screens.open(SwitchesScreen(self.state, self.screens))
        elif choice.name == pause_options.UNDO:
            self._undo()
        return closes

    def _undo(self) -> None:
        """Of two people, the other must agree."""
        state = self.state

        def answer(is_allowed: bool) -> None:
            self.screens.close()
            if is_allowed:
                state.undo()

        if state.console.players == 1 or state.undo_refusal():
            state.undo()
        else:
            sides = [(status.name_of(state, side), MARKS[side]) for side in Side]
            mover = 2 if state.position.turn is Side.X else 1
            self.screens.open(TakeBackRequest(self.host, state.notice, sides, mover, answer))


class BoardScreen(PlayingScreen):
    """The four planes, with a cursor that both players share."""

    def __init__(self, state: GameState, screens: ScreenStack, cell: int) -> None:
        super().__init__(state, screens)
        self.cursor = CubeCursor(state.host, cell)
        self.glow = 0
        """The brightness of the thinking colours, from 0 to `FADE_TICKS`."""
        self.fire_held_since: int | None = None
        """In set-up mode, the tick at which fire last changed a mark, until it is released."""

    def handle(self, action: Action) -> None:
        match action:
            case _ if asks_to_pause(action):
                self.host.pause()
            case Key(name=name, repeat=False) if name in _KEY_SHORTCUTS:
                self.run_shortcut(_KEY_SHORTCUTS[name])
            case Digit(number=number) if number in _DIGIT_SHORTCUTS:
                self.run_shortcut(_DIGIT_SHORTCUTS[number])
            case _ if self.state.phase is not Phase.OVER:
                self._handle_board_action(action)
            case _ if confirms(action):
                self.host.show_result()

    def step(self, tick: Tick) -> None:
        had_hint = self.state.hint is not None
        self.state.advance()
        if self.state.hint is not None and not had_hint:
            self.cursor.move_to(self.state.hint.cell)

    def controls(self, player: int) -> Controls | None:
        return status.board_controls(self.state, player)

    def animate(self) -> None:
        """Advance the cursor and the thinking colours, which move even under a menu."""
        self.cursor.step()
        glows = self.state.computer_turn is not None and self.state.computer_turn.glows
        self.glow = min(FADE_TICKS, max(0, self.glow + (1 if glows else -1)))

    def repeat_held_fire(self) -> None:
        """In set-up mode, holding fire keeps changing the mark under the cursor."""
        since = self.fire_held_since
        if since is not None and self.state.now - since >= _FIRE_REPEAT_TICKS:
            self.fire_held_since = None
            if self.state.phase is Phase.SETTING_UP and self.screens.top is self:
                self._fire()

    def run_shortcut(self, name: str) -> None:
        """Act as if the menu option with this name had been chosen."""
        self.choose(Choice(name))
        if name not in pause_options.ORDER:
            self.host.play(sounds.SWITCH)

    def _handle_board_action(self, action: Action) -> None:
        o_to_move = self.state.phase is Phase.CHOOSING and self.state.position.turn is Side.O
        if not self.host.may_act(action, 2 if o_to_move else 1):
            if confirms(action):
                self.state.notice.refuse(f"It is {'O' if o_to_move else 'X'}'s turn")
            return
        before = self.cursor.square
        fires = self.cursor.handle(action)
        if self.cursor.square != before:
            self.fire_held_since = None
        if fires:
            self._fire()

    def _fire(self) -> None:
        if self.state.phase is Phase.SETTING_UP:
            self.state.cycle_mark(self.cursor.square)
            self.fire_held_since = self.state.now
        elif self.state.phase is Phase.CHOOSING:
            self.state.place(self.cursor.square)
        else:
            self.state.notice.refuse("Wait for the computer")


class SwitchesScreen(PlayingScreen):
    """The console's switches as a menu, for cabinets that lack the real ones."""

    uses_escape = True
    is_overlay = True

    def __init__(self, state: GameState, screens: ScreenStack) -> None:
        super().__init__(state, screens)
        self.menu = Menu(self.host.play, menus.switches_menu(state), x=90, y=130, width=300)

    def handle(self, action: Action) -> None:
        choice = self.menu.handle(action)
        if choice == CLOSE:
            self.screens.close()
        elif choice:
            self.choose(choice)

    def step(self, tick: Tick) -> None:
        if tick.actions or tick.resumed:  # under a menu, nothing else changes the game
            self.menu.options = menus.switches_menu(self.state)
        self.menu.step()

    def controls(self, player: int) -> Controls | None:
        return status.menu_controls(player, self.state.console.players)
