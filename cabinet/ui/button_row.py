"""A menu whose options are buttons side by side."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from games.kit import lettering, sounds
from games.kit.actions import Action, Point
from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import BLACK, GREY, INK, NIGHT, SLATE, WHITE, Colour, mix
from games.kit.menu import Option, confirms, step_of
from games.kit.sound import Sound

_HEIGHT, _GAP, _ROOM = 26, 6, WIDTH - 16
_PADDING, _MIN_PADDING = 24, 12


class ButtonRow:
    """Centred buttons. Any direction moves along them, and a pointer can click them."""

    def __init__(self, play: Callable[[Sound], None], options: Sequence[Option], y: int) -> None:
        self._play, self._y = play, y
        self.options = options
        self.index = 0
        room = _ROOM - _GAP * (len(options) - 1)
        text_width = sum(lettering.width(option.label, 2) for option in options)
        self._size = 2 if text_width + _MIN_PADDING * len(options) <= room else lettering.MEDIUM
        widths = [lettering.width(option.label, self._size) for option in options]
        padding = min(_PADDING, max(_MIN_PADDING, (room - sum(widths)) // len(options)))
        widths = [width + padding for width in widths]
        while sum(widths) > room:
            widths[widths.index(max(widths))] -= 1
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
            label = lettering.shorten(option.label, width - _MIN_PADDING, self._size)
            at = (x + width // 2, y + (_HEIGHT - lettering.capital_height(self._size)) // 2)
            canvas.text(label, at, ink, size=self._size, align="centre")
