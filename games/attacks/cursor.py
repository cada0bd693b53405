"""The square that a stick, disc, keypad or pointer is on."""

from games.attacks.squares import SIZE, place_of, square_at
from games.kit.actions import Action
from games.kit.easing import Glide
from games.kit.menu import step_of


class Cursor:
    def __init__(self, square: int) -> None:
        self.square = square
        self.column, self.row = (Glide(at, rate=0.5) for at in place_of(square))

    def go_to(self, square: int) -> None:
        self.square = square
        self.column.target, self.row.target = place_of(square)

    def steer(self, action: Action) -> bool:
        """True if the action moved it. It stops at the rim."""
        dx, dy = step_of(action) or (0, 0)
        column, row = place_of(self.square)
        square = square_at(max(0, min(SIZE - 1, column + dx)), max(0, min(SIZE - 1, row + dy)))
        moved = square != self.square
        self.go_to(square)
        return moved

    def step(self) -> None:
        self.column.step()
        self.row.step()
