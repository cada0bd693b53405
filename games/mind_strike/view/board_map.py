"""Draws the map: each board as a floating island, on a route through its rival's sector."""

import math
from itertools import pairwise

from games.kit import rival_view, widgets
from games.kit.canvas import WIDTH, Canvas, Place, picture
from games.kit.colours import AMBER, NIGHT, SLATE, WHITE, Colour, darker, lighter, mix
from games.kit.easing import pulse
from games.kit.lettering import MEDIUM
from games.kit.preparation import checkpoint, kept_when_ready
from games.kit.rivals import MAX_STARS, Rival, RivalCard
from games.kit.tutorial_view import draw_arrow
from games.mind_strike.ai.ladder import Sector
from games.mind_strike.flow import campaign
from games.mind_strike.flow.board_map import TAB_AREAS, BoardMapScreen, island_area
from games.mind_strike.rules import built_in_boards
from games.mind_strike.rules.board import Side
from games.mind_strike.saves import Variant
from games.mind_strike.view import board, palette

_MAP_BOTTOM = 270
_ISLAND_WIDTH, _ISLAND_HEIGHT = 76, 48
_ROUTE_EDGE_Y = 214
"""Where the route crosses from one sector to the next."""


def draw(canvas: Canvas, screen: BoardMapScreen, tick: int) -> None:
    rivals, scroll = campaign.rivals().rivals, screen.scroll.value
    for index in {math.floor(scroll), math.ceil(scroll)}:
        sector = screen.sectors[index]
        stars = tuple(screen.stars[number] for number in sector.boards)
        is_last = index == len(rivals) - 1
        if image := _sector_picture(sector, rivals[index], stars, index, is_last):
            canvas.blit(image, ((index - scroll) * WIDTH, 0))
    index = screen.sectors.index(screen.sector)
    if not screen.on_tabs:
        x, y, width, height = island_area(screen.sector, screen.number)
        x += round((index - scroll) * WIDTH)
        canvas.rect(
            (x - 2, y, width + 4, height), mix(AMBER, WHITE, pulse(tick)), radius=12, edge=2
        )
        draw_arrow(canvas, (x + width // 2, y + 4), tick)
    _draw_tabs(canvas, screen, tick)
    _draw_details(canvas, screen, rivals[index])


def _draw_tabs(canvas: Canvas, screen: BoardMapScreen, tick: int) -> None:
    canvas.rect((0, 0, WIDTH, 44), NIGHT)
    canvas.rect((0, 44, WIDTH, 1), SLATE)
    canvas.text("BOARDS", (8, 15), WHITE, size=2, bold=True)
    earned, most = sum(screen.stars.values()), MAX_STARS * len(screen.stars)
    canvas.text(f"★ {earned}", (WIDTH - 8, 7), AMBER, size=2, bold=True, align="right")
    canvas.text(f"of {most}", (WIDTH - 8, 27), palette.NOTE, size=MEDIUM, align="right")
    for (x, y, width, height), sector, rival in zip(
        TAB_AREAS, screen.sectors, campaign.rivals(), strict=True
    ):
        rival_view.draw_portrait(canvas, RivalCard(rival), (x + 5, y + 3), 1)
        share = sum(screen.stars[n] for n in sector.boards) / (MAX_STARS * len(sector.boards))
        canvas.rect((x + 5, y + 33, 28, 3), SLATE)
        canvas.rect((x + 5, y + 33, math.ceil(28 * share), 3), AMBER)
        if sector is screen.sector:
            ink = mix(AMBER, WHITE, pulse(tick)) if screen.on_tabs else WHITE
            canvas.rect((x + 1, y, width - 2, height), ink, radius=6, edge=1 + 2 * screen.on_tabs)


def _draw_details(canvas: Canvas, screen: BoardMapScreen, rival: Rival) -> None:
    chosen = built_in_boards.load(screen.number)
    widgets.draw_panel(canvas, (4, _MAP_BOTTOM, WIDTH - 8, 86), rival.colour)
    width = canvas.text(str(chosen.number), (16, 282), AMBER, size=2, bold=True)
    canvas.text(chosen.name, (26 + width, 282), WHITE, size=2, bold=True)
    if screen.players == 2:
        note = "Two players: choose any board. Stars are only for beating its rival."
        canvas.paragraph(note, (16, 308), 440, WHITE, size=MEDIUM)
        return
    canvas.text(f"Against {rival.name}", (16, 305), rival.colour, size=MEDIUM, bold=True)
    canvas.paragraph(rival.style, (16, 321), 240, WHITE, size=MEDIUM)
    for count, rule in enumerate(campaign.STAR_RULES[Variant.MIND], 1):
        y, is_earned = 266 + 22 * count, screen.stars[screen.number] >= count
        canvas.text("★" * count, (304, y), AMBER, size=MEDIUM, align="right")
        ink = palette.BRIGHT[Side.GREEN] if is_earned else palette.NOTE
        canvas.text(f"{rule} ✓" if is_earned else rule, (312, y), ink, size=MEDIUM)


@kept_when_ready(2)
def _sector_picture(
    sector: Sector, rival: Rival, stars: tuple[int, ...], index: int, is_last: bool
) -> Canvas:
    image = picture(WIDTH, _MAP_BOTTOM + 8)
    image.blit(board.starfield(), (0, -10 * index))
    for centre, radius in (((70, 120), 70), ((230, 190 - 9 * index), 130), ((380, 110), 100)):
        image.glow(centre, radius, darker(rival.colour, 0.62))
    areas = [island_area(sector, number) for number in sector.boards]
    stops: list[Place] = [(x + width // 2, y + 34) for x, y, width, _ in areas]
    ends = [(0, _ROUTE_EDGE_Y) if index else stops[0], *stops]
    ends += [] if is_last else [(WIDTH, _ROUTE_EDGE_Y)]
    for leg, (start, end) in enumerate(pairwise(ends)):
        is_travelled = stars[max(0, leg - 1)] > 0
        _draw_leg(image, start, end, AMBER if is_travelled else palette.NOTE)
    _draw_planet(image, rival)
    image.text(sector.name, (10, 54), lighter(rival.colour, 0.3), size=2, bold=True, shadow=NIGHT)
    for number, count, (x, y) in zip(sector.boards, stars, stops, strict=True):
        _draw_island(image, number, (x, y))
        image.rect((x - 36, y + 31, 72, 18), NIGHT, radius=9)
        image.text(str(number), (x - 23, y + 35), WHITE, size=MEDIUM, bold=True, align="centre")
        rival_view.draw_stars(image, count, (x + 10, y + 40), 6)
    return image


def _draw_leg(canvas: Canvas, start: Place, end: Place, colour: Colour) -> None:
    """A dotted curve that leaves and arrives level."""
    dots = round(math.dist(start, end) / 8)
    for dot in range(dots):
        t = dot / dots
        x = start[0] + (end[0] - start[0]) * t
        y = start[1] + (end[1] - start[1]) * t * t * (3 - 2 * t)
        canvas.circle((x, y), 2, colour)


def _draw_planet(canvas: Canvas, rival: Rival) -> None:
    """The rival, standing on a ringed planet of its own colour."""
    x, y, radius = 54, 146, 30
    ring = (x - 50, y - 9, 100, 24)
    canvas.ellipse(ring, lighter(rival.colour, 0.4), edge=3)
    canvas.circle((x, y), radius + 1, palette.OUTLINE)
    for step in range(4):
        shade = darker(rival.colour, 0.7 - 0.15 * step)
        canvas.circle((x - 2 * step, y - 2 * step), radius - 3 * step, shade)
    front = canvas.part((0, y + 3, 120, 20))
    front.ellipse((ring[0], -12, *ring[2:]), lighter(rival.colour, 0.4), edge=3)
    canvas.blit(rival_view.portrait_picture(rival), (x, y - 42), centred=True)


def _draw_island(canvas: Canvas, number: int, centre: Place) -> None:
    """A board in miniature, with a dot for each piece and castle."""
    start = built_in_boards.load(number).start
    shape = start.board
    cell = min(7, _ISLAND_WIDTH // shape.width, _ISLAND_HEIGHT // shape.height)
    left, top = centre[0] - cell * shape.width // 2, centre[1] - cell * shape.height // 2
    places = {square: shape.coords(square) for square in shape.squares}
    for offset, colour in ((5, palette.FACE_BOTTOM), (3, palette.FACE_TOP)):
        checkpoint()
        for column, row in places.values():
            x, y = left + column * cell + offset // 2, top + row * cell + offset
            canvas.surface.fill(colour, (x, y, cell, cell))
    for square, (column, row) in places.items():
        x, y = left + column * cell, top + row * cell
        colour = mix(palette.LIGHT_SQUARE, palette.DARK_SQUARE, 0.45 * ((column + row) % 2))
        canvas.rect((x, y, cell, cell), colour)
        if piece := start.pieces.get(square):
            ink = (12, 130, 52) if piece > 0 else palette.DARK[Side.WHITE]
            canvas.rect((x, y, cell - 1, cell - 1), ink, radius=2 if piece > 0 else 0)
        elif square in map(shape.castle, Side):
            canvas.rect((x, y, cell, cell), palette.EMBER)
