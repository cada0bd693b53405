"""Finds text that is too small to read from two metres."""

from unittest.mock import patch

from games.kit import keeping, lettering
from games.kit.canvas import Canvas

MIN_CAPITAL_PIXELS = 10


def small_text(cabinet, wide=False):
    """Every string on the current screen whose capitals are too low, in drawing order.

    With `wide`, the side panels are included.
    """
    found = []
    draw = Canvas.text

    def record(canvas, text, *arguments, size=1, **options):
        if lettering.capital_height(size) < MIN_CAPITAL_PIXELS and text.strip():
            found.append(text)
        return draw(canvas, text, *arguments, size=size, **options)

    # Text on a cached picture is drawn only when the picture is painted again.
    keeping.forget()
    with patch.object(Canvas, "text", record):
        cabinet.picture(wide)
    return list(dict.fromkeys(found))
