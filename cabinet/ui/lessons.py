"""A game's how-to-play pages."""

from cabinet.ui import theme
from cabinet.ui.screen import Screen, ScreenContext
from games.kit import legend, lettering, sounds
from games.kit.actions import Action
from games.kit.canvas import Canvas, line_pitch
from games.kit.colours import BLACK, GREY, INK, NIGHT, SLATE, WHITE, lighter, mix
from games.kit.contract import Lesson
from games.kit.cues import Controls, Show
from games.kit.lettering import MEDIUM
from games.kit.menu import cancels, confirms, step_of
from games.kit.widgets import draw_panel

TOP = 82
PICTURE_BOX = (14, TOP, 200, 230)
_FRAME_BOX = (12, TOP - 2, 204, 234)
MAX_TEXT_HEIGHT = 240
"""Text that needs more height than this is drawn in the condensed face."""


def text_width(lesson: Lesson) -> int:
    return 448 if lesson.illustrate is None else 242


class LessonsScreen(Screen):
    """Pages through a game's lessons."""

    def __init__(self, context: ScreenContext, game: str) -> None:
        super().__init__(context)
        self._cartridge = context.installed[game]
        self._page = 0

    def handle_action(self, action: Action) -> None:
        step = 1 if confirms(action) else sum(step_of(action) or ())
        last = len(self._cartridge.lessons) - 1
        if cancels(action) or (confirms(action) and self._page == last):
            self.go_back()
        elif (page := min(last, max(0, self._page + step))) != self._page:
            self._page, self.age_ticks = page, 0
            self.feedback.play(sounds.CHANGE)

    def draw(self, canvas: Canvas) -> None:
        cartridge, lesson = self._cartridge, self._cartridge.lessons[self._page]
        theme.draw_backdrop(canvas, self.age_ticks)
        theme.draw_heading(canvas, cartridge.title, cartridge.colour)
        draw_panel(canvas, (6, 48, 468, 286), cartridge.colour)
        canvas.text(lesson.heading, (16, 59), cartridge.colour, size=2, bold=True, shadow=BLACK)
        if lesson.illustrate is not None:
            canvas.gradient(PICTURE_BOX, NIGHT, mix(NIGHT, cartridge.colour, 0.2))
            what = f"The picture in lesson {self._page + 1} of {cartridge.title}"
            if theme.prepare_picture(cartridge, lesson.illustrate, PICTURE_BOX[2:]):
                part = canvas.part(PICTURE_BOX)
                theme.draw_guarded(lesson.illustrate, part, self.age_ticks, what)
            canvas.rect(_FRAME_BOX, mix(INK, cartridge.colour, 0.5), radius=4, edge=2)
        width, text = text_width(lesson), legend.worded(lesson.text, self.context.device_kind)
        fits_large = len(lettering.wrap(text, width, 2)) * line_pitch(2) <= MAX_TEXT_HEIGHT
        size = 2 if fits_large else MEDIUM
        canvas.paragraph(text, (466 - width, TOP + 1), width, WHITE, size=size)
        for page in range(len(cartridge.lessons)):
            x = 464 - (len(cartridge.lessons) - page) * 13
            canvas.circle((x + 6, 66), 4, cartridge.colour if page == self._page else SLATE)
        fire_label = "Done" if self._page == len(cartridge.lessons) - 1 else "Next page"
        prompt = f"{legend.names(self.context.device_kind).fire}  {fire_label}"
        canvas.text(prompt, (14, 318), lighter(cartridge.colour, 0.3), size=MEDIUM, bold=True)
        credit = lettering.wrap(cartridge.credit, 468)[:2]
        canvas.paragraph(" ".join(credit), (240, 339), 468, GREY, align="centre")

    def prepare(self) -> None:
        for lesson in self._cartridge.lessons[self._page + 1 : self._page + 2]:
            if lesson.illustrate is not None:
                theme.prepare_picture(self._cartridge, lesson.illustrate, PICTURE_BOX[2:])

    @property
    def marquee(self) -> Show:
        return Show("How to play", self._cartridge.colour)

    def controls(self) -> Controls:
        return Controls(steer="Turn page", fire="Next", back="Back", point="Next")
