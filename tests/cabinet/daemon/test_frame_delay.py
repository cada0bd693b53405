from types import SimpleNamespace

import pytest

from cabinet.daemon import frame_loop
from cabinet.daemon.frame_delay import FrameDelay, longest_delay_ns
from cabinet.daemon.frontend import Frontend
from cabinet.daemon.signals import SignalFlags
from drivers.clock import MILLISECOND, SECOND
from drivers.events import ControlEvent
from drivers.mocks.pi_files import PiFiles
from drivers.screen.audio import Audio, AudioSpec
from drivers.screen.display import Display

PRESS = ("stick1", "left", True)


class Screen:
    """A daemon on the virtual clock, whose flip returns at the next refresh of a screen."""

    def __init__(self, cabinet, monkeypatch):
        self.machine, self.clock = cabinet.machine, cabinet.clock
        self.start_ns, self.hertz, self.frame_ms = self.clock.now(), 60, 3
        self.press_ns = self.shown_ns = None
        self.audio = Audio(AudioSpec(), self.clock, cabinet.hardware.pi.root)
        frontend = Frontend(self.machine, self.clock)
        self.daemon = frame_loop.Daemon(
            self.machine, self.audio, frontend, self.clock, SignalFlags(), None
        )
        self.daemon.frame_delay = FrameDelay(6 * MILLISECOND)
        self.daemon.display.flip, self.daemon.display.draw = self.flip, lambda picture: None
        monkeypatch.setattr(frontend, "paint", lambda size: None)
        monkeypatch.setattr(self.daemon, "_should_draw", lambda: True)
        monkeypatch.setattr(self.daemon, "_update_music", lambda: None)
        monkeypatch.setattr(self.daemon, "_update_display", lambda: None)
        monkeypatch.setattr(Display, "is_open", True)
        monkeypatch.setattr(Display, "waits_for_refresh", True)
        monkeypatch.setattr(frame_loop, "time", SimpleNamespace(sleep=self.sleep))
        monkeypatch.setattr(self.machine.hardware.has_events, "wait", self.wait_for_events)

    def sleep(self, seconds, ends_at_press=False):
        end_ns = self.clock.now() + round(seconds * SECOND)
        if self.press_ns is not None and self.press_ns <= end_ns:
            self.clock.advance_to(self.press_ns)
            self.machine.hardware.sink(ControlEvent(self.press_ns, *PRESS))
            self.press_ns = None
        if not (ends_at_press and self.machine.hardware.has_events.is_set()):
            self.clock.advance_to(end_ns)

    def wait_for_events(self, seconds):
        if not self.machine.hardware.has_events.is_set():
            self.sleep(seconds, ends_at_press=True)

    def flip(self):
        ready_ns = self.clock.now() + self.frame_ms * MILLISECOND - self.start_ns
        refresh_ns = self.start_ns + (ready_ns * self.hertz // SECOND + 1) * SECOND // self.hertz
        if self.shown_ns is None and self.machine.input.event_counts[PRESS]:
            self.shown_ns = refresh_ns
        self.sleep((refresh_ns - self.clock.now()) / SECOND)

    def run(self, frames):
        for _ in range(frames):
            self.daemon.frame()
            self.sleep(0.0001)  # the work that follows the flip
            self.daemon.wait_for_tick()

    def refreshes_to_show(self, press_ms):
        """For a press this long after a refresh."""
        self.run(3)
        self.daemon.frame()
        refresh_ns = self.clock.now()
        self.press_ns = refresh_ns + press_ms * MILLISECOND
        self.daemon.wait_for_tick()
        self.run(3)
        return round((self.shown_ns - refresh_ns) * self.hertz / SECOND)


@pytest.fixture
def screen(cabinet, monkeypatch):
    screen = Screen(cabinet, monkeypatch)
    yield screen
    screen.daemon.close()
    screen.audio.close()


@pytest.mark.parametrize(("delay_ms", "press_ms", "refreshes"), [(6, 5, 1), (6, 7, 2), (0, 5, 2)])
def test_a_press_during_the_delay_is_shown_a_refresh_sooner(screen, delay_ms, press_ms, refreshes):
    screen.daemon.frame_delay = FrameDelay(delay_ms * MILLISECOND)
    assert screen.refreshes_to_show(press_ms) == refreshes
    assert screen.daemon.timestep.missed == 0


def test_the_delay_shrinks_until_slow_frames_are_on_time(screen):
    screen.run(5)
    screen.frame_ms = 14
    screen.run(20)
    assert 0 < (missed := screen.daemon.timestep.missed) <= 4
    screen.run(100)
    assert screen.daemon.timestep.missed == missed


def test_ticks_that_do_not_follow_the_screen_are_not_delayed(screen):
    screen.start_ns += 8 * MILLISECOND
    screen.run(3)
    assert screen.clock.now() == screen.daemon.timestep.next


def test_a_halved_delay_returns_in_half_an_hour():
    delay = FrameDelay(6 * MILLISECOND)
    delays = [delay.next_ns(int(tick > 5), is_wanted=True) for tick in range(31 * 60 * 60)]
    assert (delays[5], delays[-1]) == (6 * MILLISECOND, 6 * MILLISECOND)
    assert delays[6] == pytest.approx(3 * MILLISECOND, rel=0.01)


@pytest.mark.parametrize(("model", "delay_ms"), [(3, 0), (4, 4), (5, 6), (None, 6)])
def test_each_board_has_the_delay_that_it_has_time_for(tmp_path, model, delay_ms):
    if model:
        PiFiles(tmp_path, model)
    assert longest_delay_ns(tmp_path) == delay_ms * MILLISECOND
