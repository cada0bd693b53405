import pytest

from cabinet.runtime.pacing import CATCH_UP, Pace
from drivers.clock import SECOND


@pytest.mark.parametrize("hertz", [30, 50, 59.94, 144])
def test_a_minute_is_3600_ticks_at_any_refresh_rate(hertz):
    pace = Pace(0)
    frames = [round(n * SECOND / hertz) for n in range(int(60 * hertz))]
    assert sum(len(pace.due(now)) for now in [*frames, 60 * SECOND - 1]) == 3600


def test_a_long_stall_is_not_raced_through():
    pace = Pace(0)
    ticks = pace.due(10 * SECOND)
    assert (len(ticks), ticks[-1], pace.missed) == (CATCH_UP, 10 * SECOND, 600)
