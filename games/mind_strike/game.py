"""The two games' entry classes, which route input, ticks and drawing to the top screen."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from games.kit import pause_options
from games.kit.actions import Action, Button, DeviceKind, Digit, Key, Point, Press, Step, Touch
from games.kit.canvas import Canvas
from games.kit.contract import Tick
from games.kit.cues import NEXT, REMATCH, Show
from games.kit.easing import ticks
from games.kit.host import Host, Mode
from games.kit.menu import Choice
from games.kit.rivals import RivalCard
from games.kit.screens import ScreenGame
from games.mind_strike.flow import campaign, demos, home, marquee, results
from games.mind_strike.flow.board_map import BoardMapScreen
from games.mind_strike.flow.context import GameContext
from games.mind_strike.flow.dialogue import DialogueScreen
from games.mind_strike.flow.editor import EditorScreen
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.flow.tutorial import TutorialScreen, play_screen_for
from games.mind_strike.rules import notation
from games.mind_strike.rules.draft import BoardDraft
from games.mind_strike.saves import MatchRecord, Options, Origin, SavedState, Variant, new_match
from games.mind_strike.view import replay, screens

_DEMO_RESULT_TICKS = ticks(6)
_FIRST_SPEED_BOARD = 4


class _StrikeGame(ScreenGame, ABC):
    """What both cartridges share. A subclass supplies the bottom screen and the way in."""

    variant: Variant
    logo: Show
    uses_result_screen = True

    def __init__(self, host: Host, defaults: Options) -> None:
        self.host = host
        self.context = GameContext(host, defaults, self._open_match)
        self.screens = self.context.screens
        self.tick_number = 0

    @abstractmethod
    def _begin(self) -> None:
        """Open whatever a new run of the game starts with."""

    @abstractmethod
    def _open_home(self, variant: Variant) -> None:
        """Close everything above a game's short menu."""

    @abstractmethod
    def _reset(self) -> None:
        """Act on the console's RESET switch."""

    def _start(self) -> None:
        host, context = self.host, self.context
        saved = host.saved(SavedState) or SavedState()
        if saved.match:
            self._open_match(saved.match)
        elif saved.draft:
            draft = BoardDraft(saved.draft.split("/"))
            self.screens.open(EditorScreen(context, draft, saved.draft_number))
        elif host.position:
            self._open_match(self._match_from_fen(host.position))
        elif host.mode is Mode.DEMO:
            self._open_match(demos.random_match(self.variant, host.random))
        else:
            self._begin()
        self._update_host()

    @property
    def play_screen(self) -> PlayScreen | None:
        """The open match, even if another screen covers it."""
        return self.screens.find(PlayScreen)  # type: ignore[type-abstract]

    def tick(self, tick: Tick) -> None:
        self.tick_number = tick.number
        screen_at_start = self.screens.top
        consumed: Action | None = None
        for action in tick.actions:
            # One key press gives several actions. Once one has changed the screen, drop the rest.
            same_key = consumed and (action.device, action.time) == (consumed.device, consumed.time)
            if same_key and not isinstance(action, Key):
                continue
            before = self.screens.top
            self._handle(action)
            if before is not self.screens.top:
                consumed = action
        if self.screens.top is not screen_at_start:
            self.host.save()
        self.screens.top.step(tick)
        play = self.play_screen if self.host.mode is Mode.DEMO else None
        if play and play.outcome and play.result_age > _DEMO_RESULT_TICKS:
            self._open_match(demos.random_match(self.variant, self.host.random))
        self._update_host()

    def draw(self, canvas: Canvas) -> None:
        screens.draw(canvas, self.context, self.tick_number)

    def draw_result(self, canvas: Canvas, age_ticks: int) -> None:
        if self.play_screen:
            replay.draw(canvas, self.play_screen, age_ticks)

    @property
    def position(self) -> str | None:
        return self.play_screen.position if self.play_screen else None

    @property
    def has_player_moved(self) -> bool:
        return bool(self.play_screen and self.play_screen.has_player_moved)

    @property
    def back_on_release(self) -> bool:
        return True

    @property
    def rival_card(self) -> RivalCard | None:
        play = self._shown_match
        return play.rival_card if play else None

    def save(self) -> SavedState | None:
        if editor := self.screens.find(EditorScreen):
            position = editor.draft.position
            rows = notation.format_grid(position.board, position.pieces)
            return SavedState(draft=rows, draft_number=editor.number)
        return SavedState(self.play_screen.to_record()) if self.play_screen else None

    def choose(self, choice: Choice) -> bool:
        self.host.save()
        if choice.name == REMATCH:
            self.host.request_new_game(REMATCH)
        elif choice.name == results.LEAVE:
            self._leave_match()
        elif not super().choose(choice):
            return False
        self._update_host()
        return True

    def on_new_game(self, name: str) -> None:
        play = self.play_screen
        if play and name == NEXT:
            self._open_match(campaign.match_after(self.context, play.match))
        elif play and name in (REMATCH, pause_options.RESTART):
            self._open_match(play.match.restarted(swap=name == REMATCH))
        else:
            self.context.pending()
        self._update_host()

    @property
    def _shown_match(self) -> PlayScreen | None:
        tutorial = self.screens.find(TutorialScreen)
        return tutorial.play if tutorial else self.play_screen

    def _update_host(self) -> None:
        play = self._shown_match
        self.host.show(self.screens.visible[0].marquee() or self.logo)
        self.host.music_tempo = play.music_tempo if play else 1.0
        # As in the manual, Q shows GAME OVER, and RETURN then leads straight to the prompt.
        self.uses_result_screen = not self.context.was_abandoned

    def _open_match(self, match: MatchRecord) -> None:
        context, old = self.context, self.play_screen
        if old:
            del self.screens[self.screens.index(old) :]
        self.host.stop_thinking()
        if not match.opening:
            match = replace(match, opening=self._opening_of(match))
        if match.options.players == 2:
            self.host.seat_by_panel()
        if not match.turns:
            context.seats_in_use.clear()
        context.last_decision, context.has_opened_match, context.was_abandoned = None, True, False
        context.is_at_prompt = isinstance(self.screens.top, DialogueScreen)
        screen = play_screen_for(context, match)
        self.screens.open(screen)
        screen.open()

    def _opening_of(self, match: MatchRecord) -> str:
        """Where a match began, if it was saved without that."""
        try:
            board = self.context.user_content.board(match.options.board)
        except ValueError:
            return match.fen
        is_known = match.turns and board.name == match.board_name
        return notation.format_position(board.start) if is_known else match.fen

    def _leave_match(self) -> None:
        """Go to where the finished match was chosen, as that screen is now."""
        if (play := self.play_screen) is None:
            return
        match = play.match
        if match.origin is Origin.WORKSHOP:
            self.screens.close()
            return
        self._open_home(match.options.variant)
        if match.origin is Origin.MAP:
            players, number = match.options.players, match.options.board
            self.screens.open(BoardMapScreen(self.context, players, number))
        else:
            home.open_ladder(self.context, match.options.variant)

    def _handle(self, action: Action) -> None:
        context, play = self.context, self.play_screen
        clicked = isinstance(action, Point) and action.touch is Touch.DOWN
        if clicked or isinstance(action, Key | Press | Step | Digit):
            if action.device.kind is not DeviceKind.CONSOLE:
                context.using_keyboard = action.device.kind.types
            context.seats_in_use.add(action.device.player)
        if not (isinstance(action, Press) and action.button is Button.RESET):
            self.screens.top.handle(action)
        elif play and not play.outcome:
            context.ask_to_replace_game(self._reset)
        else:
            self._reset()

    def _match_from_fen(self, fen: str) -> MatchRecord:
        """A match from a given position. It may end with the fields `speed` and `players=N`."""
        fields = fen.split()
        variant = Variant.SPEED if "speed" in fields else self.variant
        default_players = 2 if variant is Variant.SPEED else 1
        players = next((n for n in range(3) if f"players={n}" in fields), default_players)
        rows = notation.format_position(notation.trimmed(notation.parse_position(fen))).split()[0]
        options = Options(variant, players, minds=dict(self.context.options.minds))
        return MatchRecord(options, results.SET_POSITION, False, " ".join([rows, *fields[1:]]))


class MindStrikeGame(_StrikeGame):
    """Mind Strike, with Speed Strike inside it. The typed dialogue is always the bottom screen."""

    variant, logo = Variant.MIND, marquee.LOGO

    def __init__(self, host: Host) -> None:
        super().__init__(host, Options())
        self.dialogue = DialogueScreen(self.context)
        self.screens.open(self.dialogue)
        self._start()

    def _begin(self) -> None:
        context, starter = self.context, self.host.surroundings.last_used
        if self.host.players:
            context.options.players = self.host.players
            context.using_keyboard = False
            self._open_match(new_match(context.options, context.board))
        elif self.host.mode is Mode.PLAY and starter and not starter.kind.types:
            context.using_keyboard = False
            self.dialogue.open_menu()

    def _open_home(self, variant: Variant) -> None:
        self.dialogue.commands.hidden_menus = []
        self.dialogue.open_menu()
        if variant is Variant.SPEED:
            self.screens.open(home.SpeedMenu(self.context))

    def _reset(self) -> None:
        self.host.stop_thinking()
        del self.screens[1:]
        self.dialogue.commands.reset()


class SpeedStrikeGame(_StrikeGame):
    """Speed Strike by itself, with its short menu as the bottom screen."""

    variant, logo = Variant.SPEED, marquee.SPEED_LOGO

    def __init__(self, host: Host) -> None:
        super().__init__(host, Options(Variant.SPEED, board=_FIRST_SPEED_BOARD))
        self.screens.open(home.SpeedMenu(self.context))
        self._start()

    def _begin(self) -> None:
        if self.host.players:
            home.start_speed_duel(self.context)
        elif self.host.mode is Mode.QUICK:
            self._open_match(campaign.match_on_ladder(self.context, Variant.SPEED))

    def _open_home(self, variant: Variant) -> None:
        del self.screens[1:]
        self.screens.top.on_uncovered()

    def _reset(self) -> None:
        self.host.stop_thinking()
        self._open_home(Variant.SPEED)
