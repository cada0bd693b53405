"""The editor, and the choice of symmetry before it."""

from games.kit import widgets
from games.kit.canvas import WIDTH, Canvas, picture
from games.kit.colours import AMBER, CYAN, GREY, NIGHT, RED, SLATE, WHITE, lighter, mix
from games.kit.keeping import kept
from games.mind_strike import layout, notation
from games.mind_strike.board import Side
from games.mind_strike.draft import SYMMETRIES
from games.mind_strike.flow.editor import TOOL_AREAS, Editor, Tool
from games.mind_strike.flow.symmetry import SYMMETRY_AREAS, SymmetryChooser
from games.mind_strike.view import figures, marks, palette

_SAMPLES = {
    1: "G3../2.../...b/..cW",
    2: "G3./2../..b/.cW",
    3: "G3../2..b/..cW",
    4: "G3./2.b/.cW",
}
_KEY_HELP = "Keys: SPACE, 1-7, C, RETURN when done, Q"
_BUTTON_HELP = "{fire}: use the tool   {back}: tools"
_TOOL_HELP = {
    Tool.SQUARE: "Add or remove a square",
    Tool.CASTLE: "Move the castle",
    Tool.ABANDON: "Leave, and lose the changes",
    Tool.DONE: "Check the board, and keep it",
}
_TOOLS_TOP = 326


def draw_editor(canvas: Canvas, editor: Editor, tick: int) -> None:
    shape = editor.draft.shape
    grid = layout.fit(shape.board, layout.EDITOR_AREA)
    sizes = shape.board.width, shape.board.height, grid.cell_width, grid.cell_height
    canvas.blit(_graph_paper(*sizes), (grid.left, grid.top))
    figures.draw_set(canvas, grid, shape.pieces, rise=0)
    column, row = editor.cursor.column.value, editor.cursor.row.value
    partner = shape.board.width - 1 - column, shape.board.height - 1 - row
    marks.draw_cursor(canvas, grid, partner, Side.WHITE, tick)
    marks.draw_cursor(canvas, grid, (column, row), Side.GREEN, tick)
    heading = f"Editing board {editor.number}" if editor.number else "New board"
    canvas.text(heading, (14, 8), AMBER, size=2, bold=True)
    points = sum(map(abs, shape.pieces.values()))
    canvas.text(f"{points} points", (WIDTH - 14, 8), CYAN, size=2, align="right")
    if editor.complaint:
        marks.draw_line(canvas, editor.complaint, 304, lighter(RED, 0.3))
    elif editor.offered:
        marks.draw_line(canvas, _TOOL_HELP.get(editor.offered, "Put a piece"), 304, AMBER)
    else:
        hint = _KEY_HELP if editor.desk.typing else editor.desk.worded(_BUTTON_HELP)
        marks.draw_line(canvas, hint, 304, GREY)
    canvas.blit(
        _tools(None if editor.desk.typing else editor.offered or editor.tool), (0, _TOOLS_TOP)
    )
    if editor.offered:
        x, y, width, height = TOOL_AREAS[list(Tool).index(editor.offered)]
        canvas.rect((x - 2, y - 4, width + 4, height + 8), WHITE, radius=7, edge=2)


def draw_symmetries(canvas: Canvas, chooser: SymmetryChooser) -> None:
    heading = widgets.title("Select symmetry", WHITE, CYAN, 4)
    canvas.blit(heading, (WIDTH // 2, 42), centred=True)
    for (number, odd), (x, y, width, height) in zip(
        SYMMETRIES.items(), SYMMETRY_AREAS, strict=True
    ):
        chosen, middle = number == chooser.symmetry, x + width // 2
        widgets.draw_panel(canvas, (x + 3, y, width - 6, height), AMBER if chosen else SLATE)
        ink = AMBER if chosen else GREY
        canvas.text(str(number), (middle, y + 12), ink, size=3, bold=True, align="centre")
        sample = notation.read_rows(_SAMPLES[number].split("/"))
        left, top = middle - 11 * sample.board.width, y + 92 - 10 * sample.board.height
        figures.draw_set(canvas, layout.Grid(sample.board, left, top, 22, 20), sample.pieces, 0)
        canvas.circle((middle, y + 92), 4, palette.OUTLINE)
        canvas.circle((middle, y + 92), 3, RED)
        for row, (name, is_odd) in enumerate(zip(("columns", "rows"), odd, strict=True)):
            words = f"{'Odd' if is_odd else 'Even'} {name}"
            canvas.text(words, (middle, y + 156 + 14 * row), WHITE, align="centre")
    marks.draw_line(canvas, "The board turns about the red dot", 298, GREY)
    confirm = "Type 1-4, then RETURN" if chooser.desk.typing else "Choose one, then {fire}"
    ink = lighter(RED, 0.3) if chooser.complaint else AMBER
    marks.draw_line(canvas, chooser.complaint or chooser.desk.worded(confirm), 326, ink)


@kept(1)
def _graph_paper(columns: int, rows: int, width: int, height: int) -> Canvas:
    image = picture(columns * width + 1, rows * height + 1)
    image.fill(palette.PLATE)
    for column in range(columns + 1):
        image.rect((column * width, 0, 1, image.height), (34, 44, 100))
    for row in range(rows + 1):
        image.rect((0, row * height, image.width, 1), (34, 44, 100))
    image.circle((columns * width // 2, rows * height // 2), 3, RED)
    return image


@kept(1)
def _tools(chosen: Tool | None) -> Canvas:
    canvas = picture(WIDTH, 30, clear=True)
    for tool, (x, top, width, height) in zip(Tool, TOOL_AREAS, strict=True):
        y = top - _TOOLS_TOP
        box, centre = (x + 1, y - 1, width - 2, height + 2), (x + width // 2, y + height // 2)
        marks.draw_plate(canvas, box)
        if tool is chosen:
            canvas.rect(box, mix(NIGHT, AMBER, 0.45), radius=5)
            canvas.rect(box, AMBER, radius=5, edge=2)
        if tool is Tool.SQUARE:
            canvas.rect((centre[0] - 9, centre[1] - 8, 18, 16), palette.LIGHT_SQUARE)
        elif tool is Tool.CASTLE:
            canvas.blit(figures.castle(Side.GREEN, 2), centre, centred=True)
        elif tool.isdecimal():
            canvas.blit(figures.token(int(tool), 2), centre, centred=True)
        else:
            canvas.text(tool, (centre[0], y + 6), WHITE, size=2, align="centre")
    return canvas
