"""Keeps the sound card supplied with the current screen's music, synthesised on another thread."""

import logging
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property

from drivers.screen.audio import Audio
from games.kit import synth
from games.kit.contract import Cartridge
from games.kit.guard import call_game
from games.kit.later import later_text
from games.kit.music import ThemeRenderer, read_theme
from games.kit.preparation import prepare

MENU_THEME = later_text("cabinet.ui", "data/music.toml")
FADE_FRAMES = 15

log = logging.getLogger(__name__)


class _Track:
    """A theme and how far it has been played. It is read when its first block is needed."""

    def __init__(self, game: str | None, read_text: Callable[[], str] | None) -> None:
        self.game = game
        self.read_text = read_text
        """None if the game has no music."""
        self._renderer: ThemeRenderer | None = None

    @cached_property
    def text(self) -> str:
        """Read this first on the main thread, the only one where a hang can be interrupted."""
        assert self.read_text is not None
        return call_game(self.read_text)

    def parse(self) -> ThemeRenderer:
        """This holds the GIL, so it is prepared in slices."""
        self._renderer = self._renderer or ThemeRenderer(read_theme(self.text))
        return self._renderer


class MusicPlayer:
    """Fades from one theme to the next. A theme that was silenced carries on where it stopped."""

    def __init__(self, audio: Audio, installed: Mapping[str, Cartridge]) -> None:
        self._audio = audio
        self._themes: dict[str | None, Callable[[], str] | None] = {None: MENU_THEME}
        self._themes.update((name, game.music) for name, game in installed.items())
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="music")
        self._track = _Track(None, MENU_THEME)
        self._block: Future[bytes] | None = None
        self._fade = 0
        """From 0, silent, to `FADE_FRAMES`."""
        self.fault: str | None = None

    def update(self, game: str | None, tempo: float, level: float) -> None:
        """Call this each frame. A `game` of None is the menu; a tempo or level of 0 is silence."""
        if game != self._track.game and not self._fade:
            self._track, self._block = _Track(game, self._themes.get(game)), None
        # Uncompiled, the synthesiser would need more than a whole core of a Pi.
        can_play = synth.IS_COMPILED and game == self._track.game and self._track.read_text
        if can_play and tempo > 0 and level > 0:
            self._fade = min(FADE_FRAMES, self._fade + 1)
            self._audio.open()
            self._audio.set_music_level(level * self._fade / FADE_FRAMES)
            try:
                self._supply(tempo)
            except Exception as error:  # a plug-in's theme can be wrong in any way
                self._themes[game] = self._track.read_text = None
                self.fault = f"The music of {game or 'the menu'} cannot be played: {error}"
                log.error("%s", self.fault)
        elif self._fade:
            self._fade -= 1
            self._audio.set_music_level(level * self._fade / FADE_FRAMES)
            if not self._fade:
                self._audio.stop_music()
        elif can_play and game is None and level > 0:
            prepare(self._track.parse)  # while attract mode is silent, ready for the menu

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    def _supply(self, tempo: float) -> None:
        track = self._track
        if self._block is None:
            if self._audio.needs_music:
                _ = track.text
                if prepare(track.parse):
                    self._block = self._thread.submit(lambda: track.parse().next_block(tempo))
        elif self._block.done():
            block, self._block = self._block, None
            self._audio.queue_music(block.result())
