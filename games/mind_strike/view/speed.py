"""Draws what only Speed Strike has: the ready panels, 3-2-1, and a bombed castle's countdown."""

import math
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from games.kit import legend, widgets
from games.kit.actions import EIGHT_WAYS
from games.kit.canvas import WIDTH, Canvas, Place
from games.kit.colours import AMBER, RED, SLATE, WHITE, Colour, darker, mix
from games.kit.easing import TICKS_PER_SECOND, ease_out, progress, pulse
from games.kit.lettering import MEDIUM
from games.kit.preparation import kept_when_ready
from games.mind_strike.flow.layout import Grid
from games.mind_strike.flow.speed_play import SpeedPlayScreen
from games.mind_strike.rules.board import Pieces, Side, Square
from games.mind_strike.view import markers, palette, sprites

_CLOCK_WIDTH, _CLOCK_HEIGHT = 56, 40


def draw_start(canvas: Canvas, screen: SpeedPlayScreen, tick: int) -> None:
    start = screen.start
    if start.waiting:
        _draw_ready_panels(canvas, screen, tick)
    elif word := start.word:
        age = -start.ticks_left % TICKS_PER_SECOND
        if image := _count_word(word, AMBER if start.holds_clock else palette.BODY[Side.GREEN]):
            canvas.blit(image, (WIDTH // 2, 150 + 30 * ease_out(progress(age, 12))), centred=True)


@kept_when_ready(4)
def _count_word(word: str, colour: Colour) -> Canvas:
    return widgets.title(word, WHITE, colour, 12, 8)


def draw_countdowns(canvas: Canvas, screen: SpeedPlayScreen, tick: int) -> None:
    for side, seconds in screen.state.countdowns().items():
        castle = screen.board.castle(side)
        draw_clock(canvas, screen.grid, castle, seconds, screen.pieces, tick)


def draw_clock(
    canvas: Canvas, grid: Grid, castle: Square, seconds: int, pieces: Pieces, tick: int
) -> None:
    """The seconds left, in a bubble that points at the castle and hides as little as it can."""
    # Keep off pieces above all.
    (x, y), _, _ = min(
        _clock_places(grid, castle), key=lambda p: 20 * len(p.hidden & pieces.keys()) + p.cost
    )
    castle_x, castle_y = grid.centre(castle)
    edge = mix(RED, AMBER, pulse(tick, 0.5 if seconds <= 10 else 1))
    distance = math.hypot(castle_x - x, castle_y - y)
    dx, dy = (castle_x - x) / distance, (castle_y - y) / distance
    reach = math.hypot(dx * _CLOCK_WIDTH, dy * _CLOCK_HEIGHT) / 2 + 12
    tip = (x + dx * reach, y + dy * reach)
    canvas.polygon([tip, (x + dy * 18, y - dx * 18), (x - dy * 18, y + dx * 18)], edge)
    box = (x - _CLOCK_WIDTH // 2, y - _CLOCK_HEIGHT // 2, _CLOCK_WIDTH, _CLOCK_HEIGHT)
    canvas.rect(box, darker(RED, 0.65), radius=10)
    canvas.rect(box, edge, radius=10, edge=3)
    canvas.text(str(seconds), (x, y - 14), WHITE, size=4, align="centre", shadow=palette.OUTLINE)


class _ClockPlace(NamedTuple):
    centre: Place
    hidden: frozenset[Square]
    cost: float
    """Lower for a place that is off the board, and near the castle."""


@lru_cache(maxsize=4)
def _clock_places(grid: Grid, castle: Square) -> list[_ClockPlace]:
    castle_x, castle_y = grid.centre(castle)
    reach_x, reach_y = (
        (grid.cell_width + _CLOCK_WIDTH) // 2,
        (grid.cell_height + _CLOCK_HEIGHT) // 2,
    )

    board = grid.board
    xs = [grid.centre(board.square_at(column, 0))[0] for column in range(board.width)]
    ys = [grid.centre(board.square_at(0, row))[1] for row in range(board.height)]

    def rated(place: Place) -> _ClockPlace:
        columns = [n for n, x in enumerate(xs) if abs(place[0] - x) < reach_x - 4]
        rows = [n for n, y in enumerate(ys) if abs(place[1] - y) < reach_y - 4]
        hidden = board.squares.intersection(starmap(board.square_at, product(columns, rows)))
        distance = math.dist(place, (castle_x, castle_y)) / grid.cell_width
        return _ClockPlace(place, hidden, len(hidden) + 3 * distance)

    margin = _CLOCK_WIDTH // 2 + 2
    places = [
        (
            min(WIDTH - margin, max(margin, castle_x + dx * far * (reach_x + 4))),
            min(312, max(62, castle_y + dy * far * (reach_y + 8))),
        )
        for far in (1, 2)
        for dx, dy in EIGHT_WAYS
    ]
    clear = [
        p for p in places if abs(p[0] - castle_x) >= reach_x or abs(p[1] - castle_y) >= reach_y
    ]
    return list(map(rated, clear))


def _draw_ready_panels(canvas: Canvas, screen: SpeedPlayScreen, tick: int) -> None:
    start, surroundings = screen.start, screen.host.surroundings
    canvas.shade((0, 40, WIDTH, 320), 0.6)
    if start.has_one_control:
        widgets.draw_panel(canvas, (50, 130, 380, 100), AMBER)
        markers.draw_caption(canvas, "Two players need two controls", 148, WHITE)
        markers.draw_caption(canvas, "Plug in another, or", 176, palette.NOTE)
        offer = screen.context.name_buttons("{fire}: play the computer")
        markers.draw_caption(canvas, offer, 200, AMBER)
        return
    for player, place in ((1, "Left"), (2, "Right")):
        side, left = screen.match.side_of(player), 20 + 230 * (player - 1)
        middle, is_ready = left + 105, side not in start.waiting
        widgets.draw_panel(canvas, (left, 92, 210, 176), palette.BODY[side] if is_ready else SLATE)
        canvas.text(f"{place} player", (middle, 106), palette.NOTE, size=MEDIUM, align="centre")
        canvas.text(
            side.name, (middle, 124), palette.BRIGHT[side], size=3, bold=True, align="centre"
        )
        canvas.blit(sprites.piece_sprite(7 * side, 4), (middle, 178), centred=True)
        fire = legend.names(surroundings.in_hand(player)).fire
        words = "✓ READY" if is_ready else f"Press {fire}"
        ink = palette.BRIGHT[side] if is_ready else mix(AMBER, WHITE, pulse(tick))
        canvas.text(words, (middle, 226), ink, size=2, align="centre")
    if start.offers_computer:
        offer = screen.context.name_buttons("Nobody there? {fire} again plays the computer")
        markers.draw_caption(canvas, offer, 290, AMBER)
