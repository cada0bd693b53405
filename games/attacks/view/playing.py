"""The playing screen."""

from games.attacks.layout import centre_of
from games.attacks.match import parent_of
from games.attacks.palette import GOLD, SIDES
from games.attacks.play import Play
from games.attacks.rules import QUIET_LIMIT, Side
from games.attacks.squares import SQUARES, members, place_of
from games.attacks.table import Table, Task
from games.attacks.view import art, board, panels
from games.kit import widgets
from games.kit.actions import DeviceKind
from games.kit.canvas import WIDTH, Canvas, picture
from games.kit.colours import WHITE, Colour, darker, lighter
from games.kit.easing import arc, ease_out, progress, pulse
from games.kit.host import Mode
from games.kit.keeping import kept

_ARRIVING = 28


def draw_play(canvas: Canvas, play: Play) -> None:
    table, tick = play.table, play.stage.ticks
    level, computers = table.settings.level.style.label, table.settings.computers
    roles = tuple(level if side in computers else "Human" for side in Side)
    canvas.blit(panels.furniture(table.position.blocks, roles), (0, 0))
    panels.draw_bar(canvas, play.bar, table.board_name)
    panels.draw_message(canvas, *_message(table))
    panels.draw_footer(canvas, play.stage.worded(_advice(play)))
    _draw_players(canvas, table, roles, tick)
    if table.motion is not None:
        board.draw_motion(canvas, table.motion)
    elif table.concluded:
        _draw_ending(canvas, play)
    elif table.age < _ARRIVING:
        board.draw_arrival(canvas, table.position, table.age)
    else:
        _draw_at_rest(canvas, play)
    if not table.over:
        _draw_guides(canvas, play)


def _message(table: Table) -> tuple[str, Colour]:
    if table.concluded:
        winner = table.position.leader()
        return table.headline, GOLD if winner is None else SIDES[winner]
    if table.over:
        return "", WHITE
    side = table.position.turn
    doing = "is thinking" if table.computer_is_moving else "to move"
    if side in table.settings.computers and not table.computer_is_moving:
        doing = "is waiting"
    return f"{side.title()} {doing}", SIDES[side]


def _advice(play: Play) -> str:
    table = play.table
    if play.stage.host.mode is Mode.DEMO:
        return "Land beside rival pieces to turn them your colour."
    if table.over and (ending := table.position.ending()):
        return f"{ending.value}. {{fire}} to go on."
    if (left := QUIET_LIMIT - table.position.quiet) <= 30:
        return f"The game ends in {left} turns unless someone grows."
    if table.task is Task.HINT:
        return "Looking for a good move…"
    if table.computer_is_moving:
        return "{back} opens the menus, where you can stop the computer."
    if play.hand.picked is not None:
        return "Grow to a plus, or jump to a ring."
    if table.position.turn in table.settings.computers:
        return "Move for the computer, or choose Force Computer to Move."
    if play.stage.in_hand is DeviceKind.POINTER:
        return "Drag a piece to an empty square. The menus are at the top."
    return "{fire} picks a piece, and then places it. {back} opens the menus."


def _draw_players(canvas: Canvas, table: Table, roles: tuple[str, ...], tick: int) -> None:
    squares = max(1, len(SQUARES) - table.position.blocks.bit_count())
    lit = table.position.leader() if table.over else table.position.turn
    for side, role in zip(Side, roles, strict=True):
        count = table.position.count(side) if table.motion is None else table.motion.count(side)
        beat = tick if side is lit else None
        panels.draw_player(canvas, side, role, round(count), count / squares, beat)


def _draw_at_rest(canvas: Canvas, play: Play) -> None:
    position, picked = play.table.position, play.hand.picked
    if last := play.table.match.last:
        board.tint(canvas, last.parent, SIDES[last.before.turn], 0.14)
        board.tint(canvas, last.move.target, SIDES[last.before.turn], 0.3)
    if picked is not None:
        board.tint(canvas, picked, GOLD, 0.7)
        aimed = play.hand.cursor.square
        if position.targets(picked) >> aimed & 1:
            for square in members(position.captures(aimed)):
                board.tint(canvas, square, SIDES[position.turn], 0.55)
    board.draw_pieces(canvas, position, 0 if picked is None else 1 << picked)
    if picked is not None:
        lift = 0 if play.hand.dragging else 2 + 3 * pulse(play.stage.ticks, 0.8)
        size = 22 if play.hand.dragging else art.PIECE + 2
        board.draw_piece(canvas, position.turn, centre_of(picked), size, lift)


def _draw_guides(canvas: Canvas, play: Play) -> None:
    table, hand = play.table, play.hand
    if hand.picked is not None:
        board.draw_targets(canvas, table.position, hand.picked)
    if table.hint is not None:
        board.draw_arrow(canvas, parent_of(table.hint, table.position), table.hint.target)
    if play.stage.pointer is None and (table.settings.people or not table.computer_is_moving):
        board.draw_cursor(canvas, hand.cursor, SIDES[hand.side], play.stage.ticks)


def _draw_ending(canvas: Canvas, play: Play) -> None:
    """The winner's pieces hop in a wave, under a banner that leaves before the dialog comes."""
    table = play.table
    winner = table.position.leader()
    heights = {
        square: height
        for square in members(0 if winner is None else table.position.pieces(winner))
        if (height := 6 * arc(progress((table.still - 4 * sum(place_of(square))) % 100, 20)))
    }
    board.draw_pieces(canvas, table.position, sum(1 << square for square in heights))
    for square, height in heights.items():
        board.draw_piece(canvas, winner or Side.RED, centre_of(square), art.PIECE, height)
    if 0 < table.still < 140:
        slide = ease_out(progress(table.still, 20)) + progress(table.still - 124, 16) ** 2 - 1
        canvas.blit(_banner(winner), (WIDTH * slide, 190))


@kept()
def _banner(winner: Side | None) -> Canvas:
    colour = GOLD if winner is None else SIDES[winner]
    words = "A DRAW" if winner is None else f"{winner.upper()} WINS"
    image = picture(WIDTH, 76)
    image.fill(colour)
    image.gradient((0, 2, WIDTH, 72), darker(colour, 0.9), darker(colour, 0.65))
    image.blit(
        widgets.title(words, lighter(colour, 0.75), colour, 6), (WIDTH // 2, 38), centred=True
    )
    return image
