"""Small pictures of the input devices, with the usable controls lit."""

from games.kit.actions import DeviceKind
from games.kit.canvas import Canvas, picture
from games.kit.colours import BLACK, CYAN, GREY, INK, RED, SLATE, WHITE, Colour, darker, lighter
from games.kit.cues import Controls
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM

STEER, FIRE, BACK, DIGIT = WHITE, RED, CYAN, (255, 214, 120)
"""Each control has the same colour in the picture and in the list under it."""
PAUSE = GREY
MAIN_COLOURS = (STEER, FIRE, BACK)
_BODY: Colour = (44, 42, 76)
_WOOD: Colour = (84, 58, 40)


def draw_device(canvas: Canvas, kind: DeviceKind, controls: Controls, top: int) -> int:
    """Draw on an 80-pixel-wide canvas, and return the height used."""
    if kind in (DeviceKind.HAND, DeviceKind.KEYPAD):
        return _draw_keypad(canvas, controls, top, disc=kind is DeviceKind.HAND)
    if kind is DeviceKind.POINTER:
        return _draw_mouse(canvas, controls, top)
    return (
        _draw_keyboard(canvas, controls, top) if kind.types else _draw_stick(canvas, controls, top)
    )


@kept(shared=True)
def device_image(kind: DeviceKind) -> Canvas:
    """Return a picture of the device with every control lit."""
    image = picture(80, 110, clear=True)
    controls = Controls("*", "*", "*", "*", dict.fromkeys(range(10), "*"), {"*": "*"})
    return image.part((0, 0, 80, draw_device(image, kind, controls, 0)))


def device_height(kind: DeviceKind) -> int:
    """The height in pixels that `draw_device` uses."""
    return device_image(kind).height


def _lit_if(label: object, colour: Colour) -> Colour:
    return colour if label else SLATE


def _draw_stick(canvas: Canvas, controls: Controls, top: int) -> int:
    canvas.polygon([(10, top + 18), (69, top + 18), (75, top + 42), (4, top + 42)], _BODY)
    canvas.rect((4, top + 42, 72, 5), darker(_BODY, 0.4))
    canvas.ellipse((13, top + 26, 22, 11), BLACK)
    canvas.rect((23, top + 12, 3, 20), GREY)
    ball = _lit_if(controls.steer, STEER)
    canvas.circle((24, top + 9), 8, darker(ball, 0.3))
    canvas.circle((23, top + 8), 6, ball)
    buttons = ((41, 29, _lit_if(controls.fire, FIRE)), (55, 23, _lit_if(controls.back, BACK)))
    for x, y, colour in buttons:
        canvas.ellipse((x, top + y + 2, 13, 9), darker(colour))
        canvas.ellipse((x, top + y, 13, 9), colour)
    return 47


def _draw_keypad(canvas: Canvas, controls: Controls, top: int, disc: bool) -> int:
    height = 108 if disc else 68
    if disc:
        for x in (10, 66):
            for y in (26, 41):
                canvas.rect((x, top + y, 4, 12), _lit_if(controls.fire, FIRE), radius=1)
    canvas.rect((13, top, 54, height), _WOOD if disc else _BODY, radius=5)
    canvas.rect((16, top + 3, 48, 62), INK, radius=2)
    for index, legend in enumerate("123456789C0E"):
        colour = _lit_if(legend.isdigit() and int(legend) in controls.digits, DIGIT)
        if not legend.isdigit():
            colour = _lit_if(controls.back, BACK) if legend == "C" else _lit_if(controls.fire, FIRE)
        x, y = 18 + index % 3 * 15, top + 4 + index // 3 * 15
        canvas.rect((x, y, 14, 14), colour, radius=2)
        canvas.text(legend, (x + 7, y + 2), INK, size=MEDIUM, align="centre", bold=True)
    if disc:
        plate = _lit_if(controls.steer, STEER)
        canvas.circle((40, top + 86), 18, BLACK)
        canvas.circle((40, top + 86), 16, darker(plate, 0.25))
        canvas.circle((39, top + 85), 13, plate)
        canvas.circle((40, top + 86), 7, darker(plate, 0.12))
    return height


def _draw_keyboard(canvas: Canvas, controls: Controls, top: int) -> int:
    canvas.rect((4, top, 72, 38), _BODY, radius=4)
    for row in range(3):
        for column in range(9):
            label = controls.digits if row == 0 else controls.keys
            canvas.rect((7 + row + column * 6, top + 4 + row * 6, 5, 5), _lit_if(label, DIGIT))
    canvas.rect((62, top + 4, 11, 5), _lit_if(controls.back, BACK))
    canvas.rect((64, top + 10, 9, 11), _lit_if(controls.fire, FIRE))
    canvas.rect((12, top + 29, 36, 5), _lit_if(controls.fire, FIRE))
    for x, y in ((61, 23), (55, 29), (61, 29), (67, 29)):
        canvas.rect((x, top + y, 5, 5), _lit_if(controls.steer, STEER))
    return 38


def _draw_mouse(canvas: Canvas, controls: Controls, top: int) -> int:
    canvas.rect((25, top, 30, 44), lighter(_BODY, 0.15), radius=12)
    canvas.rect((28, top + 5, 11, 15), _lit_if(controls.point or controls.fire, FIRE), radius=4)
    canvas.rect((41, top + 5, 11, 15), _lit_if(controls.back, BACK), radius=4)
    return 44
