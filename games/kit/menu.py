"""A list of options that can be operated from every device. `widgets.draw_menu` draws it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from games.kit import sounds
from games.kit.actions import Action, Button, DeviceKind, Digit, Key, Point, Press, Step, Touch
from games.kit.easing import Glide
from games.kit.sound import Sound

_KEYPAD_STEPS = {2: (0, -1), 8: (0, 1), 4: (-1, 0), 6: (1, 0)}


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
        self.index = index
        last_first = max(0, len(self._options) - self.rows)
        # One more option stays visible on each side, so that a pointer can scroll too.
        self.first = min(max(self.first, index - self.rows + 2), index - 1)
        self.first = max(0, min(self.first, last_first))
        self.bar.target = index - self.first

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
        if dy:
            self._move_highlight((self.index + dy) % len(self._options))
        elif dx and self.selected.value is not None:
            return self._choose(dx)
        return None

    def _handle_pointer(self, point: Point) -> Choice | None:
        if not (0 <= point.x - self.x < self.width and 0 <= point.y - self.y < self.height):
            return None
        self._move_highlight(self.first + (point.y - self.y) // self.row_height)
        return self._choose(1) if point.touch is Touch.DOWN else None

    def _move_highlight(self, index: int) -> None:
        if index != self.index:
            self.select(index)
            self._play(sounds.STEP)

    def _choose(self, step: int) -> Choice | None:
        option = self.selected
        if option.refusal:
            self._play(sounds.REFUSE)
            return None
        self._play(sounds.CHOOSE if option.value is None else sounds.CHANGE)
        return Choice(option.name, step)
