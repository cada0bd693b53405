"""Maps each 3 x 3 patch to its row of the network, and groups similar rows into families."""

from array import array
from dataclasses import dataclass
from functools import cache
from itertools import product

from games.attacks.ai.evaluation import BLOCK, EMPTY, MINE, THEIRS
from games.attacks.ai.network import PATCHES, QUADRANT_BIAS

_RING = (0, 1, 2, 5, 8, 7, 6, 3)
"""The places in a patch, going round its centre from a corner."""
_CENTRE = 4
_TURNS = [_RING[turn:] + _RING[:turn] for turn in range(0, 8, 2)]
_SYMMETRIES = _TURNS + [ring[:1] + ring[:0:-1] for ring in _TURNS]


@dataclass(frozen=True)
class PatchTable:
    """`index` is as in `Network.index`."""

    index: "array[int]"
    families: "array[int]"
    """For each row, a number shared by all whose centres have the same counts of neighbours.
    A family's weights are learnt too, so that a rare patch starts from those like it."""
    captures: "array[int]"
    """For each row, the pieces taken by landing on its centre."""


@cache
def patches() -> PatchTable:
    index = array("H", [0]) * PATCHES
    kinds: list[tuple[int, ...]] = [(row,) for row in range(QUADRANT_BIAS + 1)]
    captures = array("i", [0]) * len(kinds)

    def add(centre: int, ring: tuple[int, ...], rows: int) -> None:
        counts = [ring.count(cell) for cell in (MINE, THEIRS, BLOCK)]
        kinds.extend((centre, reach, *counts) for reach in range(rows))
        captures.extend([ring.count(THEIRS) * (centre == EMPTY)] * rows)

    # Every block has the one row, since its neighbours' own patches show it.
    block_row = len(kinds)
    add(BLOCK, (), 1)
    for ring in product(range(4), repeat=8):
        if index[_encode(ring, _RING)]:
            continue
        forms = [_encode(ring, places) for places in _SYMMETRIES]
        for centre in (BLOCK, MINE, THEIRS, EMPTY):
            # Only a side with no piece in the patch can be a jump away from it.
            cells = (centre, *ring)
            rows = 0 if centre == BLOCK else 1 + (MINE not in cells) + 2 * (THEIRS not in cells)
            for form in forms:
                index[form | centre << 2 * _CENTRE] = len(kinds) if rows else block_row
            add(centre, ring, rows)
    numbers = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
    return PatchTable(index, array("i", [numbers[kind] for kind in kinds]), captures)


def _encode(ring: tuple[int, ...], places: tuple[int, ...]) -> int:
    return sum(cell << 2 * place for cell, place in zip(ring, places, strict=True))
