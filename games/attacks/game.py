"""Attacks as the cabinet runs it: start-up, the tick, drawing and saving."""

from games.attacks.ai.levels import Level
from games.attacks.flow.context import GameContext
from games.attacks.flow.editor import EDITED_BOARD_NAME, EditorScreen
from games.attacks.flow.launcher import Launcher
from games.attacks.rules import boards
from games.attacks.rules.notation import fen, read_fen
from games.attacks.rules.position import Position, Side
from games.attacks.saves import Saved, Settings
from games.attacks.view.play import draw_replay
from games.attacks.view.screens import draw_screens
from games.kit.canvas import Canvas
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.host import OPTIONS, Host, Mode
from games.kit.rivals import RivalCard
from games.kit.screens import ScreenGame


class AttacksGame(ScreenGame):
    """A stack of screens with the play screen at the bottom, under the title or any others."""

    draws_pointer = True
    uses_result_screen = True

    def __init__(self, host: Host) -> None:
        self.context = GameContext(host, _initial_settings(host))
        self.state, self.screens = self.context.state, self.context.screens
        self._launcher = Launcher(self.context)
        self.play = self._launcher.play
        self._start(host)
        self.play.move_input.reset()
        self._update_marquee()

    def tick(self, tick: Tick) -> None:
        context = self.context
        context.ticks += 1
        context.notice.step()
        # The answer comes first, because an action may start a different job.
        in_menu = self.screens.top is not self.play or bool(self.play.bar.menu)
        self.state.step(tick.answer, paused=in_menu)
        self.screens.top.step(tick)
        if context.host.mode is not Mode.DEMO:
            for action in tick.actions:
                context.track_pointer(action)
                self.screens.top.handle(action)
        self._update_marquee()

    def draw(self, canvas: Canvas) -> None:
        draw_screens(canvas, self.context)

    def draw_result(self, canvas: Canvas, age_ticks: int) -> None:
        draw_replay(canvas, self.play, age_ticks)

    def on_new_game(self, name: str) -> None:
        self._launcher.begin(name)
        self._update_marquee()

    @property
    def has_player_moved(self) -> bool:
        return self._launcher.has_game and self.state.score_status.played_in

    @property
    def rival_card(self) -> RivalCard | None:
        is_match = self.screens.visible[0] is self.play and len(self.state.settings.humans) == 1
        return self.state.reactions.card if is_match else None

    @property
    def position(self) -> str | None:
        return fen(self._draft or self.state.position) if self._launcher.has_game else None

    def save(self) -> Saved | None:
        return self.state.to_saved(self._draft) if self._launcher.has_game else None

    def controls(self, player: int) -> Controls | None:
        seats = max(1, len(self.state.settings.humans)) if self._launcher.has_game else 1
        return super().controls(player) if 1 <= player <= seats else None

    @property
    def _draft(self) -> Position | None:
        editor = self.screens.find(EditorScreen)
        return editor.draft if editor else None

    def _start(self, host: Host) -> None:
        if saved := host.saved(Saved):
            self.state.resume(saved)
            if saved.draft:
                self.play.open_editor(read_fen(saved.draft))
        elif host.position is not None:
            start = read_fen(host.position)
            names = (name for name, board in boards.built_in().items() if board == start)
            self.state.start_board(start, next(names, EDITED_BOARD_NAME))
        elif host.mode is Mode.QUICK:
            self.state.start_board(boards.built_in()[boards.STANDARD], boards.STANDARD)
        elif host.mode is Mode.DEMO:
            self._launcher.start_demo()
        elif host.players:
            self._launcher.start_on_board()
        else:
            self._launcher.open_title()

    def _update_marquee(self) -> None:
        if show := self.screens.visible[0].marquee():
            self.context.host.show(show)


def _initial_settings(host: Host) -> Settings:
    if host.mode is Mode.DEMO:
        return Settings(tuple(Side), Level.GOOD)
    stored = host.store.get(OPTIONS, Settings, Settings())
    if host.players:
        return Settings(computers=(), level=stored.level)
    return Settings(level=stored.level) if host.mode is Mode.QUICK else stored
