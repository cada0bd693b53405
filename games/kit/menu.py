"""A list of options that can be operated from every device. `widgets.draw_menu` draws it."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct

from games.kit import font, sounds
from games.kit.actions import Action, Button, DeviceKind, Digit, Key, Point, Press, Step, Touch
from games.kit.easing import Glide
from games.kit.sound import Sound

_KEYPAD_STEPS = {2: (0, -1), 8: (0, 1), 4: (-1, 0), 6: (1, 0)}
_PADDING = 8
_SCROLL_BAR_WIDTH = 12
"""How far right of the rows a click is on the scroll bar, in pixels."""
_EDGE_SCROLL_MICROSECONDS = 150_000


class Option(Struct, frozen=True):
    """One line of a menu."""

    name: str
    """Identifies the option in a `Choice`. It is not shown."""
    label: str
    """The text that is shown."""
    value: str | None = None
    """A setting's current value, shown between arrows. Left and right change it."""
    checked: bool | None = None
    """Whether it has a check mark, or None if it never has one."""
    shortcut: str = ""
    """A key to show beside it. The game must handle that key itself."""
    refusal: str = ""
    """Why it cannot be chosen now. If set, the option is greyed out."""
    note: str = ""
    """One line of explanation, shown while it is selected."""


class Choice(Struct, frozen=True):
    """The option that a player chose."""

    name: str
    """The `Option.name`."""
    step: int = 1
    """For an option with a value: 1 for the next value, or -1 for the previous."""


CLOSE = Choice("")
"""The choice that means that the player backed out of the menu."""


def step_of(action: Action) -> tuple[int, int] | None:
    """The (dx, dy) by which an action moves a cursor, or None. A keypad steers with 2 4 6 8."""
    if isinstance(action, Step):
        return action.dx, action.dy
    if isinstance(action, Digit) and action.device.kind is DeviceKind.KEYPAD:
        return _KEYPAD_STEPS.get(action.number)
    return None


def confirms(action: Action) -> bool:
    """Whether an action is a press of fire, or a click."""
    if isinstance(action, Point):
        return action.touch is Touch.DOWN
    return isinstance(action, Press) and action.button is Button.FIRE


def cancels(action: Action) -> bool:
    """Whether an action is a press of back, or ESC."""
    if isinstance(action, Key):
        return action.name == "esc" and not action.repeat
    return isinstance(action, Press) and action.button is Button.BACK


class Menu:
    """A scrolling menu. Pass each action to `handle`, and call `step` each tick.

    `play` is `Host.play`. `x`, `y` and `width` are in pixels, `rows` is how many options are
    visible at once, and `size` is the text size.
    """

    def __init__(
        self,
        play: Callable[[Sound], None],
        options: Sequence[Option] = (),
        *,
        x: int = 100,
        y: int = 90,
        width: int = 280,
        rows: int = 9,
        size: float = 2,
    ) -> None:
        self.x, self.y, self.width, self.rows, self.size = x, y, width, rows, size
        self.row_height = 6 + int(8 * size)
        """In pixels."""
        self.index = 0
        """The selected option. Change it with `select`."""
        self.first = 0
        """The index of the option in the top row."""
        self.bar = Glide(0, rate=0.45)
        """The row at which the highlight is drawn, as it glides."""
        self._options = options
        self._play = play
        self._hovered_row: int | None = None
        self._next_edge_scroll_microseconds = 0

    @property
    def options(self) -> Sequence[Option]:
        """The lines of the menu. Assign to this whenever they change."""
        return self._options

    @options.setter
    def options(self, options: Sequence[Option]) -> None:
        self._options = options
        self.select(min(self.index, max(0, len(options) - 1)))

    @property
    def selected(self) -> Option:
        """The highlighted option."""
        return self._options[self.index]

    @property
    def height(self) -> int:
        """The height of the visible rows, in pixels."""
        return min(self.rows, len(self._options)) * self.row_height

    def select(self, index: int) -> None:
        """Highlight an option, scrolling if necessary."""
        # A neighbour stays visible on each side, but a row that the pointer lit must not move.
        margin = int(index != self.index and self.rows > 2)
        self.index = index
        self._scroll_to(min(max(self.first, index - self.rows + 1 + margin), index - margin))

    def value_span(self, option: Option) -> tuple[int, int]:
        """The left and right x of the room for an option's value, between its arrows."""
        right = self.x + self.width - _PADDING - self._arrow_room
        widest = self.width - 2 * (_PADDING + self._arrow_room)
        return right - min(widest, _text_room(option.value or "", self.size)), right

    def step(self) -> None:
        """Advance the highlight's animation by one tick."""
        self.bar.step()

    def handle(self, action: Action) -> Choice | None:
        """Handle one action, with its sound. Return the choice that it makes, if any."""
        if cancels(action):
            self._play(sounds.BACK)
            return CLOSE
        if not self._options:
            return None
        if isinstance(action, Point):
            return self._handle_pointer(action)
        if confirms(action):
            return self._choose(1)
        dx, dy = step_of(action) or (0, 0)
        if dy and action.device.kind is DeviceKind.POINTER:
            self._turn_wheel(dy)
        elif dy:
            self._move_highlight((self.index + dy) % len(self._options))
        elif dx and self.selected.value is not None:
            return self._choose(dx)
        return None

    @property
    def _arrow_room(self) -> int:
        return _text_room("◀", self.size) + int(3 * self.size)

    def _handle_pointer(self, point: Point) -> Choice | None:
        across, down, clicked = point.x - self.x, point.y - self.y, point.touch is Touch.DOWN
        row, self._hovered_row = down // self.row_height, None
        if 0 <= down < self.height and 0 <= across < self.width:
            self._hovered_row = row
            self._move_highlight(self.first + row, self.first)
            return self._choose(self._step_at(point.x)) if clicked else None
        if len(self._options) <= self.rows:
            return None
        # A trackball has no wheel, so it scrolls by the bar, or just beyond either end of the rows.
        if clicked and 0 <= down < self.height and 0 <= across - self.width < _SCROLL_BAR_WIDTH:
            self._move_highlight(down * len(self._options) // self.height)
        elif 0 <= across < self.width and row in (-1, self.rows):
            is_due = clicked or point.time >= self._next_edge_scroll_microseconds
            if is_due and 0 <= self.first + row < len(self._options):
                self._next_edge_scroll_microseconds = point.time + _EDGE_SCROLL_MICROSECONDS
                self._move_highlight(self.first + row, self.first + (-1 if row < 0 else 1))
        return None

    def _step_at(self, x: int) -> int:
        """Only the left arrow steps back. Its target is wider than the arrow itself."""
        if self.selected.value is None:
            return 1
        left, _ = self.value_span(self.selected)
        return -1 if left - self._arrow_room - _PADDING <= x < left else 1

    def _turn_wheel(self, step: int) -> None:
        """The list moves under the pointer while it can, and after that the highlight moves."""
        index = min(max(self.index + step, 0), len(self._options) - 1)
        is_under_pointer = self._hovered_row == self.index - self.first
        self._move_highlight(index, self.first + step if is_under_pointer else None)

    def _move_highlight(self, index: int, first: int | None = None) -> None:
        if index != self.index:
            self.select(index)
            if first is not None:
                self._scroll_to(first)
            self._play(sounds.STEP)

    def _scroll_to(self, first: int) -> None:
        self.first = max(0, min(first, len(self._options) - self.rows))
        self.bar.target = self.index - self.first

    def _choose(self, step: int) -> Choice | None:
        option = self.selected
        if option.refusal:
            self._play(sounds.REFUSE)
            return None
        self._play(sounds.CHOOSE if option.value is None else sounds.CHANGE)
        return Choice(option.name, step)


@lru_cache(maxsize=64)
def _text_room(text: str, size: float) -> int:
    """The width of text in the pixel font, or enough for it in any other.

    Clicks must not depend on which fonts are installed, or a replay would differ between machines.
    """
    face = font.face_for(size)
    if font.covers(text):
        return font.line(text, face=face).width * int(size)
    wide = sum(unicodedata.east_asian_width(letter) in ("W", "F") for letter in text)
    return (len(text) + wide) * face.capital * int(size)
