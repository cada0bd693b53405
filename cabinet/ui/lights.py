"""Works out the marquee's animation and the button lamps for the current screen."""

from collections.abc import Callable, Iterable, Set
from functools import lru_cache

from cabinet.input.remap import ButtonMap
from cabinet.input.translator import button_of, digit_of
from cabinet.ui.program_screen import ProgramScreen
from cabinet.ui.shell import Shell
from drivers import controls
from drivers.lights.animation import Animation, LedFrame
from games.kit import font
from games.kit.actions import Button, Device, DeviceKind
from games.kit.colours import Colour
from games.kit.cues import Controls, Show
from games.kit.font import Glyph

ROWS = 8
MAX_MARQUEE_CHARACTERS = 200
"""Longer text would scroll for minutes."""


@lru_cache(maxsize=16)
def animation_of(show: Show, width: int, height: int) -> Animation:
    """Render a show's text, icons and gauge for a marquee of this size."""
    size = max(1, height // ROWS)
    columns = width // size
    words = font.line(show.text[:MAX_MARQUEE_CHARACTERS].upper())
    icons = [font.picture(icon.split()) for icon in show.icons]
    if icons and words.points and all(icon.width + 2 + words.width <= columns for icon in icons):
        frames = [_side_by_side(icon, words) for icon in icons]
    else:
        frames = [*icons, words] if words.points or not icons else icons
    if show.gauge is not None:
        frames = [_with_gauge(frame, show.gauge, columns) for frame in frames]
    return Animation(tuple(_led_frame(frame, show.colour, size) for frame in frames if frame.width))


def lit_lamps(lamps: Iterable[str], shell: Shell, button_map: ButtonMap) -> Set[str]:
    """Return the lamps, named like "stick1.fire", whose controls would do something now."""
    screen = shell.screen
    if screen.lit_lamps is not None:
        return screen.lit_lamps
    devices = {device.name: device for device in shell.frame.devices}
    offers: dict[str, Controls | None] = {}

    def controls_of(device: Device) -> Controls | None:
        if device.name not in offers:
            offers[device.name] = screen.controls_of(device)
        return offers[device.name]

    def is_lit(lamp: str) -> bool:
        name, _, control = lamp.rpartition(".")
        if not screen.ignores_button_map:
            control = button_map.function_of(name, control)
        return name in devices and _is_usable(devices[name], control, shell, controls_of)

    return set() if shell.asleep else set(filter(is_lit, lamps))


def _is_usable(
    device: Device, control: str, shell: Shell, controls_of: Callable[[Device], Controls | None]
) -> bool:
    screen = shell.screen
    is_lit = screen.lights_lamp(device, control) if isinstance(screen, ProgramScreen) else None
    if is_lit is not None:
        return is_lit
    if control in controls.COINS:
        return shell.context.credits.price > 0
    if control in controls.VOLUME:
        return shell.screen.name != "program"
    if control == "exit":
        return shell.screen.name == "program" or shell.base.name == "game"
    if control in controls.STARTS:
        return shell.base.name == "game" or shell.context.credits.can_pay
    offered = controls_of(device)
    if offered is None:
        return False
    if device.kind is DeviceKind.CONSOLE:
        return control in offered.switches
    if control in controls.DIRECTIONS or control in controls.DISC:
        return bool(offered.steer)
    if (digit := digit_of(control)) is not None:
        return digit in offered.digits
    button = button_of(device.kind, control)
    return bool(button and {Button.FIRE: offered.fire, Button.BACK: offered.back}.get(button))


def _side_by_side(left: Glyph, right: Glyph) -> Glyph:
    gap = left.width + 2
    return Glyph(gap + right.width, left.points | {(x + gap, y) for x, y in right.points})


def _with_gauge(frame: Glyph, gauge: float, columns: int) -> Glyph:
    width = max(columns, frame.width)
    margin = (width - frame.width) // 2
    bar = {(x, ROWS - 1) for x in range(round(width * min(1.0, gauge)))}
    return Glyph(width, frozenset({(x + margin, y) for x, y in frame.points} | bar))


def _led_frame(frame: Glyph, colour: Colour, size: int) -> LedFrame:
    lit, width = bytes(colour) * size, frame.width
    dots = [bytes(3 * size)] * (width * ROWS)
    for x, y in frame.points:
        if 0 <= y < ROWS and x < width:
            dots[y * width + x] = lit
    rows = (b"".join(dots[y * width : (y + 1) * width]) * size for y in range(ROWS))
    return LedFrame(frame.width * size, ROWS * size, b"".join(rows))
