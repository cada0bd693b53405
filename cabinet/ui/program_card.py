"""The card before a program starts: its controls on the cabinet's devices, and how to leave."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cabinet.programs.chords import HOLD_SECONDS, functions_of
from cabinet.programs.guide import ControlGuide
from cabinet.programs.status import ProgramStatus
from cabinet.ui import program_art
from cabinet.ui.program_poster import ProgramListing, draw_name_when_ready
from drivers import controls
from drivers.bridge.managed_layout import KEYBOARD, KEYPAD, STICK, route_to_pads
from drivers.events import InputKind, InputState
from games.kit import lettering
from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import AMBER, BLACK, GREY, SLATE, WHITE, Colour
from games.kit.lettering import MEDIUM
from games.kit.widgets import draw_panel

_DEVICE_NAMES = {
    InputKind.SWITCHES: "button",
    InputKind.JOYSTICK: "stick at rest",
    InputKind.INTELLIVISION: "hand controller",
    InputKind.KEYPAD: "keypad",
    InputKind.ECS: "keyboard",
    InputKind.KEYBOARD: "keyboard",
    InputKind.POINTER: "mouse",
}
_PAGE_TITLES = {
    InputKind.JOYSTICK: "STICK",
    InputKind.INTELLIVISION: "HAND CONTROLLER",
    InputKind.ECS: "ECS KEYBOARD",
    InputKind.KEYBOARD: "KEYBOARD",
}
_KEYBOARDS = (InputKind.ECS, InputKind.KEYBOARD)
_CONTROL_NAMES = {
    **{"lower_left": "LEFT", "lower_right": "RIGHT", "key_clear": "CLEAR", "key_enter": "ENTER"},
    **{"difficulty_left": "DIFF L", "difficulty_right": "DIFF R"},
    **dict.fromkeys(controls.STARTS, "START"),
}
_CONSOLE_ORDER = (*controls.STARTS, "select", "reset", *controls.TOGGLES)
_PC = "pc"
_EXIT_ROW_HEIGHT = 28
_ROW_HEIGHT = 20
_ROWS_IN_COLUMN = 7
_PANEL = (10, 58, WIDTH - 20, 180)


class Row(NamedTuple):
    """A control's name and colour, and what it does."""

    name: str
    colour: Colour
    label: str


@dataclass(frozen=True)
class CardPage:
    """The program's controls on one kind of device."""

    kind: InputKind
    present: frozenset[str]
    uses: tuple[tuple[str, str], ...]
    """Each control that the program uses, with its key in the labels."""
    rows: tuple[Row, ...]
    exits: tuple[Row, ...]


def card_pages(
    status: ProgramStatus, guide: ControlGuide, first: str | None, price: int
) -> list[CardPage]:
    """One page for the device that chose the game, and one for each other kind of controller."""
    if status.windowed:
        return [_window_page(guide, status.program.takes_coins)]
    names: dict[InputKind, str] = {}
    for name in sorted(guide.functions, key=lambda name: name != first):
        if (kind := guide.inputs[name].kind) in _PAGE_TITLES:
            names.setdefault(kind, name)
    # A keyboard that is merely plugged in is not worth a player's wait.
    shown = [name for kind, name in names.items() if kind not in _KEYBOARDS or name == first]
    coins = tuple(_coin_rows(guide, price)) if status.program.takes_coins else ()
    return [_page(guide, name, coins) for name in shown or names.values()]


def _page(guide: ControlGuide, name: str, coin_rows: tuple[Row, ...]) -> CardPage:
    kind, present = guide.inputs[name].kind, guide.functions[name]
    uses = {
        function: use
        for function in (*controls.CONTROLS[kind], *_CONSOLE_ORDER)
        if function in present and (use := guide.use_of(name, function))
    }
    if kind in _KEYBOARDS and "space" in uses and uses["space"] == uses.get("z") != KEYBOARD:
        del uses["z"]
    rows: dict[str, Row] = {}
    for function, use in uses.items():
        rows.setdefault(use, _row(kind, function, use, guide.labels[use]))
    rows = {use: rows[use] for use in guide.labels if use in rows}
    # What this device lacks may be on the console, a keypad or a keyboard.
    for other, functions in guide.functions.items():
        other_kind = guide.inputs[other].kind
        shared = {InputKind.SWITCHES: _CONSOLE_ORDER, InputKind.KEYPAD: controls.KEYPAD}
        for function in shared.get(other_kind, ("a",) if KEYBOARD in guide.labels else ()):
            if function in functions and (use := guide.use_of(other, function)):
                rows.setdefault(use, _row(other_kind, function, use, guide.labels[use]))
    if coin_rows:
        rows.pop("select", None)
    # A button that only stands in for a switch is left out where the switch exists.
    labels = {row.label for use, row in rows.items() if not use.startswith("button")}
    rows = {
        u: row for u, row in rows.items() if not (u.startswith("button") and row.label in labels)
    }
    uses = {function: use for function, use in uses.items() if use in rows}
    return CardPage(
        kind, present, tuple(uses.items()), (*rows.values(), *coin_rows), _exits(guide, kind)
    )


def _row(kind: InputKind, function: str, use: str, label: str) -> Row:
    steering = {InputKind.JOYSTICK: "STICK", InputKind.INTELLIVISION: "DISC"}.get(kind, "ARROWS")
    own_name = function.removeprefix("button").removeprefix("key_").upper()
    name = {STICK: steering, KEYPAD: "KEYPAD", KEYBOARD: "KEYS"}.get(use)
    colour = program_art.colour_of(use)
    return Row(name or _CONTROL_NAMES.get(function, own_name), colour, label)


def _coin_rows(guide: ControlGuide, price: int) -> Iterator[Row]:
    functions = frozenset().union(*guide.functions.values())
    if not functions.isdisjoint(controls.COINS):
        yield Row("COIN", AMBER, "Continue")
    name = "SELECT" if "select" in functions else "START+UP"
    yield Row(name, AMBER, "Use a credit" if price else "Add a coin")


def _exits(guide: ControlGuide, kind: InputKind) -> tuple[Row, ...]:
    """The two handiest ways to leave."""
    chords = [chord for _, chord in guide.chords]  # any START comes first
    if kind is not InputKind.JOYSTICK:
        chords.sort(key=lambda chord: chord.kind is not kind)
    holds = dict.fromkeys(Row(c.name, AMBER, f"hold {HOLD_SECONDS} seconds") for c in chords)
    return (*[Row("EXIT", AMBER, "press")] * guide.has_exit_switch, *holds)[:2]


def _window_page(guide: ControlGuide, takes_coins: bool) -> CardPage:
    """Under `cabinet play`, the program reads the PC's own keys."""
    inputs = {_PC: InputState(InputKind.KEYBOARD)}
    labels = {use: label for use, label in guide.labels.items() if use != KEYBOARD}
    pc = ControlGuide(inputs, functions_of(inputs, {}), route_to_pads(inputs, labels), labels)
    page = _page(pc, _PC, ())
    keypad = [Row("0-9", program_art.colour_of(KEYPAD), "Keypad")] * (KEYPAD in labels)
    coin = [Row("SHIFT", program_art.colour_of("select"), "Coin")] * ("select" not in labels)
    rows = (*page.rows, *keypad, *coin * takes_coins)
    return replace(page, rows=rows, exits=(Row("ESC", AMBER, "in the game's own window"),))


def draw_card(canvas: Canvas, name: str, page: CardPage, age_ticks: int, page_ticks: int) -> None:
    """Its parts appear over a few frames, so that no one frame has much new to draw."""
    colour, (left, top, width, height) = ProgramListing(name).colour, _PANEL
    if age_ticks >= 1:
        draw_name_when_ready(name, canvas, (20, 5, WIDTH - 40, top - 10))
    draw_panel(canvas, _PANEL, colour)
    draw_panel(canvas, (left, top + height + 8, width, 52), SLATE)
    rows = page.rows[: 2 * _ROWS_IN_COLUMN]
    columns = 1 if len(rows) <= _ROWS_IN_COLUMN else 2
    art_width = 222 if columns == 1 else 120
    if page_ticks >= 2:
        canvas.text(_PAGE_TITLES[page.kind], (left + 12, top + 11), GREY, size=MEDIUM, bold=True)
        art = program_art.device_picture(page.kind, page.present, page.uses, large=columns == 1)
        canvas.blit(art, (left + 4 + art_width // 2, top + 14 + height // 2), centred=True)
    per_column, column_width = -(-len(rows) // columns), (width - art_width - 12) // columns
    pitch, size = (_ROW_HEIGHT + 3, 2) if columns == 1 else (_ROW_HEIGHT, MEDIUM)
    rows_top = top + (height - per_column * pitch) // 2 + (3 if columns == 1 else 10)
    for index, row in enumerate(rows[: max(0, page_ticks - 3)]):
        column, place = divmod(index, per_column)
        chip_width = _chip_width(rows[column * per_column : (column + 1) * per_column])
        at = (left + art_width + 8 + column * column_width, rows_top + place * pitch)
        _draw_row(canvas, row, at, chip_width, column_width, size)
    if age_ticks >= 3:
        _draw_exits(canvas, page.exits, top + height + 8)


def _draw_exits(canvas: Canvas, exits: tuple[Row, ...], top: int) -> None:
    canvas.text("To leave", (28, top + 19), WHITE, size=2)
    rows = exits or (Row("QUIT", AMBER, "from the program's own menu"),)
    for index, row in enumerate(rows):
        y = top + 27 - 10 * len(rows) + 20 * index
        _draw_row(canvas, row, (156, y), _chip_width(rows), 304, MEDIUM)


def _chip_width(rows: tuple[Row, ...]) -> int:
    return max(lettering.width(row.name, MEDIUM, True) for row in rows) + 8


def _draw_row(
    canvas: Canvas, row: Row, at: tuple[int, int], chip_width: int, width: int, size: float
) -> None:
    x, y = at
    canvas.rect((x, y, chip_width, 17), row.colour, radius=4)
    canvas.text(
        row.name, (x + chip_width // 2, y + 3), BLACK, size=MEDIUM, align="centre", bold=True
    )
    label = lettering.shorten(row.label, width - chip_width - 10, size)
    canvas.text(label, (x + chip_width + 6, y + 8 - lettering.capital_height(size) // 2), size=size)


def draw_exit_card(canvas: Canvas, name: str, guide: ControlGuide) -> None:
    """For a program whose controls are not known: every way to leave it."""
    rows = list(dict.fromkeys((c.name, _DEVICE_NAMES[c.kind]) for _, c in guide.chords))
    height = 70 + _EXIT_ROW_HEIGHT * len(rows)
    top = min(296 - height, 196 - height // 2)
    draw_name_when_ready(name, canvas, (20, 4, WIDTH - 40, top - 8))
    draw_panel(canvas, (30, top, 420, height), ProgramListing(name).colour)
    hold, press = f"hold for {HOLD_SECONDS} seconds:", "press EXIT"
    if guide.has_exit_switch:
        how = f"{press}, or {hold}" if rows else press
    else:
        how = hold if rows else "quit the program"
    for line, text in enumerate(("To come back to the menu,", how)):
        canvas.text(text, (240, top + 15 + 22 * line), WHITE, size=2, align="centre")
    for row, (keys, device) in enumerate(rows):
        y, width = top + 62 + _EXIT_ROW_HEIGHT * row, lettering.width(keys, 2) + 16
        canvas.rect((246 - width, y, width, 24), AMBER, radius=4)
        canvas.text(keys, (238, y + 5), BLACK, size=2, align="right")
        canvas.text(device, (258, y + 5), GREY, size=2)
