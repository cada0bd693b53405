"""Where the planes lie on the screen, and how the cursor moves over them."""

from typing import NamedTuple

from games.kit.actions import Point
from games.tic_tac_toe_3d.rules import cell_at, coordinates

CELL_CORNERS = ((0, 0), (0, 1), (1, 1), (1, 0))
"""The (row, column) of a cell's corners, relative to its own."""
STATUS_TOP = 332
"""The status bar fills the screen below this."""


class Projection(NamedTuple):
    """A view of the cube, in pixels. It is parallel, so every winning row is a straight line."""

    left: int
    top: int
    cell_width: int
    row_height: int
    slant: int
    """How far each row lies to the right of the one behind it."""
    plane_pitch: int

    def on_plane(self, plane: int, row: float, column: float) -> tuple[float, float]:
        """The position of a point on a plane. Grid lines are at whole rows and columns."""
        x = self.left + column * self.cell_width + row * self.slant
        return x, self.top + plane * self.plane_pitch + row * self.row_height

    def centre(self, cell: int) -> tuple[float, float]:
        plane, row, column = coordinates(cell)
        return self.on_plane(plane, row + 0.5, column + 0.5)

    def outline(self, middle: tuple[float, float], scale: float = 1.0) -> list[tuple[float, float]]:
        """The corners of a square of the grid."""
        (x, y), half = middle, scale / 2
        return [
            (x + (dx * self.cell_width + dy * self.slant) * half, y + dy * self.row_height * half)
            for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]

    def cell_under(self, point: Point) -> int | None:
        plane, depth = divmod(point.y - self.top, self.plane_pitch)
        row = depth / self.row_height
        column = (point.x - self.left - row * self.slant) / self.cell_width
        if 0 <= plane < 4 and row < 4 and 0 <= column < 4:
            return cell_at(plane, int(row), int(column))
        return None


PLAY = Projection(left=68, top=3, cell_width=78, row_height=18, slant=8, plane_pitch=83)
"""With a slant near 15, a column, a stair and a diagonal through one cell would overlap."""
RESULT = Projection(left=68, top=50, cell_width=78, row_height=17, slant=8, plane_pitch=77)
"""Clear of the result screen's banner."""
HOW_TO_PLAY = Projection(left=10, top=4, cell_width=41, row_height=12, slant=4, plane_pitch=57)


def stepped(cell: int, dx: int, dy: int) -> int:
    """The cell after a cursor step. It wraps within a row, and vertically through all 16 rows."""
    row, column = divmod(cell, 4)
    return (row + dy) % 16 * 4 + (column + dx) % 4
