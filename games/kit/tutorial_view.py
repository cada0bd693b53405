"""Draws a tutorial's banner, its pointer, and the offer to a first-time player."""

from games.kit import legend, lettering, widgets
from games.kit.actions import DeviceKind
from games.kit.canvas import WIDTH, Box, Canvas, Place, line_pitch
from games.kit.colours import AMBER, BLACK, GREEN, GREY, RED, WHITE, Colour, lighter
from games.kit.easing import pulse
from games.kit.lettering import MEDIUM
from games.kit.tutorial import Phase, Tutorial, TutorialOffer

BANNER: Box = (4, 2, WIDTH - 8, 44)
"""Where the banner goes by default. It holds two lines; each 13 pixels more holds another."""

_PROGRESS_WIDTH = 70


def draw_banner(canvas: Canvas, tutorial: Tutorial, kind: DeviceKind, box: Box = BANNER) -> None:
    """Draw the instruction or reply, with a dot for each lesson.

    `kind` names the buttons: pass `host.surroundings.in_hand()`.
    """
    x, y, width, height = box
    count = len(tutorial.exercises)
    accent, heading = {
        Phase.RIGHT: (GREEN, "✓ Right"),
        Phase.WRONG: (lighter(RED, 0.2), "Try again"),
    }.get(tutorial.phase, (AMBER, f"{tutorial.index + 1} of {count}"))
    widgets.draw_panel(canvas, box, accent)
    middle_x, middle_y = x + 6 + _PROGRESS_WIDTH / 2, y + height / 2
    canvas.text(heading, (middle_x, middle_y - 12), accent, size=MEDIUM, align="centre")
    spacing = min(11, (_PROGRESS_WIDTH - 4) // count)
    passed = tutorial.index + (tutorial.phase is Phase.RIGHT)
    for number in range(count):
        place = (middle_x + (number - (count - 1) / 2) * spacing, middle_y + 9)
        colour = GREEN if number < passed else accent if number == tutorial.index else GREY
        canvas.circle(place, 4, colour, edge=0 if number < passed else 1)
    left = x + _PROGRESS_WIDTH + 12
    room = int(x + width - left - 8)
    text = legend.worded(tutorial.text, kind)
    text_height = len(lettering.wrap(text, room, MEDIUM)) * line_pitch(MEDIUM) - 2
    canvas.paragraph(text, (left, middle_y - text_height // 2), room, WHITE, size=MEDIUM)


def draw_arrow(canvas: Canvas, tip: Place, tick: int, colour: Colour = AMBER) -> None:
    """Draw a bobbing arrow that points down at `tip`, as for an `Exercise.marks` square."""
    x, y = tip[0], tip[1] - round(4 * pulse(tick, 0.8))
    shape = ((0, 0), (9, -9), (4, -9), (4, -17), (-4, -17), (-4, -9), (-9, -9))
    corners = [(x + dx, y + dy) for dx, dy in shape]
    canvas.polygon(corners, colour)
    canvas.polygon(corners, BLACK, edge=1)


def draw_offer(canvas: Canvas, offer: TutorialOffer, accent: Colour = AMBER) -> None:
    """Draw a `TutorialOffer` over the screen below it."""
    widgets.draw_dialog(canvas, "Your first game?", offer.menu, accent)
