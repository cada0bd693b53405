"""Paints pictures and loads data before they are needed, a slice in each frame's spare time.

Call `prepare` from `draw`, with a function that calls the `keeping.kept` functions which a later
screen needs. It changes only how soon they are cached, so a game must work the same without it.

The function runs on a thread of its own, but only while the frame loop is waiting for it, so it
needs no locks. It is suspended at a `checkpoint`, of which every `Canvas` method has one.
"""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from cachetools import LRUCache

from games.kit.keeping import kept

_BUDGET_NS = 6_000_000
"""A slice ends this long after its frame began, which leaves the GPU time to draw the frame."""
_URGENT_BUDGET_NS = 9_000_000
_FAST_FRAME_NS = 1_500_000
_POSTPONE_NS = 4_500_000
_PEAK_RATIO = 1.25
_MIN_SLICE_NS = 500_000
_OVERLOADED_PERIOD_NS = 50_000_000
"""Late frames that are this far apart leave no spare time, and no smooth motion to protect."""
_HANG_SECONDS = 10
_MAX_FINISHED_JOBS = 1000
"""Each demo is a new call, and a cabinet with one game never switches games to forget them."""

T = TypeVar("T")
_Job = tuple[Callable[..., object], tuple[object, ...]]

log = logging.getLogger(__name__)
_accepting: "Preparer | None" = None
_working: "Preparer | None" = None


def prepare(function: Callable[..., object], *arguments: object, urgent: bool = False) -> bool:
    """Ask for a call to be made in spare time. Return True once it has been, or if it cannot be.

    Ask again in every frame for as long as it is wanted: calls are made in the order of the
    latest frame's requests. An `urgent` one, which a player is waiting for, gets longer slices.
    The arguments must be hashable. An exception ends the call, and is ignored.
    """
    return _accepting is None or _accepting._request((function, arguments), urgent)


def kept_when_ready(
    most: int, *, urgent: bool = False
) -> Callable[[Callable[..., T]], Callable[..., T | None]]:
    """Decorator: like `keeping.kept`, but a new result is None until it has been prepared.

    It is for pictures that can appear a few frames late. A fast machine paints them at once.
    """

    def decorate(paint: Callable[..., T]) -> Callable[..., T | None]:
        @kept()
        def results() -> LRUCache[tuple[object, ...], T]:
            return LRUCache(most)

        def store(*arguments: object) -> None:
            results()[arguments] = paint(*arguments)

        def get(*arguments: object) -> T | None:
            if arguments not in results():
                is_slow = _accepting is not None and _accepting._last_frame_ns > _FAST_FRAME_NS
                if is_slow and not prepare(store, *arguments, urgent=urgent):
                    return None
                store(*arguments)
            _finished_jobs().discard((store, arguments))  # it is needed again if it is evicted
            return results()[arguments]

        return get

    return decorate


def checkpoint(needs_ms: float = 0) -> None:
    """Let a prepared call be suspended here. Use it in a slow loop that draws nothing.

    Before a step that takes a Pi 3 over 2 ms, such as a large `smoothscale`, give its time.
    """
    if _working is not None:
        _working._checkpoint(needs_ms * 1_000_000)


def with_checkpoints(items: Iterable[T]) -> Iterator[T]:
    """The items, with a `checkpoint` before each."""
    for item in items:
        checkpoint()
        yield item


def should_postpone() -> bool:
    """Whether a detail that can be a frame out of date should be painted in the next frame instead.

    It is true once this frame has used most of its budget, but never in two frames running.
    """
    return _accepting is not None and _accepting._should_postpone()


def is_preparing() -> bool:
    """Whether the caller is running inside a call that `prepare` asked for."""
    return _working is not None and threading.current_thread() is _working._thread


@kept()
def _finished_jobs() -> set[_Job]:
    """Emptied with the pictures that those calls painted."""
    return set()


class _Cancelled(BaseException):
    """Ends a call that is no longer the first one wanted. What it has cached is kept."""


class Preparer:
    """Makes the calls that `prepare` asks for. The cabinet has one; games do not use it."""

    def __init__(self, now_ns: Callable[[], int] = time.monotonic_ns) -> None:
        self._now_ns = now_ns
        self._wanted: dict[_Job, bool] = {}
        """The unfinished calls that this frame asked for, and whether each is urgent."""
        self._queue: list[_Job] = []
        self._running: _Job | None = None
        self._frame_start_ns = self._slice_start_ns = self._deadline_ns = 0
        self._frames = self._late_frames = self._last_frame_ns = self._period_ns = 0
        self._postponed_in: int | None = None
        self._has_hung = False
        self._resume, self._suspended = threading.Semaphore(0), threading.Semaphore(0)
        self._thread: threading.Thread | None = None

    @property
    def has_work(self) -> bool:
        """Whether a call was left unfinished by the last slice."""
        return bool(self._queue)

    def begin_frame(self) -> None:
        """Start the frame's budget, and drop the last frame's requests."""
        previous_start_ns = self._frame_start_ns
        self._frame_start_ns, self._wanted = self._now_ns(), {}
        self._period_ns = self._frame_start_ns - previous_start_ns
        self._frames += 1

    @contextmanager
    def accepting_requests(self) -> Iterator[None]:
        """Outside this block `prepare` returns True, so pictures are painted when first used."""
        global _accepting
        _accepting = None if self._has_hung else self
        try:
            yield
        finally:
            _accepting = None

    @contextmanager
    def slice(self) -> Iterator[None]:
        """Use the rest of the frame's budget, starting during the block, which must not draw."""
        global _working
        self._queue = sorted(self._wanted, key=lambda job: not self._wanted[job])
        budget_ns = _URGENT_BUDGET_NS if any(self._wanted.values()) else _BUDGET_NS
        self._slice_start_ns, self._deadline_ns = self._now_ns(), self._frame_start_ns + budget_ns
        own_ns = self._slice_start_ns - self._frame_start_ns
        # A slice can overrun by one step, for which a screen's first frame has no room.
        is_peak = own_ns > max(budget_ns / 2, self._last_frame_ns * _PEAK_RATIO)
        self._last_frame_ns = own_ns
        is_late = self._slice_start_ns > self._deadline_ns
        self._late_frames = self._late_frames + 1 if is_late else 0
        if self._late_frames > 3 and self._period_ns > _OVERLOADED_PERIOD_NS:
            self._deadline_ns = self._slice_start_ns + _OVERLOADED_PERIOD_NS // 2
        if not self._queue or is_peak or self._late_frames == 1:  # but a slow machine progresses
            yield
            return
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="preparation", daemon=True)
            self._thread.start()
        _working = self
        self._resume.release()
        try:
            yield
        finally:
            if not self._suspended.acquire(timeout=_HANG_SECONDS):
                log.error("Preparing %s has hung, so nothing more is prepared.", self._running)
                self._has_hung, self._queue = True, []
            _working = None

    def _request(self, job: _Job, urgent: bool) -> bool:
        if job in _finished_jobs():
            return True
        self._wanted[job] = urgent or self._wanted.get(job, False)
        return False

    def _should_postpone(self) -> bool:
        is_late = self._now_ns() - self._frame_start_ns > _POSTPONE_NS
        if is_late and self._postponed_in != self._frames - 1:
            self._postponed_in = self._frames
        return self._postponed_in == self._frames

    def _work(self) -> None:
        self._resume.acquire()
        while True:
            job = self._running = self._queue[0]
            finished = _finished_jobs()
            try:
                job[0](*job[1])
            except _Cancelled:
                continue
            except BaseException:  # the frame that needs it will fail too, where that is handled
                log.debug("Preparing %s failed.", job, exc_info=True)
            if len(finished) >= _MAX_FINISHED_JOBS:
                finished.clear()
            finished.add(job)
            self._queue = self._queue[1:]
            if not self._queue or self._now_ns() >= self._deadline_ns:
                self._suspend()

    def _checkpoint(self, needs_ns: float) -> None:
        # A step that fits no slice has to start one.
        last_start_ns = max(self._deadline_ns - needs_ns, self._slice_start_ns + _MIN_SLICE_NS)
        if self._now_ns() < last_start_ns or not is_preparing():
            return
        # A module is locked while it is imported, and the frame loop could wait for that for ever.
        if any(frame.f_code.co_name == "<module>" for frame, _ in traceback.walk_stack(None)):
            return
        self._suspend()
        if self._queue[0] != self._running:
            raise _Cancelled

    def _suspend(self) -> None:
        self._suspended.release()
        self._resume.acquire()
