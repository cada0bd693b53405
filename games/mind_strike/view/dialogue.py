"""The title, the questions, the prompt and the command menu."""

from games.kit import lettering, widgets
from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import AMBER, CYAN, GREY, RED, WHITE, lighter, mix
from games.kit.easing import blink, ease_out, progress, pulse
from games.kit.menu import Menu
from games.mind_strike import layout
from games.mind_strike.board import Side
from games.mind_strike.flow.console import Console
from games.mind_strike.flow.desk import Desk
from games.mind_strike.flow.terminal import Page, Stage, Terminal
from games.mind_strike.moves import total
from games.mind_strike.view import figures, logo, marks, pages, palette

_QUESTIONS = {
    Stage.GAME: (
        "Select:",
        {"1] Mind Strike": "Take turns, and think", "2] Speed Strike": "Both move at once"},
    ),
    Stage.PLAYERS: (
        "Number of Players?",
        {"2] Two players": "", "1] You vs. {rival}": "", "0] Max vs. Gus": ""},
    ),
}
_HINTS = {
    Stage.GAME: "Type 1 or 2, then RETURN",
    Stage.PLAYERS: "Type 2, 1 or 0, then RETURN",
    Stage.BOARD: "SPACE for the next board, RETURN to pick",
    Stage.PROMPT: "Type START to play, or HELP, or MENU",
    Stage.DEMO: "Press a key or a button",
}
_INK = palette.BRIGHT[Side.GREEN]


def draw(canvas: Canvas, console: Console, tick: int) -> None:
    terminal, desk = console.terminal, console.desk
    if console.menu:
        _draw_menu(canvas, desk, terminal, console.menu)
        return
    if terminal.stage is Stage.TITLE:
        logo.draw(canvas, tick, large=True)
        prompt = "Press any key or button" if desk.typing else "Press a button"
        marks.draw_line(canvas, prompt, 324, mix(GREY, AMBER, 1 - pulse(tick, 1.6)))
        return
    if terminal.stage in _QUESTIONS:
        _draw_question(canvas, desk, terminal.stage)
    elif terminal.page is Page.SETTINGS:
        pages.draw_settings(canvas, desk.options)
    elif terminal.page is Page.HELP:
        pages.draw_help(canvas)
    else:
        _draw_board(canvas, desk, terminal)
    _draw_prompt(canvas, terminal, desk, tick)


def _draw_question(canvas: Canvas, desk: Desk, stage: Stage) -> None:
    heading, answers = _QUESTIONS[stage]
    canvas.blit(widgets.title(heading, WHITE, CYAN, 4), (WIDTH // 2, 52), centred=True)
    pitch = 174 // len(answers)
    for row, (answer, note) in enumerate(answers.items()):
        top = 96 + row * pitch
        widgets.draw_panel(canvas, (84, top, 312, pitch - 12), palette.FRAME)
        y = top + (pitch - 12) // 2 - (20 if note else 10)
        canvas.text(answer.format(rival=desk.options.rival), (106, y), _INK, size=3)
        canvas.text(note, (142, y + 30), GREY, size=2)


def _draw_board(canvas: Canvas, desk: Desk, terminal: Terminal) -> None:
    board, options = desk.board, desk.options
    grid = layout.fit(board.start.board, layout.CONSOLE_AREA)
    figures.draw_set(canvas, grid, board.start.pieces, ease_out(progress(terminal.age, 30)))
    width = canvas.text(f"Board {board.number}", (10, 8), AMBER, size=2, bold=True)
    canvas.text(board.name, (22 + width, 8), WHITE, size=2)
    if terminal.stage is not Stage.DEMO:
        canvas.text(options.variant.upper(), (WIDTH - 10, 5), CYAN, align="right")
        canvas.text(options.pairing, (WIDTH - 10, 16), GREY, align="right")


def _draw_prompt(canvas: Canvas, terminal: Terminal, desk: Desk, tick: int) -> None:
    widgets.draw_panel(canvas, (4, 288, WIDTH - 8, 68), palette.FRAME)
    colour = lighter(RED, 0.3) if terminal.refused else WHITE if terminal.reply else GREY
    hint = _HINTS[terminal.stage] if desk.typing else "Press a button for the menu"
    lines = lettering.wrap(terminal.reply or hint, WIDTH - 32, 2)
    if len(lines) > 2:
        lines = (lines[0], lettering.shorten(" ".join(lines[1:]), WIDTH - 32, 2))
    for row, line in enumerate(lines):
        canvas.text(line, (14, 305 - 10 * (len(lines) - 1) + 19 * row), colour, size=2)
    asked = {Stage.PROMPT: "Yes?", Stage.BOARD: f"Board {desk.board.number}", Stage.DEMO: "DEMO"}
    x = 24 + canvas.text(asked.get(terminal.stage, "▶"), (14, 335), AMBER, size=2, bold=True)
    line = terminal.line
    while lettering.width(line, 2) > WIDTH - 32 - x:
        line = line[1:]
    x += canvas.text(line, (x, 335), _INK, size=2)
    if blink(tick) and terminal.stage is not Stage.DEMO:
        canvas.rect((x + 2, 335, 9, 14), _INK)


def _draw_menu(canvas: Canvas, desk: Desk, terminal: Terminal, menu: Menu) -> None:
    widgets.draw_panel(canvas, (menu.x - 10, 12, menu.width + 22, 336), palette.FRAME)
    heading = widgets.title("MIND STRIKE", _INK, (20, 160, 70), 2, 2)
    canvas.blit(heading, (menu.x + menu.width // 2, 37), centred=True)
    widgets.draw_menu(canvas, menu)
    board, middle = desk.board, 356
    canvas.text(f"Board {board.number}", (middle, 26), AMBER, size=2, bold=True, align="centre")
    canvas.text(board.name, (middle, 48), WHITE, size=2, align="centre")
    grid = layout.fit(board.start.board, (238, 76, 234, 196))
    figures.draw_set(canvas, grid, board.start.pieces)
    size = f"{grid.board.width} × {grid.board.height}"
    points = total(board.start.pieces, Side.GREEN)
    canvas.text(f"{size}, {points} points a side", (middle, 276), GREY, align="centre")
    colour = lighter(RED, 0.3) if terminal.refused else CYAN
    canvas.paragraph(terminal.reply, (middle, 294), 230, colour, size=2, align="centre")
