"""Fits one player's control card into a box: a side panel, or the space under a vertical screen.

Nothing is left out. When space is short the device's picture goes first, and then the rows take
turns in pages, with the stick, FIRE and BACK on every page if there is room.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from cabinet.ui import controller_art
from games.kit import legend, lettering
from games.kit.actions import DeviceKind
from games.kit.canvas import Canvas, line_pitch
from games.kit.colours import BLACK, GREY, SLATE, WHITE, Colour, lighter, mix
from games.kit.cues import Controls
from games.kit.lettering import MEDIUM

_MARGIN = 3
_HEADER_HEIGHT = 27
_ROW_GAP = 3
_DOTS_HEIGHT = 7
_NAME_GAP = 6
_ART_WIDTH = 80
_MIN_TABLE_WIDTH = 140
"""In less than this, a label goes under its control's name and not in a column beside it."""
_MIN_LARGE_TEXT_WIDTH = 380
_LABEL_INK = mix(GREY, WHITE, 0.8)


class Row(Struct, frozen=True):
    """One control and its wrapped label."""

    name: str
    colour: Colour
    lines: tuple[str, ...]
    indent: int
    """How far right of the name the label starts, or 0 if it is under the name."""
    height: int


class CardLayout(Struct, frozen=True):
    """Where everything on a card goes, in pixels from its top left corner."""

    title: str
    kind: DeviceKind
    controls: Controls
    size: float
    pages: tuple[tuple[Row, ...], ...]
    rows_at: tuple[int, int]
    art_at: tuple[int, int] | None

    @property
    def bottom(self) -> int:
        """The lowest y that any page uses."""
        art = self.art_at[1] + controller_art.device_height(self.kind) if self.art_at else 0
        return max(art, self.rows_at[1] + max(map(_height, self.pages)))


def control_rows(kind: DeviceKind, controls: Controls) -> Iterator[tuple[str, Colour, str]]:
    """Return the name, colour and label of each control that does something on this device."""
    names, clicks = legend.names(kind), kind is DeviceKind.POINTER
    keys = {key.upper(): label for key, label in controls.keys.items()} if kind.types else {}
    # A keypad steers with 2 4 6 8, unless the game uses those digits itself.
    steers = not clicks and not (kind is DeviceKind.KEYPAD and 2 in controls.digits)
    fire = (clicks and controls.point) or controls.fire
    rows = [
        (names.steer, controller_art.STEER, controls.steer if steers else ""),
        (names.fire, controller_art.FIRE, keys.pop(names.fire, fire)),
        (names.back, controller_art.BACK, keys.pop(names.back, controls.back)),
    ]
    if kind not in (DeviceKind.STICK, DeviceKind.POINTER):
        # A letter is easier to remember than a number that does the same.
        labels = list(controls.digits.values())
        digits = {
            n: label
            for n, label in controls.digits.items()
            if labels.count(label) > 1 or label not in keys.values()
        }
        for label, run in groupby(sorted(digits), key=digits.__getitem__):
            numbers = list(run)
            is_range = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
            name = f"{numbers[0]}-{numbers[-1]}" if is_range else " ".join(map(str, numbers))
            rows.append((name, controller_art.DIGIT, label))
    rows += [(key, controller_art.DIGIT, label) for key, label in keys.items()]
    return (row for row in rows if row[2])


def lay_out(
    player: int, kind: DeviceKind, controls: Controls, width: int, height: int
) -> CardLayout:
    """Arrange a card. `player` is 0 on the cabinet's own screens, which cannot be paused."""
    entries = list(control_rows(kind, controls))
    pause = legend.names(kind).pause
    if player and not any(label == "Pause" or name == pause for name, _, label in entries):
        after_main = sum(colour in controller_art.MAIN_COLOURS for _, colour, _ in entries)
        entries.insert(after_main, (pause, controller_art.PAUSE, "Pause"))
    room, art_height = height - _HEADER_HEIGHT, controller_art.device_height(kind) + 7
    left, top, art_at = _MARGIN, _HEADER_HEIGHT, None
    if width >= _ART_WIDTH + _MIN_TABLE_WIDTH + 2 * _MARGIN and art_height <= room:
        left, art_at = left + _ART_WIDTH + _MARGIN, (_MARGIN, top + 1)
    elif width > _ART_WIDTH:
        left += 2 * _MARGIN
    text_width = width - left - _MARGIN
    is_large = width >= _MIN_LARGE_TEXT_WIDTH and _height(_rows(entries, text_width, 2, 4)) <= room
    size = 2 if is_large else MEDIUM
    for max_lines in (4, 2, 1):
        rows = _rows(entries, text_width, size, max_lines)
        main = [row for row in rows if row.colour in controller_art.MAIN_COLOURS]
        needed = _height(main) + (_DOTS_HEIGHT if len(main) < len(rows) else 0)
        if max(needed, *(row.height + _DOTS_HEIGHT for row in rows), 0) <= room:
            break
    if art_at is None and _height(rows) + art_height <= room:
        art_at, top = ((width - _ART_WIDTH) // 2, top + 1), top + art_height
    title = controls.title or (f"Player {player}" if player else "Controls")
    pages = _pages(main, rows[len(main) :], room)
    return CardLayout(title.upper(), kind, controls, size, pages, (left, top), art_at)


def draw_card(canvas: Canvas, card: CardLayout, page: int) -> None:
    """Draw one page of a card on a canvas of the size that it was laid out for."""
    room, colour = canvas.width - 2 * _MARGIN, card.controls.colour
    canvas.rect((_MARGIN, 6, room, 18), colour, radius=4)
    bold = lettering.width(card.title, MEDIUM, True) <= room - 4
    title = lettering.shorten(card.title, room - 2, MEDIUM)
    ink = BLACK if sum(colour) > 200 else WHITE
    canvas.text(title, (canvas.width // 2, 10), ink, size=MEDIUM, align="centre", bold=bold)
    if card.art_at:
        art = canvas.part((card.art_at[0], 0, _ART_WIDTH, canvas.height))
        controller_art.draw_device(art, card.kind, card.controls, card.art_at[1])
    (left, y), size, gap = card.rows_at, card.size, _NAME_GAP * int(card.size)
    for row in card.pages[page]:
        ink = lighter(row.colour, 0.2)
        name_room = row.indent - gap if row.indent else canvas.width - left
        bold = lettering.width(row.name, size, True) <= name_room
        x = left + name_room - lettering.width(row.name, size, bold) if row.indent else left
        canvas.text(row.name, (x, y + _ROW_GAP), ink, size=size, bold=bold)
        for number, line in enumerate(row.lines, 0 if row.indent else 1):
            at = (left + row.indent, y + _ROW_GAP + number * line_pitch(size))
            canvas.text(line, at, _LABEL_INK, size=size)
        y += row.height
    if (count := len(card.pages)) > 1:
        pitch = min(9, room // count)
        for number in range(count):
            at = (canvas.width // 2 + (2 * number - count + 1) * pitch // 2, canvas.height - 3)
            canvas.circle(at, 3 if number == page else 2, WHITE if number == page else SLATE)


def _rows(
    entries: list[tuple[str, Colour, str]], width: int, size: float, max_lines: int
) -> list[Row]:
    widest_name = max((lettering.width(name, size, True) for name, _, _ in entries), default=0)
    rows, gap = [], _NAME_GAP * int(size)
    for name, colour, label in entries:
        if width >= _MIN_TABLE_WIDTH:
            indent = min(widest_name + gap, width * 11 // 20)
        else:
            indent = lettering.width(name, size, True) + gap
            if colour != controller_art.DIGIT or indent + lettering.width(label, size) > width:
                indent = 0
        lines = lettering.wrap(label, width - indent, size)
        last = lettering.shorten(" ".join(lines[max_lines - 1 :]), width - indent, size)
        lines = (*lines[: max_lines - 1], last) if last else lines
        height = (len(lines) + (not indent)) * line_pitch(size) + _ROW_GAP
        shown = lettering.shorten(name, indent - gap if indent else width, size)
        rows.append(Row(shown, colour, lines, indent, height))
    return rows


def _pages(main: list[Row], others: list[Row], room: int) -> tuple[tuple[Row, ...], ...]:
    if _height(main + others) <= room:
        return (tuple(main + others),)
    room -= _DOTS_HEIGHT
    tallest = max((row.height for row in others), default=0)
    repeated, waiting = (main, others) if _height(main) + tallest <= room else ([], main + others)
    pages = [[*repeated, waiting[0]]]
    for row in waiting[1:]:
        if _height(pages[-1]) + row.height > room:
            pages.append([*repeated])
        pages[-1].append(row)
    return tuple(map(tuple, pages))


def _height(rows: Iterable[Row]) -> int:
    return sum(row.height for row in rows)
