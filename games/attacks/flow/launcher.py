"""Every way of starting a game: from the title, the ladder, the tutorial or the result screen."""

from functools import cache
from importlib.resources import files

from games.attacks.ai.opponents import OPPONENTS
from games.attacks.flow import rivals
from games.attacks.flow.context import GameContext
from games.attacks.flow.editor import EditorScreen
from games.attacks.flow.play import EDITED_GAME, PlayScreen
from games.attacks.flow.result import STAR_RULE
from games.attacks.flow.title import OTHER_GAMES, SetUpScreen, TitleScreen
from games.attacks.flow.tutorial import TutorialScreen
from games.attacks.rules import boards
from games.attacks.rules.notation import read_fen
from games.attacks.rules.position import Position
from games.attacks.saves import Settings
from games.kit import cues, pause_options, sounds
from games.kit.host import OPTIONS
from games.kit.ladder_screen import LadderScreen
from games.kit.menu import CLOSE, Choice
from games.kit.preparation import with_checkpoints
from games.kit.rivals import Rival
from games.kit.tutorial import TutorialOffer, is_first_time


@cache
def demo_positions() -> list[tuple[str, Position]]:
    """Late positions for attract mode, each with the name of its board."""
    lines = (files("games.attacks") / "data" / "demos.txt").read_text("utf-8").splitlines()
    pairs = (line.split(": ") for line in lines if not line.startswith("#"))
    return [(name, read_fen(text)) for name, text in with_checkpoints(pairs)]


class Launcher:
    """Owns the play screen, and the screens that lead to a game on it."""

    def __init__(self, context: GameContext) -> None:
        self._context, self._host = context, context.host
        self._state, self._screens = context.state, context.screens
        self.play = PlayScreen(context, self.open_ladder, self.start_demo)
        self._screens.open(self.play)

    @property
    def has_game(self) -> bool:
        """False on the title and during the tutorial, where there is nothing to save."""
        return not (self._screens.find(TitleScreen) or self._screens.find(TutorialScreen))

    def open_title(self) -> None:
        self._state.start_board(boards.built_in()[boards.STANDARD], "")
        self._screens.open(TitleScreen(self._context, self._choose_on_title))

    def open_ladder(self) -> None:
        self._context.notice.clear()
        screen = LadderScreen(
            self._host.play,
            rivals.ladder(),
            self._host.progress,
            self._choose_on_ladder,
            buttons=OTHER_GAMES,
            star_rule=STAR_RULE,
        )
        self._screens.open(screen)

    def begin(self, name: str) -> None:
        """Replace the game with the one called `name`, which needs no more consent or payment."""
        state, editor = self._state, self._screens.find(EditorScreen)
        stored = self._host.store.get(OPTIONS, Settings, Settings())
        del self._screens[1:]
        self.play.bar.close()
        if rival := rivals.ladder().find(name):
            self._start_against(rival)
        elif name == cues.NEXT:
            current = rivals.rival(state.settings.opponent.key)
            self._start_against(rivals.ladder().after(current) or current)
        elif name in (cues.REMATCH, pause_options.RESTART):
            state.settings = state.settings.swapped() if name == cues.REMATCH else state.settings
            self.play.start_on(state.history.start, state.board_name)
        elif name == EDITED_GAME and editor:
            self.play.start_on(editor.as_start, editor.board_name)
        elif name == "tutorial":
            state.settings = Settings()
            self._screens.open(TutorialScreen(self._context, self._start_next_rival))
        elif name == "custom":
            state.settings = stored
            self.open_title()
            self._screens.open(SetUpScreen(self._context, self._start_custom))
        else:
            if name == "two":
                state.settings = Settings((), stored.level)
            self.start_on_board()

    def start_on_board(self, name: str | None = None) -> None:
        """Start on the named board, or on a random built-in one other than the current one."""
        if name is None:
            others = [other for other in boards.built_in() if other != self._state.board_name]
            name = self._host.random.choice(others)
        self.play.start_on(boards.all_boards(self._host.store)[name], name)

    def start_demo(self) -> None:
        name, position = self._host.random.choice(demo_positions())
        self._state.start_board(position, name)

    def _start_against(self, rival: Rival) -> None:
        self._state.settings = Settings(level=OPPONENTS[rival.key].level, rival=rival.key)
        self.start_on_board(boards.STANDARD if rival is rivals.ladder().rivals[0] else None)

    def _start_next_rival(self) -> None:
        self._begin_from_title(rivals.ladder().next_rival(self._host.progress).key)

    def _start_custom(self, board_name: str | None) -> None:
        del self._screens[1:]
        self._host.play(sounds.START)
        self.start_on_board(board_name)

    def _begin_from_title(self, name: str) -> None:
        if name != "custom":
            self._host.play(sounds.START)
        self.begin(name)

    def _choose_on_title(self, choice: Choice) -> None:
        if choice.name == "rivals":
            self.open_ladder()
        elif choice.name != "play":
            self._begin_from_title(choice.name)
        elif is_first_time(self._host.progress):
            offer = TutorialOffer(self._host.play, self._host.progress, self._answer_offer)
            self._screens.open(offer)
        else:
            self._start_next_rival()

    def _answer_offer(self, choice: Choice) -> None:
        self._screens.close()
        if choice == TutorialOffer.LEARN:
            self._begin_from_title("tutorial")
        elif choice == TutorialOffer.PLAY:
            self._start_next_rival()

    def _choose_on_ladder(self, choice: Choice) -> None:
        if choice == CLOSE:
            self._screens.close()
        elif self.has_game:
            self._host.request_new_game(choice.name)
        else:
            self._begin_from_title(choice.name)
