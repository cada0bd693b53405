"""The question that comes before a game is given up or a credit is spent on a new one."""

from collections.abc import Callable

from cabinet.ui.screen import Screen, ScreenContext
from games.kit.actions import Action
from games.kit.canvas import HEIGHT, WIDTH, Canvas
from games.kit.colours import AMBER, BLACK, WHITE, Colour
from games.kit.cues import Show
from games.kit.menu import Menu, Option
from games.kit.widgets import draw_menu, draw_panel


def credits_text(credits: int) -> str:
    return "1 credit" if credits == 1 else f"{credits} credits"


class NewGamePrompt(Screen):
    """States the cost, with No selected, so that repeated presses of FIRE spend nothing."""

    idle_timeout_factor = 3

    def __init__(
        self,
        context: ScreenContext,
        question: str,
        warning: str,
        colour: Colour,
        draw_behind: Callable[[Canvas], None],
        on_yes: Callable[[], None],
    ) -> None:
        super().__init__(context)
        self._question, self._warning, self._colour = question, warning, colour
        self._draw_behind, self._on_yes = draw_behind, on_yes
        options = [Option("no", "No"), Option("yes", "Yes")]
        self.menu = Menu(self.feedback.play, options, x=170, y=200, width=140)

    @property
    def lines(self) -> list[str]:
        """What saying yes will lose and cost."""
        credits = self.context.credits
        lines = [self._warning] if self._warning else []
        if credits.price:
            has = f"You have {credits.balance}." if credits.can_pay else "Insert a coin."
            lines.append(f"It costs {credits_text(credits.price)}. {has}")
        return lines

    def handle_action(self, action: Action) -> None:
        if (choice := self.menu.handle(action)) is None:
            return
        if choice.name != "yes":
            self.navigator.pop()
        elif self.context.credits.can_pay:
            self.navigator.pop()
            self._on_yes()
        else:
            self.feedback.ask_for_coin(self.context.credits)

    def tick(self) -> None:
        super().tick()
        self.menu.step()

    def draw(self, canvas: Canvas) -> None:
        self._draw_behind(canvas)
        canvas.shade((0, 0, WIDTH, HEIGHT), 0.65)
        lines = self.lines
        top = self.menu.y - 58 - 22 * len(lines)
        draw_panel(canvas, (46, top, 388, self.menu.y + self.menu.height + 16 - top), self._colour)
        at = (240, top + 16)
        canvas.text(self._question, at, AMBER, size=3, align="centre", bold=True, shadow=BLACK)
        for row, line in enumerate(lines):
            canvas.text(line, (240, top + 52 + 22 * row), WHITE, size=2, align="centre")
        draw_menu(canvas, self.menu, self._colour)

    @property
    def marquee(self) -> Show:
        return Show(self._question, self._colour)
