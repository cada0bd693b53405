"""Positions on the canvas, in pixels. The view draws at them and the flow hit-tests clicks."""

import unicodedata
from collections.abc import Sequence
from functools import cache

from games.powerplay.rules.courtyard import SIZE, Square, on_board

Box = tuple[int, int, int, int]
"""Left, top, width and height."""

CENTRE_X = 240
FLOOR_BACK_Y, FLOOR_FRONT_Y = 92, 290
_BACK_HALF, _FRONT_HALF = 160, 226
"""Half of the floor's width, at its back and front edges."""

ANSWER_BOXES: tuple[Box, ...] = (
    (132, 259, 216, 30),
    (256, 291, 216, 30),
    (132, 323, 216, 30),
    (8, 291, 216, 30),
)
"""The four answers on the tablet: up, right, down and left."""
_TALL_ANSWER_BOXES: tuple[Box, ...] = (
    (132, 181, 216, 56),
    (256, 239, 216, 56),
    (132, 297, 216, 56),
    (8, 239, 216, 56),
)
_MAX_SHORT_ANSWER_COLUMNS = 56
CARD_HEIGHT = 196
DONE_BUTTON: Box = (190, 302, 100, 26)
LOBBY_SEAT_BOXES: tuple[Box, ...] = tuple((12 + 116 * seat, 62, 108, 166) for seat in range(4))
LOBBY_BUTTON_BOXES: tuple[Box, ...] = tuple((12 + 92 * index, 274, 88, 30) for index in range(5))


def answer_boxes(answers: Sequence[str]) -> tuple[Box, ...]:
    """`ANSWER_BOXES`, or taller ones if an answer needs more than two lines."""
    columns = (
        sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in answer)
        for answer in answers
    )
    is_long = max(columns, default=0) > _MAX_SHORT_ANSWER_COLUMNS
    return _TALL_ANSWER_BOXES if is_long else ANSWER_BOXES


def project(x: float, y: float) -> tuple[float, float]:
    """Convert a point on the floor, in squares from the back left corner, to pixels."""
    half = 1 / (1 / _BACK_HALF + (1 / _FRONT_HALF - 1 / _BACK_HALF) * y / SIZE)
    depth = (half - _BACK_HALF) / (_FRONT_HALF - _BACK_HALF)
    pixel_y = FLOOR_BACK_Y + (FLOOR_FRONT_Y - FLOOR_BACK_Y) * depth
    return CENTRE_X + half * (2 * x / SIZE - 1), pixel_y


@cache
def square_centre(square: Square) -> tuple[float, float]:
    """The pixel at the middle of a square."""
    return project(square[0] + 0.5, square[1] + 0.5)


def square_at(x: int, y: int) -> Square | None:
    """The square under a pixel, if any. This is the inverse of `project`."""
    if y < FLOOR_BACK_Y:
        return None
    depth = (y - FLOOR_BACK_Y) / (FLOOR_FRONT_Y - FLOOR_BACK_Y)
    half = _BACK_HALF + (_FRONT_HALF - _BACK_HALF) * depth
    row = SIZE * (1 / half - 1 / _BACK_HALF) / (1 / _FRONT_HALF - 1 / _BACK_HALF)
    square = int(((x - CENTRE_X) / half + 1) * SIZE // 2), int(row)
    return square if on_board(square) else None


def piece_box(square: Square) -> Box:
    """The area that a piece standing on this square covers."""
    x, y = square_centre(square)
    return round(x) - 14, round(y) - 34, 28, 42


def card_boxes(count: int) -> list[Box]:
    """The areas of a centred row of cards on a set-up screen."""
    width, gap = {3: (140, 12), 4: (108, 8)}.get(count, (160, 16))
    left = CENTRE_X - (count * (width + gap) - gap) // 2
    return [(left + index * (width + gap), 90, width, CARD_HEIGHT) for index in range(count)]


def hit_test(boxes: Sequence[Box], x: int, y: int) -> int | None:
    """The index of the first box that contains a pixel, or None."""
    for index, (left, top, width, height) in enumerate(boxes):
        if 0 <= x - left < width and 0 <= y - top < height:
            return index
    return None
