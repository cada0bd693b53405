"""Test ROMs that show their inputs, written as machine code so that no assembler or BIOS is needed.

Each draws a grid of cells on black, one for each input line: white while it is active, and grey
otherwise. Each also plays a steady tone.
"""

import math
from dataclasses import dataclass

from PIL import Image

_BLACK_BELOW, _WHITE_ABOVE = 40, 215


@dataclass(frozen=True)
class ProbeRom:
    data: bytes
    cells: list[list[str | None]]
    """The name of each cell, row by row."""
    aspect: float | None = None
    """The grid's width over its height, to tell it from a cropped grid or another picture."""

    def read(self, screen: Image.Image) -> set[str] | None:
        """The names of the white cells in a screenshot, or None if it shows no grid."""
        if (box := grid_box(screen)) is None:
            return None
        left, top, right, bottom = box
        if self.aspect and not math.isclose(
            (right - left) / (bottom - top), self.aspect, rel_tol=0.05
        ):
            return None
        size = len(self.cells[0]), len(self.cells)
        grid = screen.crop(box).convert("L").resize(size, Image.Resampling.NEAREST)
        if grid.getextrema()[0] < _BLACK_BELOW:
            return None
        names = (name for row in self.cells for name in row)
        levels = zip(names, grid.tobytes(), strict=True)
        return {name for name, level in levels if name and level > _WHITE_ABOVE}


def grid_box(screen):
    return screen.convert("L").point(lambda level: level >= _BLACK_BELOW).getbbox()


def code(text, *values):
    """Bytes from hexadecimal, with each {} a one-byte value."""
    return bytes.fromhex(text.format(*(f"{value & 0xFF:02x}" for value in values)))


def jump_6502(address):
    return code("4c {} {}", address, address >> 8)
