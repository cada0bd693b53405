"""The screen that shows a program's card, and stays on top while the program runs."""

from collections.abc import Callable

from cabinet.input.requests import Request, RequestKind
from cabinet.programs.entries import ProgramEntry
from cabinet.programs.launch import Launchable
from cabinet.programs.status import Phase, ProgramStatus
from cabinet.settings.schema import Program
from cabinet.ui import theme
from cabinet.ui.program_card import CardPage, card_pages, draw_card, draw_exit_card
from cabinet.ui.program_failure import FailureScreen
from cabinet.ui.program_poster import ProgramListing
from cabinet.ui.screen import Card, Screen, ScreenContext
from drivers import controls
from games.kit import sounds
from games.kit.actions import Action, Button, Device, Point, Press, Release, Step, Touch
from games.kit.canvas import Canvas
from games.kit.colours import BLACK, NIGHT, SLATE, WHITE
from games.kit.cues import Controls, Show
from games.kit.easing import progress, ticks

NOTICE_TICKS = ticks(3)
"""How long the exit chord is shown, for a program whose controls are not known."""
PAGE_TICKS = ticks(5)
"""How long each device's controls are shown. FIRE starts the program sooner."""
_MARQUEE_NOTICE_TICKS = ticks(3)
_WARNING_SECONDS = 30


def start_program(
    context: ScreenContext,
    program: Launchable | Program,
    free: bool = False,
    *,
    back: Callable[[], Screen] | None = None,
    on_start: Callable[[], object] | None = None,
) -> None:
    """Show the program's card, if the player can pay. The charge comes when it starts.

    `back` makes the screen to return to, in place of the game menu.
    """
    if free or context.credits.can_pay:
        launchable = ProgramEntry(program) if isinstance(program, Program) else program
        status = ProgramStatus(launchable, free, on_start, context.frame.last_used)
        context.feedback.play(sounds.START)
        context.navigator.replace_all(ProgramScreen(context, status, back))
    else:
        context.feedback.ask_for_coin(context.credits)


class ProgramScreen(Screen):
    """While this is the top screen, the daemon keeps a `ProgramRunner` for its `status`."""

    name = "program"
    idle_timeout_factor = 0

    def __init__(
        self, context: ScreenContext, status: ProgramStatus, back: Callable[[], Screen] | None
    ) -> None:
        super().__init__(context)
        self.status, self.program = status, status.program
        self._back = back
        self._card_ticks = 0
        self._pages: list[CardPage] = []
        self._pages_for: object = None
        self._first_device = context.frame.last_used
        self._is_fire_held = False
        self._volume, self._balance = context.settings.sound.volume, context.credits.balance
        self._marquee_notice = ("", 0)

    @property
    def game(self) -> str:
        return self.program.name

    @property
    def marquee(self) -> Show:
        left, (notice, until) = self.status.seconds_left, self._marquee_notice
        if self.status.phase is Phase.ENDING:
            return Show("Saving")
        if left is not None and left <= min(_WARNING_SECONDS, self.program.idle_seconds // 2):
            return Show(f"End {left}")
        return (
            Show(notice) if self.age_ticks < until else ProgramListing(self.program.title).marquee
        )

    def handle_action(self, action: Action) -> None:
        if self.status.running:
            return
        if isinstance(action, Press) and action.button is Button.BACK:
            self.feedback.play(sounds.BACK)
            self.leave()
        elif isinstance(action, Step) and action.dx and self._pages and not self.status.ready:
            self.feedback.play(sounds.CHANGE)
            self._card_ticks = (self._page_number + action.dx) % len(self._pages) * PAGE_TICKS
        elif isinstance(action, Press | Release) and action.button is Button.FIRE and self._pages:
            # On release, since a USB device that is grabbed mid-press looks stuck to the program.
            self.status.ready |= self._is_fire_held and isinstance(action, Release)
            self._is_fire_held = isinstance(action, Press)
        elif isinstance(action, Point) and action.touch is not Touch.MOVE and self._pages:
            self.status.ready |= self._is_fire_held and action.touch is Touch.UP
            self._is_fire_held = action.touch is Touch.DOWN

    def handle_request(self, request: Request) -> None:
        if request.kind is RequestKind.EXIT and self.status.running:
            self.status.wants_exit = True
        elif request.kind is RequestKind.EXIT:
            self.leave()
        elif request.kind is RequestKind.START and self._pages:
            self.status.ready = True

    def tick(self) -> None:
        super().tick()
        status = self.status
        if status.guide is not None:
            self._card_ticks += 1
            status.ready |= self._card_ticks >= self._card_duration
            self._update_pages()
        volume, balance = self.context.settings.sound.volume, self.context.credits.balance
        if status.running and self.program.managed:
            if volume != self._volume:
                self._show(f"Vol {volume}" + ("" if status.follows_volume else " next game"))
            elif balance > self._balance:
                self._show(f"Credits {balance}")
        self._volume, self._balance = volume, balance

    def on_uncover(self) -> None:
        self.leave()

    def leave(self) -> None:
        """Go back to where the program was chosen, by way of the reason if it has failed."""
        self.navigator.open_menu(self.program.menu_entry)
        if self._back is not None:
            self.navigator.replace_all(self._back())
        if self.status.failure is not None:
            self.feedback.play(sounds.REFUSE)
            self.navigator.push(
                FailureScreen(self.context, self.program.title, self.status.failure)
            )

    def controls(self) -> Controls:
        if self.status.running:  # so that the buttons' lamps are lit
            return Controls(steer="Play", fire="Play", back="Play")
        if not self._pages:
            return Controls(back="Cancel")
        return Controls(steer="More" if len(self._pages) > 1 else "", fire="Play", back="Cancel")

    def cards(self) -> list[Card]:
        return [] if self.status.running else super().cards()

    def lights_lamp(self, device: Device, function: str) -> bool | None:
        """Whether the program uses a control. None leaves it to the cabinet's usual rules."""
        guide, program = self.status.guide, self.program
        if guide is None or not program.managed or function == "exit":
            return None
        if function in controls.VOLUME:
            return True
        _, control = guide.routes.get((device.name, function), (0, ""))
        if program.takes_coins and control in ("coin", "select"):
            return control == "coin" or self.context.credits.can_pay
        return None if function in controls.COINS else bool(guide.use_of(device.name, function))

    def draw(self, canvas: Canvas) -> None:
        theme.draw_backdrop(canvas, self.age_ticks)
        self.draw_footer(canvas)
        self._update_pages()
        status, colour = self.status, ProgramListing(self.program.title).colour
        if self._pages:
            number = self._page_number
            shown_ticks = self._card_ticks - number * PAGE_TICKS
            draw_card(canvas, self.program.title, self._pages[number], self.age_ticks, shown_ticks)
            if len(self._pages) > 1:
                theme.draw_page_dots(canvas, number, len(self._pages), 326)
        elif status.guide is not None:
            draw_exit_card(canvas, self.program.title, status.guide)
        if status.running:
            text = "Running" if status.phase is Phase.RUNNING else "Saving"
            canvas.text(text, (240, 306), WHITE, size=2, align="centre", shadow=BLACK)
        else:
            canvas.rect((138, 307, 204, 12), NIGHT, radius=5)
            canvas.rect((138, 307, 204, 12), SLATE, radius=5, edge=1)
            done = 1 if status.ready else progress(self._card_ticks, self._card_duration)
            canvas.rect((141, 310, 6 + 192 * done, 6), colour, radius=3)

    def draw_footer(self, canvas: Canvas) -> None:
        if self.status.running:
            theme.draw_footer(canvas, self.context.credits, self.age_ticks)
        else:
            super().draw_footer(canvas)

    @property
    def _card_duration(self) -> int:
        return PAGE_TICKS * len(self._pages) or NOTICE_TICKS

    @property
    def _page_number(self) -> int:
        return min(self._card_ticks // PAGE_TICKS, len(self._pages) - 1)

    def _update_pages(self) -> None:
        status = self.status
        if status.guide is not self._pages_for and status.guide and self.program.managed:
            self._pages_for = status.guide
            first = self._first_device.name if self._first_device else None
            self._pages = card_pages(status, status.guide, first, self.context.credits.price)

    def _show(self, text: str) -> None:
        self._marquee_notice = text, self.age_ticks + _MARQUEE_NOTICE_TICKS
