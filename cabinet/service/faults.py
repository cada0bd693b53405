"""The page of recent faults."""

import time

from cabinet.service.history import Fault
from cabinet.service.page import MenuPage
from games.kit import lettering
from games.kit.canvas import Canvas
from games.kit.colours import GREEN, GREY, RED, SLATE, WHITE, lighter
from games.kit.menu import Choice, Option

_MOST_LINES = 10
_CLEAR = "clear"


class Faults(MenuPage):
    title = "Recent faults"
    rows = 5
    fills_screen = True

    def options(self) -> list[Option]:
        history = self.desk.history
        listed = [
            Option(str(n), fault.part, shortcut="! NOW" if history.is_present(fault) else "over")
            for n, fault in enumerate(history.faults)
        ]
        return [*listed, Option(_CLEAR, "Forget those that are over")] if listed else []

    def chosen(self, choice: Choice) -> None:
        if choice.name == _CLEAR:
            self.desk.history.clear()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        faults = self.desk.history.faults
        if not faults:
            canvas.text("✓", (240, 140), GREEN, size=5, align="centre")
            canvas.text("No faults", (240, 196), WHITE, size=2, align="centre")
        elif self.menu.index < len(faults):
            self._draw_fault(canvas, faults[self.menu.index])

    def _draw_fault(self, canvas: Canvas, fault: Fault) -> None:
        canvas.rect((48, 180, 384, 1), SLATE)
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(fault.when))
        times = f"Once, at {when}" if fault.times == 1 else f"{fault.times} times, last at {when}"
        canvas.text(times, (56, 188), lighter(RED) if self.desk.history.is_present(fault) else GREY)
        size = 2 if len(lettering.wrap(fault.text, 368, 2)) <= _MOST_LINES // 2 else 1
        lines = lettering.wrap(fault.text, 368, size)
        shown = lines if len(lines) <= _MOST_LINES else (*lines[: _MOST_LINES - 1], "…")
        canvas.paragraph("\n".join(shown), (56, 206), 368, WHITE, size=size)
