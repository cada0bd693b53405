"""Draws the podium that ends a game, with each player's best figures."""

import math

from games.kit import widgets
from games.kit.canvas import HEIGHT, WIDTH, Canvas, picture
from games.kit.colours import BLACK, WHITE, darker, lighter, mix
from games.kit.easing import ease_out, overshoot, progress
from games.kit.keeping import kept
from games.kit.lettering import MEDIUM
from games.powerplay.flow import results
from games.powerplay.flow.layout import CENTRE_X
from games.powerplay.flow.results import Place, PodiumScreen
from games.powerplay.flow.theme import DUSK, GOLD, MARBLE, SEAT_COLOURS, STONE
from games.powerplay.rules.match import Match
from games.powerplay.view import scenery, sprites

_FLOOR_Y = 262
"""The cabinet's result screen covers everything below this."""
_STEP_WIDTH = 116
_STEP_HEIGHTS = (130, 118, 108, 98)
"""By rank."""
_ORDINALS = ("1st", "2nd", "3rd", "4th")


def draw(canvas: Canvas, screen: PodiumScreen, age: int) -> None:
    """Draw the whole screen. The steps rise in turn, from the last place to the first."""
    match, places = screen.match, screen.places
    colour = SEAT_COLOURS[places[0].seat]
    canvas.fill(mix(DUSK, colour, 0.12))
    for ray in range(10):
        angles = (age / 300 + (ray + edge) * math.tau / 10 for edge in (0, 0.45))
        rim = [(CENTRE_X + 310 * math.cos(a), 132 + 310 * math.sin(a)) for a in angles]
        canvas.polygon([(CENTRE_X, 132), *rim], mix(DUSK, colour, 0.26))
    # The winner stands second from the left, unless partners or a tie must stand together.
    has_one_winner = len(places) > 2 and places[1].rank > 1
    row = [places[1], places[0], *places[2:]] if has_one_winner else places
    for index, place in enumerate(row):
        x = CENTRE_X + (_STEP_WIDTH + 2) * (index - (len(row) - 1) / 2)
        rise = ease_out(progress(age - 22 * (places[-1].rank - place.rank), 30))
        _draw_place(canvas, match, place, x, _FLOOR_Y - rise * _STEP_HEIGHTS[place.rank - 1], age)
    canvas.blit(floor(), (0, _FLOOR_Y))
    title = widgets.title(screen.headline.upper(), lighter(colour, 0.75), colour, 3)
    canvas.blit(title, (CENTRE_X, 24 * overshoot(progress(age, 30))), centred=True)
    reason = results.reason(match)
    canvas.text(reason, (CENTRE_X, 49), WHITE, size=MEDIUM, align="centre", shadow=BLACK)


def _draw_place(canvas: Canvas, match: Match, place: Place, x: float, top: float, age: int) -> None:
    seat, side = place.seat, match.sides[place.seat]
    best = max(match.army(seat), key=lambda piece: piece.grade, default=None)
    face_x = x - 18 * bool(best)
    if place.rank == 1:
        scenery.sparks(canvas, (face_x, top - 30), 40 + 4 * math.sin(age / 20), -age / 90)
    sprites.stand(canvas, sprites.god(side.god, 2), (face_x, top + 1))
    if place.rank == 1:
        sprites.stand(canvas, sprites.icon("crown", 2), (face_x, top - 43))
    if best is not None:
        hop = 6 * abs(math.sin(age / 10)) * (place.rank == 1)
        sprites.stand(canvas, sprites.warrior(best.family, best.grade), (x + 32, top + 1 - hop))
    if top < _FLOOR_Y:  # so that the steps are not all painted in the first frame
        image = _step_image(side.name, place, _standing(match, seat))
        canvas.blit(image, (x - image.width // 2, top))


@kept(4)
def _step_image(name: str, place: Place, standing: str) -> Canvas:
    """One step, with as many of the player's figures as it has room for."""
    height, colour = _STEP_HEIGHTS[place.rank - 1], SEAT_COLOURS[place.seat]
    image = picture(_STEP_WIDTH, height)
    image.gradient((0, 0, _STEP_WIDTH, height), mix(DUSK, colour, 0.35), DUSK)
    image.rect((0, 0, _STEP_WIDTH, height + 2), colour, edge=2)
    image.rect((0, 0, _STEP_WIDTH, 4), MARBLE)
    middle = _STEP_WIDTH // 2
    image.text(name, (middle, 8), WHITE, size=2, align="centre", shadow=BLACK)
    lines = [(f"{_ORDINALS[place.rank - 1]}: {standing}", WHITE, True)]
    lines += [(place.award, GOLD, False)] if place.award else []
    lines += [(figure, MARBLE, False) for figure in place.figures]
    for (text, ink, bold), y in zip(lines, range(29, height - 12, 13), strict=False):
        image.text(text, (middle, y), ink, size=MEDIUM, align="centre", bold=bold)
    return image


def _standing(match: Match, seat: int) -> str:
    if not match.army(seat):
        return "knocked out"
    if match.party:
        return f"{match.standing(seat)} {'together' if len(match.allies(seat)) > 1 else 'points'}"
    if len({piece.seat for piece in match.pieces}) == 1:
        return "survived"
    if match.has_zeus:
        return f"{results.standing_text(match, seat)} gained"
    plural = "s" * (abs(match.standing(seat)) != 1)
    return f"{match.standing(seat)} grade{plural}"


@kept()
def floor() -> Canvas:
    image = picture(WIDTH, HEIGHT - _FLOOR_Y)
    image.fill(darker(DUSK, 0.5))
    image.gradient((0, 0, WIDTH, 20), MARBLE, mix(STONE, DUSK, 0.35))
    scenery.stone_texture(image, (0, 0, WIDTH, 20))
    image.rect((0, 20, WIDTH, 9), (120, 40, 50))
    scenery.greek_key(image, 0, 22, WIDTH)
    image.text("Wisest and Most Powerful God of all", (CENTRE_X, 44), GOLD, size=2, align="centre")
    return image
