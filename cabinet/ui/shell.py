"""The screen stack, and what works the same on every screen: coins, volume, idling and power."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from cabinet.core.configuration import Configuration
from cabinet.core.game_run import GameManager
from cabinet.core.operator import Operator
from cabinet.core.power import PowerAction
from cabinet.input.requests import Gesture, Request, RequestKind, is_release
from cabinet.library.library import Library
from cabinet.ui.attract import AttractScreen
from cabinet.ui.game_menu import GameMenu, ResumePrompt
from cabinet.ui.game_screen import GameScreen
from cabinet.ui.screen import FrameInfo, Screen, ScreenContext
from drivers.clock import SECOND, Clock
from games.kit import sounds
from games.kit.actions import Device, DeviceKind, Point, Toggle
from games.kit.cues import Show
from games.kit.host import Mode

COUNTDOWN_SECONDS = 10
"""The warning given before an abandoned screen goes back to attract mode."""
ANNOUNCEMENT_NS = 30 * SECOND
"""The longest that text from `cabinet ctl marquee` stays on the marquee."""


class Shell:
    """Owns the stack of screens, and delivers gestures and ticks to the top one."""

    def __init__(
        self,
        games: GameManager,
        operator: Operator,
        configuration: Configuration,
        library: Library,
        clock: Clock,
    ) -> None:
        self._games, self._operator, self._clock = games, operator, clock
        self._feedback = games.feedback
        self.frame = FrameInfo()
        self.context = context = ScreenContext(
            navigator=self,
            installed=games.installed,
            game_manager=games,
            credits=games.credits,
            scores=games.scores,
            library=library,
            feedback=games.feedback,
            clock=clock,
            get_settings=lambda: configuration.settings,
            get_frame=lambda: self.frame,
        )
        self.pointer: tuple[int, int] | None = None
        """The mouse position, while the mouse is the device in use."""
        self.replaced_ns = 0
        """When the whole stack was last replaced."""
        self.volume_changed_ns = -1
        """When a player last changed the volume; -1 is never."""
        self.guest_initials = ""
        self._balance_notice: tuple[str, int] | None = None
        self._last_active_ns: int | None = None
        self._position: str | None = None
        self._announcement: tuple[Show, int, Screen] | None = None
        interrupted = games.interrupted_game()
        if not interrupted:
            games.prepare_for_next_player()
        self._stack: list[Screen] = [
            ResumePrompt(context, *interrupted) if interrupted else AttractScreen(context)
        ]

    @property
    def screen(self) -> Screen:
        return self._stack[-1]

    @property
    def base(self) -> Screen:
        """The screen at the bottom of the stack."""
        return self._stack[0]

    @property
    def marquee(self) -> Show:
        if self._announcement is not None:
            show, until_ns, screen = self._announcement
            if self._clock.now() < until_ns and screen is self.screen:
                return show
        if "display" in self.frame.faults:
            return Show("No screen")
        return Show("") if self.asleep else self.screen.marquee

    @property
    def is_still(self) -> bool:
        """Whether an idle menu is on screen, so that only its decorations are moving."""
        return self.base.name == self.screen.name == "menu" and self._idle_seconds >= 2

    @property
    def dimmed(self) -> bool:
        return self._is_idle_in_attract(self.context.settings.attract.dim_seconds)

    @property
    def asleep(self) -> bool:
        return self._is_idle_in_attract(self.context.settings.attract.sleep_seconds)

    @property
    def countdown(self) -> int | None:
        """The seconds until an idle screen is abandoned, once the warning has begun."""
        allowed = self.context.settings.attract.idle_seconds * self.screen.idle_timeout_factor
        left = allowed - self._idle_seconds
        return left if allowed and left <= min(COUNTDOWN_SECONDS, allowed // 2) else None

    def tick(
        self, gestures: Iterable[Gesture], devices: tuple[Device, ...], faults: Mapping[str, str]
    ) -> None:
        guest_link = self._operator.web_links.guest
        self.frame = replace(self.frame, devices=devices, faults=faults, guest_link=guest_link)
        if self._last_active_ns is None:
            # The clock had not started when any notice from start-up was given.
            self._last_active_ns = self.replaced_ns = self._feedback.notice_ns = self._clock.now()
        for gesture in gestures:
            self._dispatch(gesture)
        if not self.asleep:
            self.screen.tick()
        self._withdraw_old_balance()
        # A game that moves by itself is being watched, so it is not idle.
        if (position := self.base.position) != self._position:
            self._position = position
            self.wake()
        if self.countdown is not None and self.countdown <= 0:
            game = self.base.game
            self.replace_all(AttractScreen(self.context))
            self._position = None
            self._games.abandon(game)

    def wake(self) -> None:
        """Restart the idle timer."""
        self._last_active_ns = self._clock.now() or None

    def announce(self, text: str) -> None:
        """Show text on the marquee until the screen changes or `ANNOUNCEMENT_NS` has passed."""
        self._announcement = (Show(text), self._clock.now() + ANNOUNCEMENT_NS, self.screen)

    def launch(self, game: str, mode: Mode = Mode.QUICK, position: str | None = None) -> None:
        """Start a new game without spending a credit."""
        self.wake()
        GameScreen(self.context, game).begin(mode, position=position)

    def push(self, screen: Screen) -> None:
        self._stack.append(screen)

    def pop(self) -> None:
        self._stack.pop().close()
        self.screen.on_uncover()
        self.wake()

    def replace_all(self, screen: Screen) -> None:
        self.close()
        self._stack = [screen]
        self.guest_initials = ""
        self.replaced_ns = self._clock.now()

    def open_menu(self, game: str | None = None) -> None:
        """Close every screen and show the game menu, with this game or the current one selected."""
        game = game or self.base.game
        self.wake()
        self.close()  # first, because closing a game changes the saves that the menu lists
        self._games.leave_game()
        self.replace_all(GameMenu(self.context, game))

    def step_volume(self, step: int) -> None:
        self._operator.adjust("sound.volume", step)
        self.volume_changed_ns = self._clock.now()

    def request_power(self, action: PowerAction) -> None:
        self._operator.power_request = action
        self._feedback.notify("Switching off" if action is PowerAction.OFF else "Restarting")

    def close(self) -> None:
        while self._stack:
            self._stack.pop().close()

    def _dispatch(self, gesture: Gesture) -> None:
        first = gesture[0]
        if isinstance(first, Toggle):
            toggles, name = self.frame.toggles, {first.name}
            self.frame = replace(
                self.frame, toggles=toggles | name if first.closed else toggles - name
            )
        elif isinstance(first, Request) and self._handle_global_request(first):
            return
        elif not all(map(is_release, gesture)):
            only_wakes = self.dimmed or self.asleep
            self._record_use(gesture)
            if only_wakes:
                return
        screen = self.screen
        for item in gesture:
            if self.screen is not screen:
                break  # the key that closed one screen must not also act on the next
            if isinstance(item, Request):
                screen.handle_request(item)
            else:
                screen.handle_action(item)

    def _withdraw_old_balance(self) -> None:
        """A coin's notice would be wrong once its credits have been spent."""
        if self._balance_notice and self._balance_notice[1] != self.context.credits.balance:
            if self._feedback.notice == self._balance_notice[0]:
                self._feedback.notice = ""
            self._balance_notice = None

    def _record_use(self, gesture: Gesture) -> None:
        first = gesture[0]
        self.wake()
        if first.device.kind is not DeviceKind.CONSOLE:
            self.frame = replace(self.frame, last_used=first.device)
        if isinstance(first, Point):
            self.pointer = (first.x, first.y)
        elif first.device.kind is not DeviceKind.POINTER:
            self.pointer = None

    def _handle_global_request(self, request: Request) -> bool:
        """Handle a request that means the same on every screen. Returns False for any other."""
        credits, feedback = self.context.credits, self._feedback
        if request.kind is RequestKind.COIN:
            credits.accept_coin(request.control)
            feedback.play(sounds.COIN)
            feedback.notify(f"Credits {credits.balance}")
            self._balance_notice = feedback.notice, credits.balance
            if isinstance(self.screen, AttractScreen):
                self.open_menu(self.screen.featured_game)
        elif request.kind is RequestKind.VOLUME_CHORD and credits.price:
            feedback.notify("Set the volume in the service menu")
        elif request.kind in (RequestKind.VOLUME, RequestKind.VOLUME_CHORD):
            self.step_volume(1 if request.control == "volume_up" else -1)
            feedback.play(sounds.CHANGE)
        elif request.kind is RequestKind.POWER:
            feedback.notify("Hold for 3 seconds to switch off")
        elif request.kind is RequestKind.POWER_OFF:
            self.request_power(PowerAction.OFF)
        else:
            return False
        self.wake()
        return True

    @property
    def _idle_seconds(self) -> int:
        since_ns = self._last_active_ns
        return 0 if since_ns is None else (self._clock.now() - since_ns) // SECOND

    def _is_idle_in_attract(self, seconds: int) -> bool:
        return isinstance(self.screen, AttractScreen) and 0 < seconds <= self._idle_seconds
