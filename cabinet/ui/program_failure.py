"""The screen that says why a program did not start, or ended badly."""

from cabinet.programs.status import Failure
from cabinet.ui import theme
from cabinet.ui.screen import Screen, ScreenContext
from games.kit import lettering
from games.kit.actions import Action, Press
from games.kit.canvas import WIDTH, Canvas, line_pitch
from games.kit.colours import AMBER, BLACK, GREEN, GREY, RED, WHITE
from games.kit.cues import Controls, Show
from games.kit.easing import ticks
from games.kit.lettering import MEDIUM
from games.kit.widgets import draw_panel

_UNSKIPPABLE_TICKS = ticks(1)
"""The player may still be pressing buttons for the game."""
_TEXT_WIDTH = 412
_MAX_LINES = 10
_MAX_DETAIL_CHARACTERS = 600


class FailureScreen(Screen):
    """Stays until a button is pressed, or the cabinet is left idle."""

    has_heading = True
    explained_fault = "program"

    def __init__(self, context: ScreenContext, name: str, failure: Failure) -> None:
        super().__init__(context)
        self.failure = failure
        self._name = lettering.shorten(name, _TEXT_WIDTH, 2)
        lines = [
            line
            for detail in failure.details[:_MAX_LINES]
            for line in lettering.wrap(detail[:_MAX_DETAIL_CHARACTERS], _TEXT_WIDTH, MEDIUM)
        ]
        self._lines = lines if len(lines) <= _MAX_LINES else [*lines[: _MAX_LINES - 1], "…"]

    @property
    def marquee(self) -> Show:
        return Show("Sorry", RED)

    def handle_action(self, action: Action) -> None:
        if isinstance(action, Press) and self.age_ticks >= _UNSKIPPABLE_TICKS:
            self.go_back()

    def controls(self) -> Controls:
        return Controls(fire="OK")

    def draw(self, canvas: Canvas) -> None:
        failure, pitch = self.failure, line_pitch(MEDIUM)
        theme.draw_backdrop(canvas, self.age_ticks)
        theme.draw_heading(canvas, "Sorry", RED)
        self.draw_footer(canvas)
        is_quoted = failure.is_output and bool(self._lines)
        details_height = pitch * len(self._lines) + 10 * bool(self._lines)
        height = 62 + details_height + 26 * bool(failure.refunded)
        top = max(50, 176 - height // 2)
        draw_panel(canvas, (20, top, WIDTH - 40, height), RED)
        canvas.text(self._name, (240, top + 12), WHITE, size=2, align="centre")
        summary = f"{failure.summary}. It said:" if is_quoted else failure.summary
        summary = lettering.shorten(summary, _TEXT_WIDTH, MEDIUM, bold=True)
        canvas.text(summary, (240, top + 36), AMBER, size=MEDIUM, align="centre", bold=True)
        if self._lines:
            canvas.rect((28, top + 54, WIDTH - 56, details_height), BLACK, radius=3)
        # A line a frame, so that no one frame has much new text.
        for row, line in enumerate(self._lines[: self.age_ticks]):
            canvas.text(
                line, (34, top + 61 + row * pitch), GREY if is_quoted else WHITE, size=MEDIUM
            )
        if credits := failure.refunded:
            text = "Credit refunded" if credits == 1 else f"{credits} credits refunded"
            canvas.text(text, (240, top + height - 26), GREEN, size=2, align="centre")
