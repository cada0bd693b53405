"""The 192 ways to rearrange the cube that turn every row into a row.

They are the 48 turns and reflections, each also with the cube turned inside out, with its inner
layers swapped, or both.
"""

import struct
from functools import cache
from itertools import permutations, product

from games.tic_tac_toe_3d.rules import cell_at, cells_of, coordinates

Symmetry = tuple[int, ...]
"""Where each cell goes."""

_LAYER_ORDERS = ((0, 1, 2, 3), (1, 0, 3, 2), (0, 2, 1, 3), (1, 3, 0, 2))
_IMAGES = struct.Struct("16s" * 192)


@cache
def symmetries() -> tuple[Symmetry, ...]:
    found = []
    flips = product((0, 3), repeat=3)
    for order, axes, flip in product(_LAYER_ORDERS, permutations(range(3)), flips):
        points = map(coordinates, range(64))
        found.append(
            tuple(cell_at(*(order[point[axis]] ^ flip[axis] for axis in axes)) for point in points)
        )
    return tuple(found)


def standard(mine: int, theirs: int) -> tuple[int, int]:
    """The one form that stands for a position and all its images."""
    return divmod(int.from_bytes(min(_images(mine, theirs))), 1 << 64)


def ways_to_standard(mine: int, theirs: int) -> list[Symmetry]:
    """The symmetries that turn a position into its standard form."""
    images = _images(mine, theirs)
    least = min(images)
    return [way for way, image in zip(symmetries(), images, strict=True) if image == least]


def _images(mine: int, theirs: int) -> tuple[bytes, ...]:
    """All 192 images are worked out at once, side by side in one long number."""
    spread = _spread()
    packed = sum(spread[cell] for cell in cells_of(mine)) << 64
    packed |= sum(spread[cell] for cell in cells_of(theirs))
    return _IMAGES.unpack(packed.to_bytes(_IMAGES.size))


@cache
def _spread() -> list[int]:
    return [
        int.from_bytes(b"".join((1 << way[cell]).to_bytes(16) for way in symmetries()))
        for cell in range(64)
    ]
