"""Draws the poster for the cabinet's menu, and the opening credits."""

import math

from games.kit import widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, WHITE
from games.kit.easing import blink, ease_out, overshoot, progress
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.powerplay.flow.context import GameContext
from games.powerplay.flow.layout import CENTRE_X
from games.powerplay.flow.menus import CreditsScreen
from games.powerplay.flow.theme import BRONZE, CREDIT, DUSK, MARBLE, STONE
from games.powerplay.rules.warriors import FAMILIES, GRADES, God
from games.powerplay.view import scenery, sprites, temple

_CREDITS = (
    "The gods of Olympus have quarrelled again over which of them is wisest.",
    "Zeus will settle it: a contest of wit and speed, fought by their warriors.",
    CREDIT,
)
_PARADE = [(family, grade) for grade in GRADES for family in FAMILIES]


@kept()
def logo(size: int) -> Canvas:
    """The game's name between two lightning bolts."""
    word = widgets.title("POWERPLAY", (255, 250, 206), (240, 140, 30), size, size)
    image = picture(word.width + 10 * size, word.height + 4 * size, clear=True)
    bolt = ((3, 0), (7, 0), (5, 4.5), (7.5, 4.5), (1.5, 12), (3, 6.5), (0.5, 6.5))
    for edge, side in ((0, 1), (image.width - 1, -1)):
        corners = [(edge + side * (x - 0.5) * size * 0.75, y * size) for x, y in bolt]
        image.polygon(corners, (150, 226, 255))
        image.polygon(corners, sprites.OUTLINE, edge=1)
    image.blit(word, (image.width // 2, image.height // 2), centred=True)
    return image


@kept()
def _sunset_backdrop(width: int, height: int) -> Canvas:
    image, ground = picture(width, height), height - 24
    scenery.sky(image, ground, temple.SUNSET)
    scenery.stars(image, ground // 2, width // 3)
    image.glow((width // 2, ground - 10), height // 2, (110, 70, 20))
    scenery.mountains(image, ground, height // 3, (126, 70, 126), seed=3)
    scenery.mountains(image, ground, height // 6, (72, 48, 104), seed=8)
    image.rect((0, ground, width, 24), STONE)
    image.rect((0, ground, width, 1), MARBLE)
    image.rect((0, height - 11, width, 11), (120, 40, 50))
    scenery.greek_key(image, 0, height - 8, width)
    scenery.stone_texture(image, (0, ground, width, 12))
    return image


def _draw_parade(canvas: Canvas, tick: int, size: int) -> None:
    gap = 40 * size
    for index, (family, grade) in enumerate(_PARADE):
        x = (index * gap + tick * size / 3) % (gap * len(_PARADE)) - gap
        if x < canvas.width + gap:
            hop = 2 * size * abs(math.sin(tick / 11 + index))
            feet = (x, canvas.height - 15 - hop)
            sprites.stand(canvas, sprites.warrior(family, grade, size), feet)


def draw_poster(canvas: Canvas, tick: int) -> None:
    """Draw the logo, the gods and a parade of warriors."""
    middle = canvas.width // 2
    canvas.blit(_sunset_backdrop(canvas.width, canvas.height), (0, 0))
    sprites.stand(canvas, sprites.god(God.ZEUS, 2), (middle, 54))
    for index, god in enumerate(FAMILIES):
        sprites.stand(canvas, sprites.god(god), (middle + (-96, -54, 54, 96)[index], 50))
    canvas.blit(logo(4), (middle, 66), centred=True)
    subtitle = "THE GAME OF THE GODS"
    canvas.text(subtitle, (middle, 92), WHITE, size=MEDIUM, align="centre", bold=True, shadow=DUSK)
    _draw_parade(canvas, tick, 1)


def draw_credits(canvas: Canvas, context: GameContext, screen: CreditsScreen) -> None:
    """Draw the title screen, with each line of the credits in turn."""
    canvas.blit(_sunset_backdrop(WIDTH, HEIGHT), (0, 0))
    sprites.stand(canvas, sprites.god(God.ZEUS, 3), (CENTRE_X, 84))
    for index, god in enumerate(FAMILIES):
        rise = ease_out(progress(screen.age - 8 * index, 30))
        x = CENTRE_X + (-156, -86, 86, 156)[index]
        sprites.stand(canvas, sprites.god(god, 2), (x, 80 * rise))
    canvas.blit(logo(6), (CENTRE_X, -40 + 142 * overshoot(progress(screen.age, 36))), centred=True)
    canvas.text("THE GAME OF THE GODS", (CENTRE_X, 140), WHITE, size=2, align="centre", shadow=DUSK)
    widgets.draw_panel(canvas, (30, 172, 420, 56), BRONZE)
    line = _CREDITS[min(len(_CREDITS) - 1, int(screen.progress * len(_CREDITS)))]
    canvas.paragraph(line, (CENTRE_X, 183), 390, MARBLE, size=2, align="centre")
    if blink(screen.age, 1.2):
        prompt = context.name_buttons("Press {fire} to join")
        canvas.text(prompt, (CENTRE_X, 236), WHITE, size=2, align="centre", shadow=BLACK)
    _draw_parade(canvas, screen.age, 2)
