"""The pages that set the options to which each game returns for a guest."""

from cabinet.service.context import ServiceContext
from cabinet.service.page import MenuPage
from games.kit.menu import Choice, Option

_HOW = "Set the options in the game, as a guest. Then come here before attract mode resets them."


class DefaultOptionsPage(MenuPage):
    """Lists the games, and whether a guest has changed their options."""

    title = "Default options"
    icon = "pad"

    def options(self) -> list[Option]:
        return [
            Option(game, cartridge.title, shortcut=self._state_of(game), note=_HOW)
            for game, cartridge in self.context.installed.items()
        ]

    def choose(self, choice: Choice) -> None:
        self.navigator.push(GameDefaultsPage(self.service, choice.name))

    def _state_of(self, game: str) -> str:
        if not self.operator.keep_options_refusal(game):
            return "changed"
        return "built in" if self.operator.forget_options_refusal(game) else "yours"


class GameDefaultsPage(MenuPage):
    """Keeps the guest's current options as one game's defaults, or goes back to the game's own."""

    icon = "pad"

    def __init__(self, service: ServiceContext, game: str) -> None:
        self._game = game
        self.title = service.shell.context.installed[game].title
        super().__init__(service)

    def options(self) -> list[Option]:
        return [
            Option(
                "keep",
                "Keep the guest's options",
                refusal=self.operator.keep_options_refusal(self._game),
                note="Guests and new profiles will start with them.",
            ),
            Option(
                "forget",
                "Use the built-in options",
                refusal=self.operator.forget_options_refusal(self._game),
                note="Your defaults are forgotten. Profiles keep their own options.",
            ),
        ]

    def choose(self, choice: Choice) -> None:
        if choice.name == "keep":
            self.operator.keep_guest_options(self._game)
        else:
            self.operator.forget_default_options(self._game)
        self.feedback.notify("The defaults are set")
        self.navigator.pop()
