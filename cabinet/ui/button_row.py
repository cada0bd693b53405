"""A menu whose options are buttons side by side."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from games.kit import lettering, sounds
from games.kit.actions import Action, Point
from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import BLACK, GREY, INK, NIGHT, SLATE, WHITE, Colour, mix
from games.kit.menu import Option, confirms, step_of
from games.kit.sound import Sound

_HEIGHT, _GAP, _PADDING, _ROOM = 26, 6, 24, WIDTH - 16


class ButtonRow:
    """Centred buttons. Any direction moves along them, and a pointer can click them."""

    def __init__(self, play: Callable[[Sound], None], options: Sequence[Option], y: int) -> None:
        self._play, self._y = play, y
        self.options = options
        self.index = 0
        widths = [lettering.width(option.label, 2) + _PADDING for option in options]
        room = _ROOM - _GAP * (len(options) - 1)
        while sum(widths) > room:
            # The padding goes first, and then the longest labels are cut.
            labels = (lettering.width(option.label, 2) + 8 for option in options)
            spare = [width - label for width, label in zip(widths, labels, strict=True)]
            widths[spare.index(max(spare)) if max(spare) > 0 else widths.index(max(widths))] -= 1
        left = (WIDTH - _ROOM + room - sum(widths)) // 2
        lefts = accumulate((width + _GAP for width in widths), initial=left)
        self._spans = list(zip(lefts, widths, strict=False))

    @property
    def selected(self) -> Option:
        return self.options[self.index]

    def select(self, index: int) -> None:
        if index != self.index:
            self.index = index
            self._play(sounds.STEP)

    def handle(self, action: Action) -> Option | None:
        """Handle one action, and return the option that it chooses, if any."""
        if isinstance(action, Point):
            spans = enumerate(self._spans)
            under = [index for index, (x, width) in spans if 0 <= action.x - x < width]
            if not (under and 0 <= action.y - self._y < _HEIGHT):
                return None
            self.select(under[0])
        elif step := step_of(action):
            self.select((self.index + (step[0] or step[1])) % len(self.options))
        return self.selected if confirms(action) else None

    def draw(self, canvas: Canvas, accent: Colour) -> None:
        for index, (option, (x, width)) in enumerate(zip(self.options, self._spans, strict=True)):
            is_selected = index == self.index
            y = self._y - 2 * is_selected
            box = (x, y, width, _HEIGHT)
            canvas.rect((x + 1, self._y + 2, width, _HEIGHT), BLACK, radius=6)
            canvas.rect(box, mix(NIGHT, accent, 0.45) if is_selected else INK, radius=6)
            canvas.rect(box, WHITE if is_selected else SLATE, radius=6, edge=1 + is_selected)
            ink = SLATE if option.refusal else WHITE if is_selected else mix(GREY, WHITE, 0.35)
            label = lettering.shorten(option.label, width - 8, 2)
            canvas.text(label, (x + width // 2, y + 6), ink, size=2, align="centre")
