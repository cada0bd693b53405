"""The lamp test and the marquee test. The lights follow whichever line is selected."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from cabinet.service.page import MenuPage
from cabinet.ui.lights import animation_of
from cabinet.wizard.steps import letter_pattern
from drivers.clock import MILLISECOND, SECOND
from drivers.lights.animation import Animation, LedFrame, frame_at
from drivers.lights.spec import MarqueeSpec
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, BLACK, GREY, SLATE, Colour
from games.kit.cues import Show
from games.kit.easing import TICKS_PER_SECOND, ticks
from games.kit.keeping import kept
from games.kit.menu import Option

_CHASE_TICKS = ticks(0.5)
_SWEEP_NS = 150 * MILLISECOND
_WHITE: Colour = (255, 255, 255)
_PRIMARIES: dict[str, Colour] = {"Red": (255, 0, 0), "Green": (0, 255, 0), "Blue": (0, 0, 255)}
_PATTERNS = ("Every LED", "Frame", "Columns", "Rows", "Numbered blocks", "Words")


class LampTestPage(MenuPage):
    """Lights all the button lamps, each in turn, or a single one."""

    title = "Lamp test"
    icon = "lamp"

    def options(self) -> list[Option]:
        settings = self.context.settings
        board = settings.boards[settings.lamps.board]
        note = self.context.frame.faults.get("lamps", "The lamps marked here should be lit.")
        return [
            Option("all", "All on", note=note),
            Option("chase", "One after another", note=note),
            Option("none", "All off", note=note),
            *(
                Option(lamp, lamp, shortcut=f"{board.pin_label(pin)}      ", note=note)
                for lamp, pin in settings.lamps.pins.items()
            ),
        ]

    def tick(self) -> None:
        super().tick()
        lamps, name = list(self.service.hardware.wiring.lamps), self.menu.selected.name
        index = self.age_ticks // _CHASE_TICKS % max(1, len(lamps))
        self.lit_lamps = set({"all": lamps, "chase": lamps[index : index + 1]}.get(name, [name]))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        menu = self.menu
        for row, option in enumerate(menu.options[menu.first : menu.first + menu.rows]):
            if option.shortcut:
                centre = (menu.x + menu.width - 14, menu.y + row * menu.row_height + 11)
                if option.name in (self.lit_lamps or ()):
                    canvas.glow(centre, 16, AMBER)
                    canvas.circle(centre, 6, AMBER)
                else:
                    canvas.circle(centre, 6, SLATE, edge=2)


class MarqueeTestPage(MenuPage):
    """Plays test patterns on the marquee, and shows on screen how they should look."""

    title = "Marquee test"
    rows = 7
    has_sidebar = False
    _pattern_start_ticks = 0

    def options(self) -> list[Option]:
        if (marquee := self.service.configuration.settings.marquee) is None:
            return []
        colours = _PRIMARIES if marquee.has_colour else ()
        return [*(Option(name, name) for name in (*_PATTERNS, *colours)), *super().options()]

    def tick(self) -> None:
        super().tick()
        marquee = self.service.hardware.marquee
        animation = _pattern(self.menu.selected.name, marquee.spec) if marquee else None
        if animation is not self.marquee_animation:
            self.marquee_animation, self._pattern_start_ticks = animation, self.age_ticks

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if (marquee := self.service.hardware.marquee) and self.marquee_animation:
            elapsed = (self.age_ticks - self._pattern_start_ticks) * SECOND // TICKS_PER_SECOND
            draw_leds(canvas, frame_at(self.marquee_animation, elapsed, marquee.spec)[0], 258)
            caption = marquee.fault or "The marquee should look like this."
            ink = AMBER if marquee.fault else GREY
            canvas.paragraph(caption, (240, 298), 384, ink, align="centre")


def draw_leds(canvas: Canvas, picture: LedFrame, centre_y: int) -> None:
    """Draw a preview of the marquee's LEDs."""
    pitch = max(1, min(7, 360 // picture.width, 56 // picture.height))
    width, height = min(picture.width, 360), min(picture.height, 56)
    left, top = 240 - width * pitch // 2, centre_y - height * pitch // 2
    canvas.rect((left - 4, top - 4, width * pitch + 7, height * pitch + 7), BLACK, radius=4)
    dots = []
    for y in range(height):
        row = picture.rgb[3 * y * picture.width :]
        dots += [
            (_led(row[3 * x : 3 * x + 3], pitch), (left + x * pitch, top + y * pitch))
            for x in range(width)
        ]
    canvas.surface.blits(dots, doreturn=False)


@kept(32)
def _led(rgb: bytes, pitch: int) -> pygame.Surface:
    size, (red, green, blue) = max(1, pitch - 1), rgb
    image = Canvas(pygame.Surface((size, size), 0, 32))
    ink = (red, green, blue) if any(rgb) else (34, 30, 44)
    image.rect((0, 0, size, size), ink, radius=pitch // 3)
    return image.surface


@lru_cache(maxsize=4)
def _pattern(name: str, spec: MarqueeSpec) -> Animation:
    width, height = spec.width, spec.height

    def picture(is_lit: Callable[[int, int], bool], colour: Colour = _WHITE) -> LedFrame:
        dots = (colour if is_lit(x, y) else BLACK for y in range(height) for x in range(width))
        return LedFrame(width, height, b"".join(map(bytes, dots)))

    def line(across: bool, place: int) -> LedFrame:
        return picture(lambda x, y: (y if across else x) == place)

    match name:
        case "Frame":
            return Animation((picture(lambda x, y: x in (0, width - 1) or y in (0, height - 1)),))
        case "Columns":
            return Animation(tuple(line(False, x) for x in range(width)), _SWEEP_NS)
        case "Rows":
            return Animation(tuple(line(True, y) for y in range(height)), 3 * _SWEEP_NS)
        case "Numbered blocks":
            return Animation((letter_pattern("1234567890", width, height),))
        case "Words" | "marquee.brightness":
            return animation_of(Show("The marquee is working"), width, height)
    return Animation((picture(lambda x, y: True, _PRIMARIES.get(name, _WHITE)),))
