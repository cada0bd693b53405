"""The screens that show a high-score table and ask for initials."""

from msgspec.structs import replace

from cabinet.core.scores import NO_INITIALS, TABLE_SIZE
from cabinet.ui import theme
from cabinet.ui.initials_entry import InitialsEntry
from cabinet.ui.key_grid import DONE, ERASE
from cabinet.ui.screen import Screen, ScreenContext
from games.kit import lettering, sounds
from games.kit.actions import Action
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, GREY, NIGHT, SLATE, WHITE, darker, lighter, mix
from games.kit.cues import Controls, Show
from games.kit.easing import ease_out, progress
from games.kit.lettering import MEDIUM
from games.kit.menu import cancels, confirms
from games.kit.widgets import draw_panel

_MEDAL_COLOURS = (AMBER, (206, 214, 232), (224, 142, 84))


def draw_table(
    canvas: Canvas, context: ScreenContext, game: str, age: int, highlighted: int | None = None
) -> None:
    cartridge, table = context.installed[game], context.scores.table(game)
    theme.draw_backdrop(canvas, age)
    theme.draw_heading(canvas, cartridge.title, cartridge.colour)
    draw_panel(canvas, (20, 52, 440, 272), cartridge.colour)
    canvas.glow((84, 150), 60, darker(AMBER if table else SLATE, 0.5))
    theme.draw_icon(canvas, "cup", AMBER if table else SLATE, (84, 150), 6)
    canvas.paragraph("HIGH\nSCORES", (84, 68), 110, WHITE, size=2, align="centre")
    best = f"To beat: {table[0].points:,}" if table else "Be the first"
    canvas.paragraph(best, (84, 210), 96, AMBER, size=2, align="centre")
    rule = "Win against the computer, with no undo or hint."
    canvas.paragraph(rule, (84, 262), 108, mix(GREY, WHITE, 0.4), size=MEDIUM, align="centre")
    for place in range(TABLE_SIZE):
        y, taken = 68 + place * 25, place < len(table)
        fade_in = ease_out(progress(age - place * 3, 14))
        band = (
            mix(NIGHT, AMBER, 0.3) if place == highlighted else mix(NIGHT, cartridge.colour, 0.08)
        )
        canvas.rect((146, y - 5, 304, 23), band, radius=4)
        medal = _MEDAL_COLOURS[place] if place < len(_MEDAL_COLOURS) else None
        if taken and medal:
            canvas.circle((162, y + 7), 10, medal)
        ink = mix(band, (medal or WHITE) if taken else SLATE, fade_in)
        number = NIGHT if taken and medal else ink
        canvas.text(str(place + 1), (162, y), number, size=2, align="centre")
        if not taken:
            canvas.text("- - -", (182, y), ink, size=2)
            continue
        entry = table[place]
        canvas.text(entry.initials, (182, y), ink, size=2, bold=True)
        canvas.text(f"{entry.points:,}", (308, y), ink, size=2, align="right")
        level, tone = lettering.shorten(entry.level, 128, 2), lighter(cartridge.colour, 0.35)
        canvas.text(level, (444, y), mix(band, tone, fade_in), size=2, align="right")


def best_score_marquee(context: ScreenContext, game: str) -> Show:
    cartridge, table = context.installed[game], context.scores.table(game)
    if not table:
        return cartridge.marquee
    return Show(f"Best {table[0].initials} {table[0].points}", cartridge.colour)


class ScoresScreen(Screen):
    """Shows one game's high scores, optionally with one place highlighted."""

    has_heading = True

    def __init__(self, context: ScreenContext, game: str, highlighted: int | None = None) -> None:
        super().__init__(context)
        self._game, self._highlighted = game, highlighted

    def handle_action(self, action: Action) -> None:
        if confirms(action) or cancels(action):
            self.go_back()

    def draw(self, canvas: Canvas) -> None:
        draw_table(canvas, self.context, self._game, self.age_ticks, self._highlighted)
        self.draw_footer(canvas)

    @property
    def marquee(self) -> Show:
        return best_score_marquee(self.context, self._game)

    def controls(self) -> Controls:
        return Controls(fire="Done", back="Back")


class InitialsScreen(InitialsEntry):
    """Asks for a high scorer's initials. Each letter is stored at once, in case they walk away."""

    heading = "High score"
    icon = "cup"

    def __init__(self, context: ScreenContext, game: str, place: int) -> None:
        entry = context.scores.table(game)[place]
        caption = f"{entry.points:,} points, place {place + 1}"
        suggested = (
            context.navigator.guest_initials if entry.initials == NO_INITIALS else entry.initials
        )
        super().__init__(context, caption, context.installed[game].colour, suggested)
        self._game, self._place = game, place
        context.scores.awaiting_initials = True
        self.feedback.play(sounds.START)

    def press(self, key: str) -> None:
        if key == ERASE and not self.letters:
            self._grid.select(DONE)
        super().press(key)
        self.context.scores.set_initials(self._game, self._place, self.letters)

    def controls(self) -> Controls:
        return replace(super().controls(), back="Erase" if self.letters else "Go to ✓")

    def on_done(self) -> None:
        self.navigator.guest_initials = self.letters
        self.go_back(sounds.CHOOSE)
        self.navigator.push(ScoresScreen(self.context, self._game, self._place))

    def on_escape(self) -> None:
        self.on_done()

    def close(self) -> None:
        self.context.scores.awaiting_initials = False
