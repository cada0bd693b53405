"""The screens for choosing a game: the title, the ladder, the classic game and the puzzles.

Each ends by asking the cabinet for a new game, whose name `TicTacToeGame.on_new_game` reads.
"""

from copy import copy

from msgspec.structs import replace

from games.kit import sounds as common
from games.kit.actions import Action, Point
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.ladder_screen import LadderScreen
from games.kit.menu import CLOSE, Choice, Menu, Option, cancels, confirms, step_of
from games.kit.screens import MENU_CONTROLS, Screen, ScreenStack
from games.kit.tutorial import TutorialOffer, is_first_time
from games.tic_tac_toe_3d.flow import menus, puzzles, results, rivals
from games.tic_tac_toe_3d.flow.state import GameState

CLASSIC, TWO_PLAYER_GAME, TUTORIAL = "classic", "two-players", "tutorial"

_PLAY = "next-rival"
_TUTORIAL = Option(TUTORIAL, "Tutorial", note="Learn by playing six moves")
_CLASSIC_MENU = Option("classic-menu", "Classic game", note="The 1980 levels, and set-up mode")
_TWO_PLAYERS = Option(TWO_PLAYER_GAME, "Two players", note="Use a control each, or share one")


class Chooser:
    """Opens and closes the screens of this module, and acts on their choices."""

    def __init__(self, state: GameState, screens: ScreenStack) -> None:
        self.state, self.screens, self.host = state, screens, state.host

    def open(self, name: str) -> bool:
        """Open the screen that an option names. Return False if it names none."""
        screen: Screen
        if name == results.TITLE.name:
            screen = TitleScreen(self)
        elif name == results.PUZZLES.name:
            screen = PuzzlesScreen(self)
        elif name == _CLASSIC_MENU.name:
            screen = ClassicScreen(self)
        elif name == results.RIVALS.name:
            screen = LadderScreen(
                self.host.play,
                rivals.ladder(),
                self.host.progress,
                self.choose,
                buttons=(_TUTORIAL, results.PUZZLES, _CLASSIC_MENU),
                star_rule=rivals.STAR_RULE,
            )
        else:
            return False
        self.screens.open(screen)
        return True

    def play_next_rival(self) -> None:
        """A first-time player is offered the tutorial on the way."""
        rival = Choice(rivals.ladder().next_rival(self.host.progress).key)

        def answer(choice: Choice) -> None:
            self.screens.close()
            if choice != CLOSE:
                self.choose(Choice(TUTORIAL) if choice == TutorialOffer.LEARN else rival)

        if is_first_time(self.host.progress):
            offer = TutorialOffer(self.host.play, self.host.progress, answer)
            offer.menu.y = 236  # below the logo
            self.screens.open(offer)
        else:
            self.choose(rival)

    def choose(self, choice: Choice) -> None:
        if choice == CLOSE:
            self._go_back()
        elif choice.name == _PLAY:
            self.play_next_rival()
        elif not self.open(choice.name):
            self.host.request_new_game(choice.name)

    def _go_back(self) -> None:
        returns_to_board = len(self.screens) == 2
        if returns_to_board and not self.state.has_begun:
            self.host.pause()
            return
        self.screens.close()
        if returns_to_board and self.host.finished:
            self.host.show_result()


class LogoMenuScreen(Screen):
    """A menu under the game's logo."""

    def __init__(self, chooser: Chooser, options: list[Option]) -> None:
        self._chooser = chooser
        self.menu = Menu(chooser.host.play, options, x=90, y=184, width=300)

    def handle(self, action: Action) -> None:
        if choice := self.menu.handle(action):
            self._chooser.choose(choice)

    def step(self, tick: Tick) -> None:
        self.menu.step()

    def controls(self, player: int) -> Controls | None:
        return MENU_CONTROLS if player == 1 else None


class TitleScreen(LogoMenuScreen):
    """Every way to play. The first line starts a game at once."""

    def __init__(self, chooser: Chooser) -> None:
        progress, ladder = chooser.host.progress, rivals.ladder()
        rival = ladder.next_rival(progress)
        beaten = sum(bool(ladder.stars(progress, each)) for each in ladder)
        solved = f"{len(puzzles.solved(progress))} of {puzzles.COUNT} solved"
        options = [
            Option(_PLAY, f"Play {rival.name}", note=rival.style),
            Option("rivals", "Choose a rival", note=f"{beaten} of {len(ladder.rivals)} beaten"),
            _TWO_PLAYERS,
            _TUTORIAL,
            _CLASSIC_MENU,
            Option("puzzles", "Puzzles", note=f"Force a win in 2 to 10 moves. {solved}"),
        ]
        super().__init__(chooser, options)

    def controls(self, player: int) -> Controls | None:
        back = "Back" if self._chooser.state.has_begun else "Pause"
        return replace(MENU_CONTROLS, back=back) if player == 1 else None


class ClassicScreen(LogoMenuScreen):
    """The manual's switches for a new game. They leave any game in progress as it is."""

    def __init__(self, chooser: Chooser) -> None:
        self.console = copy(chooser.state.console)
        self.console.rival = self.console.puzzle = None
        super().__init__(chooser, self._options())

    def handle(self, action: Action) -> None:
        console, choice = self.console, self.menu.handle(action)
        match choice:
            case Choice(name="select"):
                console.step_game(choice.step)
            case Choice(name="right"):
                console.o_starts = not console.o_starts
            case Choice(name="left"):
                console.setting_up = not console.setting_up
            case Choice(name="coach"):
                console.coach = not console.coach
            case Choice():
                self._chooser.choose(choice)

    def step(self, tick: Tick) -> None:
        if tick.actions or tick.resumed:
            self.menu.options = self._options()
        self.menu.step()

    def _options(self) -> list[Option]:
        switches = (menus.game_select, menus.right_switch, menus.left_switch, menus.coach)
        start = Option(CLASSIC, "Start", note="Play with these switches")
        return [start, *(option(self.console) for option in switches)]


class PuzzlesScreen(Screen):
    """A grid of the puzzles, a row for each length, with the next unsolved one selected."""

    uses_escape = True

    def __init__(self, chooser: Chooser) -> None:
        progress = chooser.host.progress
        self.solved = puzzles.solved(progress)
        self.number = puzzles.next_unsolved(progress, chooser.state.console.puzzle or 0)
        self._chooser, self._play = chooser, chooser.host.play

    @staticmethod
    def tile_box(number: int) -> tuple[int, int, int, int]:
        row, column = divmod(number, puzzles.PER_LENGTH)
        return 92 + 37 * column, 56 + 29 * row, 34, 26

    def handle(self, action: Action) -> None:
        if cancels(action):
            self._play(common.BACK)
            self._chooser.choose(CLOSE)
        elif (number := self._target_of(action)) is not None:
            if number != self.number:
                self.number = number
                self._play(common.STEP)
            if confirms(action):
                self._play(common.CHOOSE)
                self._chooser.choose(Choice(f"puzzle:{number}"))

    def controls(self, player: int) -> Controls | None:
        return MENU_CONTROLS if player == 1 else None

    def _target_of(self, action: Action) -> int | None:
        if not isinstance(action, Point):
            dx, dy = step_of(action) or (0, 0)
            return (self.number + dx + dy * puzzles.PER_LENGTH) % puzzles.COUNT
        for number in range(puzzles.COUNT):
            x, y, width, height = self.tile_box(number)
            if 0 <= action.x - x < width and 0 <= action.y - y < height:
                return number
        return None
