"""The pause menu."""

from typing import Protocol

from msgspec.structs import replace

from cabinet.core.game_run import GameRun
from cabinet.input.requests import Request, RequestKind
from cabinet.ui import control_cards, phone_join
from cabinet.ui.lessons import LessonsScreen
from cabinet.ui.new_game_prompt import credits_text
from cabinet.ui.screen import Card, Screen, ScreenContext
from games.kit import pause_options
from games.kit.actions import Action
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.cues import Show
from games.kit.keeping import kept
from games.kit.menu import CLOSE, Choice, Menu, Option
from games.kit.widgets import draw_dialog

# The prefix keeps the pause menu's own options apart from the game's.
_RESUME, _LESSONS, _QUIT = "cabinet.resume", "cabinet.lessons", "cabinet.quit"
_VOLUME, _RESULT, _PHONES = "cabinet.volume", "cabinet.result", "cabinet.phones"


class PausedGame(Protocol):
    """What the pause menu needs of the game's screen."""

    run: GameRun

    def options(self) -> list[Option]: ...

    def choose(self, choice: Choice) -> bool: ...

    def request_new_game(self, name: str, label: str = "") -> None: ...

    def draw_paused(self, canvas: Canvas) -> None: ...

    def cards(self) -> list[Card]: ...

    def handle_request(self, request: Request) -> None: ...

    def follow_up(self) -> None: ...

    def quit(self) -> None: ...


class PauseMenu(Screen):
    """Resume, the standard options, the game's own, and then volume, help and quit."""

    idle_timeout_factor = 3

    def __init__(self, context: ScreenContext, paused: PausedGame) -> None:
        super().__init__(context)
        self._paused, self._run = paused, paused.run
        self._cartridge = paused.run.cartridge
        self.menu = Menu(self.feedback.play, x=96, width=288, rows=10)
        self._game_picture: Canvas | None = None
        """A paused game gets no ticks, so it is drawn again only after a choice."""
        self._refresh()

    def handle_action(self, action: Action) -> None:
        if (choice := self.menu.handle(action)) is None:
            return
        if choice.name == _QUIT:
            self._paused.quit()
        elif choice.name == _LESSONS:
            self.navigator.push(LessonsScreen(self.context, self._run.game))
        elif choice.name == _PHONES:
            self.navigator.push(phone_join.JoinScreen(self.context))
        elif choice.name == _VOLUME and action.device.phone:
            self.feedback.refuse("A phone cannot change the volume")
        elif choice.name == _VOLUME:
            self.navigator.step_volume(choice.step)
        elif choice.name == pause_options.RESTART:
            self._paused.request_new_game(choice.name)
        elif choice == CLOSE or choice.name in (_RESUME, _RESULT) or self._paused.choose(choice):
            self._run.wants_result |= choice.name == _RESULT
            self.navigator.pop()
            self._paused.follow_up()
        else:
            self._refresh()

    def handle_request(self, request: Request) -> None:
        if request.kind in (RequestKind.START, RequestKind.PAUSE):
            self.go_back()
        elif request.kind is RequestKind.EXIT:
            self._paused.handle_request(request)

    def tick(self) -> None:
        super().tick()
        self.menu.step()
        if self.context.settings.sound.volume != self._listed_volume:
            self._refresh()
        self._paused.follow_up()  # the game can fail while it is paused

    def on_uncover(self) -> None:
        self._refresh()

    def draw(self, canvas: Canvas) -> None:
        if self._game_picture is None:
            # Drawn here and copied: SDL re-encodes an RLE sprite whenever its destination changes.
            self._paused.draw_paused(canvas)
            self._game_picture = _buffer()
            self._game_picture.blit(canvas, (0, 0))
        else:
            canvas.blit(self._game_picture, (0, 0))
        if not self.context.frame.wide:
            canvas.shade((0, 0, WIDTH, HEIGHT), 0.7)  # the cards cut through the game's text
        draw_dialog(canvas, "PAUSED", self.menu, self._cartridge.colour)
        if not self.context.frame.wide:
            cards, kind = self._paused.cards(), self.context.device_kind
            control_cards.draw_cards(canvas, cards, kind, self.age_ticks, self.rival_card)

    @property
    def marquee(self) -> Show:
        return Show("Pause", self._cartridge.colour)

    def _refresh(self) -> None:
        self._game_picture = None
        self._listed_volume = self.context.settings.sound.volume
        volume = Option(_VOLUME, "Volume", f"{self._listed_volume}%")
        note = "The game is kept for later." if self._run.has_save else ""
        self.menu.options = [
            Option(_RESUME, "Resume"),
            *map(self._with_price, sorted(self._paused.options(), key=_rank)),
            *([Option(_RESULT, "Show the result")] if self._run.ending else []),
            # With a price set, players are customers, and only the owner sets the volume.
            *([] if self.context.credits.price else [volume]),
            *([Option(_LESSONS, "How to play")] if self._cartridge.lessons else []),
            *([Option(_PHONES, phone_join.TITLE)] if self.context.frame.guest_link else []),
            Option(_QUIT, "Quit to menu", note=note),
        ]
        self.menu.y = (HEIGHT - self.menu.height) // 2 - 2

    def _with_price(self, option: Option) -> Option:
        if option.name != pause_options.RESTART or not self.context.credits.price:
            return option
        price = self._run.price_of(option.name)
        note = f"Costs {credits_text(price)}" if price else "Free before the first move"
        return replace(option, note=note)


@kept()
def _buffer() -> Canvas:
    return picture()


def _rank(option: Option) -> int:
    order = pause_options.ORDER
    return order.index(option.name) if option.name in order else len(order)
