"""Lists the pictures that are too slow to paint in the frame that first shows them."""

from itertools import product

from games.kit import rival_view
from games.powerplay.flow import tutorial, zeus
from games.powerplay.flow.theme import SEAT_COLOURS
from games.powerplay.rules.challenge import Site
from games.powerplay.rules.warriors import FAMILIES, GRADES
from games.powerplay.view import lobby, menus, podium, sites, sprites, status, tablet


def prepare() -> None:
    """In the order in which a player is likely to need them."""
    seats = range(len(SEAT_COLOURS))
    menus.background()
    lobby.prepare()
    sprites.prepare_icons()
    tutorial.load_exercises()
    tablet.blank_stone()
    rival_view.portrait_picture(zeus.rival())
    for seat in seats:
        status.panel_background(seat)
        for size in (9, 10):
            sprites.token(seat, size=size)
    for family, grade in product(FAMILIES, GRADES):
        sprites.warrior(family, grade)
    for seat, grade in product(seats, GRADES):
        sprites.base(seat, grade, 1)
        sprites.token(seat, str(grade))
    for site in Site:
        sites.site_backdrop(site)
    podium.floor()
