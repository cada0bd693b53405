"""The review screen: a move on the board, and a graph of the whole game."""

from games.attacks.layout import GRAPH, LEFT_PANEL, RIGHT_PANEL, centre_of
from games.attacks.match import parent_of
from games.attacks.palette import DEEP, GOLD, SIDES, STEEL
from games.attacks.review import Review
from games.attacks.rules import Move, Side
from games.attacks.view import art, board, panels
from games.kit.actions import DeviceKind
from games.kit.canvas import Canvas, picture
from games.kit.colours import GREEN, GREY, WHITE, Colour, darker, lighter
from games.kit.easing import between
from games.kit.keeping import kept


def draw_review(canvas: Canvas, review: Review) -> None:
    turn, side = review.turn, review.turn.before.turn
    canvas.blit(art.backdrop(), (0, 0))
    canvas.text("◀ Leave the review", (14, 2), size=2)
    panels.draw_caption(canvas, review.stage.table.headline)
    if not review.verdicts:
        done = 100 * review.studied // len(review.turns)
        panels.draw_message(canvas, f"Going over the game: {done}%", GOLD)
    elif review.index == review.turning_point:
        panels.draw_message(canvas, f"The game turned here, on {side.title()}'s move", GOLD)
    else:
        panels.draw_message(canvas, f"{side.title()}'s move", SIDES[side])
    advice = "{steer} to step. {fire} shows where it turned. {back} leaves."
    if review.stage.in_hand is DeviceKind.POINTER:
        advice = "Click to step through the moves. {back} leaves."
    panels.draw_footer(canvas, review.stage.worded(advice))
    _draw_details(canvas, review)
    _draw_graph(canvas, review)
    board.draw_squares(canvas, turn.before)
    board.draw_pieces(canvas, turn.before)
    board.draw_arrow(canvas, turn.parent, turn.move.target, WHITE)
    if better := review.better:
        parent = parent_of(better, turn.before)
        board.draw_arrow(canvas, parent, better.target, GREEN)
        x, y = centre_of(parent)
        canvas.circle((x, y), 9, darker(GREEN, 0.7))
        canvas.text("★", (x, y - 4), GREEN, align="centre")


def _draw_details(canvas: Canvas, review: Review) -> None:
    x, y, width, height = LEFT_PANEL
    middle = x + width // 2

    def label(words: str, move: Move, top: int, colour: Colour) -> None:
        canvas.text(words, (middle, top), colour, align="centre")
        canvas.text(str(move).upper(), (middle, top + 13), colour, size=2, align="centre")

    canvas.blit(panels.plate(width, height, STEEL), (x, y))
    canvas.text("Move", (middle, y + 10), GOLD, size=2, align="centre")
    canvas.text(str(review.index + 1), (middle, y + 32), size=3, align="centre")
    canvas.text(f"of {len(review.turns)}", (middle, y + 59), GREY, align="centre")
    label("Played", review.turn.move, y + 92, WHITE)
    if better := review.better:
        label("★ Better", better, y + 140, GREEN)
    for side, top in ((Side.RED, y + 226), (Side.BLUE, y + 262)):
        canvas.blit(art.piece(side, 26), (x + 22, top), centred=True)
        count = str(review.turn.before.count(side))
        canvas.text(count, (x + width - 12, top - 7), size=2, align="right")


def _draw_graph(canvas: Canvas, review: Review) -> None:
    """Time runs downwards, and the curve leans to the side that stands better."""
    x, y, width, height = RIGHT_PANEL
    canvas.blit(panels.plate(width, height, STEEL), (x, y))
    canvas.text("Ahead", (x + width // 2, y + 10), GOLD, size=2, align="centre")
    left, top, across, down = GRAPH
    canvas.blit(_graph(tuple(review.fortunes)), (left, top))
    canvas.text("Red", (left, top + down + 8), lighter(SIDES[Side.RED], 0.3))
    canvas.text(
        "Blue", (left + across, top + down + 8), lighter(SIDES[Side.BLUE], 0.3), align="right"
    )
    for index, ink in ((review.turning_point, GOLD), (review.index, WHITE)):
        if index is not None:
            level = top + (2 * index + 1) * down // (2 * len(review.turns))
            canvas.line((left, level), (left + across - 1, level), ink)
            tip = left + across if ink == GOLD else left - 1
            base = tip + (5 if ink == GOLD else -5)
            canvas.polygon(((tip, level), (base, level - 4), (base, level + 4)), ink)


@kept(1)
def _graph(fortunes: tuple[float, ...]) -> Canvas:
    image = picture(GRAPH[2], GRAPH[3])
    image.fill(darker(DEEP))
    middle, points = image.width // 2, (0.0, *fortunes)
    for y in range(image.height if fortunes else 0):
        index, part = divmod(y * len(fortunes) / image.height, 1)
        fortune = between(points[int(index)], points[int(index) + 1], part)
        colour = SIDES[Side.RED if fortune > 0 else Side.BLUE]
        image.line((middle, y), (middle - round(fortune * (middle - 1)), y), colour)
    image.line((middle, 0), (middle, image.height), STEEL)
    return image
