"""Draws the stone tablet that shows a question, its four answers and the time left."""

import itertools
from dataclasses import dataclass
from functools import cached_property, lru_cache

from games.kit import font, lettering, system_fonts
from games.kit.actions import DeviceKind
from games.kit.canvas import HEIGHT, WIDTH, Canvas, Place, picture
from games.kit.colours import GREEN, RED, WHITE, Colour, darker, lighter, mix
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.powerplay.flow import layout
from games.powerplay.flow.context import GameContext, ScriptedScreen, Tablet
from games.powerplay.flow.layout import ANSWER_BOXES, CENTRE_X, Box
from games.powerplay.flow.question_screen import QuestionScreen
from games.powerplay.flow.theme import (
    BRONZE,
    CHARCOAL,
    DUSK,
    GOLD,
    MARBLE,
    MIST,
    SEAT_COLOURS,
    STONE,
    SUBJECT_COLOURS,
)
from games.powerplay.questions import CHILD_GRADE, Subject
from games.powerplay.rules.warriors import God
from games.powerplay.view import scenery, sprites, temple

QUESTION_AREA = (452, 60)
ANSWER_AREA = (208, 28)
"""The width and height that are usually available for text, in pixels."""
_HEADER_HEIGHT = 23
_RIM_HEIGHT = 12
_MIN_TOP = 64
"""The tablet grows no higher than this, to leave room for its caption."""
_LINE_HEIGHT: dict[float, int] = {2: 19, MEDIUM: 13, 1: 9}
"""In pixels, by font size."""
_MARK_COLOURS: dict[str, Colour] = {"✓": (24, 132, 66), "×": (178, 36, 44)}
_ANSWER_HINTS = {
    DeviceKind.POINTER: "Click to answer",
    DeviceKind.KEYPAD: "Press 2 4 6 8",
    DeviceKind.KEYBOARD: "Press an arrow",
    DeviceKind.ECS: "Press an arrow",
}
_QUESTIONS_WITH_HINT = 6
_CHIP_PLACES = ((8, 2), (352, 0), (8, 0), (352, 2))
"""By seat, in the corner where its army began: the x, and the answer that it is level with."""


@dataclass(frozen=True)
class WrappedText:
    """Text wrapped into lines, and the font size to draw it in."""

    lines: tuple[str, ...]
    size: float

    @cached_property
    def line_height(self) -> int:
        """Scripts such as Chinese and Thai need more room than the medium pixel font."""
        is_tall = self.size == MEDIUM and not font.covers("".join(self.lines))
        return _LINE_HEIGHT[self.size] + is_tall

    @property
    def height(self) -> int:
        return len(self.lines) * self.line_height


@lru_cache(maxsize=32)
def wrap_to_fit(text: str, area: tuple[int, int], max_height: int = 0) -> WrappedText:
    """Wrap text in the largest font that fits. A smaller font may overflow as far as `max_height`.

    The smallest is a last resort for a wall of capitals, and may still be too tall.
    """
    large = WrappedText(lettering.wrap(text, area[0], 2), 2)
    if large.height > area[1]:
        medium = WrappedText(lettering.wrap(text, area[0], MEDIUM), MEDIUM)
        fits = medium.height <= max(area[1], max_height)
        return medium if fits else WrappedText(lettering.wrap(text, area[0], 1), 1)
    # Use the narrowest width that needs no extra line, so that the lines are of similar length.
    average = lettering.width(text, 2) // len(large.lines)
    words = text.split() if font.covers(text) else system_fonts.words(text)
    widest = max((lettering.width(word, 2) for word in words), default=0)
    for width in range(max(average, widest, area[0] // 2), area[0], 24):
        lines = lettering.wrap(text, width, 2)
        if len(lines) == len(large.lines):
            return WrappedText(lines, 2)
    return large


def answer_fits(text: str) -> bool:
    """Whether an answer fits in its box, in any font."""
    height = layout.answer_boxes([text])[0][3] - 2
    return wrap_to_fit(text, (ANSWER_AREA[0], height)).height <= height


def top_edge(tablet: Tablet) -> int:
    """The top edge of the raised tablet, which grows upwards for long text."""
    answers_top = tablet.answer_boxes[0][1]
    height = max(QUESTION_AREA[1], _wrap_question(tablet.text, answers_top).height + 3)
    return answers_top - height - _HEADER_HEIGHT


def uncovered(canvas: Canvas, context: GameContext) -> Canvas:
    """The part of the canvas that the tablet does not hide, so that no more need be drawn."""
    if context.tablet is None or context.tablet_rise.value < 1:
        return canvas
    return canvas.part((0, 0, WIDTH, top_edge(context.tablet) + _RIM_HEIGHT))


def draw(canvas: Canvas, context: GameContext, screen: ScriptedScreen) -> int:
    """Draw the tablet, if any of it is in view, and return the y of its top edge."""
    tablet, rise = context.tablet, context.tablet_rise.value
    if tablet is None or rise <= 0:
        return HEIGHT
    top, boxes = top_edge(tablet), tablet.answer_boxes
    offset = round((HEIGHT - top) * (1 - rise))
    rim, face = _question_images(tablet.subject, tablet.pack, tablet.grade, tablet.text, top, boxes)
    canvas.blit(rim, (0, top + offset))
    canvas.blit(face, (0, top + offset + _RIM_HEIGHT))
    if tablet.options and not tablet.answers_shown:
        # One a frame, so that the frame which starts the clock has none to render.
        _answer_image(tablet.options[screen.age % 4], "", boxes[0][3])
    colour = RED if tablet.time_left < 0.3 else GOLD if tablet.answers_shown else STONE
    scenery.meter(canvas, (338, top + offset + 7, 128, 10), tablet.time_left, colour)
    for index, (x, y, width, height) in enumerate(boxes):
        text = tablet.options[index] if tablet.answers_shown or tablet.answers_previewed else ""
        canvas.blit(_answer_image(text, _mark(tablet, index), height), (x, y + offset))
        if tablet.judged and len(tablet.seats) > 1:
            seats = [seat for seat, reply in tablet.replies.items() if reply.direction == index]
            for count, seat in enumerate(sorted(seats)):
                at = (x + width - 15 - 12 * (count // 2), y + offset + 2 + 13 * (count % 2))
                canvas.blit(sprites.token(seat, size=10), at)
    if context.match.party:
        for seat in range(len(context.match.sides)):
            x, index = _CHIP_PLACES[seat]
            _draw_chip(canvas, context, tablet, seat, (x, boxes[index][1] + offset))
    elif isinstance(screen, QuestionScreen) and (hint := _hint(context, screen)):
        canvas.rect((8, boxes[2][1] + offset, 120, 29), MARBLE, radius=4)
        lines = wrap_to_fit(hint, (112, 18), 28)
        _draw_text(canvas, lines, (68, boxes[2][1] + offset + 15), CHARCOAL)
    return top + offset


def _hint(context: GameContext, screen: QuestionScreen) -> str:
    """How to end the reading pause and, in a game's first questions, how to answer."""
    if screen.can_end_pause:
        return context.name_buttons("{fire}: I am ready", screen.principals[0])
    is_early = context.match.questions_dealt <= _QUESTIONS_WITH_HINT
    if is_early and screen.human_seats and screen.tablet.answers_shown:
        return _how_to_answer(context, screen.human_seats[0])
    return ""


def _how_to_answer(context: GameContext, seat: int) -> str:
    if (device := context.device_of(seat) or context.last_device) and device.phone:
        return "Tap to answer"
    return _ANSWER_HINTS.get(context.device_kind(seat), "Push to answer")


def _wrap_question(text: str, answers_top: int) -> WrappedText:
    return wrap_to_fit(text, QUESTION_AREA, answers_top - _HEADER_HEIGHT - 3 - _MIN_TOP)


def _mark(tablet: Tablet, index: int) -> str:
    """A tick, a cross, a space for a dimmed answer, or nothing while it can be given."""
    if not tablet.judged:
        return "" if tablet.answers_shown else " "
    chosen = tablet.deciding_reply and tablet.deciding_reply.direction
    return "✓" if index == tablet.correct else "×" if index == chosen else " "


def _draw_chip(canvas: Canvas, context: GameContext, tablet: Tablet, seat: int, at: Place) -> None:
    """One Party player: whether they have answered, and then how they did."""
    side, reply, is_in = context.match.sides[seat], tablet.replies.get(seat), seat in tablet.seats
    if not is_in:
        backed = context.challenge.score.bets.get(seat) if context.challenge else None
        text = "Waits a turn" if backed is None else f"Backs {context.match.sides[backed].name}"
        ink = MIST
    elif tablet.judged and reply and reply.correct:
        points = tablet.points.get(seat, 0)
        text, ink = f"✓ {points} point{'s' * (points > 1)}" if points else "✓ Right", GREEN
    elif tablet.judged:
        text, ink = "× Wrong" if reply else "× Too late", lighter(RED, 0.4)
    elif reply:
        text, ink = "Locked in", WHITE
    else:
        text = context.control_of(seat) if context.must_take_control(seat) else ""
        text, ink = text or ("Thinking…" if side.computer else _how_to_answer(context, seat)), GOLD
    is_locked = reply is not None and not tablet.judged
    canvas.blit(_chip_image(side.god, seat, text, ink, is_in, is_locked), at)


@kept(8)
def _chip_image(
    god: God, seat: int, text: str, ink: Colour, is_in: bool, is_locked: bool
) -> Canvas:
    image, box = picture(120, 29, clear=True), (0, 0, 120, 29)
    colour = mix(SEAT_COLOURS[seat], DUSK, 0 if is_in else 0.6)
    image.rect(box, mix(DUSK, colour, 0.55 if is_locked else 0.1), radius=4)
    sprites.stand(image, sprites.god(god), (15, 28))
    if not is_in:
        image.shade((2, 2, 27, 25), 0.6, DUSK)
    image.rect(box, colour, radius=4, edge=2)
    image.text(god.title(), (30, 3), WHITE if is_in else MIST, size=MEDIUM)
    image.blit(sprites.token(seat, size=9), (105, 3))
    image.text(lettering.shorten(text, 87, MEDIUM), (30, 15), ink, size=MEDIUM)
    return image


@kept()
def blank_stone() -> Canvas:
    """Blank stone, as tall as the screen so that it can be cropped to a tablet of any height."""
    image = picture(WIDTH, HEIGHT, clear=True)
    image.rect((0, 0, WIDTH, HEIGHT + 20), CHARCOAL, radius=12)
    image.rect((1, 1, WIDTH - 2, HEIGHT + 20), lighter(MARBLE, 0.4), radius=11)
    image.rect((3, 3, WIDTH - 4, HEIGHT + 20), darker(STONE, 0.25), radius=10)
    image.rect((3, 3, WIDTH - 7, HEIGHT + 20), mix(MARBLE, STONE, 0.45), radius=9)
    scenery.stone_texture(image, (4, 4, WIDTH - 8, HEIGHT - 4))
    cracks = (
        ((3, 96), (14, 99), (19, 106), (33, 108), (38, 113)),
        ((476, 152), (462, 156), (457, 165), (440, 168), (436, 178)),
    )
    for crack in cracks:
        for start, end in itertools.pairwise(crack):
            image.line((start[0], start[1] + 1), (end[0], end[1] + 1), MARBLE)
            image.line(start, end, darker(STONE, 0.3))
    return image


@kept(2)
def _question_images(
    subject: Subject, pack: str, grade: int, text: str, top: int, boxes: tuple[Box, ...]
) -> tuple[Canvas, Canvas]:
    """The tablet without its answers: the rounded rim, and the rest, which is opaque and quick."""
    image = Canvas(blank_stone().surface.subsurface((0, 0, WIDTH, HEIGHT - top)).copy())
    image.rect((9, 4, WIDTH - 18, 16), darker(SUBJECT_COLOURS[subject], 0.4), radius=4)
    if not pack:
        image.blit(temple.subject_icon(subject, WHITE), (15, 8))
    heading = lettering.shorten(pack, 190, MEDIUM) or subject.heading.upper()
    image.text(heading, (32, 7), WHITE, size=MEDIUM, bold=True)
    level = "FOR A CHILD" if grade == CHILD_GRADE else f"GRADE {grade}"
    image.text("" if pack else level, (330, 7), WHITE, size=MEDIUM, align="right")
    height = boxes[0][1] - top - _HEADER_HEIGHT
    centre = (CENTRE_X, _HEADER_HEIGHT + height // 2)
    _draw_text(image, _wrap_question(text, boxes[0][1]), centre, CHARCOAL)
    for left in (22, 362):
        for box in (boxes[0], boxes[2]):
            scenery.greek_key(image, left, box[1] - top + 13, 96, darker(STONE, 0.14))
    _draw_arrow_cross(image, CENTRE_X, boxes[1][1] - top + boxes[1][3] // 2)
    face = picture(WIDTH, image.height - _RIM_HEIGHT)
    face.blit(image, (0, -_RIM_HEIGHT))
    return image.part((0, 0, WIDTH, _RIM_HEIGHT)), face


def _draw_arrow_cross(image: Canvas, x: int, y: int) -> None:
    for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
        shape = ((0, 2), (8, 2), (8, 6), (14, 0), (8, -6), (8, -2), (0, -2))
        image.polygon([(x + dx * a - dy * b, y + dy * a + dx * b) for a, b in shape], BRONZE)
    image.circle((x + 0.5, y + 0.5), 3, GOLD)


@kept(16)
def _answer_image(text: str, mark: str, height: int) -> Canvas:
    width = ANSWER_BOXES[0][2]
    image = picture(width, height, clear=True)
    fill = _MARK_COLOURS.get(mark, DUSK if text else darker(STONE, 0.12))
    image.rect((0, 1, width, height - 1), lighter(MARBLE, 0.4), radius=5)
    image.rect((0, 0, width, height - 1), darker(fill, 0.35), radius=5)
    image.rect((1, 2, width - 2, height - 3), fill, radius=4)
    wrapped = wrap_to_fit(text, (ANSWER_AREA[0], height - 2))
    colour = mix(DUSK, WHITE, 0.6) if mark == " " else WHITE
    _draw_text(image, wrapped, (width // 2, height // 2 + (wrapped.height < height - 4)), colour)
    if mark.strip():
        image.rect((0, 0, width, height - 1), WHITE, radius=5, edge=1)
        has_room = all(lettering.width(line, wrapped.size) < width - 44 for line in wrapped.lines)
        image.text(mark, (6, 8) if has_room else (3, 2), WHITE, size=2 if has_room else MEDIUM)
    return image


def _draw_text(image: Canvas, wrapped: WrappedText, centre: Place, colour: Colour) -> None:
    top = centre[1] - wrapped.height // 2 + (wrapped.size > 1)
    for row, line in enumerate(wrapped.lines):
        at = (centre[0], top + row * wrapped.line_height)
        image.text(line, at, colour, size=wrapped.size, align="centre")
