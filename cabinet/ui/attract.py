"""Attract mode: cycles through titles, demos, high scores and ROMs. It never writes to disk."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from random import Random
from typing import TYPE_CHECKING, TypeVar

from cabinet.input.requests import Request
from cabinet.library.roms import Rom
from cabinet.ui import library_attract, phone_join, scores, theme
from cabinet.ui.library_art import SystemListing, system_listing
from cabinet.ui.library_screen import open_library
from cabinet.ui.library_view import prepare_list
from cabinet.ui.loading import Launch, prepare_code, prepare_launch, prepare_pictures
from cabinet.ui.screen import Screen, ScreenContext
from games.kit import lettering, sounds, widgets
from games.kit.actions import Action, Digit, Key, Press, Step
from games.kit.canvas import HEIGHT, WIDTH, Canvas
from games.kit.colours import AMBER, BLACK, CYAN, GREY, NIGHT, PINK, WHITE, mix
from games.kit.cues import Controls, Show
from games.kit.easing import ease_out, overshoot, progress, pulse, ticks
from games.kit.guard import call_game
from games.kit.host import Mode
from games.kit.menu import confirms
from games.kit.session import Session

if TYPE_CHECKING:
    from games.kit.rivals import RivalCard

_WELCOME_TITLES = 6

T = TypeVar("T")


class AttractPage(Enum):
    """The kinds of page that attract mode shows."""

    WELCOME = auto()
    POSTER = auto()
    DEMO = auto()
    SCORES = auto()
    SYSTEM = auto()
    ROM = auto()
    PHONES = auto()

    @property
    def seconds(self) -> int:
        is_poster = self in (AttractPage.POSTER, AttractPage.SYSTEM, AttractPage.ROM)
        return 5 if is_poster else 25 if self is AttractPage.DEMO else 7


class AttractScreen(Screen):
    """Runs while nobody is playing. Any press opens the game menu."""

    name = "attract"
    idle_timeout_factor = 0
    shows_old_faults = True

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._failures = context.game_manager.failures
        self._system: tuple[str, SystemListing] | None = None
        """The name and the listing of the library's system that is showing."""
        self.rom: Rom | None = None
        self._demo_launch = Launch("")
        self._pages = self._page_sequence()
        self.page, self._game = next(self._pages)
        self._demo: Session | None = None

    def handle_action(self, action: Action) -> None:
        if isinstance(action, Press | Step | Key | Digit) or confirms(action):
            self._open_menu()

    def handle_request(self, request: Request) -> None:
        self._open_menu()

    def tick(self) -> None:
        super().tick()
        if self.age_ticks >= ticks(self.page.seconds):
            if self._demo is not None:
                self._failures.forgive([self._game])
            self._next_page()
        if self.page is AttractPage.DEMO:
            self._guarded(self._play_demo)
        elif self.rom:
            self.context.library.thumbnails.request([self.rom.picture])
        elif self._game and (hang := theme.take_hang(self.context.installed[self._game].poster)):
            self.fail_game(hang)

    def fail_game(self, error: Exception) -> None:
        self._failures.demo_failed(self._game, error)
        self._next_page()

    def close(self) -> None:
        self._demo = None
        self.context.game_manager.thinker.drop()

    def draw(self, canvas: Canvas) -> None:
        if demo := self._demo:
            self._guarded(lambda: demo.game.draw(canvas))
            canvas.surface.set_clip(None)
            self._draw_prompt_strip(canvas)
            return
        if self.page is AttractPage.SCORES:
            scores.draw_table(canvas, self.context, self._game, self.age_ticks)
        elif self.page is AttractPage.PHONES and (link := self.context.frame.guest_link):
            theme.draw_backdrop(canvas, self.age_ticks)
            phone_join.draw_invitation(canvas, link)
        else:
            theme.draw_backdrop(canvas, self.age_ticks)
            if self._system and self.rom:
                library, title = self.context.library, self._system[1].title
                library_attract.draw_rom_page(canvas, library, title, self.rom, self.age_ticks)
            else:
                (self._draw_poster if self.featured_game else self._draw_welcome)(canvas)
            ink = mix(GREY, WHITE, pulse(self.age_ticks, 1.6))
            canvas.text(self._prompt, (240, 286), ink, size=3, align="centre", shadow=BLACK)
        theme.draw_footer(canvas, self.context.credits, self.age_ticks)

    def prepare(self) -> None:
        context = self.context
        if self.page is AttractPage.WELCOME:
            games = context.enabled_games[: theme.MAX_SIDE_POSTERS]
            theme.prepare_menu(context.installed[game] for game in games)
            prepare_code(context)
        elif self._game in context.installed:
            prepare_pictures(context, self._game)
            if self.page is AttractPage.POSTER:  # last, so that the demo's own pictures stay cached
                prepare_launch(context, self._demo_launch)
        elif self._system and (known := context.library.systems.get(self._system[0])):
            prepare_list(context.library, known)

    @property
    def marquee(self) -> Show:
        demo = self._demo
        if show := self._guarded(lambda: demo.marquee if demo else None):
            return show
        if self._system:
            listing = self._system[1]
            return Show(self.rom.title, listing.colour) if self.rom else listing.marquee
        if not self._game:
            return Show(f"Cabinet ★ {self._prompt}")
        if self.page is AttractPage.SCORES:
            return scores.best_score_marquee(self.context, self._game)
        return self.context.installed[self._game].marquee

    @property
    def featured_game(self) -> str | None:
        return self._system[0] if self._system else self._game

    @property
    def music(self) -> tuple[str | None, float]:
        demo = self._demo
        tempo = self._guarded(lambda: demo.music_tempo) if demo else 1.0
        return self._game or None, tempo or 0.0

    @property
    def rival_card(self) -> "RivalCard | None":
        demo = self._demo
        return self._guarded(lambda: demo.rival_card) if demo else None

    @property
    def invites_phones(self) -> bool:
        return self.page is not AttractPage.PHONES

    def controls(self) -> Controls:
        return Controls(fire="Play", point="Play")

    @property
    def _prompt(self) -> str:
        return "PRESS ANY BUTTON" if self.context.credits.can_pay else "INSERT COIN"

    def _open_menu(self) -> None:
        self.feedback.play(sounds.CHOOSE)
        if self.rom and (known := self.context.library.offered.get(self.featured_game or "")):
            open_library(self.context, known, self.rom)
        else:
            self.navigator.open_menu(self.featured_game)

    def _page_sequence(self) -> Iterator[tuple[AttractPage, str]]:
        while True:
            yield AttractPage.WELCOME, ""
            for game in self.context.enabled_games:
                if self._failures.is_left_out(game):
                    continue
                seed = self.context.game_manager.random.getrandbits(32)
                self._demo_launch = Launch(game, Mode.DEMO, seed=seed)
                yield AttractPage.POSTER, game
                if self._failures.may_demo(game):
                    yield AttractPage.DEMO, game
                if self.context.scores.table(game):
                    yield AttractPage.SCORES, game
                if self.context.frame.guest_link:
                    yield AttractPage.PHONES, ""
            yield from self._library_pages()

    def _library_pages(self) -> Iterator[tuple[AttractPage, str]]:
        library, rng = self.context.library, Random(self.context.clock.now())
        for name in library.offered:
            if not (known := library_attract.playable_system(library, name)):
                continue
            self._system = name, system_listing(known, len(library.views(known).all))
            roms = library_attract.choose_roms(library, known, rng)
            library.thumbnails.request([rom.picture for rom in roms])
            yield AttractPage.SYSTEM, ""
            for rom in roms:
                if name in library.offered and rom.key not in library.marks(name).hidden:
                    self.rom = rom
                    yield AttractPage.ROM, ""
            self._system = self.rom = None

    def _next_page(self) -> None:
        self.close()
        self.page, self._game = next(self._pages)
        self.age_ticks = 0

    def _play_demo(self) -> None:
        launch = self._demo_launch
        if self._demo is None and not prepare_launch(self.context, launch):
            return
        self._demo = self._demo or self.context.game_manager.start_demo(launch.game, launch.seed)
        self._demo.tick()
        for sound in self._demo.wishes().sounds:
            if self.context.settings.sound.attract:
                self.feedback.play(sound)

    def _guarded(self, call: Callable[[], T]) -> T | None:
        """Call into the demo, and move on to the next page if it fails."""
        try:
            return call_game(call)
        except Exception as error:
            self.fail_game(error)
            return None

    def _draw_prompt_strip(self, canvas: Canvas) -> None:
        """Draw a strip that slides over the bottom of the demo for two seconds in every six."""
        age = self.age_ticks % ticks(6)
        top = HEIGHT - round(22 * ease_out(progress(min(age, ticks(2.4) - age), 12)))
        if top < HEIGHT:
            canvas.rect((0, top, WIDTH, 22), NIGHT)
            canvas.rect((0, top, WIDTH, 1), PINK)
            canvas.text(self._prompt, (240, top + 5), AMBER, size=2, align="centre", bold=True)

    def _draw_welcome(self, canvas: Canvas) -> None:
        drop = overshoot(progress(self.age_ticks + 20, 50))
        canvas.glow((240, 110), 150, (60, 16, 50))
        logo = widgets.title("CABINET", AMBER, PINK, size=8, depth=7)
        canvas.blit(logo, (240, -40 + 124 * drop), centred=True)
        installed, systems = self.context.installed, self.context.library.offered.values()
        games: list[theme.Listing] = [installed[game] for game in self.context.enabled_games]
        games += [system_listing(known, 1) for known in systems if not known.missing]
        del games[_WELCOME_TITLES:]
        for row, cartridge in enumerate(games):
            ink = mix(cartridge.colour, WHITE, 0.6 * pulse(self.age_ticks - row * 15, 2.4))
            at = (240, 130 + row * min(22, 104 // len(games)))
            canvas.text(cartridge.title, at, ink, size=2, align="centre", bold=True, shadow=BLACK)

    def _draw_poster(self, canvas: Canvas) -> None:
        cartridge = self._system[1] if self._system else self.context.installed[self._game]
        # It stays up while its demo is being prepared.
        age = self.age_ticks + ticks(AttractPage.POSTER.seconds) * (self.page is AttractPage.DEMO)
        left = 90 + round(400 * (1 - overshoot(progress(age, 36))))
        theme.draw_poster(canvas, cartridge, left, 22, age)
        size = 2 if lettering.width(cartridge.tagline, 2) <= WIDTH - 12 else lettering.MEDIUM
        canvas.text(cartridge.tagline, (240, 208), WHITE, size=size, align="centre", shadow=BLACK)
        if isinstance(cartridge, SystemListing):
            return
        players = "1 player" if cartridge.players == 1 else f"1 to {cartridge.players} players"
        canvas.text(players, (240, 252), CYAN, size=2, align="centre", shadow=BLACK)
