"""The cabinet's own colours, and ways to make more. Each game adds a small palette."""

from functools import lru_cache

Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
NIGHT: Colour = (10, 9, 24)
INK: Colour = (24, 22, 52)
SLATE: Colour = (66, 64, 112)
GREY: Colour = (150, 150, 182)
WHITE: Colour = (244, 244, 250)
AMBER: Colour = (255, 190, 48)
RED: Colour = (255, 84, 88)
GREEN: Colour = (92, 226, 122)
CYAN: Colour = (72, 214, 240)
PINK: Colour = (244, 92, 190)


@lru_cache(maxsize=512)
def mix(start: Colour, end: Colour, amount: float) -> Colour:
    """The colour `amount` of the way from `start` to `end`."""
    amount = min(1.0, max(0.0, amount))
    return (
        round(start[0] + (end[0] - start[0]) * amount),
        round(start[1] + (end[1] - start[1]) * amount),
        round(start[2] + (end[2] - start[2]) * amount),
    )


def darker(colour: Colour, amount: float = 0.5) -> Colour:
    return mix(colour, BLACK, amount)


def lighter(colour: Colour, amount: float = 0.5) -> Colour:
    return mix(colour, (255, 255, 255), amount)
