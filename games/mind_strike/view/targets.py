"""Draws where a piece can go, with the size that would fly, and the lines that threaten castles."""

import math

from games.kit.canvas import Canvas, picture
from games.kit.colours import RED, WHITE, Colour, mix
from games.kit.easing import pulse
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM, capital_height
from games.mind_strike.flow.layout import Grid
from games.mind_strike.flow.play import PlayScreen
from games.mind_strike.rules import moves
from games.mind_strike.rules.board import Side, Square
from games.mind_strike.rules.moves import Landing
from games.mind_strike.view import board, markers, palette

LANDING_COLOURS: dict[Landing, Colour] = {
    Landing.CAPTURED: palette.EMBER,
    Landing.DINKED: (236, 100, 220),
    Landing.MELDED: (60, 150, 255),
    Landing.LOST: (110, 16, 34),
}
_TARGET_COLOURS: dict[Side, Colour] = {Side.GREEN: (170, 255, 130), Side.WHITE: (255, 255, 255)}
_REACH_COLOUR: Colour = (255, 176, 170)
_LARGE_CELL_PIXELS = 36
"""Squares at least this high have room for larger badges."""

Targets = dict[Square, tuple[int, Landing]]
"""For each square, the value that a press would send there, and what would become of it."""


def targets_of(screen: PlayScreen, source: Square) -> Targets:
    side, targets = Side.of(screen.pieces[source]), {}
    for target, largest in screen.state.destinations(source).items():
        occupant = screen.pieces.get(target, 0)
        landing, _ = moves.land(largest * side, occupant)
        can_dink = landing is Landing.LOST and moves.land(side, occupant)[0] is Landing.DINKED
        targets[target] = (1, Landing.DINKED) if can_dink else (largest, landing)
    return targets


def draw_squares(canvas: Canvas, grid: Grid, targets: Targets) -> None:
    """Colour the targets that hold a piece. Draw this before the pieces."""
    for square, (_, landing) in targets.items():
        if landing in LANDING_COLOURS:
            markers.highlight_square(canvas, grid, square, LANDING_COLOURS[landing])


def draw_sizes(
    canvas: Canvas,
    grid: Grid,
    side: Side,
    targets: Targets,
    shared: Targets,
    *,
    is_reach: bool = False,
) -> None:
    """Draw a numbered badge on each target: round for Green, and square for White.

    A badge moves aside for a piece or a castle, or for the other side's badge in `shared`.
    """
    colour = _REACH_COLOUR if is_reach else _TARGET_COLOURS[side]
    castles = [grid.board.castle(each) for each in Side]
    for square, (value, landing) in targets.items():
        if is_reach and landing is Landing.MELDED:
            continue
        x, y = grid.centre(square)
        is_large = False
        if landing is not Landing.MOVED or square in castles:
            x, y = x - side * grid.cell_width * 2 // 5, y - grid.cell_height * 2 // 5
        elif square in shared:
            x -= side * max(6, grid.cell_width // 5)
        else:
            is_large = grid.cell_height >= _LARGE_CELL_PIXELS
        text, ink = ("×", RED) if landing is Landing.LOST else (str(value), colour)
        canvas.blit(_badge(text, side, ink, is_large), (x, y), centred=True)


def draw_attack_line(canvas: Canvas, grid: Grid, source: Square, castle: Square, tick: int) -> None:
    """Dashes that run from a piece to the castle that it could take, with a frame round each."""
    (x, y), (to_x, to_y) = grid.centre(source), grid.centre(castle)
    length = math.hypot(to_x - x, to_y - y)
    dx, dy = (to_x - x) / length, (to_y - y) / length
    margin = grid.cell_height // 2
    for along in range(margin + tick // 3 % 12, round(length) - margin // 2, 12):
        tip = (x + dx * along, y + dy * along)
        wings = [(tip[0] - dx * 8 + dy * side, tip[1] - dy * 8 - dx * side) for side in (-5, 5)]
        canvas.polygon([tip, *wings], RED)
        canvas.polygon([tip, *wings], palette.OUTLINE, edge=1)
    for square in (source, castle):
        canvas.rect(grid.area(square), mix(RED, WHITE, 0.4 * pulse(tick)), edge=3)


@kept(48)
def _badge(text: str, side: Side, colour: Colour, is_large: bool) -> Canvas:
    size = 2 if is_large else MEDIUM
    pixels = capital_height(size) + (8 if is_large else 6)
    image = picture(pixels, pixels, clear=True)
    box, radius = (0, 0, pixels, pixels), pixels // 2 if side is Side.GREEN else 0
    image.rect(box, colour, radius=radius)
    image.rect(box, palette.OUTLINE, radius=radius, edge=1)
    at = (pixels // 2, (pixels - capital_height(size)) // 2)
    image.text(text, at, palette.OUTLINE, size=size, bold=True, align="centre")
    return board.colour_keyed(image)
