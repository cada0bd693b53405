"""Draws rivals: portraits, the card for a side panel, stars, and the ladder screen."""

import math
from collections.abc import Sequence

import pygame

from games.kit import lettering, widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, Place, line_pitch, picture
from games.kit.colours import (
    AMBER,
    BLACK,
    GREY,
    INK,
    NIGHT,
    RED,
    SLATE,
    WHITE,
    Colour,
    darker,
    lighter,
    mix,
)
from games.kit.easing import arc, progress, pulse
from games.kit.keeping import kept
from games.kit.ladder_screen import LadderScreen
from games.kit.lettering import MEDIUM
from games.kit.portraits import SIZE, Mood, Portrait
from games.kit.preparation import checkpoint
from games.kit.rivals import MAX_STARS, Rival, RivalCard, is_blinking

_NOTE_INK = mix(GREY, WHITE, 0.5)
_STRIPE_PITCH = 24
_TILE_WIDTH = 4 * _STRIPE_PITCH
_TITLE = "CHOOSE YOUR RIVAL"
_SHADOW_TINT: Colour = (40, 16, 70)


@kept(48)
def portrait_picture(
    rival: Rival, mood: Mood = Mood.NEUTRAL, scale: int = 2, blinking: bool = False
) -> Canvas:
    """A cached picture of a rival's face on a transparent ground, 24 x `scale` pixels square."""
    image, colours = Canvas(_head(rival.portrait).surface.copy()), rival.portrait.colours
    for place, ink in rival.portrait.features(mood, blinking).items():
        image.surface.set_at(place, colours[ink])
    return image.scaled(SIZE * scale, SIZE * scale)


def draw_portrait(canvas: Canvas, card: RivalCard, at: Place, scale: int = 2) -> None:
    """Draw a face in a frame of the rival's colour, 24 x `scale` + 4 pixels square, from `at`."""
    canvas.blit(_framed(card.rival, card.mood, scale, card.blinking), at)


def draw_rival_card(canvas: Canvas, card: RivalCard) -> None:
    """Draw the name, the face and a speech bubble down a side panel 80 pixels wide.

    It takes up to 200 pixels from the top, and leaves the background showing.
    """
    rival = card.rival
    canvas.rect((4, 6, 72, 18), rival.colour, radius=4)
    name = lettering.shorten(rival.name.upper(), 60, MEDIUM)
    canvas.text(name, (40, 10), NIGHT, size=MEDIUM, align="centre", bold=True)
    draw_portrait(canvas, card, (2, 28), 3)
    if card.line:
        canvas.polygon(((33, 114), (40, 107), (47, 114)), WHITE)
        _draw_bubble(canvas, card.line, (2, 114), 76, max_lines=6)


def draw_rival_badge(canvas: Canvas, card: RivalCard, at: Place, width: int = 52) -> None:
    """Draw a small card inside a game's own canvas, for screens that have no side panels.

    It is 52 pixels high. A `width` of 140 or more adds the name and the saying beside the face.
    """
    x, y = at
    draw_portrait(canvas, card, at)
    if width >= 140:
        canvas.text(card.rival.name, (x + 60, y + 1), card.rival.colour, size=MEDIUM, shadow=BLACK)
        if card.line:
            canvas.polygon(((x + 60, y + 24), (x + 54, y + 29), (x + 60, y + 34)), WHITE)
            _draw_bubble(canvas, card.line, (x + 60, y + 16), width - 60, max_lines=2)


def draw_stars(canvas: Canvas, stars: int, centre: Place, radius: int = 7) -> None:
    """Draw a row of three stars: `stars` of them solid gold, and the others hollow."""
    for number in range(MAX_STARS):
        place = (centre[0] + (number - 1) * (2 * radius + 2), centre[1])
        canvas.blit(_star(radius, number < stars), place, centred=True)


def draw_ladder(canvas: Canvas, screen: LadderScreen, title: str = _TITLE) -> None:
    """Draw a `LadderScreen` over the whole canvas."""
    for left in range(0, WIDTH, _TILE_WIDTH):
        canvas.blit(_backdrop_tile(), (left, 0))
    canvas.blit(_heading(title), (WIDTH / 2, 24), centred=True)
    _draw_selected_rival(canvas, screen)
    for index in range(len(screen.ladder.rivals)):
        _draw_tile(canvas, screen, index)
    for index, button in enumerate(screen.buttons):
        box, selected = screen.button_box(index), index == screen.button
        canvas.rect(box, mix(NIGHT, AMBER, 0.3) if selected else INK, radius=5)
        canvas.rect(box, AMBER if selected else SLATE, radius=5, edge=1 + selected)
        ink = GREY if button.refusal else WHITE
        canvas.text(
            button.label,
            (box[0] + box[2] / 2, box[1] + 7),
            ink,
            size=MEDIUM,
            align="centre",
            bold=True,
        )
    note, ink = screen.star_rule, _NOTE_INK
    if screen.button is not None:
        button = screen.buttons[screen.button]
        note, ink = (button.refusal, lighter(RED, 0.3)) if button.refusal else (button.note, ink)
    canvas.text(note, (WIDTH / 2, 341), ink, size=MEDIUM, align="centre")


def prepare_ladder(rivals: Sequence[Rival], title: str = _TITLE) -> None:
    """Paint the slow pictures of a ladder screen. Call it from `Cartridge.prepare`."""
    _backdrop_tile()
    _heading(title)
    for rival in rivals:
        _framed(rival, Mood.NEUTRAL, 2, False)
    for rival in rivals[:1]:
        _draw_introduction(picture(WIDTH, 200), rival)


def _heading(title: str) -> Canvas:
    return widgets.title(title, WHITE, AMBER, size=3, depth=2)


def _draw_selected_rival(canvas: Canvas, screen: LadderScreen) -> None:
    rival, age = screen.rival, screen.selection_age
    _draw_introduction(canvas, rival)
    mood = Mood.PLEASED if age < 30 else Mood.NEUTRAL
    face = portrait_picture(rival, mood, 5, is_blinking(age))
    canvas.blit(face, (26, 62 - 8 * arc(progress(age, 16)) - 2 * pulse(age, 2)))
    draw_stars(canvas, screen.ladder.stars(screen.store, rival), (420, 72), 10)
    rank = f"Rival {screen.index + 1} of {len(screen.ladder.rivals)}"
    if rival == screen.ladder.next_rival(screen.store):
        rank += ": your next match"
    canvas.text(rank, (164, 94), AMBER, size=MEDIUM)


def _draw_introduction(canvas: Canvas, rival: Rival) -> None:
    widgets.draw_panel(canvas, (12, 48, 456, 144), rival.colour)
    canvas.glow((86, 120), 68, darker(rival.colour, 0.35))
    canvas.text(rival.name, (164, 62), lighter(rival.colour, 0.2), size=3, bold=True, shadow=BLACK)
    canvas.paragraph(rival.style, (164, 114), 292, WHITE, size=MEDIUM)
    if line := rival.line(Mood.NEUTRAL):
        canvas.polygon(((164, 160), (155, 162), (164, 171)), WHITE)
        width = min(292, lettering.width(line, MEDIUM) + 20)
        _draw_bubble(canvas, line, (164, 155), width, max_lines=1)


def _draw_tile(canvas: Canvas, screen: LadderScreen, index: int) -> None:
    rival = screen.ladder.rivals[index]
    x, y, width, height = box = screen.rival_box(index)
    stars = screen.ladder.stars(screen.store, rival)
    canvas.rect((x, y, width, 302 - y), mix(INK, rival.colour, 0.12), radius=5)
    draw_portrait(canvas, RivalCard(rival), (x + 1, y + 1))
    draw_stars(canvas, stars, (x + width / 2, y + height - 9))
    if index == screen.index and screen.button is None:
        ring = (box[0] - 2, box[1] - 2, width + 4, height + 4)
        canvas.rect(ring, mix(AMBER, WHITE, pulse(screen.age)), radius=7, edge=3)
    else:
        canvas.shade((x + 1, y + 1, 52, 52), 0.25)


def _draw_bubble(canvas: Canvas, text: str, at: Place, width: int, max_lines: int) -> None:
    lines = list(lettering.wrap(text, width - 6, MEDIUM))
    if len(lines) > max_lines:
        rest = " ".join(lines[max_lines - 1 :])
        lines[max_lines - 1 :] = [lettering.shorten(rest, width - 6, MEDIUM)]
    pitch = line_pitch(MEDIUM)
    canvas.rect((*at, width, len(lines) * pitch + 9), WHITE, radius=5)
    for row, line in enumerate(lines):
        place = (at[0] + width / 2, at[1] + 5 + row * pitch)
        canvas.text(line, place, NIGHT, size=MEDIUM, align="centre")


@kept(32, shared=True)
def _head(portrait: Portrait) -> Canvas:
    """The outlined and shaded head, which every mood shares."""
    checkpoint(needs_ms=3)
    colours, width = portrait.colours, SIZE + 2
    # Plain, lit and shaded. The outline's colour is always plain.
    tones = {
        ink: [
            bytes((*c, 255)) for c in (plain, lighter(plain, 0.35), mix(plain, _SHADOW_TINT, 0.28))
        ]
        for ink, plain in colours.items()
    } | {"#": [bytes((*colours["#"], 255))] * 3}
    inks = "." * width + "".join(row + ".." for row in portrait.rows) + "." * width
    pixels = []
    for at in range(width, width + SIZE * width):
        right, above, below = inks[at + 1], inks[at - width], inks[at + width]
        if inks[at] != ".":
            is_shaded = "." in (right, inks[at + 2], below)
            pixels.append(tones[inks[at]][2 if is_shaded else above == "."])
        elif inks[at - 1] == right == above == below == ".":
            pixels.append(bytes(4))
        else:
            pixels.append(tones["#"][0])
    image = picture(SIZE, SIZE, clear=True)
    image.surface.blit(pygame.image.frombytes(b"".join(pixels), (width, SIZE), "RGBA"), (0, 0))
    return image


@kept(24)
def _framed(rival: Rival, mood: Mood, scale: int, blinking: bool) -> Canvas:
    side = SIZE * scale + 4
    image = picture(side, side, clear=True)
    top, bottom = mix(NIGHT, rival.colour, 0.2), mix(INK, rival.colour, 0.5)
    image.gradient((2, 2, side - 4, side - 4), top, bottom)
    image.blit(portrait_picture(rival, mood, scale, blinking), (2, 2))
    image.rect((0, 0, side, side), rival.colour, radius=5, edge=2)
    return image


@kept(8)
def _star(radius: int, earned: bool) -> Canvas:
    image = picture(2 * radius + 3, 2 * radius + 3, clear=True)
    corners = []
    for point in range(10):
        reach, angle = radius * (0.45 if point % 2 else 1), math.tau * point / 10
        x, y = radius + 1 + reach * math.sin(angle), radius + 1 - reach * math.cos(angle)
        corners.append((round(x), round(y)))
    image.polygon(corners, AMBER if earned else NIGHT)
    image.polygon(corners, lighter(AMBER) if earned else mix(SLATE, GREY, 0.4), edge=1)
    return image


@kept()
def _backdrop_tile() -> Canvas:
    image = picture(_TILE_WIDTH, HEIGHT)
    image.gradient((0, 0, _TILE_WIDTH, HEIGHT), mix(INK, SLATE, 0.25), NIGHT)
    for left in range(-HEIGHT, _TILE_WIDTH, _STRIPE_PITCH):
        image.line((left, HEIGHT), (left + HEIGHT, 0), INK)
    return image
