"""Naming a board, by typing or from a grid of letters."""

from collections.abc import Callable
from string import ascii_uppercase, digits

from games.attacks.layout import Area, inside
from games.attacks.stage import Screen, Stage
from games.kit import sounds
from games.kit.actions import Action, Key, Point
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import cancels, confirms, step_of

LONGEST = 14
ERASE, CANCEL, KEEP = "Erase", "Cancel", "Keep"
_LETTERS = ascii_uppercase + digits + "-'! "
KEYS: dict[str, Area] = {
    letter: (90 + n % 10 * 30, 146 + n // 10 * 26, 30, 26) for n, letter in enumerate(_LETTERS)
} | {word: (90 + n * 100, 254, 100, 26) for n, word in enumerate((ERASE, CANCEL, KEEP))}


class Naming(Screen):
    covers_all = False

    def __init__(self, stage: Stage, suggestion: str, named: Callable[[str], None]) -> None:
        super().__init__(stage)
        self.name = suggestion
        self.suggested = True
        """The first letter replaces the suggestion."""
        self.key = KEEP
        self._named = named
        self._last_typed = ""

    def handle(self, action: Action) -> None:
        if isinstance(action, Key):
            self._type(action)
        elif isinstance(action, Point):
            self._point(action)
        elif confirms(action):
            # The space bar is also fire, but here it has just typed a space.
            if not (action.device.kind.types and self._last_typed == " "):
                self._press(self.key)
        elif cancels(action):
            self._press(ERASE if self.name else CANCEL)
        elif step := step_of(action):
            self._steer(*step)

    def step(self, tick: Tick) -> None:
        """Only actions change it."""

    def controls(self, player: int) -> Controls:
        keys = {"A-Z": "Type", "Esc": "Cancel"}
        return Controls(steer="Letter", fire="Enter", back="Erase", point="Enter", keys=keys)

    def _type(self, key: Key) -> None:
        self._last_typed = key.text
        if key.name == "esc":
            self._press(CANCEL)
        elif key.name == "backspace" and key.repeat and self.name:
            self._press(ERASE)
        # The ECS keyboard's comma is its backspace.
        elif key.text and key.text.isprintable() and key.name != "comma":
            self.key = KEEP
            self._add(key.text.upper())

    def _point(self, point: Point) -> None:
        key = next((key for key, area in KEYS.items() if inside(area, point.x, point.y)), None)
        if key is not None:
            self.key = key
            if confirms(point):
                self._press(key)

    def _steer(self, dx: int, dy: int) -> None:
        left, top, width, height = KEYS[self.key]
        x, y = left + width // 2 + dx * width, top + height // 2 + dy * height
        self.key = next((key for key, area in KEYS.items() if inside(area, x, y)), self.key)
        self.stage.host.play(sounds.STEP)

    def _press(self, key: str) -> None:
        if key == ERASE:
            self.name, self.suggested = "" if self.suggested else self.name[:-1], False
            self.stage.host.play(sounds.BACK)
        elif key == CANCEL:
            self.stage.host.play(sounds.BACK)
            self.close()
        elif key != KEEP:
            self._add(key)
        elif self.name.strip():
            self.close()
            self._named(self.name.strip())
        else:
            self.stage.notice.refuse("A board needs a name")

    def _add(self, letter: str) -> None:
        name = "" if self.suggested else self.name
        if len(name) >= LONGEST:
            self.stage.notice.refuse(f"A name has {LONGEST} letters at most")
        else:
            self.name, self.suggested = name + letter, False
            self.stage.host.play(sounds.TYPE)
