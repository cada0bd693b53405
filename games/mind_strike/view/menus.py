"""Draws the short menus of both games, and the Workshop's pages."""

from games.kit import rival_view, widgets
from games.kit.canvas import WIDTH, Canvas
from games.kit.colours import AMBER, CYAN, WHITE
from games.kit.lettering import MEDIUM
from games.kit.rivals import RivalCard, is_blinking
from games.mind_strike.ai.strategy import DEFAULT_MIND
from games.mind_strike.flow import campaign, layout
from games.mind_strike.flow.context import GameContext
from games.mind_strike.flow.home import HomeMenu, SpeedMenu
from games.mind_strike.flow.menus import CommandMenu, MenuScreen
from games.mind_strike.flow.workshop import MindsMenu
from games.mind_strike.rules import built_in_boards
from games.mind_strike.rules.board import Side
from games.mind_strike.rules.moves import total_value
from games.mind_strike.saves import AiPlayer
from games.mind_strike.view import palette, sprites, title

PANEL_MARGIN = 12
_RIGHT_MIDDLE = 363
_ROLES = {AiPlayer.MAX: "The Workshop's computer player", AiPlayer.GUS: "Max's twin, who plays him"}
_MAX_LISTED = 8


def draw(canvas: Canvas, screen: MenuScreen, tick: int) -> None:
    menu, context = screen.menu, screen.context
    top = 8 if screen.title else menu.y - PANEL_MARGIN
    if isinstance(screen, SpeedMenu):
        title.draw_speed(canvas.part((0, 0, WIDTH, top)), tick)
        grid = layout.fit_grid(context.board.start.board, (254, top + 30, 220, 318 - top))
        canvas.text(context.board.name, (_RIGHT_MIDDLE, top + 10), WHITE, size=2, align="centre")
        sprites.draw_position(canvas, grid, context.board.start.pieces)
    elif isinstance(screen, HomeMenu):
        title.draw(canvas.part((0, 0, WIDTH, top)), tick)
        _draw_next_match(canvas, context, top, tick)
    elif isinstance(screen, CommandMenu):
        (_draw_mind if isinstance(screen, MindsMenu) else _draw_board)(canvas, context)
        _draw_reply(canvas, screen)
    widgets.draw_panel(canvas, (menu.x - 10, top, menu.width + 20, 352 - top), palette.FRAME)
    if screen.title:
        heading = widgets.title(screen.title, palette.BRIGHT[Side.GREEN], (20, 160, 70), 2, 2)
        canvas.blit(heading, (menu.x + menu.width // 2, 32), centred=True)
    widgets.draw_menu(canvas, menu)


def _draw_next_match(canvas: Canvas, context: GameContext, top: int, tick: int) -> None:
    rival = campaign.rivals().next_rival(context.host.progress)
    board = built_in_boards.load(campaign.next_board(context))
    widgets.draw_panel(canvas, (254, top, 220, 352 - top), rival.colour)
    rival_view.draw_portrait(
        canvas, RivalCard(rival, blinking=is_blinking(tick)), (266, top + 14), 3
    )
    canvas.text("Next rival", (352, top + 14), palette.NOTE, size=MEDIUM)
    canvas.text(rival.name, (352, top + 29), rival.colour, size=3, bold=True)
    canvas.text("Board", (352, top + 64), palette.NOTE, size=MEDIUM)
    canvas.text(board.name, (352, top + 79), WHITE, size=MEDIUM, bold=True)
    canvas.paragraph(rival.style, (266, top + 102), 196, WHITE, size=MEDIUM)


def _draw_mind(canvas: Canvas, context: GameContext) -> None:
    """Who the selected computer player is, and which of its settings have been changed."""
    name, mind = context.options.selected_ai, context.options.selected_mind
    widgets.draw_panel(canvas, (256, 8, 216, 250), palette.FRAME)
    if rival := campaign.rivals().find(AiPlayer.MAX.lower()):
        rival_view.draw_portrait(canvas, RivalCard(rival), (268, 20), 3)
    canvas.text(name, (356, 28), AMBER, size=3, bold=True)
    canvas.paragraph(_ROLES[name], (356, 60), 110, palette.NOTE, size=MEDIUM)
    about = f"He scores each move by {len(mind)} settings, such as CAPTURE, and plays the best."
    canvas.paragraph(about, (268, 110), 192, WHITE, size=MEDIUM)
    changed = [setting for setting in mind if mind[setting] != DEFAULT_MIND[setting]]
    more = f" and {len(changed) - _MAX_LISTED} more" if changed[_MAX_LISTED:] else ""
    listed = ", ".join(changed[:_MAX_LISTED]) + more
    canvas.text("Changed settings", (268, 170), CYAN, size=MEDIUM, bold=True)
    canvas.paragraph(listed or "None", (268, 188), 192, AMBER if changed else WHITE, size=MEDIUM)


def _draw_board(canvas: Canvas, context: GameContext) -> None:
    board, middle = context.board, _RIGHT_MIDDLE
    canvas.text(board.label, (middle, 18), AMBER, size=2, bold=True, align="centre")
    canvas.text(board.name, (middle, 40), WHITE, size=2, align="centre")
    grid = layout.fit_grid(board.start.board, (254, 64, 220, 176))
    sprites.draw_position(canvas, grid, board.start.pieces)
    points = total_value(board.start.pieces, Side.GREEN)
    size = f"{grid.board.width} × {grid.board.height}, {points} points a side"
    canvas.text(size, (middle, 246), palette.NOTE, size=MEDIUM, align="centre")


def _draw_reply(canvas: Canvas, screen: CommandMenu) -> None:
    """Which minds are changed, and the reply to the last command."""
    context, prompt, middle = screen.context, screen.commands.prompt, _RIGHT_MIDDLE
    changed = [name for name in AiPlayer if context.options.is_changed(name)]
    if changed:
        widgets.draw_panel(canvas, (256, 266, 216, 28), AMBER)
        notice = f"Changed: {' and '.join(changed)}"
        canvas.text(notice, (middle, 275), AMBER, size=MEDIUM, bold=True, align="centre")
    colour = palette.ERROR if prompt.is_error else CYAN
    canvas.paragraph(prompt.reply, (middle, 306), 216, colour, size=MEDIUM, align="centre")
