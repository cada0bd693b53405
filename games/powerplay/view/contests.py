"""The contest at each site: a see-saw, a tug of war over lava, and a waterspout between boats."""

import math
from dataclasses import dataclass

import pygame

from games.kit.canvas import Canvas, Place, picture
from games.kit.colours import WHITE, darker, lighter, mix
from games.kit.easing import between, ease_in_out, ease_out
from games.kit.keeping import kept
from games.powerplay.flow.layout import CENTRE_X
from games.powerplay.flow.theme import BRONZE, GOLD, SEAT_COLOURS
from games.powerplay.rules.challenge import Site
from games.powerplay.rules.match import Piece
from games.powerplay.rules.warriors import God
from games.powerplay.view import scenery, sprites
from games.powerplay.view.sites import HORIZON_Y, PIVOT

_SIDES = (-1, 1)


@dataclass(frozen=True)
class Contest:
    """One moment of a contest. A side is -1 for the left and 1 for the right."""

    pieces: tuple[Piece, Piece]
    """The left one first."""
    lead: float
    """From -1 when the left piece has won to 1 when the right one has."""
    top: int
    """How far the scene has scrolled, in pixels."""
    tick: int
    loser: int = 0
    """The side that is falling, or 0 while the contest goes on."""
    fall: float = 0.0
    """The progress of the fall, from 0 to 1."""

    @property
    def final_lead(self) -> float:
        """`lead`, which goes all the way as the loser begins to fall."""
        return between(self.lead, -self.loser, ease_out(min(1, 6 * self.fall)))

    def hop(self, side: int) -> float:
        """How high a winner is jumping for joy, in pixels."""
        return 12 * abs(math.sin(self.tick / 9)) if self.loser == -side else 0


def draw(canvas: Canvas, site: Site, contest: Contest) -> None:
    """Draw the two warriors in a site's contest."""
    contests = {Site.CRAGS: _draw_seesaw, Site.CAVERNS: _draw_tug, Site.STRAITS: _draw_waterspout}
    contests[site](canvas, contest)


def _figure(piece: Piece, side: int, degrees: float = 0) -> Canvas:
    return _turned(piece.family, piece.grade, side, 3 * round(degrees / 3) % 360)


@kept(24)
def _turned(family: God, grade: int, side: int, degrees: int) -> Canvas:
    image = sprites.warrior(family, grade, 2, mirrored=side > 0)
    return Canvas(pygame.transform.rotate(image.surface, degrees)) if degrees else image


def _draw_seesaw(canvas: Canvas, contest: Contest) -> None:
    """The leader weighs the plank down, and at last catapults the other off it."""
    slope = (0.156 + 0.1 * min(1, 6 * contest.fall)) * contest.final_lead
    slope += 0.008 * math.sin(contest.tick / 22)

    def on_plank(dx: float, rise: float = 0) -> Place:
        return PIVOT[0] + dx, contest.top + PIVOT[1] + dx * slope - rise

    layers = ((3, sprites.OUTLINE, 10), (3, darker(BRONZE, 0.25), 8), (6, GOLD, 2))
    for rise, colour, thickness in layers:
        canvas.line(on_plank(-150, rise), on_plank(150, rise), colour, thickness)
    for radius, colour in ((8, sprites.OUTLINE), (7, GOLD), (3, BRONZE)):
        canvas.circle(on_plank(0, 2), radius, colour)
    for piece, side in zip(contest.pieces, _SIDES, strict=True):
        for colour, thickness in ((sprites.OUTLINE, 12), (SEAT_COLOURS[piece.seat], 10)):
            canvas.line(on_plank(side * 90, 4), on_plank(side * 150, 4), colour, thickness)
        x, y = on_plank(side * 120, 7 + contest.hop(side))
        if contest.loser == side:
            t = 1.7 * contest.fall
            at = (x + side * 60 * t, y - 33 - 420 * t + 520 * t * t)
            canvas.blit(_figure(piece, side, -side * 500 * t), at, centred=True)
        else:
            sprites.stand(canvas, _figure(piece, side), (x, y))


@kept()
def _chain_link(link: int, links: int) -> Canvas:
    """Every other link is seen edge on, and those over the lava glow."""
    image = picture(10, 4 if link % 2 else 8, clear=True)
    colour = mix((200, 204, 220), (255, 130, 50), math.sin(math.pi * link / links) ** 4)
    image.ellipse((0, 0, image.width, image.height), colour, edge=2)
    return image


def _draw_tug(canvas: Canvas, contest: Contest) -> None:
    """The leader hauls the other towards the edge, and at last into the lava."""
    ground, heave = contest.top + PIVOT[1], math.sin(contest.tick / 14)
    shift = 52 * contest.final_lead + 3 * heave
    drop = max(0.0, 2.2 * contest.fall - 0.35)
    feet = {side: (CENTRE_X + side * 126 + shift, float(ground + 2)) for side in _SIDES}
    if contest.loser:
        x, y = feet[contest.loser]
        feet[contest.loser] = between(x, CENTRE_X, ease_out(min(1, drop))), y + 120 * drop**2
    (left_x, left_y), (right_x, right_y) = feet[-1], feet[1]
    lava = contest.top + HORIZON_Y + 36
    clip = canvas.surface.get_clip()
    canvas.surface.set_clip(clip.clip((0, 0, canvas.width, lava)))
    links = 30
    for link in range(links + 1):
        t = link / links
        sag = (5 - 2 * heave) * math.sin(math.pi * t)
        x, y = between(left_x + 12, right_x - 12, t), between(left_y, right_y, t) - 34 + sag
        canvas.blit(_chain_link(link, links), (x, y), centred=True)
        if link == links // 2:
            canvas.polygon([(x - 8, y + 3), (x + 8, y + 3), (x + 3 * heave, y + 22)], GOLD)
    for piece, side in zip(contest.pieces, _SIDES, strict=True):
        x, y = feet[side]
        canvas.rect((CENTRE_X + side * 150 - 78, ground, 156, 4), SEAT_COLOURS[piece.seat])
        lean = -side * (9 + 9 * side * contest.final_lead + 3 * side * heave)
        if contest.loser:
            lean = side * 140 * min(1, drop) if contest.loser == side else 0
        sprites.stand(canvas, _figure(piece, side, lean), (x, y - contest.hop(side)))
    canvas.surface.set_clip(clip)
    if (splash := min(1.0, drop - 0.6)) > 0:
        for dx in (-26, 0, 26):
            size = (5 - abs(dx) / 13) * math.sin(math.pi * (0.1 + 0.7 * splash))
            scenery.flame(canvas, (CENTRE_X + dx, lava + 4), contest.tick, size)


def _draw_waterspout(canvas: Canvas, contest: Contest) -> None:
    """Each drives a waterspout at the other's boat. It carries the loser off."""
    sea, tick = contest.top + HORIZON_Y + 4, contest.tick
    reach = 150 if contest.loser else 104
    spout_x = CENTRE_X - between(104, reach, min(1, 6 * contest.fall)) * contest.final_lead
    for piece, side in zip(contest.pieces, _SIDES, strict=True):
        x, colour = CENTRE_X + side * 150, SEAT_COLOURS[piece.seat]
        swell = (2 + 160 / max(30, abs(x - spout_x))) * math.sin(tick / 13 + side)
        deck = sea - 16 + swell / 2
        for bolt in range(0 if contest.loser else 7):
            t = (bolt / 7 + tick / 50) % 1
            at = (between(x - side * 24, spout_x, t), deck - 40 + 7 * math.sin(9 * t + bolt))
            canvas.circle(at, 2 + 3 * t, colour)
            canvas.circle(at, 1 + t, WHITE)
        if contest.loser == side and (rise := ease_in_out(max(0.0, 1.3 * contest.fall - 0.2))):
            at = (spout_x + 26 * math.sin(14 * rise), deck - 36 - 250 * rise)
            canvas.blit(_figure(piece, side, 900 * rise), at, centred=True)
        else:
            sprites.stand(canvas, _figure(piece, side, swell), (x, deck + 4 - contest.hop(side)))
        hull = ((-52, -14), (-42, 0), (40, 0), (50, -8), (46, 8), (32, 19), (-34, 19), (-48, 6))
        corners = [(x + side * dx, deck + dy - swell * side * dx / 60) for dx, dy in hull]
        canvas.polygon(corners, darker(BRONZE, 0.3))
        canvas.line(corners[1], corners[2], colour, 5)
        canvas.polygon(corners, sprites.OUTLINE, edge=1)
        canvas.circle((x - side * 34, deck + 9), 3, WHITE)
    for ring in range(17):
        width, sway = 10 + ring**1.45, (2 + ring / 2) * math.sin(tick / 11 + ring / 2.4)
        box = (spout_x + sway - width / 2, sea - 7 * ring - 6, width, 12)
        tone = mix((60, 150, 200), (190, 236, 246), (ring + tick // 8) % 4 / 4)
        canvas.ellipse(box, tone)
        canvas.ellipse(box, lighter(tone, 0.6), edge=1)
    for drop in range(8):
        t = (drop / 8 + tick / 40) % 1
        canvas.circle((spout_x + _SIDES[drop % 2] * 34 * t, sea + 4 - 60 * t * (1 - t)), 2, WHITE)
