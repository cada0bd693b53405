import math

import pytest

from cabinet.daemon.timestep import MAX_CATCH_UP_TICKS, FixedTimestep
from drivers.clock import SECOND


@pytest.mark.parametrize("hertz", [30, 50, 59.94, 144])
def test_a_minute_is_3600_ticks_at_any_refresh_rate(hertz):
    timestep = FixedTimestep(0)
    frames = [round(n * SECOND / hertz) for n in range(int(60 * hertz))]
    assert sum(len(timestep.due(now)) for now in [*frames, 60 * SECOND - 1]) == 3600


def test_the_time_lost_in_a_long_stall_is_dropped():
    timestep = FixedTimestep(0)
    ticks = timestep.due(10 * SECOND)
    assert (len(ticks), ticks[-1], timestep.missed) == (MAX_CATCH_UP_TICKS, 10 * SECOND, 600)


def run_on_screen(hertz, frames, first_refresh):
    """The ticks of each frame and its refresh's number, if drawing takes 6 ms and then waits."""
    timestep, now, period, shown = FixedTimestep(0), 0, SECOND / hertz, []
    for _ in range(frames):
        now = max(now, timestep.next)
        ticks = len(timestep.due(now))
        refresh = math.ceil((now + 0.006 * SECOND - first_refresh) / period)
        now = round(first_refresh + refresh * period)
        timestep.align(now)
        shown.append((ticks, refresh))
    return shown


@pytest.mark.parametrize("hertz", [59.94, 60, 60.05])
@pytest.mark.parametrize("first_refresh_ms", [1, 5, 9, 15])
def test_ticks_follow_a_screen_of_about_60_hz_with_one_for_each_refresh(hertz, first_refresh_ms):
    settled = run_on_screen(hertz, 2000, first_refresh_ms * SECOND // 1000)[300:]
    assert {ticks for ticks, _ in settled} == {1}
    assert settled[-1][1] - settled[0][1] == len(settled) - 1


@pytest.mark.parametrize("hertz", [30, 50, 75, 144])
def test_another_screen_does_not_change_the_games_speed(hertz):
    shown = run_on_screen(hertz, 2000, 0)
    seconds = shown[-1][1] / hertz
    assert sum(ticks for ticks, _ in shown) / seconds == pytest.approx(60, rel=0.004)
