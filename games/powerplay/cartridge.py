"""Powerplay's entry in the cabinet."""

from games.kit.contract import Cartridge
from games.powerplay.flow.director import LOGO
from games.powerplay.game import Powerplay
from games.powerplay.lessons import LESSONS
from games.powerplay.palette import GOLD
from games.powerplay.view import pageant

CARTRIDGE = Cartridge(
    contract=1,
    title="Powerplay",
    tagline="A quiz to the death among the gods",
    credit=pageant.CREDIT,
    players=4,
    colour=GOLD,
    start=Powerplay,
    poster=pageant.poster,
    marquee=LOGO,
    lessons=LESSONS,
)
