"""The screen that runs a game, and opens the pause menu, prompts and result screen over it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from cabinet.core.game_run import GameRun
from cabinet.core.seats import Seats
from cabinet.input.requests import Request, RequestKind, is_release
from cabinet.store.state import SavedGame
from cabinet.ui.loading import Launch, LoadingScreen, prepare_launch, prepare_pictures
from cabinet.ui.new_game_prompt import NewGamePrompt
from cabinet.ui.pause_menu import PauseMenu
from cabinet.ui.result_screen import QUIET_TICKS, ResultScreen, is_button
from cabinet.ui.scores import InitialsScreen
from cabinet.ui.screen import Card, Screen, ScreenContext
from drivers.controls import STARTS
from games.kit import legend, sounds
from games.kit.actions import Action, Button, Device, Key, Press, Release
from games.kit.canvas import Canvas
from games.kit.contract import Game
from games.kit.cues import Controls, Show
from games.kit.easing import ticks
from games.kit.guard import call_game
from games.kit.host import Mode, Setup, Surroundings
from games.kit.menu import Choice, Option
from games.kit.pause_options import RESTART

if TYPE_CHECKING:
    from games.kit.rivals import RivalCard

T = TypeVar("T")

RESULT_TICKS = ticks(3)
"""How long a game's own ending is shown before a high score asks for initials."""


def start_game(
    context: ScreenContext,
    game: str,
    starter: Device,
    saved: SavedGame | None = None,
    players: int | None = None,
) -> None:
    """Start a game or resume a saved one, if the player can pay."""
    manager = context.game_manager
    credited = saved or manager.untouched_save(game)
    position = saved.position if saved else None
    launch = Launch(game, players=players, resumes=saved is not None, position=position)

    def is_ready() -> bool:
        return prepare_launch(context, launch, urgent=True)

    def start() -> None:
        if (paid := manager.pay(credited)) is None:
            return
        if not context.frame.wide:
            # The control cards are then only on the pause screen, so say how to get there.
            pause = legend.names(context.device_kind).pause
            context.feedback.notify(f"Pause and controls: {pause}")
        GameScreen(context, game, starter, paid).begin(Mode.PLAY, saved, players=players)

    if not manager.can_pay(credited):
        context.feedback.ask_for_coin(context.credits)
        return
    context.feedback.play(sounds.START)
    if is_ready():
        start()
    else:
        context.navigator.push(LoadingScreen(context, is_ready, start))


class GameScreen(Screen):
    """Passes input to a game and draws it. An exception from the game ends only that game."""

    name = "game"
    idle_timeout_factor = 3

    def __init__(
        self, context: ScreenContext, game: str, starter: Device | None = None, paid: int = 0
    ) -> None:
        super().__init__(context)
        self.run = GameRun(context.game_manager, game, paid)
        self._seats = Seats(self.run.cartridge.players, starter)
        self._actions: list[Action] = []
        self._controls: dict[int, Controls] = {}
        """By player, as of the last tick."""
        self._resumed = False
        self._result_ticks = self._quiet_ticks = 0
        self._holding_back: set[str] = set()
        """The devices whose BACK button is down, and has not been passed on yet."""
        self.error: Exception | None = None

    def begin(
        self,
        mode: Mode,
        saved: SavedGame | None = None,
        position: str | None = None,
        players: int | None = None,
    ) -> None:
        self.navigator.replace_all(self)
        setup = Setup(
            mode=mode, position=position, surroundings=self._surroundings, players=players
        )
        self._guarded(lambda: self.run.begin(setup, saved), None)
        self.follow_up()

    def handle_action(self, action: Action) -> None:
        if self._is_ending and not is_release(action):
            self._quiet_ticks *= not is_button(action)
            return
        if isinstance(action, Key) and action.name == "esc":
            if action.repeat:
                return
            if not self._optional(lambda game: game.uses_escape, False):
                self._pause_for(action.device)
                return
        seat = self._seats.seated if is_release(action) else self._seats.join
        game_time = action.time - self.context.clock.now() // 1000 + self.run.session.time
        action = replace(action, device=seat(action.device), time=game_time)
        self._actions += self._with_back_delayed(action)

    def handle_request(self, request: Request) -> None:
        if request.kind in (RequestKind.START, RequestKind.PAUSE) and not self._is_ending:
            self._holding_back.discard(request.device.name)
            self._pause_for(request.device, request.control)
        elif request.kind is RequestKind.EXIT:
            self.feedback.play(sounds.BACK)
            self.quit()

    def tick(self) -> None:
        super().tick()
        actions, self._actions = self._actions, []
        resumed, self._resumed = self._resumed, False
        self._guarded(lambda: self.run.tick(actions, self._surroundings, resumed), None)
        self._controls = {} if self._is_ending else self._guarded(self._controls_by_player, {})
        self._result_ticks = self._result_ticks + 1 if self._is_ending else 0
        self._quiet_ticks += 1
        self.follow_up()

    def follow_up(self) -> None:
        """Open whichever screen the game's latest requests call for."""
        run = self.run
        new_game, run.wanted_new_game = run.wanted_new_game, None
        wants_pause, run.wants_pause = run.wants_pause, False
        if run.wants_panel_seats:
            run.wants_panel_seats = False
            self._seats.follow_panel(self.context.frame.devices)
        if self.error is not None or run.wants_to_leave:
            self.quit()
        elif self._is_ending and self.navigator.screen is self:
            self._continue_ending()
        elif new_game is not None:
            self.request_new_game(new_game)
        elif wants_pause and self.navigator.screen is self:
            self.pause()

    def request_new_game(self, name: str, label: str = "") -> None:
        """Replace the game, after asking if that gives up a game or costs a credit."""
        run = self.run
        loses_game = not (run.is_untouched or run.is_finished)
        if not (loses_game or run.price_of(name)):
            self._start_new_game(name)
            return
        question = (label or ("Restart" if name == RESTART else "New game")) + "?"
        warning = "This game will be lost." if loses_game else ""
        top = self.navigator.screen
        behind = top.draw if isinstance(top, ResultScreen) else self.draw_paused
        self.feedback.play(sounds.CHANGE)
        self.navigator.push(
            NewGamePrompt(
                self.context,
                question,
                warning,
                run.cartridge.colour,
                behind,
                lambda: self._start_new_game(name),
            )
        )

    def ask_for_initials(self) -> None:
        place, self.run.new_score_place = self.run.new_score_place, None
        if place is not None:
            self.navigator.push(InitialsScreen(self.context, self.game, place))

    def draw(self, canvas: Canvas) -> None:
        self._guarded(lambda: self.run.session.game.draw(canvas), None)
        canvas.surface.set_clip(None)

    def prepare(self) -> None:
        prepare_pictures(self.context, self.game)

    def draw_paused(self, canvas: Canvas) -> None:
        self._guarded(lambda: self.run.session.game.draw_paused(canvas), None)
        canvas.surface.set_clip(None)

    def draw_result(self, canvas: Canvas, age_ticks: int) -> None:
        self._guarded(lambda: self.run.session.game.draw_result(canvas, age_ticks), None)
        canvas.surface.set_clip(None)

    def on_uncover(self) -> None:
        self._resumed = True
        self._holding_back.clear()

    def options(self) -> list[Option]:
        """Return the game's own options for the pause menu."""
        return self._guarded(lambda: self.run.session.options(), [])

    def choose(self, choice: Choice) -> bool:
        """Pass one of `options` to the game, and return whether the pause menu should close."""
        return self._guarded(lambda: self.run.choose(choice, self._surroundings), True)

    def pause(self) -> None:
        """Open the pause menu, unless the result or initials are about to be shown."""
        if not self._is_ending:
            self.feedback.play(sounds.CHANGE)
            self.navigator.push(PauseMenu(self.context, self))

    def quit(self) -> None:
        self.navigator.open_menu(self.game)
        self.ask_for_initials()

    def fail_game(self, error: Exception) -> None:
        self.error = self.error or error
        self.quit()

    def close(self) -> None:
        self.context.scores.awaiting_initials = False
        if self.error is None:
            self.run.end()
        else:
            self.run.record_crash(self.error)

    @property
    def marquee(self) -> Show:
        shown = self._guarded(lambda: self.run.session.marquee, None)
        return shown or self.run.cartridge.marquee

    @property
    def game(self) -> str:
        return self.run.game

    @property
    def position(self) -> str | None:
        return self._guarded(lambda: self.run.session.position, None)

    @property
    def rival_card(self) -> "RivalCard | None":
        return self._guarded(lambda: self.run.session.rival_card, None)

    @property
    def music(self) -> tuple[str | None, float]:
        tempo = self._guarded(lambda: self.run.session.music_tempo, 0.0)
        return self.game, 0.0 if self._is_ending else tempo

    @property
    def invites_phones(self) -> bool:
        return self.run.is_untouched

    @property
    def digits_commit(self) -> bool:
        return self._optional(lambda game: game.digits_commit, False)

    @property
    def draws_pointer(self) -> bool:
        return self._optional(lambda game: game.draws_pointer, False)

    def cards(self) -> list[Card]:
        devices = self.context.frame.devices
        by_name = {device.name: device for device in devices}
        return [
            (player, by_name.get(card.device) or self._seats.device_of(player, devices), card)
            for player, card in self._controls.items()
        ]

    def seat_of(self, device: Device) -> int:
        """The player number of a device, or 0 if it has not joined."""
        return self._seats.seated(device).player

    def controls_of(self, device: Device) -> Controls | None:
        seat = self.seat_of(device)

        def plays_for(player: int) -> bool:
            """A device plays for its own seat, and for any that nobody has taken."""
            return player == seat or not self._seats.is_taken(player) or not (seat or device.player)

        usable = (
            controls
            for player, controls in self._controls.items()
            if (controls.device == device.name if controls.device else plays_for(player))
            and (controls.fire or controls.steer or controls.back or controls.digits)
        )
        return next(usable, None)

    @property
    def _surroundings(self) -> Surroundings:
        frame, credits = self.context.frame, self.context.credits
        devices = tuple(map(self._seats.seated, frame.devices))
        last_used = frame.last_used and self._seats.seated(frame.last_used)
        return Surroundings(
            devices,
            frame.toggles,
            credits.price > 0,
            credits.can_pay,
            last_used,
            untouched=self.run.is_untouched,
            built_in_content=self.context.settings.games.built_in_questions,
            has_side_panels=frame.wide,
        )

    @property
    def _is_ending(self) -> bool:
        """A result screen or initials are about to come, so the game gets no input."""
        return self.run.wants_result or self.run.new_score_place is not None

    def _controls_by_player(self) -> dict[int, Controls]:
        players = range(1, self.run.cartridge.players + 1)
        offered = ((player, self.run.session.controls(player)) for player in players)
        return {player: controls for player, controls in offered if controls is not None}

    def _with_back_delayed(self, action: Action) -> list[Action]:
        """Turn a tap of BACK into a press at its release, so that holding it only pauses."""
        device = action.device
        if not isinstance(action, Press | Release) or action.button is not Button.BACK:
            return [action]
        if isinstance(action, Release):
            was_held = device.name in self._holding_back and not self._is_ending
            self._holding_back.discard(device.name)
            return [Press(device, action.time, Button.BACK), action] if was_held else [action]
        waits = self._optional(lambda game: game.back_on_release, False)
        if device.kind.types or not waits:
            return [action]
        self._holding_back.add(device.name)
        return []

    def _pause_for(self, device: Device, control: str = "") -> None:
        seated = self._seats.seated(device)
        if control in STARTS:
            seated = replace(seated, player=STARTS.index(control) + 1)
        if self._guarded(lambda: self.run.session.may_pause(seated), True) and self.error is None:
            self.pause()
        else:
            self.feedback.refuse("Wait a moment to pause")

    def _continue_ending(self) -> None:
        run, waited = self.run, self._result_ticks
        if (ending := run.ending) is not None:
            if ending.was_shown or waited >= ticks(ending.result.outro_seconds):
                run.wants_result, self._result_ticks = False, 0
                if screen := self._guarded(lambda: ResultScreen(self.context, self, ending), None):
                    self.navigator.push(screen)
        elif not run.is_finished or (waited >= RESULT_TICKS and self._quiet_ticks >= QUIET_TICKS):
            self.ask_for_initials()

    def _start_new_game(self, name: str) -> None:
        while self.navigator.screen is not self:
            self.navigator.pop()
        self._actions.clear()
        self.feedback.play(sounds.START)
        self._guarded(lambda: self.run.new_game(name, self._surroundings), None)

    def _optional(self, read: Callable[[Game], T], default: T) -> T:
        return self._guarded(lambda: self.run.session.optional(read, default), default)

    def _guarded(self, call: Callable[[], T], fallback: T) -> T:
        """Call into the game. After its first exception, it is never called again."""
        if self.error is None:
            try:
                return call_game(call)
            except Exception as error:
                self.error = error
        return fallback
