"""The title picture."""

from games.kit import widgets
from games.kit.canvas import Canvas, picture
from games.kit.colours import CYAN, WHITE, mix
from games.kit.easing import arc, between
from games.kit.keeping import kept
from games.mind_strike.board import Side
from games.mind_strike.view import figures, palette, slab

_COLUMNS, _ROWS = 9, 4
_LEAP = 110


def draw(canvas: Canvas, tick: int, *, large: bool = False) -> None:
    """It fills 300 x 170, or if `large` the whole screen."""
    width, height, scale = canvas.width, canvas.height, 4 if large else 2
    canvas.blit(_scene(width, height, large), (0, 0))
    beat, t = divmod(tick % (2 * _LEAP) / _LEAP, 1)
    t = min(1.0, t * 1.6)
    for column, row, piece in ((2.2, 1.5, 3), (1.5, 3.5, 7), (6.8, 1.5, -6), (7.5, 3.5, -4)):
        x, y = _spot(width, height, large, column, row)
        canvas.blit(figures.token(piece, scale), (x, y - 3 * scale), centred=True)
    for side, column in ((Side.GREEN, 3.6), (Side.WHITE, 5.4)):
        rows = (3.5, 2.5) if (beat == 0) is (side is Side.GREEN) else (2.5, 3.5)
        x, y = _spot(width, height, large, column, between(*rows, t))
        canvas.ellipse((x - 4 * scale, y - scale, 8 * scale, 3 * scale), palette.DEEP[Side.WHITE])
        at = (x, y - 3 * scale - arc(t) * (6 if side is Side.GREEN else 9) * scale)
        canvas.blit(figures.token(5 if side is Side.GREEN else -2, scale), at, centred=True)


def _spot(width: int, height: int, large: bool, column: float, row: float) -> tuple[float, float]:
    """A place on a slab seen in perspective."""
    far, near = (0.57 * height, 0.79 * height) if large else (0.64 * height, 0.92 * height)
    nearness = (1 / between(1.5, 1, row / _ROWS) - 1 / 1.5) * 3
    span = width * between(0.62, 0.93, nearness)
    return width / 2 + span * (column / _COLUMNS - 0.5), between(far, near, nearness)


@kept()
def _scene(width: int, height: int, large: bool) -> Canvas:
    image = picture(width, height)
    image.blit(slab.space(), ((width - slab.space().width) // 2, 0))
    image.glow((width // 2, height * 0.55), width // 2, (16, 40, 110))

    def spot(column: float, row: float) -> tuple[float, float]:
        return _spot(width, height, large, column, row)

    scale = 4 if large else 2
    (left, front), (right, _) = spot(0, _ROWS), spot(_COLUMNS, _ROWS)
    image.gradient((left, front, right - left, 4 * scale), palette.FACE_TOP, palette.FACE_BOTTOM)
    for row in range(_ROWS):
        for column in range(_COLUMNS):
            colour = palette.DARK_SQUARE if (row + column) % 2 else palette.LIGHT_SQUARE
            corners = [spot(column + dx, row + dy) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))]
            image.polygon(corners, mix(colour, palette.FACE_BOTTOM, 0.36 - 0.12 * row))
    for side, across in ((Side.GREEN, 0.6), (Side.WHITE, _COLUMNS - 0.6)):
        keep, (x, y) = figures.castle(side, scale + 1), spot(across, 1.9)
        image.blit(keep, (x - keep.width / 2, y - keep.height))
    size, top = (8, 54) if large else (5, 28)
    mind = widgets.title("MIND", palette.BRIGHT[Side.GREEN], (20, 160, 70), size, size - 2)
    strike = widgets.title("STRIKE", WHITE, mix(CYAN, palette.FRAME, 0.4), size, size - 2)
    image.blit(mind, (width // 2, top), centred=True)
    image.blit(strike, (width // 2, top + 8.6 * size), centred=True)
    return image
