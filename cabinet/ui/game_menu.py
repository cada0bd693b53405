"""The menu of games, systems and programs, and the prompt to resume an interrupted game."""

from functools import cache

from cabinet.input.requests import Request, RequestKind
from cabinet.library.watcher import LibrarySystem
from cabinet.settings.schema import Program
from cabinet.store.state import SavedGame
from cabinet.ui import theme
from cabinet.ui.game_screen import start_game
from cabinet.ui.lessons import LessonsScreen
from cabinet.ui.library_art import system_listing
from cabinet.ui.library_browser import Shortlist
from cabinet.ui.library_screen import ProblemsScreen, open_library
from cabinet.ui.library_view import prepare_list
from cabinet.ui.loading import Launch, prepare_launch, prepare_pictures
from cabinet.ui.new_game_prompt import NewGamePrompt
from cabinet.ui.players import PlayersScreen, seating_label
from cabinet.ui.program_poster import ProgramListing
from cabinet.ui.program_screen import start_program
from cabinet.ui.scores import ScoresScreen
from cabinet.ui.screen import Screen, ScreenContext
from drivers.controls import STARTS
from games.kit import lettering, sounds
from games.kit.actions import Action, Button, Device, Point, Press
from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import BLACK, GREY, NIGHT, WHITE, Colour, mix
from games.kit.cues import Controls, Show
from games.kit.easing import Glide, pulse
from games.kit.lettering import MEDIUM
from games.kit.menu import Menu, Option, confirms, step_of
from games.kit.preparation import should_postpone
from games.kit.widgets import draw_menu, draw_notice, draw_panel

LEFT, TOP = 90, 16
POSTER_PITCH = 330
MAX_PAGE_DOTS = 21

# Posters are cached by their bound `poster` method, so each program must keep one listing.
_program_listing = cache(ProgramListing)

Entry = str | LibrarySystem | Program


class GameMenu(Screen):
    """A carousel of posters, with the selected game's options underneath."""

    def __init__(self, context: ScreenContext, game: str | None = None) -> None:
        super().__init__(context)
        self._entries = _entries_of(context)
        names = list(map(_name_of, self._entries))
        self._index = names.index(game) if game in names else 0
        self._slide = Glide(self._index, rate=0.25)
        self.menu = Menu(self.feedback.play, x=130, width=220)
        self.menu.row_height = 20  # five rows fit between the tagline and the footer
        self._refresh()

    @property
    def selected(self) -> str | None:
        return _name_of(self._entry(self._index)) if self._entries else None

    def handle_action(self, action: Action) -> None:
        if not self._entries:
            return
        if step := self._scroll_step(action):
            self._index += step
            self._slide.target = self._index
            self.feedback.play(sounds.CHANGE)
            self.menu.select(0)
            self._refresh()
        elif _is_poster_click(action):
            self._choose(self.menu.options[0].name, action)
        elif choice := self.menu.handle(action):
            self._choose(choice.name, action)

    def handle_request(self, request: Request) -> None:
        game, players = self.selected, 1
        if request.kind is RequestKind.START and game and game in self.context.installed:
            players = min(STARTS.index(request.control) + 1, self.context.installed[game].players)
        if game is None or players == 1:
            super().handle_request(request)
        elif self.context.game_manager.usable_save(game) and self.menu.selected.name != "new":
            # A new game replaces the saved one, so one press must not be enough.
            self.menu.select([option.name for option in self.menu.options].index("new"))
            self.feedback.play(sounds.CHANGE)
            self.feedback.notify("Press again to replace the saved game")
        else:
            self._start_new_game(game, request.device, players)

    def tick(self) -> None:
        super().tick()
        self._slide.step()
        self.menu.step()
        if self._entries != (entries := _entries_of(self.context)):
            self._take_entries(entries)

    def on_uncover(self) -> None:
        rows_before = len(self.menu.options)
        selected = self.menu.selected.name if rows_before else ""
        self._refresh()
        # After signing in, the next thing to do is to play.
        if selected == "players" or len(self.menu.options) != rows_before:
            self.menu.select(0)

    def draw(self, canvas: Canvas) -> None:
        theme.draw_backdrop(canvas, self.age_ticks)
        self.draw_footer(canvas)
        if self.selected is None:
            draw_notice(canvas, "Every game is switched off", (240, 160))
            return
        self._draw_posters(canvas)
        listing = self._listing(self._index)
        size = 2 if lettering.width(listing.tagline, 2) <= WIDTH - 12 else MEDIUM
        at = (240, 220 - lettering.capital_height(size))
        canvas.text(listing.tagline, at, WHITE, size=size, align="centre", shadow=BLACK)
        if self.age_ticks > 1 or not should_postpone():  # the menu is still fading in
            _draw_options(canvas, self.menu, listing.colour)

    def prepare(self) -> None:
        if self._entries:
            theme.prepare_menu(self._listing(self._index + step) for step in (2, -2))
            if isinstance(entry := self._entry(self._index), LibrarySystem):
                prepare_list(self.context.library, entry)
        if (game := self.selected) and game in self.context.installed:
            resumes = self.menu.options[0].name == "continue"
            prepare_launch(self.context, Launch(game, resumes=resumes))
            prepare_pictures(self.context, game)

    @property
    def featured_game(self) -> str | None:
        return self.selected

    @property
    def marquee(self) -> Show:
        return self._listing(self._index).marquee if self._entries else Show("Closed")

    def controls(self) -> Controls:
        return Controls(steer="Choose", fire=self.menu.selected.label if self.selected else "")

    def _take_entries(self, entries: list[Entry]) -> None:
        """A scan can finish at any time, and must not move what the player has selected."""
        names, selected = list(map(_name_of, entries)), self.selected
        if selected not in names:
            self.navigator.open_menu()
            return
        if names != list(map(_name_of, self._entries)):
            self._index = names.index(selected)
            self._slide.jump(self._index)
        self._entries = entries
        self._refresh()

    def _entry(self, index: int) -> Entry:
        return self._entries[index % len(self._entries)]

    def _listing(self, index: int) -> theme.Listing:
        if isinstance(entry := self._entry(index), str):
            return self.context.installed[entry]
        if isinstance(entry, LibrarySystem):
            return system_listing(entry, len(self.context.library.views(entry).all))
        return _program_listing(entry.name)

    def _scroll_step(self, action: Action) -> int:
        if len(self._entries) < 2:
            return 0
        if isinstance(action, Point) and _is_poster_click(action):
            return (action.x >= LEFT + theme.POSTER_SIZE[0]) - (action.x < LEFT)
        if isinstance(action, Press):
            return action.button is Button.SELECT
        return (step_of(action) or (0, 0))[0]

    def _choose(self, name: str, action: Action) -> None:
        if isinstance(game := self._entry(self._index), Program):
            start_program(self.context, game)
        elif isinstance(game, LibrarySystem):
            if name == "problems":
                self.navigator.push(ProblemsScreen(self.context, game.system.name))
            else:
                open_library(self.context, game, None, Shortlist.__members__.get(name))
        elif name == "new":
            self._start_new_game(game, action.device)
        elif name == "continue":
            saved = self.context.game_manager.usable_save(game)
            start_game(self.context, game, action.device, saved)
        elif name == "players":
            self.navigator.push(PlayersScreen(self.context, game))
        elif name == "lessons":
            self.navigator.push(LessonsScreen(self.context, game))
        elif name == "scores":
            self.navigator.push(ScoresScreen(self.context, game))

    def _start_new_game(self, game: str, starter: Device, players: int | None = None) -> None:
        """With a price, replacing a game that has been played in is confirmed first."""
        context = self.context
        saved = context.game_manager.usable_save(game)

        def start() -> None:
            start_game(context, game, starter, players=players)

        if context.credits.price and saved and saved.has_moved:
            warning, colour = "The saved game will be lost.", context.installed[game].colour
            self.navigator.push(
                NewGamePrompt(context, "New game?", warning, colour, self.draw, start)
            )
        else:
            start()

    def _refresh(self) -> None:
        if self._entries:
            self.menu.options = self._options(self._entry(self._index))
            self.menu.y = 281 - self.menu.height // 2

    def _options(self, game: Entry) -> list[Option]:
        if isinstance(game, LibrarySystem):
            return self._system_options(game)
        plays = [Option("new", "Play")]
        if isinstance(game, Program):
            return plays
        if self.context.game_manager.usable_save(game):
            plays = [Option("continue", "Continue"), Option("new", "New game")]
        lessons = [Option("lessons", "How to play")] if self.context.installed[game].lessons else []
        players = Option("players", seating_label(self.context, game))
        return [*plays, *lessons, Option("scores", "High scores"), players]

    def _system_options(self, known: LibrarySystem) -> list[Option]:
        views = self.context.library.views(known)
        shortlists = {Shortlist.FAVOURITES: views.favourites, Shortlist.RECENT: views.recent}
        lists = [Option("all", "Choose a game")] if views.all or not known.problems else []
        lists += [Option(each.name, each.value) for each, roms in shortlists.items() if roms]
        problems = [Option("problems", "What to fix")] if known.problems else []
        return problems + lists if known.missing else lists + problems

    def _draw_posters(self, canvas: Canvas) -> None:
        count, middle = len(self._entries), round(self._slide.value)
        for index in range(middle - 1, middle + 2) if count > 1 else (0,):
            offset = index - self._slide.value
            left = LEFT + round(offset * POSTER_PITCH)
            dim = min(theme.SIDE_POSTER_DIM, abs(offset) if index == self._index else 1)
            theme.draw_poster(canvas, self._listing(index), left, TOP, self.age_ticks, dim)
        if count > 1:
            nudge = round(2 * pulse(self.age_ticks, 1.2))
            ink = mix(GREY, WHITE, pulse(self.age_ticks, 1.2))
            canvas.text("◀", (66 - nudge, 90), ink, size=3, shadow=NIGHT)
            canvas.text("▶", (402 + nudge, 90), ink, size=3, shadow=NIGHT)
        if count > MAX_PAGE_DOTS:
            page = f"{self._index % count + 1} of {count}"
            canvas.text(page, (240, 193), GREY, size=MEDIUM, align="centre")
        elif count > 1:
            theme.draw_page_dots(canvas, self._index % count, count, y=198)


def _entries_of(context: ScreenContext) -> list[Entry]:
    return [*context.enabled_games, *context.library.offered.values(), *context.settings.programs]


def _is_poster_click(action: Action) -> bool:
    return isinstance(action, Point) and confirms(action) and action.y < TOP + theme.POSTER_SIZE[1]


def _name_of(entry: Entry) -> str:
    if isinstance(entry, LibrarySystem):
        return entry.system.name
    return entry if isinstance(entry, str) else entry.name


def _draw_options(canvas: Canvas, menu: Menu, colour: Colour) -> None:
    draw_panel(canvas, (menu.x - 7, menu.y - 5, menu.width + 14, menu.height + 10))
    draw_menu(canvas, menu, colour)


class ResumePrompt(Screen):
    """Offers the game that was being played before a restart or a power cut."""

    idle_timeout_factor = 3

    def __init__(self, context: ScreenContext, game: str, saved: SavedGame) -> None:
        super().__init__(context)
        self._game, self._saved = game, saved
        options = [Option("continue", "Continue"), Option("menu", "Choose a game")]
        self.menu = Menu(self.feedback.play, options, x=140, y=258, width=200)

    def handle_action(self, action: Action) -> None:
        choice = self.menu.handle(action)
        if choice is not None and choice.name == "continue":
            start_game(self.context, self._game, action.device, self._saved)
        elif choice is not None:
            self.navigator.open_menu(self._game)

    def tick(self) -> None:
        super().tick()
        self.menu.step()

    def on_uncover(self) -> None:
        # The operator may have deleted the profile that it belonged to.
        if self.context.game_manager.usable_save(self._game) != self._saved:
            self.navigator.open_menu(self._game)

    def draw(self, canvas: Canvas) -> None:
        cartridge = self.context.installed[self._game]
        theme.draw_backdrop(canvas, self.age_ticks)
        theme.draw_poster(canvas, cartridge, 90, 16, self.age_ticks)
        profile = self.context.game_manager.profiles.seats[0]
        words = f"{profile}, your game is still here" if profile else "Your game is still here"
        canvas.text(words, (240, 208), WHITE, size=2, align="centre", bold=True, shadow=BLACK)
        _draw_options(canvas, self.menu, cartridge.colour)
        self.draw_footer(canvas)

    def prepare(self) -> None:
        prepare_launch(self.context, Launch(self._game, resumes=True))
        prepare_pictures(self.context, self._game)

    @property
    def marquee(self) -> Show:
        return Show("Continue?", self.context.installed[self._game].colour)

    @property
    def game(self) -> str:
        return self._game

    @property
    def position(self) -> str | None:
        return self._saved.position
