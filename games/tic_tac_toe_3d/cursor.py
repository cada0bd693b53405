"""The cursor, which both players share."""

from games.kit.easing import Glide
from games.tic_tac_toe_3d import layout


class Cursor:
    def __init__(self, cell: int) -> None:
        self.cell = cell
        self.age = 0
        """Ticks since it moved. It blinks from then, so that it is never dark on arriving."""
        self._x, self._y = (Glide(at, rate=0.5) for at in layout.centre(cell))

    @property
    def place(self) -> tuple[float, float]:
        return self._x.value, self._y.value

    def move_to(self, cell: int) -> None:
        self.cell, self.age = cell, 0
        self._x.target, self._y.target = x, y = layout.centre(cell)
        wrapped = abs(x - self._x.value) > 110 or abs(y - self._y.value) > 110
        if wrapped:
            self._x.jump(x)
            self._y.jump(y)

    def step(self) -> None:
        self.age += 1
        self._x.step()
        self._y.step()
