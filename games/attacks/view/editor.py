"""Draws the editor, and the panel for naming a board."""

from games.attacks.flow.editor import EditorScreen
from games.attacks.flow.layout import BRUSHES, LEFT_PANEL, RIGHT_PANEL, centre_of
from games.attacks.flow.name_entry import KEYS, NameEntryScreen
from games.attacks.flow.theme import GOLD, NAVY, SIDES, STEEL
from games.attacks.rules.position import Cell
from games.attacks.rules.squares import SQUARES
from games.attacks.view import art, board, panels
from games.kit import widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas
from games.kit.colours import BLACK, GREY, WHITE, darker, mix
from games.kit.easing import blink


def draw_editor(canvas: Canvas, editor: EditorScreen) -> None:
    draft = editor.draft
    art.draw_backdrop_with_bar(canvas)
    panels.draw_bar(canvas, editor.bar, "Edit mode")
    panels.draw_message(canvas, f"Editing: {draft.turn.title()} to move", SIDES[draft.turn])
    footer = editor.context.name_controls(
        "{fire} builds. {back} pauses, for the other kinds of square."
    )
    if ending := draft.ending():
        footer = f"{ending.value}: this game would be over at once."
    panels.draw_footer(canvas, footer)
    _draw_brushes(canvas, editor)
    _draw_counts(canvas, editor)
    board.draw_squares(canvas, draft)
    board.draw_pieces(canvas, draft)
    if editor.context.pointer is None:
        board.draw_cursor(canvas, editor.cursor, GOLD, editor.context.ticks)
        x, y = centre_of(editor.cursor.square)
        draw_badge(canvas, editor.brush, (x + 6, y + 6))


def draw_badge(canvas: Canvas, brush: Cell, at: tuple[int, int]) -> None:
    """Draw the current brush beside the cursor or the pointer."""
    canvas.rect((at[0] - 2, at[1] - 2, 24, 24), BLACK, radius=3)
    canvas.rect((at[0] - 1, at[1] - 1, 22, 22), GOLD, radius=2)
    canvas.blit(art.square_image(brush, 20), at)


def _draw_brushes(canvas: Canvas, editor: EditorScreen) -> None:
    panels.draw_side_panel(canvas, LEFT_PANEL, "Build", 8)
    for cell, area in BRUSHES.items():
        chosen, middle = cell is editor.brush, area[0] + area[2] // 2
        if chosen:
            canvas.rect(area, mix(NAVY, GOLD, 0.3), radius=4)
            canvas.rect(area, GOLD, radius=4, edge=1)
        canvas.blit(art.square_image(cell, 36), (middle, area[1] + 23), centred=True)
        ink = WHITE if chosen else GREY
        canvas.text(cell.title(), (middle, area[1] + 45), ink, size=2, align="centre")


def _draw_counts(canvas: Canvas, editor: EditorScreen) -> None:
    middle = RIGHT_PANEL[0] + RIGHT_PANEL[2] // 2
    panels.draw_side_panel(canvas, RIGHT_PANEL, "Count", 8)
    cells = [editor.draft.cell(square) for square in SQUARES]
    for cell, (_, top, _, _) in BRUSHES.items():
        canvas.blit(art.square_image(cell, 20), (middle, top + 15), centred=True)
        canvas.text(str(cells.count(cell)), (middle, top + 32), size=3, align="centre")


def draw_name_entry(canvas: Canvas, entry: NameEntryScreen) -> None:
    canvas.shade((0, 0, WIDTH, HEIGHT), 0.6)
    widgets.draw_panel(canvas, (76, 68, 328, 226), GOLD)
    canvas.text("Name this board", (240, 80), GOLD, size=2, align="centre", bold=True)
    canvas.rect((92, 106, 296, 30), darker(NAVY), radius=4)
    canvas.rect((92, 106, 296, 30), STEEL, radius=4, edge=1)
    width = canvas.text(entry.name, (102, 114), GREY if entry.is_suggestion else WHITE, size=2)
    if blink(entry.context.ticks):
        canvas.rect((105 + width, 112, 2, 18), GOLD)
    for key, (x, y, width, height) in KEYS.items():
        chosen = key == entry.key
        face, ink = (GOLD, NAVY) if chosen else (darker(STEEL, 0.5), WHITE)
        canvas.rect((x + 2, y + 2, width - 4, height - 4), face, radius=4)
        label = "_" if key == " " else key
        canvas.text(label, (x + width // 2, y + 6), ink, size=2, align="centre")
