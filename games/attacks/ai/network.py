"""Master's neural network: its dimensions, and the file format of its weights.

The 3 x 3 patch around each square, with off-board squares counted as blocks, selects a row of
numbers (an embedding). The row does not depend on where the patch is or how it is rotated, so what
is learnt on one layout applies to any other.

Half of the first layer is the sum of all the rows. The other half knows which patches lie together:
the rows are summed and clipped in each 4 x 4 quadrant, and the four results are added. A small
second layer follows. Turning or mirroring the board changes nothing.
"""

import sys
import zlib
from array import array
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

WIDTH = 32
"""Numbers in a row."""
FIRST = 2 * WIDTH
"""Units in the first layer: the whole board's, then the quadrants'."""
SECOND = 16
"""Units in the second layer."""
PATCHES = 4**9
PHASES = 50
"""One row for each count of empty squares. These are the first rows."""
LEADS = 99
"""One row for each lead in pieces, from -49 up. These follow the phases."""
QUADRANT_BIAS = PHASES + LEADS
"""The row that is added to each quadrant. It is the last that is not a patch's."""
LOOKUPS = 52
"""Rows that describe a position: one a square, then its phase, its lead and `QUADRANT_BIAS`."""
PHASES_PER_STAGE = 5
STAGES = PHASES // PHASES_PER_STAGE
"""The second layer has separate weights for each stage of the game."""

ONE = 128
"""The fixed-point 1 of a row and of a unit."""
WEIGHT_ONE = 256
"""The fixed-point 1 of the layers' weights."""
LARGEST = 32767 // LOOKUPS
"""The largest magnitude in a row, so that the sum of the rows fits 16 bits."""
LARGEST_WEIGHT = 8191
"""The largest magnitude in a layer, so that its sums fit 32 bits."""
CEILING = 8 * ONE
"""A sum is clipped to the range from 0 to this."""
ODDS = 256
"""A score this much higher multiplies the odds of winning by e."""
LEAD_VALUE = 16
"""Added to the score for each piece of lead, so that it still counts when the result is sure."""
MERIT_ONE = 64
"""A move with this much more merit is e times as likely to be the best."""

_CACHE_LINE = 64
_MAGIC = b"Attacks network 2\n"


@dataclass(frozen=True)
class Network:
    """The weights, in fixed point."""

    index: "array[int]"
    """Each patch's row. Unless its centre is a block, add 1 if the mover's nearest piece is a jump
    from the centre, and 2 if the opponent's is. A patch is two bits a square, up each column in
    turn, as in `evaluation`."""
    second: "array[int]"
    """For each stage: `FIRST` weights for each unit of the second layer, then their biases."""
    output: "array[int]"
    """For each phase, a weight for every unit of both layers."""
    merits: "array[int]"
    """Move-ordering scores, two for each row: to grow there or jump away, and to jump there."""
    rows: memoryview
    """The rows, in memory from `aligned`."""

    def to_bytes(self) -> bytes:
        numbers = array("h", self.index.tobytes())
        numbers += self.second + self.output + self.merits + array("h", self.rows.tobytes())
        return _MAGIC + zlib.compress(_little_endian(numbers).tobytes())

    @classmethod
    def from_bytes(cls, data: bytes) -> "Network":
        """Raises ValueError for anything except a complete weights file."""
        if not data.startswith(_MAGIC):
            raise ValueError("it is not a file of Attacks weights")
        try:
            numbers = _little_endian(array("h", zlib.decompress(data.removeprefix(_MAGIC))))
        except zlib.error as error:
            raise ValueError(f"its weights are damaged ({error})") from error
        output = PATCHES + STAGES * SECOND * (FIRST + 1)
        merits = output + PHASES * (FIRST + SECOND)
        count, remainder = divmod(len(numbers) - merits, WIDTH + 2)
        index = array("H", numbers[:PATCHES].tobytes())
        # The kernel does not check its subscripts.
        if remainder or count <= QUADRANT_BIAS or max(index) + 4 > count:
            raise ValueError("its weights are for a network of another shape")
        rows = merits + 2 * count
        layers = numbers[PATCHES:output], numbers[output:merits]
        return cls(index, *layers, numbers[merits:rows], aligned(numbers[rows:]))


@cache
def load_default() -> Network:
    """The weights that ship with the game."""
    return Network.from_bytes((files("games.attacks") / "data" / "master.weights").read_bytes())


def aligned(numbers: "array[int] | array[float]") -> memoryview:
    """A copy that starts on a cache line. Fetching rows is most of the network's work, and one
    that straddles two lines is fetched twice."""
    buffer = array("B", [0]) * (len(numbers) * numbers.itemsize + _CACHE_LINE)
    start = -buffer.buffer_info()[0] % _CACHE_LINE
    view = memoryview(buffer)[start : start - _CACHE_LINE]
    view[:] = memoryview(numbers).cast("B")
    return view.cast(numbers.typecode)  # type: ignore[arg-type, return-value]


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
