"""Draws the board editor and the choice of symmetry."""

from games.kit import widgets
from games.kit.canvas import WIDTH, Canvas, picture
from games.kit.colours import AMBER, CYAN, GREY, NIGHT, RED, SLATE, WHITE, mix
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.mind_strike.flow import layout
from games.mind_strike.flow.editor import (
    SYMMETRY_AREAS,
    TOOL_AREAS,
    EditorScreen,
    SymmetryScreen,
    Tool,
)
from games.mind_strike.rules import notation
from games.mind_strike.rules.board import Side
from games.mind_strike.rules.draft import SYMMETRIES
from games.mind_strike.view import markers, palette, sprites

_SAMPLE_BOARDS = ("G3../2.../...b/..cW", "G3./2../..b/.cW", "G3../2..b/..cW", "G3./2.b/.cW")
_KEY_HELP = "Keys: SPACE, 1-7, C, RETURN when done, Q"
_BUTTON_HELP = "{fire}: use the tool. Hold it: other tools"
_TOOL_HELP = {
    Tool.SQUARE: "Add or remove a square",
    Tool.CASTLE: "Move the castle",
    Tool.ABANDON: "Leave, and lose the changes",
    Tool.DONE: "Check the board, and keep it",
}
_TOOLBAR_Y = 326


def draw_editor(canvas: Canvas, editor: EditorScreen, tick: int) -> None:
    position, context = editor.draft.position, editor.context
    grid = layout.fit_grid(position.board, layout.EDITOR_AREA)
    sizes = position.board.width, position.board.height, grid.cell_width, grid.cell_height
    canvas.blit(_background_grid(*sizes), (grid.left, grid.top))
    sprites.draw_position(canvas, grid, position.pieces, rise=0)
    column, row = editor.cursor.place
    partner = position.board.width - 1 - column, position.board.height - 1 - row
    markers.draw_cursor(canvas, grid, partner, Side.WHITE, tick)
    markers.draw_cursor(canvas, grid, (column, row), Side.GREEN, tick)
    heading = f"Editing board {editor.number}" if editor.number else "New board"
    canvas.text(heading, (14, 8), AMBER, size=2, bold=True)
    points = sum(map(abs, position.pieces.values()))
    canvas.text(f"{points} points", (WIDTH - 14, 8), CYAN, size=2, align="right")
    if editor.error:
        markers.draw_caption(canvas, editor.error, 304, palette.ERROR)
    elif editor.highlighted:
        markers.draw_caption(canvas, _TOOL_HELP.get(editor.highlighted, "Put a piece"), 304, AMBER)
    else:
        hint = _KEY_HELP if context.using_keyboard else context.name_buttons(_BUTTON_HELP)
        markers.draw_caption(canvas, hint, 304, GREY)
    lit_tool = None if context.using_keyboard else editor.highlighted or editor.tool
    canvas.blit(_toolbar(lit_tool), (0, _TOOLBAR_Y))
    if editor.highlighted:
        x, y, width, height = TOOL_AREAS[list(Tool).index(editor.highlighted)]
        canvas.rect((x - 2, y - 4, width + 4, height + 8), WHITE, radius=7, edge=2)


def draw_symmetries(canvas: Canvas, chooser: SymmetryScreen) -> None:
    heading = widgets.title("Select symmetry", WHITE, CYAN, 4)
    canvas.blit(heading, (WIDTH // 2, 42), centred=True)
    for number, parities in SYMMETRIES.items():
        x, y, width, height = SYMMETRY_AREAS[number - 1]
        chosen, middle = number == chooser.symmetry, x + width // 2
        widgets.draw_panel(canvas, (x + 3, y, width - 6, height), AMBER if chosen else SLATE)
        ink = AMBER if chosen else GREY
        canvas.text(str(number), (middle, y + 12), ink, size=3, bold=True, align="centre")
        sample = notation.parse_rows(_SAMPLE_BOARDS[number - 1].split("/"))
        left, top = middle - 11 * sample.board.width, y + 92 - 10 * sample.board.height
        grid = layout.Grid(sample.board, left, top, 22, 20)
        sprites.draw_position(canvas, grid, sample.pieces, rise=0)
        canvas.circle((middle, y + 92), 4, palette.OUTLINE)
        canvas.circle((middle, y + 92), 3, RED)
        for row, (name, is_odd) in enumerate(zip(("columns", "rows"), parities, strict=True)):
            words = f"{'Odd' if is_odd else 'Even'} {name}"
            canvas.text(words, (middle, y + 156 + 14 * row), WHITE, size=MEDIUM, align="centre")
    markers.draw_caption(canvas, "The board turns about the red dot", 298, GREY)
    hint = "Type 1-4, then RETURN" if chooser.context.using_keyboard else "Choose one, then {fire}"
    ink = palette.ERROR if chooser.error else AMBER
    markers.draw_caption(canvas, chooser.error or chooser.context.name_buttons(hint), 326, ink)


@kept(1)
def _background_grid(columns: int, rows: int, width: int, height: int) -> Canvas:
    image = picture(columns * width + 1, rows * height + 1)
    image.fill(palette.PLATE)
    for column in range(columns + 1):
        image.rect((column * width, 0, 1, image.height), (34, 44, 100))
    for row in range(rows + 1):
        image.rect((0, row * height, image.width, 1), (34, 44, 100))
    image.circle((columns * width // 2, rows * height // 2), 3, RED)
    return image


@kept(1)
def _toolbar(chosen: Tool | None) -> Canvas:
    canvas = picture(WIDTH, 30, clear=True)
    for tool, (x, top, width, height) in zip(Tool, TOOL_AREAS, strict=True):
        y = top - _TOOLBAR_Y
        box, centre = (x + 1, y - 1, width - 2, height + 2), (x + width // 2, y + height // 2)
        markers.draw_plate(canvas, box)
        if tool is chosen:
            canvas.rect(box, mix(NIGHT, AMBER, 0.45), radius=5)
            canvas.rect(box, AMBER, radius=5, edge=2)
        if tool is Tool.SQUARE:
            canvas.rect((centre[0] - 9, centre[1] - 8, 18, 16), palette.LIGHT_SQUARE)
        elif tool is Tool.CASTLE:
            canvas.blit(sprites.castle_sprite(Side.GREEN, 2, 0), centre, centred=True)
        elif tool.isdecimal():
            canvas.blit(sprites.piece_sprite(int(tool), 2, False), centre, centred=True)
        else:
            canvas.text(tool, (centre[0], y + 6), WHITE, size=2, align="centre")
    return canvas
