"""A test cabinet that runs the daemon's own frames, and counts the instructions of each."""

import gc
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from threading import get_ident
from unittest.mock import patch

from msgspec import Struct

from cabinet.daemon import frame_loop
from cabinet.daemon.effects import EffectsPlayer
from cabinet.daemon.frontend import Frontend
from cabinet.daemon.signals import SignalFlags
from cabinet.ui.loading import Launch, LoadingScreen, prepare_launch
from drivers.clock import SECOND
from drivers.mocks.pi_files import SimulatedAudio
from drivers.screen.audio import SAMPLE_RATE_HZ, AudioSpec
from drivers.screen.display import Display
from games.kit.easing import ticks
from games.kit.host import Mode
from games.kit.preparation import Preparer, is_preparing
from tests.arm.bench import meter
from tests.harness import Cabinet


class Frame(Struct, array_like=True, gc=False):
    """Untracked, so that the bench's own records cause no garbage collections."""

    instructions: int
    other_threads: int
    """What the frame set other threads to do, such as saving and synthesising music."""
    game: str | None
    """The game that is being played or demonstrated."""
    screen: str


class _UploadOnlyDisplay(Display):
    """A wide screen. A Pi's GPU does the scaling, which the dummy driver would do in software."""

    size = (1920, 1080)

    def _scale(self, renderer, texture):
        pass

    def flip(self):
        pass


class _VirtualTimeAudio(SimulatedAudio):
    """The real mixer, whose music is used up by the virtual clock."""

    _music_ends_ns = _last_block_starts_ns = 0

    @property
    def needs_music(self):
        return self._clock.now() >= self._last_block_starts_ns

    def queue_music(self, samples):
        super().queue_music(samples)
        self._last_block_starts_ns = start = max(self._clock.now(), self._music_ends_ns)
        self._music_ends_ns = start + len(samples) // 2 * SECOND // SAMPLE_RATE_HZ


class MeteredCabinet(Cabinet):
    """Each `Frame` is a `Daemon.frame`, less the AI's and the library's work in other processes."""

    _daemon = _slice_thread_id = None

    def __init__(self, state_dir):
        super().__init__(state_dir)
        self.frames = []
        self._carried = 0
        self._is_counting = False
        audio = _VirtualTimeAudio(AudioSpec(), self.clock, self.hardware.pi.root)
        self._effects = effects = EffectsPlayer(audio)
        self.speaker.play = _both(self.speaker.play, effects.play)
        frontend = Frontend(self.machine, self.clock)
        with patch.object(frame_loop, "Display", _UploadOnlyDisplay):
            self._daemon = daemon = frame_loop.Daemon(
                self.machine, audio, frontend, self.clock, SignalFlags(), None, [effects.update]
            )
        daemon.timestep, daemon.preparer = self._timestep, Preparer(self._pi_3_ns)
        thinker = self.machine.games.thinker
        thinker.collect = self._uncounted(thinker.collect)
        watcher, thumbnails = self.machine.library.watcher, self.machine.library.thumbnails
        watcher.poll = self._uncounted(watcher.poll)
        thumbnails._decode = self._uncounted(thumbnails._decode)
        # The tours call these directly, where a player's press would call them during a tick.
        for name in ("open_menu", "launch"):
            setattr(self.shell, name, self._counted(getattr(self.shell, name)))
        self.wait(frames=1)
        audio.open()
        gc.collect()
        gc.freeze()
        self.frames.clear()  # that was start-up

    def wait(self, seconds=0, frames=0):
        if self._daemon is None:
            return super().wait(seconds, frames)
        for _ in range(ticks(seconds) + frames):
            self.hardware.run_until(self._timestep.next)
            before = meter.other_threads()
            with self._counting():
                self._daemon.frame()
            self._wait_for_threads()
            others = sum(n - before.get(each, 0) for each, n in meter.other_threads().items())
            self.frames.append(Frame(self._carried, others, *self._describe()))
            self._carried = 0
        return self._check_for_crash()

    def start(self, game, position=None, mode=Mode.QUICK):
        """Tours go straight to any position, which a player would reach by continuing a save.

        So they wait at the poster for its pictures, and then for the rehearsal that FIRE asks for.
        """
        self.shell.open_menu(game)
        self.wait_for_preparation()
        is_ready = partial(
            prepare_launch, self.context, Launch(game, mode, position=position), True
        )
        self.shell.push(LoadingScreen(self.context, is_ready, lambda: None))
        self.wait_until(lambda: not isinstance(self.shell.screen, LoadingScreen))
        return super().start(game, position, mode)

    def wait_for_preparation(self):
        self.wait(frames=1)
        self.wait_until(lambda: not self._daemon.preparer.has_work)

    def close(self):
        self._daemon.close()
        super().close()

    def _wait_for_threads(self):
        self.state.database.flush()
        wait(filter(None, [self._daemon._music._block, *self._effects._waiting.values()]))

    def _pi_3_ns(self):
        """The preparer's clock: how long a Pi 3 would have spent on this frame.

        It is read at every checkpoint, and counted, so it must be nearly as quick as a real clock.
        """
        if get_ident() == self._slice_thread_id:
            return meter.pi_3_ns(self._before_slice + self._count_slice_thread())
        if is_preparing():
            self._slice_thread_id, self._count_slice_thread = get_ident(), meter.own_counter()
            return self._pi_3_ns()
        frame_loop_count = self._carried + meter.main_thread() - self._start[0]
        self._before_slice = frame_loop_count - self._start[1]
        return meter.pi_3_ns(frame_loop_count)

    def _describe(self):
        base, screen = self.shell.base, self.shell.screen
        session = getattr(getattr(base, "run", None), "session", getattr(base, "_demo", None))
        if session and screen is base and getattr(session.game, "screens", None):
            screen = session.game.screens[-1]
        return session and session.name, type(screen).__name__

    @contextmanager
    def _counting(self):
        self._is_counting, self._start = True, (meter.main_thread(), meter.preparation_thread())
        try:
            yield
        finally:
            self._carried += meter.main_thread() + meter.preparation_thread() - sum(self._start)
            self._is_counting = False

    def _counted(self, function):
        def call(*arguments, **named):
            if self._is_counting:
                return function(*arguments, **named)
            with self._counting():
                return function(*arguments, **named)

        return call

    def _uncounted(self, function):
        def call(*arguments):
            start = meter.main_thread()
            try:
                return function(*arguments)
            finally:
                self._carried -= (meter.main_thread() - start) * self._is_counting

        return call


def _both(first, second):
    return lambda argument: (first(argument), second(argument))
