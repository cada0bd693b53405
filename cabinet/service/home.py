"""The service menu's first page, and its lists of tests and settings."""

from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from cabinet.core.power import PowerAction
from cabinet.service.audits import AuditsPage
from cabinet.service.button_mapping import MappingInputsPage, mappable_inputs
from cabinet.service.context import ServiceContext
from cabinet.service.default_options import DefaultOptionsPage
from cabinet.service.deleting import DeletePage
from cabinet.service.faults import FaultsPage
from cabinet.service.light_checks import LampTestPage, MarqueeTestPage
from cabinet.service.page import MenuPage, ServicePage
from cabinet.service.screen_and_sound import ScreenTestPage, SoundTestPage
from cabinet.service.settings import GamesPage, PriceAndPinPage, ScreenPage, SoundPage
from cabinet.service.switches import SwitchTestPage
from cabinet.service.web import WebServicePage
from cabinet.service.wizard import WizardScreen, why_unavailable
from games.kit import sounds
from games.kit.menu import Choice, Option


class MenuLink(NamedTuple):
    """One line of a `LinksPage`. If `target` returns a page, that page is opened."""

    label: str
    icon: str
    target: Callable[[ServiceContext], ServicePage | None]
    note: str = ""
    refusal: str = ""
    badge: str = ""


class LinksPage(MenuPage):
    """A menu whose lines lead to other pages or run a command."""

    @abstractmethod
    def links(self) -> list[MenuLink]: ...

    def options(self) -> list[Option]:
        return [
            Option(label, label, shortcut=badge, refusal=refusal, note=note)
            for label, _, _, note, refusal, badge in self.links()
        ]

    def choose(self, choice: Choice) -> None:
        if page := self.links()[self.menu.index].target(self.service):
            self.navigator.push(page)

    def selected_icon(self) -> str:
        return self.links()[self.menu.index].icon


class TestsPage(LinksPage):
    """Lists the hardware tests."""

    title = "Tests"

    def links(self) -> list[MenuLink]:
        no_lamps = "" if self.service.hardware.wiring.lamps else "The configuration has no [lamps]."
        no_marquee = "" if self.service.hardware.marquee else "The configuration has no [marquee]."
        switch_note = "Raw lines, press counts and bounce times."
        return [
            MenuLink("Switch test", "stick", SwitchTestPage, switch_note),
            MenuLink("Lamp test", "lamp", LampTestPage, refusal=no_lamps),
            MenuLink("Marquee test", "marquee", MarqueeTestPage, refusal=no_marquee),
            MenuLink("Screen test", "screen", ScreenTestPage, "Geometry, colour and dead pixels."),
            MenuLink("Sound test", "speaker", SoundTestPage, "Tones across the speaker's range."),
        ]


class SettingsPage(LinksPage):
    """Lists the pages of settings."""

    title = "Settings"

    def __init__(self, service: ServiceContext) -> None:
        self._no_wizard = why_unavailable(service)
        super().__init__(service)

    def links(self) -> list[MenuLink]:
        changed = len(self.operator.changed_settings())
        no_inputs = "" if mappable_inputs(self.service) else "No stick, pad or keypad is attached."
        price_note = "What a game costs, and who can open this menu."
        return [
            MenuLink("Sound", "speaker", SoundPage, "Volume and output device."),
            MenuLink(
                "Screen", "screen", ScreenPage, "Rotation, mirror, overscan, dimming and sleep."
            ),
            MenuLink("Button mapping", "stick", MappingInputsPage, refusal=no_inputs),
            MenuLink("Games on or off", "pad", GamesPage, "Choose which games the menu offers."),
            MenuLink(
                "Default options", "player", DefaultOptionsPage, "What guests start each game with."
            ),
            MenuLink("Price and PIN", "coin", PriceAndPinPage, price_note),
            MenuLink("Learn the wiring", "plug", self._start_wizard, refusal=self._no_wizard),
            MenuLink(
                "Undo all settings",
                "again",
                self._reset_settings,
                "Go back to what the configuration file says.",
                refusal="" if changed else "Nothing has been changed on screen.",
                badge=f"{changed} changed",
            ),
        ]

    def _start_wizard(self, service: ServiceContext) -> None:
        question = "Learn every wired control again?"
        consequence = "Until it ends, they only control the wizard."
        self.confirm(
            question, "begin", consequence, lambda: self.navigator.push(WizardScreen(service))
        )

    def _reset_settings(self, service: ServiceContext) -> None:
        question = "Forget every setting that was changed on screen?"
        consequence = "The configuration file's values are then used."
        self.confirm(question, "forget them", consequence, service.operator.reset_settings)


class HomePage(LinksPage):
    """The first page of the service menu."""

    title = "Service menu"

    def links(self) -> list[MenuLink]:
        faults = f"{len(self.context.frame.faults)} now" if self.context.frame.faults else ""
        settings_note = "Sound, screen, buttons, games, price and wiring."
        web_note = "Run the cabinet from a phone, or play with one."
        kept = "A game in progress is kept."
        return [
            MenuLink("Tests", "spanner", TestsPage, "Switches, lamps, marquee, screen and sound."),
            MenuLink("Settings", "cog", SettingsPage, settings_note),
            MenuLink("Web service", "phone", WebServicePage, web_note),
            MenuLink("Audits", "bars", AuditsPage, "Coins taken and games played."),
            MenuLink(
                "Add a credit", "coin", self._add_credit, "It is audited separately from coins."
            ),
            MenuLink(
                "Delete a score, board or mind", "bin", DeletePage, "Or a profile, or the audits."
            ),
            MenuLink("Recent faults", "warning", FaultsPage, badge=faults),
            MenuLink("Restart", "again", lambda _: self._confirm_power(PowerAction.RESTART), kept),
            MenuLink("Shut down", "power", lambda _: self._confirm_power(PowerAction.OFF), kept),
            MenuLink("Leave", "door", ServiceContext.leave),
        ]

    def _add_credit(self, service: ServiceContext) -> None:
        service.operator.credits.add_service_credit()
        self.feedback.play(sounds.COIN)

    def _confirm_power(self, action: PowerAction) -> None:
        verb, shell = self.selected.label, self.service.shell
        kept = "Credits, scores and a game in progress are all kept."
        self.confirm(
            f"{verb} the cabinet?", verb.lower(), kept, lambda: shell.request_power(action)
        )
