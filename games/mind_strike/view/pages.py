"""The pages about Max's mind: SHOW, HELP and WHY."""

from games.kit import widgets
from games.kit.canvas import WIDTH, Canvas, picture
from games.kit.colours import AMBER, CYAN, GREEN, GREY, RED, WHITE, lighter
from games.kit.keeping import kept
from games.mind_strike import layout, mind
from games.mind_strike.flow import tuning
from games.mind_strike.flow.commands import HELP
from games.mind_strike.flow.tuning import Cell, Tuning
from games.mind_strike.flow.why import Why
from games.mind_strike.mind import Setting
from games.mind_strike.options import Options
from games.mind_strike.passes import Points
from games.mind_strike.view import figures, marks, palette, slab

_PAGE = (4, 4, WIDTH - 8, 281)
_STRIPE = (36, 38, 82)


def draw_settings(canvas: Canvas, options: Options, chosen: Cell | None = None) -> None:
    settings = options.minds.get(options.current, mind.DEFAULT)
    canvas.blit(_settings(options.current, tuple(settings.items())), (0, 0))
    if chosen:
        canvas.shade(tuning.CELLS[chosen], 0.25, AMBER)
        canvas.rect(tuning.CELLS[chosen], AMBER, edge=1)


@kept(1)
def _settings(name: str, stored: tuple[tuple[Setting, tuple[int, int]], ...]) -> Canvas:
    """Numbers that differ from the manual's are amber, and their names are marked."""
    settings = mind.mended(dict(stored))
    image = picture(WIDTH, 288, clear=True)
    widgets.draw_panel(image, _PAGE, palette.FRAME)
    image.text(name, (16, 14), AMBER, size=3, bold=True)
    image.text("Points = size × column 1 + column 2", (WIDTH - 18, 22), GREY, align="right")
    for number, setting in enumerate(Setting):
        left, top, *_ = row = tuning.row_area(setting)
        if number % 2 == 0:
            image.rect(row, _STRIPE)
        changed = settings[setting] != mind.DEFAULT[setting]
        image.text(setting, (left + 4, top + 3), CYAN, size=2)
        if changed:
            image.circle((left - 4, top + 10), 2, AMBER)
        for column, text in enumerate(mind.shown(settings, setting)):
            x, _, width, _ = tuning.cell_area(setting, column)
            ink = GREY if text == "*" else AMBER if changed else WHITE
            image.text(text, (x + width - 4, top + 3), ink, size=2, align="right")
    return slab.stencil(image)


def draw_tuning(canvas: Canvas, screen: Tuning) -> None:
    draw_settings(canvas, screen.desk.options, screen.cell)
    widgets.draw_panel(canvas, (4, 288, WIDTH - 8, 68), AMBER if screen.changing else palette.FRAME)
    marks.draw_line(canvas, screen.cell[0].meaning, 300, WHITE)
    if screen.changing:
        marks.draw_line(canvas, screen.desk.worded("▲▼ by 1   ◀▶ by 10   {fire}: done"), 329, AMBER)
        return
    labels = [*(f"{amount:+}" for amount in tuning.AMOUNTS), "Done"]
    for label, (x, y, width, height) in zip(labels, tuning.BUTTONS, strict=True):
        marks.draw_plate(canvas, (x + 2, y, width - 4, height))
        canvas.text(label, (x + width // 2, y + 5), GREY, size=2, align="centre")


def draw_help(canvas: Canvas) -> None:
    canvas.blit(_help(), (0, 0))


@kept()
def _help() -> Canvas:
    image = picture(WIDTH, 288, clear=True)
    widgets.draw_panel(image, _PAGE, palette.FRAME)
    for number, (command, meaning) in enumerate(HELP.items()):
        half, row = divmod(number, (len(HELP) + 1) // 2)
        left, top = 10 + 232 * half, 14 + 20 * row
        if row % 2 == 0:
            image.rect((left, top, 228, 20), _STRIPE)
        name, _, words = command.partition(" ")
        width = image.text(name, (left + 3, top + 3), CYAN, size=2)
        image.text(words, (left + width + 7, top + 10), AMBER)
        image.text(meaning, (left + 225, top + 7), WHITE, align="right")
    return slab.stencil(image)


def draw_why(canvas: Canvas, why: Why) -> None:
    thoughts, menu, candidate = why.thoughts, why.menu, why.selected
    widgets.draw_panel(canvas, (4, 4, 212, 166), palette.FRAME)
    verb = "resigned" if thoughts.decision.move is None else "weighed"
    canvas.text(f"{thoughts.thinker} {verb}", (16, 18), AMBER, size=2, bold=True)
    widgets.draw_menu(canvas, menu)
    for row, each in enumerate(why.candidates[menu.first : menu.first + menu.rows]):
        at = (menu.x + menu.width - 5, menu.y + row * menu.row_height + 8)
        canvas.text(str(each.score), at, AMBER, align="right")
    grid = layout.fit(thoughts.position.board, (4, 178, 212, 176))
    figures.draw_set(canvas, grid, thoughts.position.pieces)
    for square in (candidate.move.source, candidate.move.target):
        canvas.rect(grid.area(square), AMBER, edge=2)
    marks.draw_arrow(canvas, grid, candidate.move)
    _draw_points(canvas, 222, "Pass 1", candidate.first)
    _draw_points(canvas, 351, "Pass 2", candidate.second)


def _draw_points(canvas: Canvas, left: int, heading: str, points: Points) -> None:
    widgets.draw_panel(canvas, (left, 4, 125, 350), palette.FRAME)
    canvas.text(heading, (left + 62, 18), CYAN, size=2, bold=True, align="centre")
    for row, (name, given) in enumerate(points.items()):
        top = 44 + 17 * row
        if row % 2 == 0:
            canvas.rect((left + 5, top, 115, 17), _STRIPE)
        canvas.text(name, (left + 9, top + 5), WHITE)
        ink = GREEN if given > 0 else lighter(RED, 0.3)
        size = 2 if abs(given) < 1000 else 1
        canvas.text(f"{given:+}", (left + 117, top + 9 - 4 * size), ink, size=size, align="right")
    canvas.rect((left + 8, 324, 109, 1), GREY)
    canvas.text("TOTAL", (left + 9, 335), GREY)
    canvas.text(str(sum(points.values())), (left + 117, 331), AMBER, size=2, align="right")
