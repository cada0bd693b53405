"""3-D Tic-Tac-Toe, as the cabinet sees it."""

from games.kit.contract import Cartridge
from games.tic_tac_toe_3d.flow import TicTacToe
from games.tic_tac_toe_3d.lessons import LESSONS
from games.tic_tac_toe_3d.palette import PLANES
from games.tic_tac_toe_3d.poster import draw_poster
from games.tic_tac_toe_3d.signs import LOGO

CARTRIDGE = Cartridge(
    contract=1,
    title="3-D Tic-Tac-Toe",
    tagline="Four in a row, any way through the cube",
    credit="After the 1980 Atari game by Carol Shaw",
    players=2,
    colour=PLANES[1],
    start=TicTacToe,
    poster=draw_poster,
    marquee=LOGO,
    lessons=LESSONS,
)
