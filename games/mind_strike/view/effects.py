"""Draws flights, landings, sparks and explosions. `t` is an animation's progress, from 0 to 1."""

import math
import random
from functools import cache

from games.kit import lettering
from games.kit.canvas import Canvas, Place
from games.kit.colours import AMBER, CYAN, RED, WHITE, Colour, darker, mix
from games.kit.easing import arc, between, ease_in_out, ease_out, progress
from games.kit.keeping import kept
from games.mind_strike.flow.layout import Grid
from games.mind_strike.rules.board import Side
from games.mind_strike.rules.moves import Landing, LandingEvent
from games.mind_strike.rules.speed_strike import Flight
from games.mind_strike.view import palette, sprites

_LABELS: dict[Landing, tuple[str, Colour]] = {
    Landing.CAPTURED: ("TAKEN", AMBER),
    Landing.LOST: ("LOST", RED),
    Landing.DINKED: ("DINK!", AMBER),
    Landing.MELDED: ("MELD", CYAN),
    Landing.BOUNCED: ("TOO BIG", RED),
}


@cache
def _shard_velocities() -> list[tuple[float, float]]:
    """A fixed scatter of (dx, dy), so that drawing needs no state."""
    rng = random.Random(7)
    throws = [(n * 2.4, rng.uniform(0.35, 1)) for n in range(48)]
    return [(math.cos(angle) * force, math.sin(angle) * force) for angle, force in throws]


def draw_flight(canvas: Canvas, grid: Grid, flight: Flight, clock: int) -> None:
    t = progress(clock - flight.start_tick, flight.end_tick - flight.start_tick)
    (from_x, from_y), (to_x, to_y) = grid.centre(flight.source), grid.centre(flight.target)
    along = between(t, ease_in_out(t), 0.5)
    x, y = between(from_x, to_x, along), between(from_y, to_y, along)
    width = grid.cell_width * (0.7 - 0.25 * arc(t))
    canvas.ellipse((x - width / 2, y, width, width * 0.45), darker(palette.DARK_SQUARE, 0.55))
    height = min(grid.cell_height * 1.3, y - 14) * arc(t)
    sprites.draw_piece(canvas, grid, flight.piece, (x, y - height))


def draw_target(canvas: Canvas, grid: Grid, flight: Flight, clock: int) -> None:
    """A ring for Green, or a square for White, that closes on the target as a warning to dodge."""
    t = progress(clock - flight.start_tick, flight.end_tick - flight.start_tick)
    centre, radius = grid.centre(flight.target), grid.cell_width * between(1.0, 0.5, t)
    side = Side.of(flight.piece)
    for grown, colour, edge in ((2, palette.OUTLINE, 7), (0, palette.BRIGHT[side], 3)):
        reach = round(radius) + grown
        box = (centre[0] - reach, centre[1] - reach, 2 * reach, 2 * reach)
        canvas.rect(box, colour, radius=reach if side is Side.GREEN else 0, edge=edge)


def draw_landing(canvas: Canvas, grid: Grid, event: LandingEvent, t: float) -> None:
    x, y = grid.centre(event.square)
    if t < 0.35:
        radius = grid.cell_width * between(0.45, 0.9, ease_out(t / 0.35))
        canvas.ellipse((x - radius, y - radius * 0.8, 2 * radius, 1.6 * radius), WHITE, edge=2)
    if event.landing in (Landing.CAPTURED, Landing.LOST, Landing.DINKED):
        broken = event.occupant if event.landing is Landing.CAPTURED else event.piece
        _draw_shards(canvas, (x, y), 14, grid.cell_width * 1.6, t, palette.BODY[Side.of(broken)])
    if event.landing in _LABELS:
        word, colour = _LABELS[event.landing]
        at = (min(max(44, x), canvas.width - 44), y - grid.cell_height * 0.6 - 16 * ease_out(t))
        canvas.blit(_label(word, colour), at, centred=True)


def draw_explosion(canvas: Canvas, grid: Grid, side: Side, t: float) -> None:
    if t >= 1:
        return
    x, y = grid.centre(grid.board.castle(side))
    fire = mix(mix(WHITE, AMBER, t * 5), darker(RED, 0.5), t * 1.6 - 0.3)
    for dx, dy in _shard_velocities()[:9]:
        centre = (x + dx * 46 * ease_out(t), y + dy * 36 * ease_out(t) - 26 * t)
        radius = 24 * arc(t**0.5)
        canvas.circle(centre, radius, mix(fire, palette.EMBER, abs(dx)))
        canvas.circle((centre[0], centre[1] - 2), radius * 0.55, mix(fire, WHITE, 0.4))
    canvas.circle((x, y), 170 * ease_out(t), AMBER, edge=max(1, round(5 * (1 - t))))
    _draw_shards(canvas, (x, y), 48, 170, t, palette.BODY[side])


def draw_fuse(canvas: Canvas, at: Place, tick: int) -> None:
    """Sparks from a piece that stands on a castle."""
    for number, (dx, dy) in enumerate(_shard_velocities()[:8]):
        t = (tick + number * 4) % 32 / 32
        spark = (at[0] + dx * 18 * t, at[1] + (dy - 0.9) * 14 * t, 2, 2)
        canvas.rect(spark, mix(AMBER, RED, t))


def shake_offset(t: float) -> Place:
    """How far an explosion displaces the board."""
    return math.sin(t * 46) * 5 * (1 - t) ** 2, math.cos(t * 61) * 3 * (1 - t) ** 2


@kept()
def _label(word: str, colour: Colour) -> Canvas:
    letters = lettering.render(word, colour, 2, True)
    return sprites.outlined(sprites.outlined(Canvas(letters)))


def _draw_shards(
    canvas: Canvas, at: Place, count: int, spread: float, t: float, colour: Colour
) -> None:
    size = round(5 * (1 - t))
    for dx, dy in _shard_velocities()[: count if size else 0]:
        x = at[0] + dx * spread * ease_out(t)
        y = at[1] + dy * spread * ease_out(t) + spread * 0.5 * t * t
        canvas.rect((x - 1, y - 1, size + 2, size + 2), palette.OUTLINE)
        canvas.rect((x, y, size, size), colour)
