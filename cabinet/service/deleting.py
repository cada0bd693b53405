"""The pages that delete audits, high scores, profiles, and players' boards and minds."""

from collections.abc import Callable

from cabinet.service.context import ServiceContext
from cabinet.service.page import MenuPage
from games.kit.menu import Choice, Option

_ALL_SCORES, _AUDITS, _PROFILES = "scores", "cabinet.audits", "cabinet.profiles"


def _confirm_deletion(page: MenuPage, what: str, delete: Callable[[], None]) -> None:
    page.confirm(f"Delete {what} for good?", "delete", "Only a backup can restore it.", delete)


class DeletePage(MenuPage):
    """Lists the games, the profiles and the audits."""

    title = "Delete"
    icon = "bin"

    def options(self) -> list[Option]:
        audits = Option(_AUDITS, "The audits", note="Reset every counter to zero.")
        count = len(self.operator.profiles.names)
        refusal = "" if count else "Nobody has made one."
        profiles = Option(_PROFILES, "A profile", shortcut=f"{count} kept", refusal=refusal)
        return [*map(self._game_option, self.context.installed), profiles, audits]

    def choose(self, choice: Choice) -> None:
        if choice.name == _AUDITS:
            _confirm_deletion(self, "the audits", self.operator.clear_audits)
        elif choice.name == _PROFILES:
            self.navigator.push(DeleteProfilesPage(self.service))
        else:
            self.navigator.push(DeleteItemsPage(self.service, choice.name))

    def _game_option(self, game: str) -> Option:
        count = len(self.context.scores.table(game)) + len(self.operator.player_items(game))
        title = self.context.installed[game].title
        refusal = "" if count else "It has no scores, boards or minds."
        return Option(game, title, shortcut=f"{count} kept", refusal=refusal)


class DeleteProfilesPage(MenuPage):
    """Lists the players' profiles."""

    title = "Profiles"
    icon = "player"

    def options(self) -> list[Option]:
        note = "Its saved games, stars, options and tallies go too. Its high scores stay."
        return [
            Option(name, name, refusal=self.operator.profile_deletion_refusal(name), note=note)
            for name in self.operator.profiles.names
        ]

    def choose(self, choice: Choice) -> None:
        _confirm_deletion(self, f"the profile {choice.name}", lambda: self._delete(choice.name))

    def _delete(self, profile: str) -> None:
        self.operator.delete_profile(profile)
        self.refresh()
        if not self.menu.options:
            self.navigator.pop()


class DeleteItemsPage(MenuPage):
    """Lists one game's high scores, by place, and its players' items, by key."""

    icon = "bin"

    def __init__(self, service: ServiceContext, game: str) -> None:
        self._game = game
        self.title = service.shell.context.installed[game].title
        super().__init__(service)

    def options(self) -> list[Option]:
        refusal = self.operator.score_deletion_refusal()
        options = [
            Option(str(n), f"{row.initials} {row.points:,}", shortcut="high score", refusal=refusal)
            for n, row in enumerate(self.context.scores.table(self._game))
        ]
        if len(options) > 1:
            options.append(Option(_ALL_SCORES, "Every high score", refusal=refusal))
        for key in self.operator.player_items(self._game):
            kind, _, name = key.partition("/")
            options.append(Option(key, name, shortcut=kind))
        return options

    def choose(self, choice: Choice) -> None:
        option = self.selected
        what = f"the {option.shortcut} {option.label}" if option.shortcut else option.label.lower()
        _confirm_deletion(self, what, lambda: self._delete(choice.name))

    def _delete(self, name: str) -> None:
        if "/" in name:
            self.operator.delete_player_item(self._game, name)
        else:
            self.operator.delete_score(self._game, None if name == _ALL_SCORES else int(name))
        self.refresh()
        if not self.menu.options:
            self.navigator.pop()
