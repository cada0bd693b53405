"""Small panels over the board: a question, and About."""

from collections.abc import Callable, Sequence

from games.attacks.stage import Screen, Stage
from games.kit import sounds
from games.kit.actions import Action
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import CLOSE, Menu, Option, cancels, confirms


class Dialog(Screen):
    covers_all = False

    def __init__(
        self, stage: Stage, title: str, options: Sequence[Option], chosen: Callable[[str], None]
    ) -> None:
        """`chosen` gets an option's name, once the dialog has closed."""
        super().__init__(stage)
        self.title = title
        self.menu = Menu(stage.host.play, options, rows=8)
        self.menu.y = 190 - self.menu.height // 2
        self._chosen = chosen

    def handle(self, action: Action) -> None:
        if choice := self.menu.handle(action):
            self.close()
            if choice.name != CLOSE.name:
                self._chosen(choice.name)

    def step(self, tick: Tick) -> None:
        self.menu.step()

    def controls(self, player: int) -> Controls:
        return Controls(steer="Choose", fire="Select", back="Close", point="Select")


def confirm(stage: Stage, question: str, yes: Option, no: str, act: Callable[[], None]) -> None:
    """Ask before something is lost."""
    stage.open(Dialog(stage, question, (yes, Option(CLOSE.name, no)), lambda name: act()))


class About(Screen):
    covers_all = False

    def handle(self, action: Action) -> None:
        if confirms(action) or cancels(action):
            self.stage.host.play(sounds.BACK)
            self.close()

    def step(self, tick: Tick) -> None:
        """Nothing on it moves."""

    def controls(self, player: int) -> Controls:
        return Controls(fire="Close", back="Close", point="Close")
