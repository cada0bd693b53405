import pytest

from cabinet.ui.result_view import ResultView, Summary
from games.kit.canvas import picture
from games.kit.colours import AMBER
from games.kit.cues import Result


@pytest.mark.parametrize("ticks_per_frame", [1, 2, 3])
def test_the_inset_replay_moves_at_any_frame_rate(ticks_per_frame):
    result = Result("Red wins", replay_seconds=1)
    view = ResultView(result, AMBER, lambda canvas, age: canvas.fill((age, 0, 0)))
    canvas = picture()

    for age in range(60, 91, ticks_per_frame):
        view.draw_summary(canvas, age, Summary(0, 0, None, ()))

    assert 88 <= canvas.surface.get_at((130, 140)).r <= 90
