"""Draws the review: one move on the board, and a graph of the whole game."""

import pygame

from games.attacks.flow.layout import GRAPH, LEFT_PANEL, RIGHT_PANEL, centre_of
from games.attacks.flow.review import ReviewScreen
from games.attacks.flow.theme import GOLD, NAVY, SIDES, STEEL
from games.attacks.rules.history import origin_of
from games.attacks.rules.position import Move, Side
from games.attacks.view import art, board, panels
from games.kit.actions import DeviceKind
from games.kit.canvas import Canvas, picture
from games.kit.colours import GREEN, GREY, WHITE, Colour, darker, lighter
from games.kit.easing import between
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM


def draw_review(canvas: Canvas, review: ReviewScreen) -> None:
    turn, side = review.turn, review.turn.before.turn
    art.draw_backdrop_with_bar(canvas)
    canvas.text("◀ Leave the review", (14, 2), size=2)
    panels.draw_caption(canvas, review.context.state.headline)
    if not review.ratings:
        done = 100 * review.analysed_count // len(review.turns)
        panels.draw_message(canvas, f"Going over the game: {done}%", GOLD)
    elif review.index == review.turning_point:
        panels.draw_message(canvas, f"The game turned here, on {side.title()}'s move", GOLD)
    else:
        panels.draw_message(canvas, f"{side.title()}'s move", SIDES[side])
    advice = "{steer} to step. {fire} shows where it turned. {back} goes back."
    if review.context.device_kind is DeviceKind.POINTER:
        advice = "Click to step through the moves. {back} goes back."
    panels.draw_footer(canvas, review.context.name_controls(advice))
    _draw_details(canvas, review)
    _draw_graph(canvas, review)
    board.draw_squares(canvas, turn.before)
    board.draw_pieces(canvas, turn.before)
    board.draw_arrow(canvas, turn.origin, turn.move.target, WHITE)
    if better_move := review.better_move:
        origin = origin_of(better_move, turn.before)
        board.draw_arrow(canvas, origin, better_move.target, GREEN)
        x, y = centre_of(origin)
        canvas.circle((x, y), 9, darker(GREEN, 0.7))
        canvas.text("★", (x, y - 5), GREEN, size=MEDIUM, align="centre")


def _draw_details(canvas: Canvas, review: ReviewScreen) -> None:
    x, y, width, _ = LEFT_PANEL
    middle = x + width // 2

    def label(words: str, move: Move, top: int, colour: Colour) -> None:
        taken = review.turn.before.captures(move.target).bit_count()
        canvas.text(words, (middle, top), colour, size=MEDIUM, align="centre", bold=True)
        description = f"{'Jump' if move.jumps else 'Grow'},\ntaking {taken}"
        canvas.paragraph(
            description, (middle, top + 15), width, colour, size=MEDIUM, align="centre"
        )

    panels.draw_side_panel(canvas, LEFT_PANEL, "Move", 10)
    canvas.text(str(review.index + 1), (middle, y + 32), size=3, align="centre")
    canvas.text(
        f"of {len(review.turns)}", (middle, y + 59), lighter(GREY), size=MEDIUM, align="centre"
    )
    label("Played", review.turn.move, y + 88, WHITE)
    if better_move := review.better_move:
        label("★ Better", better_move, y + 146, GREEN)
    for side, top in ((Side.RED, y + 226), (Side.BLUE, y + 262)):
        canvas.blit(art.piece(side, 26), (x + 22, top), centred=True)
        count = str(review.turn.before.count(side))
        canvas.text(count, (x + width - 12, top - 7), size=2, align="right")


def _draw_graph(canvas: Canvas, review: ReviewScreen) -> None:
    """Time runs downwards, and the curve leans towards the side that is ahead."""
    panels.draw_side_panel(canvas, RIGHT_PANEL, "Ahead", 10)
    left, top, across, down = GRAPH
    canvas.blit(_graph(tuple(review.advantages)), (left, top))
    labels_y = top + down + 6
    canvas.text("Red", (left, labels_y), lighter(SIDES[Side.RED], 0.3), size=MEDIUM)
    blue = lighter(SIDES[Side.BLUE], 0.3)
    canvas.text("Blue", (left + across, labels_y), blue, size=MEDIUM, align="right")
    for index, ink in ((review.turning_point, GOLD), (review.index, WHITE)):
        if index is not None:
            level = top + (2 * index + 1) * down // (2 * len(review.turns))
            canvas.line((left, level), (left + across - 1, level), ink)
            tip = left + across if ink == GOLD else left - 1
            base = tip + (5 if ink == GOLD else -5)
            canvas.polygon(((tip, level), (base, level - 4), (base, level + 4)), ink)


@kept(1)
def _graph(advantages: tuple[float, ...]) -> Canvas:
    image = picture(GRAPH[2], GRAPH[3])
    image.fill(darker(NAVY))
    middle, points = image.width // 2, (0.0, *advantages)
    red, blue, height = SIDES[Side.RED], SIDES[Side.BLUE], image.height
    for y in range(height if advantages else 0):
        index, part = divmod(y * len(advantages), height)
        advantage = between(points[index], points[index + 1], part / height)
        end = middle - round(advantage * (middle - 1))
        pygame.draw.line(image.surface, red if advantage > 0 else blue, (middle, y), (end, y))
    image.line((middle, 0), (middle, image.height), STEEL)
    return image
