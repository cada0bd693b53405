"""The page that hides single ROMs from players."""

from cabinet.library.watcher import LibrarySystem
from cabinet.service.context import ServiceContext
from cabinet.service.page import ACCENT, ServicePage
from cabinet.ui.library_browser import STEER_HINT, RomBrowser
from cabinet.ui.library_view import draw_browser
from games.kit.actions import Action
from games.kit.canvas import Canvas
from games.kit.cues import Controls
from games.kit.menu import CLOSE


class HiddenRomsPage(ServicePage):
    """Lists all of a system's ROMs. FIRE hides one, or shows it again."""

    title = "Hide ROMs"

    def __init__(self, service: ServiceContext, known: LibrarySystem) -> None:
        super().__init__(service)
        self.browser = RomBrowser(self.context, known, for_operator=True)
        self.menu = self.browser.menu

    def handle_action(self, action: Action) -> None:
        if (choice := self.browser.handle(action)) == CLOSE:
            self.navigator.pop()
        elif choice and (rom := self.browser.selected):
            self.context.library.toggle_hidden(self.browser.system, rom)

    def tick(self) -> None:
        super().tick()
        self.browser.tick()

    def draw(self, canvas: Canvas) -> None:
        draw_browser(canvas, self.context, self.browser, ACCENT, self.age_ticks)
        self.draw_footer(canvas)

    def controls(self) -> Controls:
        rom, hidden = self.browser.selected, self.context.library.marks(self.browser.system).hidden
        fire = "" if rom is None else "Show" if rom.key in hidden else "Hide"
        return Controls(steer=STEER_HINT, fire=fire, back="Back", colour=ACCENT)
