"""What the pages of the service menu are made from."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from cabinet.service.desk import SERVICE, Desk
from cabinet.shell import look
from cabinet.shell.screen import Screen
from drivers.clock import SECOND
from games.kit import lettering, sounds
from games.kit.actions import Action, Step
from games.kit.canvas import Canvas
from games.kit.colours import CYAN, RED, WHITE
from games.kit.cues import Controls, Show
from games.kit.easing import TICKS_PER_SECOND
from games.kit.menu import CLOSE, Choice, Menu, Option
from games.kit.widgets import draw_menu, draw_panel

T = TypeVar("T")

ACCENT = CYAN
PANEL = (36, 52, 408, 274)


def beside(values: Sequence[T], value: T, step: int) -> T:
    """The next value either way, going round at the ends."""
    return values[(values.index(value) + step) % len(values)] if value in values else values[0]


def along(values: Sequence[int], value: int, step: int) -> int:
    """The next of some rising values either way, stopping at the ends."""
    return next((other for other in values[::step] if (other - value) * step > 0), value)


def spoken(control: str) -> str:
    return control.replace("_", " ")


class Page(Screen):
    name = SERVICE
    # Left alone, the menu closes. Counting down to attract mode would end the game under it.
    patience = 0
    title = ""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.hall, desk.shell)
        self.desk = desk

    @property
    def show(self) -> Show:
        return Show("Service", ACCENT)

    def controls(self) -> Controls:
        return Controls(steer="Choose", fire="Select", back="Back", colour=ACCENT)

    def go_back(self) -> None:
        self.ways.pop()
        self.desk.shell.wake()

    def draw_frame(self, canvas: Canvas, panel: tuple[int, int, int, int] = PANEL) -> None:
        look.draw_backdrop(canvas, self.hall.now * TICKS_PER_SECOND // SECOND)
        look.draw_heading(canvas, lettering.shorten(self.title, 380, 3), ACCENT)
        look.draw_footer(canvas, self.hall.till, self.age)
        draw_panel(canvas, panel, ACCENT)


class MenuPage(Page):
    """Its options are asked for at each tick, so they always show what is so."""

    rows = 10
    sliders: tuple[str, ...] = ()
    """The options that a held stick keeps changing. Any other would only flicker."""
    fills_screen = False
    """It has more than its menu to show."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.menu = Menu(self.hall.play, x=48, y=62, width=384, rows=self.rows)
        self.refresh()

    @abstractmethod
    def options(self) -> list[Option]: ...

    def chosen(self, choice: Choice) -> None:
        """Do what an option says."""

    def act(self, action: Action) -> None:
        held = isinstance(action, Step) and action.repeat and not action.dy
        if held and not (self.menu.options and self.menu.selected.name in self.sliders):
            return
        choice = self.menu.handle(action)
        if choice == CLOSE:
            self.go_back()
        elif choice is not None:
            self.chosen(choice)
            self.refresh()

    def refresh(self) -> None:
        self.menu.options = self.options()
        if not self.fills_screen:
            self.menu.y = 172 - self.menu.height // 2

    def uncovered(self) -> None:
        self.refresh()

    def tick(self) -> None:
        super().tick()
        self.refresh()
        self.menu.step()

    def draw(self, canvas: Canvas) -> None:
        snug = (PANEL[0], self.menu.y - 10, PANEL[2], self.menu.height + 54)
        self.draw_frame(canvas, PANEL if self.fills_screen else snug)
        draw_menu(canvas, self.menu, ACCENT)


class Confirm(MenuPage):
    """Starts on No, so that a double press does no harm."""

    title = "Are you sure?"
    fills_screen = True

    def __init__(self, desk: Desk, question: str, yes: str, deed: Callable[[], None]) -> None:
        self._question, self._yes, self._deed = question, yes, deed
        super().__init__(desk)
        self.menu.x, self.menu.y, self.menu.width = 110, 204, 260

    def options(self) -> list[Option]:
        return [Option("no", "No, go back"), Option("yes", self._yes)]

    def chosen(self, choice: Choice) -> None:
        self.go_back()
        if choice.name == "yes":
            self._deed()

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas, (70, 84, 340, 182))
        lines = lettering.wrap(self._question, 310, 2)[:5]
        canvas.paragraph(
            "\n".join(lines), (240, 148 - 10 * len(lines)), 310, WHITE, size=2, align="centre"
        )
        draw_menu(canvas, self.menu, RED if self.menu.index else ACCENT)


def refuse(desk: Desk, why: str) -> None:
    desk.hall.play(sounds.REFUSE)
    desk.hall.tell(why)
