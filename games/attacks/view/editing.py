"""The editor's screen, and the panel where a board is named."""

from games.attacks.editor import Editor
from games.attacks.layout import BRUSHES, LEFT_PANEL, RIGHT_PANEL, centre_of
from games.attacks.naming import KEYS, Naming
from games.attacks.palette import DEEP, GOLD, SIDES, STEEL
from games.attacks.rules import Cell
from games.attacks.squares import SQUARES
from games.attacks.view import art, board, panels
from games.kit import widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas
from games.kit.colours import BLACK, GREY, WHITE, darker, mix
from games.kit.easing import blink


def draw_editor(canvas: Canvas, editor: Editor) -> None:
    draft = editor.draft
    canvas.blit(art.backdrop(), (0, 0))
    panels.draw_bar(canvas, editor.bar, "Edit mode")
    panels.draw_message(canvas, f"Editing: {draft.turn.title()} to move", SIDES[draft.turn])
    ending = draft.ending()
    panels.draw_footer(
        canvas,
        f"{ending.value}: this game would be over at once."
        if ending
        else editor.stage.worded("{fire} builds. {back} opens the menus."),
    )
    _draw_brushes(canvas, editor)
    _draw_tally(canvas, editor)
    board.draw_squares(canvas, draft)
    board.draw_pieces(canvas, draft)
    if editor.stage.pointer is None:
        board.draw_cursor(canvas, editor.cursor, GOLD, editor.stage.ticks)
        x, y = centre_of(editor.cursor.square)
        draw_badge(canvas, editor.brush, (x + 6, y + 6))


def draw_badge(canvas: Canvas, brush: Cell, at: tuple[int, int]) -> None:
    """What is being built, carried by the cursor or the pointer."""
    canvas.rect((at[0] - 2, at[1] - 2, 24, 24), BLACK, radius=3)
    canvas.rect((at[0] - 1, at[1] - 1, 22, 22), GOLD, radius=2)
    canvas.blit(art.sample(brush, 20), at)


def _draw_brushes(canvas: Canvas, editor: Editor) -> None:
    x, y, width, height = LEFT_PANEL
    canvas.blit(panels.plate(width, height, STEEL), (x, y))
    canvas.text("Build", (x + width // 2, y + 8), GOLD, size=2, align="centre")
    for cell, area in BRUSHES.items():
        chosen, middle = cell is editor.brush, area[0] + area[2] // 2
        if chosen:
            canvas.rect(area, mix(DEEP, GOLD, 0.3), radius=4)
            canvas.rect(area, GOLD, radius=4, edge=1)
        canvas.blit(art.sample(cell, 36), (middle, area[1] + 23), centred=True)
        ink = WHITE if chosen else GREY
        canvas.text(cell.title(), (middle, area[1] + 45), ink, size=2, align="centre")


def _draw_tally(canvas: Canvas, editor: Editor) -> None:
    x, y, width, height = RIGHT_PANEL
    canvas.blit(panels.plate(width, height, STEEL), (x, y))
    canvas.text("Count", (x + width // 2, y + 8), GOLD, size=2, align="centre")
    cells = [editor.draft.cell(square) for square in SQUARES]
    for cell, (_, top, _, _) in BRUSHES.items():
        canvas.blit(art.sample(cell, 20), (x + width // 2, top + 15), centred=True)
        canvas.text(str(cells.count(cell)), (x + width // 2, top + 32), size=3, align="centre")


def draw_naming(canvas: Canvas, naming: Naming) -> None:
    canvas.shade((0, 0, WIDTH, HEIGHT), 0.6)
    widgets.draw_panel(canvas, (76, 68, 328, 226), GOLD)
    canvas.text("Name this board", (240, 80), GOLD, size=2, align="centre", bold=True)
    canvas.rect((92, 106, 296, 30), darker(DEEP), radius=4)
    canvas.rect((92, 106, 296, 30), STEEL, radius=4, edge=1)
    width = canvas.text(naming.name, (102, 114), GREY if naming.suggested else WHITE, size=2)
    if blink(naming.stage.ticks):
        canvas.rect((105 + width, 112, 2, 18), GOLD)
    for key, (x, y, width, height) in KEYS.items():
        chosen = key == naming.key
        face = GOLD if chosen else darker(STEEL, 0.5)
        canvas.rect((x + 2, y + 2, width - 4, height - 4), face, radius=4)
        label = "_" if key == " " else key
        canvas.text(
            label, (x + width // 2, y + 6), DEEP if chosen else WHITE, size=2, align="centre"
        )
