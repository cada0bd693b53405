"""The screens on which players pick or create a profile, and see their tallies."""

from abc import abstractmethod

from msgspec.structs import replace

from cabinet.core.profiles import GUEST, SEATS
from cabinet.errors import CabinetError
from cabinet.ui import phone_join, theme
from cabinet.ui.initials_entry import InitialsEntry
from cabinet.ui.key_grid import ERASE
from cabinet.ui.qr_code import qr_image
from cabinet.ui.screen import Screen, ScreenContext
from games.kit import lettering, sounds
from games.kit.actions import Action
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, BLACK, CYAN, GREY, NIGHT, SLATE, WHITE, darker, lighter, mix
from games.kit.cues import Controls, Show
from games.kit.lettering import MEDIUM
from games.kit.menu import CLOSE, Menu, Option
from games.kit.widgets import draw_menu, draw_panel

_DONE, _NEW, _GUEST = "cabinet.done", "cabinet.new", "cabinet.guest"
_CARD = (224, 52, 248, 274)
_CARD_MIDDLE = _CARD[0] + _CARD[2] // 2
_TALLY_ROWS = 7
_TALLY_COLUMNS = {"WON": 372, "DREW": 417, "LOST": 458}
_ABOUT = "A profile keeps your stars, options, saved games and wins.\n\nYou can play without one."


def seating_label(context: ScreenContext, game: str) -> str:
    """For the game menu: who is signed in."""
    seats = context.game_manager.profiles.seats[: context.installed[game].players]
    while len(seats) > 1 and not seats[-1]:
        seats = seats[:-1]
    names = [name or "Guest" for name in seats]
    prefix = {1: "Player: ", 2: "Players: "}.get(len(names), "")
    return prefix + ", ".join(names)


class _ProfileMenu(Screen):
    """A menu, beside the tallies of the profile that it has selected."""

    has_heading = True

    def __init__(self, context: ScreenContext, game: str, heading: str) -> None:
        super().__init__(context)
        self._game, self._heading = game, heading
        self._cartridge = context.installed[game]
        self._profiles = context.game_manager.profiles
        self.menu = Menu(self.feedback.play, self._options(), x=18, y=64, width=186, rows=10)

    @abstractmethod
    def _options(self) -> list[Option]: ...

    @abstractmethod
    def _choose(self, name: str) -> None: ...

    @abstractmethod
    def _shown_profile(self) -> str: ...

    def handle_action(self, action: Action) -> None:
        choice = self.menu.handle(action)
        if choice == CLOSE:
            self.navigator.pop()
        elif choice is not None:
            self._choose(choice.name)

    def tick(self) -> None:
        super().tick()
        self.menu.step()

    def on_uncover(self) -> None:
        self.menu.options = self._options()

    def draw(self, canvas: Canvas) -> None:
        colour = self._cartridge.colour
        theme.draw_backdrop(canvas, self.age_ticks)
        theme.draw_heading(canvas, self._heading, colour)
        draw_panel(canvas, (8, 52, 208, 274), colour)
        draw_menu(canvas, self.menu, colour)
        draw_panel(canvas, _CARD, colour)
        self._draw_card(canvas)
        self.draw_footer(canvas)

    def _draw_card(self, canvas: Canvas) -> None:
        profile = self._shown_profile()
        ink = AMBER if profile else GREY
        canvas.glow((270, 92), 36, darker(ink, 0.6))
        theme.draw_icon(canvas, "player", ink, (270, 92))
        unnamed = "New" if self.menu.selected.name == _NEW else "Guest"
        canvas.text(profile or unnamed, (312, 78), ink, size=4, bold=True, shadow=BLACK)
        if profile:
            self._draw_tallies(canvas, profile)
        else:
            canvas.paragraph(_ABOUT, (240, 140), 218, WHITE, size=2)

    @property
    def marquee(self) -> Show:
        return Show(self._shown_profile() or "Guest", self._cartridge.colour)

    def _draw_tallies(self, canvas: Canvas, profile: str) -> None:
        colour, seats = self._cartridge.colour, self._profiles.seats
        title = lettering.shorten(self._cartridge.title, 224, 2)
        canvas.text(title, (_CARD_MIDDLE, 130), lighter(colour, 0.3), size=2, align="centre")
        tallies = self._profiles.tallies(self._game, profile)
        if not tallies:
            text = "No results yet. Play a rival, or a friend who has a profile."
            canvas.paragraph(text, (_CARD_MIDDLE, 190), 210, WHITE, size=2, align="centre")
            return
        canvas.text("AGAINST", (240, 154), GREY, size=MEDIUM, bold=True)
        for heading, x in _TALLY_COLUMNS.items():
            canvas.text(heading, (x, 154), GREY, size=MEDIUM, bold=True, align="right")
        tallies.sort(key=lambda row: row[0] not in seats)
        for row, (opponent, tally) in enumerate(tallies[:_TALLY_ROWS]):
            y = 173 + 21 * row
            canvas.rect((234, y - 3, 228, 20), mix(NIGHT, SLATE, 0.35), radius=4)
            ink = AMBER if opponent in seats else WHITE
            size = 2 if lettering.width(opponent, 2) <= 100 else MEDIUM
            at = (240, y + (14 - lettering.capital_height(size)) // 2)
            canvas.text(lettering.shorten(opponent, 100, size), at, ink, size=size)
            for count, x in zip(tally, _TALLY_COLUMNS.values(), strict=True):
                canvas.text(str(count), (x, y), ink, size=2, align="right")


class PlayersScreen(_ProfileMenu):
    """Lists who is signed in as each player of one game."""

    def __init__(self, context: ScreenContext, game: str) -> None:
        super().__init__(context, game, "Players")

    def draw(self, canvas: Canvas) -> None:
        """Below the menu, the first two players face each other, with their wins."""
        super().draw(canvas)
        first, second = seats = self._profiles.seats[:2]
        if self._cartridge.players < 2:
            return
        canvas.rect((20, 222, 184, 1), SLATE)
        for name, x in zip(seats, (52, 172), strict=True):
            theme.draw_icon(canvas, "player", AMBER if name else SLATE, (x, 258), 3)
            canvas.text(name or "Guest", (x, 292), WHITE if name else GREY, size=2, align="centre")
        tally = self._profiles.tally(self._game, first, second)
        score = f"{tally.wins}-{tally.losses}" if first and second else "VS"
        size = 3 if len(score) <= 3 else 2
        canvas.text(score, (112, 250), WHITE, size=size, align="centre", bold=True, shadow=BLACK)

    @property
    def invites_phones(self) -> bool:
        return bool(self._shown_profile())

    def _draw_card(self, canvas: Canvas) -> None:
        """A guest has no tallies, so the card has room for the phones' QR code."""
        if self._shown_profile() or not (link := self.context.frame.guest_link):
            super()._draw_card(canvas)
            return
        canvas.text(phone_join.TITLE, (_CARD_MIDDLE, 66), CYAN, size=2, align="centre", bold=True)
        canvas.blit(qr_image(link, 228), (_CARD_MIDDLE, 203), centred=True)

    def _options(self) -> list[Option]:
        seats = self._profiles.seats[: min(SEATS, self._cartridge.players)]
        notes = ["The game uses player 1's stars, options and saved game."]
        notes += ["Wins are counted between players who have profiles."] * SEATS
        return [
            *(
                Option(str(player), f"Player {player}: {name or 'Guest'}", note=notes[player - 1])
                for player, name in enumerate(seats, 1)
            ),
            Option(_DONE, "Done"),
        ]

    def _choose(self, name: str) -> None:
        if name == _DONE:
            self.navigator.pop()
        else:
            self.navigator.push(ProfilePicker(self.context, self._game, int(name)))

    def _shown_profile(self) -> str:
        return self._profiles.seats[0 if self.menu.selected.name == _DONE else self.menu.index]


class ProfilePicker(_ProfileMenu):
    """Chooses one player's profile."""

    def __init__(self, context: ScreenContext, game: str, player: int) -> None:
        super().__init__(context, game, f"Who is player {player}?")
        self._player = player

    def _options(self) -> list[Option]:
        seated = {name: f"Now player {n}" for n, name in enumerate(self._profiles.seats, 1)}
        return [
            Option(_NEW, "Enter initials", note="For a new profile, or your own."),
            Option(_GUEST, "Guest"),
            *(Option(name, name, note=seated.get(name, "")) for name in self._profiles.names),
        ]

    def _choose(self, name: str) -> None:
        if name == _NEW:
            caption = f"Player {self._player}"
            self.navigator.push(ProfileEntry(self.context, caption, self._game, self._player))
        else:
            self._profiles.sign_in(self._player, self._shown_profile())
            self.navigator.pop()

    def _shown_profile(self) -> str:
        name = self.menu.selected.name
        return GUEST if name in (_NEW, _GUEST) else name


class ProfileEntry(InitialsEntry):
    """Signs in the profile with the initials entered, and creates it if it is new."""

    heading = "Profile"
    icon = "player"

    def __init__(self, context: ScreenContext, caption: str, game: str, player: int) -> None:
        super().__init__(context, caption, context.installed[game].colour)
        self._player = player

    def press(self, key: str) -> None:
        if key == ERASE and not self.letters:
            self.go_back()
        else:
            super().press(key)

    def on_done(self) -> None:
        profiles, name = self.context.game_manager.profiles, self.letters
        greeting = "Welcome back" if name in profiles.names else "Welcome"
        try:
            profiles.create(name)
        except CabinetError as error:
            self.feedback.refuse(str(error) if name else "Pick a letter first")
            return
        profiles.sign_in(self._player, name)
        self.feedback.notify(f"{greeting}, {name}")
        self.go_back(sounds.CHOOSE)
        self.navigator.pop()  # the picker

    def on_escape(self) -> None:
        self.go_back()

    def controls(self) -> Controls:
        return replace(super().controls(), back="Erase" if self.letters else "Back")
