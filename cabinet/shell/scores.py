"""The high-score tables."""

from msgspec.structs import replace

from cabinet.shell import look
from cabinet.shell.hall import Hall
from cabinet.shell.screen import Screen, Ways
from cabinet.store.state import HighScore, State
from games.kit import lettering, sounds
from games.kit.actions import Action
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, BLACK, GREY, NIGHT, SLATE, WHITE, mix
from games.kit.contract import Cartridge
from games.kit.cues import Controls, Score, Show
from games.kit.easing import ease_out, progress
from games.kit.menu import cancels, confirms
from games.kit.widgets import draw_panel

PLACES = 10
UNSIGNED = "???"


def enter(state: State, game: str, score: Score) -> int | None:
    """Put a score in its table at once, unsigned, and return its index if it gets in."""
    table = state.scores.get(game, ())
    place = sum(entry.points >= score.points for entry in table)
    if place >= PLACES or score.points <= 0:
        return None
    entry = HighScore(UNSIGNED, score.points, score.level)
    state.scores[game] = (*table[:place], entry, *table[place:])[:PLACES]
    return place


def sign(state: State, game: str, place: int, initials: str) -> None:
    table = state.scores.get(game, ())
    state.scores[game] = tuple(
        replace(entry, initials=initials) if index == place else entry
        for index, entry in enumerate(table)
    )


def draw_table(
    canvas: Canvas,
    cartridge: Cartridge,
    table: tuple[HighScore, ...],
    age: int,
    marked: int | None = None,
) -> None:
    look.draw_backdrop(canvas, age)
    look.draw_heading(canvas, cartridge.title, cartridge.colour)
    draw_panel(canvas, (44, 52, 392, 272), cartridge.colour)
    canvas.text("HIGH SCORES", (240, 64), WHITE, size=2, align="centre", bold=True, shadow=BLACK)
    if not table:
        words = "No scores yet. Beat the computer with no undo or hint to be the first."
        canvas.paragraph(words, (240, 150), 320, GREY, size=2, align="centre")
        return
    for place in range(PLACES):
        y = 92 + place * 23
        arrived = ease_out(progress(age - place * 3, 14))
        if place == marked:
            canvas.rect((52, y - 4, 376, 22), mix(NIGHT, AMBER, 0.3), radius=4)
        lit = AMBER if place == 0 else WHITE
        ink = mix(NIGHT, lit if place < len(table) else SLATE, arrived)
        canvas.text(str(place + 1), (84, y), ink, size=2, align="right")
        if place >= len(table):
            canvas.text("- - -", (104, y), ink, size=2)
            continue
        entry = table[place]
        canvas.text(entry.initials, (104, y), ink, size=2, bold=True)
        canvas.text(f"{entry.points:,}", (270, y), ink, size=2, align="right")
        level = lettering.shorten(entry.level, 134, 2)
        canvas.text(level, (420, y), mix(NIGHT, cartridge.colour, arrived), size=2, align="right")


def best_show(cartridge: Cartridge, table: tuple[HighScore, ...]) -> Show:
    if not table:
        return cartridge.marquee
    return Show(f"Best {table[0].initials} {table[0].points}", cartridge.colour)


class ScoreTable(Screen):
    def __init__(self, hall: Hall, ways: Ways, game: str, marked: int | None = None) -> None:
        super().__init__(hall, ways)
        self._cartridge = hall.installed[game]
        self._table = hall.state.scores.get(game, ())
        self._marked = marked

    def act(self, action: Action) -> None:
        if confirms(action) or cancels(action):
            self.hall.play(sounds.BACK)
            self.ways.pop()

    def draw(self, canvas: Canvas) -> None:
        draw_table(canvas, self._cartridge, self._table, self.age, self._marked)
        look.draw_footer(canvas, self.hall.till, self.age)

    @property
    def show(self) -> Show:
        return best_show(self._cartridge, self._table)

    def controls(self) -> Controls:
        return Controls(fire="Done", back="Back")
