"""A list of options that works from every device. `widgets.draw_menu` draws it."""

from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct

from games.kit import sounds
from games.kit.actions import Action, Button, DeviceKind, Digit, Key, Point, Press, Step, Touch
from games.kit.easing import Glide
from games.kit.sound import Sound

_KEYPAD_STEPS = {2: (0, -1), 8: (0, 1), 4: (-1, 0), 6: (1, 0)}


class Option(Struct, frozen=True):
    name: str
    label: str
    value: str | None = None
    """Shown between arrows: left and right change it."""
    checked: bool | None = None
    shortcut: str = ""
    """Shown only; the game reads the key itself."""
    refusal: str = ""
    """Why it cannot be chosen now. Such an option is greyed."""
    note: str = ""
    """One line of explanation, shown while it is selected."""


class Choice(msgspec.Struct, frozen=True):
    name: str
    step: int = 1
    """-1 to go back through an option's values."""


CLOSE = Choice("")
"""The player backed out of the menu."""


def step_of(action: Action) -> tuple[int, int] | None:
    """The way that an action moves a menu's cursor. A keypad has no stick, so it uses 2 4 6 8."""
    if isinstance(action, Step):
        return action.dx, action.dy
    if isinstance(action, Digit) and action.device.kind is DeviceKind.KEYPAD:
        return _KEYPAD_STEPS.get(action.number)
    return None


def confirms(action: Action) -> bool:
    if isinstance(action, Point):
        return action.touch is Touch.DOWN
    return isinstance(action, Press) and action.button is Button.FIRE


def cancels(action: Action) -> bool:
    if isinstance(action, Key):
        return action.name == "esc" and not action.repeat
    return isinstance(action, Press) and action.button is Button.BACK


class Menu:
    """Set `options` whenever they change, pass each action to `handle`, and `step` each tick."""

    def __init__(
        self,
        play: Callable[[Sound], None],
        options: Sequence[Option] = (),
        *,
        x: int = 100,
        y: int = 90,
        width: int = 280,
        rows: int = 9,
        size: int = 2,
    ) -> None:
        self.x, self.y, self.width, self.rows, self.size = x, y, width, rows, size
        self.row_height = 6 + 8 * size
        self.index = 0
        self.first = 0
        """The option in the top row, where they do not all fit."""
        self.bar = Glide(0, rate=0.45)
        """The row that the highlight is drawn at."""
        self._options = options
        self._play = play

    @property
    def options(self) -> Sequence[Option]:
        return self._options

    @options.setter
    def options(self, options: Sequence[Option]) -> None:
        self._options = options
        self.select(min(self.index, max(0, len(options) - 1)))

    @property
    def selected(self) -> Option:
        return self._options[self.index]

    @property
    def height(self) -> int:
        return min(self.rows, len(self._options)) * self.row_height

    def select(self, index: int) -> None:
        self.index = index
        last_first = max(0, len(self._options) - self.rows)
        # One more option stays in sight each way, so that a pointer can scroll too.
        self.first = min(max(self.first, index - self.rows + 2), index - 1)
        self.first = max(0, min(self.first, last_first))
        self.bar.target = index - self.first

    def step(self) -> None:
        self.bar.step()

    def handle(self, action: Action) -> Choice | None:
        if cancels(action):
            self._play(sounds.BACK)
            return CLOSE
        if not self._options:
            return None
        if isinstance(action, Point):
            return self._point(action)
        if confirms(action):
            return self._choose(1)
        dx, dy = step_of(action) or (0, 0)
        if dy:
            self._move((self.index + dy) % len(self._options))
        elif dx and self.selected.value is not None:
            return self._choose(dx)
        return None

    def _point(self, point: Point) -> Choice | None:
        if not (0 <= point.x - self.x < self.width and 0 <= point.y - self.y < self.height):
            return None
        self._move(self.first + (point.y - self.y) // self.row_height)
        return self._choose(1) if point.touch is Touch.DOWN else None

    def _move(self, index: int) -> None:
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
