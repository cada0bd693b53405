"""3-D Tic-Tac-Toe as the cabinet runs it: new games, the console's switches, and saving."""

from games.kit import pause_options
from games.kit import sounds as common
from games.kit.actions import Action, Button, Point, Press, Release, Toggle, Touch
from games.kit.canvas import Canvas
from games.kit.contract import Tick
from games.kit.cues import NEXT, REMATCH
from games.kit.easing import ticks
from games.kit.host import OPTIONS, Host, Mode
from games.kit.menu import Choice
from games.kit.rivals import RivalCard
from games.kit.screens import ScreenGame, ScreenStack
from games.kit.take_back import TakeBackRequest
from games.tic_tac_toe_3d import saves
from games.tic_tac_toe_3d.flow import choosing, puzzles, results, rivals, sounds
from games.tic_tac_toe_3d.flow.choosing import Chooser, ClassicScreen
from games.tic_tac_toe_3d.flow.screens import BoardScreen, PlayingScreen
from games.tic_tac_toe_3d.flow.state import GameState, Phase
from games.tic_tac_toe_3d.flow.theme import LOGO
from games.tic_tac_toe_3d.flow.tutorial import TutorialScreen
from games.tic_tac_toe_3d.rules import Position
from games.tic_tac_toe_3d.saves import GAMES, TWO_PLAYERS, Preferences, Saved
from games.tic_tac_toe_3d.view.screens import draw_replay, draw_screens

_LEFT, _RIGHT = "difficulty_left", "difficulty_right"
_DEMO_RESULT_TICKS = ticks(9)


class TicTacToeGame(ScreenGame):
    """The board screen, under any menus or the tutorial. The console works on all of them."""

    uses_result_screen = True

    def __init__(self, host: Host) -> None:
        self._host = host
        saved = host.saved(Saved)
        skips_title = saved is not None or host.position is not None or host.players
        saved = saved or _new_game(host)
        self.state = GameState(host, saved.console, saved.record)
        self.screens = ScreenStack()
        self.board = BoardScreen(self.state, self.screens, saved.cursor)
        self.screens.open(self.board)
        self._chooser = Chooser(self.state, self.screens)
        if host.mode is Mode.DEMO:
            self.state.start_demo()
        elif host.mode is Mode.PLAY and not skips_title:
            self.state.has_begun = False
            self._chooser.open(results.TITLE.name)
        self._closed_toggles = set(saved.toggles)
        self._reported_toggles: frozenset[str] | None = None
        self._preferences = self.state.console.preferences
        self._report_changes()

    def tick(self, tick: Tick) -> None:
        state = self.state
        state.begin_tick(tick)
        if tick.resumed:
            self.board.fire_held_since = None
        if self._host.mode is not Mode.DEMO:
            self._follow_toggles(tick)
            for action in tick.actions:
                self._handle(action)
        elif state.phase is Phase.OVER and state.now - state.changed_at > _DEMO_RESULT_TICKS:
            state.start_demo()
        self.board.repeat_held_fire()
        self.screens.top.step(tick)
        self.board.animate()
        self._report_changes()

    def draw(self, canvas: Canvas) -> None:
        draw_screens(canvas, self.screens, self.state.now)

    def draw_result(self, canvas: Canvas, age_ticks: int) -> None:
        draw_replay(canvas, self.state, age_ticks)

    @property
    def position(self) -> str | None:
        return self.state.position.text if self.state.has_begun else None

    @property
    def has_player_moved(self) -> bool:
        return self.state.has_begun and self.state.record.played_in

    @property
    def rival_card(self) -> RivalCard | None:
        reactions = self.state.reactions
        return reactions.card if reactions and isinstance(self.screens.top, PlayingScreen) else None

    def save(self) -> Saved | None:
        if not self.state.has_begun:
            return None
        toggles = sorted(self._closed_toggles)
        return Saved(self.state.console, self.state.record, self.board.cursor.square, toggles)

    def choose(self, choice: Choice) -> bool:
        self.state.is_reviewing = self._host.finished
        is_review = choice.name == results.REVIEW.name
        closes = is_review or self._chooser.open(choice.name) or super().choose(choice)
        self._report_changes()
        return closes

    def on_new_game(self, name: str) -> None:
        state, console = self.state, self.state.console
        classic = self.screens.find(ClassicScreen)
        del self.screens[1:]
        if name in (pause_options.RESTART, REMATCH):
            console.o_starts ^= name == REMATCH and console.puzzle is None
            state.start(rival=console.rival, puzzle=console.puzzle)
        elif name == NEXT and console.puzzle is not None:
            state.start(puzzle=puzzles.next_unsolved(self._host.progress, console.puzzle + 1))
        elif name == NEXT:
            ladder = rivals.ladder()
            beaten = ladder.find(console.rival)
            self._start_rival(((beaten and ladder.after(beaten)) or ladder.rivals[-1]).key)
        elif name.startswith("puzzle:"):
            state.start(puzzle=int(name.removeprefix("puzzle:")))
        elif name == choosing.TUTORIAL:
            state.start()
            state.has_begun = False
            self.screens.open(TutorialScreen(self._host, self._end_tutorial))
        elif name == choosing.TWO_PLAYER_GAME:
            console.game, console.setting_up = TWO_PLAYERS, False
            state.start()
        elif name == choosing.CLASSIC:
            state.console = classic.console if classic else console
            state.start()
        else:
            self._start_rival(name)
        self._report_changes()

    def _start_rival(self, key: str) -> None:
        """A rematch may have swapped the first move, so it goes back to the real switch's."""
        self.state.console.o_starts = _RIGHT in self._closed_toggles
        self.state.start(rival=key)

    def _end_tutorial(self) -> None:
        del self.screens[1:]
        self._host.play(common.START)
        self._start_rival(rivals.ladder().next_rival(self._host.progress).key)

    def _report_changes(self) -> None:
        """Update the marquee, and store the preferences if they have changed."""
        self._host.show(self.screens.top.marquee() or LOGO)
        if self._preferences != (preferences := self.state.console.preferences):
            self._preferences = preferences
            self._host.store.put(OPTIONS, preferences)

    def _handle(self, action: Action) -> None:
        match action:
            case Press(button=Button.SELECT | Button.RESET) if self.screens.find(TakeBackRequest):
                self.state.notice.refuse("Answer the question first")
            case Press(button=Button.SELECT):
                self._select()
            case Press(button=Button.RESET) if not isinstance(self.screens.top, PlayingScreen):
                self._host.request_new_game(choosing.CLASSIC)
            case Press(button=Button.RESET):
                if not self.state.busy:
                    self._host.request_new_game()
            case Release(button=Button.FIRE) | Point(touch=Touch.UP):
                self.board.fire_held_since = None
            case _:
                self.screens.top.handle(action)

    def _select(self) -> None:
        """The GAME SELECT switch. Outside play, it sets the number of a new classic game."""
        top = self.screens.top
        if isinstance(top, PlayingScreen):
            self.board.run_shortcut("select")
        elif not isinstance(top, TutorialScreen):
            if not isinstance(top, ClassicScreen):
                self.screens.open(top := ClassicScreen(self._chooser))
            top.console.step_game(1)
            self._host.play(sounds.SWITCH)

    def _follow_toggles(self, tick: Tick) -> None:
        """Apply moves of the difficulty switches, even those made while paused or powered off."""
        before, now = self._reported_toggles, self._host.surroundings.toggles
        self._reported_toggles = now
        moves = [(act.name, act.closed) for act in tick.actions if isinstance(act, Toggle)]
        missed = ({_LEFT, _RIGHT} if before is None else now ^ before) - {name for name, _ in moves}
        for name, closed in moves + [(name, name in now) for name in sorted(missed)]:
            if closed != (name in self._closed_toggles):
                self._closed_toggles ^= {name}
                self._apply_toggle(name, closed)

    def _apply_toggle(self, name: str, closed: bool) -> None:
        if classic := self.screens.find(ClassicScreen):
            setattr(classic.console, "setting_up" if name == _LEFT else "o_starts", closed)
        elif self.state.busy:
            return
        elif name == _LEFT:
            self.state.set_setup_mode(closed)
        else:
            self.state.set_o_starts(closed)
        self._host.play(sounds.SWITCH)


def _new_game(host: Host) -> Saved:
    if host.mode is Mode.DEMO:
        return Saved(saves.ConsoleSwitches(), saves.GameRecord())
    stored, closed = host.store.get(OPTIONS, Preferences, Preferences()), host.surroundings.toggles
    usable = 1 <= stored.game <= GAMES and (host.mode is Mode.PLAY or stored.game != TWO_PLAYERS)
    game = TWO_PLAYERS if host.players else stored.game if usable else 1
    console = saves.ConsoleSwitches(game, _LEFT in closed, _RIGHT in closed, stored.coach)
    record = saves.GameRecord(host.position or Position(turn=console.starter).text)
    if host.position is not None:
        record.forfeit_score("The cube was set up")
    return Saved(console, record, toggles=sorted(closed))
