"""After a restart or a power cut: the game that was being played."""

from cabinet.shell import look, playing
from cabinet.shell.hall import Hall
from cabinet.shell.screen import Screen, Ways
from cabinet.store.state import SavedGame
from games.kit.actions import Action
from games.kit.canvas import Canvas
from games.kit.colours import BLACK, WHITE
from games.kit.cues import Show
from games.kit.menu import Menu, Option
from games.kit.widgets import draw_menu, draw_panel


class Offer(Screen):
    patience = 3

    def __init__(self, hall: Hall, ways: Ways, game: str, saved: SavedGame) -> None:
        super().__init__(hall, ways)
        self._game, self._saved = game, saved
        options = [Option("continue", "Continue"), Option("menu", "Choose a game")]
        self.menu = Menu(hall.play, options, x=140, y=258, width=200)

    def act(self, action: Action) -> None:
        choice = self.menu.handle(action)
        if choice is not None and choice.name == "continue":
            playing.start(self.hall, self.ways, self._game, action.device, self._saved)
        elif choice is not None:
            self.ways.open_menu(self._game)

    def tick(self) -> None:
        super().tick()
        self.menu.step()

    def draw(self, canvas: Canvas) -> None:
        cartridge = self.hall.installed[self._game]
        look.draw_backdrop(canvas, self.age)
        look.draw_poster(canvas, cartridge, 90, 16, self.age)
        words = "Your game is still here"
        canvas.text(words, (240, 208), WHITE, size=2, align="centre", bold=True, shadow=BLACK)
        draw_panel(canvas, (133, 251, 214, self.menu.height + 14))
        draw_menu(canvas, self.menu, cartridge.colour)
        self.draw_footer(canvas)

    @property
    def show(self) -> Show:
        return Show("Continue?", self.hall.installed[self._game].colour)

    @property
    def game(self) -> str:
        return self._game

    @property
    def position(self) -> str | None:
        return self._saved.position
