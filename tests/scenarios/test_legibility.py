"""Whatever a player needs has capitals at least 10 canvas pixels high."""

import pytest

from games.kit.canvas import Canvas
from tests.pictures import tour
from tests.pictures.legibility import small_text
from tests.pictures.sheet import TRANSITION_SECONDS

OPERATOR_PARTS = (tour.service, tour.wiring_wizard)
CREDIT_SCREENS = {("attacks", "about"), ("powerplay", "credits")}
"""Screens that are wholly credits. Elsewhere only a cartridge's `credit` may be small."""


@pytest.mark.slow
@pytest.mark.parametrize("part", [part for part in tour.PARTS if part not in OPERATOR_PARTS])
def test_every_screen_can_be_read_from_two_metres(cabinet, part):
    credits = " ".join(cartridge.credit for cartridge in cabinet.context.installed.values())
    too_small = {}
    for screen in part(cabinet):
        cabinet.wait(seconds=TRANSITION_SECONDS)
        found = {*small_text(cabinet, wide=True), *small_text(cabinet, wide=False)}
        # A word or two may appear in a credit by chance.
        found = {text for text in found if text not in credits or len(text) < 12}
        if found and (part.__name__, screen) not in CREDIT_SCREENS:
            too_small[screen] = sorted(found)
    assert too_small == {}


def test_small_text_is_found(cabinet, monkeypatch):
    def draw(canvas: Canvas):
        canvas.text("Small", (0, 0))
        canvas.paragraph("Large", (0, 20), 100, size=2)

    monkeypatch.setattr(cabinet.shell.screen, "draw", draw)
    assert small_text(cabinet, wide=True) == ["Small"]
