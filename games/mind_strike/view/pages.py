"""Draws the full-page tables: SHOW (with the settings editor), HELP and WHY."""

from games.kit import widgets
from games.kit.canvas import WIDTH, Canvas, picture
from games.kit.colours import AMBER, CYAN, GREEN, GREY, WHITE
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.mind_strike.ai import strategy
from games.mind_strike.ai.max import PointsBySetting
from games.mind_strike.ai.strategy import Setting
from games.mind_strike.flow import layout
from games.mind_strike.flow import settings as settings_flow
from games.mind_strike.flow.commands import HELP
from games.mind_strike.flow.explanation import ExplanationScreen
from games.mind_strike.flow.settings import Cell, SettingsScreen
from games.mind_strike.saves import Options
from games.mind_strike.view import markers, palette, sprites

_PAGE_AREA = (4, 4, WIDTH - 8, 281)
_STRIPE_COLOUR = (36, 38, 82)


def draw_settings(canvas: Canvas, options: Options, chosen: Cell | None = None) -> None:
    stored = options.minds.get(options.selected_ai, {})
    canvas.blit(_settings_page(options.selected_ai, tuple(stored.items())), (0, 0))
    if chosen:
        canvas.shade(settings_flow.CELL_AREAS[chosen], 0.25, AMBER)
        canvas.rect(settings_flow.CELL_AREAS[chosen], AMBER, edge=1)


@kept(1)
def _settings_page(name: str, items: tuple[tuple[Setting, tuple[int, int]], ...]) -> Canvas:
    """The SHOW table. Settings that differ from the manual's defaults are marked in amber."""
    settings = strategy.normalised(dict(items))
    image = picture(WIDTH, 288, clear=True)
    widgets.draw_panel(image, _PAGE_AREA, palette.FRAME)
    image.text(name, (16, 14), AMBER, size=3, bold=True)
    formula = "Points = size × column 1 + column 2"
    image.text(formula, (WIDTH - 18, 20), palette.NOTE, size=MEDIUM, align="right")
    if settings != strategy.DEFAULT_MIND:
        image.text("● changed", (96, 20), AMBER, size=MEDIUM, bold=True)
    for number, setting in enumerate(Setting):
        left, top, *_ = row = settings_flow.row_area(setting)
        if number % 2 == 0:
            image.rect(row, _STRIPE_COLOUR)
        changed = settings[setting] != strategy.DEFAULT_MIND[setting]
        image.text(setting, (left + 4, top + 3), CYAN, size=2)
        if changed:
            image.circle((left - 4, top + 10), 2, AMBER)
        for column, text in enumerate(strategy.format_columns(settings, setting)):
            x, _, width, _ = settings_flow.cell_area(setting, column)
            ink = GREY if text == "*" else AMBER if changed else WHITE
            image.text(text, (x + width - 4, top + 3), ink, size=2, align="right")
    return image


def draw_settings_screen(canvas: Canvas, screen: SettingsScreen) -> None:
    draw_settings(canvas, screen.context.options, screen.cell)
    widgets.draw_panel(canvas, (4, 288, WIDTH - 8, 68), AMBER if screen.editing else palette.FRAME)
    markers.draw_caption(canvas, screen.cell[0].description, 300, WHITE)
    if screen.editing:
        hint = screen.context.name_buttons("▲▼ by 1   ◀▶ by 10   {fire}: done")
        markers.draw_caption(canvas, hint, 329, AMBER)
        return
    labels = [*(f"{amount:+}" for amount in settings_flow.AMOUNTS), "Done"]
    for label, (x, y, width, height) in zip(labels, settings_flow.BUTTON_AREAS, strict=True):
        markers.draw_plate(canvas, (x + 2, y, width - 4, height))
        canvas.text(label, (x + width // 2, y + 5), GREY, size=2, align="centre")


def draw_help(canvas: Canvas) -> None:
    canvas.blit(_help_page(), (0, 0))


@kept()
def _help_page() -> Canvas:
    image = picture(WIDTH, 288, clear=True)
    widgets.draw_panel(image, _PAGE_AREA, palette.FRAME)
    for number, (command, meaning) in enumerate(HELP.items()):
        half, row = divmod(number, (len(HELP) + 1) // 2)
        left, top = 10 + 232 * half, 14 + 20 * row
        if row % 2 == 0:
            image.rect((left, top, 228, 20), _STRIPE_COLOUR)
        name, _, words = command.partition(" ")
        width = image.text(name, (left + 3, top + 5), CYAN, size=MEDIUM, bold=True)
        image.text(words, (left + width + 8, top + 5), AMBER, size=MEDIUM)
        image.text(meaning, (left + 84, top + 5), WHITE, size=MEDIUM)
    return image


def draw_explanation(canvas: Canvas, screen: ExplanationScreen) -> None:
    record, menu, candidate = screen.record, screen.menu, screen.selected
    widgets.draw_panel(canvas, (4, 4, 212, 166), palette.FRAME)
    verb = "resigned" if record.decision.move is None else "weighed"
    canvas.text(f"{record.ai_player} {verb}", (16, 18), AMBER, size=2, bold=True)
    widgets.draw_menu(canvas, menu)
    for row, other in enumerate(screen.candidates[menu.first : menu.first + menu.rows]):
        at = (menu.x + menu.width - 5, menu.y + row * menu.row_height + 6)
        canvas.text(str(other.score), at, AMBER, size=MEDIUM, align="right")
    grid = layout.fit_grid(record.position.board, (4, 178, 212, 176))
    sprites.draw_position(canvas, grid, record.position.pieces)
    for square in (candidate.move.source, candidate.move.target):
        canvas.rect(grid.area(square), AMBER, edge=2)
    markers.draw_arrow(canvas, grid, candidate.move)
    _draw_points(canvas, 222, "Pass 1", "The move itself", candidate.first_pass)
    _draw_points(canvas, 351, "Pass 2", "The board after it", candidate.second_pass)


def _draw_points(
    canvas: Canvas, left: int, heading: str, note: str, points: PointsBySetting
) -> None:
    widgets.draw_panel(canvas, (left, 4, 125, 350), palette.FRAME)
    canvas.text(heading, (left + 62, 13), CYAN, size=2, bold=True, align="centre")
    canvas.text(note, (left + 62, 32), palette.NOTE, size=MEDIUM, align="centre")
    for row, (name, given) in enumerate(points.items()):
        top = 49 + 17 * row
        if row % 2 == 0:
            canvas.rect((left + 5, top, 115, 17), _STRIPE_COLOUR)
        canvas.text(name, (left + 9, top + 4), WHITE, size=MEDIUM)
        ink = GREEN if given > 0 else palette.ERROR
        canvas.text(f"{given:+}", (left + 117, top + 4), ink, size=MEDIUM, bold=True, align="right")
    canvas.rect((left + 8, 324, 109, 1), GREY)
    canvas.text("TOTAL", (left + 9, 333), palette.NOTE, size=MEDIUM)
    canvas.text(str(sum(points.values())), (left + 117, 331), AMBER, size=2, align="right")
