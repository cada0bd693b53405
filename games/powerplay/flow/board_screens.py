"""The two screens on which a player acts in the courtyard: choosing a piece, and moving it."""

from games.kit import sounds
from games.kit.actions import EIGHT_WAYS, Action, Aim, Device, DeviceKind, Digit, Point
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import confirms, step_of
from games.powerplay.flow import layout
from games.powerplay.flow.context import GameContext, ScriptedScreen
from games.powerplay.flow.inputs import is_back, is_fire, key_name
from games.powerplay.rules import courtyard, party
from games.powerplay.rules.courtyard import Square
from games.powerplay.rules.match import Piece

_DIAGONAL_RELEASE_MICROSECONDS = 120_000
"""When a stick is released from a diagonal, its two contacts open within this time."""
_MOVE_DIGITS = dict.fromkeys((1, 2, 3, 4, 6, 7, 8, 9), "Move")


class ChoosePieceScreen(ScriptedScreen):
    """The player selects the piece that will be asked a question. The result is `piece`."""

    def __init__(self, context: GameContext, piece: Piece) -> None:
        self._context = context
        self.piece = context.active_piece = piece
        self.has_begun = False
        """The player has touched the controls, so the hand-over is complete."""
        self._army = context.match.army(piece.seat)
        self._visited = [piece]
        """The pieces that have been selected, with the latest last."""
        context.caption = "Choose a warrior"

    def seat_controls(self, seat: int) -> Controls:
        if seat != self.piece.seat:
            return Controls()
        back = "Next" if self._context.device_kind(seat) is DeviceKind.POINTER else ""
        keys = {"SPACE": "Next", "RETURN": "Ask"}
        return Controls(steer="Warrior", fire="Ask", back=back, point="Warrior", keys=keys)

    def uses_back(self, device: Device) -> bool:
        """The manual gives a mouse's right button the job of cycling through the pieces."""
        return device.kind is DeviceKind.POINTER and self._context.is_actors(device)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.done = self.done or self._context.ticks_to_decide(self) == 0

    def handle(self, action: Action) -> None:
        if not self._context.check_turn(action):
            return
        if isinstance(action, Point):
            self._select(_piece_under(action, self._army) or self.piece)
        if is_fire(action):
            self._context.host.play(sounds.CHOOSE)
            self.done = True
        elif key_name(action) == "space" or is_back(action):
            self._select(self._army[(self._army.index(self.piece) + 1) % len(self._army)])
        elif step := step_of(action):
            self.has_begun = True
            self._select_towards(*step)

    def _select_towards(self, dx: int, dy: int) -> None:
        """Select the nearest piece in a direction. Up and down also cycle, as the manual says."""

        def offset(piece: Piece) -> tuple[int, int]:
            x, y = (to - at for to, at in zip(piece.square, self.piece.square, strict=True))
            return x * dx + y * dy, abs(x * dy - y * dx)

        if ahead := [piece for piece in self._army if offset(piece)[0] > 0]:
            self._select(min(ahead, key=lambda piece: offset(piece)[0] + 2 * offset(piece)[1]))
        elif dx:
            self._context.notice.refuse("No warrior that way")
        else:
            unvisited = [piece for piece in self._army if piece not in self._visited]
            self._select(min(unvisited, key=offset, default=self._visited[0]))

    def _select(self, piece: Piece) -> None:
        if piece is not self.piece:
            self.piece = self._context.active_piece = piece
            self._visited = [*(other for other in self._visited if other is not piece), piece]
            self.has_begun = True
            self._context.host.play(sounds.STEP)


class MoveScreen(ScriptedScreen):
    """The player moves a piece or mutates it. The result is `target` or `mutation_accepted`."""

    digits_commit = True

    def __init__(self, context: GameContext, piece: Piece, mutation_offered: bool) -> None:
        self.piece = piece
        self.moves = context.match.legal_moves(piece)
        self.mutation_offered = self._was_offered = mutation_offered
        self.mutation_accepted = False
        self.aim: tuple[int, int] | None = None
        """The (dx, dy) that the player is aiming in."""
        self.target: Square | None = None
        self._context = context
        self._pending_aim: Aim | None = None
        """A turn from a diagonal, delayed in case the stick is only springing back."""
        self._set_caption()

    @property
    def aimed_square(self) -> Square | None:
        """The square that `aim` points at, which may be off the board."""
        x, y = self.piece.square
        return self.aim and (x + self.aim[0], y + self.aim[1])

    def seat_controls(self, seat: int) -> Controls:
        if seat != self.piece.seat:
            return Controls()
        if not self.mutation_offered:
            back = "Cancel" if self.aim else ""
            return Controls("Aim", "Move", back, "Move", _MOVE_DIGITS)
        keys = {"SPACE": "Mutate", "RETURN": "Move"}
        fire = "Move" if self.aim else "Mutate"
        return Controls("Aim", fire, "Cancel", "Mutate", _MOVE_DIGITS, keys)

    def uses_back(self, device: Device) -> bool:
        return self._context.is_actors(device) and (self.mutation_offered or self.aim is not None)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        pending = self._pending_aim
        if pending and tick.time - pending.time >= _DIAGONAL_RELEASE_MICROSECONDS:
            self._aim_in_direction(pending.direction or 0)
        self.done = self.done or self._context.ticks_to_decide(self) == 0

    def handle(self, action: Action) -> None:
        if not self._context.check_turn(action):
            return
        if isinstance(action, Aim):
            self._handle_aim(action)
        elif isinstance(action, Digit):
            self._handle_digit(action)
        elif isinstance(action, Point):
            self._handle_pointer(action)
        elif is_back(action):
            self._context.host.play(sounds.BACK)
            self.mutation_offered, self.aim, self._pending_aim = False, None, None
            self._set_caption()
        elif self.mutation_offered and self._accepts_mutation(action):
            self.mutation_accepted = self.done = True
        elif is_fire(action) or key_name(action) == "space":
            self._try_move()

    def _accepts_mutation(self, action: Action) -> bool:
        if action.device.kind.types:
            return key_name(action) == "space"
        return is_fire(action) and self.aim is None

    def _set_caption(self) -> None:
        match = self._context.match
        caption = "Move one square" if self.moves else "Hemmed in: stay put"
        if match.party and any(match.piece_at(square) for square in self.moves):
            caption = f"Move, or duel for {party.DUEL_POINTS * party.multiplier(match)}"
        elif match.party and self.moves:
            caption = "Move towards a rival"
        self._context.caption = "Mutate, or move on" if self.mutation_offered else caption

    def _handle_aim(self, aim: Aim) -> None:
        self._pending_aim = None
        if aim.direction is None:
            # The aim stays when the stick is released, unless a centred stick is needed to mutate.
            if self.mutation_offered and not aim.device.kind.types:
                self.aim = None
        elif self.aim and all(self.aim) and _sixteenths_between(aim.direction, self.aim) == 2:
            self._pending_aim = aim
        elif not (self.aim and _sixteenths_between(aim.direction, self.aim) == 1):
            self._aim_in_direction(aim.direction)

    def _aim_in_direction(self, direction: int) -> None:
        """Round one of a disc's sixteen directions to one of eight, preferring the straight one."""
        self._pending_aim = None
        eighth = direction // 2 if direction % 2 == 0 else (direction + 1) // 4 * 2 % 8
        self._set_aim(EIGHT_WAYS[eighth])

    def _set_aim(self, aim: tuple[int, int]) -> None:
        if aim != self.aim:
            self._context.host.play(sounds.STEP)
        self.aim = aim

    def _handle_digit(self, digit: Digit) -> None:
        if digit.number not in _MOVE_DIGITS:
            return
        row, column = divmod(digit.number - 1, 3)
        # A hand controller has 1 at the top left, and a PC's keypad has 7 there.
        self.aim = column - 1, (1 - row if digit.device.kind.types else row - 1)
        self._try_move()
        if not self.done and digit.device.kind is DeviceKind.KEYPAD:
            self.aim = None

    def _handle_pointer(self, point: Point) -> None:
        if self.mutation_offered:
            self.mutation_accepted = self.done = confirms(point)
            return
        square, (x, y) = layout.square_at(point.x, point.y), self.piece.square
        if square is not None and square in courtyard.neighbours(self.piece.square):
            self._set_aim((square[0] - x, square[1] - y))
        else:
            self.aim = None
        if confirms(point):
            self._try_move()

    def _try_move(self) -> None:
        square = self.aimed_square
        if not self.moves:
            self.done = True
        elif square is None and self._was_offered and not self.mutation_offered:
            # Cancelling the offer loses nothing: it can be opened again.
            self.mutation_offered = True
            self._context.host.play(sounds.CHANGE)
            self._set_caption()
        elif square is None:
            self._context.notice.refuse("Aim at a lit square first")
        elif not courtyard.on_board(square):
            self._context.notice.refuse("That is off the courtyard")
        elif square not in self.moves:
            other = self._context.match.piece_at(square)
            is_own = other is not None and other.seat == self.piece.seat
            self._context.notice.refuse(f"Your {'own warrior' if is_own else 'partner'} is there")
        else:
            self.target, self.done = square, True


def _piece_under(point: Point, army: list[Piece]) -> Piece | None:
    """The piece whose square is under the pointer, or else the frontmost whose sprite is."""
    square = layout.square_at(point.x, point.y)
    ranked = sorted(army, key=lambda piece: (piece.square != square, -piece.square[1]))
    if ranked[0].square == square:
        return ranked[0]
    index = layout.hit_test([layout.piece_box(piece.square) for piece in ranked], point.x, point.y)
    return None if index is None else ranked[index]


def _sixteenths_between(direction: int, aim: tuple[int, int]) -> int:
    """The angle between a disc direction and a (dx, dy), in sixteenths of a circle."""
    angle = (direction - 2 * EIGHT_WAYS.index(aim)) % 16
    return min(angle, 16 - angle)
