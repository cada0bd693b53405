"""Describes 3-D Tic-Tac-Toe to the cabinet. The game's code is imported when first needed."""

from games.kit.contract import Cartridge, Lesson
from games.kit.later import later, later_text
from games.tic_tac_toe_3d.flow.theme import LOGO

CARTRIDGE = Cartridge(
    contract=1,
    title="3-D Tic-Tac-Toe",
    tagline="Four in a row, any way through the cube",
    credit="After the 1980 Atari game by Carol Shaw",
    players=2,
    colour=(200, 84, 255),
    start=later("games.tic_tac_toe_3d.game:TicTacToeGame"),
    poster=later("games.tic_tac_toe_3d.view.poster:draw_poster"),
    marquee=LOGO,
    music=later_text("games.tic_tac_toe_3d", "data/music.toml"),
    prepare=later("games.tic_tac_toe_3d.view.pictures:prepare"),
    lessons=(
        Lesson(
            "Four in a row",
            "The four planes are one cube. Get four marks in a straight row, on one plane or "
            "through all four. There are 76 ways.",
            later("games.tic_tac_toe_3d.view.lessons:draw_rows"),
        ),
        Lesson(
            "Place a mark",
            "Steer the blinking cursor. Up and down take it from plane to plane. {fire} marks "
            "an empty square.",
            later("games.tic_tac_toe_3d.view.lessons:draw_cursor"),
        ),
        Lesson(
            "Make two threes",
            "Three in a row must be blocked. Make two threes with one move, and your rival can "
            "block only one.",
            later("games.tic_tac_toe_3d.view.lessons:draw_fork"),
        ),
        Lesson(
            "Strong squares",
            "Take the corners and the centre early: seven rows meet in each. {back} opens the "
            "pause menu, with a hint, undo and the coach.",
            later("games.tic_tac_toe_3d.view.lessons:draw_strong"),
        ),
    ),
)
