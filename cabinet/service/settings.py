"""The pages of settings. Their ordinary lines come from `cabinet.core.operator_settings`."""

from collections.abc import Iterator

import pygame

from cabinet.core.operator_settings import cycle, on_or_off
from cabinet.service.context import ServiceContext
from cabinet.service.hidden_roms import HiddenRomsPage
from cabinet.service.page import ACCENT, MenuPage, draw_centred, draw_icon
from cabinet.service.pin import NewPinPage
from drivers.screen.sound_outputs import SoundOutput, find_output
from games.kit import lettering
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import AMBER, BLACK, GREY, PINK, SLATE, WHITE, darker
from games.kit.keeping import kept
from games.kit.menu import Choice, Option

_AUTOMATIC = SoundOutput("", "Automatic")
_AUTOMATIC_NOTE = "A USB or I2S sound card, else the screen, else the headphone jack."
_PREVIEW_SIZE = (76, 58)


def chosen_output(service: ServiceContext, outputs: list[SoundOutput]) -> SoundOutput:
    """Return the output that `sound.device` names, even if it is not in the list."""
    device = service.operator.get("sound.device")
    return (find_output(device, outputs) or SoundOutput(device, device)) if device else _AUTOMATIC


def output_choices(service: ServiceContext) -> tuple[list[SoundOutput], SoundOutput]:
    """Return the choices for `sound.device`, and the one of them that is chosen."""
    present = list(service.sound_outputs())
    chosen = chosen_output(service, present)
    return list(dict.fromkeys([_AUTOMATIC, *present, chosen])), chosen


class SoundPage(MenuPage):
    """The sound settings. The choices of output depend on the sound cards present."""

    title = "Sound"

    def __init__(self, service: ServiceContext) -> None:
        # Listed once, so that an output that is chosen but unplugged stays among the choices.
        self._outputs, _ = output_choices(service)
        super().__init__(service)

    def setting_option(self, key: str) -> Option:
        option = super().setting_option(key)
        if key != "sound.device":
            return option
        output = chosen_output(self.service, self._outputs)
        note = self.context.frame.faults.get("sound", output.name or _AUTOMATIC_NOTE)
        return Option(key, option.label, lettering.shorten(output.label, 204, 2), note=note)

    def choose(self, choice: Choice) -> None:
        if choice.name == "sound.device":
            output = chosen_output(self.service, self._outputs)
            self.operator.set(choice.name, cycle(self._outputs, output, choice.step).name)
        else:
            super().choose(choice)

    def draw_sidebar(self, sidebar: Canvas) -> None:
        volume = self.context.settings.sound.volume
        draw_icon(sidebar, "speaker", ACCENT if volume else SLATE, rise=22)
        for bar in range(10):
            height, is_lit = 5 + 3 * bar, 10 * bar < volume
            box = (13 + 8 * bar, sidebar.height - 12 - height, 6, height)
            sidebar.rect(box, ACCENT if is_lit else SLATE, edge=0 if is_lit else 1)


class ScreenPage(MenuPage):
    """How the screen is mounted, and when it dims and sleeps."""

    title = "Screen"

    def draw_sidebar(self, sidebar: Canvas) -> None:
        display = self.context.settings.display
        draw_centred(sidebar, _monitor_preview(display.rotate, display.mirror, display.overscan))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.selected.name == "display.overscan":
            canvas.rect((0, 0, WIDTH, HEIGHT), ACCENT, edge=4)
            canvas.rect((0, 0, WIDTH, HEIGHT), WHITE, edge=2)


class GamesPage(MenuPage):
    """Switches each game and system on or off, and lists the settings that apply to games."""

    title = "Games"

    def options(self) -> list[Option]:
        note = "A game that is off leaves the menu and attract mode. It keeps its scores and save."
        games = (
            Option(game, cartridge.title, on_or_off(game in self.context.enabled_games), note=note)
            for game, cartridge in self.context.installed.items()
        )
        return [*games, *self._system_options(), *super().options()]

    def _system_options(self) -> Iterator[Option]:
        library = self.context.library
        note = "A system that is off leaves the menu and attract mode. It keeps its ROMs and saves."
        for name, title in library.titles().items():
            yield Option(name, title, on_or_off(name in library.offered), note=note)
            hidden = f"{len(library.marks(name).hidden):,} hidden"
            yield Option(f"{name}/", "   Hide single ROMs", shortcut=hidden, note=f"Of {title}.")

    def choose(self, choice: Choice) -> None:
        systems = self.context.library.systems
        if choice.name in self.context.installed or choice.name in systems:
            self.operator.toggle_game(choice.name)
        elif known := systems.get(choice.name.removesuffix("/")):
            self.navigator.push(HiddenRomsPage(self.service, known))
        else:
            super().choose(choice)

    def draw_sidebar(self, sidebar: Canvas) -> None:
        game = self.selected.name
        if game not in self.context.installed:
            super().draw_sidebar(sidebar)
            return
        is_on = game in self.context.enabled_games
        draw_icon(sidebar, "pad", self.context.installed[game].colour if is_on else SLATE)


class PriceAndPinPage(MenuPage):
    """Sets the price and the PIN, and clears the credits."""

    title = "Price and PIN"

    def options(self) -> list[Option]:
        set_pin = "Change the PIN" if self.operator.get("service.pin") else "Set a PIN"
        pin_needed = self.operator.setting_refusal("service.pin", None)
        no_credits = "" if self.operator.credits.balance else "There are none."
        return [
            *super().options(),
            Option(
                "pin", set_pin, note="The chord then asks for it. The service switch never does."
            ),
            Option("no pin", "Remove the PIN", refusal=pin_needed),
            Option("clear", "Clear the credits", refusal=no_credits),
        ]

    def choose(self, choice: Choice) -> None:
        if choice.name == "pin":
            self.navigator.push(NewPinPage(self.service))
        elif choice.name == "no pin":
            self.operator.set("service.pin", None)
        elif choice.name == "clear":
            self.operator.credits.clear()
        else:
            super().choose(choice)

    def selected_icon(self) -> str:
        return "lock" if self.selected.name in ("pin", "no pin") else "coin"


@kept(1)
def _monitor_preview(rotate: int, mirror: bool, overscan: int) -> Canvas:
    """Return a picture of an upright monitor showing a test scene with these settings."""
    scene = picture(*_PREVIEW_SIZE)
    scene.gradient((0, 0, *_PREVIEW_SIZE), (24, 14, 60), darker(PINK, 0.35))
    scene.circle((58, 40), 9, AMBER)
    scene.polygon([(0, 58), (0, 46), (20, 32), (40, 50), (54, 45), (76, 52), (76, 58)], BLACK)
    scene.text("TOP", (6, 6), WHITE, size=2, bold=True)
    scene.rect((0, 0, *_PREVIEW_SIZE), WHITE, edge=1)
    shown = pygame.transform.rotate(pygame.transform.flip(scene.surface, mirror, False), -rotate)
    scale = min(_PREVIEW_SIZE[1] / shown.get_height(), 1) * (1 - overscan / 50)
    image = picture(88, 84, clear=True)
    image.rect((36, 68, 16, 10), SLATE)
    image.rect((22, 78, 44, 5), GREY, radius=2)
    image.rect((0, 0, 88, 70), GREY, radius=5)
    image.rect((4, 4, 80, 62), BLACK, radius=2)
    image.blit(Canvas(pygame.transform.smoothscale_by(shown, scale)), (44, 35), centred=True)
    return image
