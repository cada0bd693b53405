"""Lists the pictures that are too slow to paint in the frame that first shows them."""

from itertools import product

from games.kit import rival_view
from games.kit.canvas import WIDTH, picture
from games.kit.rivals import RivalCard
from games.mind_strike.flow import campaign, tutorial
from games.mind_strike.flow.home import HomeMenu, SpeedMenu
from games.mind_strike.rules.board import Side
from games.mind_strike.saves import Options, Variant
from games.mind_strike.view import menus, pages, sprites, title

_SPRITE_SCALES = (2, 3, 4, 1)


def prepare() -> None:
    """In the order in which a player is likely to need them."""
    canvas = picture()
    title.draw_speed(canvas.part((0, 0, WIDTH, SpeedMenu.top - menus.PANEL_MARGIN)), 0)
    title.draw(canvas.part((0, 0, WIDTH, HomeMenu.top - menus.PANEL_MARGIN)), 0)
    for variant in Variant:
        tutorial.exercises(variant)
    for side, scale in product(Side, _SPRITE_SCALES):
        sprites.castle_sprite(side, scale, 0)
        for value in range(1, 8):
            sprites.piece_sprite(side * value, scale, False)
    rival_view.prepare_ladder(campaign.rivals().rivals)
    campaign.rivals(Variant.SPEED)
    for rival in campaign.rivals().rivals:
        rival_view.draw_portrait(canvas, RivalCard(rival), (0, 0), 1)
    title.draw(canvas, 0, large=True)
    pages.draw_help(canvas)
    pages.draw_settings(canvas, Options())
