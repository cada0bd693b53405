"""The bar of pull-down menus, and their shortcuts, for every device."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from games.attacks.flow.context import GameContext
from games.attacks.flow.layout import BAR_HEIGHT, Area, inside
from games.attacks.flow.menus import MenuSet
from games.kit import font, sounds
from games.kit.actions import Action, Button, DeviceKind, Digit, Key, Point, Press, Touch
from games.kit.menu import CLOSE, Menu, Option, step_of

MENU_WIDTH = 276
_MAX_MENU_X = 480 - MENU_WIDTH - 10
_REPEATABLE = ("backup", "redo")


class MenuBar:
    """Amiga-style pull-down menus. `menus` returns their current contents."""

    def __init__(
        self, context: GameContext, menus: Callable[[], MenuSet], digits: Mapping[int, str]
    ) -> None:
        """`digits` maps number keys to the names of options."""
        self.menu: Menu | None = None
        """The open menu, if any."""
        self.title = ""
        self.tabs = _tabs(list(menus()))
        self._host, self._notice = context.host, context.notice
        self._get_menus = menus
        self._digits = digits
        self._sliding = False

    def open(self, title: str) -> None:
        x = min(self.tabs[title][0] + 4, _MAX_MENU_X)
        self.title = title
        options = self._open_options()
        self.menu = Menu(self._host.play, options, x=x, y=BAR_HEIGHT + 8, width=MENU_WIDTH, rows=12)
        self._host.play(sounds.CHANGE)

    def highlight(self, name: str) -> None:
        """Move the highlight to an option, if the open menu has it."""
        if self.menu and name in (names := [option.name for option in self.menu.options]):
            self.menu.select(names.index(name))

    def close(self) -> None:
        self.menu, self.title, self._sliding = None, "", False

    def step(self) -> None:
        if self.menu is not None:
            self.menu.options = self._open_options()
            self.menu.step()

    def wants(self, action: Action) -> bool:
        """Whether an action is for `handle`, and not for the board."""
        if self.menu is not None or _is_menu_key(action) or self.shortcut(action):
            return True
        return isinstance(action, Point) and action.touch is Touch.DOWN and action.y < BAR_HEIGHT

    def handle(self, action: Action, first: str) -> str | None:
        """Return the name of the chosen option, if any. The menu key opens the menu `first`."""
        if option := self.shortcut(action):
            return self._accept(option)
        if isinstance(action, Point):
            return self._handle_pointer(action)
        if self.menu is None:
            self.open(first)
        elif _is_menu_key(action):
            self._dismiss()
        elif dx := (step_of(action) or (0, 0))[0]:
            titles = list(self.tabs)
            self.open(titles[(titles.index(self.title) + dx) % len(titles)])
        else:
            return self._pass_to_menu(self.menu, action)
        return None

    def allows(self, name: str) -> bool:
        """Whether an option can be chosen now. If not, the player is told why."""
        return self._accept(next(o for o in self._options() if o.name == name)) is not None

    def _handle_pointer(self, point: Point) -> str | None:
        title = next((t for t, tab in self.tabs.items() if inside(tab, point.x, point.y)), None)
        menu = self.menu
        sliding, self._sliding = self._sliding, self._sliding and point.touch is Touch.MOVE
        if title is not None and title != self.title:
            self.open(title)
            self._sliding |= point.touch is Touch.DOWN
        elif menu and inside((menu.x, menu.y, menu.width, menu.height), point.x, point.y):
            # Press on a title, slide down and let go, as on the Amiga; or click twice.
            chooses = sliding and point.touch is Touch.UP
            touch = Touch.DOWN if chooses else point.touch
            return self._pass_to_menu(menu, replace(point, touch=touch))
        elif menu and point.touch is Touch.DOWN:
            self._dismiss()
        return None

    def _pass_to_menu(self, menu: Menu, action: Action) -> str | None:
        menu.options = self._open_options()
        choice = menu.handle(action)
        if choice is None:
            return None
        self.close()
        return None if choice == CLOSE else choice.name

    def _accept(self, option: Option) -> str | None:
        if option.refusal:
            self._notice.refuse(option.refusal)
            return None
        self.close()
        return option.name

    def _dismiss(self) -> None:
        self.close()
        self._host.play(sounds.BACK)

    def _open_options(self) -> Sequence[Option]:
        """The open menu's options, showing number shortcuts if a hand controller is in use."""
        options = self._get_menus()[self.title]
        if self._host.surroundings.in_hand() is not DeviceKind.HAND:
            return options
        keys = {name: str(digit) for digit, name in self._digits.items()}
        return [replace(option, shortcut=keys.get(option.name, "")) for option in options]

    def _options(self) -> list[Option]:
        return [option for options in self._get_menus().values() for option in options]

    def shortcut(self, action: Action) -> Option | None:
        """The option whose shortcut an action is, if any."""
        if isinstance(action, Key) and len(action.name) == 1:
            option = next((o for o in self._options() if o.shortcut == action.name.upper()), None)
            # A held key repeats only undo and redo, and stops silently at either end.
            if option and action.repeat and (option.refusal or option.name not in _REPEATABLE):
                return None
            return option
        if isinstance(action, Digit) and action.device.kind is not DeviceKind.KEYPAD:
            name = self._digits.get(action.number)
            return next((o for o in self._options() if o.name == name), None)
        return None


def _is_menu_key(action: Action) -> bool:
    match action:
        case Press(button=Button.SELECT) | Digit(number=0):
            return True
        case Key(name="m", repeat=False):
            return True
    return False


def _tabs(titles: Sequence[str]) -> dict[str, Area]:
    tabs, x = {}, 4
    for title in titles:
        width = 2 * font.line(title).width + 20
        tabs[title] = (x, 0, width, BAR_HEIGHT)
        x += width
    return tabs
