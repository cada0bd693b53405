"""Draws the illustrations of the how-to-play pages, each on a canvas of 200 x 230."""

import math

from games.kit.canvas import Canvas
from games.kit.colours import WHITE, darker, lighter
from games.kit.lettering import MEDIUM
from games.powerplay.flow import theme
from games.powerplay.questions import Subject
from games.powerplay.rules.challenge import Site
from games.powerplay.rules.warriors import FAMILIES, GRADES, God, warrior
from games.powerplay.view import scenery, sprites, temple
from games.powerplay.view.sites import PIVOT, site_backdrop


def draw_subjects(canvas: Canvas, tick: int) -> None:
    """The colour and icon of each kind of square."""
    rows = [(subject.heading, theme.SUBJECT_COLOURS[subject], subject) for subject in Subject]
    for row, (name, colour, subject) in enumerate([*rows, ("Teleport: any subject", WHITE, None)]):
        y = 12 + 43 * row
        canvas.rect((6, y + 3, 48, 34), darker(colour, 0.45), radius=3)
        canvas.rect((6, y, 48, 33), colour, radius=3)
        if subject is None:
            canvas.ellipse((15, y + 9, 30, 15), (96, 84, 230), edge=2)
        else:
            icon = temple.subject_icon(subject, lighter(colour, 0.7), 2)
            canvas.blit(icon, (30, y + 16), centred=True)
        canvas.paragraph(name, (62, y), 136, WHITE, size=2)


def draw_answering(canvas: Canvas, tick: int) -> None:
    """A question, and a stick being pushed towards its answer."""
    canvas.rect((2, 24, 196, 180), theme.MARBLE, radius=10)
    scenery.stone_texture(canvas, (6, 28, 188, 172))
    scenery.meter(canvas, (8, 8, 184, 8), 1 - min(tick % 150, 70) / 200, theme.GOLD)
    question = "How many eyes has a Cyclops?"
    canvas.paragraph(question, (100, 38), 180, theme.CHARCOAL, size=2, align="centre")
    pushed = tick % 150 > 70
    for text, x, y in (("Two", 64, 94), ("One", 120, 128), ("Six", 64, 162), ("Ten", 8, 128)):
        colour = (24, 132, 66) if pushed and text == "One" else theme.DUSK
        canvas.rect((x, y, 72, 28), colour, radius=5)
        canvas.text(text, (x + 36, y + 7), WHITE, size=2, align="centre")
    if pushed:
        canvas.text("+7 wisdom", (100, 210), theme.GOLD, size=2, align="centre")
    canvas.circle((100, 142), 12, theme.CHARCOAL)
    canvas.circle((100 + 8 * pushed, 142), 8, (226, 52, 52))


def draw_grades(canvas: Canvas, tick: int) -> None:
    """The four grades of each family in turn."""
    family = FAMILIES[tick // 180 % len(FAMILIES)]
    for grade in GRADES:
        y = 228 - 56 * (grade - 1)
        sprites.stand(canvas, sprites.on_base(family, grade, 0), (30, y))
        canvas.text(warrior(family, grade).name, (58, y - 36), WHITE, size=2)
        strength = warrior(family, grade).strength
        canvas.text(f"Grade {grade}, strength {strength}", (58, y - 17), theme.MIST, size=MEDIUM)


def draw_challenge(canvas: Canvas, tick: int) -> None:
    """Two warriors on a see-saw."""
    tilt = 18 * math.sin(tick / 40)
    canvas.blit(site_backdrop(Site.CRAGS), (100 - PIVOT[0], 150 - PIVOT[1]))
    canvas.line((6, 150 + tilt * 1.5), (194, 150 - tilt * 1.5), theme.BRONZE, 7)
    canvas.circle((100, 150), 6, theme.GOLD)
    for seat, (family, side) in enumerate(((God.APOLLO, -1), (God.HECATE, 1))):
        x, y = 100 + 62 * side, 146 - side * tilt
        canvas.rect((x - 24, y - 3, 48, 7), theme.SEAT_COLOURS[seat], radius=3)
        sprites.stand(canvas, sprites.warrior(family, 4, 2, side > 0), (x, y))


def draw_party(canvas: Canvas, tick: int) -> None:
    """Four gods lock in their answers, and then see their points."""
    outcomes = (("× Wrong", 50), ("✓ +9 Steal!", 20), ("✓ +4", 70), ("✓ +3", 95))
    for seat, (outcome, answer_tick) in enumerate(outcomes):
        top, age, colour = 6 + 56 * seat, tick % 300, theme.SEAT_COLOURS[seat]
        canvas.rect((2, top, 196, 50), darker(colour, 0.7), radius=6)
        canvas.rect((2, top, 196, 50), colour, radius=6, edge=2)
        sprites.stand(canvas, sprites.god(FAMILIES[seat], 2), (32, top + 49))
        text = outcome if age > 130 else "Locked in" if age > answer_tick else "…"
        canvas.text(text, (66, top + 18), WHITE, size=2)
