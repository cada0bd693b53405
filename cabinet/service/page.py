"""The base classes of the service menu's pages."""

from abc import abstractmethod
from collections.abc import Callable

from cabinet.core.operator_settings import OPERATOR_SETTINGS
from cabinet.errors import CabinetError
from cabinet.service.context import SERVICE, ServiceContext
from cabinet.ui import theme
from cabinet.ui.screen import Screen
from drivers.clock import SECOND
from games.kit import lettering, sounds
from games.kit.actions import Action, Step
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, BLACK, CYAN, GREY, INK, RED, SLATE, WHITE, Colour, darker, mix
from games.kit.cues import Controls, Show
from games.kit.easing import TICKS_PER_SECOND
from games.kit.menu import CLOSE, Choice, Menu, Option, cancels, confirms, step_of
from games.kit.widgets import draw_menu, draw_panel

ACCENT = CYAN
PANEL_BOX = (36, 52, 408, 274)
_CENTRE_Y = 188
_MIN_PANEL_HEIGHT = 164
_SIDEBAR_WIDTH = 104


class ServicePage(Screen):
    """One page of the service menu."""

    name = SERVICE
    accepts_phones = False
    # `ServiceLauncher` closes an idle menu. Going to attract mode would end the game under it.
    idle_timeout_factor = 0
    ignores_button_map = True
    title = ""

    def __init__(self, service: ServiceContext) -> None:
        super().__init__(service.shell.context)
        self.service, self.operator = service, service.operator

    @property
    def marquee(self) -> Show:
        return Show("Service", ACCENT)

    def controls(self) -> Controls:
        return Controls(steer="Choose", fire="Select", back="Back", colour=ACCENT)

    def draw_frame(self, canvas: Canvas, panel: tuple[int, int, int, int] = PANEL_BOX) -> None:
        theme.draw_backdrop(canvas, self.context.clock.now() * TICKS_PER_SECOND // SECOND)
        theme.draw_heading(canvas, lettering.shorten(self.title, 380, 3), ACCENT)
        self.draw_footer(canvas)
        draw_panel(canvas, panel, ACCENT)

    def draw_time_left(self, canvas: Canvas, y: int, fraction: float) -> None:
        canvas.rect((90, y, 300, 6), SLATE, radius=3)
        canvas.rect((90, y, round(300 * fraction), 6), ACCENT, radius=3)

    def draw_with_sidebar(self, canvas: Canvas, height: int, colour: Colour = ACCENT) -> Canvas:
        """Draw the frame with a lit area on its left for a picture, and return that area."""
        top = _CENTRE_Y - height // 2
        self.draw_frame(canvas, (8, top, 464, height))
        sidebar = canvas.part((15, top + 7, _SIDEBAR_WIDTH, height - 14))
        box = (0, 0, sidebar.width, sidebar.height)
        sidebar.gradient(box, darker(INK, 0.5), mix(INK, colour, 0.16))
        sidebar.glow((sidebar.width // 2, sidebar.height // 2), 64, darker(colour, 0.6))
        sidebar.rect(box, mix(BLACK, colour, 0.35), edge=1)
        return sidebar


class CarouselPage(ServicePage):
    """Shows one of several views at a time. Steering or FIRE moves to another."""

    index = 0

    @abstractmethod
    def view_count(self) -> int: ...

    def handle_action(self, action: Action) -> None:
        dx, dy = step_of(action) or (int(confirms(action)), 0)
        if cancels(action):
            self.go_back()
        elif dx or dy:
            self.index, self.age_ticks = (self.index + (dx or dy)) % self.view_count(), 0
            self.feedback.play(sounds.CHANGE)


class MenuPage(ServicePage):
    """A list of options, rebuilt every tick so that it is always current.

    By default it lists the operator settings whose `page` is this page's title.
    """

    rows = 10
    has_sidebar = True
    icon = "cog"

    def __init__(self, service: ServiceContext) -> None:
        super().__init__(service)
        x, width = (126, 336) if self.has_sidebar else (48, 384)
        self.menu = Menu(self.feedback.play, x=x, y=62, width=width, rows=self.rows)
        self.refresh()

    def options(self) -> list[Option]:
        keys = (key for key, setting in OPERATOR_SETTINGS.items() if setting.page == self.title)
        return list(map(self.setting_option, keys))

    def setting_option(self, key: str) -> Option:
        setting, value = OPERATOR_SETTINGS[key], self.operator.get(key)
        refusal = self.operator.setting_refusal(key, value)
        return Option(key, setting.label, setting.format(value), refusal=refusal, note=setting.note)

    def choose(self, choice: Choice) -> None:
        """Act on an option. A `CabinetError` is shown to the operator."""
        if choice.name in OPERATOR_SETTINGS:
            self.operator.adjust(choice.name, choice.step)

    @property
    def selected(self) -> Option:
        """The selected option, or a blank one if there are none."""
        return self.menu.selected if self.menu.options else Option("", "")

    def handle_action(self, action: Action) -> None:
        setting = OPERATOR_SETTINGS.get(self.selected.name)
        is_held_sideways = isinstance(action, Step) and action.repeat and not action.dy
        if is_held_sideways and not (setting and setting.repeats):
            return
        choice = self.menu.handle(action)
        if choice == CLOSE:
            self.navigator.pop()
        elif choice is not None:
            try:
                self.choose(choice)
            except CabinetError as error:
                self.feedback.refuse(str(error))
            self.refresh()

    def refresh(self) -> None:
        self.menu.options = self.options()
        if self.has_sidebar:
            self.menu.y = _CENTRE_Y - 14 - self.menu.height // 2

    def on_uncover(self) -> None:
        self.refresh()

    def tick(self) -> None:
        super().tick()
        self.refresh()
        self.menu.step()

    def draw(self, canvas: Canvas) -> None:
        if self.has_sidebar:
            height = max(_MIN_PANEL_HEIGHT, self.menu.height + 52)
            self.draw_sidebar(self.draw_with_sidebar(canvas, height))
        else:
            self.draw_frame(canvas)
        draw_menu(canvas, self.menu, ACCENT)

    def draw_sidebar(self, sidebar: Canvas) -> None:
        draw_icon(sidebar, self.selected_icon(), SLATE if self.selected.refusal else ACCENT)

    def selected_icon(self) -> str:
        return self.icon

    def confirm(
        self, question: str, verb: str, consequence: str, action: Callable[[], None]
    ) -> None:
        """Run `action` only if the operator answers "Yes, `verb`"."""
        page = ConfirmPage(self.service, question, verb, consequence, action)
        page.icon = self.selected_icon()
        self.navigator.push(page)


class ConfirmPage(MenuPage):
    """Asks a yes-or-no question. No is selected first, so that a double press is harmless."""

    title = "Are you sure?"
    has_sidebar = False

    def __init__(
        self,
        service: ServiceContext,
        question: str,
        verb: str,
        consequence: str,
        action: Callable[[], None],
    ) -> None:
        self._question, self._verb = question, verb
        self._consequence, self._action = consequence, action
        super().__init__(service)
        self.menu.x, self.menu.y, self.menu.width = 132, 236, 326

    def options(self) -> list[Option]:
        return [Option("no", "No, go back"), Option("yes", f"Yes, {self._verb}")]

    def choose(self, choice: Choice) -> None:
        self.navigator.pop()
        if choice.name == "yes":
            self._action()

    def draw(self, canvas: Canvas) -> None:
        colour = RED if self.menu.index else AMBER
        draw_icon(self.draw_with_sidebar(canvas, 212, colour), self.icon, colour)
        question = "\n".join(lettering.wrap(self._question, 312, 2)[:3])
        height = canvas.paragraph(question, (140, 98), 312, WHITE, size=2)
        canvas.paragraph(self._consequence, (140, 106 + height), 312, GREY, size=2)
        canvas.rect((132, 228, 326, 1), SLATE)
        draw_menu(canvas, self.menu, RED if self.menu.index else ACCENT)


def draw_icon(sidebar: Canvas, name: str, colour: Colour = ACCENT, rise: int = 0) -> None:
    if image := theme.icon(name, colour, 6):
        draw_centred(sidebar, image, rise)


def draw_centred(sidebar: Canvas, image: Canvas, rise: int = 0) -> None:
    sidebar.blit(image, (sidebar.width // 2, sidebar.height // 2 - rise), centred=True)


def control_label(control: str) -> str:
    return control.replace("_", " ")
