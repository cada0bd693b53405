"""Pictures of the cabinet's devices for a program's card, with the controls that it uses lit."""

from collections.abc import Mapping

from cabinet.ui import controller_art
from drivers import controls
from drivers.bridge.managed_layout import KEYBOARD, KEYPAD, STICK
from drivers.events import InputKind
from games.kit.canvas import Canvas, picture
from games.kit.colours import (
    AMBER,
    BLACK,
    GREEN,
    GREY,
    INK,
    PINK,
    SLATE,
    Colour,
    darker,
    lighter,
)
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM

_COLOURS = {
    STICK: controller_art.STEER,
    **{"fire": controller_art.FIRE, "back": controller_art.BACK},
    **{"button3": GREEN, "button4": PINK, "button5": (170, 140, 255), "button6": (255, 140, 70)},
    **{"button7": (110, 160, 255), "button8": (210, 230, 90)},
    **dict.fromkeys((KEYPAD, KEYBOARD, *controls.KEYPAD), controller_art.DIGIT),
}
_SWITCH: Colour = lighter(GREY, 0.4)
_UNLIT: Colour = lighter(SLATE, 0.12)
_BODY: Colour = (50, 48, 86)
_WOOD: Colour = (84, 58, 40)
_BUTTONS = controls.JOYSTICK[len(controls.DIRECTIONS) :]
_KEY_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")


def colour_of(use: str) -> Colour:
    """A control has the same colour in the picture and in the list beside it."""
    return _COLOURS.get(use, _SWITCH)


@kept(4)
def device_picture(
    kind: InputKind, present: frozenset[str], uses: tuple[tuple[str, str], ...], large: bool
) -> Canvas:
    """At most 208 x 140 pixels if `large`, and 112 x 140 otherwise."""
    lit = {control: colour_of(use) for control, use in uses}
    if kind is InputKind.INTELLIVISION:
        return _hand_controller(lit)
    if kind is InputKind.JOYSTICK:
        return _stick([button for button in _BUTTONS if button in present], lit, large)
    return _keyboard(lit, 16 if large else 8)


def _stick(buttons: list[str], lit: Mapping[str, Colour], large: bool) -> Canvas:
    image = picture(*((208, 116) if large else (112, 140)), clear=True)
    top = 30 if large else 26
    image.rect((0, top + 8, image.width, image.height - top - 8), darker(_BODY, 0.4), radius=8)
    image.rect((0, top, image.width, image.height - top - 7), _BODY, radius=8)
    image.rect((6, top + 3, image.width - 12, 1), darker(AMBER, 0.5))
    x, y = (40, 76) if large else (56, 54)
    ball = lit.get("up", _UNLIT)
    image.ellipse((x - 21, y - 10, 42, 21), BLACK)
    image.rect((x - 3, y - 34, 6, 35), GREY, radius=2)
    image.circle((x, y - 38), 16, darker(ball, 0.35))
    image.circle((x - 1, y - 40), 13, ball)
    image.circle((x - 6, y - 45), 3, lighter(ball, 0.8))
    per_row = len(buttons) if len(buttons) <= 3 else -(-len(buttons) // 2)
    pitch, radius = (32, 13) if large else (26, 11)
    middle_x, middle_y = (138, 68) if large else (56, 98)
    for index, button in enumerate(buttons):
        row, column = divmod(index, per_row)
        x = middle_x + (2 * column + 1 - per_row) * pitch // 2
        y = middle_y + ((2 * row - 1) * pitch // 2 if len(buttons) > per_row else 0)
        colour = lit.get(button, _UNLIT)
        image.circle((x, y + 2), radius + 1, BLACK)
        image.circle((x, y + 1), radius, darker(colour, 0.4))
        image.circle((x, y - 1), radius - 1, colour)
        legend = "".join(filter(str.isdigit, button))
        image.text(legend, (x, y - 6), INK, size=MEDIUM, align="centre", bold=True)
    return image


def _hand_controller(lit: Mapping[str, Colour]) -> Canvas:
    image = picture(80, 140, clear=True)
    for x, y, button in (
        (0, 28, "top"),
        (72, 28, "top"),
        (0, 50, "lower_left"),
        (72, 50, "lower_right"),
    ):
        image.rect((x, y, 8, 18), lit.get(button, _UNLIT), radius=2)
    image.rect((6, 0, 68, 140), _WOOD, radius=6)
    image.rect((10, 4, 60, 80), INK, radius=3)
    for index, key in enumerate(controls.KEYPAD):
        x, y = 12 + index % 3 * 19, 6 + index // 3 * 19
        image.rect((x, y, 18, 18), lit.get(key, _UNLIT), radius=3)
        legend = key.removeprefix("key_")[0].upper()
        image.text(legend, (x + 9, y + 4), INK, size=MEDIUM, align="centre", bold=True)
    plate = lit.get("disc_n", _UNLIT)
    image.circle((40, 112), 24, BLACK)
    image.circle((40, 112), 22, darker(plate, 0.25))
    image.circle((39, 111), 18, plate)
    image.circle((40, 112), 9, darker(plate, 0.12))
    return image


def _keyboard(lit: Mapping[str, Colour], pitch: int) -> Canvas:
    image = picture(13 * pitch, 6 * pitch, clear=True)
    image.rect((0, 0, image.width, image.height), _BODY, radius=pitch // 2)
    keys: list[tuple[str, float, int, float]] = [
        (key, column + row / 3 + (row == 3) * 0.5, row, 1)
        for row, letters in enumerate(_KEY_ROWS)
        for column, key in enumerate(letters)
    ]
    keys += [("shift", 0, 3, 1.5), ("return", 9.67, 2, 2.33), ("space", 2.5, 4, 5)]
    keys += [("up", 10, 3, 1), ("left", 9, 4, 1), ("down", 10, 4, 1), ("right", 11, 4, 1)]
    for key, column, row, width in keys:
        colour = lit.get(key, _UNLIT)
        x, y = round((column + 0.5) * pitch), round((row + 0.5) * pitch)
        image.rect((x, y, round(width * pitch) - 1, pitch - 1), colour, radius=pitch // 8)
        if key in lit and len(key) == 1 and pitch > 12:
            image.text(key.upper(), (x + 8, y + 2), INK, size=MEDIUM, align="centre", bold=True)
    return image
