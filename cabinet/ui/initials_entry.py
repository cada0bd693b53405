"""The base class of the screens that ask for initials."""

from abc import abstractmethod
from string import ascii_uppercase, digits

from cabinet.input.requests import Request, RequestKind
from cabinet.ui import theme
from cabinet.ui.key_grid import DONE, ERASE, KeyGrid
from cabinet.ui.screen import Screen, ScreenContext
from games.kit import sounds
from games.kit.actions import Action, Key, Point
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, BLACK, GREY, SLATE, WHITE, Colour
from games.kit.cues import Controls, Show
from games.kit.easing import blink
from games.kit.menu import cancels, confirms, step_of
from games.kit.widgets import draw_panel

INITIALS_LENGTH = 3
_KEYS = (*ascii_uppercase, *digits, ".", "-", ERASE, DONE)


class InitialsEntry(Screen):
    """Three letters from a grid of keys or a keyboard. A first letter replaces `suggested`."""

    has_heading = True
    heading = ""
    icon = ""

    def __init__(
        self, context: ScreenContext, caption: str, colour: Colour, suggested: str = ""
    ) -> None:
        super().__init__(context)
        self._caption, self._colour = caption, colour
        self.letters = suggested
        self._is_suggestion = bool(suggested)
        self._grid = KeyGrid(_KEYS, columns=10, left=70, top=176, pitch=34)
        self._is_typing = False
        if suggested:
            self._grid.select(DONE)

    @abstractmethod
    def on_done(self) -> None: ...

    @abstractmethod
    def on_escape(self) -> None:
        """Called for ESC and the exit switch."""

    def handle_action(self, action: Action) -> None:
        selected_before = self._grid.selected
        if isinstance(action, Key):
            self._type(action)
        elif isinstance(action, Point):
            if self._grid.select_at(action) and confirms(action):
                self.press(self._grid.selected)
        elif step := step_of(action):
            self._is_typing = False
            self._grid.move(*step)
        elif cancels(action):
            self.press(ERASE)
        elif confirms(action):
            self.press(DONE if self._is_typing else self._grid.selected)
        if self._grid.selected != selected_before:
            self.feedback.play(sounds.STEP)

    def handle_request(self, request: Request) -> None:
        if request.kind is RequestKind.EXIT:
            self.on_escape()
        else:
            super().handle_request(request)

    def press(self, key: str) -> None:
        if key == DONE:
            self.on_done()
            return
        kept = "" if self._is_suggestion else self.letters[: INITIALS_LENGTH - 1]
        self.letters = self.letters[:-1] if key == ERASE else kept + key
        self._is_suggestion = False
        self.feedback.play(sounds.BACK if key == ERASE else sounds.CHANGE)
        if len(self.letters) == INITIALS_LENGTH:
            self._grid.select(DONE)

    def tick(self) -> None:
        super().tick()
        self._grid.step()

    def draw(self, canvas: Canvas) -> None:
        theme.draw_backdrop(canvas, self.age_ticks)
        theme.draw_heading(canvas, self.heading, self._colour)
        draw_panel(canvas, (56, 52, 368, 274), self._colour)
        canvas.text(self._caption, (240, 66), WHITE, size=2, align="centre")
        prompt = "Pick ✓ if these are yours" if self._is_suggestion else "Enter your initials"
        canvas.text(prompt, (240, 88), GREY, size=2, align="centre")
        for slot in range(INITIALS_LENGTH):
            x = 240 + (slot - 1) * 50
            is_lit = slot == len(self.letters) and blink(self.age_ticks)
            canvas.rect((x - 19, 158, 38, 4), AMBER if is_lit else SLATE)
            letter = self.letters[slot : slot + 1]
            canvas.text(letter, (x, 118), AMBER, size=5, align="centre", bold=True, shadow=BLACK)
        self._grid.draw(canvas, 2, AMBER, WHITE, self._colour)
        for x in (108, 372):
            theme.draw_icon(canvas, self.icon, AMBER, (x, 136))
        self.draw_footer(canvas)

    @property
    def marquee(self) -> Show:
        return Show(self.letters or self.heading)

    def controls(self) -> Controls:
        return Controls(steer="Letter", fire="Pick", back="Erase", point="Pick")

    def _type(self, key: Key) -> None:
        if cancels(key):
            self.on_escape()
        elif key.text.upper() in _KEYS and not key.repeat:
            self._is_typing = True
            self.press(key.text.upper())
