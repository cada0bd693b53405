import itertools
import sys
import threading

import pytest

from games.kit import keeping, preparation
from games.kit.later import later
from games.kit.preparation import Preparer, checkpoint, prepare

STEP_NS = 1_000_000


class Frames:
    """Runs frames on a clock that only `work` advances."""

    def __init__(self):
        self.now, self.steps = 0, []
        self.preparer = Preparer(lambda: self.now)

    def work(self, name, steps):
        for _ in range(steps):
            checkpoint()
            self.now += STEP_NS
            self.steps.append(name)

    def run(self, *jobs, urgent=False, own_steps=0):
        """One frame. Returns what `prepare` said of each job, and the steps of its slice."""
        self.steps = []
        self.preparer.begin_frame()
        self.now += own_steps * STEP_NS
        with self.preparer.accepting_requests():
            ready = [prepare(*job, urgent=urgent and job is jobs[-1]) for job in jobs]
        with self.preparer.slice():
            pass
        return ready, "".join(self.steps)


@pytest.fixture
def frames():
    return Frames()


def test_a_call_is_spread_over_frames_and_made_once(frames):
    job = (frames.work, "a", 10)
    assert [frames.run(job) for _ in range(3)] == [
        ([False], "a" * 6),
        ([False], "aaaa"),
        ([True], ""),
    ]


def test_a_late_frame_has_no_slice_unless_the_last_was_late_too(frames):
    job = (frames.work, "a", 10)
    assert frames.run(job, own_steps=3)[1] == "aaa"
    assert [frames.run(job, own_steps=50)[1] for _ in range(3)] == ["", "a", "a"]


def test_a_frame_that_is_much_slower_than_the_last_has_no_slice(frames):
    job = (frames.work, "a", 100)
    assert [len(frames.run(job, own_steps=n)[1]) for n in (1, 2, 4, 4, 1)] == [5, 4, 0, 2, 5]


def test_a_machine_that_stays_under_20_frames_a_second_gets_long_slices(frames):
    job = (frames.work, "a", 1000)
    assert [len(frames.run(job, own_steps=60)[1]) for _ in range(5)] == [0, 1, 1, 25, 25]
    assert [len(frames.run(job, own_steps=10)[1]) for _ in range(3)] == [25, 1, 1]


def test_an_urgent_call_goes_first_with_a_longer_slice(frames):
    slow, awaited = (frames.work, "a", 9), (frames.work, "b", 7)
    frames.run(slow)
    assert frames.run(slow, awaited, urgent=True)[1] == "b" * 7 + "aa"


def test_a_call_that_is_no_longer_wanted_is_not_continued(frames):
    frames.run((frames.work, "a", 100))
    assert frames.run()[1] == ""
    assert frames.run((frames.work, "b", 2))[1] == "bb"
    assert not frames.preparer.has_work


def test_a_slow_step_waits_for_the_start_of_a_slice(frames):
    def job():
        frames.work("a", 4)
        checkpoint(needs_ms=20)
        frames.work("b", 1)

    assert [frames.run((job,))[1] for _ in range(2)] == ["aaaa", "b"]


def test_a_call_that_fails_counts_as_made(frames):
    frames.run((int, "x"))
    assert frames.run((int, "x"))[0] == [True]


def test_a_call_is_made_again_once_its_pictures_have_been_dropped(frames):
    job = (frames.work, "a", 1)
    frames.run(job)
    keeping.forget_game()
    assert frames.run(job) == ([False], "a")


def test_only_shared_caches_outlast_a_game():
    counter = itertools.count()
    own, shared = (keeping.kept(shared=s)(lambda: next(counter)) for s in (False, True))
    assert (own(), shared()) == (0, 1)
    keeping.forget_game()
    assert (own(), shared()) == (2, 1)


def test_with_no_frame_loop_nothing_waits():
    assert prepare(pytest.fail)


def test_after_a_hang_pictures_are_painted_when_used(frames, monkeypatch):
    monkeypatch.setattr(preparation, "_HANG_SECONDS", 0.01)
    frames.run((threading.Event().wait,))
    assert frames.run((frames.work, "a", 1)) == ([True], "")


def test_a_package_is_imported_a_module_at_a_time_and_never_suspended_within_one(
    frames, tmp_path, monkeypatch
):
    slow = "import sliced; sliced.work({!r}, 8)\n"
    modules = {
        "__init__": "",
        "game": "from sliced import art\nfrom sliced.rules import X\nstart = int\n"
        + slow.format("g"),
        "art": "import sliced.rules\n" + slow.format("a"),
        "rules": "X = 1\n" + slow.format("r"),
        "unused": "raise AssertionError",
    }
    (tmp_path / "sliced").mkdir()
    for name, text in modules.items():
        (tmp_path / f"sliced/{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    __import__("sliced").work = frames.work
    try:
        steps = [frames.run((later("sliced.game:start"),))[1] for _ in range(3)]
    finally:
        for name in [name for name in sys.modules if name.startswith("sliced")]:
            del sys.modules[name]
    assert steps == ["r" * 8, "a" * 8, "g" * 8]


def test_a_result_is_none_until_it_is_ready_and_again_after_it_is_evicted(frames):
    double = preparation.kept_when_ready(1)(lambda number: 2 * number)

    def frame(number, own_steps=2):
        frames.preparer.begin_frame()
        frames.now += own_steps * STEP_NS
        with frames.preparer.accepting_requests():
            result = double(number)
        with frames.preparer.slice():
            return result

    assert frame(5) == 10  # no frame has been slow yet
    assert [frame(number) for number in (1, 1, 2, 2, 1, 1)] == [None, 2, None, 4, None, 2]
    assert double(3) == 6


def test_a_detail_is_postponed_by_a_slow_frame_but_not_by_two(frames):
    answers = []
    for own_steps in (1, 6, 6, 6):
        frames.preparer.begin_frame()
        frames.now += own_steps * STEP_NS
        with frames.preparer.accepting_requests():
            answers.append(preparation.should_postpone())
    assert answers == [False, True, False, True]


def test_only_so_many_finished_calls_are_remembered(frames, monkeypatch):
    monkeypatch.setattr(preparation, "_MAX_FINISHED_JOBS", 3)
    jobs = [(frames.work, name, 1) for name in "abcd"]
    for job in jobs:
        frames.run(job)

    assert frames.run(jobs[0], jobs[-1]) == ([False, True], "a")
