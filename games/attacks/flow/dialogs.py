"""Small panels over the board: menu dialogs, the request to take back a move, and About."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.attacks.flow.context import AttacksScreen, GameContext
from games.attacks.flow.theme import SIDES
from games.kit import sounds
from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import CLOSE, Menu, Option, cancels, confirms
from games.kit.screens import MENU_CONTROLS

OnChoice = Callable[[str], None]


class Dialog(AttacksScreen):
    """A menu on a panel. It closes, and then calls `on_choice` with the chosen option's name."""

    is_overlay = True
    uses_escape = True

    def __init__(
        self, context: GameContext, title: str, options: Sequence[Option], on_choice: OnChoice
    ) -> None:
        super().__init__(context)
        self.title = title
        self.menu = Menu(self.host.play, options, rows=8)
        self.menu.y = 190 - self.menu.height // 2
        self._on_choice = on_choice

    def handle(self, action: Action) -> None:
        if choice := self.menu.handle(action):
            self.screens.close()
            if choice.name != CLOSE.name:
                self._on_choice(choice.name)

    def step(self, tick: Tick) -> None:
        self.menu.step()

    def controls(self, player: int) -> Controls:
        return MENU_CONTROLS


def confirm(
    context: GameContext, question: str, yes: Option, no: str, on_yes: Callable[[], None]
) -> None:
    """Ask a yes-or-no question before something is lost."""
    options = (yes, Option(CLOSE.name, no))
    context.screens.open(Dialog(context, question, options, lambda name: on_yes()))


class TakeBackDialog(Dialog):
    """Asks the other of two people to allow a move to be taken back. Either may cancel."""

    def __init__(self, context: GameContext, on_allow: Callable[[], None]) -> None:
        humans, last = context.state.settings.humans, context.state.history.last
        assert last is not None
        device = context.host.surroundings.last_used
        seats = {device.player for device in context.host.surroundings.devices}
        # On a shared device, whoever made the move is taken to be asking.
        is_known = device is not None and device.player in (1, 2) and {1, 2} <= seats
        asker = humans[device.player - 1] if device and is_known else last.before.turn
        self._asked = asker.opponent
        self._seat = humans.index(self._asked) + 1
        note = f"{asker.title()} asks to take back the last move."
        options = (Option("allow", "Allow", note=note), Option(CLOSE.name, "Refuse", note=note))
        title = f"{self._asked.title()}, do you agree?"
        super().__init__(context, title, options, lambda name: on_allow())

    def handle(self, action: Action) -> None:
        if cancels(action) or self.host.may_act(action, self._seat):
            super().handle(action)
        elif confirms(action):
            self.notice.refuse(f"{self._asked.title()} must answer")

    def controls(self, player: int) -> Controls:
        side = self._asked if player == self._seat else self._asked.opponent
        card = MENU_CONTROLS if player == self._seat else Controls(back="Cancel")
        return replace(card, title=side.title(), colour=SIDES[side])


class AboutScreen(AttacksScreen):
    """The credits. Fire or back closes it."""

    is_overlay = True
    uses_escape = True

    def handle(self, action: Action) -> None:
        if confirms(action) or cancels(action):
            self.host.play(sounds.BACK)
            self.screens.close()

    def controls(self, player: int) -> Controls:
        return Controls(fire="Close", back="Back", point="Close")
