"""Small panels over the board: menu dialogs, and About."""

from collections.abc import Callable, Sequence

from games.attacks.flow.context import AttacksScreen, GameContext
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
