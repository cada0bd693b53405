"""The dialog that asks one of two people to let the other take back a move.

Draw it with `widgets.draw_dialog(canvas, request.title, request.menu)`.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.kit.actions import Action
from games.kit.colours import Colour
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.host import Host
from games.kit.menu import CLOSE, Menu, Option, cancels, confirms
from games.kit.screens import MENU_CONTROLS, Notice, Screen


class TakeBackRequest(Screen):
    """Only the player who is asked may allow it, but either may cancel.

    `sides` holds the name and colour of players 1 and 2, and `last_mover` is 1 or 2. `on_answer`
    gets True for Allow, and must close this screen itself.
    """

    is_overlay = True
    uses_escape = True

    def __init__(
        self,
        host: Host,
        notice: Notice,
        sides: Sequence[tuple[str, Colour]],
        last_mover: int,
        on_answer: Callable[[bool], None],
    ) -> None:
        self._host, self._notice, self._sides, self._on_answer = host, notice, sides, on_answer
        device, seats = host.surroundings.last_used, {d.player for d in host.surroundings.devices}
        # On a shared device, whoever made the move is taken to be asking.
        is_known = device is not None and device.player in (1, 2) and {1, 2} <= seats
        asker = device.player if device and is_known else last_mover
        self._asked = 3 - asker
        self._asked_name = sides[self._asked - 1][0]
        self.title = f"{self._asked_name}, do you agree?"
        """The dialog's heading."""
        note = f"{sides[asker - 1][0]} asks to take back the last move."
        options = (Option("allow", "Allow", note=note), Option(CLOSE.name, "Refuse", note=note))
        self.menu = Menu(host.play, options, y=168)
        """Allow and Refuse."""

    def handle(self, action: Action) -> None:
        """Pass the asked player's action to the menu."""
        if cancels(action) or self._host.may_act(action, self._asked):
            if choice := self.menu.handle(action):
                self._on_answer(choice != CLOSE)
        elif confirms(action):
            self._notice.refuse(f"{self._asked_name} must answer")

    def step(self, tick: Tick) -> None:
        """Advance the menu's animation."""
        super().step(tick)
        self.menu.step()

    def controls(self, player: int) -> Controls | None:
        """The menu for the player who is asked, and Cancel for the other."""
        if player not in (1, 2):
            return None
        name, colour = self._sides[player - 1]
        card = MENU_CONTROLS if player == self._asked else Controls(back="Cancel")
        return replace(card, title=name, colour=colour)
