"""A yes-or-no question over the current screen."""

from collections.abc import Callable

from games.kit import sounds as kit_sounds
from games.kit.actions import Action, Key
from games.kit.contract import Tick
from games.kit.cues import Controls
from games.kit.menu import Menu, Option, cancels
from games.mind_strike.flow.context import ContextScreen, GameContext

_ANSWERS = {"N": "No", "Y": "Yes"}


class Confirmation(ContextScreen):
    """Starts on No. Only `player` can answer, if one is given, though anyone can back out."""

    is_overlay = True
    uses_escape = True

    def __init__(self, context: GameContext, question: str, note: str, player: int = 0) -> None:
        super().__init__(context)
        self.question = question
        options = [Option(key, word, shortcut=key, note=note) for key, word in _ANSWERS.items()]
        self.menu = Menu(self.host.play, options, x=100, y=156, width=280)
        self._player = player
        self._on_yes: Callable[[], None] = lambda: None

    def ask(self, on_yes: Callable[[], None]) -> None:
        """Open the question. `on_yes` is called after it has closed."""
        self._on_yes = on_yes
        self.host.play(kit_sounds.CHANGE)
        self.context.screens.open(self)

    def handle(self, action: Action) -> None:
        if self._player and not (self.context.acts_for(action, self._player) or cancels(action)):
            return
        if isinstance(action, Key) and action.text.upper() in _ANSWERS:
            self.host.play(kit_sounds.CHOOSE)
            self._answer(action.text.upper())
        elif choice := self.menu.handle(action):
            self._answer(choice.name)

    def step(self, tick: Tick) -> None:
        super().step(tick)
        self.menu.step()

    def controls(self, player: int) -> Controls | None:
        card = Controls(steer="Choose", fire="Select", back="Back", point="Select")
        return card if player == (self._player or 1) else None

    def _answer(self, key: str) -> None:
        self.context.screens.close()
        if key == "Y":
            self._on_yes()
