"""3-D Tic-Tac-Toe's part of the contact sheet."""

from games.kit.host import Mode
from tests.games.tic_tac_toe_3d.gestures import GAME, open_puzzle, pick, place, play, steer
from tests.games.tic_tac_toe_3d.positions import cube


def tic_tac_toe_3d(cabinet):
    stick = cabinet.stick1
    cabinet.start(GAME, mode=Mode.PLAY)
    yield "title"
    stick.tap("fire")
    yield "first time"
    stick.tap("back")
    pick(cabinet, "Choose a rival")
    yield "ladder"
    stick.tap("down", "left", "fire")
    yield "classic"
    stick.tap("back", "left", "fire")
    yield "puzzles"
    stick.tap("back", "left", "fire")
    yield "lesson"
    stick.tap("back")
    cabinet.choose("Skip tutorial")
    for cell in (21, 5, 37):
        play(cabinet, cell)
    yield "first rival"
    open_puzzle(cabinet)
    yield "puzzle"
    play(cabinet, 0)
    yield "refuted"
    cabinet.start(GAME, position=cube([3, 22, 41, 21, 15], [0, 16, 48, 26, 63]).text)
    cabinet.left.tap("key_5")
    steer(stick, 42)
    yield "coach"
    stick.tap("back")
    cabinet.choose("Switches")
    yield "switches"
    stick.tap("back", "back")
    cabinet.choose("Hint")
    yield "hint"
    place(stick, 60)
    cabinet.wait(seconds=2)
    yield "replay"
    cabinet.wait_for_result()
    yield "result"
    cabinet.start(GAME, mode=Mode.PLAY)
    pick(cabinet, "Two players")
    place(stick, 21)
    cabinet.left.tap("key_0")
    yield "take back"
