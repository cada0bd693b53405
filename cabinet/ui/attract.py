"""Attract mode: cycles through titles, demos and high scores. It never writes to disk."""

import logging
from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING

from cabinet.input.requests import Request
from cabinet.ui import scores, theme
from cabinet.ui.screen import Screen, ScreenContext, rival_card_of
from games.kit import lettering, sounds, widgets
from games.kit.actions import Action, Digit, Key, Press, Step
from games.kit.canvas import HEIGHT, WIDTH, Canvas
from games.kit.colours import AMBER, BLACK, CYAN, GREY, NIGHT, PINK, WHITE, mix
from games.kit.cues import Controls, Show
from games.kit.easing import ease_out, overshoot, progress, pulse, ticks
from games.kit.menu import confirms
from games.kit.session import Session

if TYPE_CHECKING:
    from games.kit.rivals import RivalCard

_WELCOME_TITLES = 6

log = logging.getLogger(__name__)


class AttractPage(Enum):
    """The kinds of page that attract mode shows."""

    WELCOME = auto()
    POSTER = auto()
    DEMO = auto()
    SCORES = auto()

    @property
    def seconds(self) -> int:
        return {AttractPage.POSTER: 5, AttractPage.DEMO: 25}.get(self, 7)


class AttractScreen(Screen):
    """Runs while nobody is playing. Any press opens the game menu."""

    name = "attract"
    idle_timeout_factor = 0
    shows_old_faults = True

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._failed_demos: set[str] = set()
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
            self._next_page()
        if self.page is AttractPage.DEMO:
            try:
                self._play_demo()
            except Exception:
                self._skip_failed_demo()

    def close(self) -> None:
        self._demo = None
        self.context.game_manager.thinker.drop()

    def draw(self, canvas: Canvas) -> None:
        if self._demo is not None:
            try:
                self._demo.game.draw(canvas)
            except Exception:
                self._skip_failed_demo()
            canvas.surface.set_clip(None)
            self._draw_prompt_strip(canvas)
            return
        if self.page is AttractPage.SCORES:
            scores.draw_table(canvas, self.context, self._game, self.age_ticks)
        else:
            theme.draw_backdrop(canvas, self.age_ticks)
            (self._draw_poster if self._game else self._draw_welcome)(canvas)
            ink = mix(GREY, WHITE, pulse(self.age_ticks, 1.6))
            canvas.text(self._prompt, (240, 286), ink, size=3, align="centre", shadow=BLACK)
        theme.draw_footer(canvas, self.context.credits, self.age_ticks)

    @property
    def marquee(self) -> Show:
        if not self._game:
            return Show(f"Cabinet ★ {self._prompt}")
        if self.page is AttractPage.SCORES:
            return scores.best_score_marquee(self.context, self._game)
        demo_marquee = self._demo and self._demo.host.marquee
        return demo_marquee or self.context.installed[self._game].marquee

    @property
    def featured_game(self) -> str | None:
        return self._game

    @property
    def music(self) -> tuple[str | None, float]:
        return self._game or None, self._demo.host.music_tempo if self._demo else 1.0

    @property
    def rival_card(self) -> "RivalCard | None":
        try:
            return rival_card_of(self._demo.game) if self._demo else None
        except Exception:
            self._skip_failed_demo()
            return None

    def controls(self) -> Controls:
        return Controls(fire="Play", point="Play")

    @property
    def _prompt(self) -> str:
        return "PRESS ANY BUTTON" if self.context.credits.can_pay else "INSERT COIN"

    def _open_menu(self) -> None:
        self.feedback.play(sounds.CHOOSE)
        self.navigator.open_menu(self._game)

    def _page_sequence(self) -> Iterator[tuple[AttractPage, str]]:
        while True:
            yield AttractPage.WELCOME, ""
            for game in self.context.enabled_games:
                yield AttractPage.POSTER, game
                if game not in self._failed_demos:
                    yield AttractPage.DEMO, game
                if self.context.scores.table(game):
                    yield AttractPage.SCORES, game

    def _next_page(self) -> None:
        self.close()
        self.page, self._game = next(self._pages)
        self.age_ticks = 0

    def _play_demo(self) -> None:
        self._demo = self._demo or self.context.game_manager.start_demo(self._game)
        self._demo.tick()
        for sound in self._demo.wishes().sounds:
            if self.context.settings.sound.attract:
                self.feedback.play(sound)

    def _skip_failed_demo(self) -> None:
        log.exception("%s failed in attract mode, so its demo is now skipped.", self._game)
        self._failed_demos.add(self._game)
        self._next_page()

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
        for row, game in enumerate(self.context.enabled_games[:_WELCOME_TITLES]):
            cartridge = self.context.installed[game]
            ink = mix(cartridge.colour, WHITE, 0.6 * pulse(self.age_ticks - row * 15, 2.4))
            at = (240, 138 + row * 22)
            canvas.text(cartridge.title, at, ink, size=2, align="centre", bold=True, shadow=BLACK)

    def _draw_poster(self, canvas: Canvas) -> None:
        cartridge = self.context.installed[self._game]
        left = 90 + round(400 * (1 - overshoot(progress(self.age_ticks, 36))))
        theme.draw_poster(canvas, cartridge, left, 22, self.age_ticks)
        size = 2 if lettering.width(cartridge.tagline, 2) <= WIDTH - 12 else lettering.MEDIUM
        canvas.text(cartridge.tagline, (240, 208), WHITE, size=size, align="centre", shadow=BLACK)
        players = "1 player" if cartridge.players == 1 else f"1 to {cartridge.players} players"
        canvas.text(players, (240, 252), CYAN, size=2, align="centre", shadow=BLACK)
