"""Draws the title, the questions and the prompt."""

from games.kit import lettering, rival_view, widgets
from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import AMBER, CYAN, GREY, WHITE, mix
from games.kit.easing import blink, ease_out, progress, pulse
from games.kit.lettering import MEDIUM
from games.kit.rivals import RivalCard
from games.mind_strike.flow import campaign, layout
from games.mind_strike.flow.commands import Page, PromptState, Stage
from games.mind_strike.flow.context import GameContext
from games.mind_strike.flow.dialogue import (
    MENU_AREA,
    QUICK_START_AREA,
    DialogueScreen,
    answer_areas,
)
from games.mind_strike.rules.board import Side
from games.mind_strike.view import markers, pages, palette, sprites, title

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
    Stage.PROMPT: "Type START to play, or HELP. ▲ opens the menu",
    Stage.DEMO: "Press a key or a button",
}
_TEXT_COLOUR = palette.BRIGHT[Side.GREEN]


def draw_dialogue(canvas: Canvas, screen: DialogueScreen, tick: int) -> None:
    prompt, context = screen.prompt, screen.context
    if prompt.stage is Stage.TITLE:
        title.draw(canvas, tick, large=True)
        press_hint = "Press any key or button" if context.using_keyboard else "Press a button"
        markers.draw_caption(canvas, press_hint, 324, mix(GREY, AMBER, 1 - pulse(tick, 1.6)))
        return
    if prompt.stage in _QUESTIONS:
        _draw_question(canvas, context, prompt.stage, screen.hovered)
    elif prompt.page is Page.SETTINGS:
        pages.draw_settings(canvas, context.options)
    elif prompt.page is Page.HELP:
        pages.draw_help(canvas)
    else:
        _draw_board(canvas, context, prompt)
    _draw_prompt(canvas, prompt, context, tick)


def _draw_question(canvas: Canvas, context: GameContext, stage: Stage, hovered: int | None) -> None:
    heading, answers = _QUESTIONS[stage]
    canvas.blit(widgets.title(heading, WHITE, CYAN, 4), (WIDTH // 2, 44), centred=True)
    for row, (box, (answer, note)) in enumerate(
        zip(answer_areas(stage), answers.items(), strict=True)
    ):
        widgets.draw_panel(canvas, box, AMBER if row == hovered else palette.FRAME)
        y = box[1] + box[3] // 2 - (20 if note else 10)
        canvas.text(answer.format(rival=context.options.rival), (106, y), _TEXT_COLOUR, size=3)
        canvas.text(note, (142, y + 28), GREY, size=2)
    if stage is Stage.GAME:
        _draw_shortcuts(canvas, context)


def _draw_shortcuts(canvas: Canvas, context: GameContext) -> None:
    rival = campaign.rivals().next_rival(context.host.progress)
    for area, key, label in (
        (QUICK_START_AREA, "→ Right arrow", f"Play {rival.name}"),
        (MENU_AREA, "↑ Up arrow", "Menu, tutorial"),
    ):
        x, y, *_ = area
        widgets.draw_panel(canvas, area, AMBER)
        canvas.text(label, (x + 10, y + 7), WHITE, size=2)
        canvas.text(key, (x + 10, y + 27), AMBER, size=MEDIUM)
    x, y, width, _ = QUICK_START_AREA
    rival_view.draw_portrait(canvas, RivalCard(rival), (x + width - 36, y + 8), 1)


def _draw_board(canvas: Canvas, context: GameContext, prompt: PromptState) -> None:
    board, options = context.board, context.options
    grid = layout.fit_grid(board.start.board, layout.DIALOGUE_AREA)
    sprites.draw_position(canvas, grid, board.start.pieces, ease_out(progress(prompt.age, 30)))
    width = canvas.text(board.label, (10, 8), AMBER, size=2, bold=True)
    canvas.text(board.name, (22 + width, 8), WHITE, size=2)
    if prompt.stage is not Stage.DEMO:
        changed = options.changed_notice
        heading, ink = (changed, AMBER) if changed else (options.variant, CYAN)
        canvas.text(heading, (WIDTH - 10, 4), ink, size=MEDIUM, align="right")
        canvas.text(
            options.players_label, (WIDTH - 10, 17), palette.NOTE, size=MEDIUM, align="right"
        )


def _draw_prompt(canvas: Canvas, prompt: PromptState, context: GameContext, tick: int) -> None:
    widgets.draw_panel(canvas, (4, 288, WIDTH - 8, 68), palette.FRAME)
    colour = palette.ERROR if prompt.is_error else WHITE if prompt.reply else GREY
    hint = _HINTS[prompt.stage] if context.using_keyboard else "Press a button for the menu"
    lines = lettering.wrap(prompt.reply or hint, WIDTH - 32, 2)
    if len(lines) > 2:
        lines = (lines[0], lettering.shorten(" ".join(lines[1:]), WIDTH - 32, 2))
    for row, line in enumerate(lines):
        canvas.text(line, (14, 305 - 10 * (len(lines) - 1) + 19 * row), colour, size=2)
    labels = {Stage.PROMPT: "Yes?", Stage.BOARD: context.board.label, Stage.DEMO: "DEMO"}
    x = 24 + canvas.text(labels.get(prompt.stage, "▶"), (14, 335), AMBER, size=2, bold=True)
    line = prompt.line
    while lettering.width(line, 2) > WIDTH - 32 - x:
        line = line[1:]
    x += canvas.text(line, (x, 335), _TEXT_COLOUR, size=2)
    if blink(tick) and prompt.stage is not Stage.DEMO:
        canvas.rect((x + 2, 335, 9, 14), _TEXT_COLOUR)
