"""Positions made up by Hypothesis."""

from hypothesis import settings
from hypothesis import strategies as st

from games.mind_strike import notation

examples = settings(max_examples=25, deadline=None, derandomize=True, database=None)


@st.composite
def positions(draw, widest=7, tallest=4):
    """Small and crowded, so that things collide, and not symmetric."""
    width, height = draw(st.integers(4, widest)), draw(st.integers(1, tallest))
    spare = width * height - 4
    cells = draw(st.text("......-1234567abcdefg", min_size=spare, max_size=spare))
    cells = "".join(draw(st.permutations(cells + "GW4d")))
    rows = "/".join(cells[start : start + width] for start in range(0, len(cells), width))
    return notation.read_position(f"{rows} {draw(st.sampled_from('gw'))}")
