"""Draws the board screen: the courtyard, the pieces and their animations, and the move hints."""

import math

from games.kit import tutorial_view, widgets
from games.kit.canvas import Canvas, Place, picture
from games.kit.colours import BLACK, CYAN, GREEN, RED, WHITE, mix
from games.kit.easing import arc, between, ease_in_out, ease_out, pulse
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.kit.tutorial import Phase
from games.powerplay.flow import animations
from games.powerplay.flow.board_screens import ChoosePieceScreen, MoveScreen
from games.powerplay.flow.context import GameContext, ScriptedScreen
from games.powerplay.flow.layout import CENTRE_X, square_centre
from games.powerplay.flow.theme import DUSK, GOLD, SEAT_COLOURS
from games.powerplay.rules import courtyard
from games.powerplay.rules.match import Piece
from games.powerplay.view import announcements, scenery, sprites, status, tablet, temple

_BASE_OFFSET_Y = 11
"""Pixels from the middle of a square down to the front of a base standing on it."""


def draw(canvas: Canvas, context: GameContext, screen: ScriptedScreen, tick: int) -> None:
    """Draw the whole screen, including the status panel and the tablet."""
    _draw_board(tablet.uncovered(canvas, context), context, screen, tick)
    status.draw(canvas, context, screen)
    announcements.draw(canvas, context, screen)
    top = tablet.draw(canvas, context, screen)
    if context.tablet and context.tablet_rise.target and (active := context.active_piece):
        colour = SEAT_COLOURS[active.seat]
        widgets.draw_notice(canvas, context.caption, (CENTRE_X, top - 13), colour)
        sprites.stand_piece(canvas, active, (52, top + 3), size=2)


def _draw_board(canvas: Canvas, context: GameContext, screen: ScriptedScreen, tick: int) -> None:
    _draw_courtyard(canvas, tick)
    active = context.active_piece
    if isinstance(screen, MoveScreen):
        _draw_legal_moves(canvas, context, screen, tick)
    elif active and not isinstance(screen, animations.Stepping | animations.Teleporting):
        canvas.polygon(temple.square_corners(active.square, 0.04), WHITE, edge=2)
    positions = [(_piece_position(piece, screen), piece) for piece in context.match.pieces]
    for (x, y, lift), piece in sorted(positions, key=lambda entry: entry[0][1]):
        if piece is active and not context.tablet_rise.target:
            _draw_active_piece(canvas, piece, (x, y - lift), screen, tick)
        else:
            sprites.stand_piece(canvas, piece, (x, y + _BASE_OFFSET_Y))
    for (x, y, lift), piece in positions:
        if piece is not active or not isinstance(screen, animations.Teleporting):
            _draw_tag(canvas, piece, (x, y - lift))
    if isinstance(screen, ChoosePieceScreen | MoveScreen):
        _draw_rival_strengths(canvas, context, screen.piece)
        if isinstance(screen, MoveScreen) and screen.aimed_square:
            _draw_aim(canvas, context, screen, screen.aimed_square, tick)
        else:
            _draw_marker(canvas, screen.piece, tick)
    if context.tutorial and context.tutorial.phase in (Phase.ASKING, Phase.WRONG):
        for name in context.tutorial.exercise.marks:
            square = courtyard.parse_square(name)
            x, y = square_centre(square)
            tutorial_view.draw_arrow(
                canvas, (x, y - 38 * bool(context.match.piece_at(square))), tick
            )


def _draw_courtyard(canvas: Canvas, tick: int) -> None:
    canvas.blit(temple.backdrop(), (0, 0))
    for foot in temple.BRAZIERS:
        scenery.flame(canvas, foot, tick)
    for square in courtyard.TELEPORTS:
        x, y = square_centre(square)
        for ring in range(2):
            spread = (tick / 90 + ring / 2) % 1
            box = (x - 16 * spread, y - 7 * spread, 32 * spread + 1, 14 * spread + 1)
            canvas.ellipse(box, mix((96, 84, 230), WHITE, spread**3), edge=1)


def _draw_legal_moves(canvas: Canvas, context: GameContext, screen: MoveScreen, tick: int) -> None:
    glow = mix(GOLD, WHITE, pulse(tick))
    for square in screen.moves:
        colour = RED if context.match.piece_at(square) else glow
        canvas.polygon(temple.square_corners(square, 0.08), colour, edge=2)
    if screen.aimed_square and screen.aimed_square in screen.moves:
        canvas.polygon(temple.square_corners(screen.aimed_square, 0.06), glow)


def _draw_tag(canvas: Canvas, piece: Piece, at: Place) -> None:
    """Its owner, grade and strength. Tags go over every piece, so that none can be hidden."""
    fraction = piece.strength / piece.warrior.strength
    canvas.blit(_tag(piece.seat, piece.grade, fraction), (at[0] - 26, at[1] - 9))


@kept(32)
def _tag(seat: int, grade: int, strength_fraction: float) -> Canvas:
    image = picture(16, 19, clear=True)
    image.blit(sprites.token(seat, str(grade)), (0, 0))
    scenery.meter(image, (0, 15, 16, 4), strength_fraction, GREEN)
    return image


def _draw_marker(canvas: Canvas, piece: Piece, tick: int) -> None:
    """A pointer over the chosen piece. It is white so that it shows against a piece behind."""
    x, y = square_centre(piece.square)
    height = sprites.on_base(piece.family, piece.grade, piece.seat).height
    tip = y + _BASE_OFFSET_Y - height + 2 - 4 * pulse(tick, 0.8)
    canvas.polygon([(x - 12, tip - 13), (x + 12, tip - 13), (x, tip + 3)], BLACK)
    canvas.polygon([(x - 8, tip - 11), (x + 8, tip - 11), (x, tip)], WHITE)


def _draw_rival_strengths(canvas: Canvas, context: GameContext, piece: Piece) -> None:
    """The strength of each rival that the piece could attack."""
    for square in context.match.legal_moves(piece):
        if (rival := context.match.piece_at(square)) is not None:
            x, y = square_centre(square)
            box = (x + 4, y - 8, 20, 16)
            canvas.rect(box, DUSK, radius=3)
            canvas.rect(box, RED, radius=3, edge=1)
            strength = str(rival.strength)
            canvas.text(strength, (x + 14, y - 5), GREEN, size=MEDIUM, align="centre", bold=True)


def _draw_aim(
    canvas: Canvas, context: GameContext, screen: MoveScreen, square: courtyard.Square, tick: int
) -> None:
    """An arrow, drawn over the pieces because one of them may hide the target square."""
    (x, y), (to_x, to_y) = square_centre(screen.piece.square), square_centre(square)
    is_attack = square in screen.moves and context.match.piece_at(square) is not None
    length = math.hypot(to_x - x, to_y - y)
    dx, dy = (to_x - x) / length, (to_y - y) / length
    tip = (length - 12 if is_attack else length + 5) + 3 * pulse(tick, 0.6)
    shape = ((0, 0), (-9, 8), (-9, 3), (-17, 3), (-17, -3), (-9, -3), (-9, -8))
    corners = [(x + dx * (tip + a) - dy * b, y + dy * (tip + a) + dx * b) for a, b in shape]
    # An attack's arrow is at chest height, clear of the rival's tag and strength.
    corners = [(left, top - 20 * is_attack) for left, top in corners]
    canvas.polygon(corners, WHITE if square in screen.moves else (110, 104, 130))
    canvas.polygon(corners, BLACK, edge=1)


def _piece_position(piece: Piece, screen: ScriptedScreen) -> tuple[float, float, float]:
    """A piece's x and y on the floor and its height above it, in pixels."""
    x, y = square_centre(piece.square)
    match screen:
        case animations.Stepping() if screen.piece is piece:
            (from_x, from_y), t = square_centre(screen.start), ease_in_out(screen.progress)
            x, y = square_centre(screen.end)
            return between(from_x, x, t), between(from_y, y, t), 10 * arc(screen.progress)
        case animations.Attacking() if screen.piece is piece:
            to_x, to_y = square_centre(screen.target)
            t = 0.6 * ease_out(min(1, 3 * screen.progress))
            return between(x, to_x, t), between(y, to_y, t), 0
        case animations.Teleporting() if screen.piece is piece and screen.progress < 0.5:
            return *square_centre(screen.start), 0
        case animations.Irritated() if screen.piece is piece:
            return x + 2 * math.sin(screen.age / 2), y, 4 * abs(math.sin(screen.age / 7))
    return x, y, 0


def _draw_active_piece(
    canvas: Canvas, piece: Piece, at: Place, screen: ScriptedScreen, tick: int
) -> None:
    """Draw the active piece, highlighted and with the effects of its current animation."""
    x, y = at
    grade = piece.grade - (isinstance(screen, animations.Mutating) and screen.progress < 0.45)
    image = sprites.highlighted_piece(piece.family, grade, piece.seat)
    top, middle = y + _BASE_OFFSET_Y - image.height, (x, y - 14)
    match screen:
        case animations.Teleporting():
            faded = 1 - abs(2 * screen.progress - 1)
            canvas.glow((x, y - 12), 36, mix(BLACK, CYAN, round(faded * 4) / 4))
            width, height = round(image.width * (1 - faded)), round(image.height * (1 + faded))
            image = image.scaled(width, height)
            scenery.sparks(canvas, middle, 26 * (1 - faded) + 4, faded * 3, WHITE)
        case animations.Mutating():
            canvas.glow(middle, 48, mix(BLACK, GOLD, round(arc(screen.progress) * 6) / 6))
            scenery.sparks(canvas, middle, 8 + 60 * abs(screen.progress - 0.45), screen.age / 12)
            if 0.25 < screen.progress < 0.6:
                image = sprites.silhouette(image, WHITE)
    sprites.stand(canvas, image, (x, y + _BASE_OFFSET_Y + 2))
    match screen:
        case animations.GainingWisdom():
            text, at = f"+{screen.wisdom}", (x, top - 8 - 12 * ease_out(screen.progress))
            canvas.text(text, at, GOLD, size=2, align="centre", bold=True, shadow=BLACK)
        case animations.Irritated():
            canvas.text("#!*", (x, top - 18), RED, size=2, align="centre", bold=True, shadow=BLACK)
        case animations.Attacking():
            scenery.sparks(canvas, middle, 34 * ease_out(screen.progress), 0)
